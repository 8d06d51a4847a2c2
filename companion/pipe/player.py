"""Presses the buttons of a simulated box, and waits on its virtual clock."""

import math
from collections.abc import Iterable

from companion.app.application import Application
from companion.outputs.lights import REFUSAL_SECONDS
from companion.table.controller import Input
from companion.table.guards import BOUNCE, SCREEN, Press
from companion.table.inputs import Pick, Tap
from companion.table.menu.lesson_page import LessonPage
from companion.table.menu.main_page import MainPage
from companion.table.menu.page import Page
from companion.table.modes import Animating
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
        self.app, self._table, self._simulator = app, app.table, app.machine
        self._must_settle = False

    def press(self, button: str, seconds: float = PRESS_SECONDS) -> None:
        """Press a button and wait. After `back`, wait later, as a second `back` may undo."""
        self._must_settle &= button != "back"
        self._settle_if_put_off()
        self._wait_until_it_counts(button, self._choice_of(button))
        self.tap(button, seconds)
        self.wait(2 * BOUNCE)
        mode = self._table.mode
        if isinstance(mode, MainPage) and mode.would_undo(Press("back", self._now())):
            self._must_settle = True
        else:
            self.settle()

    def answer(self, tap: Tap) -> None:
        """Wait until the tap would count, give it to the table, and wait again."""
        self._settle_if_put_off()
        self._wait_until_it_counts(SCREEN, tap.choice if isinstance(tap, Pick) else None)
        self.submit(tap)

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
        self.app.loop.run(until=self.app.tray_source.follower.push_ends_at)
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
        loop, self._must_settle = self.app.loop, False
        loop.run(until=self._now())
        self._wait_for_the_beats()
        moment = self._table.playback.moment
        refusal_ends = (moment.refused_at or 0) + REFUSAL_SECONDS
        ready = max(self._now(), self._table.guard.all_count_at(moment.view.prompt), refusal_ends)
        loop.run(until=moment.since + math.ceil((ready - moment.since) / _CYCLE) * _CYCLE)

    def look(self) -> Seen:
        """Return the LEDs' colours, decoded from the bus."""
        return self._simulator.look(self.app.lights.wiring)

    def _choice_of(self, button: str) -> str | None:
        """Return the option that a button gives at once, if any."""
        moment = self._table.playback.moment
        options = moment.view.prompt.options if moment.view.prompt else ()
        on_it = (option.name for option in options if option.arrow == button)
        return moment.cursor if button == "go" else next(on_it, None)

    def _wait_until_it_counts(self, button: str, choice: str | None) -> None:
        moment = self._table.playback.moment
        if moment.prompt_id is not None and button != "back":
            prompt = moment.view.prompt if choice else None
            counts_at = self._table.guard.counts_at(prompt, button, choice)
            self.wait(max(counts_at - self._now() + _INSTANT, 0))

    def _wait_for_the_beats(self) -> None:
        """Wait for an animation or a lesson. The beats of other pages may be endless."""
        table, first = self._table, self._moves()
        while table.playback.beat_ends is not None and not table.stopped:
            mode, moves = table.mode, self._moves() - first
            lesson = isinstance(mode, LessonPage) and mode.advances_by_itself
            if (isinstance(mode, Page) and not lesson) or moves > MAX_COMPUTER_MOVES:
                return
            if moves > 1 and isinstance(mode, Animating):
                table.playback.hurry()  # Skip a computer's animations.
            self.app.loop.run(until=table.playback.beat_ends)

    def _moves(self) -> int:
        session = self._table.runner.session
        return len(session.match.moves) if session else 0

    def _settle_if_put_off(self) -> None:
        if self._must_settle:
            self.settle()

    def _now(self) -> float:
        return self.app.loop.clock.now()
