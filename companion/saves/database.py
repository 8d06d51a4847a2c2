"""The database's schema and queries. docs/programmers/architecture.md describes the format."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import starmap
from pathlib import Path
from typing import Any

import msgspec

from companion.errors import UserError
from companion.saves.saved_game import Record, as_json, uid_from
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


class Database(sqlite3.Connection):
    """A connection to a file of saved games.

    With no path it is a new, temporary one, which SQLite moves to the disk if it grows large.
    A draft is a file that is thrown away if filling it fails, so it needs no journal.
    """

    def __init__(self, path: Path | str = "", timeout: float = 2, *, draft: bool = False) -> None:
        address = path and f"{Path(path).absolute().as_uri()}?mode=rw"
        super().__init__(
            address, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
        )
        self.text_factory = _text
        self.execute("PRAGMA cell_size_check = ON")
        if draft:
            self.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        if not path or (draft and not Path(path).stat().st_size):
            marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT}"
            self.executescript(f"{_SCHEMA.strip()}; {marks}")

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

    def games(self, clauses: str, *values: object) -> Iterator[Record]:
        """Yield the games that these SQL clauses select, without their moves."""
        return starmap(Record, self.execute(f"SELECT * FROM games {clauses}", values))

    def game(self, clauses: str, *values: object) -> Record | None:
        """Return the first game that these SQL clauses select, without its moves."""
        return next(self.games(f"{clauses} LIMIT 1", *values), None)

    def find(self, uid: int) -> Record | None:
        """Return the game with this uid, without its moves."""
        return self.game("WHERE uid = ?", uid)

    def with_moves(self, game: Record) -> Record:
        """Load a game's moves. Those of format 1 have no source."""
        moves = self.execute("SELECT * FROM moves WHERE game_id = ? ORDER BY number", (game.id,))
        return game._replace(log=[(move[1], move[2], (*move, None)[3]) for move in moves])

    def put(self, game: Record, over: Record | None = None, first: int = 0) -> None:
        """Store a game from move `first`, in the place of `over` or else under a free id."""
        number = (over or game).id
        if not over and (number < 1 or self.game("WHERE id = ?", number)):
            number = self.number("max(id)") + 1
        self.execute(f"REPLACE INTO games VALUES (?{', ?' * 10})", (number, *game[1:-1]))
        self.execute("DELETE FROM moves WHERE game_id = ? AND number >= ?", (number, first))
        self.executemany(f"INSERT INTO moves VALUES ({number}, ?, ?, ?)", game.log[first:])

    def number(self, aggregate: str) -> int:
        """Return an aggregate over the games, such as `max(id)`. With no game, it is 0."""
        (number,) = self.execute(f"SELECT coalesce({aggregate}, 0) FROM games").fetchone()
        if not isinstance(number, int) or abs(number) > 2**62:
            raise sqlite3.DatabaseError("a counter is garbled")
        return number

    def merge(self, other: "Database") -> int:
        """Add the games that are lacking, as played before all the others. Return how many."""
        last = self.number("max(id)")
        shift = other.number("max(touched)") - self.number("min(touched)") + 1
        for game in map(other.with_moves, other.games("ORDER BY id")):
            uid, ours = game.uid, self.find(game.uid)
            if ours and not ((ours := self.with_moves(ours)).is_whole and game.leads_to(ours.log)):
                uid = game.branch_uid
            if game.is_whole and not self.find(uid):
                self.put(game._replace(id=0, uid=uid, touched=game.touched - shift))
        return self.number("max(id)") - last

    def readable_games(self, last_id: int) -> Iterator[Record]:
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

    def save_preferences(self, preferences: Mapping[str, object]) -> None:
        """Store preferences. None removes one."""
        rows = [(name, as_json(value)) for name, value in preferences.items()]
        self.executemany("REPLACE INTO preferences VALUES (?, ?)", rows)
        self.execute("DELETE FROM preferences WHERE value = 'null'")

    def _upgrade(self, columns: tuple[Any, ...]) -> Record:
        if len(columns) == len(Record._fields) - 1:
            return Record(*columns)
        if len(columns) != 8:
            raise sqlite3.DatabaseError("not a table of games")
        # Format 1. Each copy of a file must give a game the same uid, or a restore would double it.
        number, game, setup, started, hints, status, winner, touched = columns
        query = "SELECT count(*) - 1 FROM moves WHERE game_id = ?"
        uid, (last,) = uid_from(*columns[:4]), self.execute(query, (number,)).fetchone()
        return Record(number, uid, game, setup, started, hints, "{}", status, winner, last, touched)


def _text(data: bytes) -> str | bytes:
    """Leave garbled text as bytes. By default it would fail the whole query, and be quoted."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data
