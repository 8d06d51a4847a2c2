"""luma's three devices, fitted to a plain SPI bus and to being opened many times."""

from typing import Any

from luma.core.device import device
from luma.led_matrix.const import max7219 as registers
from luma.led_matrix.device import apa102, max7219, ws2812

from hardware.machine import Spi
from hardware.ws2812 import SpiBackend


class _Serial:
    """Stands in for luma's `spi()`, which wants RPi.GPIO and two of the buttons' pins."""

    def __init__(self, spi: Spi, trailer: bytes = b"") -> None:
        self._spi = spi
        self._trailer = trailer

    def data(self, data: list[int]) -> None:
        self._spi.writebytes2(bytes(data) + self._trailer)


class _WithoutExitHook(device):  # type: ignore[misc]
    """A mixin that replaces the constructor of luma's base device. List it after the device.

    luma's constructor registers an exit hook that cannot be removed. It would keep every device
    alive, and at exit write to their closed buses.
    """

    def __init__(self, const: Any = None, serial_interface: Any = None) -> None:
        self._const = const
        self._serial_interface = serial_interface


class Ws2812(ws2812, _WithoutExitHook):  # type: ignore[misc]
    """A chain of WS2812B, driven through SPI."""

    def __init__(self, spi: Spi, chain: list[int]) -> None:
        ws2812.__init__(self, SpiBackend(spi), cascaded=len(chain), mapping=chain)

    def __del__(self) -> None:
        """Do nothing: luma's finaliser would write to the closed bus."""


class Apa102(apa102, _WithoutExitHook):  # type: ignore[misc]
    """A chain of APA102 or SK9822."""

    # luma ends a frame with too few clocks for the SK9822, which is often sold as an APA102.
    _LATCH = bytes(4)

    def __init__(self, spi: Spi, chain: list[int]) -> None:
        apa102.__init__(self, _Serial(spi, self._LATCH), cascaded=len(chain), mapping=chain)

    def contrast(self, value: int) -> None:
        """Hold the chip's own dimmer at full: it flickers, and luma cannot set it above half."""
        self._brightness = 31


class Max7219(max7219, _WithoutExitHook):  # type: ignore[misc]
    """A chain of 8×8 MAX7219 blocks."""

    def __init__(self, spi: Spi, blocks: int) -> None:
        """Open the chain as one tall image, with the blocks stacked in chain order."""
        max7219.__init__(self, _Serial(spi), width=8, height=8 * blocks, contrast=0)

    def set_up(self, intensity: int) -> None:
        """Write every control register. It is safe to repeat: the LEDs do not flicker."""
        self.data([registers.SCANLIMIT, 7] * self.cascaded)
        self.data([registers.DECODEMODE, 0] * self.cascaded)
        self.data([registers.DISPLAYTEST, 0] * self.cascaded)
        self.contrast(intensity << 4)
        self.show()
