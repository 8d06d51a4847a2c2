"""Draws the simulator's matrix, ring and tray in coloured characters, with text under them."""

import math
import os
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from blessed import Terminal

from companion.outputs.text import Translate
from companion.terminal.layout import Text
from companion.view.ink import faded, for_screen
from companion.view.moment import Moment
from companion.words.message import Value
from firmware_bridge.screen import Size
from hardware.simulator import Seen

Cell = tuple[str, int]
"""A character and the colour of its LED."""

BLANK: Cell = (" ", 0)
TALLEST = 16
_GAP, _MARGIN = 4, "  "
_UNLIT, _TRAP, _LABEL = (28, 28, 28), 0x503010, 0x404040
_SHADES, _PLAIN_SHADES = "·░▒▓█", ".:+*#"


def panel(seen: Seen, height: int, width: int = 4 * TALLEST + _GAP) -> list[list[Cell]]:
    """Lay out the matrix and the ring in `height` rows. A character is twice as tall as wide."""
    height = max(min(height, TALLEST), len(seen.matrix), 9)
    ring_height = max(min(height, (width - _GAP) // 2 - height), 9)
    cells = [[BLANK] * (2 * (height + ring_height) + _GAP) for _ in range(height)]
    if seen.matrix:
        _draw_matrix(cells, seen.matrix)
    _draw_ring(cells[:ring_height], seen.ring, left=2 * height + _GAP)
    return cells


def _draw_matrix(cells: list[list[Cell]], matrix: Sequence[Sequence[int]]) -> None:
    zoom = len(cells) // len(matrix)
    full, half = (f"{block * (2 * zoom - 1)} " for block in "█▀")
    led = [full] * (zoom - 1) + [half] if zoom > 1 else ["██"]
    for y, row in enumerate(matrix):
        for line, shape in enumerate(led, start=y * zoom):
            cells[line][: len(row) * len(shape)] = [(part, rgb) for rgb in row for part in shape]


def _draw_ring(cells: list[list[Cell]], ring: Sequence[int], left: int) -> None:
    radius = (len(cells) - 1) // 2
    # Where a large ring has two LEDs on one character, the brighter is drawn last.
    for led in sorted(range(len(ring)), key=lambda led: sum(ring[led].to_bytes(3))):
        angle = math.tau * led / len(ring)
        # Rounded, or a half would go up on one side of the ring and down on the other.
        across, up = round(math.sin(angle), 6), round(math.cos(angle), 6)
        x, y = left + 2 * radius + round(2 * radius * across), radius - round(radius * up)
        cells[y][x : x + 2] = [("█", ring[led])] * 2


def tray_panel(holes: frozenset[str], leds: Sequence[int], gain: float) -> list[list[Cell]]:
    """Draw the tray. An LED is seen only where there is no trap."""
    label = faded(_LABEL, gain)
    rows = [[(letter, label) for letter in "     a   b   c   d   e "]]
    for y in range(5):
        row = [BLANK, BLANK, (str(y + 1), label)]
        for place, column in enumerate("abcde", start=5 * y):
            if f"{column}{y + 1}" not in holes:
                row += [BLANK, *[("█", faded(_TRAP, gain))] * 3]
            else:
                row += [BLANK, BLANK, ("█", leds[place] if leds else 0), BLANK]
        rows += [row, [BLANK] * len(row)]
    return rows[:-1]


def open_terminal() -> Terminal:
    """Open the terminal, honouring NO_COLOR."""
    # Hide NO_COLOR from blessed, which would stop moving the cursor too.
    no_colour = os.environ.pop("NO_COLOR", "")
    terminal = Terminal()
    if no_colour:
        os.environ["NO_COLOR"] = no_colour
        terminal.number_of_colors = 0
    # Replace bytes that are not UTF-8, or blessed reads no more keys. It has no option for this.
    if decoder := getattr(terminal, "_keyboard_decoder", None):
        decoder.errors = "replace"
    return terminal


class Screen:
    """The terminal's picture. Drawing rewrites only the rows that have changed."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._size = Size(0, 0)
        self._rows: list[str] = []
        self._has_blocks = "utf" in getattr(terminal.stream, "encoding", "utf-8").lower()
        # Without blocks, an LED is a space on a coloured ground.
        pen = terminal.color_rgb if self._has_blocks else terminal.on_color_rgb
        self._pen = lru_cache(maxsize=512)(pen)  # Slow with only 256 colours.

    def draw(self, text: Text, seen: Seen, gain: float, beside: list[list[Cell]]) -> None:
        """Draw the LEDs, undoing the `gain` that dimmed them, with a tray `beside` them."""
        terminal = self._terminal
        size, output = Size(terminal.width, terminal.height), ""
        if size != self._size:
            self._size, self._rows, output = size, [], terminal.clear
        room = max(size.columns - len(_MARGIN) - 1, 0)
        width = room - max(map(len, beside), default=0)
        lights = panel(seen, min(size.rows - text.usual_height, width // 4 - 1), width)
        blank = [BLANK] * len(lights[0])
        lights = [(row or blank) + (more or []) for row, more in zip_longest(lights, beside)]
        above, below = text.fitted(Size(room, size.rows - len(lights)))
        rows = [
            *map(terminal.bold, above),
            *(self._lit(row[:room], gain) for row in lights),
            *below,
        ]
        rows = rows[: size.rows]
        rows += [""] * (len(self._rows) - len(rows))
        for y, row in enumerate(rows):
            if self._rows[y : y + 1] != [row]:
                output += terminal.move_xy(0, y) + _MARGIN + row + terminal.clear_eol
        self._rows = rows
        if output:
            print(output, end="", file=terminal.stream, flush=True)

    def _lit(self, cells: Iterable[Cell], gain: float) -> str:
        terminal, runs = self._terminal, []
        for colour, run in groupby(cells, key=lambda cell: cell[1]):
            text, rgb = "".join(letter for letter, _ in run), for_screen(colour, gain)
            if not terminal.number_of_colors:
                shades = _SHADES if self._has_blocks else _PLAIN_SHADES
                shade = shades[math.ceil(max(rgb) * (len(shades) - 1) / 255)]
                runs.append(text.replace("█", shade).replace("▀", " "))
                continue
            pen = self._pen(*(rgb if colour else _UNLIT))
            if self._has_blocks:
                runs.append(pen + text)
            else:
                runs += (f"{pen if part == '█' else terminal.on_black} " for part in text)
        return f"{terminal.on_black}{''.join(runs)}{terminal.normal}"


def caption(moment: Moment, translate: Translate) -> list[str]:
    """Return the three lines of text under the lights."""
    view = moment.view
    option = view.prompt and view.prompt.option(moment.cursor)
    cell = option.label if option and option.place else None

    def joined(*messages: Value | None) -> str:
        return "  ·  ".join(translate(message) for message in messages if message)

    hands = (f"{'>' * hand.active}{translate(hand.player)} {hand.score}" for hand in view.hands)
    return [
        joined(view.turn, view.news),
        joined(moment.task, cell),
        joined("   ".join(hands), moment.status.warning),
    ]
