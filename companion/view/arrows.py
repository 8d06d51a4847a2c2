"""The picture that asks what a player uncovered: one small answer toward each arrow."""

from collections.abc import Mapping

from msgspec import Struct

from companion.view.ink import BLINK, NEVER, blinking, faded, steady
from companion.view.model import Direction
from companion.view.picture import Canvas
from companion.view.sprite import Sprite, inks

# On 8×8 the 3×3 pictures make a pinwheel round a 2×2 hub. On 5×5 there is room for a dot each.
_CORNERS = {"up": (3, 0), "right": (5, 3), "down": (2, 5), "left": (0, 2)}
_DOTS = {"up": (2, 0), "right": (4, 2), "down": (2, 4), "left": (0, 2)}


class Arrows(Struct, frozen=True):
    """A tiny picture toward each arrow that can be pressed, round a hub in the player's colour."""

    hub: int
    pictures: Mapping[Direction, Sprite]
    cursor: Direction
    """The arrow whose picture blinks, as the big button would take it."""

    def draw(self, size: int) -> Canvas:
        canvas, zoom = Canvas(size), size // 8
        for arrow, sprite in self.pictures.items():
            rows, palette = sprite.rows("tiny"), inks(sprite.tint)
            if arrow == self.cursor:
                palette = {key: blinking(ink.colours[0], BLINK) for key, ink in palette.items()}
            if zoom:
                x, y = _CORNERS[arrow]
                canvas.stamp(rows, palette, x * zoom, y * zoom, zoom)
            else:
                canvas.paint(canvas.block(*_DOTS[arrow]), palette["".join(rows).strip(".")[0]])
        hub = canvas.block(3 * zoom, 3 * zoom, 2 * zoom) if zoom else canvas.block(2, 2)
        canvas.paint(hub, steady(faded(self.hub, 0.12), NEVER))  # Faint, so the pictures stand out.
        return canvas
