"""Colours on paper, as 0xRRGGBB in sRGB. The LEDs' own colours look pale in print."""

from companion.view.ink import for_screen
from companion.view.sprite import colour as light_named

WHITE = 0xFFFFFF
BLACK = 0x000000
INK = 0x1B2440
GREY = 0x66708A
RULE = 0xB9C1D2
PANEL = 0xF0F4FA
NIGHT = 0x12172B
UNLIT = 0x1D2339
SEA = 0x1670B8
WATER = 0xC4E8F7
FOAM = 0xEAF8FE
WAVE = 0x6DBDE6
SAND = 0xFFF2CF
SHORE = 0xDDBF78
GOLD = 0xFFD95E

NAMED = {
    "red": 0xDF3131,
    "green": 0x1E9447,
    "yellow": 0xFFCB1F,
    "blue": 0x2360D8,
    "silver": 0x4A4F63,
    "pink": 0xF0509B,
    "cyan": 0x10B4C4,
    "orange": 0xF9821A,
    "violet": 0x8A4BE0,
}
BUTTONS = {
    "up": NAMED["red"],
    "right": NAMED["green"],
    "down": NAMED["yellow"],
    "left": NAMED["blue"],
}


def printed(light: int) -> int:
    """Return the ink for an LED colour: the named shade if there is one."""
    named = (shade for name, shade in NAMED.items() if light_named(name) == light)
    return next(named, as_ink(light))


def paler(colour: int, share: float) -> int:
    """Mix the colour with this share of white."""
    return int.from_bytes(bytes(round(part + (255 - part) * share) for part in colour.to_bytes(3)))


def legible_on(colour: int) -> int:
    """Return the text colour that can be read on this background."""
    red, green, blue = colour.to_bytes(3)
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 150 else WHITE


def as_ink(light: int, gain: float = 1.0) -> int:
    """Convert an LED colour to sRGB."""
    return int.from_bytes(bytes(for_screen(light, gain=gain)))


def as_led(light: int) -> int:
    """Convert an LED colour to sRGB, brightening a faint one, which would print as black."""
    return as_ink(light, (max(light.to_bytes(3)) / 255) ** 0.3) if light else UNLIT
