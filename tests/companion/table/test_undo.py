import random

import pytest

from companion.table.inputs import Back
from harness.players import play_out, sensible_choice
from harness.rig import ENGLISH, ONLY_GO, Rig


@pytest.mark.parametrize("game", ["trap", "sirene"])
def test_a_won_game_is_undone_to_its_start_and_plays_out_the_same(game, tmp_path):
    rng, steps = random.Random(1), []
    with Rig(data=tmp_path).drawing_only_when_looked_at() as rig:
        rig.start(game)
        while rig.ask != "over":
            steps.append((rig.look(), sensible_choice(rig.match, rng)))
            rig.pick(steps[-1][1])
        log = rig.log()
    with Rig(data=tmp_path).drawing_only_when_looked_at() as rig:
        rig.resume()
        for seen, _ in reversed(steps):
            rig.undo()
            assert rig.look() == seen
        rig.undo()
        assert rig.table.playback.moment.refusal == "nothing-to-undo"
        rig.pick(*(choice for _, choice in steps))
        assert rig.log() == log


def test_the_same_spin_comes_again_whatever_else_changed():
    def spins_after(choose):
        rig.events.clear()
        while len(faces := [event.face for event in rig.events if hasattr(event, "face")]) < 12:
            rig.pick(choose(rig.choices))
        return faces

    with Rig() as rig:
        rig.start("sirene")
        first, log = spins_after(min), rig.log()
        while rig.match.can_undo:
            rig.undo()
        assert spins_after(max) == first
        assert rig.log() != log


def test_the_table_announces_it():
    with Rig() as rig:
        rig.start("trap").pick("a1")
        rig.undo()
        assert ENGLISH(rig.moment.view.news) == "Move taken back"


def test_it_goes_back_past_the_computer_which_then_plays_as_before():
    rng = random.Random(1)
    with Rig() as rig:
        rig.start("trap", deposit=True, grace=True, bots={"red": "hard"})
        while True:
            before, choice = rig.log(), sensible_choice(rig.match, rng)
            rig.pick(choice)
            if len(after := rig.log()) > len(before) + 1:
                break
        rig.undo()
        assert rig.log() == before
        rig.pick(choice)
        assert rig.log() == after
        play_out(rig, rng)


@pytest.mark.parametrize(("real", "moves"), [(True, 2), (False, 3)])
def test_back_twice_takes_back_a_report_but_never_a_dealt_move(real, moves):
    with Rig() as rig:
        rig.start("trap", real=real).choose("c3", "red" if real else "c1")
        rig.press("back")
        rig.press("back")
        assert len(rig.log()) == moves
        assert rig.ask == ("found" if real else "cell")


def test_a_computer_pauses_and_points_before_it_moves():
    with Rig() as rig:
        moments = rig.record()
        rig.start("trap", first="red", bots={"red": "medium"})
        lifted = rig.log()[1][0]
    pointing = next(at for at, moment in moments if moment.cursor == lifted)
    moving = next(at for at, moment in moments if moment.cue.sound == "slide")
    assert pointing >= 0.6
    assert moving - pointing >= 0.59


@pytest.mark.parametrize("between", [["right", "left", 0.3], [1.5]], ids=["browsing", "waiting"])
def test_leaving_the_menu_after_a_visit_takes_nothing_back(between):
    with Rig() as rig:
        rig.start("trap", real=True).pick("c3", "red")
        log = rig.log()
        rig.tap("back")
        for step in between:
            rig.tap(step) if isinstance(step, str) else rig.wait(step)
        rig.press("back")
        assert (rig.log(), rig.ask) == (log, "cell")


@pytest.mark.parametrize("way", ["go after a win", "a browser", "long holds"])
def test_only_the_back_button_undoes_by_opening_and_leaving_the_menu(way):
    with Rig(ONLY_GO if way == "long holds" else "") as rig:
        play_out(rig.start("trap", real=True), random.Random(1))
        log = rig.log()
        if way == "go after a win":
            rig.tap("go")
            rig.wait(0.5)
            rig.tap("back")
        for _ in range(2):
            if way == "a browser":
                rig.loop.inbox.put(Back())
            elif way == "long holds":
                rig.tap("go", 2.6)
            rig.wait(0.5)
        rig.settle()
        assert (rig.log(), rig.ask) == (log, "over")
