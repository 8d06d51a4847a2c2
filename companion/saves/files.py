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
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Literal

from companion import durable
from companion.errors import UserError
from companion.saves.database import FAULTS, FORMAT, Database
from companion.words.message import Value, say

FILE_NAME = "games.sqlite3"
SPARE_NAME = "spare.sqlite3.gz"
"""Compressed, so that it wears the card less and has a checksum."""
SCRATCH = "/var/tmp" if os.access("/var/tmp", os.W_OK) else None
"""For large temporary files, as /tmp may be in memory."""

State = Literal["intact", "missing", "old", "damaged"]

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
"""

log = logging.getLogger(__name__)


def is_damage(fault: BaseException) -> bool:
    """Return whether the file is at fault, and not the disk. A missing table is damage too."""
    name = getattr(fault, "sqlite_errorname", "").removeprefix("SQLITE_")
    return not (isinstance(fault, OSError) or name.startswith(_DISK_FAULTS))


def reason_for(fault: BaseException) -> Value:
    """Explain a fault. What SQLite says of damage is left out, as it may quote a seed or a deal."""
    if is_damage(fault):
        return say("the file is damaged")
    return getattr(fault, "strerror", None) or str(fault)


def temporary_file() -> IO[bytes]:
    """Create a file on the disk that is deleted when it is closed."""
    return tempfile.NamedTemporaryFile(dir=SCRATCH)


def open_file(path: Path, spare: Path | None, *, check: bool) -> tuple[Database, State]:
    """Open an intact file, or build a temporary copy of what any other should hold.

    Raises UserError for a newer format, and `FAULTS` if the disk fails.
    """
    if not path.exists() or not path.stat().st_size:
        return rebuild(None, spare), "missing"
    with unless_damaged(), ExitStack() as opened:
        database = opened.enter_context(closing(Database(path)))
        version = database.format(str(path))
        if version == FORMAT and (not check or database.passes_integrity_check()):
            opened.pop_all()
            return database, "intact"
        if version == 1 and database.passes_integrity_check():
            return rebuild(path, None, keep_garbled=True), "old"
    return rebuild(path, spare), "damaged"


def rebuild(path: Path | None, spare: Path | None, *, keep_garbled: bool = False) -> Database:
    """Return a temporary database: the spare, and all that can be read of `path` and is newer."""
    new = Database()
    with _unpacked(spare) as unpacked:
        if unpacked:
            with closing(Database(unpacked)) as source:
                source.connection.backup(new.connection)
    if not path:
        return new
    with closing(Database(path)) as source, new.transaction():
        source.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that is cut short.
        for row in source.readable_rows(path.stat().st_size // _SMALLEST_GAME):
            with unless_damaged(), suppress(TypeError):
                same = "WHERE uid = ? OR (id, setup, started) = (?, ?, ?)"  # A uid can be garbled.
                known = new.row(same, row.uid, row.id, row.setup, row.started)
                if not known or row.touched > known.touched:
                    record = source.record(row)
                    if record.is_whole or keep_garbled:
                        new.put(record, over=known)
        with unless_damaged():
            new.prefer(source.preferences())
    return new


def verify(copy: Database, spare: Path) -> bool:
    """Return whether a copy is undamaged, and its finished games match the spare.

    SQLite's check misses a flipped bit inside a value. A game that was rewritten on purpose has
    a new `touched`, so any other difference from the spare is damage.
    """
    with unless_damaged(), _unpacked(spare) as unpacked:
        if not unpacked:
            return copy.passes_integrity_check()
        copy.execute("ATTACH ? AS spare", (str(unpacked),))
        changed = copy.execute(f"{_CHANGED_GAME} LIMIT 1").fetchall()
        copy.execute("DETACH spare")
        return not changed and copy.passes_integrity_check()
    return False


def write_spare(copy: IO[bytes], spare: Path) -> None:
    """Replace the spare with a database's file that has been checked."""
    with durable.replacing(spare) as draft, gzip.GzipFile("", "wb", 3, draft) as packed:
        shutil.copyfileobj(copy, packed)


def read_copy(path: Path) -> Database:
    """Return a temporary copy of all the games, as a repair would leave them. Raises `FAULTS`."""
    spare, copy = path.with_name(SPARE_NAME), Database()
    database, state = open_file(path, spare, check=False)
    if state == "intact":
        with closing(database), unless_damaged():
            database.execute("BEGIN")
            database.number("max(id)")  # Takes the lock, for which `backup` would wait without end.
            database.connection.backup(copy.connection)
            database.close()
            if verify(copy, spare):
                return copy
        database, state = rebuild(path, spare), "damaged"
    copy.close()
    if state == "damaged":
        if not database.number("max(id)"):
            database.close()
            raise sqlite3.DatabaseError("nothing can be read")
        log.warning("%s is damaged. These are the games that can be read.", path)
    return database


