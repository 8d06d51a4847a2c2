"""The games played, as data. It tells only what the players have seen."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from companion.engine.game import AnyGame
from companion.engine.match import Setup
from companion.engine.scenes import SceneOptions
from companion.errors import UserError, reason_of
from companion.saves.copies import copies_in, read_copies
from companion.saves.family import roster_in
from companion.saves.merge import RecordSet
from companion.saves.record import GameStatus, Record
from companion.saves.saved_game import GameContent, Reader, SavedGame, local_time, setup_in
from companion.view import common_scenes
from companion.words.message import Message, Value, say

COMPUTER = "computer"

Wins = dict[str, dict[str, int]]
"""By game and then by winner, most first."""

log = logging.getLogger(__name__)


class Summary(Struct, frozen=True):
    """A game without its secrets. `companion history --json` shows these fields."""

    id: int
    game: str
    started: str | None
    status: GameStatus
    winner: str | None
    moves: int
    pieces: str
    computers: Mapping[str, str]
    score_only: bool
    names: Mapping[str, str]

    @property
    def local_time(self) -> str:
        """When it started, to the minute, in this machine's time zone. Empty if it is not known."""
        time = local_time(self.started)
        return f"{time:%Y-%m-%d %H:%M}" if time else ""


class Listing(Struct, frozen=True):
    """What `companion history --json` prints."""

    games: Sequence[Summary]
    score: Wins
    """By colour. The computer's wins are not the family's, and go under its own name."""
    score_by_name: Wins
    """Only the wins of children who had a name."""


class Replay(Struct, frozen=True):
    """A game's story."""

    summary: Summary
    lines: Sequence[tuple[int, Message]]
    """Each with the number of its move. Move 0 is what precedes any choice."""


class History:
    """Reads a copy of the records, such as `SaveStore.snapshot` gives, so no move waits."""

    def __init__(self, records: RecordSet, games: Mapping[str, AnyGame]) -> None:
        self.records, self.roster = records, roster_in(records)
        self._games, self._reader = games, Reader(games)

    @classmethod
    def of_folder(cls, folder: Path, games: Mapping[str, AnyGame]) -> "History":
        """Merge a folder's copies, without changing them. Raises UserError."""
        records, faulty = RecordSet(), []
        for copy in read_copies(copies_in(folder)):
            for record in copy.records:
                records.add(record)
            if copy.state in ("damaged", "unreadable"):
                faulty.append(copy)
        for copy in faulty:
            if not records:
                on_disk = copy.fault and copy.state == "unreadable" and reason_of(copy.fault)
                reason = on_disk or say("the file is damaged")
                problem = say("Cannot read {file}: {reason}.", file=str(copy.path), reason=reason)
                raise UserError(problem)
            log.warning("%s is %s. These are the games that can be read.", copy.path, copy.state)
        return cls(records, games)

    def listing(self) -> Listing:
        """List the games in the order in which they began, and count the wins."""
        records = sorted(self.records.games(), key=lambda r: (-r.restores, r.begun, r.id))
        games = list(filter(None, map(self._summary, records)))
        won = self._counted(games)
        return Listing(games, _wins(won, _colour), _wins(won, _child))

    def wins(self, listing: Listing) -> dict[str, list[tuple[Value, int]]]:
        """Count each win once, by game: under the child's name, or else under the colour's."""
        unnamed = _wins(
            [each for each in self._counted(listing.games) if not _child(each)], _colour
        )
        wins = {}
        for game in listing.score:
            colours = [(self.colour_name(game, who), n) for who, n in unnamed.get(game, {}).items()]
            children = listing.score_by_name.get(game, {}).items()
            wins[game] = sorted([*children, *colours], key=lambda tally: -tally[1])
        return wins

    def last_played(self) -> int | None:
        """Return the id of the last game played, among those that can be listed."""
        records = sorted(self.records.games(), key=lambda each: each.recency, reverse=True)
        return next((each.number for each in records if self._reader.facts(each)), None)

    def game(self, game_id: int) -> SavedGame | None:
        """Load a game, with its secrets."""
        record = self.records.numbered(game_id)
        return self._reader.game(record) if record else None

    def replay(self, game_id: int) -> Replay | None:
        """Tell a game move by move."""
        saved = self.game(game_id)
        summary = saved and saved.record and self._summary(saved.record)
        return Replay(summary, list(_story(saved, summary.names))) if saved and summary else None

    def setup(self, summary: Summary) -> Setup | None:
        """Return how a game was set up, with its secrets. None if that cannot be read."""
        if record := self.records.numbered(summary.id):
            with suppress(ValueError):
                return setup_in(record.content(GameContent), self._games[summary.game])
        return None

    def players(self, summary: Summary, setup: Setup | None) -> list[Value]:
        """Name each seat's player: the computer, the child, or else the colour."""
        game = self._games[summary.game]
        names = game.player_names(summary.names) | dict.fromkeys(summary.computers, say("Computer"))
        seats: Iterable[str] = (*summary.names, *summary.computers)
        with suppress(Exception):  # Garbled options can trip the rules in any way.
            seats = game.start(setup.options).players if setup else seats
        return [names[seat] for seat in dict.fromkeys(seats) if seat in names]

    def outcome(self, summary: Summary) -> Message:
        """Say how a game ended."""
        if winner := summary.winner:
            names = self._games[summary.game].player_names(summary.names)
            return common_scenes.who_won(names[winner])
        if summary.status == "drawn":
            return say("A draw")
        return say("Game abandoned") if summary.status == "abandoned" else say("Unfinished game")

    def colour_name(self, game: str, colour: str) -> Value:
        """Name a winner in `Listing.score`."""
        return say("Computer") if colour == COMPUTER else self._games[game].player_name(colour)

    def _summary(self, record: Record) -> Summary | None:
        if not (game := self._reader.facts(record)):
            return None
        return Summary(
            id=record.number,
            game=game.name,
            started=game.started,
            status=game.status,
            winner=game.winner,
            moves=game.moves,
            pieces="dealt" if game.pieces in ("dealt", None) else "real",
            computers=game.computers,
            score_only=game.pieces == "score",
            names={colour: c.name for colour, c in self.roster.players(game.players).items()},
        )

    def _counted(self, games: Sequence[Summary]) -> list[Summary]:
        numbers = {each.number for each in self.records.wins()}
        return [game for game in games if game.id in numbers]


def _story(saved: SavedGame, names: Mapping[str, str]) -> Iterator[tuple[int, Message]]:
    match = saved.match
    shown = SceneOptions(names=match.game.player_names(names), pieces=match.setup.pieces)
    scenes = match.game.scenes(match.setup.options, shown)
    for number, move in enumerate(match.moves):
        yield from ((number, scenes.story_line(event)) for event in move.events())


def _colour(game: Summary) -> str | None:
    return COMPUTER if game.winner in game.computers else game.winner


def _child(game: Summary) -> str | None:
    return None if game.winner in game.computers else game.names.get(game.winner or "")


def _wins(games: Sequence[Summary], winner: Callable[[Summary], str | None]) -> Wins:
    wins: dict[str, Counter[str]] = {}
    for game in games:
        if who := winner(game):
            wins.setdefault(game.game, Counter())[who] += 1
    return {name: dict(tally.most_common()) for name, tally in wins.items()}
