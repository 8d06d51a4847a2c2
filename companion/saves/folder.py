"""Keeps records in a folder: in the database at once, and in spare copies from time to time.

The records are also held in memory. There is one repair for every mishap: merge every copy into
memory, and write again whatever lacks something. A file is replaced or deleted only after that.
"""

import errno
import logging
import os
import shutil
import threading
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion import durable
from companion.errors import UserError, reason_of
from companion.saves import copies
from companion.saves.copies import FILE_NAME, OLD_SPARE_NAME, State
from companion.saves.database import FAULTS, FORMAT, DamageError, Database, database_file, is_damage
from companion.saves.folder_lock import SET_ASIDE, FolderLock
from companion.saves.merge import RecordSet
from companion.saves.record import Allowance, Record
from companion.words.translator import Translator

SPARES_KEPT = 3
SHORT_WAIT, LONG_WAIT = 0.1, 2.0
"""Seconds given to another program's lock: during play, and when nobody waits for a move."""

_PRIVATE = 0o600
_RECORDS_A_STEP = 200
_NEVER = (-1,)
"""A stamp that no file has, so that the file is read again."""

log = logging.getLogger(__name__)


class _Reading(NamedTuple):
    """What a file was, and held, when it was last read."""

    stamp: tuple[int, ...]
    state: State
    held: frozenset[int]


