"""A saved game in its two forms: a match in play, and the rows that the database holds."""

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.engine.chance import Chance, hashed
from companion.engine.game import LEVELS, AnyGame
from companion.engine.match import Entry, Match, Move, Setup

UID_BYTES = 7
"""As many as fit in SQLite's signed integers."""

Status = Literal["playing", "won", "drawn", "abandoned"]
ResultT = TypeVar("ResultT")

log = logging.getLogger(__name__)


@dataclass(eq=False)
class SavedGame:
    """A match, with what is stored beside it."""

    match: Match
    hints: bool = False
    abandoned: bool = False
    names: dict[str, str] = field(default_factory=dict)
    """The child's name for each player's colour that has one."""
    started: str = field(default_factory=lambda: f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}")
    uid: int = field(default_factory=lambda: int.from_bytes(os.urandom(UID_BYTES)))
    """Tells this game from every other, in any copy of the database."""

    @property
    def status(self) -> Status:
        """Whether it is still being played, or how it ended."""
        if self.abandoned:
            return "abandoned"
        return "won" if self.match.winner else "drawn" if self.match.outcome else "playing"


class Waiting(Struct, frozen=True):
    """A game that can be reopened."""

    key: int
    moves: int
    started: str
    abandoned: bool


class Summary(Struct, frozen=True):
    """A game without its secrets. `companion history --json` shows these fields."""

    id: int
    game: str
    started: str
    status: Status
    winner: str | None
    moves: int
    pieces: str
    computers: Mapping[str, str]
    score_only: bool
    names: Mapping[str, str]

    @property
    def local_time(self) -> str:
        """When it started, to the minute, in this machine's time zone."""
        with suppress(ValueError, OverflowError):
            return f"{datetime.fromisoformat(self.started).astimezone():%Y-%m-%d %H:%M}"
        return self.started


class Row(NamedTuple):
    """A row of `games`. One that was read may hold anything, whatever these types say."""

    id: int
    uid: int
    game: str
    setup: str
    started: str
    hints: bool
    names: str
    status: str
    winner: str | None
    moves: int
    """The number of the last move."""
    touched: int
    """Counts writes. It orders the games, as a Pi has no clock that survives a power cut."""


Log = Sequence[tuple[int, str, str | None]]
"""A game's rows of `moves`: each move's number, answers and source."""


class Record(NamedTuple):
    """A game's row, with its moves."""

    row: Row
    log: Log

    @property
    def is_whole(self) -> bool:
        """Whether no move is missing, and the counters are numbers."""
        row, numbers = self.row, [move[0] for move in self.log]
        counters = (row.id, row.uid, row.touched)
        if not all(isinstance(each, int) and abs(each) < 2**60 for each in counters):
            return False
        return numbers[-1:] == [row.moves] and numbers == list(range(len(numbers)))

    def leads_to(self, log: Log) -> bool:
        """Return whether `log` has all of these moves, and perhaps more."""
        return [move[:2] for move in self.log] == [move[:2] for move in log[: len(self.log)]]

    @property
    def branch_uid(self) -> int:
        """The uid that it gets when it is kept beside a copy of itself with other moves."""
        return uid_from(self.row.uid, [move[1] for move in self.log])


class Snapshot(NamedTuple):
    """A game as it stood at one moment, which any thread can write while play goes on."""

    row: Row
    moves: Sequence[Move]

    @classmethod
    def of(cls, saved: SavedGame) -> "Snapshot":
        """Take a snapshot. The row's `id` and `touched` are set when it is written."""
        match = saved.match
        setup, names = as_json(match.setup), as_json(saved.names)
        start = (saved.uid, match.game.name, setup, saved.started, saved.hints, names)
        row = Row(0, *start, saved.status, match.winner, len(match.moves) - 1, 0)
        return cls(row, match.moves.copy())

    def log(self, first: int = 0) -> Log:
        """Return the rows of the moves, from number `first`."""
        numbered = enumerate(self.moves[first:], start=first)
        return [(number, as_json(move.answers()), move.source) for number, move in numbered]

    def moves_shared_with(self, other: "Snapshot") -> int:
        """Count the common moves. It searches from the end, so a long game costs no more."""
        count = min(len(self.moves), len(other.moves))
        while count and self.moves[count - 1] is not other.moves[count - 1]:
            count -= 1
        return count


class Reader:
    """Turns rows into games. A row that cannot be read is logged once, and skipped from then on."""

    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self._games = games
        self.skipped: set[Row] = set()

    def summary(self, row: Row) -> Summary | None:
        """Return what the players may know of a game, without replaying it."""
        return self._read(row, lambda game: _summarise(row, game))

    def game(self, record: Record) -> SavedGame | None:
        """Replay a game's moves."""
        return self._read(record.row, lambda game: _replay(record, game))

    def _read(self, row: Row, read: Callable[[AnyGame], ResultT]) -> ResultT | None:
        if row in self.skipped:
            return None
        # Garbled rows can trip the rules in any way, and the error may quote the seed or the deal.
        with suppress(Exception):
            return read(self._games[row.game])
        self.skipped.add(row)
        why = "cannot be read" if row.game in self._games else "is of a game that is not installed"
        log.warning("Saved game %s %s. It is kept, and passed over.", row.id, why)
        return None


def uid_from(*facts: object) -> int:
    """Derive a uid that is the same in every copy of the database."""
    return hashed(ascii(facts), UID_BYTES)


def as_json(value: object) -> str:
    """Encode a value for a text column."""
    return msgspec.json.encode(value).decode()


def _replay(record: Record, game: AnyGame) -> SavedGame:
    row, summary, setup = record.row, _summarise(record.row, game), _setup(record.row)
    setup = replace(setup, options=msgspec.convert(setup.options, game.options_type))
    # Replaying meets only the damage that play has reached. The rest would stop a later move.
    deal = setup.deal is not None and game.deal(setup.options, Chance(setup.seed))
    wrong_deal = sorted(setup.deal or ()) != sorted(deal or ())
    if wrong_deal or not record.is_whole or not set(setup.computers.values()) <= set(LEVELS):
        raise ValueError("the game is garbled")
    moves = ({"answers": msgspec.json.decode(each), "source": by} for _, each, by in record.log)
    match = Match(game, setup, (msgspec.convert(move, Entry) for move in moves))
    abandoned, names = summary.status == "abandoned", dict(summary.names)
    return SavedGame(match, bool(row.hints), abandoned, names, summary.started, row.uid)


def _summarise(row: Row, game: AnyGame) -> Summary:
    setup, names = _setup(row), msgspec.json.decode(row.names, type=dict[str, str])
    if row.winner:
        game.player_name(row.winner)  # It raises for an unknown player.
    fields = row._asdict() | {
        "started": _printable(row.started),
        "pieces": "real" if setup.pieces in ("real", "score") else "dealt",
        "computers": setup.computers,
        "score_only": setup.pieces == "score",
        "names": {player: _printable(name) for player, name in names.items()},
    }
    return msgspec.convert(fields, Summary)


def _printable(text: str) -> str:
    """Remove control characters, which a backup may hold and a terminal would obey."""
    return "".join(filter(str.isprintable, text))


def _setup(row: Row) -> Setup:
    setup = msgspec.json.decode(row.setup, type=Setup)
    if "pieces" in msgspec.json.decode(row.setup):
        return setup
    return replace(setup, pieces="real" if setup.deal is None else "dealt")  # Format 1
