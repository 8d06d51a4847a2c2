"""Checks that a board file's map can be played, and names the place where it cannot."""

from collections import Counter

from companion.config.toml import ContentError
from companion.games.sirene import say
from companion.games.sirene.board import Board
from companion.games.sirene.geometry import BUBBLE, MARKS, PRINCE, START, geometry_of
from companion.games.sirene.turns import most_players
from companion.sdk import Message, cell_name
from companion.wheel.spinner_file import rows_of

LARGEST_SIDE = 16
_OTHER_CASE = str.maketrans({"s": START, "p": PRINCE, "O": BUBBLE})


def map_rows(text: str) -> tuple[str, ...]:
    """Split a map into rows, and check its marks and shape. Raises ContentError."""
    rows = tuple(row.translate(_OTHER_CASE) for row in rows_of(text))
    if not rows:
        raise ContentError("map", say("the map is empty."))
    for y, row in enumerate(rows):
        _check_row(y, row, width=Counter(map(len, rows)).most_common(1)[0][0])
    for mark in (START, PRINCE):
        if (count := "".join(rows).count(mark)) != 1:
            problem = say(
                "there must be one {mark}, and there are {count}.", mark=mark, count=count
            )
            raise ContentError("map", problem)
    return rows


def check_map(board: Board) -> None:
    """Check that the tokens fit, and that everything can be reached. Raises ContentError."""
    geometry = geometry_of(board.rows)
    if (tokens := sum(board.tokens().values())) != len(geometry.bubbles):
        problem = say(
            "there are {bubbles} bubbles for {tokens} tokens. Make the two numbers equal.",
            bubbles=len(geometry.bubbles),
            tokens=tokens,
        )
        raise ContentError("map", problem)
    reachable = geometry.reachable()
    if geometry.prince not in reachable:
        problem = say("nobody can reach the prince. Put a square in his row or column.")
        raise ContentError(_at(geometry.prince), problem)
    touched = {
        bubble for square in reachable - {geometry.prince} for bubble in geometry.touching[square]
    }
    for bubble in geometry.bubbles:
        if bubble not in touched:
            problem = say(
                "nobody can reach this bubble. Put a square that can be reached beside it."
            )
            raise ContentError(_at(bubble), problem)
    if most_players(board) < 2:
        raise ContentError("map", say("there are too few squares for two mermaids to move."))


def _check_row(y: int, row: str, width: int) -> None:
    place = say("map, row {row}", row=y + 1)
    if max(y + 1, len(row)) > LARGEST_SIDE:
        raise ContentError(place, say("a map may be 16×16 at most."))
    for x, mark in enumerate(row):
        if mark not in MARKS:
            problem = say("unknown mark {mark}. Use {marks}", mark=repr(mark), marks=MARKS)
            raise ContentError(_at(cell_name(x, y)), problem)
    if len(row) != width:
        problem = say(
            "this row has {found} marks where others have {wanted}. Fill rows with _."
            " A word processor may have turned * or _ into bold or italics.",
            found=len(row),
            wanted=width,
        )
        raise ContentError(place, problem)


def _at(cell: str) -> Message:
    return say("map, cell {cell}", cell=cell)
