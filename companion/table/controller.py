"""The controller: decides what each input and each timer does to the table."""

import logging
import math
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby
from pathlib import Path
from typing import Literal, assert_never

from msgspec.structs import replace

from companion.config.schema import Changes
from companion.config.store import SettingsStore
from companion.engine.plan import Plan
from companion.engine.position import IllegalAnswerError
from companion.errors import UserError
from companion.saves.store import SaveStore
from companion.table import inputs, notices
from companion.table.buttons import ButtonInterpreter, Gesture, GestureRecogniser
from companion.table.menu import page as menu
from companion.table.menu.correction_page import CorrectionPage
from companion.table.menu.first_start import LanguagePage, ready_notice
from companion.table.menu.main_page import MainPage
from companion.table.menu.phone_pages import ApprovalPage, PhonePage
from companion.table.menu.setup_page import SetupPage
from companion.table.modes import (
    QUICK_UNDO,
    SCREEN,
    Animating,
    Asleep,
    AwaitingAnswer,
    InMenu,
    Intent,
    Mode,
    ModeChange,
    Off,
    Point,
    Press,
    PressTiming,
    admit,
    next_mode,
    waiting_mode,
)
from companion.table.playback import Playback
from companion.table.preferences import Preferences, PreferenceStore
from companion.table.runner import GameRunner
from companion.view.model import Beat
from companion.view.moment import Seat, Status
from companion.words.message import Message, say
from companion.words.translator import Translator

REMINDERS = (30.0, 90.0)
"""After so many idle seconds, the player is told again that it is their turn."""
SLEEP_AFTER = 600.0
_SAVE_AGAIN_SECONDS = 10.0
VOLATILE_STORAGE = notices.notice(
    "not_saving", "red", say("Games are lost at switch-off. Ask a grown-up."), 4.0, "bad"
)

log = logging.getLogger(__name__)


