"""The rules of Trap Surprise, and its corrections. Rule numbers follow docs/families/games.md."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.position import TURN, Aside, Odds, possible
from companion.sdk import Ask, Choice, Event, Fix, IllegalAnswerError, Lot, Over, Reveal, cell_name

SIDE = 5
PAWNS = 12
WHITE, RED, EMPTY = "white", "red", "empty"
PLAYERS = (WHITE, RED)
OPPONENT = {WHITE: RED, RED: WHITE}
ALL_PAWNS, NO_PAWN = "all-pawns", "no-pawn"
CONTENTS = {WHITE: PAWNS, RED: PAWNS, EMPTY: 1}
CELLS = tuple(cell_name(x, y) for y in range(SIDE) for x in range(SIDE))

PUSHES: Mapping[str | None, tuple[str, ...]] = {None: CELLS} | {
    hole: tuple(cell for cell in CELLS if (cell[0] == hole[0]) != (cell[1] == hole[1]))
    for hole in CELLS
}
"""The legal moves for each hole: any trap at first, then those in its row or column."""


class Options(Struct, frozen=True, kw_only=True):
    """The options that are saved with a game."""

    deposit: bool = False
    grace: bool = False
    first: str | None = None
    score_only: bool = False
    """The players say what they find, and never where."""
    fixes_keep_a_win: bool = False
    """Correcting the winner's count leaves her the win. False in the games of 0.3.0 and before."""


class Started(Aside, frozen=True):
    """The lot fell on this player."""


class Uncovered(Event, frozen=True):
    """A trap was moved. `cell` is None when the box keeps only the score."""

    cell: str | None
    found: str


class Deposited(Aside, frozen=True):
    """The mover put one of their pawns into the hole."""

    cell: str | None


class Sighting(Struct, frozen=True):
    """What a cell was left holding, and the number of the move that last uncovered it."""

    holds: str
    move: int


class Position(Struct, frozen=True, kw_only=True):
    """The state of a game, as the players know it."""

    options: Options
    mover: str | None
    """None until the lot is drawn."""
    hole: str | None = None
    looking: bool = False
    """The hole has just moved, and nobody has said yet what is in it."""
    held: Mapping[str, int]
    has_held: frozenset[str] = frozenset()
    seen: Mapping[str, Sighting]
    unseen: Mapping[str, int]
    """What the cells that are not in `seen` hold between them."""
    doubted: bool = False
    """True after a correction. The counts may then be wrong, so no answer is ruled out."""
    moves: int = 0
    winner: str | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return PLAYERS

    def ask(self) -> Ask:
        if self.winner:
            return Over(self.winner, ALL_PAWNS if self.held[self.winner] == PAWNS else NO_PAWN)
        if self.mover is None:
            return Lot("starter", None, {WHITE: 1, RED: 1})
        if self.looking or self.options.score_only:
            return Reveal(self.mover, self._odds())
        return Choice("cell", self.mover, PUSHES[self.hole])

    def after(self, answer: str) -> tuple[Self, tuple[Event, ...]]:
        if self.mover is None:
            return replace(self, mover=answer), (Started(answer),)
        if self.looking or self.options.score_only:
            return self._find(self.mover, self.hole, answer)
        return replace(self, hole=answer, looking=True), ()

    def _odds(self) -> Odds:
        if sighting := self.seen.get(self.hole or ""):
            return {sighting.holds: 1}
        if self.doubted or self.options.score_only:
            return {found: max(count, 1) for found, count in self.unseen.items()}
        return possible(self.unseen)

    def _find(self, mover: str, cell: str | None, found: str) -> tuple[Self, tuple[Event, ...]]:
        events: tuple[Event, ...] = (Uncovered(mover, cell, found),)
        held, has_held, left, winner = self.held, self.has_held, EMPTY, None
        if found != EMPTY:  # Rules 4, 5 and 7: the owner takes the pawn, and moves next.
            held = {**held, found: held[found] + 1}
            has_held = has_held | {found}
            winner = found if held[found] == PAWNS else None
        elif self.options.deposit and held[mover]:  # Rule 8
            held = {**held, mover: held[mover] - 1}
            left = mover
            events += (Deposited(mover, cell),)
        elif self.options.deposit and (mover in has_held or not self.options.grace):
            winner = OPPONENT[mover]
        unseen = self.unseen
        if cell and cell not in self.seen:
            unseen = {**unseen, found: unseen[found] - 1}
        position = replace(
            self,
            mover=OPPONENT[mover] if found == EMPTY else found,
            looking=False,
            held=held,
            has_held=has_held,
            seen={**self.seen, cell: Sighting(left, self.moves)} if cell else self.seen,
            unseen=unseen,
            moves=self.moves + 1,
            winner=winner,
        )
        return position, events


def start(options: Options) -> Position:
    """Return the first position."""
    nothing = dict.fromkeys(PLAYERS, 0)
    return Position(options=options, mover=options.first, held=nothing, seen={}, unseen=CONTENTS)


HOLE, HELD = "hole", "held"


def corrected(position: Position, fix: Fix) -> Position:
    """Apply a fix. Unreported moves may have touched any cell, so the box forgets them all."""
    position = _changed(position, fix)
    hidden = {player: PAWNS - held for player, held in position.held.items()}
    unseen = {**hidden, EMPTY: len(CELLS) - sum(hidden.values())}
    return replace(position, seen={}, unseen=unseen, doubted=True)


def _changed(position: Position, fix: Fix) -> Position:
    if fix.what == TURN and fix.value in PLAYERS:
        if fix.value == position.mover:
            return position
        return _judged(replace(position, mover=fix.value, looking=False))
    if fix == Fix(HOLE, None, fix.value) and fix.value in CELLS and not position.options.score_only:
        return replace(position, hole=fix.value, looking=False)
    if fix.what == HELD and fix.of:
        held = {**position.held, fix.of: fix.number(PAWNS)}
        if held == position.held:
            return position
        if min(held.values()) < PAWNS:
            has_held = position.has_held - {fix.of} | ({fix.of} if held[fix.of] else set())
            changed = replace(position, held=held, has_held=has_held)
            loser_has_none = position.winner == fix.of and position.held[fix.of] < PAWNS
            stands = position.options.fixes_keep_a_win and loser_has_none
            return changed if stands else _judged(changed)
    raise IllegalAnswerError(str(fix))


def _judged(position: Position) -> Position:
    """Work out the winner again from the pawns held."""
    winner = next((player for player in PLAYERS if position.held[player] == PAWNS), None)
    return replace(position, winner=winner, looking=position.looking and not winner)
