"""The WS2812B's one-wire signal, drawn with an SPI data line."""

import operator
import sys
from array import array

from hardware.machine import Spi

SPI_HZ = 6_400_000
ZERO, ONE = 0b11000000, 0b11111000  # one SPI byte is one LED bit: a short or a long pulse
RESET = bytes(240)  # 300 µs low, before a frame as well as after it

_PULSES = [
    bytes(ONE if value >> bit & 1 else ZERO for bit in reversed(range(8))) for value in range(256)
]
# Where green, red and blue, the order of the wire, lie in a 32-bit word that holds 0xRRGGBB.
_GRB_OFFSETS = (1, 2, 0) if sys.byteorder == "little" else (2, 1, 3)


class SpiBackend:
    """What luma's ws2812 calls in place of rpi_ws281x, which needs root and fails on a Pi 5.

    A channel is an array of 0xRRGGBB. Only channel 0 is wired.
    """

    WS2811_STRIP_GRB = 0

    def __init__(self, spi: Spi) -> None:
        self._spi = spi

    def new_ws2811_t(self) -> "list[array[int]]":
        """Create the two channels."""
        return [array("I"), array("I")]

    def ws2811_channel_t_count_set(self, channel: "array[int]", count: int) -> None:
        """Set a channel's number of LEDs."""
        channel[:] = array("I", [0] * count)

    ws2811_channel_get = staticmethod(operator.getitem)
    ws2811_led_set = staticmethod(operator.setitem)  # called for each LED, so worth having in C

    def ws2811_render(self, channels: "list[array[int]]") -> int:
        """Send channel 0 as one SPI write."""
        words = channels[0].tobytes()
        wire = bytearray(3 * len(channels[0]))
        for place, offset in enumerate(_GRB_OFFSETS):
            wire[place::3] = words[offset::4]
        self._spi.writebytes2(b"".join([RESET, *[_PULSES[value] for value in wire], RESET]))
        return 0

    def _succeed(self, *_: object) -> int:
        return 0

    # The bus needs none of these, and frames arrive already dimmed by the current cap.
    ws2811_init = ws2811_fini = delete_ws2811_t = _succeed
    ws2811_t_freq_set = ws2811_t_dmanum_set = _succeed
    ws2811_channel_t_gpionum_set = ws2811_channel_t_invert_set = _succeed
    ws2811_channel_t_strip_type_set = ws2811_channel_t_brightness_set = _succeed
