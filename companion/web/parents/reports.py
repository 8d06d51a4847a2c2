"""What parents may read: the games played, each one move by move, and the checks of the box."""

import logging
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from companion.engine.game import AnyGame
from companion.engine.match import Setup
from companion.engine.ways import label_of, way_of
from companion.errors import UserError
from companion.games.board_files import BUILT_IN, read_file, title_of, warnings_about
from companion.games.sirene import turns as sirene
from companion.saves.history import History, Summary
from companion.system.findings import FINE, Finding, Verdict, fault, note
from companion.system.saving_checks import check_saving
from companion.web.http import sendable
from companion.web.parents.context import WebContext
from companion.words.message import Message, Value, say

GAMES_AT_A_TIME = 50
_SIGNS = {"fine": say("fine"), "note": say("to note"), "fault": say("fault")}

log = logging.getLogger(__name__)


class Reports:
    """Builds the JSON of the history and of the checks."""

    def __init__(self, context: WebContext) -> None:
        self._context = context

    def history(self, before: str) -> object:
        """Return the wins by child, and the newest games, or those `before` the one of that id."""
        history = self._history()
        listing = history.listing()
        wins = {
            self._title(game): [(self._text(who), count) for who, count in winners]
            for game, winners in history.wins(listing).items()
        }
        score = [
            self._text(say("{game}: {score}", game=game, score=", ".join(map(self._text, each))))
            for game, each in wins.items()
        ]
        end = next((at for at, each in enumerate(listing.games) if str(each.id) == before), None)
        earlier = listing.games[:end]
        games = [self._row(each, history) for each in reversed(earlier[-GAMES_AT_A_TIME:])]
        return {"wins": wins, "score": score, "games": games, "more": len(earlier) > len(games)}

    def replay(self, game_id: int) -> object:
        """Return one game, move by move."""
        history = self._history()
        if not (replay := history.replay(game_id)):
            raise UserError(say("The box has no game {id}.", id=game_id))
        moves = groupby(replay.lines, key=lambda line: line[0])
        told = [{"number": n, "lines": [self._text(s) for _, s in lines]} for n, lines in moves]
        return self._row(replay.summary, history) | {"moves": told}

    def checks(self) -> object:
        """Return the findings, the worst first. There is always at least one."""
        found = []
        for topic, finding in sorted(self._findings(), key=lambda each: -each[1].verdict):
            verdict = min(finding.verdict, Verdict.FAULT).name.lower()
            words = {"topic": topic, "sign": _SIGNS[verdict], "advice": finding.advice}
            found.append({"verdict": verdict} | {key: self._text(s) for key, s in words.items()})
        return found

    def _findings(self) -> Iterator[tuple[Value, Finding]]:
        yield from check_saving(self._context.store)
        for path in self._context.settings.board_files:
            yield say("Your board “{name}”", name=path.stem), _check_board(path)
        try:
            yield from self._context.check()
        except Exception:
            log.exception("A check failed")
            yield (
                say("Other checks"),
                note(say("They could not be made. Restart the box, and try again.")),
            )

    def _history(self) -> History:
        return History(self._context.store.snapshot(), self._context.store.games)

    def _row(self, summary: Summary, history: History) -> dict[str, object]:
        game, setup = self._context.store.games[summary.game], history.setup(summary)
        return {
            "id": summary.id,
            "title": self._title(summary.game),
            "when": summary.local_time or self._text(say("Date unknown")),
            "players": list(map(self._text, history.players(summary, setup))),
            "board": " · ".join(map(self._text, _board(game, setup))) if setup else "",
            "outcome": self._text(history.outcome(summary)),
        }

    def _title(self, game: str) -> str:
        return self._text(self._context.store.games[game].title)

    def _text(self, value: Value) -> str:
        return sendable(self._context.settings.translate(value))


def _board(game: AnyGame, setup: Setup) -> Iterator[Message]:
    yield label_of(game, way_of(setup.pieces, setup.computers))[0]
    options = setup.options
    # A family's box with no file borrows the lagoon's spinner, but is not the lagoon.
    if isinstance(options, sirene.Options) and (
        options.mapped or options.own_bands or options.board.name not in BUILT_IN
    ):
        yield title_of(options.board.name)


def _check_board(path: Path) -> Finding:
    try:
        warnings = warnings_about(read_file(path))
    except UserError as error:
        advice = say("It is left out of the menu. Edit or remove it in “Your spinners and boards”.")
        return fault(advice, error.message)
    return note(*warnings) if warnings else FINE
