"""What the drivers need from a computer: pins, buses, and the kernel's own devices."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Protocol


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


class InputListener(Protocol):
    """Follows one input device, from when it is plugged in."""

    def hear(self, events: bytes, /) -> None:
        """Take one or more of the kernel's `struct input_event`."""

    def unplugged(self) -> None:
        """Take note that the device has gone."""


AxisRange = Callable[[int], tuple[int, int]]
"""The least and greatest value of one of a device's axes."""
OnPlugged = Callable[[str, AxisRange], InputListener]
"""Is called with the name of a device that has been plugged in."""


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

    def watch_inputs(
        self, names: Collection[str], on_plugged: OnPlugged, *, exclusive: bool
    ) -> Closable:
        """Follow the input devices with these names. With `exclusive`, nothing else hears them."""

    def close(self) -> None:
        """Release the pins. Close the devices first."""
