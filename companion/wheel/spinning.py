"""Shows a spin. The face is drawn first; the light only acts it out."""

import math
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from companion.engine.scenes import SceneOptions
from companion.view.controls import how_to_spin
from companion.view.model import Beat, Option, Piece, Prompt, View, Wheel
from companion.view.own_sprite import own_picture
from companion.wheel.spinner import Dial, Needle, Spinner, sector_of_each_led
from companion.words.message import say, shortened

SPIN = Prompt("spin", (Option("spin", say("Spin")),), "spin", tap_answers=True)
PRESS_TO_SPIN = shortened(say("Press to spin"))

_SECONDS, _LAPS = (3.0, 1.5, 0.9), (1.5, 1, 0.75)
"""A spin's duration, and its least number of laps, at the slow, normal and quick pace."""
_USUAL_RING = 24


class Spinning:
    """Animates one spinner, on the ring and on screens."""

    def __init__(self, spinner: Spinner, shown: SceneOptions) -> None:
        self._spinner = spinner
        self.prompt = replace(SPIN, instructions=(how_to_spin(shown.controls),))
        self._seconds, self._laps = shown.seconds(*_SECONDS), shown.seconds(*_LAPS)
        self._leds = sector_of_each_led(spinner.weights, shown.ring_size or _USUAL_RING)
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
        stride = math.ceil(size / _USUAL_RING)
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
