"""Replaces a file so that a power cut at any moment leaves it whole, either old or new.

It imports only the standard library, because root runs it alone: `python3 durable.py SOURCE PATH`.
PATH is then a program if SOURCE is one.
"""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def replace(path: Path, content: bytes, *, mode: int | None = None) -> None:
    """Write `content` to the disk. Missing folders are made, and a link stays a link.

    Without `mode`, the file keeps its permissions. After an error, the old file is as it was.
    """
    with replacing(path, mode=mode) as draft:
        draft.write(content)


@contextmanager
def replacing(path: Path, *, mode: int | None = None) -> Iterator[BinaryIO]:
    """Like `replace`, for content that is too large for memory: yield the draft to be filled."""
    path = Path(os.path.realpath(path))
    _make_folder(path.parent)
    if mode is None and path.exists():
        mode = stat.S_IMODE(path.stat().st_mode)
    draft = path.with_name(f".draft-{os.urandom(6).hex()}")
    permissions = 0o666 if mode is None else mode
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, permissions)) as file:
        try:
            if mode is not None:
                with suppress(PermissionError):  # FAT has one mode for all its files.
                    os.fchmod(file.fileno(), mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
            _rename(draft, file.fileno(), path)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise


def _rename(draft: Path, descriptor: int, path: Path) -> None:
    """Rename in an order that is safe on FAT, which holds the boot files and has no journal.

    There a name's entry says where the content is, and is written by syncing the file, not its
    folder. The old content is freed when it is last closed, so it is held open until then.
    """
    with ExitStack() as held:
        folder = held.enter_context(_opened(path.parent))
        # A new name must not reach the disk before it points at something. An old one must not
        # point at the content while the draft's name still does.
        order = (folder, descriptor) if path.exists() else (descriptor, folder)
        with suppress(FileNotFoundError, PermissionError):
            held.enter_context(_opened(path))
        draft.replace(path)
        for each in order:
            os.fsync(each)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        with _opened(folder.parent) as parent:
            os.fsync(parent)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


if __name__ == "__main__":
    os.umask(0o022)  # sudo passes on the user's, but the system's files are for all to read.
    try:
        source, target = map(Path, sys.argv[1:])
        is_program = source.stat().st_mode & stat.S_IXUSR
        replace(target, source.read_bytes(), mode=0o755 if is_program else None)
    except OSError as error:
        sys.exit(error.strerror)
