"""Keeps a serial display showing the newest screen, without ever making its caller wait."""

import logging
import threading
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial

from firmware_bridge.dialects import DIALECTS
from firmware_bridge.link import Link, UnresponsiveError, check_port
from firmware_bridge.screen import Layout, Size

REFRESH = 1.0
"""Seconds after which an unchanged screen is sent again, for a display that was reset."""
RETRY = 0.5
"""Seconds between attempts to reach a lost display."""
CLOSE_TIMEOUT = 0.5
"""Seconds that `close` gives the last screen."""

_BAUDS = range(300, 4_000_001)

log = logging.getLogger(__name__)


class Mirror(AbstractContextManager["Mirror"]):
    """A display on `port`, which may come and go. Bad arguments raise ValueError."""

    def __init__(
        self, port: str, *, dialect: str = "ansi", size: Size | None = None, baud: int | None = None
    ) -> None:
        if dialect not in DIALECTS:
            raise ValueError(f"unknown dialect {dialect!r}: choose from {', '.join(DIALECTS)}")
        self._port = port
        self._dialect = DIALECTS[dialect]
        self._size = self._dialect.size if size is None else size
        self._baud = self._dialect.baud if baud is None else baud
        self._check_settings(dialect)

        self._wanted: Layout | None = None
        self._shown: Layout | None = None
        self._woken = threading.Event()
        self._closing = threading.Event()
        self._progress = threading.Condition()

        # The thread's own state.
        self._link: Link | None = None
        self._lost = False
        self._loss_logged = False
        self._trusted_at = 0.0
        self._painted: tuple[Layout, Size] | None = None
        self._lines: Sequence[str] = ()
        self._screen = b""
        self._layout_failed = False
        self._layout_faults: set[type[Exception]] = set()
        self._sent = b""
        self._refresh_at = 0.0

        self._thread = threading.Thread(target=self._run, name="serial display", daemon=True)
        self._thread.start()

    def show(self, layout: Layout) -> None:
        """Return at once. The mirror's thread calls `layout`, unless a newer one comes first."""
        self._wanted = partial(layout)  # A new object: the same layout may give another screen.
        self._woken.set()

    def wait_shown(self, timeout: float) -> bool:
        """Whether the newest layout was written (for `bridge`, acknowledged) within `timeout`."""
        with self._progress:
            return self._progress.wait_for(lambda: self._shown is self._wanted, timeout)

    def close(self) -> None:
        """Try to deliver the last screen, and return within CLOSE_TIMEOUT in any case."""
        if self._closing.is_set():
            return
        self._closing.set()
        self._woken.set()
        self._thread.join(CLOSE_TIMEOUT)
        if link := self._link:  # the thread is stuck, and will close it when its wait runs out
            link.discard_output()

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_settings(self, dialect: str) -> None:
        check_port(self._port)
        (columns, rows), largest = self._size, self._dialect.largest
        if not (1 <= columns <= largest.columns and 1 <= rows <= largest.rows):
            raise ValueError(
                f"the {dialect} dialect takes 1 to {largest.columns} columns and"
                f" 1 to {largest.rows} rows, not {columns}x{rows}"
            )
        if self._baud not in _BAUDS:
            raise ValueError(f"baud must be from {_BAUDS[0]} to {_BAUDS[-1]}, not {self._baud}")

    def _run(self) -> None:
        self._woken.wait()
        while not self._closing.is_set():
            self._update()
            if self._lost:
                self._closing.wait(RETRY)  # ignores show(), so that presses cost nothing
            elif not self._closing.is_set():
                self._woken.wait(self._refresh_at - time.monotonic())
        if self._shown is not self._wanted and not self._lost:
            self._update()
        self._disconnect()

    def _update(self) -> None:
        try:
            self._deliver()
        except Exception as error:  # pyserial and termios share no base class
            if not isinstance(error, UnresponsiveError):
                self._disconnect()  # at once, or a USB display returns under another name
            if not self._loss_logged:
                log.warning("Serial display %s is unavailable: %s", self._port, error)
            self._lost, self._loss_logged, self._sent = True, True, b""
        else:
            if self._lost:
                # One write proves little: a server that only hangs up takes the first.
                self._lost, self._trusted_at = False, self._refresh_at + REFRESH
            elif self._loss_logged and self._refresh_at >= self._trusted_at:
                log.warning("Serial display %s is back", self._port)
                self._loss_logged = False

    def _deliver(self) -> None:
        if self._link is None:
            self._link = Link(self._port, self._dialect, self._size, self._baud)
        size = self._link.ready()
        self._woken.clear()
        layout = self._wanted
        assert layout is not None  # the thread sleeps until the first show()
        if self._painted != (layout, size):
            self._paint(layout, size)
        if self._screen != self._sent or time.monotonic() >= self._refresh_at:
            if self._link.send(self._screen) != size:
                self._refresh_at = 0.0  # another display has answered: lay out again now
                return
            self._sent, self._refresh_at = self._screen, time.monotonic() + REFRESH
        if not self._layout_failed:
            with self._progress:
                self._shown = layout
                self._progress.notify_all()

    def _paint(self, layout: Layout, size: Size) -> None:
        self._painted = (layout, size)
        try:
            lines = layout(size)
            self._screen = self._dialect.paint(lines, size)
        except Exception as error:
            if type(error) not in self._layout_faults:
                self._layout_faults.add(type(error))
                log.exception("Could not lay out the serial display; it keeps its last screen")
            self._screen = self._dialect.paint(self._lines, size)
            self._layout_failed = True
        else:
            self._lines, self._layout_failed = tuple(lines), False

    def _disconnect(self) -> None:
        if self._link is not None:
            self._link.close()
            self._link = None
