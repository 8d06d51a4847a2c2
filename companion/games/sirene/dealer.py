"""The only code that knows what the face-down tokens are."""

from collections import Counter

from companion.games.sirene.board import Board
from companion.games.sirene.rules import Position, Shuffle
from companion.games.sirene.turns import Turns
from companion.sdk import Chance


def deal(board: Board, chance: Chance) -> tuple[str, ...]:
    """Return the token on each bubble, in reading order."""
    return chance.shuffled("deal", 0, Counter(board.tokens()).elements())


class Dealer:
    """Answers for the face-down tokens of a dealt game."""

    def __init__(self, dealt: tuple[str, ...], chance: Chance) -> None:
        self._dealt = dealt
        self._chance = chance

    def reveal(self, position: Position | Turns) -> str:
        assert isinstance(position, Position)
        assert position.bubble
        shuffle = position.tokens.on[position.bubble]
        assert isinstance(shuffle, Shuffle)  # What has been seen is deduced, not asked.
        order = self._dealt
        if shuffle.number:
            order = self._chance.shuffled("returned", shuffle.number, shuffle.symbols)
        return order[shuffle.bubbles.index(position.bubble)]

    def unveil(self, position: Position | Turns) -> Position | Turns:
        """Return the position unchanged, as tokens stay face down after the game."""
        return position
