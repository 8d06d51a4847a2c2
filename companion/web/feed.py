"""Carries the newest moment from the table's thread to every device, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

from companion.view.moment import Moment, Sentence, Status
from companion.web import limits
from companion.web.http import event
from companion.web.state import Parts, StateEncoder

_FIRST_DELAY = 0.003
"""Lets the table finish with the lights before this thread competes for the interpreter."""
_GOODBYE_SECONDS = 0.02
_SENTENCES_KEPT = 4


class Feed:
    """Nothing is queued: a device that is slow to read skips to the newest moment.

    `show` is for the table's thread, and all the rest for the server's.
    """

    def __init__(self, encoder: StateEncoder, loop: asyncio.AbstractEventLoop) -> None:
        self.moment: Moment | None = None
        self._encoder = encoder
        self._loop = loop
        self._spoken: tuple[Sentence, ...] = ()
        """The last sentences that were begun. A device may skip the moments that had them."""
        self._due = False
        self._timer: asyncio.TimerHandle | None = None
        self._published: Moment | None = None
        self._parts: Parts = {}
        self._devices: set[asyncio.Event] = set()
        self._round = 0
        self._off = False

    def show(self, moment: Moment) -> None:
        """Take the table's newest moment."""
        if moment is self.moment:
            return
        if moment.speech and moment.speech[:1] != self._spoken[-1:]:
            self._spoken = (*self._spoken, moment.speech[0])[-_SENTENCES_KEPT:]
        self.moment = moment
        if self._devices and not self._due:
            self._due = True
            with suppress(RuntimeError):  # The server has closed.
                self._loop.call_soon_threadsafe(self._wake)

    @property
    def status(self) -> Status:
        """The newest moment's status."""
        return self.moment.status if self.moment else Status()

    @property
    def full(self) -> bool:
        """Whether every place for a device is taken."""
        return len(self._devices) >= limits.DEVICES

    @contextmanager
    def device(self) -> Iterator[AsyncIterator[bytes]]:
        """Take a place for one device, and yield its stream."""
        changed = asyncio.Event()
        self._devices.add(changed)
        try:
            self._publish()
            changed.set()
            yield self._events(changed, self._round)
        finally:
            self._devices.remove(changed)

    def disconnect_all(self) -> None:
        """End every stream. A device that still has the key reconnects."""
        self._round += 1
        for changed in self._devices:
            changed.set()

    async def announce_off(self) -> None:
        """Tell the devices that the table is off, so that they do not blame the network."""
        self._off = True
        self.disconnect_all()
        if self._devices:
            await asyncio.sleep(_GOODBYE_SECONDS)

    async def _events(self, changed: asyncio.Event, admitted_in: int) -> AsyncIterator[bytes]:
        """Each event holds the parts that this device lacks: the first, all of them."""
        sent: Parts = {}
        while True:
            try:
                async with asyncio.timeout(limits.HEARTBEAT_SECONDS):
                    await changed.wait()
            except TimeoutError:
                yield b":\n\n"
                continue
            changed.clear()
            if admitted_in != self._round:
                break
            lacking = [part for name, part in self._parts.items() if sent.get(name) != part]
            sent = self._parts
            if lacking:
                yield b"data: {%b}\n\n" % b",".join(lacking)
        if self._off:
            yield event({"off": True})

    def _wake(self) -> None:
        if self._timer is None:
            self._timer = self._loop.call_later(_FIRST_DELAY, self._tick)

    def _tick(self) -> None:
        """Publish, and repeat while moments keep changing, so that the table need not wake us."""
        self._timer = None
        self._due = False  # Before the check below, so that no moment can slip between them.
        if self.moment is not self._published:
            self._due = True
            self._timer = self._loop.call_later(1 / limits.UPDATES_A_SECOND, self._tick)
            self._publish()

    def _publish(self) -> None:
        moment = self.moment
        if moment is None or moment is self._published:
            return
        self._published = moment
        self._parts = self._encoder.parts(moment, self._spoken)
        for changed in self._devices:
            changed.set()
