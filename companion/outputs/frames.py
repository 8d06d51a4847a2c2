"""The colour of every LED in each phase of a moment's blinking cycle."""

import math
from collections.abc import Sequence
from functools import lru_cache

from companion.view import ink
from companion.view.ink import PHASES, Ink
from companion.view.moment import Moment
from companion.view.picture import Canvas, Picture, Ring
from hardware import power
from hardware.wiring import Wiring

Phases = Sequence[Sequence[int]]

_MIN_STEPS = 12
"""Below this a channel has too few steps to keep colours apart, so the dimmer stops there."""


class Frames:
    """Draws a moment's picture and ring once, and keeps them so that the cursor moves cheaply."""

    def __init__(self, wiring: Wiring) -> None:
        self._side, self._ring_size = wiring.matrix_size, wiring.ring_size
        self._monochrome = wiring.monochrome
        self._cursor_rhythm = ink.FAST if wiring.monochrome else ink.BLINK
        self._steps = power.full_steps(wiring)
        fewest = max(_MIN_STEPS, power.MIN_CONTRAST * power.floor(wiring))
        self._lowest_level = 0 if wiring.monochrome else min(fewest / self._steps, 1)
        self.level = 1.0
        """The dimmer's level, raised to the lowest at which these LEDs keep their colours."""
        self._picture: Picture | None = None
        self._ring: Ring | None = None
        self._canvas = Canvas(0)
        self._canvas_phases = self._ring_phases = self._phases(())
        self._cursor: Sequence[int] = ()
        self._dark_tray = (ink.DARK,) * len(wiring.tray_leds)
        self._tray_phases = self._phases(())

    def render(self, moment: Moment) -> None:
        """Draw whatever has changed since the last moment."""
        picture, ring = moment.picture, moment.ring
        if (level := max(moment.status.level, self._lowest_level)) != self.level:
            self.level, self._picture, self._ring = level, None, None
        if picture is not self._picture and self._side:
            self._canvas = picture.draw(self._side)
            self._picture, self._canvas_phases = picture, self._phases(self._canvas.inks)
        if ring is not self._ring and self._ring_size:
            self._ring, self._ring_phases = ring, self._phases(ring.draw(self._ring_size))
        self._cursor = self._canvas.spots.get(moment.cursor or "", ())
        if self._dark_tray:
            self._tray_phases = self._phases(moment.board_leds or self._dark_tray)

    def at(self, phase: int) -> tuple[list[int], list[int]]:
        """Return the colours of the matrix and of the ring in one phase."""
        pixels, lit = list(self._canvas_phases[phase]), self._cursor_rhythm[phase] == "#"
        if lit or self._monochrome:
            for pixel in self._cursor:
                pixels[pixel] = self._canvas.cursor_colour if lit else 0
        if len(pixels) > self._side**2:
            pixels = self._window(pixels)
        return pixels, list(self._ring_phases[phase])

    def tray_at(self, phase: int) -> list[int]:
        """Return the colours of the tray's LEDs in one phase."""
        return list(self._tray_phases[phase])

    def steps_to_a_change(self, phase: int) -> float:
        """Return the number of phases until any LED changes, or infinity."""

        def after(steps: int) -> object:
            return self.at((phase + steps) % PHASES), self._tray_phases[(phase + steps) % PHASES]

        frame = after(0)
        changes = (steps for steps in range(1, PHASES) if after(steps) != frame)
        return next(changes, math.inf)

    def colour(self, paint: Ink) -> int:
        """Return an ink's colour in its first phase."""
        return self._values(paint)[0]

    def _phases(self, inks: Sequence[Ink]) -> Phases:
        return list(zip(*map(self._values, inks), strict=True)) or [()] * PHASES

    def _values(self, paint: Ink) -> tuple[int, ...]:
        return paint.mono if self._monochrome else _true_hues(paint, self._steps * self.level / 255)

    def _window(self, pixels: list[int]) -> list[int]:
        """Return the visible part of a large canvas: round its focus, and with the cursor."""
        canvas, side = self._canvas, self._side
        focus_y, focus_x = divmod(canvas.focus, canvas.width)
        cursor_y, cursor_x = divmod(self._cursor[0] if self._cursor else canvas.focus, canvas.width)

        def start(focus: int, cursor: int, length: int) -> int:
            with_a_margin = min(max(focus - side // 2, cursor - side + 2), cursor - 1)
            return min(max(with_a_margin, 0), length - side)

        left, top = start(focus_x, cursor_x, canvas.width), start(focus_y, cursor_y, canvas.height)
        return [pixels[pixel] for pixel in canvas.block(left, top, side)]


@lru_cache(maxsize=512)
def _true_hues(paint: Ink, gain: float) -> tuple[int, ...]:
    """Drop faint channels, which dimming would keep lit and so turn a faint blue to teal."""

    def without_traces(colour: int) -> int:
        channels = colour.to_bytes(3)
        trace = min(0.5 / gain, max(channels) / 2)
        return int.from_bytes(bytes(channel if channel >= trace else 0 for channel in channels))

    return tuple(map(without_traces, paint.colours))
