from itertools import groupby, pairwise

import pytest

from companion.outputs.lights import edge_pixels
from harness.rig import Rig

SENSE_HAT = 'lights.build = "sense-hat"'


def on_the_edge(seen):
    leds = [led for row in seen.matrix for led in row]
    return [leds[pixel] for pixel in edge_pixels(len(seen.matrix))]


def needle(leds):
    return max(range(len(leds)), key=lambda led: max(leds[led].to_bytes(3)))


def spin(settings, game):
    """What is seen while the wheel turns, and at the instant that it stops."""
    with Rig(settings) as rig:
        film = rig.start(game).watch(lambda moment: (moment.view.wheel, rig.look()))
        rig.press("go")
    turning = [at for at, (_, (wheel, _)) in enumerate(film) if wheel and wheel.turning]
    return [seen for _, (_, seen) in film[turning[0] : turning[-1] + 2]]


def test_the_edge_goes_clockwise_from_the_top():
    assert edge_pixels(5) == [2, 3, 9, 14, 19, 23, 22, 21, 15, 10, 5, 1]


@pytest.mark.parametrize("game", ["spinner", "sirene"])
def test_a_sense_hats_edge_spins_and_stops_as_a_ring_would(game):
    def path(frames):
        return [led for led, _ in groupby(map(needle, frames))]

    on_the_hat, on_a_ring = spin(SENSE_HAT, game), [seen.ring for seen in spin("", game)]
    assert path(map(on_the_edge, on_the_hat)) == path(on_a_ring)
    assert len(set(path(on_a_ring))) == 24
    insides = [any(any(row[1:-1]) for row in seen.matrix[1:-1]) for seen in on_the_hat]
    assert insides == [False] * (len(insides) - 1) + [True]


@pytest.mark.parametrize(
    "matrix", ["matrix.size = 5", "matrix.size = 16", 'lights.build = "max7219"']
)
def test_the_light_runs_round_any_matrix_that_has_no_ring(matrix):
    edges = [on_the_edge(seen) for seen in spin(f"ring.size = 0\n{matrix}", "spinner")]
    size = len(edges[0])
    steps = [(needle(after) - needle(before)) % size for before, after in pairwise(edges)]
    assert max(steps) <= size // 4
    assert sum(steps) >= size


def test_the_result_then_has_the_whole_matrix():
    with Rig(SENSE_HAT) as hat, Rig() as reference:
        for rig in (hat, reference):
            rig.start("spinner").press("go")
        lit = [[list(map(bool, row)) for row in rig.look().matrix] for rig in (hat, reference)]
    assert lit[0] == lit[1]


def test_a_hold_fills_the_edge():
    with Rig("ring.size = 0\nbuttons.only_go = true") as rig:
        rig.start("trap").buttons.press("go")
        filled = []
        for _ in range(4):
            rig.wait(0.145)
            filled.append(on_the_edge(rig.look()).count(0x003800))
    assert filled == [0, 7, 15, 22]
