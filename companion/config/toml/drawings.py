"""Maps and pictures that people draw with characters."""

from typing import Annotated

from companion.config.toml import ContentError, expects
from companion.config.toml.spellings import plain
from companion.words.message import say

Drawn = Annotated[str, expects(say("8 rows of 8 marks between triple quotes"), str)]

_SIDE = 8
_UNDONE = str.maketrans(
    {
        "\N{BULLET}": "*",
        "\N{ASTERISK OPERATOR}": "*",
        "\N{MIDDLE DOT}": ".",
        "\N{MIDLINE HORIZONTAL ELLIPSIS}": "...",
        "\N{VARIATION SELECTOR-16}": None,
        "\\": None,  # Markdown puts one before * and _.
    }
)
_PIXELS = {
    letter: pixel
    for pixel, letters in {
        ".": "._⬛",
        "@": "#X@*",
        "R": "R🟥",
        "G": "G🟩",
        "Y": "YJ🟨",
        "B": "B🟦",
        "O": "O🟧",
        "V": "V🟪",
        "W": "W⬜",
        "N": "NM🟫",
        "P": "P",
        "C": "C",
    }.items()
    for letter in letters
}
"""What stands for each letter of the palette."""


def rows_of(text: str) -> tuple[str, ...]:
    """Without indentation, blank lines or spaces, and with `...` for a word processor's `…`."""
    rows = ("".join(plain(line).translate(_UNDONE).split()) for line in text.splitlines())
    return tuple(filter(None, rows))


def picture_rows(text: str, place: str) -> tuple[str, ...]:
    """Raises ContentError."""
    rows = [row.upper() for row in rows_of(text)]
    if len(rows) != _SIDE:
        problem = say("a picture has 8 rows of 8 marks. Rows here: {count}.", count=len(rows))
        raise ContentError(place, problem)
    for number, row in enumerate(rows, start=1):
        within = say("{place}, row {row}", place=place, row=number)
        if unknown := next((mark for mark in row if mark not in _PIXELS), None):
            marks = ". # R G Y B O V P C W N"
            problem = say("unknown mark {mark}. Use {marks}", mark=repr(unknown), marks=marks)
            raise ContentError(within, problem)
        if len(row) != _SIDE:
            problem = say("a row has 8 marks, and this one has {count}.", count=len(row))
            raise ContentError(within, problem)
    pixels = tuple("".join(_PIXELS[mark] for mark in row) for row in rows)
    if not "".join(pixels).strip("."):
        raise ContentError(place, say("this picture is all dark. Draw with # or letters."))
    return pixels
