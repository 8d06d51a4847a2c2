"""The table: takes inputs and the passing of time, and always has one moment to show."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from companion.engine.game import AnyGame
from companion.engine.match import Setup
from companion.engine.plan import Plan
from companion.saves.store import SaveStore
from companion.table import inputs, notices
from companion.table.actions import Actions
from companion.table.controls import Controls
from companion.table.director import Director
from companion.table.gestures import Gesture, Recogniser
from companion.table.menu import commands
from companion.table.menu.first_page import FirstPage
from companion.table.menu.setup_page import SetupPage
from companion.table.modes import (
    SCREEN,
    Asking,
    InMenu,
    Intent,
    Mode,
    Off,
    Point,
    Press,
    PressTiming,
    Telling,
    admit,
)
from companion.table.playback import Playback
from companion.table.preferences import PreferenceStore
from companion.table.runner import GameRunner, Panel
from companion.table.tray import TrayFollower
from companion.table.tray_player import TrayPlayer
from companion.view.moment import Status

REMINDERS = (30.0, 90.0)
"""After so many seconds of nothing, the player is told again that it is their turn."""
SLEEP_AFTER = 600.0
_SAVE_AGAIN_SECONDS = 10.0


class Table:
    """For one thread at a time. Call `start` or `resume` first."""

    def __init__(
        self,
        games: Mapping[str, AnyGame],
        panel: Panel,
        store: SaveStore,
        *,
        now: Callable[[], float],
        seeds: Iterator[str],
        buttons: Collection[str],
        can_switch_off: bool,
        remembers: bool = True,
    ) -> None:
        self._now = now
        self._panel = panel
        self._store = store
        self.household = household = PreferenceStore(store, remembers=remembers)
        self.playback = playback = Playback(now, notices.HELLO.view, Status())
        self._controls = Controls(playback, buttons)
        self.runner = GameRunner(
            panel, store, household, TrayFollower(now), one_button=self._controls.one_button
        )
        self._director = Director(
            {}, playback, self.runner, store, household, now=now, can_switch_off=can_switch_off
        )
        self._actions = Actions(self._director, playback, self.runner, store, household, seeds)
        self._tray = TrayPlayer(self._director, playback, self.runner)
        self._recogniser = Recogniser()
        self._timing = PressTiming()
        self._pressed_at = self._reminded_at = self._saved_at = now()
        self.adopt(games=games)

    @property
    def mode(self) -> Mode:
        return self._director.mode

    @property
    def stopped(self) -> bool:
        return isinstance(self.mode, Off)

    @property
    def switched_off(self) -> bool:
        return self.mode == Off(by_the_menu=True)

    @property
    def timing(self) -> PressTiming:
        return replace(self._timing, told_at=self._director.told_at)

    def start(
        self,
        game: AnyGame,
        setup: Setup,
        *,
        hints: bool = False,
        names: Mapping[str, str] | None = None,
    ) -> None:
        self._actions.begin(game, setup, hints=hints, names=names or {})

    def begin(self, plan: Plan) -> None:
        """Like `start`, with the table's next seed."""
        self._actions.obey(commands.Begin(plan))

    def resume(self) -> None:
        """Carry on the unfinished game. Else show the menu, where a win can still be undone."""
        director, runner, games = self._director, self.runner, self._director.games
        playable = [name for name, game in games.items() if runner.fits(game)]
        if saved := self._store.unfinished(playable):
            # Its last move is told again: the plug may have been pulled before it was shown.
            director.tell(runner.repeat(runner.seat(saved)))
        elif len(games) == 1:
            self._actions.obey(
                SetupPage(game=next(iter(games))).choose("start", director.situation)
            )
        else:
            if saved := self._store.just_won(playable):
                runner.seat(saved)
            director.tell([], InMenu(FirstPage()))
        self.playback.precede(notices.HELLO)

    def adopt(
        self,
        *,
        games: Mapping[str, AnyGame] | None = None,
        names: Mapping[str, str] | None = None,
        **status: object,
    ) -> None:
        """Take up new settings. A name that has changed also changes in the game being played."""
        if games is not None:  # With no matrix, there is nothing on which to say what is needed.
            shown = self._panel.wiring.matrix_size
            self._director.games = {n: g for n, g in games.items() if shown or self.runner.fits(g)}
        if names is not None:
            self.runner.rename(names)
        self.playback.set_status(**status)
        self._director.refresh()

    def handle(self, given: inputs.Input) -> None:
        match given:
            case inputs.Edge():
                for gesture in self._recogniser.feel(given):
                    self._sense(gesture)
            case inputs.Reading():
                self._pressed_at = self._now()
                self._tray.feel(given)
            case inputs.SetPace(pace):
                self._prefer(pace=pace)
            case inputs.SetMuted(muted):
                self._prefer(muted=muted)
            case inputs.ApprovalRequest():
                self._director.hear(given)
            case inputs.Errand(run):
                run()
            case inputs.Stop():
                self._director.change("stopped")
            case _:  # A screen does not sleep, so its tap is meant for what it shows.
                self._director.change("woken")
                self._consider(given, Press(SCREEN, self._now()))

    def advance(self, *, inputs_waiting: bool) -> float | None:
        """Do what is due. Returns when more will be, or None if only an input can bring that."""
        # After a slow write a button's release may be waiting, and its tap must not become a hold.
        if self._recogniser.due is not None and not inputs_waiting:
            for gesture in self._recogniser.advance(self._now()):
                self._sense(gesture)
        self._director.advance()
        while (timer := self._next_timer())[0] <= self._now():
            timer[1]()
            self._director.advance()
        self._tray.advance(self._now())
        dues = (
            self._next_timer()[0],
            self.playback.beat_ends,
            self._recogniser.due,
            self._tray.due,
        )
        due = min(each for each in dues if each is not None)
        return None if due == math.inf else due

    def _sense(self, gesture: Gesture) -> None:
        self._pressed_at = self._now()
        if aimed := self._controls.interpret(gesture):
            self._consider(*aimed)

    def _consider(self, intent: Intent, press: Press) -> None:
        self._pressed_at, mode, timing = self._now(), self.mode, self.timing
        verdict = admit(mode, intent, press, timing, self.playback.moment)
        self._timing = timing.noting(press, verdict)
        match verdict:
            case "act" | "steer":
                # The big button that shows a finding must not confirm it by stuttering.
                shows = isinstance(intent, Point) and intent.choice == self.playback.moment.cursor
                if verdict == "act" or (shows and press.button == "go"):
                    self._timing = replace(self._timing, action=press)
                self._actions.take(intent, press)
            case "hurry":
                self.playback.hurry(to_the_end=isinstance(mode, Telling) and not mode.stepwise)
            case "wake":
                self._director.change("woken")
                self.playback.change(since=self._now())
            case "ignore":
                pass
            case refusal:
                self.playback.refuse(refusal)

    def _prefer(self, **changes: object) -> None:
        self.household.prefer(changes)
        self.runner.refresh(save=False)
        self._director.refresh()

    def _next_timer(self) -> tuple[float, Callable[[], None]]:
        """What waiting leads to next, and when."""
        mode, director = self.mode, self._director
        if not isinstance(mode, Asking | InMenu):
            return math.inf, lambda: None
        idle_since = max(self._pressed_at, director.entered_at)
        timers = [(idle_since + SLEEP_AFTER, lambda: director.change("idle"))]
        if self.playback.moment.status.warning:
            timers.append((self._saved_at + _SAVE_AGAIN_SECONDS, self._save_again))
        if isinstance(mode, InMenu) and mode.page.lasts:
            leave = partial(self._actions.obey, commands.Leave())
            timers.append((director.entered_at + mode.page.lasts, leave))
        elif isinstance(mode, Asking) and self._awaits_a_player():
            dues = (idle_since + seconds for seconds in REMINDERS)
            timers += [(due, self._remind) for due in dues if due > self._reminded_at]
        return min(timers, key=lambda timer: timer[0])

    def _awaits_a_player(self) -> bool:
        session = self.runner.session
        return bool(session and session.match.position.ask().player)

    def _remind(self) -> None:
        self._reminded_at = self._now()
        self.playback.remind()

    def _save_again(self) -> None:
        self._saved_at = self._now()
        self._store.check()
        self._director.publish()
