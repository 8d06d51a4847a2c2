"""Checks and opens a display's port, a device path or a pyserial URL, and writes screens to it."""

import errno
import io
import re
import select
import time
from contextlib import suppress
from enum import StrEnum
from urllib.parse import urlsplit

import serial

from firmware_bridge import frames
from firmware_bridge.dialects import Dialect
from firmware_bridge.screen import Size

TIMEOUT = 1.0
"""Seconds for which a display may neither read nor answer before it counts as lost."""

_BITS_PER_BYTE = 10  # with the start and stop bits
_SHORTEST_SLEEP = 0.02
_LONGEST_ANSWER = 128
_MAX_STRAY_LINES = 16


class PortProblem(StrEnum):
    """Why a port cannot be opened."""

    MISSING = "missing"
    PERMISSION = "permission"
    BUSY = "busy"
    UNUSABLE = "unusable"  # it is there, but does not work as a serial port


_PROBLEMS = {
    **dict.fromkeys((errno.EACCES, errno.EPERM), PortProblem.PERMISSION),
    **dict.fromkeys((errno.EBUSY, errno.EAGAIN), PortProblem.BUSY),
    **dict.fromkeys((errno.ENOENT, errno.ENODEV, errno.ENXIO), PortProblem.MISSING),
}


def probe(port: str) -> PortProblem | None:
    """Why `port` cannot be opened now, or None if it can. A malformed URL raises ValueError."""
    check_port(port)
    try:
        open_port(port, baud=9600).close()
    except OSError as error:
        if error.errno is None and _scheme(port):  # nobody listens there, or nothing matches
            return PortProblem.MISSING
        return _PROBLEMS.get(error.errno or 0, PortProblem.UNUSABLE)
    return None


def check_port(port: str) -> None:
    """Raise ValueError if `port` could never be opened, whatever is plugged in."""
    if not port or not port.isprintable():
        raise ValueError(f"{port!r} is not a serial port: give a device path or a pyserial URL")
    try:
        unopened, scheme = serial.serial_for_url(port, do_not_open=True), _scheme(port)
        if scheme in ("socket", "rfc2217") and not (
            urlsplit(port).hostname and urlsplit(port).port
        ):
            raise ValueError(f"expected {scheme}://HOST:PORT")
        if scheme in ("socket", "rfc2217", "loop"):  # these read their options only when they open
            unopened.from_url(port)  # type: ignore[attr-defined]
        if not unopened.port:
            raise ValueError("it names no device")
    except (OSError, ValueError, TypeError, LookupError, re.error) as error:
        if _scheme(port) == "hwgrep" and isinstance(error, serial.SerialException):
            return  # a good pattern that matches no device yet
        # pyserial stumbles while wording some refusals; the error before that one has the cause.
        cause = error.__context__ if isinstance(error.__context__, ValueError) else error
        reason = "an option has a bad value" if isinstance(cause, TypeError | KeyError) else cause
        raise ValueError(f"{port!r} is not a valid serial URL: {reason}") from error


def open_port(port: str, baud: int) -> serial.Serial:
    """Open a port for this process alone."""
    # RFC 2217 refuses a write timeout; its socket has one of its own.
    write_timeout = None if _scheme(port) == "rfc2217" else TIMEOUT
    return serial.serial_for_url(
        port, baudrate=baud, timeout=TIMEOUT, write_timeout=write_timeout, exclusive=True
    )


def _scheme(port: str) -> str:
    scheme, separator, _ = port.partition("://")
    return scheme.lower() if separator else ""


class UnresponsiveError(Exception):
    """The port works but the display does not. The port stays open: reopening resets an Arduino."""


class Link:
    """An open connection to a display. Its calls block, so only the mirror's thread makes them."""

    def __init__(self, port: str, dialect: Dialect, size: Size, baud: int) -> None:
        self._serial = open_port(port, baud)
        self._answers = dialect.answers
        self._greeting = dialect.greeting
        self._limit = size
        self._size = None if dialect.answers else size
        self._seconds_per_byte = _BITS_PER_BYTE / baud
        self._wire_free_at = 0.0

    def ready(self) -> Size:
        """Wait until a screen would leave at once, and return the size to lay it out for.

        Nothing is ever queued behind an older screen, so a slow display skips screens.
        """
        time.sleep(max(0.0, self._wire_free_at - time.monotonic()))
        self._serial.reset_input_buffer()  # keys typed on a terminal, start-up banners
        if not (self._drained() and self._writable()):
            raise UnresponsiveError("it has stopped reading")
        if self._size is None:
            self._write(frames.ASK)
            self._size = self._announced_size()
        return self._size

    def send(self, screen: bytes) -> Size:
        """Write `screen`, and return the display's size, which may just have changed."""
        self._write(self._greeting + screen)
        self._greeting = b""
        if self._answers:
            self._size = None  # so that it is asked again if no answer comes
            self._size = self._announced_size()
        return self._size or self._limit

    def discard_output(self) -> None:
        """Drop what has not left yet, for which Linux would wait 30 s on closing.

        Any thread may call this.
        """
        if isinstance(self._serial, serial.Serial):  # a device, where this cannot block
            with suppress(Exception):
                self._serial.reset_output_buffer()

    def close(self) -> None:
        """Close the port, without waiting for a stalled display."""
        with suppress(Exception):  # an unplugged port fails in several unrelated ways
            if not self._drained():
                self.discard_output()
        with suppress(Exception):
            self._serial.close()

    def _write(self, data: bytes) -> None:
        self._wire_free_at = time.monotonic() + len(data) * self._seconds_per_byte
        try:
            self._serial.write(data)
        except serial.SerialTimeoutException:
            raise UnresponsiveError("it has stopped reading") from None

    def _drained(self) -> bool:
        # Not flush(): that waits for ever on a stalled display.
        deadline = time.monotonic() + TIMEOUT
        while queued := getattr(self._serial, "out_waiting", 0):
            time_left = deadline - time.monotonic()
            if time_left <= 0:
                return False
            time.sleep(min(time_left, max(_SHORTEST_SLEEP, queued * self._seconds_per_byte)))
        return True

    def _writable(self) -> bool:
        # On a full buffer pyserial's write() spins, taking the processor from the game.
        try:
            descriptor = self._serial.fileno()
        except io.UnsupportedOperation:
            return True
        return bool(select.select([], [descriptor], [], TIMEOUT)[1])

    def _announced_size(self) -> Size:
        deadline = time.monotonic() + TIMEOUT
        for _ in range(_MAX_STRAY_LINES):
            line = self._serial.read_until(b"\n", _LONGEST_ANSWER)
            if announced := frames.read_announcement(line):
                version, size = announced
                if version != frames.VERSION:
                    raise UnresponsiveError(
                        f"its firmware speaks version {version} of the bridge protocol,"
                        f" not {frames.VERSION}"
                    )
                return Size(*map(min, size, self._limit))
            if time.monotonic() >= deadline:
                break
        raise UnresponsiveError("the bridge firmware does not answer")
