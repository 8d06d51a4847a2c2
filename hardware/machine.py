"""What the drivers need from a computer: pins, buses, and the kernel's own devices."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, BinaryIO, Protocol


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


OnEdge = Callable[[str, bool], None]
"""Takes the name of a button or control, and whether it went down or came up."""


class Machine(Protocol):
    """A Raspberry Pi, or the simulator."""

    pin_factory: Any
    """The gpiozero factory that every device is given, so that none uses the global one."""

    def open_spi(self, hz: int) -> Spi:
        """Open SPI0 at a clock of `hz`."""

    def open_i2c(self) -> I2c:
        """Open the header's I²C bus, or raise OSError."""

    def open_framebuffer(self) -> BinaryIO:
        """Open the Sense HAT's framebuffer."""

    def watch_inputs(self, names: Collection[str], on_edge: OnEdge, *, exclusive: bool) -> Closable:
        """Call `on_edge`, on another thread, for the controls of these devices and of any gamepad.

        With `exclusive`, nothing else hears them.
        """

    def close(self) -> None:
        """Release the pins. Close the devices first."""
        self.pin_factory.close()
