"""The geometry of a map: where a mermaid can swim, and which bubbles she can touch."""

from collections.abc import Iterator
from functools import lru_cache

from companion.cells import reading_order
from companion.sdk import cell_name, cell_place

SQUARE, BUBBLE, BOTH, WATER, START, PRINCE = MARKS = (".", "o", "*", "_", "S", "P")
SIDES = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


class MapGeometry:
    """Worked out once for a map. Every tuple of cells is in reading order."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self.marks = {
            cell_name(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)
        }
        self.squares = self._marked(SQUARE, BOTH, START, PRINCE)
        self.bubbles = self._marked(BUBBLE, BOTH)
        (self.start,) = self._marked(START)
        (self.prince,) = self._marked(PRINCE)
        squares, bubbles = set(self.squares), set(self.bubbles)
        self.lanes = {
            square: {
                side: reading_order(squares.intersection(self.line(square, side))) for side in SIDES
            }
            for square in self.squares
        }
        """The squares that lie toward each side, from each square."""
        self.touching = {
            square: reading_order(
                bubbles.intersection(next(self.line(square, side), "") for side in SIDES)
            )
            for square in self.squares
        }

    def line(self, cell: str, side: str) -> Iterator[str]:
        """Yield every cell beyond `cell` toward `side`, nearest first."""
        (x, y), (step_x, step_y) = cell_place(cell), SIDES[side]
        while 0 <= (x := x + step_x) < self.width and 0 <= (y := y + step_y) < self.height:
            yield cell_name(x, y)

    def reachable(self) -> set[str]:
        """Return the squares that can be reached from the start, never past the prince."""
        reached, frontier = {self.start}, [self.start]
        while frontier:
            onward = {square for lane in self.lanes[frontier.pop()].values() for square in lane}
            frontier += onward - reached - {self.prince}
            reached |= onward
        return reached

    def _marked(self, *marks: str) -> tuple[str, ...]:
        return tuple(cell for cell, mark in self.marks.items() if mark in marks)


@lru_cache(maxsize=8)
def geometry_of(rows: tuple[str, ...]) -> MapGeometry:
    """Return the cached geometry of a map."""
    return MapGeometry(rows)
