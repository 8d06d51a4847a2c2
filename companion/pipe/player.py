"""Presses the buttons of a simulated box, and waits on its virtual clock."""

import math
from collections.abc import Iterable

from companion.app.application import Application
from companion.outputs.lights import REFUSAL_SECONDS
from companion.table.buttons import BOUNCE
from companion.table.inputs import Input
from companion.table.modes import Animating, InMenu, Off
from companion.view.ink import PHASE_SECONDS, PHASES
from hardware.simulator import Seen, Simulator

PRESS_SECONDS, TAP_SECONDS = 0.08, 0.05
_READING_SECONDS, _INSTANT = 0.1, 1e-6
MAX_COMPUTER_MOVES = 5000
"""The limit on waiting for computer players, whose game might never end."""
_CYCLE = PHASES * PHASE_SECONDS


class Player:
    """Drives a simulated box. `press`, `submit` and `open` wait until it is ready for more."""

    def __init__(self, app: Application) -> None:
        assert isinstance(app.machine, Simulator)
        self.app, self._simulator = app, app.machine
        self._must_settle = False

    def press(self, button: str, seconds: float = PRESS_SECONDS) -> None:
        """Press a button and wait. After `back`, wait later, as a second `back` may undo."""
        self._must_settle &= button != "back"
        self._settle_if_put_off()
        controller = self.app.controller
        if (moment := controller.playback.moment).prompt_id is not None and moment.view.prompt:
            counts_at = controller.timing.repeat_guard_ends(button, moment.view.prompt)
            self.wait(max(counts_at - self._now() + _INSTANT, 0))
        self.tap(button, seconds)
        self.wait(2 * BOUNCE)
        if isinstance(controller.mode, InMenu) and self._now() < controller.mode.undo_until:
            self._must_settle = True
        else:
            self.settle()

    def submit(self, given: Input) -> None:
        """Give the table an input and wait."""
        self._settle_if_put_off()
        self.app.loop.inbox.put(given)
        self.settle()

    def open(self, cells: Iterable[str]) -> None:
        """Leave exactly these cells of the tray with no trap."""
        assert self.app.tray
        self._settle_if_put_off()
        self.app.tray.set_open(cells)
        self.wait(_READING_SECONDS)
        self.app.loop.run(until=self.app.controller.runner.tray.push_ends_at)
        self.settle()

    def tap(self, button: str, seconds: float = TAP_SECONDS) -> None:
        """Press a button, and do not wait afterwards."""
        self._settle_if_put_off()
        self.app.buttons.press(button)
        self.wait(seconds)
        self.app.buttons.release(button)
        self.wait(0)

    def wait(self, seconds: float) -> None:
        """Let the table's time pass."""
        self._settle_if_put_off()
        self.app.loop.run(until=self._now() + seconds)

    def settle(self) -> None:
        """Wait until a press would count, and then for the instant at which all blinking is lit."""
        loop, controller, self._must_settle = self.app.loop, self.app.controller, False
        loop.run(until=self._now())
        self._wait_for_the_beats()
        moment, timing = controller.playback.moment, controller.timing
        refusal_ends = (moment.refused_at or 0) + REFUSAL_SECONDS
        ready = max(self._now(), timing.ready_at, timing.hurry_guard_ends, refusal_ends)
        loop.run(until=moment.since + math.ceil((ready - moment.since) / _CYCLE) * _CYCLE)

    def look(self) -> Seen:
        """Return the LEDs' colours, decoded from the bus."""
        return self._simulator.look(self.app.lights.wiring)

    def _wait_for_the_beats(self) -> None:
        controller, first = self.app.controller, self._moves()
        playback = controller.playback
        while playback.beat_ends is not None and not isinstance(controller.mode, InMenu | Off):
            if self._moves() > first + MAX_COMPUTER_MOVES:
                return
            if self._moves() > first + 1 and isinstance(controller.mode, Animating):
                playback.hurry(to_the_end=True)  # Skip a computer's animations.
            self.app.loop.run(until=playback.beat_ends)

    def _moves(self) -> int:
        session = self.app.controller.runner.session
        return len(session.match.moves) if session else 0

    def _settle_if_put_off(self) -> None:
        if self._must_settle:
            self.settle()

    def _now(self) -> float:
        return self.app.loop.clock.now()
