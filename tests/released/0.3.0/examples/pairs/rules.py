"""The rules. A position holds only what the players have seen, so it can give nothing away."""

from collections import Counter
from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.sdk import Ask, Choice, Event, Over, Reveal, cell_name

COLUMNS, ROWS = 4, 2
CELLS = tuple(cell_name(x, y) for y in range(ROWS) for x in range(COLUMNS))
CARDS = ("apple", "moon", "tree", "boat") * 2
PLAYERS = ("pink", "cyan")


class Turned(Event, frozen=True):
    """A card was turned face up."""

    cell: str
    card: str


class Paired(Event, frozen=True):
    """The player won a pair."""

    card: str


class Position(Struct, frozen=True):
    """All that the players have seen."""

    players: tuple[str, ...] = PLAYERS
    mover: str = PLAYERS[0]
    face_up: tuple[str, ...] = ()
    lifted: str | None = None
    """The cell whose card is about to be seen."""
    seen: Mapping[str, str] = {}
    owners: Mapping[str, str] = {}

    def pairs(self, player: str) -> list[str]:
        """Return the pairs that the player has won."""
        return sorted({self.seen[cell] for cell, owner in self.owners.items() if owner == player})

    def ask(self) -> Ask:
        """Return what the game needs next: a hidden card, a choice, or nothing more."""
        if self.lifted:
            known, unseen = self.seen.get(self.lifted), Counter(CARDS) - Counter(self.seen.values())
            return Reveal(self.mover, {known: 1} if known else unseen)
        if left := [cell for cell in CELLS if cell not in (*self.owners, *self.face_up)]:
            return Choice("card", self.mover, tuple(left))
        (fewer, _), (more, leader) = sorted((len(self.pairs(each)), each) for each in PLAYERS)
        return Over(leader, "most-pairs") if more > fewer else Over(None, "as-many-pairs")

    def after(self, answer: str) -> tuple[Self, tuple[Event, ...]]:
        """Return the position after this answer, and what happened."""
        if not self.lifted:
            return replace(self, lifted=answer), ()
        turned, face_up = Turned(self.mover, self.lifted, answer), (*self.face_up, self.lifted)
        done = replace(self, lifted=None, face_up=(), seen={**self.seen, self.lifted: answer})
        if len(face_up) == 1:
            return replace(done, face_up=face_up), (turned,)
        if self.seen[face_up[0]] != answer:
            return replace(done, mover=PLAYERS[1 - PLAYERS.index(self.mover)]), (turned,)
        owners = {**self.owners, **dict.fromkeys(face_up, self.mover)}
        return replace(done, owners=owners), (turned, Paired(self.mover, answer))
