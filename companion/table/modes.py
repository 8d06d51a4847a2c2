"""The modes of play: showing an animation, and awaiting an answer. The menu's are in `menu`."""

import logging
from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from companion.engine.plan import Plan
from companion.engine.position import IllegalAnswerError
from companion.table import notices
from companion.table.guards import Press
from companion.table.idle_timers import Waiting
from companion.table.inputs import Back, Intent, OpenOptions, Pick
from companion.table.table import Mode, Table
from companion.view.model import Beat, Option, Prompt
from companion.view.moment import Status
from companion.view.sprite import Sprite
from companion.words.message import say

_GO_BACK = Option("go-back", say("Go back"), picture=Sprite("undo"))
_LAPSE_SECONDS = 12.0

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


class AwaitingAnswer(Waiting):
    """The game's prompt is open. The last move's beats may still be playing under it."""

    screen = "game"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._sub_choice: tuple[str, ...] = ()
        """The options of the arrow that was pressed, while one of them is being chosen."""
        self._sub_choice_lapses = False
        """Whether it closes when nobody presses, so that a press to spin does not answer it."""

    @property
    def reminds(self) -> bool:
        return self.table.runner.awaits_a_player

    def enter(self) -> None:
        self.on_press()
        super().redraw()

    def on_press(self) -> None:
        super().on_press()
        if self._sub_choice_lapses:
            self.start_timer(_LAPSE_SECONDS, self._lapse)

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
            if self._sub_choice and view.prompt:
                table.playback.ask(
                    replace(view, prompt=self._sub_prompt(view.prompt)), browsing=True
                )
            else:
                table.playback.ask_in_the_game(view)
        except Exception:
            fall_back_to_the_menu(table)

    def on_intent(self, intent: Intent, press: Press) -> None:
        match intent:
            case Pick(choice) if choice != _GO_BACK.name or not self._sub_choice:
                self._answer(choice)
            case OpenOptions(names):
                prompt = self.table.playback.moment.view.prompt
                self._sub_choice = names
                self._sub_choice_lapses = bool(prompt and prompt.style == "spin")
                self.on_press()
                self.redraw()
            case Back() | Pick() if self._sub_choice:
                self._close_sub_choice()
            case Back():
                self.table.open_menu()
                self.table.mode.on_opened_by(press)
            case _:
                super().on_intent(intent, press)

    def _answer(self, choice: str) -> None:
        table, prompt = self.table, self.table.playback.moment.view.prompt
        if prompt and (option := prompt.option(choice)) and option.objection:
            table.playback.refuse("not-a-choice")
            notice = notices.notice("fix", "orange", option.objection, 2.5, "refused")
            play(table, [notice], table.main_menu(table, option.objection))
        else:
            play(table, table.runner.answer(choice))

    def _close_sub_choice(self) -> None:
        self._sub_choice, self._sub_choice_lapses = (), False
        self.redraw()

    def _lapse(self) -> None:
        if self._sub_choice:
            self._close_sub_choice()
            self.table.playback.remind()

    def _sub_prompt(self, prompt: Prompt) -> Prompt:
        """Return a prompt that has only the options in `_sub_choice`, in a row."""
        row = (
            replace(each, arrow=None) for each in prompt.options if each.name in self._sub_choice
        )
        tip = self.table.runner.how_to_browse
        return Prompt(prompt.ask, (*row, _GO_BACK), self._sub_choice[0], tips=(tip,))


def play(table: Table, beats: Iterable[Beat], then: Mode | None = None) -> None:
    """Show the beats, and then switch to `then` or else to the game's prompt."""
    table.switch(Animating(table, beats, then))


def begin(table: Table, plan: Plan, *, laid_out: bool = False, first: Iterable[Beat] = ()) -> None:
    """Start a new game, after the notices in `first`. The real pieces may be `laid_out` already."""
    table.speech.explain_again()
    play_another_game(table, chain(first, table.runner.begin(plan, laid_out=laid_out)))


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
        beats = table.runner.correct(fixes)
    except IllegalAnswerError:
        table.playback.refuse("not-a-choice")
        return
    table.playback.forget_news()
    play(table, beats)


def fall_back_to_the_menu(table: Table) -> None:
    """Log the exception that a game's scene has raised, and open the menu."""
    log.exception("The game cannot be shown, so the menu opens")
    table.open_menu(notices.CANNOT_SHOW)
