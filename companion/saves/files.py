"""The database's file and its spare copy. Anyone may delete, replace or damage them at any time.

There is one repair for every mishap: take the spare, add what SQL can still read of the file, and
rename the result over it. An intact file is always taken as it is, whoever put it there.
"""

import errno
import fcntl
import gzip
import logging
import os
import shutil
import sqlite3
import tempfile
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import IO, Literal, TypeVar

from companion import durable
from companion.errors import UserError, reason_of
from companion.saves.database import FAULTS, FORMAT, Database
from companion.words.message import Value, say
from companion.words.translator import Translator

FILE_NAME = "games.sqlite3"
SPARE_NAME = "spare.sqlite3.gz"
"""Compressed, so that it wears the card less and has a checksum."""
SCRATCH = "/var/tmp" if os.access("/var/tmp", os.W_OK) else None
"""For large temporary files, as /tmp may be in memory."""
SHORT_WAIT, LONG_WAIT = 0.1, 2.0
"""Seconds given to another program's lock: during play, and when nobody waits for a move."""

State = Literal["intact", "missing", "old", "damaged"]
ResultT = TypeVar("ResultT")

_PAGES_A_STEP = 64
_DISK_FAULTS = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "PERM", "PROTOCOL", "READONLY")
_SMALLEST_GAME = 128
"""In bytes. It bounds the ids that a file can hold."""
_CHANGED_GAME = """
SELECT 1 FROM spare.games AS old JOIN main.games USING (id, uid, touched)
WHERE old.status != 'playing' AND (
    EXISTS (SELECT * FROM spare.games WHERE id = old.id
        EXCEPT SELECT * FROM main.games WHERE id = old.id)
    OR EXISTS (SELECT * FROM spare.moves WHERE game_id = old.id
        EXCEPT SELECT * FROM main.moves WHERE game_id = old.id))
LIMIT 1
"""

log = logging.getLogger(__name__)


def reason_for(fault: BaseException) -> Value:
    """Explain a fault. What SQLite says of damage is left out, as it may quote a seed or a deal."""
    if _is_damage(fault):
        return say("the file is damaged")
    return reason_of(fault)


def temporary_file() -> IO[bytes]:
    """Create a file on the disk that is deleted when it is closed."""
    return tempfile.NamedTemporaryFile(dir=SCRATCH)


def read_copy(path: Path) -> tuple[Database, State]:
    """Return a temporary copy of a file as a repair would leave it, and the state of the file.

    Raises UserError for a newer format, and `FAULTS` if the disk fails.
    """
    if (state := _examine(path, LONG_WAIT, check=False)) == "intact":
        state, copy = "damaged", Database()
        with _unless_damaged():
            with closing(Database(path)) as source:
                # Take the lock first: `backup` would wait for it without end.
                source.executescript("BEGIN; SELECT max(id) FROM games")
                source.backup(copy)
            if verify(copy, path):
                return copy, "intact"
        copy.close()
    return _rebuild(path, state), state


def verify(copy: Database, path: Path) -> bool:
    """Return whether a copy of a file is undamaged, and its finished games match the spare.

    SQLite's check misses a flipped bit inside a value. A game that was rewritten on purpose has
    a new `touched`, so any other difference from the spare is damage.
    """
    with _unless_damaged(), _unpacked_spare(path) as spare:
        if spare:
            copy.execute("ATTACH ? AS spare", (spare,))
            if copy.execute(_CHANGED_GAME).fetchall():
                return False
            copy.execute("DETACH spare")
        return copy.passes_integrity_check()
    return False


def write_spare(copy: IO[bytes], path: Path) -> None:
    """Replace a file's spare with a copy that has been checked."""
    spare = path.with_name(SPARE_NAME)
    with durable.replacing(spare) as draft, gzip.GzipFile("", "wb", 3, draft) as packed:
        shutil.copyfileobj(copy, packed)


