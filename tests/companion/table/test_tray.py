"""Trap Surprise on the sensing tray, from its switches to the lights."""

import random

import pytest

from companion.games.trap.rules import CELLS, PUSHES
from companion.pipe.pipe import Pipe
from companion.view.sprite import colour
from harness.rig import ENGLISH, ONLY_GO, Rig
from harness.tray.sliding import FITTED, shade

DEAL = ["white", "red"] * 6 + ["empty"] + ["red", "white"] * 6
"""a1 is white, b1 red, and so on. c3 is empty."""


class TrayRig(Rig):
    def __init__(self, settings=FITTED, **options):
        super().__init__(settings, **options)

    def begin(self, *cells, **options):
        deal = None if options.get("real") else options.pop("deal", DEAL)
        self.start("trap", tray=True, first="white", deal=deal, **options)
        self.open(*cells)
        return self

    def open(self, *patterns):
        for pattern in patterns:
            self.player.open(pattern.split())

    def flash(self, pattern, seconds=0.1):
        self.app.tray.set_open(pattern.split())
        self.wait(seconds)

    @property
    def moves(self):
        return [event.cell for event in self.events if hasattr(event, "found")]

    @property
    def task(self):
        return ENGLISH(self.moment.task)

    @property
    def news(self):
        return ENGLISH(self.moment.view.news)

    @property
    def lit(self):
        return {cell: shade(led) for cell, led in zip(CELLS, self.look().tray, strict=True) if led}


@pytest.fixture
def rig():
    with TrayRig() as rig:
        yield rig


def test_the_cell_that_opens_glows_at_once_even_while_the_last_is_being_shown(rig):
    rig.begin()
    for cell, lit in (("a1", {"a1": "white"}), ("d1", {"d1": "red"}), ("a1", {})):
        rig.flash(cell)
        assert (rig.moves[-1], rig.lit) == (cell, lit)
    assert [move.source for move in rig.match.moves[1:]] == ["sensor"] * 3


def test_a_pawn_that_is_taken_glows_for_three_seconds_at_any_pace():
    with TrayRig(pace="quick") as rig:
        rig.begin().flash("a1", 3)
        assert (rig.ask, rig.lit) == ("cell", {"a1": "white"})
        rig.wait(0.2)
        assert rig.lit == {}


def test_a_push_that_stops_half_way_is_still_one_move(rig):
    rig.begin("c3")
    rig.flash("c3 a3", 0.5)
    rig.flash("c3 b3 a3", 1)
    assert rig.task == "Push a trap"
    rig.wait(30)
    assert rig.task == "Cover a3 b3"
    rig.open("b3 a3", "a3")
    assert (rig.moves, rig.task) == (["c3", "a3"], "Push a trap")


@pytest.mark.parametrize(
    "readings",
    [
        ["c3 b3", "c3 b3 e5", "b3 a3", "a3"],
        ["c3 e5", "a3"],
        ["c3 b3", "a3 e5", "a3"],
        ["c3 b3 e3", "b3 a3 e3", "a3"],
    ],
)
def test_a_far_switch_that_drops_out_during_a_push_loses_no_move(rig, readings):
    rig.begin("c3")
    for reading in readings:
        rig.flash(reading)
    rig.wait(10)
    assert (rig.moves, rig.task) == (["c3", "a3"], "Push a trap")


@pytest.mark.parametrize(("reading", "seconds"), [("c3 e5", 0.7), ("c3 e5 d4", 0.1), ("e5", 0.1)])
def test_more_than_a_brief_dropout_still_spoils_a_push(rig, reading, seconds):
    rig.begin("c3").flash(reading, seconds)
    rig.open("a3")
    assert (rig.moves, rig.task) == (["c3"], "Push c3")


@pytest.mark.parametrize(
    ("mess", "task", "amber"),
    [
        ("c3 a1", "Cover a1", ["a1"]),
        ("", "Lift c3", []),
        ("a1", "Put c3 on a1", ["a1"]),
        ("a1 b2", "Cover a1 b2", ["a1", "b2"]),
        ("a1 b1 d1 e1 c3", "Close the traps", ["a1", "b1", "d1", "e1"]),
    ],
)
def test_a_mess_is_no_move_and_nor_is_the_way_back(rig, mess, task, amber):
    rig.begin("c3", mess)
    assert (rig.task, rig.lit) == (task, dict.fromkeys(amber, "?"))
    assert rig.moment.cue.sound == "refused"
    rig.open("a3")  # One legal push from c3.
    assert (rig.moves, rig.task) == (["c3"], "Push c3")
    rig.open("c3")
    assert (rig.task, rig.lit) == ("Push a trap", {})
    rig.open("a3")
    assert rig.moves == ["c3", "a3"]


@pytest.mark.parametrize("settings", ["matrix.size = 5", "lights.build = 'max7219'"])
def test_the_matrix_shows_which_trap_goes_where(settings):
    with TrayRig(FITTED + settings) as rig:
        film = rig.begin("c3", "a1").film()
        rig.wait(1.6)

        def blinks(x, y):
            return len({seen.matrix[y][x] > 0 for _, seen in film}) == 2

        assert blinks(0, 0)
        assert blinks(2, 2)
        assert not any(blinks(x, y) for x in (1, 3, 4) for y in (0, 4))


