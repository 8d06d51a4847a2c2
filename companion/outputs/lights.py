"""Shows moments on the matrix and the ring. A frame is sent only when it differs from the last."""

import dataclasses
import math
from collections.abc import Callable, Sequence

from companion.outputs.flashes import FlashGuard
from companion.outputs.frames import Frames
from companion.view.ink import PHASE_SECONDS, PHASES, Ink
from companion.view.moment import Hold, Moment
from hardware import power
from hardware.lights import open_lights
from hardware.machine import Machine
from hardware.wiring import DEFAULT_RING, Wiring

REFUSAL_SECONDS = 0.2
_AMBER, _HOLD_COLOURS = 0xFF6400, (0x00C800, 0xC85000)
_LIT = 0xFF0000
"""The colour that the flash guard is given for every lit LED of a monochrome build."""
_TAP_SECONDS = 0.15
"""The ring shows no hold before this, or every tap would make it flicker."""
_INSTANT = 1e-6
_STOPPED_SECONDS = 0.6


class LightsOutput:
    """The `Output` for the LEDs. It adds holds and refusals, and limits flashes."""

    def __init__(self, wiring: Wiring, machine: Machine, *, may_grow: bool = False) -> None:
        self._machine = machine
        self._may_grow = may_grow
        self._open(wiring)

    def _open(self, wiring: Wiring) -> None:
        self._lights = open_lights(wiring, self._machine)
        self.wiring = self._opened_for = wiring
        self._frames = Frames(wiring)
        edge = EdgeWheel(wiring.matrix_size, self._frames.colour)
        self._edge = None if wiring.ring_size else edge
        self._guard = FlashGuard(wiring.leds + len(wiring.tray_leds), wiring.matrix_leds)
        self._moment: Moment | None = None
        self._sent: object = None
        self._due = self._refresh_at = math.inf

    def close(self) -> None:
        """Put the lights out and release their bus."""
        self._lights.close()

    def add_tray(self, leds: tuple[int, ...]) -> None:
        """Append the tray's LEDs to the chain, if the current limit allows."""
        if self.wiring.chained:
            self._rewire(dataclasses.replace(self.wiring, tray_leds=leds))

    def make_room(self, side: int) -> None:
        """Resize a simulated matrix for a board of this side. A real one stays."""
        if self._may_grow:
            self._rewire(dataclasses.replace(self.wiring, matrix_size=8 if side <= 8 else 16))

    def _rewire(self, wanted: Wiring) -> None:
        if wanted != self.wiring and power.least_milliamps(wanted) <= wanted.max_milliamps:
            self.wiring = wanted

    def show(self, moment: Moment, now: float) -> float | None:
        self._follow_wiring(moment.status.brightness or self.wiring.brightness)
        if moment is self._moment and now < self._due:
            return self._due
        self._frames.render(moment)
        # An instant is added so that a wake-up rounded down to just before its time still counts.
        step = int((now - moment.since + _INSTANT) / PHASE_SECONDS)
        matrix, ring = self._frames.at(step % PHASES)
        due = math.inf
        if self._edge:
            matrix, due = self._edge.draw(matrix, moment, now)
        if moment.refused_at is not None and now < moment.refused_at + REFUSAL_SECONDS:
            self._show_refusal(matrix, ring)
            due = min(due, moment.refused_at + REFUSAL_SECONDS)
        if moment.hold:
            due = min(due, self._show_hold(moment.hold, matrix, ring, now))
        leds = matrix + ring + self._frames.tray_at(step % PHASES)
        if self.wiring.monochrome:
            leds = [_LIT if led else 0 for led in leds]
        leds, allowed_at = self._guard.limit(leds, now)
        due, level = min(due, allowed_at), 0 if moment.asleep else self._frames.level
        self._send(leds, level, now)
        if moment.asleep:
            due = math.inf
        else:
            change = self._frames.steps_to_a_change(step % PHASES)
            due = min(due, self._refresh_at, moment.since + (step + change) * PHASE_SECONDS)
        self._moment, self._due = moment, due
        return due

    def _follow_wiring(self, brightness: float) -> None:
        """Reopen the lights here, where the loop survives a failing bus and tries again."""
        if brightness != self.wiring.brightness:
            self.wiring = dataclasses.replace(self.wiring, brightness=brightness)
        if self.wiring is not self._opened_for and self.wiring != self._opened_for:
            self._lights.close()
            self._open(self.wiring)

    def _send(self, leds: Sequence[int], level: float, now: float) -> None:
        frame = (leds, level) if level else "dark"
        if frame != self._sent or (level and now >= self._refresh_at):
            ring, tray = self.wiring.matrix_leds, self.wiring.leds  # Where each begins.
            self._lights.show(leds[:ring], leds[ring:tray], level, leds[tray:])
            self._sent, self._refresh_at = frame, now + (self._lights.refresh_seconds or math.inf)

    def _show_refusal(self, matrix: list[int], ring: list[int]) -> None:
        """Light the corners amber, leaving the rest of the picture in sight."""
        side = self.wiring.matrix_size
        leds = matrix or ring
        corners = (0, side - 1, -side, -1) if side else [len(ring) * i // 4 for i in range(4)]
        for led in corners:
            leds[led] = 0 if self.wiring.monochrome and leds[led] else _AMBER

    def _show_hold(self, hold: Hold, matrix: list[int], ring: list[int], now: float) -> float:
        """Draw a hold on the ring or the matrix's edge; return when it next changes."""
        places = range(len(ring)) if ring else edge_pixels(self.wiring.matrix_size)
        colours, due = self._filling(hold, len(places), now)
        for place, colour in zip(places, colours, strict=False):
            (ring or matrix)[place] = colour
        return due

    def _filling(self, hold: Hold, size: int, now: float) -> tuple[list[int], float]:
        """Return a hold's colours and next change. It fills once for each mark."""
        begins, under = hold.since + _TAP_SECONDS, 0
        if now < begins:
            return [], begins
        for mark, colour in zip(hold.marks, _HOLD_COLOURS, strict=False):
            over = 0 if self.wiring.monochrome and under else colour
            each = (hold.since + mark - begins) / size
            filled = int((now - begins + _INSTANT) / each)
            if filled < size:
                return [over] * filled + [under] * (size - filled), begins + (filled + 1) * each
            begins, under = hold.since + mark, over
        return [under] * size, math.inf


def edge_pixels(side: int) -> list[int]:
    """Return the edge's pixels clockwise from the top, without the corners."""
    inner, last = range(1, side - 1), side - 1
    top, right = list(inner), [y * side + last for y in inner]
    bottom, left = [last * side + x for x in inner], [y * side for y in inner]
    middle = len(top) // 2
    return [*top[middle:], *right, *bottom[::-1], *left[::-1], *top[:middle]]


class EdgeWheel:
    """With no ring, draws a spin round the matrix's edge, and frames its result for a moment."""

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
        ring = [self._colour(ink) for ink in moment.ring.draw(DEFAULT_RING)]
        size, count = len(ring), len(self._pixels)
        for place, pixel in enumerate(self._pixels):
            first = place * size // count
            leds = ring[first : max((place + 1) * size // count, first + 1)]
            matrix[pixel] = max(leds, key=lambda colour: sum(colour.to_bytes(3)))
        return matrix
