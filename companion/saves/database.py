"""The database's schema and queries. docs/saved-games.md describes the format."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from companion.errors import UserError
from companion.saves.saved_game import Record, Row, as_json, uid_from
from companion.words.message import say

FORMAT = 2
FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError, MemoryError)
"""What any query may raise. An error may quote garbled text, and a garbled length may be huge."""

_APPLICATION_ID = int.from_bytes(b"TTCo")
# SQLite stores these statements as they are written, and the format is recognised by them.
_SCHEMA = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    uid INTEGER NOT NULL UNIQUE,
    game TEXT NOT NULL,
    setup TEXT NOT NULL,
    started TEXT NOT NULL,
    hints INTEGER NOT NULL,
    names TEXT NOT NULL,
    status TEXT NOT NULL,
    winner TEXT,
    moves INTEGER NOT NULL,
    touched INTEGER NOT NULL
);
CREATE INDEX games_by_touch ON games (touched);
CREATE INDEX games_by_status ON games (game, status, touched);
CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    answers TEXT NOT NULL,
    source TEXT,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID
"""


class Database:
    """A connection to a file of saved games.

    With no path it is a new, temporary one, which SQLite moves to the disk if it grows large.
    """

    def __init__(self, path: Path | None = None) -> None:
        address = f"{path.absolute().as_uri()}?mode=rw" if path else ""
        self.connection = sqlite3.connect(
            address, timeout=2, isolation_level=None, check_same_thread=False, uri=True
        )
        self.connection.text_factory = _text
        self.execute = self.connection.execute
        self.execute("PRAGMA cell_size_check = ON")
        if not path:
            marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT}"
            self.connection.executescript(f"{_SCHEMA.strip()}; {marks}")

    @classmethod
    def draft(cls, name: str) -> "Database":
        """Open a file that is about to be filled. It is thrown away if that fails."""
        database = cls(Path(name))
        database.connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        return database

    def close(self) -> None:
        """Close the connection."""
        self.connection.close()

    def format(self, name: str) -> int | None:
        """Return the format, or None for an unknown file. Raises UserError for a newer one."""
        (owner,) = self.execute("PRAGMA application_id").fetchone()
        (version,) = self.execute("PRAGMA user_version").fetchone()
        found = dict(self.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL"))
        ours, theirs = {each.strip() for each in _SCHEMA.split(";")}, set(found.values())
        known = FORMAT if ours <= theirs else 1 if "unfinished_games" in found else None
        flipped = known and len(theirs) == len(ours) and (version ^ known).bit_count() == 1
        if owner == _APPLICATION_ID and FORMAT < version < 256 and not flipped:
            problem = say(
                "{file} was saved by a newer version of the companion, and is left as it is."
                " Upgrade, or give another folder with --data.",
                file=name,
            )
            raise UserError(problem)
        return known if (owner, version) == (_APPLICATION_ID, known) else None

    def passes_integrity_check(self) -> bool:
        """Run SQLite's integrity check, which reads the whole file."""
        return self.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all that is written in the block, or nothing."""
        with self.connection:
            self.execute("BEGIN IMMEDIATE")
            yield

    def rows(self, clauses: str, *values: object) -> Iterator[Row]:
        """Yield the games that these SQL clauses select."""
        return map(Row._make, self.execute(f"SELECT * FROM games {clauses}", values))

    def row(self, clauses: str, *values: object) -> Row | None:
        """Return the first game that these SQL clauses select."""
        return next(self.rows(f"{clauses} LIMIT 1", *values), None)

    def find(self, uid: int) -> Row | None:
        """Return the game with this uid."""
        return self.row("WHERE uid = ?", uid)

    def record(self, row: Row) -> Record:
        """Load a game's moves. Those of format 1 have no source."""
        moves = self.execute("SELECT * FROM moves WHERE game_id = ? ORDER BY number", (row.id,))
        return Record(row, [(move[1], move[2], (*move, None)[3]) for move in moves])

    def put(self, record: Record, over: Row | None = None, first: int = 0) -> None:
        """Store a game in the place of `over`, or else under its own id if that is free.

        The log holds the moves from number `first`.
        """
        number = over.id if over else record.row.id
        if not over and (number < 1 or self.row("WHERE id = ?", number)):
            number = self.number("max(id)") + 1
        self.execute(f"REPLACE INTO games VALUES (?{', ?' * 10})", (number, *record.row[1:]))
        self.execute("DELETE FROM moves WHERE game_id = ? AND number >= ?", (number, first))
        self.connection.executemany(f"INSERT INTO moves VALUES ({number}, ?, ?, ?)", record.log)

    def number(self, aggregate: str) -> int:
        """Return an aggregate over the games, such as `max(id)`. With no game, it is 0."""
        (number,) = self.execute(f"SELECT coalesce({aggregate}, 0) FROM games").fetchone()
        if not isinstance(number, int) or abs(number) > 2**62:
            raise sqlite3.DatabaseError("a counter is garbled")
        return number

    def merge(self, other: "Database") -> int:
        """Add the games that are lacking, as played before all the others. Return how many."""
        last, oldest = self.number("max(id)"), self.number("min(touched)")
        for record in map(other.record, other.rows("ORDER BY id")):
            uid, present = record.row.uid, self.find(record.row.uid)
            if present and (ours := self.record(present)):
                uid = uid if ours.is_whole and record.leads_to(ours.log) else record.branch_uid
            if record.is_whole and not self.find(uid):
                self.put(Record(record.row._replace(id=0, uid=uid), record.log))
        shift = other.number("max(touched)") - oldest + 1
        moved = self.execute("UPDATE games SET touched = touched - ? WHERE id > ?", (shift, last))
        return moved.rowcount

    def readable_rows(self, last_id: int) -> Iterator[Row]:
        """Yield all that can be read of an old or damaged file. A game may come twice.

        Rows are fetched at once, as an open scan of a damaged file can start again without end.
        """
        with suppress(*FAULTS):
            yield from map(self._upgrade, self.execute("SELECT * FROM games").fetchall())
            return
        for number in range(1, last_id):  # A scan stops at the first bad page. Look-ups go past it.
            with suppress(*FAULTS):
                found = self.execute("SELECT * FROM games WHERE id = ?", (number,)).fetchall()
                yield from map(self._upgrade, found)

    def preferences(self) -> dict[str, Any]:
        """Return the preferences that can be read."""
        found = {}
        for name, value in self.execute("SELECT name, CAST(value AS TEXT) FROM preferences"):
            with suppress(ValueError, TypeError):
                found[msgspec.convert(name, str)] = msgspec.json.decode(value)
        return found

    def prefer(self, preferences: Mapping[str, object]) -> None:
        """Store preferences. None removes one."""
        rows = [(name, as_json(value)) for name, value in preferences.items()]
        self.connection.executemany("REPLACE INTO preferences VALUES (?, ?)", rows)
        self.execute("DELETE FROM preferences WHERE value = 'null'")

    def _upgrade(self, columns: tuple[Any, ...]) -> Row:
        if len(columns) == len(Row._fields):
            return Row(*columns)
        if len(columns) != 8:
            raise sqlite3.DatabaseError("not a table of games")
        # Format 1. Each copy of a file must give a game the same uid, or a restore would double it.
        number, game, setup, started, hints, status, winner, touched = columns
        query = "SELECT count(*) - 1 FROM moves WHERE game_id = ?"
        uid, (last,) = uid_from(*columns[:4]), self.execute(query, (number,)).fetchone()
        return Row(number, uid, game, setup, started, hints, "{}", status, winner, last, touched)


def _text(data: bytes) -> str | bytes:
    """Leave garbled text as bytes. By default it would fail the whole query, and be quoted."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data
