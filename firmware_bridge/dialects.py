"""Encodes a screen for each kind of display.

Each screen is drawn whole over the last, so nothing flickers, and a damaged screen is corrected by
the next. Each starts with a command byte, so that if the last one was cut in the middle of a
command, no text is read as that command's argument.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from firmware_bridge import frames
from firmware_bridge.screen import Size, lcd_rows, terminal_rows, width


class Dialect(NamedTuple):
    """How to draw on one kind of display, and its default size and speed."""

    paint: Callable[[Sequence[str], Size], bytes]
    size: Size  # unless the user gives one
    largest: Size
    baud: int
    greeting: bytes = b""  # sent once each time the port opens
    answers: bool = False  # it acknowledges each screen with its own size, which may be smaller


def _ansi(lines: Sequence[str], size: Size) -> bytes:
    screen = "\x1b[?25l"  # hides the cursor
    for number, row in enumerate(terminal_rows(lines, size), start=1):
        # After a full row the cursor rests on its last letter, which would be erased.
        erase_the_rest = "\x1b[K" if width(row) < size.columns else ""
        screen += f"\x1b[{number};1H{row}{erase_the_rest}"
    return screen.encode()


def _serlcd(lines: Sequence[str], size: Size) -> bytes:
    # "|" opens the settings. Doubling it would escape it, but only until one of the two is lost.
    return b"".join(
        bytes([0xFE, 0x80 + address]) + row.replace("|", "!").encode("ascii")
        for address, row in zip((0, 64, 20, 84), lcd_rows(lines, size), strict=False)
    )


def _matrix_orbital(lines: Sequence[str], size: Size) -> bytes:
    def write(column: int, row: int, text: str) -> bytes:
        return bytes([0xFE, 0x47, column, row]) + text.encode("ascii")

    # A display that was reset may scroll again when its last cell is written. With that cell
    # first, the rest of the screen still lands in its place.
    *upper, bottom = lcd_rows(lines, size)
    return write(size.columns, size.rows, bottom[-1]) + b"".join(
        write(1, number, row) for number, row in enumerate([*upper, bottom[:-1]], start=1)
    )


DIALECTS: Mapping[str, Dialect] = {
    "ansi": Dialect(_ansi, Size(80, 24), Size(255, 255), 115_200, greeting=b"\x1b[0m\x1b[2J"),
    "serlcd": Dialect(_serlcd, Size(16, 2), Size(20, 4), 9600, greeting=b"\x7c\x2d"),
    # Adafruit's backpack writes "no scrolling" (FE 52) to its EEPROM each time: never repeat it.
    "matrix-orbital": Dialect(
        _matrix_orbital, Size(16, 2), Size(40, 4), 9600, greeting=b"\xfe\x52\xfe\x58"
    ),
    "bridge": Dialect(frames.show, Size(80, 24), Size(80, 24), 115_200, answers=True),
}
