"""Keeps the lights to three flashes a second, which is the limit for photosensitive epilepsy.

Scenes are written to stay under it. This holds whatever a child's presses add to them.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from operator import ne

MAX_PER_SECOND = 3
_LED_SWING, _MATRIX_SWING = 25, 12
"""Of 255: a smaller change in a colour of one LED, or in the matrix's mean, is no flash."""


class _Level:
    """Follows one brightness. A flash is a rise after a fall, and dates from its peak."""

    __slots__ = ("_extreme", "_flashes", "_rising", "_swing")

    def __init__(self, swing: int) -> None:
        self._swing, self._extreme, self._rising = swing, 0, False
        self._flashes = (-math.inf,) * MAX_PER_SECOND

    def allows_at(self, value: int) -> float:
        would_flash = not self._rising and value > self._extreme + self._swing
        return self._flashes[0] + 1 if would_flash else -math.inf

    def follow(self, value: int, now: float) -> None:
        further = value - self._extreme if self._rising else self._extreme - value
        if further < -self._swing:
            self._rising = not self._rising
            if self._rising:
                self._flashes = (*self._flashes[1:], now)
        elif further <= 0:
            return
        elif self._rising:
            self._flashes = (*self._flashes[:-1], now)
        self._extreme = value


class FlashGuard:
    """Guards each colour of each LED, and the matrix, whose LEDs come first, as a whole."""

    def __init__(self, leds: int, matrix_leds: int) -> None:
        self._shown, self._matrix_leds = [0] * leds, matrix_leds
        self._channels = [[_Level(_LED_SWING) for _ in "rgb"] for _ in range(leds)]
        self._matrix = _Level(_MATRIX_SWING * matrix_leds)

    def limit(self, wanted: Sequence[int], now: float) -> tuple[list[int], float]:
        """Return the frame to show and when to ask again. An LED that would flash waits."""
        shown, due, count = list(wanted), math.inf, self._matrix_leds
        changed = list(compress(range(len(shown)), map(ne, shown, self._shown)))
        for led in changed:
            allowed_at = max(map(_Level.allows_at, self._channels[led], shown[led].to_bytes(3)))
            if allowed_at > now:
                shown[led], due = self._shown[led], min(due, allowed_at)
        light = sum(map(_strength, shown[:count]))
        if (allowed_at := self._matrix.allows_at(light)) > now:
            shown[:count], due = self._shown[:count], min(due, allowed_at)
        else:
            self._matrix.follow(light, now)
        for led in changed:
            for channel, value in zip(self._channels[led], shown[led].to_bytes(3), strict=True):
                channel.follow(value, now)
        self._shown = shown
        return shown, due


@lru_cache(maxsize=1024)
def _strength(colour: int) -> int:
    return max(colour.to_bytes(3))
