"""What the table hands to every output."""

from collections.abc import Mapping
from typing import Literal, Protocol

from msgspec import Struct

from companion.view.ink import Ink
from companion.view.model import Option, Sound, View
from companion.view.picture import Picture, Ring
from companion.words.message import Message, Role

Screen = Literal[
    "game", "notice", "main-menu", "game-page", "setup", "menu", "list", "lesson", "fix", "phone"
]
"""The kind of thing on show. A phone lays each kind out in its own way."""


class Cue(Struct, frozen=True):
    """A sound to play. It stays in later moments: play it when it is a new object."""

    sound: Sound | None = None


class Sentence(Struct, frozen=True):
    """A message in the voice's queue. Whoever plays it tells the table when it has ended."""

    number: int
    """Each sentence has a higher one than the last."""
    message: Message
    role: Role = "remark"


class Hold(Struct, frozen=True):
    """The big button is down, and will do something at each of `marks` seconds."""

    since: float
    marks: tuple[float, ...]


class Seat(Struct, frozen=True):
    """A colour in a game that is about to start, and the child who will play it."""

    game: str
    colour: str
    label: Message
    child: str | None


class Status(Struct, frozen=True, kw_only=True):
    """The settings and counts that every output shows beside the view."""

    screen: Screen = "notice"
    level: float = 1.0
    muted: bool = False
    volume: float = 1.0
    brightness: float | None = None
    """The one in the settings. None leaves the lights as they were opened."""
    language: str | None = None
    pace: str = "normal"
    warning: Message | None = None
    story: tuple[Message, ...] = ()
    """The last few things that were shown to happen, oldest first."""
    can_undo: bool = False
    undo_is_a_peek: bool = False
    can_correct: bool = False
    children: Mapping[str, str] = {}
    """The id of each child, by her name."""
    seats: tuple[Seat, ...] = ()
    """Only while a game's options are open."""
    lesson: tuple[int, int] | None = None
    """While *How to play* runs: the number of this slide, from 1, and how many there are."""


class Moment(Struct, frozen=True, kw_only=True):
    """An immutable snapshot of all that the outputs must show and play."""

    view: View
    status: Status
    since: float
    """When the blinking cycle began."""
    cursor: str | None = None
    browsed: Option | None = None
    """The option under the cursor, once it has taken over the picture."""
    prompt_id: int | None = None
    """Names this opening of the prompt. None while nobody may answer."""
    cue: Cue = Cue()
    speech: tuple[Sentence, ...] = ()
    """The sentence that is being spoken, and those that wait."""
    hold: Hold | None = None
    refused_at: float | None = None
    refusal: str | None = None
    """Why the input at `refused_at` did nothing."""
    asleep: bool = False
    board_leds: tuple[Ink, ...] = ()
    """The LEDs under a real board's cells, in reading order. With none given, they are dark."""

    @property
    def picture(self) -> Picture:
        """The browsed option's picture, or else the view's."""
        return (self.browsed and self.browsed.picture) or self.view.picture

    @property
    def ring(self) -> Ring:
        """The browsed option's ring, or else the view's."""
        return (self.browsed and self.browsed.ring) or self.view.ring

    @property
    def task(self) -> Message | None:
        """The browsed option's caption, or else the view's task."""
        return self.browsed.caption if self.browsed else self.view.task


class Output(Protocol):
    """Anything that shows or plays moments: lights, a display, a speaker, a page."""

    def show(self, moment: Moment, now: float) -> float | None:
        """Draw the moment, whole and without waiting.

        Returns when to be called again if the moment has not changed by then, or None for never.
        """
