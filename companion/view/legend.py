"""The pictures of a game on the players' own board: what to press, and how many they hold."""

from collections.abc import Iterable
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from companion.view.digits import Number
from companion.view.ink import BLINK, DARK, NEVER, PHASES, SLOW, Ink, blinking, faded, steady
from companion.view.model import Direction, Option
from companion.view.picture import Canvas, Picture
from companion.view.sprite import SHADED_TINT, TINT, Sprite, inks

_MAX_DOTS = 12


class Legend(Struct, frozen=True):
    """A waiting picture with each answer at the edge whose direction gives it.

    The sprite's `@` pixels are its corners, which take the mover's colour, and its `+` pixels are
    its centre. Monochrome lights only the mover's `corners`, numbered clockwise from the top left.
    """

    sprite: Sprite
    mover: int
    corners: tuple[int, ...]
    centre: int = 0
    blinks: Direction | None = None
    """The answer that a lesson is explaining."""
    ruled_out: frozenset[Direction | None] = frozenset()
    """The answers that cannot be true now, which stay dark. None is the big button's."""

    def offering(self, options: Iterable[Option]) -> "Legend":
        """Return the legend with only these answers lit."""
        arrows = frozenset((*get_args(Direction), None))
        return replace(self, ruled_out=arrows - {option.arrow for option in options})

    def draw(self, size: int) -> Canvas:
        rows = self.sprite.rows("small" if size < 8 else "large")
        canvas, zoom, middle = Canvas(size), size // len(rows), (len(rows) - 1) / 2
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                ink = self._ink(letter, x - middle, y - middle)
                canvas.paint(canvas.block(x * zoom, y * zoom, zoom), ink)
        return canvas

    def _ink(self, letter: str, right: float, down: float) -> Ink:
        if letter == TINT:
            corner = (2 if right > 0 else 3) if down > 0 else int(right > 0)
            mono = SLOW if corner in self.corners else NEVER
            return blinking(self.mover, SLOW, between=faded(self.mover, 0.3), mono=mono)
        if letter == SHADED_TINT:
            return DARK if None in self.ruled_out else steady(faded(self.centre, 0.2), NEVER)
        ink = inks(0).get(letter, DARK)
        sideways = abs(right) > abs(down)
        edge = ("right" if right > 0 else "left") if sideways else "down" if down > 0 else "up"
        if edge in self.ruled_out:
            return DARK
        if edge == self.blinks:
            return blinking(ink.colours[0], mono=BLINK if ink.mono[0] else NEVER)
        return ink


class Dots(Struct, frozen=True):
    """A count as separate marks, one for each piece in the hand. Above twelve it is a number."""

    count: int
    colour: int

    def draw(self, size: int) -> Canvas:
        if self.count > _MAX_DOTS:
            return Number(self.count, self.colour).draw(size)
        canvas, zoom = Canvas(size), size // 8
        for place in range(self.count):
            row, column = divmod(place, 4)
            pixels = canvas.block(2 * column * zoom, 3 * row * zoom, zoom, 2 * zoom)
            canvas.paint(pixels if zoom else [2 * place], steady(self.colour))
        return canvas


class Alternating(Struct, frozen=True):
    """Two pictures, each shown for half of the blinking cycle."""

    first: Picture
    second: Picture

    def draw(self, size: int) -> Canvas:
        canvas, half = self.first.draw(size), PHASES // 2
        canvas.inks = [
            Ink(one.colours[:half] + other.colours[half:], one.mono[:half] + other.mono[half:])
            for one, other in zip(canvas.inks, self.second.draw(size).inks, strict=True)
        ]
        return canvas
