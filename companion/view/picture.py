"""What a game draws for the matrix and for the ring."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from companion.view.ink import DARK, Ink


class Canvas:
    """Inks, row by row. One that is larger than the matrix scrolls with the cursor."""

    def __init__(self, width: int, height: int | None = None) -> None:
        self.width = width
        self.height = height or width
        self.inks = [DARK] * (self.width * self.height)
        self.spots: dict[str, Sequence[int]] = {}
        """The pixels that the cursor covers on each choice."""
        self.cursor_colour = 0xFFFFFF
        self.focus = 0
        """The pixel to keep in sight when there is no cursor."""

    def block(self, x: int, y: int, width: int = 1, height: int | None = None) -> list[int]:
        """Return the pixels of a rectangle, by default a square."""
        rows = range(y, y + (height or width))
        return [row * self.width + column for row in rows for column in range(x, x + width)]

    def paint(self, pixels: Sequence[int], ink: Ink) -> None:
        """Give the pixels an ink."""
        for pixel in pixels:
            self.inks[pixel] = ink

    def stamp(
        self, rows: Sequence[str], inks: Mapping[str, Ink], x: int, y: int, zoom: int
    ) -> None:
        """Paint pixel art with its corner at `x`, `y`. Letters with no ink are see-through."""
        for row_number, row in enumerate(rows):
            for column, letter in enumerate(row):
                if ink := inks.get(letter):
                    self.paint(self.block(x + column * zoom, y + row_number * zoom, zoom), ink)


class Picture(Protocol):
    """Something that the matrix can show. It is immutable, so that its drawing can be cached."""

    def draw(self, size: int) -> Canvas:
        """Draw it for a square matrix of side 5, 8 or 16."""


class Ring(Protocol):
    """Something that the ring can show."""

    def draw(self, size: int) -> Sequence[Ink]:
        """Return the inks of a ring of `size` LEDs, clockwise from the top."""
