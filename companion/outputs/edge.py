"""The matrix's edge, which stands in for the ring on a box that has none."""

import math
from collections.abc import Callable

from companion.view.ink import Ink
from companion.view.moment import Moment

_RING_SIZE = 24
"""What games draw for when there is no ring. It is the edge of an 8×8 without its corners."""
_STOPPED_SECONDS = 0.6


def edge_pixels(side: int) -> list[int]:
    """Return the edge's pixels clockwise from the top, without the corners."""
    inner, last = range(1, side - 1), side - 1
    top, right = list(inner), [y * side + last for y in inner]
    bottom, left = [last * side + x for x in inner], [y * side for y in inner]
    middle = len(top) // 2
    return [*top[middle:], *right, *bottom[::-1], *left[::-1], *top[:middle]]


class EdgeWheel:
    """Draws a turning wheel round the matrix's edge, then frames the result for a moment."""

    def __init__(self, side: int, colour: Callable[[Ink], int]) -> None:
        self._pixels, self._colour = edge_pixels(side), colour
        self._turning = False
        self._stopped_on: object = None
        self._until = -math.inf

    def draw(self, matrix: list[int], moment: Moment, now: float) -> tuple[list[int], float]:
        """Return the matrix to show, and the time at which it will change by itself."""
        wheel, was_turning = moment.view.wheel, self._turning
        self._turning = bool(wheel and wheel.turning)
        if self._turning:
            return self._framed([0] * len(matrix), moment), math.inf
        if was_turning and wheel:
            self._stopped_on, self._until = moment.picture, now + _STOPPED_SECONDS
        if moment.picture is self._stopped_on and now < self._until:
            return self._framed(list(matrix), moment), self._until
        return matrix, math.inf

    def _framed(self, matrix: list[int], moment: Moment) -> list[int]:
        """Draw the ring on the edge. An LED that stands for several takes the brightest."""
        ring = [self._colour(ink) for ink in moment.ring.draw(_RING_SIZE)]
        size, count = len(ring), len(self._pixels)
        for place, pixel in enumerate(self._pixels):
            first = place * size // count
            leds = ring[first : max((place + 1) * size // count, first + 1)]
            matrix[pixel] = max(leds, key=lambda colour: sum(colour.to_bytes(3)))
        return matrix
