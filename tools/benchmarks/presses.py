"""How many score-only games are recorded as meant, when children double and hurry presses."""

from harness.hasty_family import HastyFamily
from harness.rig import Rig

GAMES = 20
BUILDS = {"reference build": "", "Sense HAT": 'lights.build = "sense-hat"'}


def main():
    print(f"Games recorded as meant, of {GAMES}, and the presses meant in a turn")
    for build, settings in BUILDS.items():
        for share in (0, 0.05):
            for game in ("trap", "sirene"):
                right = presses = turns = 0
                for seed in range(GAMES):
                    with Rig(settings).drawing_only_when_looked_at() as rig:
                        family = HastyFamily(rig, seed, share)
                        right += family.play(game, seed)
                    presses, turns = presses + family.presses, turns + family.turns
                print(f"  {build}, {game}, {share:.0%} hasty: {right}, {presses / turns:.2f}")
