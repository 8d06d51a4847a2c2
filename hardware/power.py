"""The current cap.

One constant gain dims every frame, so a steady light never changes because another one blinks.
Only a frame heavier than DESIGN_LOAD is dimmed further. Nothing is carried from frame to frame.
A Sense HAT is made to run from the Pi at any brightness, and has no cap.
"""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from hardware.wiring import SENSE_HAT, Wiring

DESIGN_LOAD = 0.4  # a frame's mean channel level, as a share of full white

# Milliamps, each at the high end of what such parts draw.
CHANNEL_MILLIAMPS = 20  # one colour of a WS2812B or APA102, fully on
PIXEL_IDLE_MILLIAMPS = 1
MAX7219_LED_MILLIAMPS = 6  # a segment of at most 45 mA, lit for one digit in eight
MAX7219_IDLE_MILLIAMPS = 8
PLAIN_LED_MILLIAMPS = 4  # from 3.3 V through 470 ohms

MAX7219_STEPS = 32  # intensity n lights an LED for 2n + 1 of these
SENSE_HAT_STEPS = 31
MIN_CONTRAST = 4  # of a full colour over the faintest


def idle_milliamps(wiring: Wiring) -> int:
    """Return the current that dimming cannot reduce: the LED chips' own, and a plain ring's."""
    if wiring.monochrome:
        chips = wiring.matrix_leds // 64
        return chips * MAX7219_IDLE_MILLIAMPS + wiring.ring_size * PLAIN_LED_MILLIAMPS
    return wiring.chain_length * PIXEL_IDLE_MILLIAMPS if wiring.chained else 0


def least_milliamps(wiring: Wiring) -> int:
    """Return the lowest usable current cap: that of every LED lit at its faintest."""
    steps = MAX7219_STEPS if wiring.monochrome else 255
    full = _full_milliamps(wiring) + len(wiring.tray_leds) * 3 * CHANNEL_MILLIAMPS
    return idle_milliamps(wiring) + math.ceil(full / steps)


def gain(wiring: Wiring) -> float:
    """The share of full brightness at which frames are shown, before the dimmer."""
    if wiring.build == SENSE_HAT:  # Its LEDs are small, and the usual colours need all its levels.
        return min(wiring.brightness / Wiring.brightness, 1)
    return min(wiring.brightness, useful_brightness(wiring))


def useful_brightness(wiring: Wiring) -> float:
    """The highest brightness setting that still makes a difference."""
    if wiring.build == SENSE_HAT:
        return Wiring.brightness
    design_milliamps = DESIGN_LOAD * _full_milliamps(wiring)
    return min(_spare_milliamps(wiring) / design_milliamps, 1) if design_milliamps else 1


def full_steps(wiring: Wiring) -> float:
    """Return the level that a full colour channel is scaled to, before the dimmer."""
    return gain(wiring) * (SENSE_HAT_STEPS if wiring.build == SENSE_HAT else 255)


def floor(wiring: Wiring) -> int:
    """The least level of a lit LED's strongest channel.

    That is `faintest`, if every LED can have it within the cap, and full colours still stand out.
    """
    if not wiring.chained:
        return 1
    affordable = _budget(wiring) // (3 * (wiring.leds + len(wiring.tray_leds)))
    return max(1, min(wiring.faintest, affordable, round(full_steps(wiring) / MIN_CONTRAST)))


class ColourCap:
    """Dims the channels of WS2812B and APA102 LEDs."""

    def __init__(self, wiring: Wiring) -> None:
        self._gain, self._floor, self._budget = gain(wiring), floor(wiring), _budget(wiring)

    def dim(self, colours: Iterable[int], level: float) -> bytes:
        """Return the red, green and blue bytes of each colour, dimmed to stay within the cap."""
        least = self._floor
        dimmed = b"".join(map(_dimmer(self._gain * level, least), colours))
        total = sum(dimmed)
        if total <= self._budget:
            return dimmed
        # Every channel keeps what it has up to the floor, and shares what is left in proportion.
        kept = sum(dimmed.translate(bytes(min(value, least) for value in range(256))))
        left, wanted = self._budget - kept, total - kept
        shares = (least + above * left // wanted for above in range(256 - least))
        return dimmed.translate(bytes([*range(least), *shares]))


class IntensityCap:
    """Chooses a MAX7219's intensity, from 0 (faint, but lit) to 15."""

    def __init__(self, wiring: Wiring) -> None:
        self._gain = gain(wiring)
        self._budget = _spare_milliamps(wiring) * MAX7219_STEPS // MAX7219_LED_MILLIAMPS

    def intensity(self, lit: int, level: float) -> int:
        """Return the intensity that keeps `lit` LEDs within the cap, at the dimmer's `level`."""
        steps = min(int(self._gain * level * MAX7219_STEPS), self._budget // max(lit, 1))
        return max(0, (steps - 1) // 2)


def _spare_milliamps(wiring: Wiring) -> int:
    return max(0, wiring.max_milliamps - idle_milliamps(wiring))


def _full_milliamps(wiring: Wiring) -> int:
    """Return the dimmable current at full white. A tray is left out, as few of its LEDs are lit."""
    if wiring.monochrome:
        return wiring.matrix_leds * MAX7219_LED_MILLIAMPS
    return wiring.leds * 3 * CHANNEL_MILLIAMPS if wiring.chained else 0


def _budget(wiring: Wiring) -> int:
    """Return the largest sum of channel levels that a colour frame may have within the cap."""
    return _spare_milliamps(wiring) * 255 // CHANNEL_MILLIAMPS


@lru_cache(maxsize=4)
def _dimmer(factor: float, least: int) -> Callable[[int], bytes]:
    """Return a cached `_dimmed`: it runs for every LED, and a single integer key is fastest."""
    return lru_cache(maxsize=2048)(partial(_dimmed, factor, least))


def _dimmed(factor: float, least: int, colour: int) -> bytes:
    """Scale a colour by `factor`, keeping its strongest channel at `least` or more.

    Below three times `least`, all channels are raised in proportion, which keeps the hue and the
    order of brightness. No channel that was lit becomes 0.
    """
    channels, knee = colour.to_bytes(3), 3 * least
    strongest = max(channels)
    if strongest * factor < knee:
        raised = max(least, int(least - 1 + strongest * factor * (knee - least + 1) / knee))
        return bytes(value and max(1, round(value * raised / strongest)) for value in channels)
    return bytes(value and max(1, int(value * factor)) for value in channels)
