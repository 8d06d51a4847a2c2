"""What parents may read: the games played, each one move by move, and the doctor's checks."""

from contextlib import closing, suppress
from datetime import datetime
from itertools import groupby

from companion.errors import UserError
from companion.saves.history import History
from companion.saves.saved_game import Summary
from companion.web.http import sendable
from companion.web.parents.context import WebContext
from companion.words.message import Value, say
from companion.words.translator import Translator

_SIGNS = {"fine": say("fine"), "note": say("to note"), "fault": say("fault")}


class Reports:
    """Builds the JSON of the history and of the checks."""

    def __init__(self, context: WebContext, translate: Translator) -> None:
        self._context = context
        self._translate = translate

    def history(self) -> object:
        """Return the score and the list of games."""
        with self._history() as history:
            listing = history.listing()
            by_colour = (
                self._tally(game, [(history.colour_name(game, who), n) for who, n in wins.items()])
                for game, wins in listing.score.items()
            )
            by_name = (self._tally(game, [*w.items()]) for game, w in listing.score_by_name.items())
            games = [self._row(summary, history) for summary in reversed(listing.games)]
            return {"score": [*by_name, *by_colour], "games": games}

    def replay(self, game_id: int) -> object:
        """Return one game, move by move."""
        with self._history() as history:
            if not (replay := history.replay(game_id)):
                raise UserError(say("The box has no game {id}.", id=game_id))
            moves = groupby(replay.lines, key=lambda line: line[0])
            told = [{"number": n, "lines": [self._text(s) for _, s in lines]} for n, lines in moves]
            return self._row(replay.summary, history) | {"moves": told}

    def checks(self) -> object:
        """Return the doctor's findings."""
        found = []
        for topic, finding in self._context.check():
            verdict = finding.verdict.name.lower().replace("blocker", "fault")
            words = {"topic": topic, "sign": _SIGNS[verdict], "advice": finding.advice}
            found.append({"verdict": verdict} | {key: self._text(s) for key, s in words.items()})
        return found

    def _history(self) -> closing[History]:
        return closing(History(self._context.store.snapshot(), self._context.store.games))

    def _row(self, summary: Summary, history: History) -> dict[str, object]:
        when = summary.started
        with suppress(ValueError, OverflowError):
            when = f"{datetime.fromisoformat(when).astimezone():%Y-%m-%d %H:%M}"
        return {
            "id": summary.id,
            "title": self._text(self._context.store.games[summary.game].title),
            "when": when,
            "outcome": self._text(history.outcome(summary)),
        }

    def _tally(self, game: str, wins: list[tuple[Value, int]]) -> str:
        title, score = self._context.store.games[game].title, ", ".join(map(self._text, wins))
        return self._text(say("{game}: {score}", game=title, score=score))

    def _text(self, value: Value) -> str:
        return sendable(self._translate(value))
