"""Fits the simulator's text in the rows that the lights leave."""

import sys
import textwrap

from msgspec import Struct

from firmware_bridge.screen import Size, terminal_rows, width

_LCD_ROWS = 4


class Framed(Struct, frozen=True):
    """The serial display's rows, to be drawn in a frame."""

    label: str
    rows: list[str]
    columns: int

    def lines(self, size: Size) -> list[str]:
        """Return it framed. A terminal's rows go in as far as they fit, without the blank ones."""
        columns, rows = min(self.columns, size.columns - 2), self.rows
        if len(rows) > _LCD_ROWS:
            rows = [part for row in rows for part in textwrap.wrap(row, columns)]
        rows = terminal_rows(rows, Size(columns, min(len(rows), max(size.rows - 2, _LCD_ROWS))))
        inside = [f"|{row}{' ' * (columns - width(row))}|" for row in rows]
        edge = f"+{'-' * columns}+"
        top = f"{edge} {self.label}"
        if len(top) > size.columns:
            top = f"+{f'- {self.label} '.ljust(columns, '-')}+"
        return [top, *inside, edge] if len(inside) + 2 <= size.rows else inside


class Text(Struct, frozen=True):
    """All the text on the screen."""

    title: str
    caption: list[str]
    notes: list[str]
    display: Framed | None = None

    @property
    def usual_height(self) -> int:
        """The rows to leave for it. They do not vary, so that the lights keep their size."""
        frame = len(self.display.rows) + 2 if self.display else 0
        return 3 + len(self.caption) + len(self.notes) + frame

    def fitted(self, size: Size) -> tuple[list[str], list[str]]:
        """Return the lines above and below the lights. Long lines wrap, and none is cut.

        To make room, blank lines go first, then the title, then a caption that the display repeats.
        """
        caption, notes = (_wrapped(each, size.columns) for each in (self.caption, self.notes))
        full_caption, full_notes = (list(filter(None, each)) for each in (caption, notes))
        whole = self.display.lines(Size(size.columns, sys.maxsize)) if self.display else []
        for above, before, after in (
            ([self.title, ""], ["", *caption], notes),
            ([self.title, ""], full_caption, full_notes),
            ([self.title], full_caption, full_notes),
            ([], full_caption, full_notes),
            ([], [] if self.display else full_caption, full_notes),
        ):
            if (spare := size.rows - len(above) - len(before) - len(after)) >= len(whole):
                break
        frame = self.display.lines(Size(size.columns, spare)) if self.display else []
        return _wrapped(above, size.columns), [*before, *frame, *after]


def _wrapped(lines: list[str], columns: int) -> list[str]:
    """Wrap lines, and take out the control characters. A wide letter takes two columns."""
    clean = terminal_rows(lines, Size(2 * sum(map(len, lines)), len(lines)))
    return [
        part
        for line in clean
        for part in textwrap.wrap(
            line, max(columns - width(line) + len(line), columns // 2, 1), break_on_hyphens=False
        )
        or [""]
    ]
