"""A saved game in its two forms: a match in play, and a record."""

import logging
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from companion.engine.chance import Chance
from companion.engine.game import LEVELS, AnyGame
from companion.engine.match import Entry, Match, Move, Setup, Source
from companion.engine.position import Pieces
from companion.saves.family import new_writer
from companion.saves.record import ENDED, GameFacts, GameStatus, Record

LoggedMove = tuple[Source | None, tuple[str, ...]]
"""Who made a move, and its answers. Format 1 did not keep the source."""
_MOVE = msgspec.json.Decoder(LoggedMove)

log = logging.getLogger(__name__)


class GameContent(Struct, omit_defaults=True):
    """The content of a game's record. It holds the secrets."""

    setup: Setup
    hints: bool
    log: list[Raw]
    """Each `LoggedMove` is encoded only once, so that a long game is saved as quickly."""
    endings: dict[int, Mapping[str, str]] = {}
    """The players at each move that ended the game. A correction may go on from one."""

    def entries(self) -> list[Entry]:
        """Decode the moves."""
        return [Entry(*_MOVE.decode(each)) for each in self.log]


@dataclass(eq=False)
class SavedGame:
    """A match, with what is stored beside it."""

    match: Match
    hints: bool = False
    abandoned: bool = False
    players: Mapping[str, str] = field(default_factory=dict)
    """The id of the child who has each colour."""
    record: Record | None = field(default=None, repr=False)
    """The version that it was loaded from, or last saved as."""
    _writer: str = field(default_factory=new_writer, init=False, repr=False)
    _recorded: Sequence[Move] = field(default=(), init=False, repr=False)
    _content: GameContent | None = field(default=None, init=False, repr=False)

    @property
    def status(self) -> GameStatus:
        """Whether it is still being played, or how it ended."""
        if self.abandoned:
            return "abandoned"
        return "won" if self.match.winner else "drawn" if self.match.outcome else "playing"

    @property
    def has_new_players(self) -> bool:
        """Whether its players have changed since it was saved."""
        return bool(self.record and self.record.game and self.record.game.players != self.players)

    def next_record(self, now: datetime | None, *, begun: int, played: int) -> Record | None:
        """Return the game's next version, or None for a finished game that has not changed.

        `begun` is used only for a new game. A game that stays finished keeps its players.
        """
        moves, status, before = self.match.moves, self.status, self._content
        head = self.record or Record(id=os.urandom(7).hex(), revisions={}, begun=begun)
        kept = _shared_length(self._recorded, moves)
        same_moves = kept == len(self._recorded) == len(moves)
        time = f"{now.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if now else None
        started, ended = head.game.started if head.game else time, time if status in ENDED else None
        if head.game and head.game.status in ENDED and status in ENDED:
            self.players, ended = head.game.players, head.game.ended
            if same_moves:
                return None
        self._note_moves(kept)
        facts = self._facts(status, started, ended)
        revisions = dict(head.revisions)
        if not (same_moves and facts == head.game and before and before.hints == self.hints):
            revisions[self._writer] = revisions.get(self._writer, 0) + 1
        head = replace(head, revisions=revisions, game=facts, played=played, restores=0)
        return head.with_content(self._content)

    def _facts(self, status: GameStatus, started: str | None, ended: str | None) -> GameFacts:
        match, setup = self.match, self.match.setup
        return GameFacts(
            name=match.game.name,
            status=status,
            winner=match.winner,
            moves=len(match.moves) - 1,
            pieces=setup.pieces,
            tray=setup.tray,
            computers=setup.computers,
            players=self.players,
            started=started,
            ended=ended,
        )

    def _note_moves(self, kept: int) -> None:
        """Bring the content up to date. Its first `kept` moves have not changed."""
        moves, setup = self.match.moves, self.match.setup
        before = self._content or GameContent(setup, self.hints, [])
        new = [Raw(msgspec.json.encode((move.source, move.answers()))) for move in moves[kept:]]
        endings = {number: who for number, who in before.endings.items() if number < kept}
        if self.match.outcome:  # A win that comes back with an undo is still the same child's.
            self.players = endings.setdefault(len(moves) - 1, self.players)
        self._content = GameContent(setup, self.hints, before.log[:kept] + new, endings)
        self._recorded = moves.copy()


class ResumableGame(Struct, frozen=True):
    """A game that can be reopened. `SaveStore.load` takes its key."""

    key: int
    moves: int
    started: str | None
    abandoned: bool
    pieces: Pieces | None
    tray: bool
    computers: Mapping[str, str]


class Reader:
    """Turns records into games. One that the rules refuse is logged once, and then skipped."""

    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self._games = games
        self._skipped: set[tuple[int, int]] = set()

    def facts(self, record: Record) -> GameFacts | None:
        """Return what the players may know of a game, without replaying it."""
        facts = record.game
        if not facts or (record.number, record.revision) in self._skipped:
            return None
        if facts.name not in self._games:
            self._skip(record, "is of a game that is not installed")
        elif facts.winner and facts.winner not in self._games[facts.name].colours:
            self._skip(record, "cannot be read")
        else:
            return facts
        return None

    def game(self, record: Record) -> SavedGame | None:
        """Replay a game's moves."""
        if facts := self.facts(record):
            # Wrong moves can trip the rules in any way, and the error may quote the deal.
            with suppress(Exception):
                return _replay(record, facts, self._games[facts.name])
            self._skip(record, "cannot be read")
        return None

    def _skip(self, record: Record, why: str) -> None:
        self._skipped.add((record.number, record.revision))
        log.warning("Saved game %s %s. It is kept, and passed over.", record.number, why)


def local_time(stored: str | None) -> datetime | None:
    """Return a stored time in this machine's zone, or None if it is not known."""
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(stored or "").astimezone()
    return None


def setup_in(content: GameContent, game: AnyGame) -> Setup:
    """Return a stored setup, with its options in the game's own type. Raises ValueError."""
    return replace(content.setup, options=msgspec.convert(content.setup.options, game.options_type))


def _shared_length(old: Sequence[Move], new: Sequence[Move]) -> int:
    """Return how many moves two versions of a game share. It searches from the end."""
    count = min(len(old), len(new))
    while count and old[count - 1] is not new[count - 1]:
        count -= 1
    return count


def _replay(record: Record, facts: GameFacts, game: AnyGame) -> SavedGame:
    content = record.content(GameContent)
    setup = setup_in(content, game)
    # Earlier formats had no checksum. A replay reads only the revealed part of the deal.
    deal = setup.deal is not None and game.deal(setup.options, Chance(setup.seed))
    wrong_deal = sorted(setup.deal or ()) != sorted(deal or ())
    if wrong_deal or not set(setup.computers.values()) <= set(LEVELS):
        raise ValueError("the game is garbled")
    match = Match(game, setup, content.entries())
    saved = SavedGame(match, content.hints, facts.status == "abandoned", facts.players, record)
    saved._content = content
    saved._note_moves(len(match.moves))
    return saved
