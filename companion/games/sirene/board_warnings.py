"""Warns of a board that can be played, but can hardly ever be won."""

from collections.abc import Iterator, Mapping

from companion.games.sirene import say
from companion.games.sirene.board import COLOURS, EEL, Board
from companion.games.sirene.geometry import MapGeometry, geometry_of
from companion.games.sirene.turns import most_players
from companion.games.sirene.words import SIDES, SPUN, board_title
from companion.sdk import Message

_TOO_MANY_TURNS = 240
"""For each player. It is ten times what `_turns_to_win` gives for the lagoon."""
_RARE = 100


def warnings_about(board: Board) -> tuple[Message, ...]:
    """Return each reason why the board can hardly be won."""
    return tuple(
        say("{board} can hardly be won: {reason}", board=board_title(board.name), reason=reason)
        for reason in _reasons(board)
    )


def _reasons(board: Board) -> Iterator[Message]:
    odds = board.spinner_odds()
    total, eels = sum(odds.values()), odds.get(EEL, 0)
    if _turns_to_win(eels / total, len(board.symbols)) > _TOO_MANY_TURNS:
        yield say(
            "the eel has {percent}% of the spinner, and takes tokens faster than they are found."
            " Give it less weight.",
            percent=100 * eels // total,
        )
    rarest = min(COLOURS, key=odds.__getitem__)
    if odds[rarest] * _RARE < total - eels:
        yield say(
            "{colour} comes up once in {count} spins, so mermaids will seldom swim {side}."
            " Give it more weight.",
            colour=SPUN[rarest],
            count=round(total / odds[rarest]),
            side=SIDES[board.bands[rarest]],
        )
    if board.rows:
        room, cell = passing_room(geometry_of(board.rows))
        if room < most_players(board):
            yield say(
                "{count} mermaids cannot get past each other in the corridor that starts at {cell}."
                " Add squares, so that more rows and columns have three.",
                count=max(room + 1, 2),
                cell=cell,
            )


def _turns_to_win(eel: float, kinds: int) -> float:
    """Estimate the turns of a player who finds a symbol on each colour, and loses one on each eel.

    Each step takes the time to climb it, and to climb the one below again after each fall.
    The last step is the swim to the prince, for which one colour in four is taken to do.
    """
    chances = [(kinds - held) / kinds for held in range(kinds)] + [1 / len(COLOURS)]
    total = step = 0.0
    for chance in chances:
        step = (1 + eel * step) / ((1 - eel) * chance)
        total += step
    return total


_Onward = Mapping[str, set[str]]
"""The squares that are one swim away from each square."""


def passing_room(geometry: MapGeometry) -> tuple[int, str]:
    """Return how many mermaids can change places in the worst corridor, and where it starts.

    In a corridor no row or column has a third square, so nobody can be swum past. Mermaids change
    places only by all leaving it, and that takes room.
    """
    squares = geometry.reachable() - {geometry.prince}
    onward = {
        square: {stop for lane in geometry.lanes[square].values() for stop in lane} & squares
        for square in squares
    }
    return min(_rooms(onward), default=(len(squares) - 1, geometry.start))


def _rooms(onward: _Onward) -> Iterator[tuple[int, str]]:
    for start, firsts in onward.items():
        for first in firsts if len(firsts) != 2 else ():
            if firsts & onward[first] or _is_a_way_round(onward, start, first):
                continue
            outside, behind, square = len(onward), start, first
            while len(onward[square]) == 2:
                outside, behind, square = outside - 1, square, min(onward[square] - {behind})
            # Its two ends do not count as room, nor does one more square between two forks.
            if len(firsts) == 1:
                yield outside - 2, start
            elif len(onward[square]) > 1:
                yield outside - 3, start


def _is_a_way_round(onward: _Onward, start: str, goal: str) -> bool:
    frontier = onward[start] - {goal}
    reached = {start, *frontier}
    while frontier and goal not in reached:
        frontier = {stop for square in frontier for stop in onward[square]} - reached
        reached |= frontier
    return goal in reached
