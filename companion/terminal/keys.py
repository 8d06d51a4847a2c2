"""Turns keys into presses of the simulated box's buttons, and into moves on its tray."""

import time

from blessed.keyboard import Keystroke

from companion.app.application import Application
from companion.table.guards import BOUNCE, DELIBERATE_HOLD, HOLD, LONG_HOLD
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
_CELLS = [column + row for column in "abcde" for row in "12345"]
_MARGIN = 0.15
_SLIDE_SECONDS = 0.15
_REPEAT = 0.15
"""A key that comes again within this many seconds is being held down."""


class Keys:
    """The keyboard's controls. A terminal reports no release, so each hold has its own key."""

    def __init__(self, app: Application) -> None:
        self._app = app
        self._held_key, self._held_until = "", 0.0
        self._last = ""

    @property
    def legend(self) -> Message:
        """The line that lists the keys."""
        if self._app.buttons.names != ("go",):
            return say("arrows: move   space: press   h: long press   m: menu   q: quit")
        return say("space: tap   h: hold   m: long hold   q: quit")

    def on_key(self, key: Keystroke) -> None:
        """Press the button that the key stands for."""
        name = key.name if key.is_sequence and key.name else key.lower()
        button = _BUTTONS.get(name)
        cell, self._last = self._last + name, name
        if self._app.tray and cell in _CELLS:
            self._move_trap(cell)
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
        """Hold the big button, unless the key is only repeating because it is kept down."""
        if key != self._held_key or time.monotonic() >= self._held_until:
            self._press("go", seconds + _MARGIN)
        self._held_key, self._held_until = key, time.monotonic() + _REPEAT

    def _press(self, button: str, seconds: float) -> None:
        self._app.buttons.press(button)
        time.sleep(seconds)
        self._app.buttons.release(button)
        time.sleep(1.25 * BOUNCE)  # Or a key typed ahead would pass for the contact bouncing.

    def _move_trap(self, cell: str) -> None:
        """Cover an open cell. Push a trap that is in line with a lone hole, or else lift it."""
        tray = self._app.tray
        assert tray
        holes = tray.open
        hole = min(holes) if len(holes) == 1 else "--"
        if cell in holes or (cell[0] != hole[0] and cell[1] != hole[1]):
            tray.set_open(holes ^ {cell})
        else:
            low, high = sorted((cell, hole))
            tray.set_open(at for at in _CELLS if low <= at <= high and low[1] <= at[1] <= high[1])
            time.sleep(_SLIDE_SECONDS)
            tray.set_open([cell])
        time.sleep(_SLIDE_SECONDS)  # So that a cell typed ahead is another move.
