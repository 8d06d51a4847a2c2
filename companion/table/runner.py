"""Runs the games: commits each move, and only then hands back the beats that tell it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Protocol

from msgspec.structs import replace

from companion.engine.game import AnyGame
from companion.engine.match import Match, Move, Setup, Source
from companion.engine.position import Choice, Event
from companion.saves.saved_game import SavedGame
from companion.saves.store import SaveStore
from companion.table import notices
from companion.table.preferences import PreferenceStore
from companion.table.session import Session
from companion.table.tray import TrayFollower
from companion.view.model import Beat
from hardware.wiring import Wiring

Beats = Iterable[Beat]

_RETURN_SECONDS = 0.4
"""Between the menu and the game."""


class Undone(Event, frozen=True):
    """`player`'s last choice was taken back, with all that followed it."""


class Panel(Protocol):
    @property
    def wiring(self) -> Wiring: ...

    def make_room(self, side: int) -> None:
        """Grow or shrink to suit a board of this side, if a simulator is free to."""


class GameRunner:
    def __init__(
        self,
        panel: Panel,
        store: SaveStore,
        household: PreferenceStore,
        tray: TrayFollower,
        *,
        one_button: bool,
    ) -> None:
        self._panel = panel
        self._store = store
        self._household = household
        self._one_button = one_button
        self._warned = False
        self.tray = tray
        self.session: Session | None = None
        self.untold = False
        """The last move has not been shown to its end, so nothing may give away how it went."""
        self.on_events: Callable[[Iterable[Event]], None] = lambda events: None

    def fits(self, game: AnyGame) -> bool:
        return self._panel.wiring.matrix_size >= game.smallest_matrix

    def begin(self, game: AnyGame, setup: Setup, *, hints: bool, names: Mapping[str, str]) -> Beats:
        session = self.seat(SavedGame(Match(game, setup), hints, names=dict(names)))
        self._warned = False  # Each new game is told if it is not being saved.
        self.on_events(session.match.moves[0].events())
        return self._commit(session, self.repeat(session))

    def reopen(self, saved: SavedGame) -> Beats:
        saved.abandoned = False
        session = self.seat(saved)
        return self._commit(session, self.repeat(session))

    def seat(self, saved: SavedGame) -> Session:
        """A person whom the game has no name for gets the one in the settings."""
        match, known = saved.match, self._household.names
        people = [each for each in match.position.players if each not in match.setup.computers]
        saved.names = {each: known[each] for each in people if each in known} | saved.names
        self.tray.forget()
        if match.setup.tray and not self.tray.fitted:
            self.tray.on_need()
        self._panel.make_room(match.game.board_side(match.setup.options))
        self.session, self.untold = self.session_of(saved), False
        return self.session

    def session_of(self, saved: SavedGame) -> Session:
        ring_size, pace = self._panel.wiring.ring_size, self._household.preferences.pace
        return Session(saved, ring_size, pace, one_button=self._one_button)

    def refresh(self, *, save: bool) -> None:
        """Take up a change of pace, hints or names."""
        if self.session:
            self.session = self.session_of(self.session.saved)
            if save:
                self._store.keep(self.session.saved)

    def rename(self, names: Mapping[str, str]) -> None:
        before, self._household.names = self._household.names, names
        if self.session and names != before:
            saved, untold = self.session.saved, self.untold
            kept = (each for each in saved.names if names.get(each) == before.get(each))
            saved.names = {each: saved.names[each] for each in kept}
            self._store.keep(self.seat(saved).saved)
            self.untold = untold

    def answer(
        self, session: Session, answer: str, source: Source | None = None, then: str | None = None
    ) -> Beats:
        """With a `then`, only that second answer is told, and undo takes back both."""
        move = session.match.play(answer, source)
        if then and then in session.match.position.ask().answers:
            self.on_events(move.events())
            move = session.match.play(then, "computer")
        return self._tell(session, move, by_hand=source == "sensor")

    def unasked_answer(self, session: Session) -> str | None:
        """A computer's choice; or, at the quick pace, a place that is the only one on offer."""
        match, ask = session.match, session.match.position.ask()
        if match.computer_to_play:  # On a tray, somebody must make its move for it.
            return None if session.tray and self.tray.works else match.computer_choice()
        if session.shown.pace == "quick" and isinstance(ask, Choice) and len(ask.answers) == 1:
            prompt = session.rest().prompt
            return ask.answers[0] if prompt and not prompt.tap_answers else None
        return None

    def correct(self, session: Session, fixes: Sequence[str]) -> Beats:
        """Raises IllegalAnswerError, having changed nothing."""
        return self._tell(session, session.match.correct(fixes))

    def undo(self, session: Session) -> Beats:
        session.match.undo()
        self.untold = False
        self.on_events([Undone(session.match.position.ask().player)])
        return self._commit(session, [notices.UNDONE])

    def abandon(self, session: Session) -> Beats:
        session.saved.abandoned = session.match.outcome is None
        self.session, self.untold = None, False
        return self._commit(session, [notices.ABANDONED])

    def carry_on(self, session: Session) -> Iterator[Beat]:
        """A move that the menu interrupted is told again."""
        if self.untold:
            yield from self.repeat(session)
        else:
            yield Beat(session.still(), _RETURN_SECONDS)

    def repeat(self, session: Session) -> Iterator[Beat]:
        """No report has just been made, so a press can only mean to hurry it."""
        told = [replace(beat, lingers=False) for beat in session.telling(session.match.moves[-1])]
        yield from told or [Beat(session.still(), _RETURN_SECONDS)]

    def _tell(self, session: Session, move: Move, *, by_hand: bool = False) -> Beats:
        self.untold = True
        self.on_events(move.events())
        return self._commit(session, session.telling(move, by_hand=by_hand))

    def _commit(self, session: Session, beats: Beats) -> Beats:
        failing, warned = not self._store.keep(session.saved), self._warned
        self._warned = failing
        return chain(beats, [notices.CANNOT_SAVE]) if failing and not warned else beats
