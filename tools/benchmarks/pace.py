"""Seconds of each turn in which nobody may act, on the virtual clock."""

from companion.engine.scenes import PACES
from harness.pace import GAMES, TARGETS, locked_seconds, waiting


def main():
    print(f"Seconds a turn in which nobody may act, over {GAMES} dealt games")
    for game, targets in TARGETS.items():
        for pace in PACES:
            seconds, most = locked_seconds(game, pace), targets.get(pace)
            verdict = (
                f"  (at most {most}: {'met' if seconds <= most else 'MISSED'})" if most else ""
            )
            print(f"  {game:<8}{pace:<8}{seconds:5.2f}{verdict}")
    for board in ("lagoon", "cove"):
        seconds, turns = (total / GAMES for total in waiting("sirene", "normal", board=board))
        print(f"  a game for two on the {board}: {turns:.0f} turns, and {seconds:.0f} s of waiting")