class SaveFile:
    """The database of a running box. It locks its folder, and repairs the file when it can.

    `on_change` is called whenever the file may have ceased to hold what was written to it.
    """

    def __init__(self, folder: Path, on_change: Callable[[], None]) -> None:
        self.path, self._journal = folder / FILE_NAME, folder / f"{FILE_NAME}-journal"
        self.failure: Value | None = None
        """Why the file could not be used, since the last write."""
        self._on_change = on_change
        self._database: Database | None = None
        self._state: State = "intact"
        """With any other, `_database` is a repair that has yet to be written."""
        self._checked = self.closed = False
        self._folder: int | None = None
        """The locked descriptor. The lock needs no write, and ends with the process."""
        self._stamp = _stamp(self.path)
        self._unfinished_journal: tuple[int, ...] = ()
        self.spare_is_stale = self._stamp[4:] > _stamp(folder / SPARE_NAME)[4:]

    def close(self) -> None:
        """Close the database, and unlock the folder."""
        self.closed = True
        self._use(None)
        self._unlock_folder()

    def detect_change(self) -> None:
        """Detect that another program has changed or replaced the file."""
        before, self._stamp = self._stamp, _stamp(self.path)
        if self._stamp != before and not self.closed:
            self._checked = False
            self._use(None)
            if before[:4] != self._stamp[:4] and self._unfinished_journal == _stamp(self._journal):
                with suppress(OSError):  # SQLite would roll the old file's pages into the new one.
                    self._journal.unlink()
            self.spare_is_stale = True
            self._on_change()

    def run(
        self, work: Callable[[Database], ResultT], timeout: float = 0, *, write: bool = False
    ) -> ResultT | None:
        """Do `work`, and once more after a repair if it meets damage. Return None if it fails."""
        if self.closed:
            return None
        timeout = timeout or (0 if self.failure else SHORT_WAIT)  # Wait for a lock only once.
        try:
            for is_last_try in (False, True):
                self.detect_change()
                with nullcontext() if is_last_try else _unless_damaged():
                    database = self.open(timeout, write=write)
                    return self._commit(database, work) if write else work(database)
                self.repair()
        except (UserError, *FAULTS) as fault:
            reason = fault.message if isinstance(fault, UserError) else reason_for(fault)
            if not self.failure:
                told = Translator("en")(reason)
                log.warning("Games are not being saved in %s: %s", self.path.parent, told)
            self.failure = reason
            if self._state == "intact":  # The connection may have failed with the disk.
                self._use(None)
        return None

    def open(self, timeout: float, *, write: bool = False) -> Database:
        """Return the database, or for reading an unwritten repair. Raises as `read_copy` does."""
        check = write and not self._checked  # Damage could hide what is about to be written.
        self._lock_folder()
        if not self._database or (check and self._state == "intact"):
            if (state := _examine(self.path, timeout, check=check)) == "intact":
                self._use(Database(self.path))
            else:
                self.repair(state)
            self._checked |= check
        if self._state != "intact":
            with suppress(*() if write else FAULTS):
                self._install()
        assert self._database
        self._database.execute(f"PRAGMA busy_timeout = {1000 * timeout:.0f}")
        return self._database

    def repair(self, state: State = "damaged") -> None:
        """Build what the file should hold. That replaces the file at its next use."""
        self._use(None)
        self._use(_rebuild(self.path, state), state)
        if state == "damaged":
            self._on_change()

    def adopt(self) -> None:
        """Use the checked file that this process has just renamed into place."""
        self._restamp()
        self._use(Database(self.path))
        self._checked = self.spare_is_stale = True

    def copy_to(self, target: Database, lock: threading.RLock) -> bool:
        """Run SQLite's backup, releasing `lock` between its steps. Return whether it succeeded.

        SQLite itself copies what is written meanwhile. If the connection changes, it starts again.
        """

        def copy(source: Database) -> bool:
            def pause(status: int, remaining: int, total: int) -> None:
                if status == sqlite3.SQLITE_BUSY:
                    raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
                if remaining:
                    lock.release()
                    time.sleep(0.001)
                    lock.acquire()
                    if self._database is not source:
                        raise InterruptedError

            with suppress(InterruptedError):
                source.backup(target, pages=_PAGES_A_STEP, progress=pause)
                return True
            return False

        while (copied := self.run(copy)) is False:
            pass
        return bool(copied)

    def _use(self, database: Database | None, state: State = "intact") -> None:
        if self._database:
            self._database.close()
        self._database, self._state = database, state

    def _commit(self, database: Database, work: Callable[[Database], ResultT]) -> ResultT:
        """Do `work` in a transaction, whose commit outlasts a power cut."""
        try:
            with database:  # The journal is truncated, because deleting it would not be synced.
                database.executescript(
                    "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; BEGIN IMMEDIATE"
                )
                result = work(database)
        except sqlite3.OperationalError as fault:
            writable = os.access(self.path, os.W_OK, effective_ids=True)
            if fault.sqlite_errorname == "SQLITE_READONLY" and writable:
                raise sqlite3.DatabaseError("the file is marked as read-only") from None
            raise
        finally:
            journal = _stamp(self._journal)
            self._unfinished_journal = journal if journal and journal[2] else ()
            if _stamp(self.path)[:2] == self._stamp[:2]:
                self._restamp()
        self.failure, self.spare_is_stale = None, True
        return result

    def _install(self) -> None:
        """Rename the repair over the file. A damaged one is first copied to `damaged-N-…`."""
        assert self._database
        with durable.replacing(self.path) as draft:
            with closing(Database(draft.name, draft=True)) as target:
                self._database.backup(target)
            if self._state == "damaged":
                names = (self.path.with_name(f"damaged-{n}-{FILE_NAME}") for n in count(1))
                aside = next(name for name in names if not name.exists())
                with durable.replacing(aside) as kept:
                    shutil.copy(self.path, kept.name)
                log.warning(
                    "The saved games were damaged, and are repaired. The old file is %s", aside
                )
            self._journal.unlink(missing_ok=True)
        self.adopt()

    def _restamp(self) -> None:
        """Record our own write. Its time is set back by 1 ns, so the next write always differs."""
        if (stamp := _stamp(self.path)) and stamp != self._stamp:
            with suppress(OSError):
                os.utime(self.path, ns=(stamp[3] - 1,) * 2)
            self._stamp = _stamp(self.path)

    def _lock_folder(self) -> None:
        """Lock the folder that has this name now, and create it if need be."""
        folder = self.path.parent
        if self._folder is not None and _stamp(self._folder)[:2] == _stamp(folder)[:2]:
            return
        self._unlock_folder()
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._unlock_folder()
            problem = say(
                "Another companion is using the saved games in {folder}. Stop it,"
                " or give another folder with --data.",
                folder=str(folder),
            )
            raise UserError(problem) from None
        for draft in folder.glob(".draft-*"):  # Left by a power cut.
            with suppress(OSError):
                draft.unlink()

    def _unlock_folder(self) -> None:
        if self._folder is not None:
            os.close(self._folder)
        self._folder = None


