"""A machine with mock pins and virtual devices, on which the real drivers run."""

import errno
import threading
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, BinaryIO

from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware import virtual_leds
from hardware.machine import Closable, I2c, Machine, OnEdge, Spi
from hardware.wiring import SENSE_HAT, Wiring

if TYPE_CHECKING:
    from hardware.virtual_devices import VirtualFramebuffer, VirtualInputs

_ANY_40_PIN_PI = "a02082"
_HISTORY = 32  # writes and pin states kept; a MAX7219 frame sets every register in 13 writes


@dataclass(frozen=True)
class Seen:
    """The colours of the LEDs as a player sees them, as 0xRRGGBB."""

    matrix: list[list[int]]  # rows, from the top
    ring: list[int]  # clockwise from the top
    tray: list[int] = field(default_factory=list)  # in reading order


class VirtualBus(Spi):
    """An SPI bus that counts writes, keeps the latest, and passes each to `on_write`."""

    def __init__(self) -> None:
        self.hz = 0
        self.writes = 0
        self.on_write: Callable[[bytes], None] | None = None
        self._latest: deque[bytes] = deque(maxlen=_HISTORY)
        self._lock = threading.Lock()

    def writebytes2(self, data: bytes) -> None:
        with self._lock:
            self._latest.append(data)
            self.writes += 1
        if self.on_write is not None:
            self.on_write(data)

    def latest(self) -> list[bytes]:
        """The last few writes, oldest first."""
        with self._lock:
            return list(self._latest)

    def close(self) -> None:
        """Do nothing: real LEDs keep their last frame when the bus closes."""


class _ShortHistoryPin(MockPWMPin):  # type: ignore[misc]
    states: Any

    def clear_states(self) -> None:
        super().clear_states()
        self.states = deque(self.states, maxlen=_HISTORY)


class Simulator(Machine):
    """A simulated box: press its buttons, look at its lights and listen to its piezo."""

    def __init__(self) -> None:
        self.bus = VirtualBus()
        self.i2c: I2c | None = None  # A VirtualTray puts itself here.
        self.pin_factory = MockFactory(revision=_ANY_40_PIN_PI, pin_class=_ShortHistoryPin)
        # Made now, so that two threads cannot each make their own; gpiozero's look-up is slow too.
        self._pins = {number: self.pin_factory.pin(number) for number in range(28)}

    def open_spi(self, hz: int) -> Spi:
        self.bus.hz = hz
        return self.bus

    @cached_property
    def framebuffer(self) -> "VirtualFramebuffer":
        """The Sense HAT's pixels, created on first use."""
        from hardware.virtual_devices import VirtualFramebuffer

        return VirtualFramebuffer(bytes(128))

    @cached_property
    def inputs(self) -> "VirtualInputs":
        """The stick and the USB buttons, created on first use."""
        from hardware.virtual_devices import VirtualInputs

        return VirtualInputs()

    def open_i2c(self) -> I2c:
        if self.i2c is None:
            raise OSError(errno.ENODEV, "no I²C bus")
        return self.i2c

    def open_framebuffer(self) -> BinaryIO:
        return self.framebuffer

    def watch_inputs(self, names: Collection[str], on_edge: OnEdge, *, exclusive: bool) -> Closable:
        self.inputs.names, self.inputs.on_edge = names, on_edge
        return self.inputs

    def press(self, pin: int) -> None:
        """Join `pin` to ground."""
        self._pins[pin].drive_low()

    def release(self, pin: int) -> None:
        """Let `pin` go high."""
        self._pins[pin].drive_high()

    def tone(self, pin: int) -> float | None:
        """The pitch in hertz of a piezo on `pin`, or None in silence."""
        piezo = self._pins[pin]
        return piezo.frequency if 0 < piezo.state < 1 else None

    def look(self, wiring: Wiring) -> Seen:
        """Decode what LEDs wired as `wiring` show now. Safe on any thread."""
        writes = self.bus.latest()
        strip: list[int] = []
        if wiring.chained:
            last = writes[-1] if writes else b""
            if wiring.build == "ws2812":
                chain = virtual_leds.ws2812_chain(last, self.bus.hz, wiring)
            else:
                chain = virtual_leds.apa102_chain(last, wiring)
            matrix, ring, strip = virtual_leds.cut_chain(chain, wiring)
        elif wiring.build == SENSE_HAT:
            matrix, ring = self.framebuffer.leds(), []
        else:
            matrix = virtual_leds.max7219_panel(writes, wiring)
            ring = [self._plain_led(pin) for pin in wiring.ring_pins[: wiring.ring_size]]
        return Seen(
            virtual_leds.mounted_matrix(matrix, wiring),
            virtual_leds.mounted_ring(ring, wiring),
            [strip[led] for led in wiring.tray_leds],
        )

    def _plain_led(self, number: int) -> int:
        pin = self._pins[number]
        return virtual_leds.RED if pin.function == "output" and pin.state else 0
