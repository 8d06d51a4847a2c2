"""The games played, as data. It tells only what the players have seen."""

import logging
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from companion.engine.game import AnyGame
from companion.engine.scenes import SceneOptions
from companion.errors import UserError
from companion.saves.database import FAULTS, Database
from companion.saves.files import FILE_NAME, read_copy, reason_for
from companion.saves.saved_game import Reader, SavedGame, Summary
from companion.view import common_scenes
from companion.words.message import Message, Value, say

COMPUTER = "computer"

Wins = dict[str, dict[str, int]]
"""By game and then by winner, most first."""

log = logging.getLogger(__name__)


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
    """Reads a copy of the database, such as `SaveStore.snapshot` gives, so no move waits."""

    def __init__(self, database: Database, games: Mapping[str, AnyGame]) -> None:
        self.database = database
        self._games = games
        self._reader = Reader(games)

    @classmethod
    def of_folder(cls, folder: Path, games: Mapping[str, AnyGame]) -> "History":
        """Read a folder's games, without changing its files. Raises UserError."""
        path = folder / FILE_NAME
        try:
            copy, state = read_copy(path)
            if state == "damaged":
                if not copy.number("max(id)"):
                    copy.close()
                    raise sqlite3.DatabaseError("nothing can be read")
                log.warning("%s is damaged. These are the games that can be read.", path)
            return cls(copy, games)
        except FAULTS as fault:
            problem = say("Cannot read {file}: {reason}.", file=str(path), reason=reason_for(fault))
            raise UserError(problem) from None

    def close(self) -> None:
        """Drop the copy."""
        self.database.close()

    def listing(self) -> Listing:
        """List the games by date, oldest first, and count the wins."""
        rows = self.database.games("ORDER BY started, id")
        games = list(filter(None, map(self._reader.summary, rows)))
        return Listing(games, _wins(games, _colour), _wins(games, _child))

    def wins(self, listing: Listing) -> dict[str, list[tuple[Value, int]]]:
        """Count each win once, by game: under the child's name, or else under the colour's."""
        unnamed = _wins([game for game in listing.games if not _child(game)], _colour)
        wins = {}
        for game in listing.score:
            colours = [(self.colour_name(game, who), n) for who, n in unnamed.get(game, {}).items()]
            children = listing.score_by_name.get(game, {}).items()
            wins[game] = sorted([*children, *colours], key=lambda tally: -tally[1])
        return wins

    def last_played(self) -> int | None:
        """Return the id of the last game played, among those that can be listed."""
        rows = self.database.games("WHERE typeof(touched) = 'integer' ORDER BY touched DESC")
        return next((row.id for row in rows if self._reader.summary(row)), None)

    def game(self, game_id: int) -> SavedGame | None:
        """Load a game, with its secrets."""
        row = self.database.game("WHERE id = ?", str(game_id))  # As text, it cannot overflow.
        return row and self._reader.game(self.database.with_moves(row))

    def replay(self, game_id: int) -> Replay | None:
        """Tell a game move by move."""
        row, saved = self.database.game("WHERE id = ?", str(game_id)), self.game(game_id)
        summary = row and self._reader.summary(row)
        return Replay(summary, list(_story(saved))) if saved and summary else None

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


def _story(saved: SavedGame) -> Iterator[tuple[int, Message]]:
    match = saved.match
    shown = SceneOptions(names=match.game.player_names(saved.names), pieces=match.setup.pieces)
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
