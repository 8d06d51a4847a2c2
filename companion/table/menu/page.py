"""What a page of the menu is. It is a row of pictures, and the ring shows the place in the row."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.game import AnyGame
from companion.saves.saved_game import Waiting
from companion.table.preferences import PreferenceStore
from companion.table.session import Session
from companion.view import ink
from companion.view.model import Beat, Option, Prompt, View
from companion.view.moment import Status
from companion.view.picture import Picture
from companion.view.rings import Arc
from companion.view.sprite import Sprite, colour
from companion.words.message import Message

if TYPE_CHECKING:
    from companion.table.menu.commands import Command


class Situation(Struct, frozen=True, kw_only=True):
    """All that a page may look at. It changes none of it."""

    games: Mapping[str, AnyGame]
    session: Session | None
    untold: bool
    """The session's last move has not been shown, so a page must not show whether it won."""
    household: PreferenceStore
    status: Status
    fits: Callable[[AnyGame], bool]
    waiting: Callable[[str], list[Waiting]]
    can_switch_off: bool
    has_a_tray: bool


class Page(Struct, frozen=True, kw_only=True):
    cursor: str | None = None

    lasts: ClassVar[float | None] = None
    """The seconds after which it closes by itself."""

    def view(self, situation: Situation) -> View:
        raise NotImplementedError

    def choose(self, name: str, situation: Situation) -> "Command":
        raise NotImplementedError

    def back(self, situation: Situation) -> "Command":
        raise NotImplementedError

    def beats(self, view: View) -> Iterable[Beat] | None:
        """What moves on the lights while the page is open."""
        return None


def entry(name: str, label: Message, picture: Picture | str, *, hold: bool = False) -> Option:
    picture = Sprite(picture) if isinstance(picture, str) else picture
    return Option(name, label, picture=picture, needs_hold=hold)


def row(title: Message, entries: Sequence[Option], cursor: str | None, ask: str = "menu") -> View:
    """Entries that take a hold blink on the ring."""
    plain, guarded = ink.steady(colour("cyan")), ink.blinking(colour("orange"))
    options = tuple(
        replace(option, ring=Arc(place, len(entries), guarded if option.needs_hold else plain))
        for place, option in enumerate(entries)
    )
    start = next((option for option in options if option.name == cursor), options[0])
    assert start.picture
    assert start.ring
    prompt = Prompt(ask, options, start.name)
    return View(picture=start.picture, ring=start.ring, turn=title, prompt=prompt)
