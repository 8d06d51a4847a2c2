"""Reads lines, plays them, and answers each with a line of JSON."""

import fcntl
import io
import os
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from typing import BinaryIO, Self

import msgspec

from companion.app.application import Application
from companion.config.options import RunOptions
from companion.engine.position import Event
from companion.errors import UserError
from companion.pipe.player import PRESS_SECONDS, TAP_SECONDS, Player
from companion.table.controller import Input
from companion.table.inputs import ApplyFix, Pick, Refusal, Tap, Undo
from companion.table.loop import Inbox
from companion.table.snapshot import snapshot_of
from companion.words.message import say
from hardware.simulator import Simulator
from hardware.wiring import BUTTON_PINS

_TRAY_SIDE = 5
LONGEST_LINE = 1024
LONGEST_MILLISECONDS = 60_000
_NO_INPUT = say("--pipe reads standard input, which is closed. Connect it.")
_NO_OUTPUT = say("--pipe writes to standard output, which is closed. Connect it.")

Line = dict[str, object]


class Pipe:
    """Plays a simulated box by lines. Make it before the game starts, to get every event."""

    def __init__(self, app: Application) -> None:
        self.app, self._table, self._player = app, app.table, Player(app)
        self._translate = app.settings.translate
        self._events: list[Event] = []
        self._table.runner.listeners.append(self._events.extend)
        self._lock = threading.Lock()

    @classmethod
    def open(cls, options: RunOptions, inbox: Inbox | None = None) -> Self:
        """Build a simulated box and its pipe. The caller must close its `app`."""
        made: Future[Self] = Future()
        app = Application(  # No thread runs the loop, so browsers go through `submit`.
            options, Simulator, inbox=inbox, submit=lambda given: made.result().submit(given)
        )
        made.set_result(cls(app))
        return made.result()

    def run(self, source: BinaryIO, sink: BinaryIO) -> None:
        """Answer lines until the input ends or the table stops."""

        def write(line: Line) -> None:
            sink.write(msgspec.json.encode(line) + b"\n")
            sink.flush()

        write(self.greet())
        lines = _lines(source)
        while not self._table.stopped and (line := next(lines, None)) is not None:
            write(self.answer(line))

    def greet(self) -> Line:
        """Return the first line of output."""
        with self._lock:
            self._player.settle()
            return self._answer_line(None)

    def answer(self, line: str) -> Line:
        """Play one line of input, and return its answer."""
        with self._lock:
            self._table.playback.forget_refusal()
            refusal = self._play(line.strip())
            return self._answer_line(refusal or self._table.playback.moment.refusal)

    def submit(self, given: Input) -> None:
        """Play a browser's tap at once, on its own thread. The next report has its events."""
        with self._lock:
            self._player.submit(given)

    def _play(self, line: str) -> Refusal | None:
        """Play a line. Return a refusal only if the line never reaches the table."""
        prompt_id = self._table.playback.moment.prompt_id
        match line.split(maxsplit=1):
            case ["undo"]:
                return self._submit(Undo(prompt_id))
            case ["pick", choice]:
                return self._submit(Pick(choice, prompt_id))
            case ["fix", fix] if fix.split()[1:]:
                return self._submit(ApplyFix(fix))
            case ["wait", rest] if (seconds := _seconds(rest)) is not None:
                self._player.wait(seconds)
                return None
            case ["open", *cells]:
                return self._open(" ".join(cells).split())
            case ["tap", button]:
                return self._press(button, TAP_SECONDS, patient=False)
            case ["hold", rest] if hold := re.fullmatch(r"(\w+)\s+(\S+)", rest):
                if (seconds := _seconds(hold[2])) is not None:
                    return self._press(hold[1], seconds)
            case [button]:
                return self._press(button, PRESS_SECONDS)
        return "not-understood"

    def _submit(self, given: Tap) -> Refusal | None:
        """Answer the prompt. While a move is being shown there is none, so refuse as busy."""
        if self._table.playback.moment.prompt_id is None:
            return "busy"
        self._player.answer(given)
        return None

    def _open(self, cells: list[str]) -> Refusal | None:
        if not all(re.fullmatch("[a-e][1-5]", cell) for cell in cells):
            return "not-understood"
        if not self.app.tray:
            return "no-tray"
        self._player.open(cells)
        return None

    def _press(self, button: str, seconds: float, *, patient: bool = True) -> Refusal | None:
        if button not in self.app.buttons.names:
            return "no-such-button" if button in BUTTON_PINS else "not-understood"
        (self._player.press if patient else self._player.tap)(button, seconds)
        return None

    def _answer_line(self, refused: str | None) -> Line:
        snapshot = snapshot_of(self._table.runner, self._table.playback.moment, self._events)
        line, seen = snapshot.fields(self._translate, refused), self._player.look()
        self._events.clear()
        line |= {"matrix": list(map(_hexadecimal, seen.matrix)), "ring": _hexadecimal(seen.ring)}
        if seen.tray:
            starts = range(0, len(seen.tray), _TRAY_SIDE)
            line["tray"] = [_hexadecimal(seen.tray[at : at + _TRAY_SIDE]) for at in starts]
        return line


def check_streams() -> None:
    """Raise UserError if standard input or output is closed, or is open the wrong way round."""
    ends = (sys.stdin, os.O_WRONLY, _NO_INPUT), (sys.stdout, os.O_RDONLY, _NO_OUTPUT)
    for stream, wrong_way, problem in ends:
        with suppress(io.UnsupportedOperation):  # The stream is in memory.
            if stream is None or fcntl.fcntl(stream, fcntl.F_GETFL) & os.O_ACCMODE == wrong_way:
                raise UserError(problem)


def _hexadecimal(colours: Iterable[int]) -> list[str]:
    return [f"{colour:06x}" for colour in colours]


def _seconds(milliseconds: str) -> float | None:
    if re.fullmatch(r"[0-9]+", milliseconds) and int(milliseconds) <= LONGEST_MILLISECONDS:
        return int(milliseconds) / 1000
    return None


def _lines(source: BinaryIO) -> Iterator[str]:
    """Yield each line as text. An overlong line is discarded, and yields a blank one."""
    while line := source.readline(LONGEST_LINE):
        rest, overlong = line, False
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest, overlong = source.readline(LONGEST_LINE), True
        yield "" if overlong else line.decode("utf-8-sig", errors="replace")
