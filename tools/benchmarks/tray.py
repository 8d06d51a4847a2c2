"""10,000 pushes on the simulated tray, with the switches computed by magpylib. Needs openscad."""

import itertools
import random
import statistics

from harness.rig import Rig
from harness.tray.sliding import FITTED, Tally, play_by_sliding

PUSHES = 10_000
VARIANTS = ({}, {"deposit": True}, {"deposit": True, "grace": True}, {"bots": {"red": "easy"}})


def main():
    draw, tally, games = random.Random(1), Tally(), 0
    for games, variant in enumerate(itertools.cycle(VARIANTS), start=1):
        with Rig(FITTED) as rig:
            rig.start("trap", games, tray=True, **variant)
            play_by_sliding(rig, draw, tally, most=min(300, PUSHES - tally.pushes))
        if tally.pushes == PUSHES:
            break
    print(f"The tray: {tally.pushes} pushes of 0.1 to 3 s, in {games} games")
    print(f"  false moves {tally.false}, missed moves {tally.missed}")
    print(f"  pushes during which the box asked for traps to be put back: {tally.nagged}")
    median, worst = (1000 * of(tally.delays) for of in (statistics.median, max))
    print(f"  from a push's end to its pawn's light: median {median:.0f} ms, worst {worst:.0f} ms")
