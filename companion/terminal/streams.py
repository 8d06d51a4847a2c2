"""Standard streams that are closed, full, or not in UTF-8."""

import codecs
import errno
import fcntl
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from companion.errors import UserError
from companion.words.message import Message, say
from firmware_bridge.screen import plain

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def forgive_missing_letters() -> None:
    """Write the nearest plain letter for one that the terminal's encoding lacks."""
    codecs.register_error("lookalike", _lookalike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.encoding.lower().startswith("utf"):
            stream.reconfigure(errors="lookalike")


def check_for_the_pipe() -> None:
    """Raise UserError if standard input or output is closed."""
    if not _is_open(sys.stdin, unless=os.O_WRONLY):
        raise UserError(say("--pipe reads standard input, which is closed. Connect it."))
    if not _is_open(sys.stdout, unless=os.O_RDONLY):
        raise UserError(say("--pipe writes to standard output, which is closed. Connect it."))


def failure_to_write(error: OSError) -> Message | None:
    """Return a message if standard output is what failed, and stop writing to it."""
    try:
        if sys.stdout:
            sys.stdout.flush()  # What could not be written is still in the buffer.
    except OSError:
        with suppress(OSError):  # Or Python would try again as it exits, and complain itself.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    else:
        if error.filename or error.errno not in _NO_ROOM:
            return None
    return say("Cannot write the output: {reason}.", reason=error.strerror or "")


def _is_open(stream: TextIO | None, *, unless: int) -> bool:
    try:
        return stream is not None and fcntl.fcntl(stream, fcntl.F_GETFL) & os.O_ACCMODE != unless
    except io.UnsupportedOperation:  # It is in memory.
        return True


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return plain(error.object[error.start : error.end]), error.end
