"""A display's size, and the text that it can show."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple


class Size(NamedTuple):
    """A display's size, in characters."""

    columns: int
    rows: int


Layout = Callable[[Size], Sequence[str]]
"""Lays a screen out for a size: one string a row, from the top."""

_LOOKALIKES = str.maketrans(
    {
        "\\": "/",  # the HD44780 draws a yen sign for it
        "~": "-",  # and an arrow for this one
        "\N{FRACTION SLASH}": "/",
        "\N{MULTIPLICATION SIGN}": "x",
        "\N{MIDDLE DOT}": ".",
        **dict(zip("œŒæÆ", ("oe", "OE", "ae", "AE"), strict=True)),
        **dict.fromkeys("\u2018\u2019\u201a\u02bc", "'"),
        **dict.fromkeys("«»“”„", '"'),
        **dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-"),
        **dict.fromkeys("\t\n\r", " "),
    }
)


def plain(text: str) -> str:
    """`text` in the characters that every character LCD has. Its length may change."""
    letters = unicodedata.normalize("NFKD", text).translate(_LOOKALIKES)
    return "".join(_nearest(letter) for letter in letters if not _is_mark(letter))


def _nearest(character: str) -> str:
    """Return the character if an LCD has it, a letter's nearest Latin letters, or else "?"."""
    if character.isalpha() and not character.isascii():
        from anyascii import anyascii

        character = anyascii(character).translate(_LOOKALIKES)
    return character if all(" " <= part <= "}" for part in character) else "?"


def lcd_rows(lines: Sequence[str], size: Size) -> list[str]:
    """`lines` as plain text that fills `size` exactly."""
    return [plain(line)[: size.columns].ljust(size.columns) for line in _rows(lines, size)]


def terminal_rows(lines: Sequence[str], size: Size) -> list[str]:
    """`lines` without control characters, one for each row and none wider than `size`."""
    return [_clip(line, size.columns) for line in _rows(lines, size)]


def width(text: str) -> int:
    """The number of cells that printable `text` takes on a terminal."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _rows(lines: Sequence[str], size: Size) -> list[str]:
    return [*lines[: size.rows], *[""] * (size.rows - len(lines))]


def _clip(line: str, columns: int) -> str:
    kept = ""
    for letter in unicodedata.normalize("NFC", line):
        if _is_mark(letter):
            continue
        shown = letter if letter.isprintable() else plain(letter)
        columns -= width(shown)
        if columns < 0:
            break
        kept += shown
    return kept


def _is_mark(letter: str) -> bool:
    return unicodedata.category(letter).startswith("M")
