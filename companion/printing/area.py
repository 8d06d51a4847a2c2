"""Page geometry, in millimetres from the top left corner."""

import math
from typing import NamedTuple

Point = tuple[float, float]

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
BODY_WIDTH, BODY_HEIGHT = 190.0, 236.0
"""The space between a page's heading and its footer. It fits both paper sizes."""

TURNS = {"up": 0.0, "right": 0.25, "down": 0.5, "left": 0.75}


class Area(NamedTuple):
    """A rectangle on the page."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """The x of the right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """The y of the bottom edge."""
        return self.y + self.height

    @property
    def centre(self) -> Point:
        """The middle point."""
        return self.at(0.5, 0.5)

    @property
    def corners(self) -> list[Point]:
        """The four corners, clockwise from the top left."""
        return [self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1)]

    def at(self, across: float, down: float) -> Point:
        """Return the point at these fractions of the width and the height."""
        return self.x + across * self.width, self.y + down * self.height

    def inset(self, by: float) -> "Area":
        """Return the rectangle with each edge moved inward, or outward if `by` is negative."""
        return Area(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def joined(self, other: "Area") -> "Area":
        """Return the smallest rectangle that holds both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Area(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Area", "Area"]:
        """Split into a strip at the top and the rest."""
        rest = Area(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Area", "Area"]:
        """Split into a strip at the left and the rest."""
        rest = Area(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest

    def grid(self, columns: int, rows: int = 1, gap: float = 0) -> list["Area"]:
        """Split into equal parts, in reading order."""
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        return [
            Area(self.x + column * across, self.y + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]


def around(centre: Point, width: float, height: float | None = None) -> Area:
    """Return a rectangle with this centre; a square unless `height` is given."""
    height = height or width
    return Area(centre[0] - width / 2, centre[1] - height / 2, width, height)


def polar(centre: Point, radius: float, turns: float) -> Point:
    """Return the point at `radius` from `centre`, `turns` clockwise from the top."""
    angle = turns * math.tau
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)
