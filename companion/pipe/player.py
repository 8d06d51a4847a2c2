"""A player at a simulated box, on whose virtual clock waiting takes no time."""

import math
from collections.abc import Iterable

from companion.box import Box
from companion.outputs.lights import REFUSAL_SECONDS
from companion.table.gestures import BOUNCE
from companion.table.inputs import Input
from companion.table.modes import InMenu, Off, Telling
from companion.view.ink import PHASE_SECONDS, PHASES
from hardware.simulator import Seen, Simulator

PRESS_SECONDS, TAP_SECONDS = 0.08, 0.05
_READING_SECONDS = 0.1
MOST_COMPUTER_MOVES = 5000
"""Computers that have not finished by then may never do, so the wait for them ends."""
_CYCLE = PHASES * PHASE_SECONDS


class Player:
    """`press`, `submit` and `open` are patient: afterwards they wait until a press would count."""

    def __init__(self, box: Box, simulator: Simulator) -> None:
        self.box = box
        self._simulator = simulator
        self._owes_a_wait = False

    def press(self, button: str, seconds: float = PRESS_SECONDS) -> None:
        """A press of `back` is not waited after while a second one would undo."""
        self._owes_a_wait &= button != "back"
        self.tap(button, seconds)
        self.wait(2 * BOUNCE)
        mode = self.box.table.mode
        if isinstance(mode, InMenu) and self._now() < mode.undo_until:
            self._owes_a_wait = True
        else:
            self.settle()

    def submit(self, given: Input) -> None:
        self._catch_up()
        self.box.loop.inbox.put(given)
        self.settle()

    def open(self, cells: Iterable[str]) -> None:
        """Leave exactly these cells of the tray with no trap."""
        assert self.box.tray
        self._catch_up()
        self.box.tray.set_open(cells)
        self.wait(_READING_SECONDS)
        self.box.loop.run(until=self.box.table.runner.tray.waits_for_hands_until)
        self.settle()

    def tap(self, button: str, seconds: float = TAP_SECONDS) -> None:
        self._catch_up()
        self.box.press(button)
        self.wait(seconds)
        self.box.release(button)
        self.wait(0)

    def wait(self, seconds: float) -> None:
        self._catch_up()
        self.box.loop.run(until=self._now() + seconds)

    def settle(self) -> None:
        """Wait until a press would count, and then for the instant at which all blinking is lit."""
        loop, table, self._owes_a_wait = self.box.loop, self.box.table, False
        loop.run(until=self._now())
        self._see_the_beats_out()
        moment = table.playback.moment
        refusal_ends = (moment.refused_at or 0) + REFUSAL_SECONDS
        calm = max(self._now(), table.timing.calm_at, table.timing.reports_at, refusal_ends)
        loop.run(until=moment.since + math.ceil((calm - moment.since) / _CYCLE) * _CYCLE)

    def look(self) -> Seen:
        return self._simulator.look(self.box.lights.wiring)

    def _see_the_beats_out(self) -> None:
        table, playback, first = self.box.table, self.box.table.playback, self._moves()
        while playback.beat_ends is not None and not isinstance(table.mode, InMenu | Off):
            if self._moves() > first + MOST_COMPUTER_MOVES:
                return
            if self._moves() > first + 1 and isinstance(table.mode, Telling):
                playback.hurry(to_the_end=True)  # Nobody sees a computer's flourishes.
            self.box.loop.run(until=playback.beat_ends)

    def _moves(self) -> int:
        session = self.box.table.runner.session
        return len(session.match.moves) if session else 0

    def _catch_up(self) -> None:
        if self._owes_a_wait:
            self.settle()

    def _now(self) -> float:
        return self.box.loop.clock.now()
