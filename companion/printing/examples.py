"""Examples for the cards, drawn by the code that lights the LEDs."""

from collections.abc import Sequence

from msgspec import Struct

from companion.outputs.frames import Frames
from companion.printing.parts import Parts
from companion.view.ink import DARK, PHASES
from companion.view.model import View
from companion.view.moment import Moment, Status
from companion.view.rings import Glow
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, say
from hardware.wiring import USUAL_RING, Wiring


class Example(Struct, frozen=True):
    leds: Sequence[int]
    meaning: Message
    on_the_ring: bool = False


class ExampleLights:
    """This box's lights, with a larger matrix if the game needs one."""

    def __init__(self, parts: Parts, smallest_matrix: int) -> None:
        build = "max7219" if parts.monochrome else Wiring.build
        self.side = side = max(parts.matrix_size or Wiring.matrix_size, smallest_matrix)
        self._frames = Frames(Wiring(build=build, matrix_size=side, ring_size=0))
        self._parts = parts
        self.ring_size = parts.ring_size or USUAL_RING

    def matrix(self, view: View) -> list[int]:
        """At the start of the blinking cycle, when all that blinks is lit."""
        cursor = view.prompt.cursor if view.prompt else None
        self._frames.take(Moment(view=view, status=Status(), since=0, cursor=cursor))
        return self._frames.at(0)[0]

    def on_matrix(self, shown: View | Sprite, meaning: Message) -> Example:
        view = shown if isinstance(shown, View) else View(picture=shown, ring=Glow(DARK))
        return Example(self.matrix(view), meaning)

    def on_crowded_matrix(self, view: View, meaning: Message) -> Example:
        """In monochrome only blinking tells its LEDs apart, so those that blink go yellow."""
        leds = self.matrix(view)
        if self._parts.monochrome:
            cycles = zip(*(self._frames.at(phase)[0] for phase in range(PHASES)), strict=True)
            blinks = (0 < sum(map(bool, cycle)) <= PHASES / 2 for cycle in cycles)
            leds = [colour("yellow") if it else led for led, it in zip(leds, blinks, strict=True)]
        return Example(leds, meaning)

    def on_report(self, view: View) -> Example:
        """The question that is asked when the box follows every move."""
        if self._parts.only_go:
            return self.on_matrix(view, say("Following every move: choose what you found."))
        how = say("Following every move: press a picture's arrow, then confirm.")
        return self.on_matrix(view, how)

    def on_ring(self, view: View, meaning: Message) -> list[Example]:
        """Nothing, for a box with no ring."""
        inks = view.ring.draw(self.ring_size)
        leds = [(ink.mono if self._parts.monochrome else ink.colours)[0] for ink in inks]
        return [Example(leds, meaning, on_the_ring=True)] if self._parts.ring_size else []
