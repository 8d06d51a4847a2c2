"""The real sizes of a box's parts, in millimetres."""

import math
from typing import Self

from msgspec import Struct

from companion.config.schema import Settings
from companion.errors import UserError
from companion.view.model import Controls
from companion.words.message import say
from hardware.wiring import SENSE_HAT

LED = 5.0
GO_HOLE, GO_RIM = 30.0, 34.0
BUTTON_HOLE, BUTTON_RIM = 24.0, 28.0
WIDEST_WINDOW = 168.0

_COLOUR_PITCH, _MAX7219_PITCH = 10.0, 4.0
_SMALLEST_PITCH, _SMALLEST_RING, _LARGEST_RING = 2, 20, 1000
_RING_DIAMETERS = {8: 24.0, 9: 24.0, 12: 30.0, 16: 38.0, 24: 59.0}
_RING_PITCH = 7.9


class Parts(Struct, frozen=True, kw_only=True):
    """What a box is built from, as far as the printed pages depend on it."""

    matrix_size: int
    led_pitch: float
    ring_size: int
    ring_diameter: float
    """The diameter through the centres of the LEDs."""
    monochrome: bool
    only_go: bool
    has_back: bool
    controls: Controls
    rotation: int

    @classmethod
    def of(
        cls, settings: Settings, led_pitch: float | None = None, ring_diameter: float | None = None
    ) -> Self:
        """Read the parts from the settings. A size that is not given is the usual part's."""
        wiring = settings.wiring()
        if led_pitch is None:
            led_pitch = _MAX7219_PITCH if wiring.monochrome else _COLOUR_PITCH
        if ring_diameter is None:
            # Plain LEDs are not on a ring, so draw one wide enough to go round the big button.
            leds = max(wiring.ring_size, 24 if wiring.monochrome else 8)
            ring_diameter = _RING_DIAMETERS.get(leds, leds * _RING_PITCH / math.pi)
        widest = int(WIDEST_WINDOW / max(wiring.matrix_size, 1))
        _check("--led-pitch", led_pitch, _SMALLEST_PITCH, widest)
        _check("--ring-diameter", ring_diameter, _SMALLEST_RING, _LARGEST_RING)
        buttons: Controls = "pad" if settings.usb and not settings.buttons.wired else "buttons"
        return cls(
            matrix_size=wiring.matrix_size,
            led_pitch=led_pitch,
            ring_size=wiring.ring_size,
            ring_diameter=ring_diameter,
            monochrome=wiring.monochrome,
            only_go=settings.buttons.only_go,
            controls="stick" if wiring.build == SENSE_HAT else buttons,
            has_back="back" in {*settings.buttons.pins(), *settings.usb},
            rotation=wiring.rotation,
        )


def _check(option: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        problem = say(
            "{option} must be from {least} to {most} millimetres.",
            option=option,
            least=least,
            most=most,
        )
        raise UserError(problem)
