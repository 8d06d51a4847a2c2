"""Measures the seconds of each turn in which nobody may act, on the virtual clock."""

import math
import random

from companion.table.inputs import Pick
from companion.table.modes import Animating
from harness.players import sensible_choice
from harness.rig import Rig

GAMES = 20
TARGETS = {"trap": {"normal": 1.5, "quick": 1}, "sirene": {"normal": 5, "quick": 3}}


def waiting(game, pace, games=GAMES, moves=math.inf, **options):
    """Seconds and turns. A player answers as soon as it counts, so all the time is the box's."""
    seconds = turns = 0
    for seed in range(games):
        with Rig(pace=pace).drawing_only_when_looked_at() as rig:
            rig.start(game, seed, **options)
            rng, began = random.Random(seed), rig.clock.now()
            while not rig.match.outcome and len(rig.match.moves) < moves:
                rig.loop.inbox.put(Pick(sensible_choice(rig.match, rng), rig.moment.prompt_id))
                rig.wait(0)
                while isinstance(rig.table.mode, Animating):
                    rig.loop.run(until=rig.table.playback.beat_ends)
                rig.loop.run(until=rig.table.guard.all_count_at(rig.moment.view.prompt) + 1e-6)
            position = rig.match.position
            turns += position.moves if game == "trap" else position.turns.turn + 1
            seconds += rig.clock.now() - began
    return seconds, turns


def locked_seconds(game, pace, **limits):
    seconds, turns = waiting(game, pace, **limits)
    return seconds / turns
