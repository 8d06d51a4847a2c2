"""Cells are named as in a spreadsheet: `a1` is the top left, `b1` is to its right."""

from collections.abc import Iterable
from functools import cache
from string import ascii_lowercase


def cell_name(x: int, y: int) -> str:
    """Return the name of the cell in column `x` and row `y`, counted from 0."""
    return f"{ascii_lowercase[x]}{y + 1}"


@cache
def cell_place(name: str) -> tuple[int, int]:
    """Column and row, counted from zero."""
    return ascii_lowercase.index(name[0]), int(name[1:]) - 1


def reading_order(cells: Iterable[str]) -> tuple[str, ...]:
    """Sort cells row by row, from the top left."""
    return tuple(sorted(cells, key=lambda name: cell_place(name)[::-1]))
