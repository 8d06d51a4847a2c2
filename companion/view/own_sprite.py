"""Pixel art that is on no sheet: a family's own picture, or one that is worked out."""

from collections import Counter
from collections.abc import Sequence

from companion.view.sprite import Sprite, inks

_SIDES = {"small": 5, "tiny": 3}


class OwnSprite(Sprite, frozen=True, kw_only=True):
    """Its rows have the letters of pictures.toml. A size that it lacks is shrunk from the 8×8."""

    name: str = ""
    large: tuple[str, ...]
    small: tuple[str, ...] = ()

    def drawn(self, version: str) -> list[str]:
        if version == "large":
            return list(self.large)
        if version == "small" and self.small:
            return list(self.small)
        return _shrunk(self.large, _SIDES[version])

    def main_colour(self) -> int:
        """Return the colour of most of its pixels."""
        paint = inks(self.tint).get(_commonest("".join(self.large)))
        return paint.colours[0] if paint else self.tint


def own_picture(sprite: Sprite) -> OwnSprite | None:
    """Return the sprite if it is on no sheet, since screens then have no drawing for it."""
    return sprite if isinstance(sprite, OwnSprite) else None


def _shrunk(rows: Sequence[str], side: int) -> list[str]:
    """Scale rows down. A pixel is lit if a third of its area is, so thin lines survive."""
    edges = [round(step * len(rows) / side) for step in range(side + 1)]
    spans = list(map(slice, edges, edges[1:]))

    def pixel(across: slice, down: slice) -> str:
        under = "".join(row[across] for row in rows[down])
        return _commonest(under) if 3 * under.count(".") <= 2 * len(under) else "."

    return ["".join(pixel(across, down) for across in spans) for down in spans]


def _commonest(letters: str) -> str:
    return next((letter for letter, _ in Counter(letters).most_common() if letter != "."), ".")
