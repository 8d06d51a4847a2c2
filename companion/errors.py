"""The error that people see instead of a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.words.message import Message, say


class UserError(Exception):
    """Something that the user can put right. The command prints it and exits with status 2."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def reason_of(error: BaseException) -> str:
    """Return an error's text, without the number and the file's name that an OSError adds."""
    return getattr(error, "strerror", None) or str(error)


def cannot_write(path: Path, reason: str) -> UserError:
    """Return the error for a file that could not be written."""
    return UserError(say("Cannot write {file}: {reason}.", file=str(path), reason=reason))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn an OSError into the UserError of `cannot_write`."""
    try:
        yield
    except OSError as error:
        raise cannot_write(path, reason_of(error)) from None