def _examine(path: Path, timeout: float, *, check: bool) -> State:
    """Return a file's state. Without `check`, only the start of a current one is read."""
    if not path.exists() or not path.stat().st_size:
        return "missing"
    with _unless_damaged(), closing(Database(path, timeout)) as database:
        version = database.format(str(path))
        if version and ((version == FORMAT and not check) or database.passes_integrity_check()):
            return "intact" if version == FORMAT else "old"
    return "damaged"


def _rebuild(path: Path, state: State) -> Database:
    """Return a temporary database: the spare, and all that can be read of the file and is newer."""
    new = Database()
    with nullcontext() if state == "old" else _unpacked_spare(path) as spare:
        if spare:
            with closing(Database(spare)) as source:
                source.backup(new)
    if state == "missing":
        return new
    with closing(Database(path)) as source, new:
        new.execute("BEGIN")
        source.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that is cut short.
        same = "WHERE uid = ? OR (id, setup, started) = (?, ?, ?)"  # A uid can be garbled.
        for game in source.readable_games(path.stat().st_size // _SMALLEST_GAME):
            with _unless_damaged(), suppress(TypeError):
                known = new.game(same, game.uid, game.id, game.setup, game.started)
                if not known or game.touched > known.touched:
                    record = source.with_moves(game)
                    if record.is_whole or state == "old":
                        new.put(record, over=known)
        with _unless_damaged():
            new.save_preferences(source.preferences())
    return new


def _stamp(file: Path | int) -> tuple[int, ...]:
    """Return the device, inode, size, and times of writing and change; or () for no file."""
    try:
        facts = os.stat(file)  # noqa: PTH116  (it may be a descriptor)
    except OSError:
        return ()
    return facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns


def _is_damage(fault: BaseException) -> bool:
    """Return whether the file is at fault, and not the disk. A missing table is damage too."""
    name = getattr(fault, "sqlite_errorname", "").removeprefix("SQLITE_")
    return not (isinstance(fault, OSError) or name.startswith(_DISK_FAULTS))


@contextmanager
def _unless_damaged() -> Iterator[None]:
    """Leave the block if it meets damage. A failing disk still raises."""
    try:
        yield
    except FAULTS as fault:
        if not _is_damage(fault):
            raise


@contextmanager
def _unpacked_spare(path: Path) -> Iterator[str | None]:
    """Yield a temporary file with the spare's database, or None if it is missing or damaged."""
    if not (spare := path.with_name(SPARE_NAME)).is_file():
        yield None
        return
    with temporary_file() as file:
        try:
            with gzip.open(spare) as packed:
                shutil.copyfileobj(packed, file)
            file.flush()
        except (OSError, EOFError, zlib.error) as error:
            if getattr(error, "errno", None) not in (None, errno.EIO):
                raise
            file.seek(0)
        yield file.name if file.tell() else None
