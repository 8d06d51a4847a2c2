"""A spinner: its faces, its dial on a ring of any size, and the beats of a spin."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.scenes import SceneOptions
from companion.view.controls import how_to_spin
from companion.view.ink import BLIP, NEVER, Ink, faded, pulsing, steady
from companion.view.model import Beat, FreeSpin, Option, Piece, Prompt, View, Wheel
from companion.view.own_sprite import own_picture
from companion.view.sprite import Sprite
from companion.words.message import Message, say, shortened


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


PRESS_TO_SPIN = shortened(say("Press to spin"))

_LAPS = (1.5, 1, 0.75)
"""A spin's least number of laps, at the slow, normal and quick pace."""
_DEFAULT_RING = 24


class Spinning:
    """Animates one spinner on the ring and on screens. The face is drawn before the light moves."""

    def __init__(self, spinner: Spinner, shown: SceneOptions, seconds: float = 1.5) -> None:
        """A spin takes `seconds` at the normal pace."""
        self._spinner = spinner
        kind = Prompt if shown.names else FreeSpin
        tip = how_to_spin(shown.controls)
        self.prompt = kind(
            "spin", (Option("spin", say("Spin")),), "spin", tap_answers=True, tips=(tip,)
        )
        self._seconds, self._laps = (
            shown.seconds(3.0, seconds, 0.6 * seconds),
            shown.seconds(*_LAPS),
        )
        self._leds = sector_of_each_led(spinner.weights, shown.ring_size or _DEFAULT_RING)
        self._pieces = tuple(
            Piece(
                face.picture.name, face.label, "*", face.colour, weight, own_picture(face.picture)
            )
            for face, weight in zip(spinner.faces, spinner.weights, strict=True)
        )

    def at_rest(self, face: str | None, spins: int) -> tuple[Dial, Wheel]:
        """Return the dial and the wheel stopped on `face`, or not yet spun."""
        if face is None:
            return Dial(self._spinner, None), Wheel(self._pieces, None)
        needle = self._stop(face, spins)
        return Dial(self._spinner, needle), Wheel(self._pieces, self._turns(needle))

    def spin(self, view: View, last_face: str | None, face: str, spins: int) -> Iterator[Beat]:
        """Yield the beats of a spin, which starts from the last stop and slows evenly."""
        size = len(self._leds)
        start = self._stop(last_face, spins - 1).led if last_face else 0
        distance = (self._stop(face, spins).led - start) % size
        distance += size * math.ceil((self._laps * max(size, 16) - distance) / size)
        stride = math.ceil(size / _DEFAULT_RING)
        passed = range(distance % stride, distance + 1, stride)
        times = [self._seconds * (1 - math.sqrt(1 - gone / distance)) for gone in passed]
        for gone, (begins, ends) in zip(passed, pairwise(times), strict=False):
            led = (start + gone) % size
            needle = Needle(led, self._leds[led])
            ring = Dial(self._spinner, needle, moving=True)
            wheel = Wheel(self._pieces, self._turns(needle), turning=True)
            yield Beat(replace(view, ring=ring, wheel=wheel), ends - begins, "tick")

    def _stop(self, name: str, spins: int) -> Needle:
        """Return the LED on which the light stops. It varies with the count of spins."""
        faces = self._spinner.faces
        stops = [
            Needle(led, index) for led, index in enumerate(self._leds) if faces[index].name == name
        ] or [  # With more sectors than LEDs, the nearest LED takes on the face's colour.
            Needle(index * len(self._leds) // len(faces), index)
            for index, face in enumerate(faces)
            if face.name == name
        ]
        return stops[spins * 31 % len(stops)]

    def _turns(self, needle: Needle) -> float:
        """Return the needle's angle on a dial whose arcs follow the weights exactly."""
        size, weights = len(self._leds), self._spinner.weights
        arc = self._leds.count(needle.sector) or 1
        rank = 0
        while rank < arc - 1 and self._leds[(needle.led - rank - 1) % size] == needle.sector:
            rank += 1
        within = weights[needle.sector] * (rank + 0.5) / arc
        return (sum(weights[: needle.sector]) + within - weights[0] / 2) / sum(weights) % 1
