"""The Pi's side of the bridge protocol, which docs/bridge-protocol.md describes."""

import re
from binascii import crc32
from collections.abc import Sequence
from typing import NamedTuple

from firmware_bridge.screen import Size, lcd_rows

VERSION = 1

_ANNOUNCEMENT = re.compile(
    rb"(DISPLAY ([0-9]{1,3}) ([1-9][0-9]{0,2}) ([1-9][0-9]{0,2}))\*([0-9A-F]{8})\r?\n"
)


class Announcement(NamedTuple):
    """A display's protocol version and size."""

    version: int
    size: Size


def frame(body: str) -> bytes:
    """`body` and its checksum on a line. The first newline ends whatever was cut before it."""
    data = body.encode("ascii")
    return b"\n%s*%08X\n" % (data, crc32(data))


ASK = frame("ASK")


def show(lines: Sequence[str], size: Size) -> bytes:
    """Return the frame that draws `lines`."""
    return frame(f"SHOW {size.columns} {size.rows} {''.join(lcd_rows(lines, size))}")


def read_announcement(line: bytes) -> Announcement | None:
    """Parse a DISPLAY frame. Return None for any other line."""
    match = _ANNOUNCEMENT.fullmatch(line)
    if match is None:
        return None
    body, version, columns, rows, checksum = match.groups()
    if int(checksum, 16) != crc32(body):
        return None
    return Announcement(int(version), Size(int(columns), int(rows)))