class SaveFolder:
    """The records of a running box. With no path, they are kept only in memory.

    Raises UserError if another box has the folder, or its database is of a newer format.
    Any thread may use it. Hold `lock` to read `records`.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.records = RecordSet()
        """Until `read_all` has run, it lacks most of the games that are over."""
        self.is_read = path is None
        self.failure: BaseException | None = None
        """Why the database could not be written, since it last was."""
        self._spare_lock = threading.Lock()
        self._database: Database | None = None
        self._stamp: tuple[int, ...] = ()
        """The database's file as this process left it."""
        self._unsaved: set[str] = set()
        self._readings: dict[Path, _Reading] = {}
        self._folder_lock = FolderLock()
        self._closed = False
        if path:
            try:
                with suppress(*FAULTS):
                    self._open()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        """Close the database, and unlock the folder."""
        with self._spare_lock, self.lock:
            self._closed = True
            self._disconnect()
            self._folder_lock.release()

    @property
    def all_saved(self) -> bool:
        """Whether nothing is waiting to be written."""
        return not (self.path and self._unsaved)

    def write(self, records: Iterable[Record] = (), timeout: float = 0) -> bool:
        """Add records, and write all that is waiting. Return `all_saved`."""
        with self.lock:
            self._unsaved.update(each.id for each in records if self.records.add(each))
            self.follow_the_file()
            if not (self.all_saved or self._closed) and self._store(self._unsaved, timeout):
                self._unsaved = set()
            return self.all_saved

    def follow_the_file(self) -> bool:
        """Merge the database if another program has changed it, and return whether one had."""
        with self.lock:
            if changed := bool(self._database) and _stamp(self._file) != self._stamp:
                self._disconnect()
                self._readings[self._file] = _Reading(_NEVER, "unreadable", frozenset())
                with suppress(UserError, *FAULTS):  # The write that follows reports it.
                    self.read_all()
                self._unsaved.update(self._lacking())
            return changed

    def test_writing(self) -> BaseException | None:
        """Write what is waiting, and one record again. Return what prevents that, if anything."""
        with self.lock:
            last = [each.id for each in self.records][-1:]
            if self._store({*self._unsaved, *last}):
                self._unsaved = set()
            return self.failure

    def read_all(self, *, again: Collection[Path] = ()) -> None:
        """Merge every copy that has changed since it was read, and those named in `again`."""
        if not self.path:
            return
        paths = copies.copies_in(self.path)
        stamps = {path: _stamp(path) for path in paths}
        known = {path: reading.stamp for path, reading in self._readings.copy().items()}
        changed = [path for path in paths if path in again or known.get(path) != stamps[path]]
        for copy in copies.read_copies(changed, self.lock):
            self._merge(copy.records)
            held = frozenset(hash(each.packed) for each in copy.records)
            stamp = _NEVER if copy.state == "unreadable" else stamps[copy.path]
            self._readings[copy.path] = _Reading(stamp, copy.state, held)
        self.is_read = True

    def update_copies(self, *, thorough: bool = False) -> bool:
        """Check the database, and bring it and the spare up to date. Return whether the spare is.

        It holds `lock` only for short steps, unless the database needs repair. With `thorough`,
        spares that were intact are read again.
        """
        with self._spare_lock:
            if not self.path or self._closed:
                return True
            try:
                self.read_all(again=copies.copies_in(self.path) if thorough else [self._file])
                self._catch_up()
                self._write_spare(self._snapshot())
            except (UserError, *FAULTS) as fault:
                if not self.failure:
                    log.warning("The spare copy in %s was not updated: %s", self.path, _why(fault))
                return False
            return True

    def add_all(self, records: Sequence[Record]) -> int:
        """Add many records, all or none, while play goes on. Return how many more games there are.

        They are safe once a spare has them, since the spares are merged after every start.
        Raises UserError or `FAULTS`.
        """
        with self._spare_lock:
            self.read_all()
            merged = RecordSet(self._snapshot())
            games = len(merged.games())
            changed = {each.id: 0 for each in records if merged.add(each)}
            self._write_spare(list(merged))
            self._merge([each for one in changed for each in merged.versions(one)])
            self._catch_up()
            return max(0, len(merged.games()) - games)

    @cached_property
    def _file(self) -> Path:
        assert self.path
        return self.path / FILE_NAME

    def _snapshot(self) -> list[Record]:
        with self.lock:
            return list(self.records)

    def _merge(self, records: Sequence[Record]) -> None:
        for start in range(0, len(records), _RECORDS_A_STEP):
            with self.lock:
                for record in records[start : start + _RECORDS_A_STEP]:
                    self.records.add(record)

    # The database

    def _open(self) -> None:
        """Read only what a start needs, unless that shows damage or an out-of-date database."""
        with suppress(OSError):
            self._folder_lock.take(self._file.parent)
        with suppress(*FAULTS):
            self._connect()
            assert self._database
            assert self.path
            rows = self._database.needed_at_the_start() if self._database.format() == FORMAT else []
            starts = (copies.start_of_spare(path) for path in copies.spares_in(self.path))
            expected = [record for start in starts for record in start]
            for record_id in {record.id for record in expected}:
                rows += self._database.versions(record_id)
            found = [copies.record_in(row, Allowance()) for row in dict.fromkeys(rows)]
            stored = RecordSet(filter(None, found))
            if found and all(found) and all(map(stored.holds, expected)):
                self.records = stored
                if not (self.path / OLD_SPARE_NAME).exists():
                    return
        self._disconnect()
        self.read_all()
        self._catch_up()

    def _catch_up(self) -> None:
        """Write what the database lacked when it was last read, in short steps."""
        state, lacking = self._readings[self._file].state, self._lacking()
        with self.lock:
            if state != "intact":
                self._disconnect()
                self._store(())
                return
        for start in range(0, len(lacking), _RECORDS_A_STEP):
            with self.lock:
                if not self._store(lacking[start : start + _RECORDS_A_STEP]):
                    return
            time.sleep(0.001)  # A lock is not fair, so give a waiting move its turn.

    def _lacking(self) -> list[str]:
        held = self._readings[self._file].held
        return list({each.id: 0 for each in self._snapshot() if hash(each.packed) not in held})

    def _store(self, ids: Collection[str], timeout: float = 0) -> bool:
        """Write these records, repairing the database if need be. Return whether it worked."""
        timeout = timeout or (0 if self.failure else SHORT_WAIT)  # Wait for a lock only once.
        try:
            if not self._database or _stamp(self._file) != self._stamp:
                self._reconnect(timeout)
            assert self._database
            try:
                self._database.execute(f"PRAGMA busy_timeout = {1000 * timeout:.0f}")
                self._database.write(each for one in ids for each in self.records.versions(one))
            except FAULTS as fault:
                if not is_damage(fault):
                    raise
                self.read_all(again=[self._file])
                self._rebuild(damaged=True)
        except (UserError, *FAULTS) as fault:
            if not self.failure:
                log.warning("Games are not being saved in %s: %s", self.path, _why(fault))
            self.failure = fault
            self._disconnect()  # The connection may have failed with the disk.
            return False
        self.failure, self._stamp = None, _stamp(self._file)
        return True

    def _reconnect(self, timeout: float) -> None:
        """Read whatever file now has the database's name, and replace it unless it is intact."""
        self._disconnect()
        self._folder_lock.take(self._file.parent)
        if self._file.exists():  # If another program has locked it, give up at once.
            self._connect(timeout)
            assert self._database
            try:
                self._database.format()
            except FAULTS as fault:
                if not is_damage(fault):
                    raise
        self.read_all()
        state = self._readings[self._file].state
        if state == "unreadable":
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        if state != "intact":
            self._rebuild(damaged=state == "damaged")

    def _rebuild(self, *, damaged: bool) -> None:
        """Rename a new database, with every record, over the file."""
        self._disconnect()
        with durable.replacing(self._file, mode=_PRIVATE) as draft:
            draft.write(database_file(sorted(self.records, key=lambda each: each.recency)))
            draft.flush()
            if damaged:
                with durable.replacing(_name_aside(self._file), mode=_PRIVATE) as aside:
                    shutil.copyfile(self._file, aside.name)
                log.warning("%s was damaged. It is repaired, and the old file is kept.", self._file)
            self._file.with_name(f"{FILE_NAME}-journal").unlink(missing_ok=True)
        self._connect()

    def _connect(self, timeout: float = LONG_WAIT) -> None:
        self._stamp, self._database = _stamp(self._file), Database(self._file, timeout)

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    # The spare copies

    def _write_spare(self, records: list[Record]) -> None:
        """Make a spare of `records`, which hold all that the copies held, and retire the oldest."""
        assert self.path
        spares, held = copies.spares_in(self.path), frozenset(hash(each.packed) for each in records)
        newest = self._readings.get(spares[0]) if spares else None
        if records and not (newest and (newest.state, newest.held) == ("intact", held)):
            number = copies.spare_number(spares[0]) + 1 if spares else 1
            spares.insert(0, path := self.path / f"spare-{number}-{os.urandom(4).hex()}.jsonl.gz")
            # A start reads only as far as the first game.
            records.sort(key=lambda each: (not each.game, each.recency), reverse=True)
            with durable.replacing(path, mode=_PRIVATE) as draft:
                draft.writelines(each.packed for each in records)
                draft.flush()
                with Path(draft.name).open("rb") as written:
                    if any(written.read(len(each.packed)) != each.packed for each in records):
                        raise DamageError
            self._readings[path] = _Reading(_stamp(path), "intact", held)
        self._retire([*spares, self.path / OLD_SPARE_NAME])

    def _retire(self, spares: list[Path]) -> None:
        """Set damaged spares aside, and delete the oldest. Any that was not read is left alone."""
        kept = 0
        for path in spares:
            reading = self._readings.get(path)
            if not reading or reading.stamp != _stamp(path):
                continue
            kept += reading.state == "intact"
            if reading.state == "damaged":
                path.rename(_name_aside(path))
                log.warning("%s was damaged. It is replaced, and the old file is kept.", path)
            elif reading.state == "old" or (reading.state == "intact" and kept > SPARES_KEPT):
                path.unlink()
            else:
                continue
            del self._readings[path]


def _name_aside(path: Path) -> Path:
    names = (path.with_name(f"{SET_ASIDE}{number}-{path.name}") for number in count(1))
    return next(name for name in names if not name.exists())


def _why(fault: BaseException) -> str:
    """Explain a fault. What SQLite says of damage is left out, as it may quote a seed or a deal."""
    if isinstance(fault, UserError):
        return Translator("en")(fault.message)
    return "the file is damaged" if is_damage(fault) else reason_of(fault)


def _stamp(file: Path) -> tuple[int, ...]:
    """Return the device, inode, size, and times of writing and change; or () for no file."""
    try:
        facts = file.stat()
    except OSError:
        return ()
    return facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns
