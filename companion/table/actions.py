"""Carries out what has been admitted: an answer to the game, or a command of the menu."""

import logging
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import assert_never

from companion.engine.game import AnyGame
from companion.engine.match import Match, Setup
from companion.engine.position import IllegalAnswerError
from companion.errors import UserError
from companion.saves.saved_game import SavedGame
from companion.saves.store import SaveStore
from companion.table import notices
from companion.table.director import Director
from companion.table.inputs import Back, Correct, OpenCorrections, Pick, Undo
from companion.table.menu import commands
from companion.table.menu.commands import Command
from companion.table.menu.correction_page import CorrectionPage
from companion.table.menu.first_page import FirstPage
from companion.table.modes import QUICK_UNDO, InMenu, Intent, Off, Point, Press, Telling
from companion.table.playback import Playback
from companion.table.preferences import PreferenceStore
from companion.table.runner import GameRunner
from companion.words.translator import Translator

log = logging.getLogger(__name__)


class Actions:
    def __init__(
        self,
        director: Director,
        playback: Playback,
        runner: GameRunner,
        store: SaveStore,
        household: PreferenceStore,
        seeds: Iterator[str],
    ) -> None:
        self._director = director
        self._playback = playback
        self._runner = runner
        self._store = store
        self._household = household
        self._seeds = seeds

    def begin(self, game: AnyGame, setup: Setup, *, hints: bool, names: Mapping[str, str]) -> None:
        self._clear_the_table()
        beats = self._runner.begin(game, setup, hints=hints, names=names)
        self._director.tell(beats, essential=True)

    def take(self, intent: Intent, press: Press) -> None:
        director, session, prompt = (
            self._director,
            self._runner.session,
            self._playback.moment.view.prompt,
        )
        menu = director.mode if isinstance(director.mode, InMenu) else None
        match intent:
            case Point(choice) if prompt and (option := prompt.option(choice)):
                self._playback.point_at(option)
                director.change("browsed")
            case Pick(choice) if menu:
                self.obey(menu.page.choose(choice, director.situation))
            case Pick(choice, _, onward) if (
                session and prompt and (option := prompt.option(choice))
            ):
                then = option.then if onward else None
                director.tell(self._runner.answer(session, choice, then=then))
            case Back():
                self._back(menu, press)
            case Undo():
                self.obey(commands.InTheGame("undo"))
            case Correct() | OpenCorrections() if not (session and session.real_pieces):
                self._playback.refuse("not-real-pieces")
            case Correct(fix):
                self.obey(commands.PutRight((fix,)))
            case OpenCorrections(cell) if session:
                director.show(CorrectionPage.starting_from(cell, session))

    def obey(self, command: Command) -> None:  # noqa: C901  (One flat case for each command.)
        director, runner = self._director, self._runner
        match command:
            case commands.Show(page):
                director.show(page)
            case commands.ShowFirstPage(cursor):
                director.show(FirstPage(cursor=cursor))
            case commands.Refuse(refusal, notice, then):
                self._playback.refuse(refusal)
                if notice and then:
                    director.tell([notice], InMenu(then))
            case commands.Begin(plan):
                setup = plan.setup(next(self._seeds))
                self.begin(plan.game, setup, hints=plan.hints, names=plan.names)
            case commands.Teach(plan, then):
                example = runner.session_of(SavedGame(Match(plan.game, plan.setup("lesson"))))
                director.tell(example.lesson(), InMenu(then), stepwise=True)
            case commands.Reopen(key):
                self._reopen(key)
            case commands.InTheGame(action):
                self._in_the_game(action)
            case commands.PutRight(fixes):
                self._put_right(fixes)
            case commands.Prefer(changes, then):
                self._household.prefer(changes)
                runner.refresh(save=False)
                director.show(then)
            case commands.Remember(game, picks, then):
                self._household.remember(game, picks)
                director.show(then)
            case commands.Adjust():
                self._adjust(command)
            case commands.Grant():
                director.answer_petition(granted=True)
                again = runner.carry_on(runner.session) if runner.session else ()
                director.tell(chain([notices.ALLOWED], again))
            case commands.Leave():
                director.tell(runner.carry_on(runner.session) if runner.session else ())
            case commands.SwitchOff():
                director.tell([notices.GOODNIGHT], Off(by_the_menu=True))
            case _:
                assert_never(command)

    def _back(self, menu: InMenu | None, press: Press) -> None:
        """With real pieces, a second press of the menu button straight after the first undoes."""
        session, by_its_button = self._runner.session, press.button == "back"
        mode = self._director.mode
        if isinstance(mode, Telling) and isinstance(mode.then, InMenu):
            self._director.show(mode.then.page)
        elif menu and menu.undoes(press):
            self.obey(commands.InTheGame("undo"))
        elif menu:
            self.obey(menu.page.back(self._director.situation))
        elif by_its_button and session and session.real_pieces and session.match.can_undo:
            self._director.change(InMenu(FirstPage(), press.at + QUICK_UNDO))
        else:
            self._director.show(FirstPage())

    def _in_the_game(self, action: commands.ForTheGame) -> None:
        runner, session = self._runner, self._runner.session
        if not session or (action == "undo" and not session.match.can_undo):
            self._playback.refuse("nothing-to-undo")
        elif action == "hints":
            session.saved.hints = not session.saved.hints
            self._household.remember(
                session.game.name, {"hints": ("off", "on")[session.saved.hints]}
            )
            runner.refresh(save=True)
            self._director.show(FirstPage(cursor=action))
        else:
            act = {
                "carry-on": runner.carry_on,
                "repeat": runner.repeat,
                "undo": runner.undo,
                "abandon": runner.abandon,
            }[action]
            self._director.tell(act(session))

    def _put_right(self, fixes: tuple[str, ...]) -> None:
        assert self._runner.session
        try:
            self._director.tell(self._runner.correct(self._runner.session, fixes))
        except IllegalAnswerError:
            self._playback.refuse("not-a-choice")

    def _reopen(self, key: int) -> None:
        if saved := self._store.reopen(key):
            self._clear_the_table()
            self._director.tell(self._runner.reopen(saved), essential=True)
        else:  # The file has failed since the page was drawn.
            self._director.refresh()
            self._playback.refuse("not-a-choice")

    def _adjust(self, command: commands.Adjust) -> None:
        assert self._household.adjust
        try:
            self._household.adjust({command.key: command.value})
            self._director.show(command.then)
        except UserError as error:
            log.warning("The settings were not changed: %s", Translator("en")(error.message))
            self._director.tell([notices.CANNOT_SAVE], InMenu(command.then))

    def _clear_the_table(self) -> None:
        self._playback.last_news = None
        self._playback.set_status(story=())
