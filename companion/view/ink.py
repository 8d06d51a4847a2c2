"""How one LED looks over a blinking cycle, in colour and in monochrome."""

from functools import cache, lru_cache

from msgspec import Struct

PHASES = 8
PHASE_SECONDS = 0.2
"""The fastest rhythm is then 2.5 flashes a second, under the limit of 3."""

# A rhythm marks the phases in which an LED is lit. Each starts lit, or is never lit.
ALWAYS = "########"
NEVER = "........"
FAST = "#.#.#.#."
BLINK = "##..##.."
SLOW = "####...."
BLIP = "#......."
DIP = "#######."
TWICE = "#.#....."

_BREATH = (1.0, 0.75, 0.45, 0.25, 0.15, 0.25, 0.45, 0.75)
_LIT = 0xFFFFFF


class Ink(Struct, frozen=True, cache_hash=True):
    """One LED's colour in each phase of the blinking cycle, and its monochrome equivalent.

    Colours are 0xRRGGBB in linear light, as LEDs take them.
    """

    colours: tuple[int, ...]
    mono: tuple[int, ...]


@lru_cache(maxsize=2048)
def faded(colour: int, share: float) -> int:
    """Return a colour at a share of its brightness."""
    return int.from_bytes(bytes(round(channel * share) for channel in colour.to_bytes(3)))


def for_screen(colour: int, gain: float = 1.0) -> tuple[int, int, int]:
    """Return the sRGB colour that looks like an LED's, after undoing its `gain`."""
    red, green, blue = (
        round(255 * min(channel / 255 / gain, 1) ** (1 / 2.2)) for channel in colour.to_bytes(3)
    )
    return red, green, blue


@cache
def steady(colour: int, mono: str = ALWAYS) -> Ink:
    """Return an ink of one constant colour, with the rhythm `mono` in monochrome."""
    return Ink((colour,) * PHASES, _rhythm(mono, _LIT, 0))


@cache
def blinking(colour: int, rhythm: str = BLINK, *, between: int = 0, mono: str | None = None) -> Ink:
    """Return an ink that shows `colour` on the rhythm's beats, and `between` otherwise."""
    return Ink(_rhythm(rhythm, colour, between), _rhythm(mono or rhythm, _LIT, 0))


@cache
def pulsing(colour: int, mono: str = SLOW) -> Ink:
    """Return an ink that fades down and up again in each cycle."""
    return Ink(tuple(faded(colour, share) for share in _BREATH), _rhythm(mono, _LIT, 0))


def _rhythm(rhythm: str, lit: int, unlit: int) -> tuple[int, ...]:
    return tuple(lit if beat == "#" else unlit for beat in rhythm)


DARK = steady(0, NEVER)
