"""The pictures of a game on the players' own board: what to press, and how many they hold."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from companion.view.digits import Number
from companion.view.ink import PHASES, SLOW, Ink, blinking, steady
from companion.view.model import Direction, Option
from companion.view.picture import Canvas, Picture
from companion.view.sprite import colour

BUTTON_COLOURS: Mapping[Direction, str] = {
    "up": "red",
    "right": "green",
    "down": "yellow",
    "left": "blue",
}
_MAX_DOTS = 12


class Legend(Struct, frozen=True):
    """The picture that asks for a report: a bar at each edge, in the colour of that edge's button.

    Monochrome lights only the mover's `corners`, numbered clockwise from the top left.
    """

    inside: Picture
    """It fills the matrix but for the outermost pixels."""
    arrows: tuple[Direction, ...]
    """The arrows that report something."""
    corners: tuple[int, ...]
    blinks: Direction | None = None
    """The arrow that a lesson is explaining."""

    def offering(self, options: Iterable[Option]) -> "Legend":
        """Return the legend with only these answers' bars."""
        offered = {option.arrow for option in options}
        return replace(self, arrows=tuple(arrow for arrow in self.arrows if arrow in offered))

    def draw(self, size: int) -> Canvas:
        canvas, zoom = self.inside.draw(size), max(size // 8, 1)
        far, first, length = size - zoom, size // 4, size - 2 * (size // 4)
        bars = {
            "up": canvas.block(first, 0, length, zoom),
            "right": canvas.block(far, first, zoom, length),
            "down": canvas.block(first, far, length, zoom),
            "left": canvas.block(0, first, zoom, length),
        }
        for arrow in self.arrows:
            paint = blinking if arrow == self.blinks else steady
            canvas.paint(bars[arrow], paint(colour(BUTTON_COLOURS[arrow])))
        for corner in self.corners:
            x, y = ((0, 0), (far, 0), (far, far), (0, far))[corner]
            canvas.paint(canvas.block(x, y, zoom), steady(0, SLOW))
        return canvas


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
