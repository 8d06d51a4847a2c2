"""The rules of the spinner with turns: the box spins and keeps the turns, and the family plays."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.position import JOIN, TURN, Odds
from companion.games.sirene.board import EEL
from companion.games.sirene.turns import BLOCKED, PRINCE, Blocked, Options, Spun
from companion.sdk import Ask, Choice, Event, Fix, IllegalAnswerError, Lot, Over

SPIN, WINNER = "spin", "winner-"
"""An answer that names the winner is `WINNER` and then her colour."""


class TurnsOnly(Struct, frozen=True, kw_only=True):
    """Whose turn it is, and the last spin."""

    options: Options
    faces: Odds
    mover: str
    spinning: bool = False
    face: str | None = None
    """Where the spinner last stopped."""
    swimmer: str | None = None
    """Who spun the colour in `face`, and may still be swimming."""
    spins: int = 0
    winner: str | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return self.options.players

    def ask(self) -> Ask:
        if self.winner:
            return Over(self.winner, PRINCE)
        if self.spinning:
            return Lot(SPIN, self.mover, self.faces)
        blocked = [BLOCKED] if self.swimmer and self.options.respin else []
        likeliest_first = sorted(self.players, key=lambda player: player != self.swimmer)
        winners = [WINNER + player for player in likeliest_first if self.spins]
        return Choice(SPIN, self.mover, (SPIN, *blocked, *winners))

    def after(self, answer: str) -> tuple[Self, tuple[Event, ...]]:
        if self.spinning:
            stopped = replace(
                self,
                mover=self.options.player_after(self.mover),
                spinning=False,
                face=answer,
                swimmer=None if answer == EEL else self.mover,
                spins=self.spins + 1,
            )
            return stopped, (Spun(self.mover, answer),)
        if answer == SPIN:
            return replace(self, spinning=True), ()
        if answer == BLOCKED:
            return replace(self, mover=self.swimmer, swimmer=None), (Blocked(self.swimmer),)
        winner = answer.removeprefix(WINNER)
        return replace(self, mover=winner, swimmer=None, winner=winner), ()

    def corrected(self, fix: Fix) -> Self:
        """Change whose turn it is, or let a child join."""
        if fix.what == TURN and fix.value in self.players:
            same = fix.value == self.mover and not self.winner
            return self if same else replace(self, mover=fix.value, swimmer=None, winner=None)
        if fix.what == JOIN and not self.winner:
            return replace(self, options=self.options.joined_by(fix.value))
        raise IllegalAnswerError(str(fix))


def start(options: Options) -> TurnsOnly:
    """Return the first position."""
    mover = options.first or options.players[0]
    return TurnsOnly(options=options, faces=options.board.spinner_odds(), mover=mover)
