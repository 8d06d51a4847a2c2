"""Whole games on the simulated box, played by sliding magnets over switches."""

import math
from dataclasses import dataclass, field

from companion.games.trap.rules import CELLS, EMPTY, Uncovered
from harness.tray.physics import Traps

FITTED = "tray.fitted = true\n"
SHORTEST, LONGEST = 0.1, 3.0
PAUSES = (0.2, 0.2, 0.5, 2.0)
"""Between pushes. The short ones fall while the last push is still being shown."""


def shade(colour):
    red, green, blue = colour.to_bytes(3)
    return EMPTY if not colour else "white" if red == green == blue else "red" if not green else "?"


@dataclass
class Tally:
    pushes: int = 0
    false: int = 0
    missed: int = 0
    nagged: int = 0
    """Pushes during which the box asked for traps to be put back."""
    delays: list = field(default_factory=list)
    """From the end of a push until its pawn's LED is lit. It is 0 if the LED is lit by then."""


def play_by_sliding(rig, draw, tally, most=10_000):
    """Play the dealt game that `rig` has started to its end, or for the `most` pushes."""
    traps, match, virtual = Traps(draw.random()), rig.match, rig.app.tray.virtual
    # Each change of the tray's LEDs, as they are decoded from the bus.
    film = rig.watch(lambda moment: rig.look().tray)
    for _ in range(most):
        if match.outcome:
            break
        # A child does what the box shows for a computer. At random, a deposit game would not end.
        while match.computer_to_play and rig.moment.prompt_id is None:
            rig.wait(0.2)
        choices = rig.choices if match.computer_to_play else match.position.ask().answers
        if not match.computer_to_play and draw.random() < 0.9:
            choices = [match.game.computer_choice(match.position, "medium", draw.getrandbits(32))]
        cell, seconds = draw.choice(choices), SHORTEST * (LONGEST / SHORTEST) ** draw.random()
        began, known, nagged = rig.clock.now(), len(rig.events), False
        del film[:-1]
        for time, cells in (traps.push if traps.hole else traps.lift)(cell, seconds):
            rig.wait(max(0, began + time - rig.clock.now()))
            nagged |= rig.app.tray_source.follower.advised.misplaced is not None
            virtual.set_open(cells)
        rig.wait(max(0, began + seconds + draw.choice(PAUSES) - rig.clock.now()))
        moves = [event for event in rig.events[known:] if isinstance(event, Uncovered)]
        cells = [move.cell for move in moves]
        tally.pushes += 1
        tally.nagged += nagged
        tally.missed += cell not in cells
        tally.false += len(cells) - (cell in cells)
        if cells != [cell]:
            break
        if moves[0].found != EMPTY:
            tally.delays.append(_delay(film, CELLS.index(cell), moves[0].found, began + seconds))
    rig.loop.outputs.pop()


def _delay(film, led, pawn, end):
    """A light that has come and gone before the `end` of the push does not count."""
    untils = [at for at, _ in film[1:]] + [math.inf]
    for (at, leds), until in zip(film, untils, strict=True):
        if until > end and shade(leds[led]) == pawn:
            return max(0, at - end)
    return math.inf
