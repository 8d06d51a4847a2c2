"""Turns keys into presses of the simulated box's buttons."""

import re
import time

from blessed.keyboard import Keystroke

from companion.app.application import Application
from companion.table.buttons import BOUNCE, DELIBERATE_HOLD, HOLD, LONG_HOLD
from companion.table.inputs import Stop
from companion.words.message import Message, say

_BUTTONS = {
    "KEY_UP": "up",
    "KEY_DOWN": "down",
    "KEY_LEFT": "left",
    "KEY_RIGHT": "right",
    "KEY_ENTER": "go",
    " ": "go",
    "KEY_BACKSPACE": "back",
    "KEY_ESCAPE": "back",
    "m": "back",
}
_MARGIN = 0.15
_REPEAT = 0.15
"""A key that comes again within this many seconds is being held down."""


class Keys:
    """A terminal reports no release, so holding the big button has keys of its own."""

    def __init__(self, app: Application) -> None:
        self._app = app
        self._held: tuple[str, float] | None = None
        self._last = ""

    @property
    def legend(self) -> Message:
        """The line that lists the keys."""
        if self._app.buttons.names != ("go",):
            return say("arrows: move   space: go   h: hold go   m: menu   q: quit")
        return say("space: tap   h: hold   m: long hold   q: quit")

    def on_key(self, key: Keystroke) -> None:
        """Press the button that the key stands for."""
        name = key.name if key.is_sequence and key.name else key.lower()
        button = _BUTTONS.get(name)
        cell, self._last = self._last + name, name
        if self._app.tray and re.fullmatch("[a-e][1-5]", cell):
            from companion.terminal.tray import touch

            touch(self._app.tray, cell)
        elif name == "q":
            self._app.loop.inbox.put(Stop())
        elif name == "h":
            browsed = self._app.table.playback.moment.browsed
            self._hold(name, DELIBERATE_HOLD if browsed and browsed.needs_hold else HOLD)
        elif button and button in self._app.buttons.names:
            self._press(button, 0)
        elif button == "back":
            self._hold(name, LONG_HOLD)

    def _hold(self, key: str, seconds: float) -> None:
        """A key that is kept down repeats, and is still one hold."""
        if not (self._held and self._held[0] == key and time.monotonic() < self._held[1]):
            self._press("go", seconds + _MARGIN)
        self._held = key, time.monotonic() + _REPEAT

    def _press(self, button: str, seconds: float) -> None:
        self._app.buttons.press(button)
        time.sleep(seconds)
        self._app.buttons.release(button)
        time.sleep(1.25 * BOUNCE)  # Or a key typed ahead would pass for the contact bouncing.
