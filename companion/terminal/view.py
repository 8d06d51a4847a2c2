"""The simulator in a terminal."""

import logging
import signal
import termios
import threading
from collections import deque
from contextlib import suppress

import click
from msgspec.structs import replace

from companion.app.application import Application
from companion.outputs.serial_display import next_page_at, screen_of, size_of
from companion.signals import handling
from companion.table.inputs import Stop
from companion.terminal.keys import Keys
from companion.terminal.layout import Framed, Text
from companion.terminal.screen import Screen, caption, open_terminal, tray_panel
from companion.view.moment import Moment
from companion.words.message import say
from hardware import power
from hardware.simulator import Simulator

_TITLE = say("Tabletop Companion: simulator")
_HOW_TO_SEE_THE_BOX = say("To see the box in a browser: make demo, or companion --box")
_SLIDING = say("a1 to e5: push or lift that trap, or cover that cell")


class TerminalView(logging.Handler):
    """An output that draws on the terminal. It shows the log's last line there too."""

    def __init__(self, app: Application) -> None:
        super().__init__()
        assert isinstance(app.machine, Simulator)
        self._app, self._simulator, self._translate = app, app.machine, app.settings.translate
        self._terminal = open_terminal()
        self._screen = Screen(self._terminal)
        self._keys = Keys(app)
        self._note, self._links = self._translate(_HOW_TO_SEE_THE_BOX), []
        if app.web:
            self._note = app.web.invitation()[0]
            self._links = [say("See the box: {link}", link=app.web.box_link)]
        self._log: deque[str] = deque(maxlen=100)

    def show(self, moment: Moment, now: float) -> float | None:
        """Draw the LEDs, as decoded from the bus, and the text under them."""
        wiring, translate, display = self._app.lights.wiring, self._translate, self._app.display
        notes = [*map(translate, self._links), self._note, translate(self._keys.legend)]
        seen = self._simulator.look(wiring)
        gain, beside = power.gain(wiring), []
        if self._app.tray and self._app.tray_source.in_use:
            beside = tray_panel(self._app.tray.open, seen.tray, gain)
            notes.append(translate(_SLIDING))
        text = Text(translate(_TITLE), caption(moment, translate), notes)
        if display:
            size, rows = size_of(display), screen_of(moment, now, display, translate)
            label = translate(say("Serial display, {columns}×{rows}", **size._asdict()))
            text = replace(text, display=Framed(label, rows, size.columns))
        self._screen.draw(text, seen, gain, beside)
        return next_page_at(moment, now) if display else None

    def emit(self, record: logging.LogRecord) -> None:
        """Keep a log record, which would otherwise be printed over the lights."""
        self._log.append(self.format(record))
        self._note = record.getMessage()
        self._app.loop.wake()

    def run(self) -> None:
        """Take over the terminal, run the box until it stops, and restore the terminal."""
        self._app.loop.outputs.append(self)
        terminal, log = self._terminal, logging.getLogger()
        usual_handlers, log.handlers = log.handlers, [self]
        try:
            with (
                suppress(OSError, termios.error),  # A closed window cannot be restored.
                handling([signal.SIGWINCH], self._app.loop.wake),
                handling([signal.SIGTSTP], lambda: None),  # Ignore Ctrl+Z.
                terminal.fullscreen(),
                terminal.hidden_cursor(),
                terminal.cbreak(),
            ):
                threading.Thread(target=self._read_keys, name="keys", daemon=True).start()
                self._app.loop.run()
        finally:
            log.handlers = usual_handlers
            for line in self._log:
                click.echo(line, err=True)

    def _read_keys(self) -> None:
        with suppress(OSError, EOFError):
            while key := self._terminal.inkey():
                self._keys.on_key(key)
        self._app.loop.inbox.put(Stop())
