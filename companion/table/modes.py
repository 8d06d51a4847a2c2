"""The modes of play: showing an animation, and awaiting an answer. The menu's are in `menu`."""

import logging
from collections.abc import Iterable

from msgspec.structs import replace

from companion.engine.plan import Plan
from companion.engine.position import IllegalAnswerError
from companion.table import notices
from companion.table.guards import Press
from companion.table.inputs import ApplyFix, Back, Intent, OpenOptions, Pick, Point, Undo
from companion.table.speech import TIP_PAUSE
from companion.table.table import Mode, Table
from companion.view.model import Beat, Prompt
from companion.view.moment import Status
from companion.words.message import Message

REMINDERS = (30.0, 90.0)
"""After so many idle seconds, the player is told again what is asked."""
SLEEP_AFTER = 600.0
_SAVE_AGAIN_SECONDS = 10.0

log = logging.getLogger(__name__)


class Animating(Mode):
    """Beats are being played, and nothing can be answered. Their move is already saved."""

    def __init__(self, table: Table, beats: Iterable[Beat], then: Mode | None = None) -> None:
        """`then` is the mode that follows. By default it is the game's prompt."""
        super().__init__(table)
        self._beats, self.then = beats, then or AwaitingAnswer(table)

    def enter(self) -> None:
        self.table.playback.play(self._beats, in_the_game=isinstance(self.then, AwaitingAnswer))

    def add_status(self, status: Status) -> Status:
        return replace(status, screen="game") if isinstance(self.then, AwaitingAnswer) else status

    def on_intent(self, intent: Intent, press: Press) -> None:
        """Only the menu button gets here. It skips a notice, or leaves the game."""
        if isinstance(self.then, AwaitingAnswer):
            self.then.on_intent(intent, press)
        else:
            self.on_beats_end()

    def on_beats_end(self) -> None:
        self.table.switch(self.then)


class SwitchingOff(Mode):
    """Says goodnight, and stops the table."""

    takes_presses = False

    def enter(self) -> None:
        self.table.playback.play([notices.GOODNIGHT], in_the_game=False)

    def on_beats_end(self) -> None:
        self.table.switched_off = True
        self.table.stop()


