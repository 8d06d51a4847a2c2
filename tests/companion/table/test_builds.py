"""Every build plays every game, from the menu to the win."""

import random

import pytest

from harness.players import play_out
from harness.rig import ONLY_GO, Rig

BUILDS = {
    "apa102": 'lights.build = "apa102"\nring.size = 12',
    "max7219": 'lights.build = "max7219"',
    "one button": ONLY_GO,
    "no ring": "ring.size = 0",
}


@pytest.mark.parametrize("game", ["trap", "sirene"])
@pytest.mark.parametrize("build", BUILDS)
def test_a_whole_game(build, game):
    def choose_what_can_be_seen(choice):
        """The cursor must show, in monochrome too: each place looks different over a cycle."""
        if choice != rig.moment.cursor:
            before = a_cycle()
            rig.steer(choice)
            assert a_cycle() != before
        rig.choose(choice)

    def a_cycle():
        frames = []
        for _ in range(8):
            rig.wait(0.2)
            frames.append(rig.look().matrix)
        rig.settle()
        return frames

    with Rig(BUILDS[build]) as rig:
        rig.resume().choose(game, "start")
        play_out(rig, random.Random(2), choose_what_can_be_seen)
        assert rig.match.winner in rig.match.position.players


@pytest.mark.parametrize(
    "wiring",
    [
        "matrix.serpentine = true\nmatrix.rotation = 90\nring.first = 7",
        'matrix.mirror = true\nring.clockwise = false\nlights.colour_order = "brg"',
    ],
)
def test_players_see_the_same_however_it_is_wired(wiring):
    with Rig() as plain, Rig(wiring) as rig:
        for each in (plain, rig):
            each.start("trap").choose("b2", "b4")
        assert rig.look() == plain.look()
        assert rig.simulator.bus.latest()[-1] != plain.simulator.bus.latest()[-1]


def test_a_small_panel_says_that_the_mermaids_need_more_on_the_lights():
    with Rig("matrix.size = 5") as rig:
        moments = rig.resume().record()
        rig.choose("sirene")
        assert rig.row[:2] == ["turns-only", "own-board"]
        rig.pick("start")
        assert (rig.ask, rig.moment.refusal) == ("menu", "too-small")
    assert any(moment.view.news and moment.view.news.values == {"side": 8} for _, moment in moments)
