"""What a page of the menu is, and the commands with which it answers a choice."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import ClassVar, Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.config.schema import Changes, Settings
from companion.engine.game import AnyGame
from companion.engine.plan import Plan
from companion.saves.saved_game import ResumableGame
from companion.table.inputs import Refusal
from companion.table.preferences import Preferences
from companion.table.session import Session
from companion.view import ink
from companion.view.model import Beat, Controls, Option, Prompt, View
from companion.view.moment import Status
from companion.view.picture import Picture
from companion.view.rings import Arc
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, say

ValueT = TypeVar("ValueT")

GROWN_UPS = "grown-ups"
LANGUAGES = {"en": ("English", "english"), "fr": ("Français", "french")}
"""Each language's own name, and the picture of its flag."""


class PhoneAccess(Protocol):
    """The page for phones, when it is served on a network."""

    @property
    def address(self) -> str | None:
        """What to type in a phone's browser, or None while there is no network."""


class MenuContext(Struct, frozen=True, kw_only=True):
    """A read-only view of the table, which is all that a page may look at."""

    games: Mapping[str, AnyGame]
    session: Session | None
    unshown: bool
    """The session's last move has not been shown, so a page must not show whether it won."""
    preferences: Preferences
    status: Status
    fits: Callable[[AnyGame], bool]
    resumable: Callable[[str], list[ResumableGame]]
    phone: PhoneAccess | None
    settings: Settings | None
    """None if there is no file in which to change them."""
    pipe_mode: bool
    controls: Controls
    one_button: bool
    has_a_tray: bool


class Page(Struct, frozen=True, kw_only=True):
    """One page of the menu. It is immutable: a change is a new page."""

    cursor: str | None = None

    timeout: ClassVar[float | None] = None
    """The seconds after which it closes by itself."""

    def view(self, context: MenuContext) -> View:
        """Draw the page, with its prompt."""
        raise NotImplementedError

    def choose(self, name: str, context: MenuContext) -> "Command":
        """Return the command for the entry called `name`."""
        raise NotImplementedError

    def back(self, context: MenuContext) -> "Command":
        """Return the command for the menu button."""
        raise NotImplementedError

    def cycles(self, name: str, view: View) -> bool:
        """Return whether the entry only steps through values, so a second press is harmless."""
        return False

    def beats(self, view: View) -> Iterable[Beat] | None:
        """Return an animation to play while the page is open, if it has one."""
        return None


def entry(name: str, label: Message, picture: Picture | str, *, hold: bool = False) -> Option:
    """Make one entry of a row. A string names a picture of view/pictures.toml."""
    picture = Sprite(picture) if isinstance(picture, str) else picture
    return Option(name, label, picture=picture, needs_hold=hold)


def split(
    entries: Iterable[Option], for_children: Container[str], *, grown_ups: bool
) -> list[Option]:
    """Return the child's row of a page, or the grown-ups' row behind its last entry.

    The child's row still lists the other entries, hidden, so that the pipe can pick them there.
    """
    if grown_ups:
        return [option for option in entries if option.name not in for_children]
    options = [replace(option, hidden=option.name not in for_children) for option in entries]
    more = entry(GROWN_UPS, say("For grown-ups"), "grown_ups")
    return [*options, more] if any(option.hidden for option in options) else options


def next_of(values: Sequence[ValueT], value: ValueT) -> ValueT:
    """Return the value after this one, or the first after the last."""
    return values[(values.index(value) + 1) % len(values)]


def menu_view(
    title: Message, entries: Sequence[Option], cursor: str | None, ask: str = "menu"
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
    prompt = Prompt(ask, options, start.name)
    return View(picture=start.picture, ring=start.ring, turn=title, prompt=prompt)


class ShowMainPage(Struct, frozen=True):
    """Go back to the menu's first page, which the other pages cannot import."""

    cursor: str | None = None
    grown_ups: bool = False


class Refuse(Struct, frozen=True):
    """Refuse the choice. With a `notice`, show that and then a page."""

    refusal: Refusal
    notice: Beat | None = None
    then: Page | None = None


class Begin(Struct, frozen=True):
    """Start a new game, after saving any preferences that were chosen with it."""

    plan: Plan
    preferences: Preferences | None = None


class Teach(Struct, frozen=True):
    """Play *How to play*, and then show a page."""

    plan: Plan
    then: Page


class Reopen(Struct, frozen=True):
    """Carry on an earlier game."""

    key: int


class Correct(Struct, frozen=True):
    """Put the game right."""

    fixes: tuple[str, ...]


class SavePreferences(Struct, frozen=True):
    """Save the preferences, and then show a page."""

    preferences: Preferences
    then: Page


class ChangeSettings(Struct, frozen=True):
    """Change keys of the settings file, and then show a page."""

    changes: Changes
    then: Page | Literal["ready"]


Action = Literal[
    "carry-on", "repeat", "undo", "abandon", "hints", "again", "approve", "ready", "off"
]
Command = (
    Page
    | ShowMainPage
    | Refuse
    | Begin
    | Teach
    | Reopen
    | Correct
    | SavePreferences
    | ChangeSettings
    | Action
)
"""What a page asks the controller to do. A page stands for showing that page."""
