"""The computer players against one another: how often each wins, and how long it thinks.

Every game has its own fixed seed, so the wins are the same on any machine.
"""

import argparse
import statistics
from math import sqrt

from harness.duels import (
    BASIC,
    DEPOSIT,
    LAGOON,
    REEF,
    duel,
)

GAMES = 2000
LONGEST_THOUGHT_MS = 50


HALF = "half"
DUELS = [
    (DEPOSIT, "hard", "medium", 0.85),
    (DEPOSIT, "medium", "easy", 0.70),
    (BASIC, "hard", "medium", HALF),
    (BASIC, "hard", "easy", HALF),
    (BASIC, "medium", "easy", HALF),
    (LAGOON, "hard", "easy", 0.68),
    (LAGOON, "hard", "medium", None),
    (LAGOON, "medium", "easy", None),
    (REEF, "hard", "easy", 0.68),
]


def standard_error(share, games):
    return sqrt(share * (1 - share) / games)


def verdict(target, met):
    return f"({target}: {'met' if met else 'MISSED'})"


def judge_wins(share, target, games):
    if target == HALF:
        return verdict(HALF, abs(share - 0.5) <= 3 * standard_error(0.5, games))
    return verdict(f"at least {target:.0%}", share >= target) if target else ""


def main(games=GAMES):
    print(f"Computer players: {games:,} games a duel, starting in turn; ± is one standard error")
    for arena, level, rival, target in DUELS:
        share, thoughts, lengths = duel(arena, level, rival, games)
        slow = statistics.quantiles(thoughts, n=100)[-1]
        print(
            f"  {arena.name}: {level} beats {rival} in {share:.1%}",
            f"± {100 * standard_error(share, games):.1f} {judge_wins(share, target, games)}",
            f"\n    99% of its choices take at most {slow:.2f} ms",
            verdict(f"at most {LONGEST_THOUGHT_MS} ms", slow <= LONGEST_THOUGHT_MS),
            f"\n    choices in a game: median {statistics.median(lengths):.0f},",
            f"longest {max(lengths)}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="games in each duel")
    main(parser.parse_args().games)