class SaveFile:
    """The database of a running box. It locks its folder, and repairs the file when it can.

    Call `detect_change` before each use. Its methods raise as `open_file` does.
    """

    def __init__(self, folder: Path) -> None:
        self.path, self.spare = folder / FILE_NAME, folder / SPARE_NAME
        self.database: Database | None = None
        self.generation = 0
        """Goes up whenever the file may have ceased to hold what was written to it."""
        self._journal = folder / f"{FILE_NAME}-journal"
        self._folder: int | None = None
        """The locked descriptor. The lock needs no write, and ends with the process."""
        self._stamp = _stamp(self.path)
        self._unfinished_journal: tuple[int, ...] = ()
        self._state: State = "intact"
        self._checked = False

    @property
    def spare_is_stale(self) -> bool:
        """Whether the file has changed since the spare was written."""
        return _stamp(self.path)[4:] > _stamp(self.spare)[4:]

    def close(self) -> None:
        """Close the database, and unlock the folder."""
        self.disconnect()
        self._unlock()

    def detect_change(self) -> None:
        """Detect that another program has changed or replaced the file."""
        before, self._stamp = self._stamp, _stamp(self.path)
        if self._stamp != before:
            self.generation += 1
            self._checked = False
            self.disconnect()
            if before[:4] != self._stamp[:4] and self._unfinished_journal == _stamp(self._journal):
                with suppress(OSError):  # SQLite would roll the old file's pages into the new one.
                    self._journal.unlink()

    def open(self, timeout: float, *, to_write: bool = False) -> Database:
        """Return the database. If a repair cannot be written, its games can still be read."""
        self._lock()
        check = to_write and not self._checked  # Damage could hide what is about to be written.
        if check:
            self.reconnect()
        if not self.database:
            self.database, self._state = open_file(self.path, self.spare, check=check)
            self._checked |= check
            self.generation += self._state == "damaged"
        if self._state != "intact":
            with suppress(*() if to_write else FAULTS):
                self._install(self.database)
        self.database.execute(f"PRAGMA busy_timeout = {1000 * timeout:.0f}")
        return self.database

    @contextmanager
    def writing(self, timeout: float) -> Iterator[Database]:
        """Yield the database in a transaction, whose commit outlasts a power cut."""
        database = self.open(timeout, to_write=True)
        try:
            database.execute("PRAGMA journal_mode = TRUNCATE")  # Deleting a journal is not synced.
            database.execute("PRAGMA synchronous = FULL")
            with database.transaction():
                yield database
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

    def mark_corrupt(self) -> None:
        """Have the file repaired at its next use."""
        self.disconnect()
        self.database, self._state = rebuild(self.path, self.spare), "damaged"
        self.generation += 1

    def disconnect(self) -> None:
        """Close the connection. The next use opens another."""
        if self.database:
            self.database.close()
        self.database, self._state = None, "intact"

    def reconnect(self) -> None:
        """Drop a connection that may have failed with the disk. An unwritten repair is kept."""
        if self._state == "intact":
            self.disconnect()

    def adopt(self) -> None:
        """Use the checked file that this process has just renamed into place."""
        self.disconnect()
        self._restamp()
        self.database, self._checked = Database(self.path), True

    def _install(self, rebuilt: Database) -> None:
        with durable.replacing(self.path) as draft:
            with closing(Database.draft(draft.name)) as target:
                rebuilt.connection.backup(target.connection)
            if self._state == "damaged":
                self._set_aside()
            self._journal.unlink(missing_ok=True)
        self.adopt()

    def _set_aside(self) -> None:
        """Link the damaged file as `damaged-N-…`. A rename would leave a moment with no file."""
        names = (self.path.with_name(f"damaged-{number}-{FILE_NAME}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            aside.hardlink_to(self.path.resolve())
        except OSError:  # FAT has no links.
            with durable.replacing(aside) as draft, self.path.open("rb") as damaged:
                shutil.copyfileobj(damaged, draft)
        log.warning("The saved games were damaged, and are repaired. The old file is %s", aside)

    def _restamp(self) -> None:
        """Record our own write. Its time is set back by 1 ns, so the next write always differs."""
        if (stamp := _stamp(self.path)) and stamp != self._stamp:
            with suppress(OSError):
                os.utime(self.path, ns=(stamp[3] - 1,) * 2)
            self._stamp = _stamp(self.path)

    def _lock(self) -> None:
        """Lock the folder that has this name now, and create it if need be."""
        folder = self.path.parent
        if self._folder is not None and _stamp(self._folder)[:2] == _stamp(folder)[:2]:
            return
        self._unlock()
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._unlock()
            problem = say(
                "Another companion is using the saved games in {folder}. Stop it,"
                " or give another folder with --data.",
                folder=str(folder),
            )
            raise UserError(problem) from None
        for draft in folder.glob(".draft-*"):  # Left by a power cut.
            with suppress(OSError):
                draft.unlink()

    def _unlock(self) -> None:
        if self._folder is not None:
            os.close(self._folder)
        self._folder = None


def _stamp(file: Path | int) -> tuple[int, ...]:
    """Return the device, inode, size, and times of writing and change; or () for no file."""
    try:
        facts = os.stat(file)  # noqa: PTH116  (it may be a descriptor)
    except OSError:
        return ()
    return facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns


@contextmanager
def unless_damaged() -> Iterator[None]:
    """Leave the block if it meets damage. A failing disk still raises."""
    try:
        yield
    except FAULTS as fault:
        if not is_damage(fault):
            raise


@contextmanager
def _unpacked(spare: Path | None) -> Iterator[Path | None]:
    """Yield a temporary file with the spare's database, or None if it is missing or damaged."""
    if not (spare and spare.is_file()):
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
        yield Path(file.name) if file.tell() else None
