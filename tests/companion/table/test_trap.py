"""Trap Surprise by presses alone. The player here sees only pixels, and keeps its own score."""

import random

import pytest

from companion.cells import cell_name, cell_place
from harness.rig import ARROWS, Rig

CELLS = [cell_name(x, y) for y in range(5) for x in range(5)]
OTHER = {"white": "red", "red": "white"}


def hue(colour):
    red, green, blue = colour.to_bytes(3)
    if not colour:
        return "dark"
    if red == green == blue:
        return "white"
    return ["red", "green", "blue"][[red, green, blue].index(max(red, green, blue))]


def grid(seen):
    offset, pitch = (1, 3) if len(seen.matrix) == 16 else (0, 1)
    pixels = (
        seen.matrix[offset + y * pitch][offset + x * pitch] for x, y in map(cell_place, CELLS)
    )
    return dict(zip(CELLS, map(hue, pixels), strict=True))


def cells(seen, *hues):
    return [cell for cell, shown in grid(seen).items() if shown in hues]


def scores(seen):
    """A pawn held is over twice as bright as a place that waits for one."""
    brightest = max(max(led.to_bytes(3)) for row in [*seen.matrix, seen.ring] for led in row)
    halves = {"red": seen.ring[:12], "white": seen.ring[12:]}
    return {
        player: sum(max(led.to_bytes(3)) > brightest * 0.13 for led in half)
        for player, half in halves.items()
    }


def cursor(rig):
    """It is the one cell that blinks."""
    lit = grid(rig.look())
    rig.wait(0.5)
    (cell,) = [cell for cell, shown in grid(rig.look()).items() if shown != lit[cell]]
    rig.settle()
    return cell


def steer(rig, target, rng):
    while (at := cursor(rig)) != target:
        (x, y), (to_x, to_y) = cell_place(at), cell_place(target)
        toward = [to_y < y, to_y > y, to_x < x, to_x > x]
        rig.press(rng.choices(ARROWS, [1 + 9 * nearer for nearer in toward])[0])


@pytest.mark.parametrize(
    ("size", "deposit", "grace"),
    [(8, False, False), (8, True, False), (8, True, True), (5, False, False), (16, True, True)],
)
def test_a_whole_game(size, deposit, grace):
    rng = random.Random(size + deposit + grace)
    deal = rng.sample(["white"] * 12 + ["red"] * 12 + ["empty"], 25)
    hidden, unseen = dict(zip(CELLS, deal, strict=True)), set(CELLS)
    held, has_held, mover, hole, winner = {"white": 0, "red": 0}, set(), "red", None, None
    settings = f"matrix.size = {size}\n[lights]\nseparate_supply = true\nmax_milliamps = 4000"
    with Rig(settings) as rig:
        rig.start("trap", deal=deal, first="red", deposit=deposit, grace=grace)
        film = rig.film()
        while not winner:
            legal = [c for c in CELLS if not hole or (c[0] == hole[0]) != (c[1] == hole[1])]
            at, seen = cursor(rig), rig.look()
            assert grid(seen)[at] == mover
            assert sorted([*cells(seen, "green"), at]) == sorted(legal)
            assert not hole or grid(seen)[hole] == hidden[hole].replace("empty", "dark")
            assert scores(seen) == held

            hole = max(legal, key=lambda c: (hidden[c] != "empty" or c in unseen, rng.random()))
            steer(rig, hole, rng)
            film.clear()
            rig.press("go")

            found, hidden[hole] = hidden[hole], "empty"
            unseen.discard(hole)
            if found != "empty":
                assert any(cells(seen, found) == [hole] for _, seen in film)
                mover, held[found] = found, held[found] + 1
                has_held.add(found)
                winner = found if held[found] == 12 else None
                continue
            if deposit and held[mover]:
                hidden[hole], held[mover] = mover, held[mover] - 1
            elif deposit and (mover in has_held or not grace):
                winner = OTHER[mover]
            mover = OTHER[mover]

        assert sum(held.values()) > 5
        assert rig.match.winner == winner
        assert grid(rig.look()) == {
            c: found.replace("empty", "dark") for c, found in hidden.items()
        }
        assert len({tuple(seen.ring) for _, seen in film[-25:]}) >= 4  # sparks ran round the ring


@pytest.mark.parametrize("size", [5, 8])
def test_the_gap_runs_from_the_hole_to_the_pushed_trap(size):
    with Rig(f"matrix.size = {size}", pace="slow") as rig:
        rig.start("trap").pick("a1")
        rig.steer("e1")
        film = rig.film()
        rig.tap("go")
        rig.wait(0.5)
    assert [cells(seen, "dark") for _, seen in film[1:]] == [["a1"], ["b1"], ["c1"], ["d1"], ["e1"]]


def test_on_a_large_panel_traps_slide_pixel_by_pixel():
    with Rig("matrix.size = 16", pace="slow") as rig:
        rig.start("trap").pick("a1")
        rig.steer("b1")
        film = rig.film()
        rig.tap("go")
        rig.wait(0.5)
    left_edges = [next(x for x in range(1, 15) if seen.matrix[1][x]) for _, seen in film]
    assert left_edges[1:] == [4, 3, 2, 1]


def test_hints_mark_a_covered_pawn_that_was_seen():
    deal = ["white", "empty", *["white"] * 11, *["red"] * 12]
    for hints, shown in ((False, "blue"), (True, "white")):
        with Rig() as rig:
            rig.start("trap", deal=deal, first="white", deposit=True, hints=hints)
            rig.pick("a1", "b1", "b5", "c5")
            assert grid(rig.look())["b1"] == shown
