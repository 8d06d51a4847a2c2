"""Presses as children make them, with score only."""

import pytest

from companion.engine.scenes import PACES
from companion.table.inputs import Pick
from harness.hasty_family import HastyFamily
from harness.rig import Rig

HAT = 'lights.build = "sense-hat"'


def played(box, *lines):
    return [event for line in lines for event in box.send(line)["events"]]


@pytest.mark.parametrize("settings", ["", HAT])
@pytest.mark.parametrize("button", ["up", "go"])
@pytest.mark.parametrize(("gap", "reports"), [(550, 1), (680, 1), (800, 2)])
def test_the_same_button_twice_is_one_report(simulated_box, settings, button, gap, reports):
    box = simulated_box("play", "trap", "--score-only", settings=settings)
    assert len(played(box, f"tap {button}", f"wait {gap}", f"tap {button}", "wait 50")) == reports


def test_whole_presses_are_each_a_report(simulated_box):
    box = simulated_box("play", "trap", "--score-only", "--pace", "quick")
    assert len(played(box, "up", "up", "tap up", "up")) == 4


@pytest.mark.parametrize(("wait", "passes"), [(300, False), (2300, False), (2600, True)])
def test_the_big_button_leaves_time_to_swim(wait, passes):
    with Rig() as rig:
        rig.start("sirene", score_only=True).tap("go")
        while rig.moment.prompt_id is None:
            rig.wait(0.02)
        assert rig.ask == "found"
        rig.wait(wait / 1000)
        rig.tap("go")
        assert (rig.match.position.mover == "cyan") is passes


@pytest.mark.parametrize("way", [["--score-only"], []])
def test_a_hold_for_the_menu_that_is_let_go_early_is_no_move(simulated_box, way):
    box = simulated_box("play", "trap", *way, settings=HAT)
    line = box.send("hold go 2000")
    assert (line["events"], line["refused"]) == ([], "needs-hold")
    assert box.send("hold go 700")["events"]


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize("device", ["reference build", "Sense HAT", "phone"])
@pytest.mark.parametrize(("game", "options"), [("trap", {}), ("sirene", {"players": 3})], ids=str)
def test_nobody_loses_a_turn_when_each_child_presses_for_herself(game, options, device, pace):
    seed = f"{device} {pace}"
    with Rig(HAT if device == "Sense HAT" else "", pace=pace).drawing_only_when_looked_at() as rig:
        family = HastyFamily(rig, seed, share=0.4, on_a_phone=device == "phone")
        assert family.play(game, seed, **options)


@pytest.mark.parametrize("press", ["go", "pick nothing"])
def test_nothing_only_ends_the_turn(simulated_box, press):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "1")
    box.send("go")
    line = box.send(press)
    assert (line["ask"], line["player"], line["events"]) == ("spin", "cyan", [])


@pytest.mark.parametrize(("gap", "pawns"), [(0.42, 1), (0.7, 1), (0.8, 2)])
@pytest.mark.parametrize("first", ["phone", "box"])
def test_a_phone_s_report_has_the_same_guard_as_the_box_s(first, gap, pawns):
    with Rig() as rig:
        rig.start("trap", score_only=True)
        if first == "box":
            rig.tap("up", 0)
        else:
            rig.loop.inbox.put(Pick("red", rig.moment.prompt_id))
        rig.wait(gap)
        rig.loop.inbox.put(Pick("red", rig.moment.prompt_id))
        rig.wait(0)
        assert rig.match.position.held["red"] == pawns
