"""Gives one box at a time the folder of saved games, and tidies it for that box."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

from companion.errors import UserError
from companion.saves.copies import FILE_NAME
from companion.words.message import say

DRAFT = ".draft-"
"""How the name of every temporary file or folder begins. The next start deletes them."""
SET_ASIDE = "damaged-"


class FolderLock:
    """The lock needs no write, and ends with the process."""

    def __init__(self) -> None:
        self._descriptor: int | None = None

    def take(self, folder: Path) -> None:
        """Lock the folder that has this name now, and create it if need be.

        Raises UserError if another box has it, or OSError.
        """
        folder.mkdir(0o700, parents=True, exist_ok=True)
        held = self._descriptor
        if held is not None and os.path.samestat(os.fstat(held), folder.stat()):
            return
        self.release()
        self._descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.release()
            problem = say(
                "Another companion is using the saved games in {folder}. Stop it,"
                " or give another folder with --data.",
                folder=str(folder),
            )
            raise UserError(problem) from None
        for path in folder.iterdir():
            with suppress(OSError):
                _tidy(path)

    def release(self) -> None:
        """Unlock the folder, if it is locked."""
        if self._descriptor is not None:
            os.close(self._descriptor)
        self._descriptor = None


def _tidy(path: Path) -> None:
    """Delete what a kill left half written, and make the files of earlier releases private."""
    if path.name.startswith(DRAFT) and path.is_dir():
        shutil.rmtree(path)
    elif path.name.startswith(DRAFT):
        path.unlink()
    elif path.name.startswith((FILE_NAME, "spare", SET_ASIDE)) and path.stat().st_mode & 0o077:
        path.chmod(path.stat().st_mode & 0o700)