class Waiting(Mode):
    """A prompt is open. While nobody answers, it gives tips, reminds, and at last sleeps."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._tips: list[Message] = []
        """The tips that are still to be given for this prompt."""
        self._tip_pause = 0.0
        self._reminders: list[float] = []

    @property
    def reminds(self) -> bool:
        """Whether somebody is expected to answer, and so is reminded."""
        return False

    def show(self) -> None:
        """Open the prompt."""
        raise NotImplementedError

    def enter(self) -> None:
        self.on_press()
        self.redraw()

    def redraw(self) -> None:
        self.show()
        if self.table.mode is self:
            self._start_tips()
            self._retry_saving_later()

    def on_press(self) -> None:
        self._reminders = list(REMINDERS)
        self.start_timer(self._reminders[0], self._remind)
        self.start_timer(SLEEP_AFTER, self._sleep)
        if self.table.playback.moment.asleep:
            self._retry_saving_later()

    def on_intent(self, intent: Intent, press: Press) -> None:
        playback = self.table.playback
        prompt = playback.moment.view.prompt
        match intent:
            case Point(choice) if prompt and (option := prompt.option(choice)):
                playback.point_at(option)
            case Undo():
                undo(self.table)
            case ApplyFix(fix):
                correct(self.table, (fix,))

    def on_mistake(self) -> None:
        self.table.speech.explain_again()
        self._start_tips()

    def on_beats_end(self) -> None:
        self.on_silence()

    def on_silence(self) -> None:
        if self._tips:
            self.start_timer(self._tip_pause, self._give_tip)

    def _start_tips(self) -> None:
        prompt = self.table.playback.moment.view.prompt
        self._tips = self.table.speech.tips_to_give(prompt.tips if prompt else ())
        self._tip_pause = 0.0
        self.on_silence()

    def _give_tip(self) -> None:
        """Give the next tip, unless the box is busy. Its end then starts this timer again."""
        table = self.table
        showing_a_move = self.screen == "game" and table.playback.beat_ends is not None
        if self._tips and not (table.speech.queue or showing_a_move):
            table.speech.say(self._tips.pop(0), "remark")
            self._tip_pause = TIP_PAUSE

    def _remind(self) -> None:
        idle = self._reminders.pop(0)
        if self._reminders:
            self.start_timer(self._reminders[0] - idle, self._remind)
        if self.reminds:
            self.table.playback.remind()
            self._start_tips()

    def _sleep(self) -> None:
        self.stop_timers()
        self.table.playback.set_asleep(True)

    def _retry_saving_later(self) -> None:
        if not self.table.store.all_saved:
            self.start_timer(_SAVE_AGAIN_SECONDS, self._save_again)

    def _save_again(self) -> None:
        self.table.store.flush()
        self.table.update_status()
        self._retry_saving_later()


class AwaitingAnswer(Waiting):
    """The game's prompt is open. The last move's beats may still be playing under it."""

    screen = "game"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._only: tuple[str, ...] = ()
        """The options of the arrow that was pressed, while one of them is being chosen."""

    @property
    def reminds(self) -> bool:
        return self.table.runner.awaits_a_player

    def enter(self) -> None:
        self.on_press()
        super().redraw()

    def redraw(self) -> None:
        self.table.playback.end_the_beats()
        super().redraw()

    def show(self) -> None:
        table, runner = self.table, self.table.runner
        if not runner.session:
            table.open_menu()
            return
        runner.mark_shown()
        table.update_story()
        source = table.move_source
        try:
            answer = runner.automatic_answer(computers=not (source and source.moves_for_computers))
            if answer:
                play(table, runner.answer(answer, "computer"))
                return
            view = runner.session.prompt_view()
            view = source.advise(view) if source else view
            if self._only and view.prompt:
                table.playback.ask(replace(view, prompt=self._row(view.prompt)), browsing=True)
            else:
                table.playback.ask_in_the_game(view)
        except Exception:
            fall_back_to_the_menu(table)

    def on_intent(self, intent: Intent, press: Press) -> None:
        match intent:
            case Pick(choice):
                play(self.table, self.table.runner.answer(choice))
            case OpenOptions(names):
                self._only = names
                self.redraw()
            case Back() if self._only:
                self._only = ()
                self.redraw()
            case Back():
                self.table.open_menu()
                self.table.mode.on_opened_by(press)
            case _:
                super().on_intent(intent, press)

    def _row(self, prompt: Prompt) -> Prompt:
        """Return a prompt that has only the options in `_only`, in a row."""
        assert self.table.runner.session
        row = (replace(each, arrow=None) for each in prompt.options if each.name in self._only)
        tip = self.table.runner.session.scene_options.how_to_browse
        return Prompt(prompt.ask, tuple(row), self._only[0], tips=(tip,))


def play(table: Table, beats: Iterable[Beat], then: Mode | None = None) -> None:
    """Show the beats, and then switch to `then` or else to the game's prompt."""
    table.switch(Animating(table, beats, then))


def begin(table: Table, plan: Plan) -> None:
    """Start a new game."""
    table.speech.explain_again()
    play_another_game(table, table.runner.begin(plan))


def play_another_game(table: Table, beats: Iterable[Beat]) -> None:
    """Show the first beats of the game that the runner has just loaded."""
    table.playback.forget_news()
    table.update_story(new_game=True)
    play(table, beats)


def undo(table: Table) -> None:
    """Take back the last choice that a person made."""
    if not table.runner.can_undo:
        table.playback.refuse("nothing-to-undo")
        return
    table.playback.forget_news()
    table.speech.on_undo()
    play(table, table.runner.undo())


def correct(table: Table, fixes: tuple[str, ...]) -> None:
    """Put the game right, or refuse."""
    if not table.runner.can_correct:
        table.playback.refuse("not-real-pieces")
        return
    try:
        play(table, table.runner.correct(fixes))
    except IllegalAnswerError:
        table.playback.refuse("not-a-choice")


def fall_back_to_the_menu(table: Table) -> None:
    """Log the exception that a game's scene has raised, and open the menu."""
    log.exception("The game cannot be shown, so the menu opens")
    table.open_menu(notices.CANNOT_SHOW)