def test_after_an_undo_the_trap_goes_back_first(rig):
    rig.begin("c3", "a3").undo()
    rig.wait(60)
    assert (rig.match.position.hole, rig.task) == ("c3", "Push c3")
    rig.open("c3", "e3")
    assert rig.log()[1:] == [["c3", "empty"], ["e3", "white"]]


def test_a_push_in_the_menu_is_put_back(rig):
    rig.begin("c3").open_menu()
    rig.open("a3")
    assert (rig.ask, rig.lit) == ("menu", {})
    rig.press("back")
    assert (rig.moves, rig.task) == (["c3"], "Push c3")


def test_a_push_made_during_another_game_is_put_back(rig):
    rig.begin("c3").start("spinner").open("a3")
    rig.open_menu()
    rig.pick("trap", "reopen")
    assert (rig.moves, rig.task) == (["c3"], "Push c3")


@pytest.mark.parametrize("settings", [FITTED, ""])
def test_after_a_restart_the_tray_must_be_right_first(tmp_path, settings):
    with TrayRig(settings, data=tmp_path) as rig:
        rig.begin("c3")
    with TrayRig(settings, data=tmp_path) as rig:
        rig.resume().open("a3")
        assert (rig.moves, rig.task) == ([], "Push c3")
        rig.open("c3")
        rig.flash("a3")
        assert (rig.moves, rig.lit) == (["a3"], {"a3": "white"})


def test_the_menu_offers_the_tray_only_where_there_is_one_and_a_new_game_closes_it():
    with Rig() as rig:
        rig.resume().pick("trap")
        assert "tray" not in rig.choices
    with TrayRig() as rig:
        rig.begin("c3", deposit=True).open_menu()
        rig.wait(60)
        rig.pick("again")
        assert (rig.task, rig.news) == ("Cover c3", "Put the traps like this")
        rig.open_menu()
        rig.pick("trap", "start")
        rig.open("", "b2")
        assert rig.moves == ["c3", "b2"]
        rig.open_menu()
        rig.pick("trap", "tray", "start")
        rig.open("", "a1")
        assert rig.moves == ["c3", "b2"]


def test_a_push_wakes_the_box_and_counts(rig):
    rig.begin("c3").wait(700)
    assert rig.moment.asleep
    rig.flash("a3")
    assert rig.lit == {"a3": "white"}


def test_a_computer_shows_its_trap_and_waits_for_that_push(rig):
    rig.begin("c3", bots={"red": "hard"}).wait(120)
    (wanted,) = rig.choices
    assert (rig.moves, rig.task) == (["c3"], f"Push {wanted}")
    rig.open(next(cell for cell in PUSHES["c3"] if cell != wanted), wanted)
    assert (rig.moves, rig.task) == (["c3"], "Push c3")
    rig.open("c3")
    rig.flash(wanted)
    assert rig.lit == {wanted: DEAL[CELLS.index(wanted)]}
    assert rig.match.moves[-1].source == "computer"


def test_with_real_pieces_one_press_reports_and_none_where_the_box_knows(rig):
    rig.begin(real=True)
    for cell, button in (("a1", "up"), ("b1", "down"), ("a1", None), ("a2", "go"), ("a3", "up")):
        rig.flash(cell, 0.5)
        if button:
            assert rig.ask == "found"
            rig.tap(button)
    found = [event.found for event in rig.events if hasattr(event, "found")]
    assert found == ["red", "white", "empty", "empty", "red"]
    rig.flash("a4", 1)
    rig.press("go")
    assert rig.moves[-1] == "a3", "the empty cell is known, and go chooses no colour unseen"


def test_a_report_that_nobody_asked_for_makes_no_move_until_the_tray_fails(rig):
    rig.begin("a1", real=True).press("up")
    rig.open("b1")
    rig.press("down")
    rig.open("a1")
    for button in ("go", "left", "go", "down", "go"):
        rig.press(button)
    assert (rig.moves, rig.ask) == (["a1", "b1", "a1"], "cell")
    rig.app.tray.virtual.plug(False)
    rig.wait(1)
    rig.choose("a2")
    assert rig.news == "Look at a2"


def test_one_push_can_wait_for_the_report_before_it_but_two_are_put_back(rig):
    rig.begin("a1", "c1", real=True)
    assert rig.news == "Look at a1"
    rig.press("up")
    assert rig.news == "Look at c1"
    rig.open("d1", "e1")
    rig.press("down")
    assert (rig.moves, rig.task) == (["a1", "c1"], "Push c1")


