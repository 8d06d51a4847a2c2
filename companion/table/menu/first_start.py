"""The two questions of a new box: its language, and which way up it stands."""

from msgspec.structs import replace

from companion.table.menu.page import (
    LANGUAGES,
    ChangeSettings,
    Command,
    MenuContext,
    Page,
    Refuse,
    entry,
    menu_view,
    next_of,
)
from companion.table.notices import notice
from companion.view.controls import how_to_choose, press
from companion.view.model import Beat, Controls, Direction, Option, Prompt, View
from companion.words.message import Message, say, verbatim
from hardware.wiring import ROTATIONS, SENSE_HAT, stick_controls

_ARROWS: tuple[Direction, ...] = ("up", "down", "left", "right")
_WITH_ONE_BUTTON = replace(how_to_choose("buttons", one_button=True), brief=None)


class LanguagePage(Page, frozen=True, kw_only=True):
    """Shows a flag and speaks its language. Any arrow changes it, and the big button keeps it."""

    def view(self, context: MenuContext) -> View:
        language = context.status.language or "en"
        name, flag = LANGUAGES[language]
        other, other_flag = LANGUAGES[next_of(tuple(LANGUAGES), language)]
        change = entry("change", verbatim(other), other_flag)
        arrows = (replace(change, name=each, arrow=each, hidden=True) for each in _ARROWS)
        words = say("For English, press the big button. For French, press another.")
        if _has_a_stick(context):
            words = say("For English, press the stick in. For French, push it to the side.")
        elif context.one_button:
            words = _WITH_ONE_BUTTON
        return _question(verbatim(name), words, entry("keep", say("Yes"), flag), change, *arrows)

    def choose(self, name: str, context: MenuContext) -> Command:
        if name == "keep":
            return RotationPage() if _has_a_stick(context) else "ready"
        language = next_of(tuple(LANGUAGES), context.status.language or "en")
        return ChangeSettings({"language": language}, LanguagePage())

    def back(self, context: MenuContext) -> Command:
        return Refuse("no-way")


class RotationPage(Page, frozen=True, kw_only=True):
    """Asks for a push of the Sense HAT's stick toward the player, which is to mean down."""

    def view(self, context: MenuContext) -> View:
        words = say("Put the box in front of you. Now push the stick toward you.")
        arrows = (Option(each, words, arrow=each, hidden=True) for each in _ARROWS)
        return _question(say("Which way up?"), words, entry("ask", words, "hello"), *arrows)

    def choose(self, name: str, context: MenuContext) -> Command:
        if name not in _ARROWS or not context.settings:
            return self
        now = stick_controls(context.settings.matrix.rotation)
        pushed = next(control for control, button in now.items() if button == name)
        rotation = next(each for each in ROTATIONS if stick_controls(each)[pushed] == "down")
        return ChangeSettings({"matrix.rotation": rotation}, "ready")

    def back(self, context: MenuContext) -> Command:
        return LanguagePage()


def ready_notice(controls: Controls, *, one_button: bool) -> Beat:
    """Return the notice that ends the questions, and says how to use the menu."""
    words = say("Go left or right to see the games. {press} to choose.", press=press(controls))
    return notice("hello", "green", _WITH_ONE_BUTTON if one_button else words, 1.0, "good")


def _has_a_stick(context: MenuContext) -> bool:
    return bool(context.settings and context.settings.lights.build == SENSE_HAT)


def _question(title: Message, words: Message, *options: Option) -> View:
    prompt = Prompt("menu", options, options[0].name, arrows_answer=True, reminder=words)
    return replace(menu_view(title, options[:1], None), news=words, prompt=prompt)
