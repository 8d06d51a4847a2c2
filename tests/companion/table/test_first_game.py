"""A new box's questions, and the short menu."""

import pytest

from companion.app.application import FIRST_START_FILE
from companion.config.reading import read_settings
from companion.saves.roster import AddChild, SeatChild
from hardware.wiring import ROTATIONS, stick_controls
from harness.rig import ONLY_GO, Rig
from harness.saves import history_of

HAT = 'lights.build = "sense-hat"\n'


@pytest.fixture
def new(tmp_path):
    (tmp_path / FIRST_START_FILE).touch()
    return tmp_path


def push(rig, control):
    for is_down in (True, False):
        rig.simulator.inputs.set(control, is_down)
        rig.wait(0.1)
    rig.settle()


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_a_new_box_learns_its_language_and_which_way_up_it_stands(new, rotation):
    toward_the_player = next(c for c, to in stick_controls(rotation).items() if to == "down")
    with Rig(HAT, data=new) as rig, Rig(f"{HAT}matrix.rotation = {rotation}") as upright:
        rig.resume()
        for language in ("fr", "en", "fr"):
            assert rig.moment.status.language == language
            rig.press("left")
        rig.press("go")
        rig.press("go")  # It is harmless at the second question.
        assert (new / FIRST_START_FILE).exists()
        push(rig, toward_the_player)
        stored = read_settings(rig.settings_path)
        assert (stored.language, stored.matrix.rotation) == ("en", rotation)
        assert not (new / FIRST_START_FILE).exists()
        assert rig.simulator.framebuffer.leds() == upright.resume().simulator.framebuffer.leds()
        for cursor in ("sirene", "spinner"):
            push(rig, toward_the_player)
            assert rig.moment.cursor == cursor


@pytest.mark.parametrize("settings", ["", ONLY_GO])
def test_a_wired_box_asks_only_for_the_language_and_again_after_a_power_cut(new, settings):
    with Rig(settings, data=new) as rig:
        rig.resume().choose("change" if settings else "left")
    with Rig(settings, data=new) as rig:
        rig.resume().choose("keep")
        assert (rig.settings.language, rig.moment.cursor) == ("fr", "trap")
    with Rig(settings, data=new) as rig:
        assert rig.resume().moment.cursor == "trap"


def test_a_new_box_with_one_button_names_no_other(new):
    with Rig(f'language = "en"\n{ONLY_GO}', data=new) as rig:
        rig.resume().choose("keep")
        rig.wait(20)
    said = rig.heard
    assert any("Hold it" in each for each in said)
    assert not any(word in each for each in said for word in ("another", "left", "right"))


def test_the_childs_row_is_short_and_the_grown_ups_row_has_the_rest():
    with Rig() as rig:
        rig.start("trap").pick("c3")
        rig.open_menu()
        listed, reached = rig.choices, []
        for _ in rig.row:
            reached.append(rig.moment.cursor)
            rig.press("right")
        assert reached == ["carry-on", "trap", "sirene", "spinner", "die", "grown-ups"]
        rig.choose("grown-ups")
        assert sorted(rig.row + reached) == sorted(listed)
        rig.choose("pace")
        assert (rig.moment.cursor, "trap" in rig.choices) == ("pace", False)
        rig.press("back")
        assert rig.moment.cursor == "grown-ups"


def names_in_play(rig):
    return {colour: child.name for colour, child in rig.table.runner.session.children.items()}


def test_a_seated_child_takes_a_colour_and_no_child_plays_twice():
    with Rig('names.white = "Léa"\nnames.red = "Noé"') as rig:
        rig.resume().pick("trap", "own-board")
        rig.player.submit(AddChild("Zoé"))
        rig.player.submit(SeatChild("trap", "red", rig.moment.status.children["Léa"]))
        status = rig.moment.status
        assert list(status.children) == ["Léa", "Noé", "Zoé"]
        assert [(each.colour, each.child) for each in status.seats] == [
            ("white", None),
            ("red", "Léa"),
        ]
        rig.player.submit(SeatChild("trap", "white", status.children["Zoé"]))
        rig.pick("start")
        assert names_in_play(rig) == {"white": "Zoé", "red": "Léa"}
        assert rig.moment.status.seats == ()


def test_new_names_leave_a_finished_game_alone_and_play_the_next(tmp_path):
    with Rig('names.white = "Ben"', data=tmp_path) as rig:
        rig.start("trap", score_only=True).pick(*["white"] * 12)
        rig.app.change_settings({"names.white": "Dan", "names.red": "Eve"})
        rig.settle()
        rig.press("go")
        rig.pick("again")
        assert history_of(rig.store).listing().games[0].names == {"white": "Ben"}
        assert names_in_play(rig) == {"white": "Dan", "red": "Eve"}
