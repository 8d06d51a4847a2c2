"""Reads lines, has them played, and answers each with a report."""

import re
import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO

import msgspec

from companion.engine.position import Event
from companion.outputs.text import Translate
from companion.pipe.player import Player
from companion.pipe.report import PipeLine, report
from companion.table.inputs import Correct, Input, Pick, Undo
from companion.table.refusals import Refusal
from hardware.wiring import BUTTON_PINS

LONGEST_LINE = 1024
LONGEST_MILLISECONDS = 60_000


class Pipe:
    """Make it before the game starts, so that it hears every event."""

    def __init__(self, player: Player, translate: Translate) -> None:
        self._player = player
        self._table = player.box.table
        self._translate = translate
        self._events: list[Event] = []
        self._table.runner.on_events = self._events.extend
        self._turn_at_the_table = threading.Lock()

    def run(self, source: BinaryIO, sink: BinaryIO) -> None:
        def write(line: PipeLine) -> None:
            sink.write(msgspec.json.encode(line) + b"\n")
            sink.flush()

        write(self.greet())
        for line in _lines(source):
            write(self.answer(line))

    def greet(self) -> PipeLine:
        with self._turn_at_the_table:
            self._player.settle()
            return self._report(None)

    def answer(self, line: str) -> PipeLine:
        with self._turn_at_the_table:
            self._table.playback.refusal = None
            return self._report(self._play(line.strip()) or self._table.playback.refusal)

    def submit(self, given: Input) -> None:
        """Play a browser's tap at once, on its own thread. The next report has its events."""
        with self._turn_at_the_table:
            self._player.submit(given)

    def _play(self, line: str) -> Refusal | None:
        """Returns a refusal for a line that never reaches the table."""
        player, opening = self._player, self._table.playback.moment.prompt_id
        match line.split(maxsplit=1):
            case ["undo"]:
                return self._submit(Undo(opening))
            case ["pick", choice]:
                return self._submit(Pick(choice, opening))
            case ["fix", fix] if fix.split()[1:]:
                return self._submit(Correct(fix))
            case ["wait", rest] if (seconds := _seconds(rest)) is not None:
                player.wait(seconds)
                return None
            case ["open", *cells]:
                return self._open(" ".join(cells).split())
            case ["tap", button]:
                return self._press(button, player.tap)
            case ["hold", rest] if hold := re.fullmatch(r"(\w+)\s+(\S+)", rest):
                if (seconds := _seconds(hold[2])) is not None:
                    return self._press(hold[1], partial(player.press, seconds=seconds))
            case [button]:
                return self._press(button, player.press)
        return "not-understood"

    def _submit(self, given: Input) -> Refusal | None:
        """Words are for a prompt. Only a button hurries a telling."""
        if self._table.playback.moment.prompt_id is None:
            return "busy"
        if self._player.box.loop.clock.now() < self._table.timing.calm_at:
            self._player.settle()
        self._player.submit(given)
        return None

    def _open(self, cells: list[str]) -> Refusal | None:
        if not all(re.fullmatch("[a-e][1-5]", cell) for cell in cells):
            return "not-understood"
        if not self._player.box.tray:
            return "no-tray"
        self._player.open(cells)
        return None

    def _press(self, button: str, press: Callable[[str], None]) -> Refusal | None:
        if button not in self._player.box.buttons:
            return "no-such-button" if button in BUTTON_PINS else "not-understood"
        press(button)
        return None

    def _report(self, refused: Refusal | None) -> PipeLine:
        line = report(self._table, self._player.look(), self._events, refused, self._translate)
        self._events.clear()
        return line


def _seconds(milliseconds: str) -> float | None:
    if re.fullmatch(r"[0-9]+", milliseconds) and int(milliseconds) <= LONGEST_MILLISECONDS:
        return int(milliseconds) / 1000
    return None


def _lines(source: BinaryIO) -> Iterator[str]:
    """An overlong line is read to its end without being kept, and counts as a blank one."""
    while line := source.readline(LONGEST_LINE):
        rest, overlong = line, False
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest, overlong = source.readline(LONGEST_LINE), True
        yield "" if overlong else line.decode("utf-8-sig", errors="replace")
