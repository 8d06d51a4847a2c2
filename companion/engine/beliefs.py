"""Builds the entries of *Put it right*, the page that corrects the box's record of the table."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.cells import cell_place
from companion.engine.position import Fix
from companion.view.digits import Number
from companion.view.model import Option, Piece
from companion.view.picture import Picture
from companion.words.message import say, verbatim


def count(fix: Fix, most: int, about: Piece, shade: int) -> Option:
    """Return the entry for a count. `fix` holds its present value."""
    bar = None if about.colour == shade else about.colour

    def counting(value: int) -> Option:
        name = str(replace(fix, value=str(value)))
        return Option(name, verbatim(value), picture=Number(value, shade, bar))

    return Option(
        str(replace(fix, value="")),
        say("{what}: {value}", what=about.label, value=fix.value),
        picture=Number(int(fix.value), shade, bar),
        values=tuple(map(counting, range(most + 1))),
        about=about,
        current=str(fix),
    )


def place(fix: Fix, cells: Iterable[str], about: Piece, board: Picture) -> Option:
    """Return the entry for a location. `board` must have a spot for each of the cells."""
    values = (
        Option(str(replace(fix, value=cell)), verbatim(cell), cell_place(cell)) for cell in cells
    )
    return Option(
        str(replace(fix, value="")),
        say("{what}: {value}", what=about.label, value=fix.value or "?"),
        picture=board,
        values=tuple(values),
        about=about,
        current=str(fix) if fix.value else None,
    )
