"""Someone at the terminal, who answers only from what the box shows."""

import io
import re
from collections import Counter

from hardware.wiring import BUTTON_PINS

_COLOURS = {(1, 0, 0): "red", (0, 1, 0): "green", (0, 0, 1): "blue"}
_F = ["####", "#...", "###.", "#...", "#..."]
_NOTHING = "nothing is lit"


def channels(colour):
    return tuple(int(colour >> shift & 0xFF > 0) for shift in (16, 8, 0))


class Person(io.StringIO):
    """Takes the place of both standard output and standard input.

    `look()` gives the lights. `tap(pin)` presses a button, which is wired to `pins`. `replies` has
    the answer to any question that contains a key; a function is called for it.
    """

    def __init__(self, monkeypatch, look, tap=None, pins=BUTTON_PINS, replies=None):
        super().__init__()
        self._look, self._tap, self._pins, self._replies = look, tap, pins, replies or {}
        self._read_up_to = self.questions = 0
        self._first_of_ring = None
        monkeypatch.setattr("sys.stdout", self)
        monkeypatch.setattr("sys.stdin", self)

    def write(self, text):
        written = super().write(text)
        if button := re.match(r"Press the (\w+)", text):
            name = {"big": "go", "menu": "back"}.get(button[1], button[1])
            if name in self._pins:
                self._tap(self._pins[name])
        return written

    def readline(self, *_):
        asked, self._read_up_to = self.getvalue()[self._read_up_to :], len(self.getvalue())
        self.questions += 1
        assert self.questions < 100, "the questions never end"
        question = [line for line in asked.splitlines() if not re.match(r"  \d|\[1-", line)][-1]
        for key, reply in self._replies.items():
            if key in question:
                answer = reply() if callable(reply) else reply
                break
        else:
            answer = self._judge(question, self._look())
        answer = {True: "y", False: "n"}.get(answer, answer)
        super().write(f"{answer}\n")
        self._read_up_to = len(self.getvalue())
        return f"{answer}\n"

    def _judge(self, question, seen):
        every = [*(led for row in seen.matrix for led in row), *seen.ring]
        ring = [place for place, led in enumerate(seen.ring) if led]
        colours = Counter(channels(led) for led in every if led)
        answers = {
            "What colours": lambda: _two_colours(colours),
            "every LED lit, and white": lambda: all(every) and set(colours) == {(1, 1, 1)},
            "Which LEDs are lit": lambda: 1 if all(every) else "only some" if colours else _NOTHING,
            "what is lit now": lambda: _few(colours.total(), "ring" if ring else "matrix"),
            "Count the LEDs of the ring": lambda: len(ring),
            "its row and its column": lambda: _brightest(seen.matrix),
            "Type its number": lambda: self._remember(ring),
            "A second LED": lambda: self._beside(ring, len(seen.ring)),
            "what you see": lambda: (
                (not seen.matrix or _shows_an_f(seen.matrix))
                and (not seen.ring or ring == list(range(len(seen.ring) // 4 + 1)))
                and set(colours) == {(1, 0, 0)}
            ),
            "How many can you see": lambda: colours[0, 0, 1],
        }
        (answer,) = (answer for key, answer in answers.items() if key in question)
        answer = answer()
        return answer if isinstance(answer, bool) else str(answer)

    def _remember(self, ring):
        self._first_of_ring = ring[0] if ring else None
        return ring[0] if ring else _NOTHING

    def _beside(self, ring, size):
        others = [(led - self._first_of_ring) % size for led in ring if led != self._first_of_ring]
        if not others:
            return "no other LED is lit"
        sides = {1: "just after it, going clockwise", size - 1: "just before it"}
        return sides.get(others[0], "somewhere else")


def _two_colours(colours):
    if len(colours) != 2 or colours.keys() - _COLOURS.keys():
        return "white, other colours, or flickering" if colours else _NOTHING
    most, few = (_COLOURS[colour] for colour, _ in colours.most_common())
    return f"mostly {most}, with some {few}"


def _few(count, part):
    return {0: _NOTHING, 1: f"one LED of the {part}", 2: f"two LEDs of the {part}"}[count]


def _brightest(rows):
    reds = ((y, x) for y, row in enumerate(rows, 1) for x, led in enumerate(row, 1) if led >> 16)
    return next((f"{y} {x}" for y, x in reds), _NOTHING)


def _shows_an_f(rows):
    step = len(rows) // 5
    large = ["".join(dot * step for dot in row) for row in _F for _ in range(step)]
    drawn = ["".join("#" if led else "." for led in row) for row in rows]
    return drawn == [
        row.ljust(len(rows), ".") for row in [*large, *[""] * (len(rows) - len(large))]
    ]
