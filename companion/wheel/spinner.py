"""A spinner: its faces, their shares of the wheel, and its dial on a ring of any size."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from companion.view.ink import BLIP, NEVER, Ink, faded, pulsing, steady
from companion.view.sprite import Sprite
from companion.words.message import Message


class Face(Struct, frozen=True):
    """One result of a spinner."""

    name: str
    """What the rules and the pipe call it."""
    label: Message
    colour: int
    picture: Sprite


class Spinner(Struct, frozen=True):
    """It has a face and a weight for each sector: clockwise, with the first centred at the top."""

    name: str
    faces: tuple[Face, ...]
    weights: tuple[int, ...]

    def face(self, name: str) -> Face:
        """Return the face of this name."""
        return next(face for face in self.faces if face.name == name)

    def odds(self) -> dict[str, int]:
        """Return the total weight of each face."""
        odds: Counter[str] = Counter()
        for face, weight in zip(self.faces, self.weights, strict=True):
            odds[face.name] += weight
        return dict(odds)


_UNLIT = 0.05
_TAIL = (0.35, 0.14)


class Needle(Struct, frozen=True):
    """The lit LED of a dial, and the sector that it points to."""

    led: int
    sector: int


@lru_cache(maxsize=8)
def sector_of_each_led(weights: tuple[int, ...], size: int) -> tuple[int, ...]:
    """Share the LEDs among the sectors by weight, with at least one each if possible."""
    if size < len(weights):
        return tuple(led * len(weights) // size for led in range(size))
    total, arcs = sum(weights), [1] * len(weights)
    for _ in range(size - len(weights)):
        arcs[max(range(len(arcs)), key=lambda i: weights[i] * size / total - arcs[i])] += 1
    leds = [index for index, arc in enumerate(arcs) for _ in range(arc)]
    top = arcs[0] // 2
    return tuple(leds[top:] + leds[:top])


class Dial(Struct, frozen=True):
    """A spinner on the ring. With no needle, every sector pulses."""

    spinner: Spinner
    needle: Needle | None
    moving: bool = False

    def draw(self, size: int) -> list[Ink]:
        faces = self.spinner.faces
        colours = [faces[index].colour for index in sector_of_each_led(self.spinner.weights, size)]
        if self.needle is None:
            return [pulsing(faded(colour, 0.3), BLIP) for colour in colours]
        inks = [steady(faded(colour, _UNLIT), NEVER) for colour in colours]
        for behind, strength in enumerate(_TAIL if self.moving else (), start=1):
            led = self.needle.led - behind
            inks[led] = steady(faded(colours[led], strength), NEVER)
        inks[self.needle.led] = steady(faces[self.needle.sector].colour)
        return inks
