"""How many presses start a game, from the menu of a box that has played before."""

from itertools import product

from harness.starting import CHOICES, CountingRig, presses_to_start

BUILDS = {"reference build": "", "Sense HAT": 'lights.build = "sense-hat"'}


def main():
    print(f"Presses to start each of {len(CHOICES)} choices, after each of them, with no names")
    for build, settings in BUILDS.items():
        presses = [
            presses_to_start(before, wanted, settings, finished=finished)[0]
            for before, wanted, finished in product(CHOICES, CHOICES, (False, True))
            if not finished or (before[2] == 2 and before[1] in ("turns-only", "own-board"))
        ]
        counts = list(map(len, presses))
        holds = sum(seconds > 0.5 for each in presses for seconds in each)
        with CountingRig(settings) as rig:
            rig.resume().start_from_the_menu("trap", "own-board", 2)
            rig.finish()
            rig.open_menu()
            rig.seconds_held.clear()
            rig.choose("again")
        mean = sum(counts) / len(counts)
        print(f"  {build}: {mean:.1f} on average, {max(counts)} at most, {holds} holds;", end=" ")
        print(f"a rematch takes {len(rig.seconds_held)}")
