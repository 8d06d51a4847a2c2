"""The simulator's sensing tray: a hand that moves its traps, and a drawing of it."""

import time
from collections.abc import Sequence

from companion.terminal.screen import BLANK, Cell
from companion.tray.link import CELLS, SIDE, TrayLink
from companion.view.ink import faded

_TRAP, _LABEL = 0x503010, 0x404040
_SLIDE_SECONDS = 0.15


def touch(tray: TrayLink, cell: str) -> None:
    """Cover an open cell. Push a trap toward a lone hole in its row or column, or else lift it."""
    holes = tray.open
    hole = min(holes) if len(holes) == 1 else "--"
    if cell in holes or (cell[0] != hole[0] and cell[1] != hole[1]):
        tray.set_open(holes ^ {cell})
    else:
        low, high = sorted((cell, hole))
        tray.set_open(at for at in CELLS if low <= at <= high and low[1] <= at[1] <= high[1])
        time.sleep(_SLIDE_SECONDS)
        tray.set_open([cell])
    time.sleep(_SLIDE_SECONDS)  # So that a cell typed ahead is another move.


def drawing(holes: frozenset[str], leds: Sequence[int], gain: float) -> list[list[Cell]]:
    """Draw the tray. An LED is seen only where there is no trap."""
    label = faded(_LABEL, gain)
    rows = [[(letter, label) for letter in "     a   b   c   d   e "]]
    for y in range(SIDE):
        row = [BLANK, BLANK, (str(y + 1), label)]
        for place in range(y * SIDE, (y + 1) * SIDE):
            if CELLS[place] not in holes:
                row += [BLANK, *[("█", faded(_TRAP, gain))] * 3]
            else:
                row += [BLANK, BLANK, ("█", leds[place] if leds else 0), BLANK]
        rows += [row, [BLANK] * len(row)]
    return rows[:-1]
