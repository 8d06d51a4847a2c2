"""A picture of what the simulator's LEDs show."""

import math

from PIL import Image, ImageDraw

from companion.view.ink import for_screen
from hardware import power
from hardware.simulator import Seen
from hardware.wiring import Wiring

BACKGROUND, _UNLIT = (16, 18, 26), (34, 37, 48)
_SMOOTHING = 3


def photo(seen: Seen, wiring: Wiring, side: int = 128, *, ring: bool = True) -> Image.Image:
    """Draw the matrix, `side` pixels wide, and the ring beside it."""
    ring = ring and bool(seen.ring)
    big, gain = side * _SMOOTHING, power.gain(wiring)
    image = Image.new("RGB", (big * 17 // 8 if ring else big, big), BACKGROUND)
    draw = ImageDraw.Draw(image)

    def shade(colour: int) -> tuple[int, int, int]:
        return for_screen(colour, gain) if colour else _UNLIT

    for y, row in enumerate(seen.matrix):
        pitch = big / len(row)
        for x, colour in enumerate(row):
            corners = [(at + part) * pitch for part in (0.06, 0.94) for at in (x, y)]
            draw.rounded_rectangle(corners, int(pitch / 5), shade(colour))
    for led, colour in enumerate(seen.ring if ring else ()):
        angle = math.tau * led / len(seen.ring)
        centre = big * (13 / 8 + 0.44 * math.sin(angle)), big * (0.5 - 0.44 * math.cos(angle))
        draw.ellipse([at + way * big * 0.048 for way in (-1, 1) for at in centre], shade(colour))
    return image.reduce(_SMOOTHING)
