from itertools import pairwise
from pathlib import Path

import pytest

from companion.app.application import seeds
from companion.games import sirene
from harness.rig import ENGLISH, ONLY_GO, Rig


def needle(ring):
    return max(range(len(ring)), key=lambda led: max(ring[led].to_bytes(3)))


def face_of(colour):
    red, green, blue = colour.to_bytes(3)
    if red and blue:
        return "eel"
    return "blue" if blue else "yellow" if red and green else "red" if red else "green"


@pytest.mark.parametrize(
    "ring",
    [
        "size = 8",
        "size = 9\nfirst = 4",
        "size = 12\nclockwise = false",
        "size = 16",
        "size = 24\nfirst = 23",
        "size = 60",
    ],
)
def test_the_ring_stops_on_the_face_announced(ring):
    with Rig(f"[ring]\n{ring}") as rig:
        rig.start("spinner")
        for _ in range(30):
            rig.press("go")
            seen, face = rig.look(), rig.events[-1].face
            assert face_of(seen.ring[needle(seen.ring)]) == face
            assert face in ENGLISH(rig.moment.view.news).lower()
            pixels = [led for row in seen.matrix for led in row if led]
            assert face_of(max(set(pixels), key=pixels.count)) == face
    assert len({event.face for event in rig.events}) == 5


def test_a_plain_ring_stops_on_the_side_of_the_band():
    sides = {"red": {0}, "green": {2}, "yellow": {4}, "blue": {6}, "eel": {1, 3, 5, 7}}
    with Rig('lights.build = "max7219"') as rig:
        rig.start("spinner")
        for _ in range(30):
            rig.press("go")
            (lit,) = [led for led, on in enumerate(rig.look().ring) if on]
            assert lit in sides[rig.events[-1].face]


def test_the_light_runs_clockwise_and_only_slows():
    with Rig() as rig:
        rig.start("spinner")
        rings = rig.watch(lambda moment: moment.ring)
        rig.press("go")
    steps = [(at, ring.needle.led) for at, ring in rings if ring.moving]
    assert len(steps) > 24
    assert {(b - a) % 24 for (_, a), (_, b) in pairwise(steps)} == {1}
    pauses = [b - a for (a, _), (b, _) in pairwise(steps)]
    assert pauses == sorted(pauses)
    assert pauses[-1] > 4 * pauses[0]


def test_a_ring_and_a_button_are_a_spinner():
    with Rig(ONLY_GO + "matrix.size = 0") as rig:
        rig.resume().press("go")
        ring = rig.look().ring
        assert face_of(ring[needle(ring)]) == rig.events[-1].face


def test_without_a_seed_no_game_repeats():
    first, second = seeds(None), seeds(None)
    assert len({next(first), next(first), next(second), next(second)}) == 4


def test_a_ring_alone_starts_spinning_even_with_boards_to_choose_from():
    board = Path(sirene.__file__).with_name("boards") / "reef.toml"
    with Rig("matrix.size = 0", board_files=[board]) as rig:
        assert rig.resume().ask == "spin"
