"""The only code that knows where the hidden pawns are."""

from collections import Counter

from msgspec.structs import replace

from companion.games.trap.rules import CELLS, CONTENTS, Position, Sighting
from companion.sdk import Chance


def deal(chance: Chance) -> tuple[str, ...]:
    """Return what each cell holds, in reading order."""
    return chance.shuffled("deal", 0, Counter(CONTENTS).elements())


class Dealer:
    """Answers for the hidden pawns of a dealt game."""

    def __init__(self, dealt: tuple[str, ...]) -> None:
        self._cells = dict(zip(CELLS, dealt, strict=True))

    def reveal(self, position: Position) -> str:
        assert position.hole
        return self._cells[position.hole]

    def unveil(self, position: Position) -> Position:
        hidden = {cell: Sighting(holds, position.moves) for cell, holds in self._cells.items()}
        return replace(position, seen={**hidden, **position.seen}, unseen={})
