"""Computer players for Trap Surprise. They see the position, which holds no secret.

The hard level uses expectimax. A set of cells is an integer with one bit to a cell. Worth runs from
-1, a sure loss for the player to move, to 1, a sure win. The search meets at most 24 × 24 × 6
positions at its horizon.
"""

from collections.abc import Iterable
from typing import NamedTuple

from companion.engine.computer import SHORT_MEMORY
from companion.games.trap.rules import CELLS, OPPONENT, PAWNS, PUSHES, Position
from companion.sdk import any_of, best_of

DEADLOCK_MOVES = 120
"""After this many moves `hard` stops looking ahead: two careful players could circle for ever."""


def choose(position: Position, level: str, luck: int) -> str:
    """Return the cell that a computer player of this level pushes."""
    # The basic game and the first move are pure luck, so there is nothing to think about.
    skill_counts = position.options.deposit and position.hole is not None
    if level == "hard" and skill_counts and position.moves < DEADLOCK_MOVES:
        return best_of(worth_of_pushes(position), luck)
    remembered = {
        cell: sighting.holds
        for cell, sighting in position.seen.items()
        if level != "easy" or position.moves - sighting.move <= SHORT_MEMORY
    }
    pushes = PUSHES[position.hole]
    own = [cell for cell in pushes if remembered.get(cell) == position.mover]
    unknown = [cell for cell in pushes if cell not in remembered]
    return any_of(own or unknown or pushes, luck)


MOVES_AHEAD = 3
"""Looking further wins no more games."""
_DELAY = 0.99
"""Shrinks worth with each move, so that a win is taken at once and a loss is put off."""
_DOUBT = 0.9
"""Keeps every guess short of a sure result."""

_BIT = {cell: 1 << index for index, cell in enumerate(CELLS)}
_PUSHES = {_BIT[hole]: [_BIT[cell] for cell in PUSHES[hole]] for hole in CELLS}
_IN_LINE = {hole: sum(cells) for hole, cells in _PUSHES.items()}


class _Pawns(NamedTuple):
    """One player's pawns that are still on the board."""

    deposited: int
    """A set of cells."""
    hidden: int
    """A count."""

    def left(self) -> int:
        return self.deposited.bit_count() + self.hidden


def worth_of_pushes(position: Position) -> dict[str, float]:
    """Return the expected worth of each legal push."""
    assert position.mover
    own, other = _pawns(position, position.mover), _pawns(position, OPPONENT[position.mover])
    unseen = sum(_BIT[cell] for cell in CELLS if cell not in position.seen)
    search = _Search(grace=position.options.grace)
    return {
        cell: search.push(_BIT[cell], own, other, unseen, MOVES_AHEAD - 1)
        for cell in PUSHES[position.hole]
    }


def _pawns(position: Position, player: str) -> _Pawns:
    cells = (cell for cell, sighting in position.seen.items() if sighting.holds == player)
    return _Pawns(sum(_BIT[cell] for cell in cells), position.unseen[player])


class _Search:
    """The expectimax search. `own` is the mover's pawns; a change of turn negates the worth."""

    def __init__(self, *, grace: bool) -> None:
        self._grace = grace

    def push(self, cell: int, own: _Pawns, other: _Pawns, unseen: int, depth: int) -> float:
        """Return the worth of uncovering `cell`, with `depth` more moves to follow."""
        if cell & own.deposited:
            return self._turn(cell, _Pawns(own.deposited ^ cell, own.hidden), other, unseen, depth)
        if cell & other.deposited:
            taken = _Pawns(other.deposited ^ cell, other.hidden)
            return -self._turn(cell, taken, own, unseen, depth)
        if not cell & unseen:
            return self._find_nothing(cell, own, other, unseen, depth)
        total, cells, rest = 0.0, unseen.bit_count(), unseen ^ cell
        if own.hidden:
            taken = _Pawns(own.deposited, own.hidden - 1)
            total += own.hidden * self._turn(cell, taken, other, rest, depth)
        if other.hidden:
            taken = _Pawns(other.deposited, other.hidden - 1)
            total -= other.hidden * self._turn(cell, taken, own, rest, depth)
        if cells > own.hidden + other.hidden:
            total += self._find_nothing(cell, own, other, rest, depth)
        return total / cells

    def _find_nothing(
        self, cell: int, own: _Pawns, other: _Pawns, unseen: int, depth: int
    ) -> float:
        if own.left() < PAWNS:
            own = _Pawns(own.deposited | cell, own.hidden)
        elif own.deposited or not self._grace:
            return -1.0
        return -self._turn(cell, other, own, unseen, depth)

    def _turn(self, hole: int, own: _Pawns, other: _Pawns, unseen: int, depth: int) -> float:
        if not (own.hidden or own.deposited):  # Whoever takes a pawn is the next to move.
            return 1.0
        if not depth:
            return _guess(hole, own, other)
        cells = _PUSHES[hole] if depth > 1 else _one_of_each_kind(hole, own, other, unseen)
        return _DELAY * max([self.push(cell, own, other, unseen, depth - 1) for cell in cells])


def _one_of_each_kind(hole: int, own: _Pawns, other: _Pawns, unseen: int) -> Iterable[int]:
    """Return one push for each kind of content, which is enough for the last ply."""
    empty = ~(own.deposited | other.deposited | unseen)
    kinds = (own.deposited, other.deposited, unseen, empty)
    return [cells & -cells for kind in kinds if (cells := kind & _IN_LINE[hole])]


def _guess(hole: int, own: _Pawns, other: _Pawns) -> float:
    """Estimate a position by who leads. A deposit within the mover's reach counts as taken."""
    ours, theirs = own.left() - bool(own.deposited & _IN_LINE[hole]), other.left()
    return _DOUBT * (theirs - ours) / (theirs + ours)
