"""What every game's rules have in common.

A position holds only what the players know. It asks one question at a time, and each answer
gives the next position. Whoever answers, the rules never see the deal.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, Protocol, Self

from msgspec import Struct

Odds = Mapping[str, int]
"""Every answer that is still possible, with a weight above zero."""
Pieces = Literal["dealt", "real", "score", "turns"]
"""The box hides the pieces, or it follows real ones: their places, the score or the turns."""
REAL_PIECES: tuple[Pieces, ...] = ("real", "score", "turns")
TURN = "player"
"""The `what` of a fix that changes whose turn it is."""
JOIN = "join"
"""The `what` of a fix that adds a player to a game that is under way."""


class Choice(Struct, frozen=True):
    """A question that a player decides."""

    kind: str
    player: str | None
    answers: tuple[str, ...]


class Lot(Struct, frozen=True):
    """A random draw, such as a spin, that the box makes from weighted answers."""

    purpose: str
    player: str | None
    answers: Odds


class Reveal(Struct, frozen=True):
    """A question about something hidden, for the dealer or, with real pieces, the players."""

    player: str
    answers: Odds


class Over(Struct, frozen=True):
    """The game has ended, so nothing is asked."""

    winner: str | None
    """None for a draw."""
    reason: str
    """A word of the game's own, which its scenes put into a sentence."""
    player: None = None
    answers: tuple[()] = ()


Ask = Choice | Lot | Reveal | Over


class Event(Struct, frozen=True, tag_field="type", tag=str.lower):
    """Something that happened in `player`'s move. Its name and fields are public, in the pipe."""

    player: str | None


class Aside(Event, frozen=True):
    """An internal event: it is shown and spoken, but is not in the pipe's `events`."""


class IllegalAnswerError(ValueError):
    """The answer, or the correction, is not one that the position allows."""


class Fix(Struct, frozen=True):
    """A correction from the players, such as `held red 3`."""

    what: str
    of: str | None
    """The player whose it is, if it is anybody's."""
    value: str

    @classmethod
    def parse(cls, text: str, players: Sequence[str]) -> Self:
        """Read a fix from its text."""
        what, *words = text.split() or [""]
        of = words.pop(0) if what != TURN and words and words[0] in players else None
        return cls(what, of, " ".join(words))

    def __str__(self) -> str:
        return " ".join(filter(None, (self.what, self.of, self.value)))

    def number(self, most: int) -> int:
        """Return the value as a number from 0 to `most`, or raise IllegalAnswerError."""
        if self.value not in map(str, range(most + 1)):
            raise IllegalAnswerError(str(self))
        return int(self.value)


class Fixed(Event, frozen=True):
    """The players corrected the box."""

    what: str
    of: str | None
    value: str


class Position(Protocol):
    """An immutable state of a game, holding only what the players know."""

    @property
    def players(self) -> tuple[str, ...]:
        """The players, in seat order."""

    def ask(self) -> Ask:
        """Return the question that must be answered next."""

    def after(self, answer: str) -> tuple[Self, tuple[Event, ...]]:
        """Return the next position and its events. `answer` is one of `ask().answers`."""


def possible(counts: Mapping[str, int]) -> Odds:
    """Return the counts that are above zero, as odds."""
    return {answer: count for answer, count in counts.items() if count}
