"""The database, where each change is written before it is shown. Its rows are packed records."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from companion.errors import UserError
from companion.saves.record import Record
from companion.words.message import say

FORMAT = 3
FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError, MemoryError)
"""What any query may raise. An error may quote garbled text, and a garbled length may be huge."""

_APPLICATION_ID = int.from_bytes(b"TTCo")
# SQLite stores these statements as they are written, and the format is recognised by them.
# `closed` is null for what a start needs. For a game that is over, it gives the order of play.
_SCHEMA = (
    "CREATE TABLE records (id TEXT NOT NULL, closed INTEGER, packed BLOB NOT NULL)",
    "CREATE INDEX records_by_id ON records (id)",
    "CREATE INDEX records_by_closing ON records (closed)",
)
_NEEDED_AT_THE_START = """
SELECT * FROM records WHERE closed IS NULL
UNION ALL SELECT * FROM (SELECT * FROM records ORDER BY closed DESC LIMIT 1)
UNION ALL SELECT * FROM (SELECT * FROM records ORDER BY rowid DESC LIMIT 1)
"""
_OLD_FORMATS = {"unfinished_games": 1, "games_by_status": 2}
"""Each is known by an index that only it has."""
_DISK_FAULTS = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "PERM", "PROTOCOL", "READONLY")
_ROWS_A_STEP = 200

Row = tuple[object, object, object]
"""A damaged one may hold values of any type."""


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself did not notice."""


class NewerFormatError(UserError):
    """A later release wrote the file."""


class Database(sqlite3.Connection):
    """A connection to an existing file of any format, or with no path to a new one in memory."""

    def __init__(self, path: Path | None = None, timeout: float = 2) -> None:
        address = f"{path.absolute().as_uri()}?mode=rw" if path else ":memory:"
        super().__init__(
            address, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
        )
        self._path = path
        self.text_factory = _text
        self.execute("PRAGMA cell_size_check = ON")

    def format(self) -> int | None:
        """Return the format, or None for an unknown file. Raises NewerFormatError."""
        (owner,) = self.execute("PRAGMA application_id").fetchone()
        (version,) = self.execute("PRAGMA user_version").fetchone()
        found = dict(self.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL"))
        old = next((number for index, number in _OLD_FORMATS.items() if index in found), None)
        known = FORMAT if set(found.values()) == set(_SCHEMA) else old
        flipped = known and (version ^ known).bit_count() == 1
        if owner == _APPLICATION_ID and FORMAT < version < 256 and not flipped:
            problem = say(
                "{file} was saved by a newer version of the companion, and is left as it is."
                " Upgrade, or give another folder with --data.",
                file=str(self._path),
            )
            raise NewerFormatError(problem)
        return known if (owner, version) == (_APPLICATION_ID, known) else None

    def needed_at_the_start(self) -> list[Row]:
        """Return all but the games that are over, and also the last of those."""
        return self.execute(_NEEDED_AT_THE_START).fetchall()

    def versions(self, record_id: str) -> list[Row]:
        """Return the rows of one record."""
        return self.execute("SELECT * FROM records WHERE id = ?", (record_id,)).fetchall()

    def rows(self, lock: AbstractContextManager[object]) -> Iterator[Row]:
        """Yield every row, and check the indexes. A writer can take `lock` between the steps."""
        query = f"""
            SELECT rowid, *, EXISTS (
                SELECT 1 FROM records INDEXED BY records_by_id
                WHERE id = row.id AND rowid = row.rowid
            ) AND EXISTS (
                SELECT 1 FROM records INDEXED BY records_by_closing
                WHERE closed IS row.closed AND rowid = row.rowid
            )
            FROM records AS row WHERE rowid > ? ORDER BY rowid LIMIT {_ROWS_A_STEP}
        """
        last = 0
        while True:
            with lock:
                found = self.execute(query, (last,)).fetchall()
            if not found:
                return
            yield from (row[1:4] for row in found)
            if found[-1][0] <= last or not all(row[4] for row in found):
                raise DamageError
            last = found[-1][0]

    def write(self, records: Iterable[Record]) -> None:
        """Replace all the rows of these records' ids, in a commit that outlasts a power cut."""
        rows = list(map(row_of, records))
        try:
            with self:  # The journal is truncated, because deleting it would not be synced.
                self.executescript(
                    "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; BEGIN IMMEDIATE"
                )
                self.executemany("DELETE FROM records WHERE id = ?", {row[:1] for row in rows})
                self.executemany("INSERT INTO records VALUES (?, ?, ?)", rows)
        except sqlite3.OperationalError as fault:
            writable = self._path and os.access(self._path, os.W_OK, effective_ids=True)
            if fault.sqlite_errorname == "SQLITE_READONLY" and writable:
                raise DamageError from None  # A flipped bit has marked the file as read-only.
            raise


def database_file(records: Iterable[Record]) -> bytes:
    """Return a whole database that holds these records. It needs no disk."""
    database = Database()
    try:
        marks = (f"PRAGMA application_id = {_APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}")
        database.executescript(";".join((*_SCHEMA, *marks, "BEGIN")))
        database.executemany("INSERT INTO records VALUES (?, ?, ?)", map(row_of, records))
        database.commit()
        return database.serialize()
    finally:
        database.close()


def row_of(record: Record) -> Row:
    """Return the row that stores a record."""
    closed = None
    if record.game and record.game.status != "playing":
        closed = 0 if record.restores else record.played
    return record.id, closed, record.packed


def is_damage(fault: BaseException) -> bool:
    """Return whether the file is at fault, and not the disk. A missing table is damage too."""
    name = getattr(fault, "sqlite_errorname", "").removeprefix("SQLITE_")
    return not (isinstance(fault, OSError) or name.startswith(_DISK_FAULTS))


def _text(data: bytes) -> str | bytes:
    """Leave garbled text as bytes. By default it would fail the whole query, and be quoted."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data
