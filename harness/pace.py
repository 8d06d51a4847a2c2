"""Measures the seconds of each turn in which nobody may act, on the virtual clock."""

import math
import random

from companion.table.inputs import Pick
from companion.table.modes import Animating
from harness.players import sensible_choice
from harness.rig import Rig

GAMES = 20
WAYS = {
    "Trap Surprise on the lights": ("trap", {}),
    "La Petite Sirène on the lights": ("sirene", {}),
    "the spinner with turns": ("sirene", {"turns_only": True, "moves": 60}),
}


def waiting(game, pace, games=GAMES, moves=math.inf, **options):
    """Seconds and turns. A player answers as soon as it counts, so all the time is the box's."""
    seconds = turns = 0
    for seed in range(games):
        with Rig(pace=pace).drawing_only_when_looked_at() as rig:
            rig.start(game, seed, **options)
            rng, began = random.Random(seed), rig.clock.now()
            while not rig.match.outcome and len(rig.match.moves) < moves:
                choice = "spin" if rig.ask == "spin" else sensible_choice(rig.match, rng)
                rig.loop.inbox.put(Pick(choice, rig.moment.prompt_id))
                rig.wait(0)
                while isinstance(rig.table.mode, Animating):
                    rig.loop.run(until=rig.table.playback.beat_ends)
                rig.loop.run(until=rig.table.guard.all_count_at(rig.moment.view.prompt) + 1e-6)
            turns += _turns_played(rig.match.position)
            seconds += rig.clock.now() - began
    return seconds, turns


def _turns_played(position):
    if hasattr(position, "turns"):
        return position.turns.turn + 1
    return position.moves if hasattr(position, "moves") else position.spins


def locked_seconds(game, pace, **limits):
    seconds, turns = waiting(game, pace, **limits)
    return seconds / turns
