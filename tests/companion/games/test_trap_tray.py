from itertools import combinations

import pytest

from companion.engine.tray import TrayMatch
from companion.games.trap.rules import CELLS, PUSHES
from companion.games.trap.tray import compare


@pytest.mark.parametrize("hole", [None, *CELLS])
def test_only_a_lone_hole_that_the_rules_allow_is_a_move(hole):
    patterns = [set(cells) for count in range(3) for cells in combinations(CELLS, count)]
    moves = [cells for cells in patterns if compare(hole, cells) is TrayMatch.PUSHED]
    assert moves == [{cell} for cell in PUSHES[hole]]


@pytest.mark.parametrize(
    ("hole", "cells", "lie"),
    [
        (None, "", TrayMatch.RIGHT),
        (None, "a1 b1", TrayMatch.WRONG),
        ("c3", "c3", TrayMatch.RIGHT),
        ("c3", "", TrayMatch.WRONG),
        ("c3", "b2", TrayMatch.WRONG),
        ("c3", "c3 b2", TrayMatch.WRONG),
        ("c3", "a3 b3 c3", TrayMatch.SLIDING),
        ("c3", "a3 c3", TrayMatch.SLIDING),  # The finger's trap leaves its cell first.
        ("c3", "c4 c5", TrayMatch.SLIDING),
        ("c3", "b3 c3 d3", TrayMatch.WRONG),
        ("c3", "b3 c3 c2", TrayMatch.WRONG),
    ],
)
def test_how_the_traps_lie(hole, cells, lie):
    assert compare(hole, set(cells.split())) is lie
