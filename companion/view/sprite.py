"""Pixel art, kept in TOML files that a person can edit."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.view.ink import ALWAYS, NEVER, Ink, steady
from companion.view.model import Direction
from companion.view.picture import Canvas

_SHARED = Path(__file__).with_name("pictures.toml")
TINT, SHADED_TINT = "@", "+"


@cache
def _sheet(path: Path) -> Mapping[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def colour(name: str) -> int:
    """Return a colour of the palette in pictures.toml."""
    return int(_sheet(_SHARED)["colours"][name], 16)


@cache
def inks(tint: int) -> Mapping[str, Ink]:
    """Return each letter's ink. Small letters are shading, which monochrome leaves dark."""
    letters = _sheet(_SHARED)["letters"].items()
    palette = {
        key: steady(colour(name), NEVER if key.islower() else ALWAYS) for key, name in letters
    }
    return palette | {TINT: steady(tint), SHADED_TINT: steady(tint, NEVER)}


class Sprite(Struct, frozen=True):
    """A picture that fills the matrix."""

    name: str
    sheet: Path = _SHARED
    tint: int = 0xC8C8C8
    facing: Direction = "right"
    width: float = 1.0
    """Below 1 the picture is seen at a slant, like a token being turned over."""

    def drawn(self, version: str) -> list[str]:
        """Return the rows of the `large`, `small` or `tiny` version, as they are stored."""
        rows: list[str] = _sheet(self.sheet)[self.name][version].split()
        return rows

    def rows(self, version: str = "large") -> list[str]:
        """Return those rows, turned the way that the sprite faces."""
        rows = self.drawn(version)
        if self.facing in ("left", "up"):
            rows = [row[::-1] for row in rows]
        if self.facing in ("up", "down"):
            rows = ["".join(column) for column in zip(*rows, strict=True)]
        return rows

    def draw(self, size: int) -> Canvas:
        rows = self.rows("small" if size < 8 else "large")
        side = len(rows)
        columns = side - 2 * round(side * (1 - self.width) / 2)
        if columns < side:
            kept = [int((column + 0.5) * side / columns) for column in range(columns)]
            rows = ["".join(row[column] for column in kept).center(side, ".") for row in rows]
        canvas = Canvas(size)
        canvas.stamp(rows, inks(self.tint), 0, 0, zoom=size // side)
        return canvas
