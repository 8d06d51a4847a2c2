"""What the drivers need from a computer: pins, buses, and the kernel's own devices."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol


class Closable(Protocol):
    """A device, or a watch on devices, that must be closed."""

    def close(self) -> None:
        """Release it."""


class Spi(Closable, Protocol):
    """The part of `spidev.SpiDev` that the drivers use."""

    def writebytes2(self, data: bytes, /) -> None:
        """Send `data` in one transfer, under one chip select."""


class I2c(Closable, Protocol):
    """The part of `smbus2.SMBus` that the drivers use. A chip that is not there is an OSError."""

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> list[int]:
        """Read `length` registers from `register` on."""

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None:
        """Write registers from `register` on."""


class Framebuffer(Closable, Protocol):
    """The Sense HAT's pixels."""

    def write(self, pixels: bytes, /) -> None:
        """Replace the whole picture."""


class InputDevice(NamedTuple):
    """One of the kernel's event devices."""

    node: Path
    name: str
    removable: bool  # on USB or Bluetooth
    has_buttons: bool = True  # other than media keys, which are all that a USB speaker has
    is_gamepad: bool = False  # or a joystick, or an arcade encoder


class Axis(NamedTuple):
    """An axis's value when its device was opened, and its range."""

    value: int
    least: int
    greatest: int

    def lean(self, value: int) -> float:
        """Return how far `value` is from the centre, from -1 to 1."""
        return (2 * value - self.least - self.greatest) / max(self.greatest - self.least, 1)


class InputListener(Protocol):
    """Follows one input device, from when it is plugged in."""

    def hear(self, events: bytes, now: float, /) -> None:
        """Take one or more of the kernel's `struct input_event`. Call `advance` afterwards."""

    def advance(self, now: float, /) -> float:
        """Report the presses that have lasted long enough, and return when the next one will."""

    def release_all(self) -> None:
        """Release every control, as when the device is unplugged."""


Wanted = Callable[[InputDevice], bool]
OnPlugged = Callable[[InputDevice, Mapping[int, Axis]], InputListener]


class Machine(Protocol):
    """A Raspberry Pi, or the simulator."""

    @property
    def pin_factory(self) -> Any:
        """The gpiozero factory that every device is given, so that none uses the global one."""

    def open_spi(self, hz: int) -> Spi:
        """Open SPI0 at a clock of `hz`."""

    def open_i2c(self) -> I2c:
        """Open the header's I²C bus, or raise OSError."""

    def open_framebuffer(self) -> Framebuffer:
        """Open the Sense HAT's framebuffer."""

    def watch_inputs(self, wanted: Wanted, on_plugged: OnPlugged, *, exclusive: bool) -> Closable:
        """Follow the input devices that are wanted. With `exclusive`, nothing else hears them."""

    def close(self) -> None:
        """Release the pins. Close the devices first."""
