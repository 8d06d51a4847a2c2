"""The Pi's side of the bridge protocol, which docs/builders/serial-display.md describes."""

import re
from binascii import crc32
from collections.abc import Sequence

from firmware_bridge.screen import Size, lcd_rows

VERSION = 1

_ANNOUNCEMENT = re.compile(
    rb"(?P<body>DISPLAY (?P<version>\d{1,3}) (?P<columns>[1-9]\d{0,2}) (?P<rows>[1-9]\d{0,2}))"
    rb"\*(?P<checksum>[0-9A-F]{8})\r?\n"
)


def frame(body: str) -> bytes:
    """Return `body` and its checksum as a line. A leading newline ends any interrupted frame."""
    data = body.encode("ascii")
    return b"\n%s*%08X\n" % (data, crc32(data))


ASK = frame("ASK")


def show(lines: Sequence[str], size: Size) -> bytes:
    """Return the frame that draws `lines`."""
    return frame(f"SHOW {size.columns} {size.rows} {''.join(lcd_rows(lines, size))}")


def read_announcement(line: bytes) -> tuple[int, Size] | None:
    """Return the version and size in a DISPLAY frame, or None for any other line."""
    match = _ANNOUNCEMENT.fullmatch(line)
    if match is None or int(match["checksum"], 16) != crc32(match["body"]):
        return None
    return int(match["version"]), Size(int(match["columns"]), int(match["rows"]))
