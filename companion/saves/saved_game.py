"""A saved game in its two forms: a match in play, and the record that the database holds."""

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
ENDED = ("won", "drawn")
Log = Sequence[tuple[int, str, str | None]]
"""A game's rows of `moves`: each move's number, answers and source."""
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
    record: "Record" = field(init=False, repr=False)
    """The game as `update_record` last saw it, which any thread can write while play goes on."""
    _recorded: Sequence[Move] = field(default=(), init=False, repr=False)

    @property
    def status(self) -> Status:
        """Whether it is still being played, or how it ended."""
        if self.abandoned:
            return "abandoned"
        return "won" if self.match.winner else "drawn" if self.match.outcome else "playing"

    def update_record(self) -> bool:
        """Encode what has changed. Return False for a finished game, which only an undo changes."""
        match, before = self.match, self._recorded
        if before and before[-1] is match.moves[-1] and self.record.status in ENDED:
            return False
        log = list(self.record.log[: shared_length(before, match.moves)] if before else ())
        for move in match.moves[len(log) :]:
            log.append((len(log), as_json(move.answers()), move.source))
        start = (self.uid, match.game.name, as_json(match.setup), self.started, self.hints)
        end = (as_json(self.names), self.status, match.winner, len(log) - 1)
        self.record, self._recorded = Record(0, *start, *end, 0, log), match.moves.copy()
        return True


class ResumableGame(Struct, frozen=True):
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


class Record(NamedTuple):
    """A row of `games`, and its moves. A damaged one may hold values of any type."""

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
    log: Log = ()
    """Empty until `Database.with_moves` has loaded it."""

    @property
    def is_whole(self) -> bool:
        """Whether no move is missing, and the counters are numbers."""
        numbers, counters = [move[0] for move in self.log], (self.id, self.uid, self.touched)
        if not all(isinstance(each, int) and abs(each) < 2**60 for each in counters):
            return False
        return numbers[-1:] == [self.moves] and numbers == list(range(len(numbers)))

    def leads_to(self, log: Log) -> bool:
        """Return whether `log` has all of these moves, and perhaps more."""
        return [move[:2] for move in self.log] == [move[:2] for move in log[: len(self.log)]]

    @property
    def branch_uid(self) -> int:
        """The uid that it gets when it is kept beside a copy of itself with other moves."""
        return uid_from(self.uid, [move[1] for move in self.log])


class Reader:
    """Turns records into games. One that cannot be read is logged once, and then skipped."""

    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self._games = games
        self.skipped: set[tuple[int, int]] = set()

    def summary(self, record: Record) -> Summary | None:
        """Return what the players may know of a game, without replaying it."""
        return self._read(record, _summarise)

    def game(self, record: Record) -> SavedGame | None:
        """Replay a game's moves."""
        return self._read(record, _replay)

    def _read(self, record: Record, read: Callable[[Record, AnyGame], ResultT]) -> ResultT | None:
        if (record.id, record.touched) in self.skipped:
            return None
        # Garbled rows can trip the rules in any way, and the error may quote the seed or the deal.
        with suppress(Exception):
            return read(record, self._games[record.game])
        self.skipped.add((record.id, record.touched))
        installed = record.game in self._games
        why = "cannot be read" if installed else "is of a game that is not installed"
        log.warning("Saved game %s %s. It is kept, and passed over.", record.id, why)
        return None


def shared_length(old: Sequence[object], new: Sequence[object]) -> int:
    """Return the length of the common prefix of two versions of a list, compared by identity.

    It searches from the end, where they differ, so a long game is no slower.
    """
    count = min(len(old), len(new))
    while count and old[count - 1] is not new[count - 1]:
        count -= 1
    return count


def uid_from(*facts: object) -> int:
    """Derive a uid that is the same in every copy of the database."""
    return hashed(ascii(facts), UID_BYTES)


def as_json(value: object) -> str:
    """Encode a value for a text column."""
    return msgspec.json.encode(value).decode()


def _replay(record: Record, game: AnyGame) -> SavedGame:
    summary, setup = _summarise(record, game), _setup(record)
    setup = replace(setup, options=msgspec.convert(setup.options, game.options_type))
    # A replay reads only the revealed part of the deal, so check all of it now.
    deal = setup.deal is not None and game.deal(setup.options, Chance(setup.seed))
    wrong_deal = sorted(setup.deal or ()) != sorted(deal or ())
    if wrong_deal or not record.is_whole or not set(setup.computers.values()) <= set(LEVELS):
        raise ValueError("the game is garbled")
    moves = ({"answers": msgspec.json.decode(each), "source": by} for _, each, by in record.log)
    match = Match(game, setup, (msgspec.convert(move, Entry) for move in moves))
    abandoned, names = summary.status == "abandoned", dict(summary.names)
    return SavedGame(match, bool(record.hints), abandoned, names, summary.started, record.uid)


def _summarise(record: Record, game: AnyGame) -> Summary:
    setup, names = _setup(record), msgspec.json.decode(record.names, type=dict[str, str])
    if record.winner:
        game.player_name(record.winner)  # It raises for an unknown player.
    fields = record._asdict() | {
        "started": _printable(record.started),
        "pieces": "real" if setup.pieces in ("real", "score") else "dealt",
        "computers": setup.computers,
        "score_only": setup.pieces == "score",
        "names": {player: _printable(name) for player, name in names.items()},
    }
    return msgspec.convert(fields, Summary)


def _printable(text: str) -> str:
    """Remove control characters, which a backup may hold and a terminal would obey."""
    return "".join(filter(str.isprintable, text))


def _setup(record: Record) -> Setup:
    setup = msgspec.json.decode(record.setup, type=Setup)
    if "pieces" in msgspec.json.decode(record.setup):
        return setup
    return replace(setup, pieces="real" if setup.deal is None else "dealt")  # Format 1
