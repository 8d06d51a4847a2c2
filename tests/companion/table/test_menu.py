import random

import pytest

from harness.players import play_out
from harness.rig import ONLY_GO, Rig, setup_for


@pytest.fixture
def rig():
    with Rig() as rig:
        yield rig


def light(seen):
    return sum(sum(led.to_bytes(3)) for row in seen.matrix for led in row)


def test_it_opens_on_carry_on_which_changes_nothing(rig):
    rig.start("trap").pick("b2")
    before, log = rig.look(), rig.log()
    for way_out in ("go", "back"):
        rig.press("back")
        assert rig.moment.cursor == "carry-on"
        rig.press(way_out)
        assert (rig.look(), rig.log()) == (before, log)


@pytest.mark.parametrize("settings", ["matrix.size = 5", "", 'lights.build = "max7219"'])
def test_every_entry_has_a_shape_of_its_own(settings):
    with Rig(settings) as rig:
        rig.start("trap").pick("b2")
        rig.press("back")
        shapes = set()
        for entry in (entries := rig.choices):
            rig.steer(entry)
            shapes.add(tuple(bool(led) for row in rig.look().matrix for led in row))
        assert len(shapes) == len(entries) == 16


def test_options_are_chosen_by_presses(rig):
    rig.resume().choose("trap", "variant", "variant", "red", "red", "start")
    setup = rig.match.setup
    assert (setup.options.deposit, setup.options.grace) == (True, True)
    assert setup.computers == {"red": "medium"}
    rig.press("back")
    rig.choose("sirene", "players", "board", "seat-1", "blocked", "start")
    options = rig.match.setup.options
    assert (options.players, options.board.name) == (("cyan", "pink", "orange"), "reef")
    assert not options.respin


@pytest.mark.parametrize("settings", ["", ONLY_GO])
@pytest.mark.parametrize("entry", ["abandon", "off", "undo"])
def test_what_cannot_be_taken_back_needs_a_deliberate_hold(settings, entry):
    with Rig(settings) as rig:
        rig.start("trap").pick("b2")
        rig.open_menu()
        rig.steer(entry)
        rig.press("go", 1.4)
        assert (rig.table.playback.moment.refusal, len(rig.log())) == ("needs-hold", 2)
        session = rig.table.runner.session
        rig.press("go", 1.6)
        done = {
            "abandon": session.saved.abandoned,
            "off": rig.table.switched_off,
            "undo": len(session.match.moves) == 1,
        }
        assert [name for name in done if done[name]] == [entry]


def test_playing_again_keeps_the_options_and_deals_afresh(rig):
    rig.start("trap", deposit=True, grace=True, bots={"red": "easy"})
    play_out(rig, random.Random(1))
    first = rig.match.setup
    rig.press("go")
    assert rig.moment.cursor == "again"
    rig.press("go")
    second = rig.match.setup
    assert (second.options, second.computers) == (first.options, first.computers)
    assert second.deal != first.deal


def test_dimming_goes_round_and_is_remembered(tmp_path):
    with Rig(data=tmp_path) as rig:
        rig.resume().steer("dim")
        levels = []
        for _ in range(5):
            levels.append(light(rig.look()))
            rig.press("go")
        assert levels[0] == levels[3] > levels[1] > levels[2] > 0
    with Rig(data=tmp_path) as rig:
        rig.resume().steer("dim")
        assert light(rig.look()) == levels[2]


def test_each_games_last_unfinished_one_can_be_reopened(rig):
    rig.start("trap", 1).pick("a1")
    rig.start("trap", 2).pick("e5", "e1")
    log = rig.log()
    rig.start("sirene").press("back")
    rig.choose("trap", "reopen")
    assert rig.log() == log


def test_hints_are_switched_in_the_game(rig):
    rig.start("trap").pick("a1", "b1", "b2")
    plain = rig.look()
    rig.press("back")
    rig.choose("hints", "carry-on")
    assert rig.look() != plain


def test_say_it_again_retells_the_last_move_without_playing_it(rig):
    moments = rig.start("trap").watch(lambda moment: moment.view)
    rig.pick("a1")
    told, log = [view for _, view in moments], rig.log()
    rig.wait(9)
    spoken = set(rig.heard)
    rig.press("back")
    rig.steer("repeat")
    moments.clear(), rig.heard.clear()
    rig.pick("repeat")
    assert [view.picture for _, view in moments][-3:] == [view.picture for view in told[-3:]]
    rig.wait(9)
    again = set(rig.heard)
    assert {sentence for sentence in spoken if "!" in sentence} <= again != set()
    assert rig.log() == log


@pytest.mark.parametrize("settings", ["", ONLY_GO])
def test_the_menu_can_be_reached_while_only_computers_play(settings):
    with Rig(settings) as rig:
        game = rig.games["sirene"]
        rig.begin_dealt(game, setup_for(game, bots={"pink": "easy", "cyan": "easy"}))
        rig.wait(20)
        rig.open_menu()
        assert (rig.ask, rig.match.winner) == ("menu", None)
