"""A simulated display at the far end of a pseudo-terminal. It decodes the bytes that reach it."""

import codecs
import os
import re
import threading
import tty
from collections.abc import Callable
from contextlib import suppress

from firmware_bridge import frames
from firmware_bridge.screen import Size, width

_SERLCD_ROWS = (0x80, 0xC0, 0x94, 0xD4)
"""The command that moves a SerLCD's cursor to the start of each row."""
_COMMANDS = {
    "ansi": r"\x1b\[(?:(?P<row>\d+);(?P<column>\d+)H|(?P<erase>K)|(?P<clear>2J)|[\d?]*[a-z])"
    r"|(?P<text>[^\x1b]+)",
    "serlcd": r"\xfe(?P<address>.)|(?P<clear>\|-)|(?P<text>[^\xfe|]+)",
    "matrix-orbital": r"\xfe(?:G(?P<place>..)|(?P<clear>X)|R)|(?P<text>[^\xfe]+)",
    "bridge": r"(?P<frame>[^\n]*)\n",
}
"""One whole command, or a run of text, in each dialect."""


class DisplayDecoder:
    """The characters on a display that is sent one dialect's commands."""

    def __init__(self, dialect: str, size: Size) -> None:
        self._command, self._size = re.compile(_COMMANDS[dialect], re.DOTALL), size
        self._decode = codecs.getincrementaldecoder("utf-8" if dialect == "ansi" else "latin-1")()
        self._unfinished = ""
        self._clear()

    def rows(self) -> list[str]:
        """Return the rows, without trailing spaces."""
        return ["".join(row).rstrip() for row in self._cells]

    def feed(self, data: bytes) -> bytes:
        """Take bytes, which may end in the middle of a command. Return the display's answer."""
        text, answer, at = self._unfinished + self._decode.decode(data), b"", 0
        while command := self._command.match(text, at):
            answer += self._obey({name: part for name, part in command.groupdict().items() if part})
            at = command.end()
        self._unfinished = text[at:]
        return answer

    def _obey(self, command: dict[str, str]) -> bytes:
        match command:
            case {"text": text}:
                self._write(text)
            case {"clear": _}:
                self._clear()
            case {"erase": _}:
                self._write(" " * self._size.columns)
            case {"row": row, "column": column}:
                self._column, self._row = int(column) - 1, int(row) - 1
            case {"place": place}:
                self._column, self._row = ord(place[0]) - 1, ord(place[1]) - 1
            case {"address": address}:
                self._column, self._row = 0, _SERLCD_ROWS.index(ord(address))
            case {"frame": line}:
                return self._answer(line)
        return b""

    def _answer(self, line: str) -> bytes:
        """Draw a frame of the bridge protocol, and acknowledge it if its checksum is right."""
        body = line.rpartition("*")[0]
        if frames.frame(body).strip() != line.encode():
            return b""
        if body.startswith("SHOW "):
            _, columns, rows, text = body.split(" ", 3)
            for row in range(int(rows)):
                self._column, self._row = 0, row
                self._write(text[row * int(columns) :][: int(columns)])
        return frames.frame(f"DISPLAY {frames.VERSION} {self._size.columns} {self._size.rows}")

    def _write(self, text: str) -> None:
        """A wide character takes two cells, the second of which is empty."""
        cells = [cell for letter in text for cell in (letter, "")[: width(letter)]]
        cells = cells[: self._size.columns - self._column]
        self._cells[self._row][self._column : self._column + len(cells)] = cells
        self._column += len(cells)

    def _clear(self) -> None:
        self._cells = [[" "] * self._size.columns for _ in range(self._size.rows)]
        self._column = self._row = 0


class VirtualDisplay:
    """A serial port with a display on it. Close whatever has opened `port` before closing this."""

    def __init__(self, dialect: str, size: Size, on_change: Callable[[], None]) -> None:
        """`on_change` is called on the display's own thread."""
        self._decoder, self._on_change = DisplayDecoder(dialect, size), on_change
        self.rows = self._decoder.rows()
        self._far, self._near = os.openpty()
        tty.setraw(self._near)
        self.port = os.ttyname(self._near)
        threading.Thread(target=self._read, name="virtual display", daemon=True).start()

    def close(self) -> None:
        """Unplug it. Its thread ends once nothing else has the port open."""
        os.close(self._near)

    def _read(self) -> None:
        with suppress(OSError), os.fdopen(self._far, "r+b", buffering=0) as wire:
            while data := wire.read(65536):
                wire.write(self._decoder.feed(data))
                if (rows := self._decoder.rows()) != self.rows:
                    self.rows = rows
                    self._on_change()
