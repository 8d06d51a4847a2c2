"""The main loop and its clocks. It sleeps until the next input, or the next thing that is due."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue
from typing import Protocol

from companion.errors import UserError
from companion.table.controller import Controller, Input
from companion.view.moment import Output

Inbox = SimpleQueue[Input | None]
"""Any thread may put inputs in it, and so may a signal handler. None only wakes the loop."""

_FIRST_PAUSE, _LONGEST_PAUSE = 5.0, 60.0

log = logging.getLogger(__name__)


class Clock(Protocol):
    """A source of time that can wait for the inbox."""

    def now(self) -> float:
        """Return the time in seconds, which never goes back."""

    def wait(self, inbox: Inbox, until: float) -> Input | None:
        """Return the next input, or None once `until` has come. That may be infinite."""


class RealClock:
    """The system's monotonic clock."""

    now = staticmethod(time.monotonic)

    def wait(self, inbox: Inbox, until: float) -> Input | None:
        try:
            return inbox.get(timeout=None if until == math.inf else max(until - self.now(), 0))
        except Empty:
            return None


class VirtualClock:
    """A clock for the pipe and the tests, on which waiting takes no time."""

    def __init__(self) -> None:
        self._time = 0.0

    def now(self) -> float:
        return self._time

    def wait(self, inbox: Inbox, until: float) -> Input | None:
        if not inbox.empty():
            return inbox.get()
        self._time = max(self._time, until)
        return None


class Loop:
    """Passes each input to the controller, and the resulting moment to every output."""

    def __init__(
        self, controller: Controller, inbox: Inbox, clock: Clock, outputs: Sequence[Output]
    ) -> None:
        """The outputs are served in order, so the lights should come first."""
        self.controller = controller
        self.inbox = inbox
        self.clock = clock
        self.outputs = list(outputs)
        self.pollers: list[Callable[[float], float]] = []
        """Each is called with the time by `run_once`, and returns when it must next be called."""
        self._faults: set[tuple[int, type[Exception]]] = set()

    def run(self, until: float = math.inf) -> None:
        """Return when the table stops, or once `until` has come and no input is waiting."""
        while True:
            due = self.run_once()
            if self.controller.table.stopped or (self.clock.now() >= until and self.inbox.empty()):
                return
            if given := self.clock.wait(self.inbox, min(due, until)):
                self.controller.handle(given)

    def wake(self) -> None:
        """Make the loop run once more. Any thread may call it."""
        self.inbox.put(None)

    def run_once(self) -> float:
        """Do what is due and show the result. Return when it must next be called."""
        dues = [poll(self.clock.now()) for poll in self.pollers]
        due = min([self.controller.advance(inputs_waiting=not self.inbox.empty()), *dues])
        moment, now = self.controller.table.playback.moment, self.clock.now()
        for output in self.outputs:
            try:
                due = min(due, output.show(moment, now) or math.inf)
            except Exception as error:  # It is tried again next time, and may recover.
                if (fault := (id(output), type(error))) not in self._faults:
                    self._faults.add(fault)
                    log.exception("%s failed; the game goes on", type(output).__name__)
        return due


class Retry:
    """A poller that tries something optional until it works, and reports only its first failure.

    The pause doubles after each failure, up to a minute.
    """

    def __init__(self, attempt: Callable[[], object], report: Callable[[UserError], None]) -> None:
        self._attempt, self._report = attempt, report
        self._due, self._pause = -math.inf, 0.0

    def __call__(self, now: float) -> float:
        if now >= self._due:
            try:
                self._attempt()
                self._due = math.inf
            except UserError as error:
                if not self._pause:
                    self._report(error)
                self._pause = min(2 * self._pause or _FIRST_PAUSE, _LONGEST_PAUSE)
                self._due = now + self._pause
        return self._due