class Controller:
    """Owns the mode. It alone drives the `GameRunner` and the `Playback`, from one thread.

    Call `begin` or `resume` first. If a game's scene raises, the fault is logged, and the table
    falls back to the game's prompt or else to the menu.
    """

    def __init__(
        self,
        runner: GameRunner,
        store: SaveStore,
        preferences: PreferenceStore,
        settings: SettingsStore,
        *,
        now: Callable[[], float],
        buttons: Collection[str],
        phone_access: Callable[[], menu.PhoneAccess | None],
        pipe_mode: bool,
        volatile_storage: bool,
        first_start: Path | None,
    ) -> None:
        """While the file `first_start` exists, the box is new, and `resume` asks its questions.

        `volatile_storage` says that the file system discards every write at power-off.
        `pipe_mode` says that a program is playing, through the pipe.
        """
        self.runner, self.preferences = runner, preferences
        self.playback = Playback(now, notices.HELLO.view)
        self.mode: Mode = Animating(InMenu(MainPage()))
        self.timing = PressTiming()
        self._store, self._settings, self._now = store, settings, now
        self._phone_access, self._pipe_mode = phone_access, pipe_mode
        self._first_start, self._volatile_storage = first_start, volatile_storage
        self._recogniser, self._interpreter = GestureRecogniser(), ButtonInterpreter(buttons)
        self._request: inputs.ApprovalRequest | None = None
        self._lesson: tuple[int, int] | None = None
        self._seats: tuple[Seat, ...] = ()
        self._story: tuple[Message, ...] = ()
        self._entered_at = self._pressed_at = self._reminded_at = self._saved_at = now()
        self._apply_settings()

    @property
    def stopped(self) -> bool:
        """Whether the loop should end."""
        return isinstance(self.mode, Off)

    @property
    def switched_off(self) -> bool:
        """Whether it was the menu's *Switch off* that stopped the table."""
        return self.mode == Off(by_the_menu=True)

    def begin(self, plan: Plan) -> None:
        """Start a new game."""
        self._play_new_game(self.runner.begin(plan))

    def resume(self) -> None:
        """Say hello, and carry on the unfinished game. If there is none, open the menu."""
        beats, games = self.runner.resume(), list(self.runner.games)
        if self._first_start and self._first_start.exists():
            with suppress(UserError):  # The page reports it, if a language is then chosen.
                self._settings.change({"language": self._settings.current.language or "fr"})
            self._play([], InMenu(LanguagePage()))
        elif beats is not None:
            self._play(beats)
        elif len(games) == 1:
            self._execute(SetupPage(game=games[0]).choose("start", self._menu_context()))
        else:
            self._play([], InMenu(MainPage()))
        if self._volatile_storage:
            self.playback.prepend(VOLATILE_STORAGE)
        self.playback.prepend(notices.HELLO)

    def handle(self, given: inputs.Input) -> None:  # noqa: C901  (One flat case for each.)
        """Act on one input from the inbox."""
        match given:
            case inputs.Edge():
                self.runner.use_controls(given.controls)
                for gesture in self._recogniser.on_edge(given):
                    self._on_gesture(gesture)
            case inputs.Reading():
                self._pressed_at = self._now()
                self.runner.tray.on_reading(given)
                if self.runner.on_the_tray:
                    self._change_mode("woken")
                    self._play_tray_move(just_read=True)
            case _ if isinstance(given, inputs.SetPreference):
                self._save_preferences(self.preferences.current.with_change(given))
            case inputs.Cancel() | inputs.SaveCorrections():
                self._close_page(save=isinstance(given, inputs.SaveCorrections))
            case inputs.SettingsChanged():
                self.preferences.reload()
                self._apply_settings()
            case inputs.ApprovalRequest():
                self._ask_for_approval(given)
            case inputs.Stop():
                self._change_mode("stopped")
            case _:  # A phone shows the game while the box sleeps, so its tap wakes and also acts.
                self._change_mode("woken")
                if not self._pipe_mode:
                    self.runner.use_controls("phone")
                self._on_intent(given, Press(SCREEN, self._now()))

    def advance(self, *, inputs_waiting: bool) -> float:
        """Do what is due, and return the time at which more will be. That may be infinite."""
        # After a slow write a button's release may be waiting, and its tap must not become a hold.
        if self._recogniser.due is not None and not inputs_waiting:
            for gesture in self._recogniser.advance(self._now()):
                self._on_gesture(gesture)
        self._show_due_beats()
        while (timer := self._next_timer())[0] <= self._now():
            timer[1]()
            self._show_due_beats()
        dues = (timer[0], self._follow_tray(), self.playback.beat_ends, self._recogniser.due)
        return min(due for due in dues if due is not None)

    # Presses and taps

    def _on_gesture(self, gesture: Gesture) -> None:
        self._pressed_at = self._now()
        result = self._interpreter.interpret(gesture, self.playback.moment)
        self.playback.show_hold(self._interpreter.hold)
        if result == "tick":
            self.playback.sound(result)
        elif result == "needs-hold":
            self.playback.refuse(result)
        elif result:
            self._on_intent(*result)

    def _on_intent(self, intent: Intent, press: Press) -> None:
        self._pressed_at, mode, moment = self._now(), self.mode, self.playback.moment
        verdict = admit(mode, intent, press, self.timing, moment)
        self.timing = self.timing.after_press(intent, press, verdict, moment)
        match verdict:
            case "act" | "navigate":
                self._act(intent, press)
            case "hurry":
                self.playback.hurry(to_the_end=isinstance(mode, Animating) and not mode.stepwise)
            case "wake":
                self._change_mode("woken")
                self.playback.restart_blinking()
            case "ignore":
                pass
            case refusal:
                self.playback.refuse(refusal)

    def _act(self, intent: Intent, press: Press) -> None:
        session, prompt = self.runner.session, self.playback.moment.view.prompt
        match intent:
            case Point(choice) if prompt and (option := prompt.option(choice)):
                self.playback.point_at(option)
                self._change_mode("browsed")
            case inputs.Pick(choice) if isinstance(self.mode, InMenu):
                self._execute(self.mode.page.choose(choice, self._menu_context()))
            case inputs.Pick(choice) if prompt and (option := prompt.option(choice)):
                follow_up = option.then if intent.with_follow_up else None
                self._play(self.runner.answer(choice, then=follow_up))
            case inputs.Back():
                self._go_back(press)
            case inputs.Undo():
                self._execute("undo")
            case inputs.Correct() | inputs.OpenCorrections() if not self.runner.can_correct:
                self.playback.refuse("not-real-pieces")
            case inputs.Correct(fix):
                self._execute(menu.Correct((fix,)))
            case inputs.OpenCorrections(cell) if session:
                self._change_mode(InMenu(CorrectionPage.starting_from(cell, session)))

    def _go_back(self, press: Press) -> None:
        """With real pieces, a second press of the menu button straight after the first undoes."""
        match self.mode:
            case Animating(then=InMenu(page=page)):
                self._change_mode(InMenu(page))
            case InMenu() as mode if mode.undoes(press):
                self._execute("undo")
            case InMenu(page=page):
                self._execute(page.back(self._menu_context()))
            case _ if press.button == "back" and self.runner.can_correct and self.runner.can_undo:
                self._change_mode(InMenu(MainPage(), press.at + QUICK_UNDO))
            case _:
                self._change_mode(InMenu(MainPage()))

    def _close_page(self, *, save: bool) -> None:
        """Carry out a phone's Save or Cancel. Leaving *Put it right* by its own `back` saves."""
        page = self._page
        if isinstance(page, CorrectionPage) and not save:
            self._execute("carry-on")
        elif isinstance(page, CorrectionPage) or (isinstance(page, ApprovalPage) and not save):
            self._execute(page.back(self._menu_context()))

    # The menu's commands

    def _execute(self, command: menu.Command) -> None:  # noqa: C901  (One flat case for each.)
        runner = self.runner
        match command:
            case menu.Page():
                self._change_mode(InMenu(command))
            case menu.ShowMainPage(cursor, grown_ups):
                self._change_mode(InMenu(MainPage(cursor=cursor, grown_ups=grown_ups)))
            case menu.Refuse(refusal, notice, then):
                self.playback.refuse(refusal)
                if notice and then:
                    self._play([notice], InMenu(then))
            case menu.Begin(plan, preferences):
                self.preferences.save(preferences or self.preferences.current)
                self.begin(plan)
            case menu.Teach(plan, then):
                self._play(self._count_slides(runner.lesson(plan)), InMenu(then), stepwise=True)
            case menu.Reopen(key):
                if (beats := runner.reopen(key)) is not None:
                    self._play_new_game(beats)
                else:  # The file has failed since the page was drawn.
                    self._redraw()
                    self.playback.refuse("not-a-choice")
            case menu.Correct(fixes):
                try:
                    self._play(runner.correct(fixes))
                except IllegalAnswerError:
                    self.playback.refuse("not-a-choice")
            case menu.SavePreferences(preferences, then):
                self._save_preferences(preferences, then)
            case menu.ChangeSettings(changes, then):
                self._change_settings(changes, then)
            case "ready":
                self._end_first_start()
            case "again":
                self._play_new_game(runner.play_again())
            case "undo" if not runner.can_undo:
                self.playback.refuse("nothing-to-undo")
            case "undo":
                self._play(runner.undo())
            case "carry-on":
                self._play(runner.carry_on())
            case "repeat":
                self.playback.explain_again()
                self._play(runner.repeat())
            case "abandon":
                self._play(runner.abandon())
            case "hints":
                runner.toggle_hints()
                self._redraw(replace(self._page or MainPage(), cursor=command))
            case "approve":
                self._answer_request(approved=True)
                self._play(chain([notices.ALLOWED], runner.carry_on()))
            case "off":
                self._play([notices.GOODNIGHT], Off(by_the_menu=True))
            case _:
                assert_never(command)

    def _count_slides(self, beats: Iterable[Beat]) -> Iterator[Beat]:
        """Pass a lesson's beats on, and publish its progress. A slide has one sentence."""
        slides = [list(run) for _, run in groupby(beats, lambda beat: beat.view.news)]
        for number, slide in enumerate(slides, start=1):
            self._lesson = number, len(slides)
            self._update_status()
            yield from slide

    def _save_preferences(self, preferences: Preferences, page: menu.Page | None = None) -> None:
        self.preferences.save(preferences)
        self.runner.update_session()
        self._redraw(page)

    def _change_settings(self, changes: Changes, then: menu.Page | Literal["ready"]) -> None:
        try:
            self._settings.change(changes)
        except UserError as error:
            log.warning("The settings were not changed: %s", Translator("en")(error.message))
            self._play([notices.CANNOT_SAVE], InMenu(MainPage() if then == "ready" else then))
            return
        self.runner.rename(self._settings.current.names)
        self._execute(then)

    def _end_first_start(self) -> None:
        if self._first_start:
            with suppress(OSError):  # The questions are then asked again at the next start.
                self._first_start.unlink()
        ready = ready_notice(self.runner.controls, one_button=self.runner.one_button)
        self._play([ready], InMenu(MainPage()), essential=True)

    def _apply_settings(self) -> None:
        self.runner.rename(self._settings.current.names)
        self._redraw()

    def _ask_for_approval(self, request: inputs.ApprovalRequest) -> None:
        ending = isinstance(waiting_mode(self.mode), Off)
        if self._request or ending or (request.joining and not isinstance(self._page, PhonePage)):
            request.answer(False)
        else:
            self._request = request
            self._change_mode(InMenu(ApprovalPage(request=request)))

    def _answer_request(self, *, approved: bool) -> None:
        request, self._request = self._request, None
        if request:
            request.answer(approved)

    # Modes, and what each one shows

    @property
    def _page(self) -> menu.Page | None:
        mode = self.mode.was if isinstance(self.mode, Asleep) else self.mode
        return mode.page if isinstance(mode, InMenu) else None

    def _change_mode(self, change: ModeChange) -> None:
        before, self.mode = self.mode, next_mode(self.mode, change)
        if self.mode is before:
            return
        if not isinstance(self._page, ApprovalPage):
            self._answer_request(approved=False)
        if isinstance(self.mode, Off):
            return
        self.playback.set_asleep(isinstance(self.mode, Asleep))
        if change in ("browsed", "idle", "woken"):  # What is on show stays so.
            return
        self._entered_at, self._lesson, self._seats = self._now(), None, ()
        self._update_status()
        if page := self._page:
            self._open_page(page)
        elif isinstance(self.mode, AwaitingAnswer):
            self._open_prompt()

    def _play(
        self,
        beats: Iterable[Beat],
        then: AwaitingAnswer | InMenu | Off | None = None,
        *,
        stepwise: bool = False,
        essential: bool = False,
    ) -> None:
        self._change_mode(Animating(then or AwaitingAnswer(), stepwise))
        self.playback.play(beats, essential=essential, in_the_menu=isinstance(then, InMenu))

    def _play_new_game(self, beats: Iterable[Beat]) -> None:
        self._story = ()
        self.playback.forget_news()
        self._play(beats, essential=True)

    def _show_due_beats(self) -> None:
        playback = self.playback
        while playback.beat_ends is not None and playback.beat_ends <= self._now():
            try:
                beat = playback.next_beat()
            except Exception:
                log.exception("A scene failed; the game goes on")
                beat = None
                playback.end_the_beats()
            if isinstance(self.mode, Animating) and (beat is None or beat.lingers):
                self.timing = self.timing.after_playback(self._now())
                self._change_mode("played")

    def _redraw(self, page: menu.Page | None = None) -> None:
        """Open `page`, or else show the current page or prompt again with what has changed."""
        self._update_status()
        if page:
            self._change_mode(InMenu(page))
        elif isinstance(self.mode, InMenu) and self.mode.page.timeout is None:
            self._open_page(replace(self.mode.page, cursor=self.playback.moment.cursor))
        elif isinstance(self.mode, AwaitingAnswer):
            self.playback.end_the_beats()
            self._open_prompt()

    def _open_page(self, page: menu.Page) -> None:
        self._store.flush()
        self._update_story()
        try:
            view = page.view(context := self._menu_context())
            if isinstance(page, SetupPage):
                self._seats = page.seats(context, self._settings.current.names)
                self._update_status()
        except Exception:
            if isinstance(page, MainPage):
                raise
            self._fall_back_to_the_menu()
            return
        if (beats := page.beats(view)) is None:
            self.playback.ask(view, browsing=not (view.prompt and view.prompt.arrows_answer))
        else:
            self.playback.play(beats, essential=True, in_the_menu=True)
            self.playback.next_beat()
            self.playback.ask(view, over_the_beats=True)

    def _open_prompt(self) -> None:
        if not self.runner.session:
            self._change_mode(InMenu(MainPage()))
            return
        self.runner.mark_shown()
        self._update_story()
        try:
            if answer := self.runner.automatic_answer():
                self._play(self.runner.answer(answer, "computer"))
            else:
                self.playback.ask_in_the_game(self.runner.waiting_view())
        except Exception:
            self._fall_back_to_the_menu()

    def _fall_back_to_the_menu(self) -> None:
        log.exception("The game cannot be shown, so the menu opens")
        self._change_mode(InMenu(MainPage(headline=notices.CANNOT_SHOW)))

    def _update_story(self) -> None:
        """A move that has not been shown yet stays out of the story, which would give it away."""
        session = self.runner.session
        try:
            if not self.runner.unshown:
                self._story = session.story() if session else ()
        except Exception:
            log.exception("The story cannot be told; the game goes on")
        self._update_status()

    def _update_status(self) -> None:
        preferences, settings = self.preferences.current, self._settings.current
        session = self.runner.session
        status = Status(
            level=preferences.level,
            muted=preferences.muted,
            pace=preferences.pace,
            brightness=settings.lights.brightness,
            volume=settings.sound.volume,
            language=self._settings.translate.language,
            warning=None
            if self._store.all_saved and not self._volatile_storage
            else notices.NOT_SAVING,
            story=self._story,
            can_undo=bool(self.runner.can_undo and session and session.game.has_players),
            undo_is_a_peek=bool(session and session.undo_is_a_peek),
            can_correct=self.runner.can_correct,
            children=tuple(dict.fromkeys((*preferences.children, *settings.names.values()))),
            seats=self._seats,
            lesson=self._lesson,
            welcoming=isinstance(self._page, PhonePage),
        )
        self.playback.set_status(status)

    def _menu_context(self) -> menu.MenuContext:
        return menu.MenuContext(
            games=self.runner.games,
            session=self.runner.session,
            unshown=self.runner.unshown,
            preferences=self.preferences.current,
            status=self.playback.moment.status,
            fits=self.runner.fits,
            resumable=self._store.resumable,
            phone=self._phone_access(),
            settings=self._settings.current if self._settings.path else None,
            pipe_mode=self._pipe_mode,
            controls=self.runner.controls,
            one_button=self.runner.one_button,
            has_a_tray=self.runner.tray.fitted,
        )

    # Timers

    def _next_timer(self) -> tuple[float, Callable[[], None]]:
        """Return when waiting next leads to something, and the function that does it."""
        mode, prompt = self.mode, self.playback.moment.view.prompt
        if not isinstance(mode, AwaitingAnswer | InMenu):
            return math.inf, lambda: None
        idle_since = max(self._pressed_at, self._entered_at)
        timers = [(idle_since + SLEEP_AFTER, lambda: self._change_mode("idle"))]
        if self.playback.moment.status.warning and not self._volatile_storage:
            timers.append((self._saved_at + _SAVE_AGAIN_SECONDS, self._save_again))
        if isinstance(mode, InMenu) and mode.page.timeout:
            timers.append((self._entered_at + mode.page.timeout, lambda: self._execute("carry-on")))
        elif (prompt and prompt.reminder) or (
            isinstance(mode, AwaitingAnswer) and self.runner.awaits_a_player
        ):
            dues = (idle_since + seconds for seconds in REMINDERS)
            timers += [(due, self._remind) for due in dues if due > self._reminded_at]
        return min(timers, key=lambda timer: timer[0])

    def _remind(self) -> None:
        self._reminded_at = self._now()
        self.playback.remind()

    def _save_again(self) -> None:
        self._saved_at = self._now()
        self._store.flush()
        self._update_status()

    # The sensing tray

    def _follow_tray(self) -> float:
        """Update the tray's advice and its LEDs, and return when they may next change."""
        tray = self.runner.tray
        if not self.runner.on_the_tray:
            self.playback.light_tray(())
            return math.inf
        self._play_tray_move(just_read=False)
        self._show_due_beats()
        before = tray.advised
        if isinstance(self.mode, AwaitingAnswer) and tray.advice() != before:
            self._redraw()
            self._show_due_beats()
            if (before.misplaced is None) != (tray.advised.misplaced is None):
                self.playback.replace_sound("refused" if before.misplaced is None else "tick")
        self.playback.light_tray(tray.lights(self.playback.moment.view))
        return min(tray.due, self._next_timer()[0])

    def _play_tray_move(self, *, just_read: bool) -> None:
        tray, mode = self.runner.tray, self.mode
        if not (cell := tray.move(in_the_menu=not isinstance(waiting_mode(mode), AwaitingAnswer))):
            return
        if isinstance(mode, Animating) and not just_read:
            # The push was made before the last finding was reported. Finish showing that first.
            self.playback.hurry(to_the_end=True)
        else:
            self._play(self.runner.answer(cell, "sensor"))
            tray.move(in_the_menu=False)  # The tray matches the position again.
            self._show_due_beats()
            tray.keep_lit(self.playback.moment.view)
