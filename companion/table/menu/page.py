"""What a page of the menu is, and the parts that pages are made of."""

import logging
from collections.abc import Container, Iterable, Sequence
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from companion.config.schema import Changes
from companion.errors import UserError
from companion.table import notices
from companion.table.guards import Press
from companion.table.idle_timers import Waiting
from companion.table.inputs import Back, Intent, Pick
from companion.table.modes import fall_back_to_the_menu, play
from companion.table.table import Mode, Table
from companion.view import ink
from companion.view.model import Beat, Option, Prompt, View
from companion.view.moment import Screen
from companion.view.picture import Picture
from companion.view.rings import Arc
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, say
from companion.words.translator import Translator

ValueT = TypeVar("ValueT")

GROWN_UPS = "grown-ups"
LANGUAGES = {"en": ("English", "english"), "fr": ("Français", "french")}
"""Each language's own name, and the picture of its flag."""

_BROWSED = ("choose", "confirm")
"""The styles in which the entry under the cursor has the whole matrix."""

log = logging.getLogger(__name__)


class Page(Waiting):
    """One page of the menu. A subclass gives `view`, `choose` and `back`."""

    screen: ClassVar[Screen] = "menu"

    def __init__(self, table: Table, cursor: str | None = None) -> None:
        super().__init__(table)
        self.cursor = cursor

    def view(self) -> View:
        """Draw the page, with its prompt."""
        raise NotImplementedError

    def choose(self, name: str) -> None:
        """Carry out the entry called `name`. The page is drawn again if it stays open."""
        raise NotImplementedError

    def back(self) -> None:
        """Carry out the menu button."""
        raise NotImplementedError

    def beats(self, view: View) -> Iterable[Beat] | None:
        """Return an animation to play while the page is open, if it has one."""
        return None

    @property
    def reminds(self) -> bool:
        """A page that asks a question has it as its news."""
        return self.table.playback.moment.view.news is not None

    def show(self) -> None:
        table = self.table
        table.store.flush()
        try:
            table.update_story()
            view = self.view()
        except Exception:
            if self.screen == "main-menu":
                raise
            fall_back_to_the_menu(table)
            return
        if (beats := self.beats(view)) is None:
            table.playback.ask(view, browsing=bool(view.prompt and view.prompt.style in _BROWSED))
        else:
            table.playback.play(beats, in_the_game=False)
            table.playback.next_beat()
            table.playback.ask(view, over_the_beats=True)

    def on_intent(self, intent: Intent, press: Press) -> None:
        playback, before = self.table.playback, self.table.playback.moment.refused_at
        match intent:
            case Pick(name):
                self.cursor = name
                self.choose(name)
            case Back():
                self.back()
            case _:
                super().on_intent(intent, press)
                self.cursor = playback.moment.cursor
                return
        if self.table.mode is self and playback.moment.refused_at == before:
            self.redraw()

    def carry_on(self) -> None:
        """Go back to the game, or to the first page if there is none."""
        play(self.table, self.table.runner.carry_on())

    def change_settings(self, changes: Changes, on_failure: Mode | None = None) -> bool:
        """Change keys of the settings file. If that fails, show a notice and return False."""
        try:
            self.table.settings.change(changes)
        except UserError as error:
            log.warning("The settings were not changed: %s", Translator("en")(error.message))
            play(self.table, [notices.CANNOT_SAVE], on_failure or self)
            return False
        self.table.apply_settings()
        return True


def entry(name: str, label: Message, picture: Picture | str, *, hold: bool = False) -> Option:
    """Make one entry of a row. A string names a picture of view/pictures.toml."""
    picture = Sprite(picture) if isinstance(picture, str) else picture
    return Option(name, label, picture=picture, needs_hold=hold)


def split(
    entries: Iterable[Option], for_children: Container[str], *, grown_ups: bool
) -> list[Option]:
    """Return the child's row of a page, or the grown-ups' row behind its last entry.

    The child's row still lists the other entries, hidden, so that a program can pick them there.
    """
    if grown_ups:
        return [option for option in entries if option.name not in for_children]
    options = [replace(option, hidden=option.name not in for_children) for option in entries]
    more = entry(GROWN_UPS, say("For grown-ups"), "grown_ups", hold=True)
    return [*options, more] if any(option.hidden for option in options) else options


def next_of(values: Sequence[ValueT], value: ValueT) -> ValueT:
    """Return the value after this one, or the first after the last."""
    return values[(values.index(value) + 1) % len(values)]


def menu_view(
    title: Message,
    entries: Sequence[Option],
    cursor: str | None,
    ask: str = "menu",
    *,
    tips: tuple[Message, ...] = (),
) -> View:
    """Make a page's view from its entries. The ring shows the place, and blinks for a hold."""
    plain, guarded = ink.steady(colour("cyan")), ink.blinking(colour("orange"))
    places = {option.name: place for place, option in enumerate(o for o in entries if not o.hidden)}
    options = tuple(
        replace(
            option,
            ring=Arc(
                places.get(option.name, 0), len(places), guarded if option.needs_hold else plain
            ),
        )
        for option in entries
    )
    start = next((option for option in options if option.name == cursor), options[0])
    assert start.picture
    assert start.ring
    prompt = Prompt(ask, options, start.name, tips=tips)
    return View(picture=start.picture, ring=start.ring, turn=title, prompt=prompt)
