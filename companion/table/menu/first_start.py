"""The two questions of a new box: its language, and which way up it stands."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from companion.errors import UserError
from companion.table.menu.page import LANGUAGES, Page, entry, menu_view, next_of
from companion.table.modes import play
from companion.table.notices import notice
from companion.table.table import Table
from companion.view.controls import how_to_choose, press
from companion.view.model import Direction, Option, Prompt, View
from companion.words.message import Message, say, verbatim
from hardware.wiring import ROTATIONS, SENSE_HAT, stick_controls

_ARROWS: tuple[Direction, ...] = ("up", "down", "left", "right")
_WITH_ONE_BUTTON = replace(how_to_choose("buttons", one_button=True), brief=None)


def first_question(table: Table, marker: Path) -> Page | None:
    """Return the first question if the box is new, which it is while the file `marker` exists."""
    if not marker.exists():
        return None
    with suppress(UserError):  # The page reports it, if a language is then chosen.
        table.settings.change({"language": table.settings.current.language or "fr"})
    return LanguagePage(table, marker)


class _Question(Page):
    """A question of the first start."""

    def __init__(self, table: Table, marker: Path) -> None:
        super().__init__(table)
        self._marker = marker

    def _finish(self) -> None:
        """End the questions with a notice that says how to use the menu."""
        table, runner = self.table, self.table.runner
        with suppress(OSError):  # The questions are then asked again at the next start.
            self._marker.unlink()
        words = say(
            "Go left or right to see the games. {press} to choose.", press=press(runner.controls)
        )
        ready = notice(
            "hello", "green", _WITH_ONE_BUTTON if runner.one_button else words, 1, "good"
        )
        play(table, [ready], table.main_menu(table, None))


class LanguagePage(_Question):
    """Shows a flag and speaks its language. Any arrow changes it, and the big button keeps it."""

    _ask_again = False

    def show(self) -> None:
        """The question is the same message in each language, so it must be asked to be heard."""
        super().show()
        if self._ask_again and (question := self.table.playback.moment.view.news):
            self.table.speech.say(question, "remark")
        self._ask_again = False

    def view(self) -> View:
        name, flag = LANGUAGES[self.table.settings.translate.language]
        other, other_flag = LANGUAGES[self._other_language]
        change = entry("change", verbatim(other), other_flag)
        arrows = (replace(change, name=each, arrow=each, hidden=True) for each in _ARROWS)
        words = say("For English, press the big button. For French, press another.")
        if self._has_a_stick:
            words = say("For English, press the stick in. For French, push it to the side.")
        elif self.table.runner.one_button:
            words = _WITH_ONE_BUTTON
        return _question(verbatim(name), words, entry("keep", say("Yes"), flag), change, *arrows)

    def choose(self, name: str) -> None:
        if name != "keep":
            self.change_settings({"language": self._other_language})
            self._ask_again = True
        elif self._has_a_stick:
            self.table.switch(RotationPage(self.table, self._marker))
        else:
            self._finish()

    def back(self) -> None:
        self.table.playback.refuse("no-way")

    @property
    def _other_language(self) -> str:
        return next_of(tuple(LANGUAGES), self.table.settings.translate.language)

    @property
    def _has_a_stick(self) -> bool:
        settings = self.table.settings
        return bool(settings.path) and settings.current.lights.build == SENSE_HAT


class RotationPage(_Question):
    """Asks for a push of the Sense HAT's stick toward the player, which is to mean down."""

    def view(self) -> View:
        words = say("Put the box in front of you. Now push the stick toward you.")
        arrows = (Option(each, words, arrow=each, hidden=True) for each in _ARROWS)
        return _question(say("Which way up?"), words, entry("ask", words, "hello"), *arrows)

    def choose(self, name: str) -> None:
        if name not in _ARROWS:
            return
        now = stick_controls(self.table.settings.current.matrix.rotation)
        pushed = next(control for control, button in now.items() if button == name)
        rotation = next(each for each in ROTATIONS if stick_controls(each)[pushed] == "down")
        menu = self.table.main_menu(self.table, None)
        if self.change_settings({"matrix.rotation": rotation}, on_failure=menu):
            self._finish()

    def back(self) -> None:
        self.table.switch(LanguagePage(self.table, self._marker))


def _question(title: Message, words: Message, *options: Option) -> View:
    prompt = Prompt("menu", options, options[0].name, arrows_answer=True)
    return replace(menu_view(title, options[:1], None), news=words, prompt=prompt)
