"""Seconds of each turn in which nobody may act, on the virtual clock."""

from companion.engine.scenes import PACES
from harness.pace import GAMES, WAYS, locked_seconds, waiting


def main():
    print(f"Seconds a turn in which nobody may act, over {GAMES} games: {', '.join(PACES)}")
    for way, (game, options) in WAYS.items():
        seconds = (f"{locked_seconds(game, pace, **options):5.2f}" for pace in PACES)
        print(f"  {way:<32}", *seconds)
    for board in ("lagoon", "cove"):
        seconds, turns = (total / GAMES for total in waiting("sirene", "normal", board=board))
        print(f"  a game for two on the {board}: {turns:.0f} turns, and {seconds:.0f} s of waiting")
