"""The one loop that owns the table. It sleeps until the next input, or the next thing due."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue
from typing import Protocol

from companion.table.inputs import Input
from companion.table.table import Table
from companion.view.moment import Output

Inbox = SimpleQueue[Input | None]
"""Any thread may put inputs in it, and so may a signal handler. None only wakes the loop."""

log = logging.getLogger(__name__)


class Clock(Protocol):
    def now(self) -> float: ...

    def wait(self, inbox: Inbox, until: float) -> Input | None:
        """The next input, or None once `until` has come. That may be infinite."""


class RealClock:
    now = staticmethod(time.monotonic)

    def wait(self, inbox: Inbox, until: float) -> Input | None:
        try:
            return inbox.get(timeout=None if until == math.inf else max(until - self.now(), 0))
        except Empty:
            return None


class VirtualClock:
    """Waiting takes no time."""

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
    def __init__(self, table: Table, inbox: Inbox, clock: Clock, outputs: Sequence[Output]) -> None:
        """The outputs are served in order, so the lights should come first."""
        self.table = table
        self.inbox = inbox
        self.clock = clock
        self.outputs = list(outputs)
        self.sensors: list[Callable[[float], float]] = []
        """Each is given the time, tells the table of any news, and says when to be asked again."""
        self._faults: set[tuple[int, type[Exception]]] = set()

    def run(self, until: float = math.inf) -> None:
        """Return when the table stops, or once `until` has come and no input is waiting."""
        while True:
            due = self._turn()
            if self.table.stopped or (self.clock.now() >= until and self.inbox.empty()):
                return
            if given := self.clock.wait(self.inbox, min(due, until)):
                self.table.handle(given)

    def _turn(self) -> float:
        dues = [sense(self.clock.now()) for sense in self.sensors]
        due = min([self.table.advance(inputs_waiting=not self.inbox.empty()) or math.inf, *dues])
        moment, now = self.table.playback.moment, self.clock.now()
        for output in self.outputs:
            try:
                due = min(due, output.show(moment, now) or math.inf)
            except Exception as error:  # It is asked again at the next turn, and may recover.
                if (fault := (id(output), type(error))) not in self._faults:
                    self._faults.add(fault)
                    log.exception("%s failed; the game goes on", type(output).__name__)
        return due
