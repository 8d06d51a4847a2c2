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
DUELS = [
    (DEPOSIT, "hard", "medium"),
    (DEPOSIT, "medium", "easy"),
    (BASIC, "hard", "medium"),
    (BASIC, "hard", "easy"),
    (BASIC, "medium", "easy"),
    (LAGOON, "hard", "easy"),
    (LAGOON, "hard", "medium"),
    (LAGOON, "medium", "easy"),
    (REEF, "hard", "easy"),
]


def standard_error(share, games):
    return sqrt(share * (1 - share) / games)


def main(games=GAMES):
    print(f"Computer players: {games:,} games a duel, starting in turn; ± is one standard error")
    for arena, level, rival in DUELS:
        share, thoughts, lengths = duel(arena, level, rival, games)
        slow = statistics.quantiles(thoughts, n=100)[-1]
        print(
            f"  {arena.name}: {level} beats {rival} in {share:.1%}",
            f"± {100 * standard_error(share, games):.1f}",
            f"\n    99% of its choices take at most {slow:.2f} ms",
            f"\n    choices in a game: median {statistics.median(lengths):.0f},",
            f"longest {max(lengths)}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="games in each duel")
    main(parser.parse_args().games)
