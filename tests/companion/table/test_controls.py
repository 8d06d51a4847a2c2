import random

import pytest

from companion.table.inputs import Edge, Pick
from harness.rig import ONLY_GO, Rig


@pytest.fixture
def rig():
    with Rig() as rig:
        yield rig.start("trap")


@pytest.fixture
def one_button():
    with Rig(ONLY_GO) as rig:
        yield rig.start("trap")


def bounce(rig, button, *, ending_down, rng):
    pin = rig.buttons.pins[button]
    for _ in range(rng.randint(1, 6)):
        (rig.simulator.press if ending_down else rig.simulator.release)(pin)
        rig.wait(rng.uniform(0.0001, 0.003))
        (rig.simulator.release if ending_down else rig.simulator.press)(pin)
        rig.wait(rng.uniform(0.0001, 0.003))
    (rig.simulator.press if ending_down else rig.simulator.release)(pin)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("settings", "button"), [("", "right"), (ONLY_GO, "go")])
def test_a_bouncing_contact_is_one_press(settings, button, seed):
    rng = random.Random(seed)
    with Rig(settings) as rig:
        rig.start("trap")
        for ending_down in (True, False):
            bounce(rig, button, ending_down=ending_down, rng=rng)
            rig.wait(0.1)
        assert rig.moment.cursor == "d3"


@pytest.mark.parametrize("game", ["trap", "sirene"])
@pytest.mark.parametrize("buttons", [["go"], ["go", "up", "down", "left", "right"]])
def test_mashing_through_an_animation_and_beyond_makes_no_move(game, buttons):
    rng = random.Random(1)
    with Rig() as rig:
        rig.start(game).tap("go")
        for _ in range(100):
            rig.wait(rng.uniform(0.03, 0.3))
            rig.tap(rng.choice(buttons))
        rig.settle()
        assert len(rig.log()) == 2
        assert rig.ask != "menu"
        rig.press("go")
        assert len(rig.log()) == 3


def test_a_button_held_down_through_an_animation_makes_one_move(rig):
    rig.press("go", 30)
    assert len(rig.log()) == 2


def test_go_does_not_count_the_instant_an_animation_ends(rig):
    rig.tap("go")
    while rig.moment.prompt_id is None:
        rig.wait(0.01)
    rig.tap("go")
    assert (len(rig.log()), rig.table.playback.moment.refusal) == (2, "too-soon")


def test_an_arrow_takes_the_least_sideways_and_then_the_nearest(rig):
    rig.pick("c3")
    route = []
    for arrow in ("up", "down", "down", "left", "left", "right", "right"):
        rig.press(arrow)
        route.append(rig.moment.cursor)
    assert route == ["c1", "c2", "c4", "b3", "a3", "b3", "d3"]


def test_a_refused_press_is_answered_in_light_and_sound(rig):
    rig.steer("a3")
    before = rig.look()
    rig.tap("left")
    assert rig.table.playback.moment.refusal == "no-way"
    assert rig.look().matrix[0][0] != before.matrix[0][0]
    assert rig.simulator.tone(26)
    rig.settle()
    assert rig.look() == before


def test_an_answer_to_an_earlier_prompt_is_refused(rig):
    earlier = rig.moment.prompt_id
    rig.pick("c3")
    rig.loop.inbox.put(Pick("c1", earlier))
    rig.settle()
    assert (len(rig.log()), rig.table.playback.moment.refusal) == (2, "outdated")


def test_with_one_button_a_tap_steps_a_hold_confirms_and_a_long_hold_is_the_menu(one_button):
    rig = one_button
    rig.press("go", 0.5)
    assert (rig.moment.cursor, len(rig.log())) == ("d3", 1)
    rig.press("go", 0.7)
    assert rig.log()[-1][0] == "d3"
    rig.press("go", 2.6)
    assert (rig.ask, len(rig.log())) == ("menu", 2)


def test_the_ring_fills_while_the_button_is_held(one_button):
    one_button.simulator.press(17)
    filled = []
    for _ in range(3):
        one_button.wait(0.19)
        filled.append(sum(map(bool, one_button.look().ring)))
    assert 0 < filled[0] < filled[1] < filled[2] < 24


@pytest.mark.parametrize(
    ("settings", "button"), [("", "go"), ("", "right"), ("", "back"), (ONLY_GO, "go")]
)
def test_the_lights_sleep_after_ten_minutes_and_waking_does_nothing_else(settings, button):
    with Rig(settings) as rig:
        before = rig.start("trap").look()
        rig.wait(590)
        assert any(rig.look().ring)
        rig.wait(10)
        assert not any(led for row in [*rig.look().matrix, rig.look().ring] for led in row)
        writes = rig.simulator.bus.writes
        rig.wait(3600)
        assert rig.simulator.bus.writes == writes
        rig.press(button, 1.0)
        assert (rig.look(), rig.ask, len(rig.log())) == (before, "cell", 1)


def test_a_double_tap_that_wakes_the_lights_makes_no_move(rig):
    log = rig.log()
    rig.wait(700)
    for _ in range(2):
        rig.tap("go")
        rig.wait(0.1)
    assert (rig.log(), rig.moment.asleep) == (log, False)


def test_a_tap_that_is_handled_late_is_still_a_tap(rig):
    rig.press("back")
    rig.steer("abandon")
    now = rig.clock.now()
    rig.clock.wait(rig.loop.inbox, now + 2)  # As if the loop had been stuck in a write.
    rig.loop.inbox.put(Edge("go", True, now))
    rig.loop.inbox.put(Edge("go", False, now + 0.08))
    rig.settle()
    assert (rig.table.playback.moment.refusal, rig.moment.cursor) == ("needs-hold", "abandon")