@pytest.mark.parametrize("settings", ["", ONLY_GO])
def test_a_whole_game_with_real_pieces_takes_one_answer_for_each_pawn(settings):
    draw, cells, answers = random.Random(1), dict(zip(CELLS, DEAL, strict=True)), 0
    with TrayRig(FITTED + settings) as rig:
        rig.begin(real=True)
        while not rig.match.winner:
            choices = rig.match.position.ask().answers
            cell = max(choices, key=lambda cell: (cells[cell] != "empty", draw.random()))
            rig.flash(cell)
            if rig.match.position.looking:
                rig.settle()
                rig.choose(cells[cell])
                answers += 1
            cells[cell] = "empty"
        assert rig.match.winner not in cells.values()
        assert answers <= sum(rig.match.position.held.values()) + 1


def test_an_unplugged_tray_is_named_and_the_buttons_and_the_computer_carry_on(rig):
    rig.begin("c3", bots={"red": "easy"}).app.tray.virtual.plug(False)
    rig.wait(0.1)
    rig.settle()
    assert len(rig.moves) > 1
    assert rig.news == "The tray is unplugged. Use the buttons"
    rig.press("go")
    moves, hole = rig.moves, rig.match.position.hole
    rig.app.tray.virtual.plug(True)
    rig.wait(1)
    rig.open(hole, PUSHES[hole][0])
    assert rig.moves == [*moves, PUSHES[hole][0]]


def test_a_flickering_sensor_is_named_and_makes_no_move(rig):
    rig.begin("c3")
    for pattern in ["c3 a3", "c3"] * 6 + ["b3 a3", "b3"]:
        rig.flash(pattern, 0.2)
    assert (rig.moves, rig.news) == (["c3"], "Sensor a3 flickers. Use the buttons")
    rig.choose("b3")
    rig.wait(5)
    rig.open("b1")
    assert rig.moves == ["c3", "b3", "b1"]


def test_a_sensor_that_never_feels_its_trap_is_named_and_the_buttons_carry_on(rig):
    faint = rig.begin("c3", "c3 e5").moment.picture.draw(8).cursor_colour
    rig.wait(10)
    assert rig.news == "Is sensor e5 dead? Use the buttons"
    assert rig.moment.picture.draw(8).cursor_colour > faint
    rig.open("a3 e5")
    rig.choose("a3")
    assert (rig.moves, rig.news) == (["c3", "a3"], "Is sensor e5 dead? Use the buttons")


def test_a_sensor_that_never_lets_go_is_named_once_the_buttons_have_shown_which(rig):
    rig.begin("c3", "c3 b3", "").wait(10)
    assert rig.news == "No hole is felt. Use the buttons"
    rig.choose("a3")
    rig.wait(10)
    assert rig.news == "Is sensor a3 dead? Use the buttons"


def test_nothing_depends_on_a_hidden_pawn_and_no_led_is_lit_under_a_trap():
    """Two deals that agree only in the top row, where the only moves are made."""

    def all_that_shows(deal):
        draw = random.Random(1)
        with TrayRig() as rig:
            film, record = rig.film(), rig.record()
            under_traps = rig.watch(
                lambda _: rig.lit.keys() - rig.app.tray_source.follower.reading.open
            )
            rig.begin("a1", deal=deal, hints=True)
            for push in "cbec":
                rig.flash(f"{push}1", 0.3)
                for count in (2, 1, 1, 0, 1, 3, 1):
                    rig.flash(" ".join(draw.sample(CELLS[5:], count)), draw.choice((0.1, 2)))
                rig.open(f"{push}1")
            rig.pick("d1")  # By the buttons, so its trap is still on.
            assert rig.moves == ["a1", "c1", "b1", "e1", "c1", "d1"]
            assert [lit for _, lit in under_traps] == [set()]
            return film, record

    assert all_that_shows(DEAL) == all_that_shows(DEAL[:5] + DEAL[:4:-1])


def test_a_deposited_pawn_glows_until_it_is_covered(rig):
    rig.begin("c1", "c3", deposit=True)
    assert rig.moment.board_leds[CELLS.index("c3")].colours[0] == colour("white")
    rig.flash("c3 b3")
    rig.flash("b3")
    assert rig.lit == {"b3": "red"}


def test_after_the_game_a_lifted_trap_shows_what_was_left(rig):
    rig.begin("c3", deposit=True)
    assert rig.match.winner
    rig.open("a1 b1 c3")
    assert rig.lit == {"a1": "white", "b1": "red"}


def test_the_pipes_open():
    with Rig() as rig:
        pipe = Pipe(rig.app)
        rig.start("trap")
        assert pipe.answer("open c3")["refused"] == "no-tray"
        rig.start("trap", tray=True, deal=DEAL)
        for line in ("open f1", "open c3,d3", "open c", "open c33"):
            assert pipe.answer(line)["refused"] == "not-understood"
        lines = list(map(pipe.answer, ["open  c3", "open c3 b3", "open b3 b3", "open"]))
        assert [line["refused"] for line in lines] == [None] * 4
        assert [[event.cell for event in line["events"]] for line in lines] == [
            ["c3"],
            [],
            ["b3"],
            [],
        ]
        assert "Cover b3" in lines[1]["text"]
        middles = [[shade(int(led, 16)) for led in line["tray"][2][1:3]] for line in lines]
        assert middles == [["empty", "empty"], ["?", "empty"], ["red", "empty"], ["empty"] * 2]
