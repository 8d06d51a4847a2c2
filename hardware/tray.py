"""The tray's driver: reads two MCP23017 when they interrupt, and debounces their 25 switches."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gpiozero import DigitalInputDevice

from hardware.faults import opening
from hardware.machine import I2c, Machine

ADDRESSES = (0x20, 0x21)
PINS = (*range(7), *range(8, 15))
"""The pins used, of GPA0 (0) to GPB7 (15). The datasheet forbids GPA7 and GPB7 as inputs."""
INPUTS = len(ADDRESSES) * len(PINS)

# Each register of port A is followed by that of port B.
_IODIR, _IOCON, _GPPU, _GPIO = 0x00, 0x0A, 0x0C, 0x12
_MIRROR, _OPEN_DRAIN = 0x40, 0x04
_CONFIGURATION = _MIRROR | _OPEN_DRAIN
_USED, _NONE = [0x7F, 0x7F], [0, 0]

SETTLE_SECONDS = 0.09
"""How long a reading must last. Each switch samples its field about every 50 ms, on its own clock,
and until all have done so they can show a pattern that never lay on the tray."""
FLICKER_CHANGES = 10
FLICKER_SECONDS = 4.0
"""A switch counts as flickering after FLICKER_CHANGES changes within this time.

It stops counting once it has been still for the same time.
"""
RETRY_SECONDS = 0.5
"""How often a tray that does not answer is tried again."""
STILL_LOW_SECONDS = 0.02
"""How soon to read again if the line stays low, as it then makes no new edge."""


def input_name(number: int) -> str:
    """Where an input is, such as "0x21 GPB0"."""
    chip, place = divmod(number, len(PINS))
    port, bit = divmod(PINS[place], 8)
    return f"{ADDRESSES[chip]:#x} GP{'AB'[port]}{bit}"


def answers(bus: I2c, address: int) -> bool:
    """Return whether a chip answers. This is safe while another program uses it."""
    try:
        bus.read_i2c_block_data(address, _IOCON, 1)
    except OSError:
        return False
    return True


def set_up(bus: I2c) -> None:
    """Configure both chips to interrupt on any change of an input."""
    # A chip starts by driving the line high, so both let go of it before either may pull it low.
    for address in ADDRESSES:
        bus.write_i2c_block_data(address, _IOCON, [_CONFIGURATION])
    for address in ADDRESSES:
        # Direction, polarity, interrupt enable, default value, and interrupt on any change.
        bus.write_i2c_block_data(address, _IODIR, _USED + _NONE + _USED + _NONE + _NONE)
        bus.write_i2c_block_data(address, _GPPU, _USED)  # so that a broken wire reads high


def high_inputs(bus: I2c) -> frozenset[int] | None:
    """Read the inputs, which clears the interrupt. None if a chip has lost its configuration."""
    high: set[int] = set()
    for chip, address in enumerate(ADDRESSES):
        block = bus.read_i2c_block_data(address, _IOCON, _GPIO + 2 - _IOCON)
        if block[:4] != [_CONFIGURATION, _CONFIGURATION, *_USED]:
            return None
        levels = int.from_bytes(block[-2:], "little")
        high.update(chip * len(PINS) + at for at, pin in enumerate(PINS) if levels >> pin & 1)
    return frozenset(high)


@dataclass(frozen=True)
class Reading:
    """The state of the tray. Cells are numbered from 0, in reading order."""

    open: frozenset[int] = frozenset()
    """The cells with no magnet over them."""
    flickering: frozenset[int] = frozenset()
    """The cells whose switches keep changing. They are never among the open ones."""
    unplugged: bool = False


class Debouncer:
    """Debounces the switches. Give it the open cells whenever they change, and again at `due`."""

    def __init__(self) -> None:
        self._raw: frozenset[int] | None = None
        self._changes: defaultdict[int, deque[float]] = defaultdict(
            lambda: deque(maxlen=FLICKER_CHANGES)
        )
        self._flickering_until: dict[int, float] = {}
        self._candidate: Reading | None = None
        self._settles_at = math.inf
        self._given: Reading | None = None
        self._last_gap: frozenset[int] = frozenset()

    @property
    def due(self) -> float:
        """The time at which `update` must next be called."""
        return min([self._settles_at, *self._flickering_until.values()])

    def update(self, raw: frozenset[int] | None, now: float) -> Reading | None:
        """Return a new reading once it has lasted. `raw` is None if the tray does not answer."""
        self._count_changes(raw, now)
        flickering = frozenset(self._flickering_until)
        reading = Reading(unplugged=True) if raw is None else Reading(raw - flickering, flickering)
        if reading != self._candidate:
            self._candidate, self._settles_at = reading, now + SETTLE_SECONDS
        if now < self._settles_at:
            return None
        self._settles_at = math.inf
        if reading == self._given:
            return None
        self._given = reading
        if len(reading.open) == 1 and reading.open != self._last_gap:
            # Magnets have really moved, which explains the changes, however many they were.
            self._last_gap = reading.open
            self._changes.clear()
        return reading

    def _count_changes(self, raw: frozenset[int] | None, now: float) -> None:
        until = self._flickering_until
        for cell in () if raw is None or self._raw is None else raw ^ self._raw:
            times = self._changes[cell]
            times.append(now)
            if cell in until or (len(times) == times.maxlen and now - times[0] < FLICKER_SECONDS):
                until[cell] = now + FLICKER_SECONDS
        self._flickering_until = {cell: end for cell, end in until.items() if now < end}
        self._raw = raw


class Tray:
    """Reads the tray. `sensors` gives the expanders' input for each cell.

    One thread calls `read`: at the start, at `due`, and whenever the pin library's thread has
    called `wake`.

    The line's pull-up is in the tray, and the Pi pulls it down weakly, so unplugging the tray is an
    interrupt too. An idle tray costs no transfer and no wake-up.
    """

    def __init__(
        self, sensors: Sequence[int], pin: int, machine: Machine, wake: Callable[[], None]
    ) -> None:
        self._sensors, self._machine, self._wake = sensors, machine, wake
        self._interrupted = False
        self._bus: I2c | None = None
        self._debouncer = Debouncer()
        self.due = -math.inf
        with opening(f"GPIO{pin}"):
            self._line = DigitalInputDevice(pin, pull_up=False, pin_factory=machine.pin_factory)
        self._line.when_deactivated = self._interrupt

    @property
    def is_interrupting(self) -> bool:
        """Whether the interrupt line is low."""
        return not self._line.is_active

    def read(self, now: float) -> Reading | None:
        """The tray's new state, if it has settled in one."""
        if now < self.due and not self._interrupted:
            return None
        self._interrupted = False
        open_cells = self._open_cells()
        reading = self._debouncer.update(open_cells, now)
        self.due = self._debouncer.due
        if open_cells is None:
            self.due = min(self.due, now + RETRY_SECONDS)
        elif self.is_interrupting:
            self.due = min(self.due, now + STILL_LOW_SECONDS)
        return reading

    def close(self) -> None:
        """Release the interrupt pin and the bus."""
        self._line.pin.when_changed = None  # gpiozero would leave lgpio's callback behind.
        self._line.close()
        self._close_bus()

    def _interrupt(self) -> None:
        self._interrupted = True
        self._wake()

    def _open_cells(self) -> frozenset[int] | None:
        try:
            if self._bus is None:
                self._bus = self._machine.open_i2c()
                set_up(self._bus)
            high = high_inputs(self._bus)
        except OSError:
            high = None
        if high is None:
            self._close_bus()  # The next try starts afresh.
            return None
        return frozenset(cell for cell, number in enumerate(self._sensors) if number in high)

    def _close_bus(self) -> None:
        if self._bus is not None:
            self._bus.close()
            self._bus = None
