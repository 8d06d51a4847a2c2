"""Reads all that can be read of the database and the spare copies, and changes none of them."""

import os
import re
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from companion.saves.database import FAULTS, FORMAT, DamageError, Database, Row, is_damage, row_of
from companion.saves.record import Allowance, Record, scan, unpack

FILE_NAME = "games.sqlite3"
OLD_SPARE_NAME = "spare.sqlite3.gz"
"""The one spare copy of release 0.3.0: a database of format 2, compressed."""
SPARE_NAME = re.compile(r"spare-([0-9]{1,15})-[0-9a-f]+\.jsonl\.gz")
"""A spare copy is its packed records, one after another. The newest has the highest number.

A random tag follows it, so that unpacking another box's folder here overwrites none.
"""

State = Literal["intact", "old", "missing", "damaged", "unreadable"]
"""An old copy is an intact one of an earlier format. If one is unreadable, the disk is at fault."""

_CHUNK = 16 * 1024


@dataclass
class Copy:
    """What one file holds."""

    path: Path
    state: State = "intact"
    records: list[Record] = field(default_factory=list)
    fault: BaseException | None = None

    def take(self, found: Iterable[Record | None]) -> None:
        """Keep records. None stands for something that could not be read."""
        for record in found:
            if record:
                self.records.append(record)
            elif self.state != "unreadable":
                self.state = "damaged"

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Leave the block at a fault, and keep what was read before it."""
        try:
            yield
        except FAULTS as fault:
            self.state, self.fault = "damaged" if is_damage(fault) else "unreadable", fault


def spare_number(path: Path) -> int:
    """Return a spare copy's generation, or 0 for any other file."""
    return int(found[1]) if (found := SPARE_NAME.fullmatch(path.name)) else 0


def spares_in(folder: Path) -> list[Path]:
    """List a folder's spare copies in the current format, the newest first."""
    return sorted(filter(spare_number, folder.glob("spare-*")), key=spare_number, reverse=True)


def copies_in(folder: Path) -> list[Path]:
    """List where a folder may have copies. Of two rows with no checksum, the old spare's wins."""
    return [folder / OLD_SPARE_NAME, folder / FILE_NAME, *spares_in(folder)]


def read_copies(
    paths: Iterable[Path],
    lock: AbstractContextManager[object] | None = None,
    allowance: Callable[[], Allowance] = Allowance,
) -> Iterator[Copy]:
    """Read each file, and yield the damaged ones last. Raises NewerFormatError or TooLargeError.

    The database is read in steps, each under `lock`.
    """
    damaged = []
    for path in paths:
        copy = Copy(path)
        with copy.noting_faults():
            _read(copy, lock or nullcontext(), allowance)
        if copy.state == "damaged":
            damaged.append(copy)
        else:
            yield copy
    yield from damaged


def start_of_spare(path: Path) -> Iterator[Record]:
    """Yield a spare's children and preferences, and the last game played. Raises `FAULTS`."""
    with path.open("rb") as file:
        for record in scan(file, Allowance()):
            if not record:
                raise DamageError
            yield record
            if record.game:
                return


def record_in(row: Row, allowance: Allowance) -> Record | None:
    """Return a row's record, or None if any part of the row is damaged."""
    record = unpack(row[2], allowance) if isinstance(row[2], bytes) else None
    return record if record and row_of(record) == row else None


def _read(
    copy: Copy, lock: AbstractContextManager[object], allowance: Callable[[], Allowance]
) -> None:
    path = copy.path
    if not path.exists() or (path.name == FILE_NAME and not path.stat().st_size):
        copy.state = "missing"
        return
    if path.name == OLD_SPARE_NAME:
        _read_old_spare(copy, allowance())
        return
    if path.name == FILE_NAME:
        with copy.noting_faults(), closing(Database(path)) as database:
            _read_database(copy, database, path.stat().st_size, lock, allowance())
        if copy.state in ("intact", "old"):
            return
    with path.open("rb") as file:  # This also finds the records that SQLite can no longer reach.
        copy.take(scan(file, allowance()))


def _read_database(
    copy: Copy,
    database: Database,
    size: int,
    lock: AbstractContextManager[object],
    allowance: Allowance,
) -> None:
    version = None
    with copy.noting_faults(), lock:
        version = database.format()
    if copy.state == "unreadable":
        return
    if version != FORMAT:
        from companion.saves.old_formats import migrated

        copy.state = "old" if version and copy.state == "intact" else "damaged"
        with copy.noting_faults():
            copy.take(migrated(database, size, allowance, is_spare=copy.path.name != FILE_NAME))
    if version in (FORMAT, None):
        copy.take(record_in(row, allowance) for row in database.rows(lock))


def _read_old_spare(copy: Copy, allowance: Allowance) -> None:
    """Unpack it to a file that has no name by then, so that a kill leaves nothing behind."""
    with tempfile.NamedTemporaryFile(dir=_scratch_folder(), delete=False) as file:
        try:
            database = Database(Path(file.name))
        finally:
            Path(file.name).unlink()
        with closing(database), copy.path.open("rb") as packed:
            member = zlib.decompressobj(wbits=31)
            for chunk in iter(lambda: packed.read(_CHUNK), b""):
                # The trailer is given apart: if it is wrong, what came before must still be kept.
                for part in (chunk[:-8], chunk[-8:]):
                    try:
                        allowance.spend(file.write(member.decompress(part)))
                    except zlib.error:
                        break
            file.flush()
            copy.state = "intact" if member.eof else "damaged"
            _read_database(copy, database, file.tell(), nullcontext(), allowance)


def _scratch_folder() -> Path | None:
    """Prefer /var/tmp, as /tmp may be in memory."""
    return Path("/var/tmp") if os.access("/var/tmp", os.W_OK) else None
