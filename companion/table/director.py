"""Holds the table's mode, and puts on the playback what each mode shows."""

import logging
import math
from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from companion.engine.game import AnyGame
from companion.saves.store import SaveStore
from companion.table import notices
from companion.table.inputs import ApprovalRequest
from companion.table.menu.first_page import FirstPage
from companion.table.menu.page import Page, Situation
from companion.table.menu.phone_pages import ApprovalPage, PhonePage
from companion.table.modes import Asking, Asleep, Change, InMenu, Mode, Off, Telling, after
from companion.table.playback import Playback
from companion.table.preferences import PreferenceStore
from companion.table.runner import GameRunner
from companion.view.model import Beat

log = logging.getLogger(__name__)


class Director:
    """A fault in a game's scenes is logged, and leads to its resting view or else to the menu."""

    def __init__(
        self,
        games: Mapping[str, AnyGame],
        playback: Playback,
        runner: GameRunner,
        store: SaveStore,
        household: PreferenceStore,
        *,
        now: Callable[[], float],
        can_switch_off: bool,
    ) -> None:
        self.games = games
        self.mode: Mode = Telling(InMenu(FirstPage()))
        self.entered_at = now()
        self.told_at = -math.inf
        self._playback = playback
        self._runner = runner
        self._store = store
        self._household = household
        self._now = now
        self._can_switch_off = can_switch_off
        self._petition: ApprovalRequest | None = None

    @property
    def situation(self) -> Situation:
        return Situation(
            games=self.games,
            session=self._runner.session,
            untold=self._runner.untold,
            household=self._household,
            status=self._playback.moment.status,
            fits=self._runner.fits,
            waiting=self._store.waiting,
            can_switch_off=self._can_switch_off,
            has_a_tray=self._runner.tray.fitted,
        )

    def tell(
        self,
        beats: Iterable[Beat],
        then: Asking | InMenu | Off | None = None,
        *,
        stepwise: bool = False,
        essential: bool = False,
    ) -> None:
        self.change(Telling(then or Asking(), stepwise))
        self._playback.play(beats, essential=essential, aside=isinstance(then, InMenu))

    def show(self, page: Page) -> None:
        self.change(InMenu(page))

    def change(self, change: Change) -> None:
        before, self.mode = self.mode, after(self.mode, change)
        if self.mode is before:
            return
        page = getattr(self.mode, "page", None)
        if isinstance(self.mode, Off):
            self.answer_petition(granted=False)
            return
        self._playback.change(asleep=isinstance(self.mode, Asleep))
        if change in ("browsed", "idle", "woken"):  # What is on show stays so.
            return
        self.entered_at = self._now()
        if not isinstance(page, ApprovalPage):
            self.answer_petition(granted=False)
        self.publish(welcoming=isinstance(page, PhonePage))
        if page:
            self._open(page)
        elif isinstance(self.mode, Asking):
            self._ask()

    def advance(self) -> None:
        """Show the beats that are due."""
        playback = self._playback
        while playback.beat_ends is not None and playback.beat_ends <= self._now():
            try:
                beat = playback.next_beat()
            except Exception:
                log.exception("A scene failed; the game goes on")
                beat = None
                playback.end_the_beats()
            if isinstance(self.mode, Telling) and (beat is None or beat.lingers):
                self.told_at = self._now()
                self.change("told")

    def refresh(self) -> None:
        """Show the present page or prompt again, as something that it shows has changed."""
        self.publish()
        if isinstance(self.mode, InMenu) and self.mode.page.lasts is None:
            self._open(replace(self.mode.page, cursor=self._playback.moment.cursor))
        elif isinstance(self.mode, Asking):
            self._playback.end_the_beats()
            self._ask()

    def publish(self, **changes: object) -> None:
        preferences = self._household.preferences
        self._playback.set_status(
            level=preferences.level,
            muted=preferences.muted,
            pace=preferences.pace,
            warning=None if self._store.saving else notices.NOT_SAVING,
            **changes,
        )

    def hear(self, petition: ApprovalRequest) -> None:
        page = getattr(self.mode, "page", None)
        ending = isinstance(getattr(self.mode, "then", self.mode), Off)
        if self._petition or ending or (petition.stranger and not isinstance(page, PhonePage)):
            petition.answer(False)
        else:
            self._petition = petition
            self.show(ApprovalPage(petition=petition))

    def answer_petition(self, *, granted: bool) -> None:
        petition, self._petition = self._petition, None
        if petition:
            petition.answer(granted)

    def _open(self, page: Page) -> None:
        self._store.check()
        self.publish()
        try:
            self._catch_up()
            view = page.view(self.situation)
        except Exception:
            if isinstance(page, FirstPage):
                raise
            self._fall_back()
            return
        if (beats := page.beats(view)) is None:
            self._playback.ask(view, browsing=True)
        else:
            self._playback.play(beats, essential=True, aside=True)
            self._playback.next_beat()
            self._playback.ask(view, over_the_beats=True)

    def _ask(self) -> None:
        runner, playback = self._runner, self._playback
        if not (session := runner.session):
            self.show(FirstPage())
            return
        runner.untold = False
        self._catch_up()
        try:
            if answer := runner.unasked_answer(session):
                self.tell(runner.answer(session, answer, "computer"))
                return
            view = runner.tray.rest(session)
            if playback.beat_ends is None:
                playback.ask(replace(view, news=view.news or playback.last_news))
            else:
                playback.ask(view, over_the_beats=True)
        except Exception:
            self._fall_back()

    def _catch_up(self) -> None:
        """Bring the story up to date. Before a move has been shown, that would give it away."""
        session = self._runner.session
        self._playback.set_status(
            can_undo=bool(session and session.game.has_players and session.match.can_undo),
            undo_is_a_peek=bool(session and session.undo_is_a_peek),
            can_correct=bool(session and session.real_pieces),
        )
        try:
            if not self._runner.untold:
                self._playback.set_status(story=session.story() if session else ())
        except Exception:
            log.exception("The story cannot be told; the game goes on")

    def _fall_back(self) -> None:
        log.exception("The game cannot be shown, so the menu opens")
        self.show(FirstPage(headline=notices.CANNOT_SHOW))
