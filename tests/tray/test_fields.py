"""The magnets, at the model's distances, against the switches' thresholds."""

import random

import magpylib
import pytest

from companion.cells import cell_place
from companion.games.trap.rules import CELLS, PUSHES
from harness.tray.bench import Bench
from harness.tray.model import dimensions
from harness.tray.physics import THRESHOLDS, Traps

pytestmark = pytest.mark.slow

OPERATE = max(operate for operate, _ in THRESHOLDS)
RELEASE = min(release for _, release in THRESHOLDS)


def test_the_table_of_fields_agrees_with_magpylib_on_a_whole_tray():
    size, traps = dimensions(), Traps(1)
    traps.lift("c3", 1)
    traps.push("a3", 1)
    height = size.deck_height + size.skin + size.magnet_height / 2
    magnets = magpylib.Collection(
        *(
            magpylib.magnet.Cylinder(
                polarization=(0, 0, 1000 * traps.remanence[cell]),
                dimension=(size.magnet_diameter, size.magnet_height),
                position=(x, y, height),
            )
            for cell, (x, y, _) in traps.places.items()
        )
    )
    for cell in ("a3", "b3", "e5"):
        x, y = (index * size.pitch for index in cell_place(cell))
        depths = (-0.5, size.sensor_height)
        low, high = sorted(magnets.getB((x, y, depth))[2] for depth in depths)
        assert low - 0.05 <= traps.field(cell) <= high + 0.05


@pytest.mark.parametrize("hole", ["a1", "c1", "c3"])
def test_there_is_a_wide_margin_under_a_trap_and_the_hole_feels_the_other_pole(hole):
    traps = Traps(hole)
    traps.lift(hole, 1)
    assert traps.field(hole) < 0 < RELEASE
    assert min(map(traps.field, traps.places)) > 4 * OPERATE


def test_a_magnet_that_is_upside_down_reads_as_no_trap():
    traps = Traps(1)
    traps.remanence["b2"] *= -1
    traps.lift("e5", 1)
    assert traps.open == {CELLS.index("b2"), CELLS.index("e5")}


def test_the_driver_gives_one_lone_hole_for_each_push_where_the_switches_give_false_ones():
    draw, traps, bench, false_holes = random.Random(2), Traps(2), Bench(), 0
    bench.open(*traps.lift("c3", 1)[-1][1])
    for _ in range(100):
        ends = {frozenset([CELLS.index(traps.hole)])}
        cell, began, known = draw.choice(PUSHES[traps.hole]), bench.now, len(bench.readings)
        ends.add(hole := frozenset([CELLS.index(cell)]))
        for time, cells in traps.push(cell, draw.choice((0.1, 0.1, 0.3, 3))):
            bench.wait(began + time - bench.now)
            bench.virtual.set_open(cells)
            false_holes += len(cells) == 1 and cells not in ends
        bench.wait(0.1)
        assert [each.open for each in bench.readings[known:] if len(each.open) < 2] == [hole]
        assert not any(each.flickering for each in bench.readings[known:])
    assert false_holes
