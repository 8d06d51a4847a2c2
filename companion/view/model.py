"""All that a game tells the table: views, and beats that show a view for a while."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.view.picture import Picture, Ring
from companion.words.message import Message, say

Direction = Literal["up", "down", "left", "right"]
Controls = Literal["buttons", "stick", "pad", "keyboard", "phone"]
"""What the players press. "buttons" are the coloured buttons of a home-made box."""
Sound = Literal[
    "tick", "slide", "good", "bad", "nothing", "win", "refused", "undo", "hello", "goodnight",
    "press", "treasure", "animal", "blocked", "zap", "villain", "deposit", "splash", "nearly",
]  # fmt: skip

AnswerStyle = Literal["choose", "report", "spin", "free-spin", "confirm", "sensor"]
"""How a prompt is answered. `table/guards.py` gives each style its guards against accidents."""

GLANCE = 0.5
"""The minimum seconds for which an uncovered piece is shown, even when a press hurries it."""


class Piece(Struct, frozen=True):
    """Something on the board or in a hand, for outputs with more than a few LEDs."""

    drawing: str
    label: Message
    glyph: str
    """One ASCII character, for terminals."""
    colour: int | None = None
    count: int = 1
    """In a hand, 0 is an empty place."""
    picture: Picture | None = None
    """Takes the place of the drawing: a family's own picture, say."""


class Option(Struct, frozen=True):
    """One answer to a prompt. It lies at a `place`, or on an `arrow`, or else in a row."""

    name: str
    label: Message
    place: tuple[int, int] | None = None
    arrow: Direction | None = None
    picture: Picture | None = None
    """Takes the place of the view's picture once the cursor has been moved here."""
    ring: Ring | None = None
    needs_hold: bool = False
    values: tuple["Option", ...] = ()
    """What it can be set to. Each of them is an answer too."""
    current: str | None = None
    """The name of its present value."""
    about: Piece | None = None
    """The option's picture, in its owner's colour."""
    objection: Message | None = None
    """Why it cannot be true. Choosing it says so, and offers to put the game right."""
    hidden: bool = False
    """The pipe lists it and can pick it, but the arrows skip it and displays leave it out."""

    @property
    def caption(self) -> Message:
        """The label, with a request to hold the button if that is needed."""
        return say("{what}: keep pressing", what=self.label) if self.needs_hold else self.label


class Prompt(Struct, frozen=True):
    """A question and its options. By default, the arrows move a cursor and the big button picks."""

    ask: str
    options: tuple[Option, ...]
    cursor: str | None
    """Where the cursor starts."""
    tap_answers: bool = False
    """The style is "spin": a tap gives the cursor's option, even on a box with one button."""
    arrows_answer: bool = False
    """The style is "report": each arrow gives its option at once."""
    tips: tuple[Message, ...] = ()
    """How to answer. The voice gives them one at a time, in place of the view's task."""

    @property
    def style(self) -> AnswerStyle:
        """The one way in which it is answered."""
        return "spin" if self.tap_answers else "report" if self.arrows_answer else "choose"

    def option(self, name: str | None) -> Option | None:
        """Return the option or value of this name, if there is one."""
        answers = (each for option in self.options for each in (option, *option.values))
        return next((option for option in answers if option.name == name), None)


class FreeSpin(Prompt, frozen=True):
    """A spin that costs nobody a turn, so it can be pressed at any speed."""

    @property
    def style(self) -> AnswerStyle:
        return "free-spin"


class Confirmation(Prompt, frozen=True):
    """A question that only the box's own buttons can answer, and no phone."""

    @property
    def style(self) -> AnswerStyle:
        return "confirm"


class SensorPrompt(Prompt, frozen=True):
    """A question that a sensor is about to answer, so the big button does not."""

    @property
    def style(self) -> AnswerStyle:
        return "sensor"


class Tile(Struct, frozen=True):
    """One cell of a board."""

    cell: str
    pieces: tuple[Piece, ...]
    """From the floor upward."""
    marked: bool = False
    """The players should look here."""


class Grid(Struct, frozen=True):
    """A board, for outputs with more than a few LEDs."""

    rows: tuple[tuple[Tile, ...], ...]
    edges: tuple[tuple[Direction, int], ...] = ()
    """The colours of the bands along the sides."""

    def marking(self, *cells: str | None) -> "Grid":
        """Return the grid with only these cells marked."""
        rows = (tuple(replace(t, marked=t.cell in cells) for t in row) for row in self.rows)
        return Grid(tuple(rows), self.edges)


class Hand(Struct, frozen=True):
    """One player's name, score and pieces."""

    player: Message
    colour: int
    score: str
    """A few characters, such as `7` or `2+5`."""
    pieces: tuple[Piece, ...]
    active: bool


class Wheel(Struct, frozen=True):
    """A spinner, for outputs with more than a few LEDs."""

    sectors: tuple[Piece, ...]
    """Clockwise, with the first centred at the top. A sector's `count` is its weight."""
    needle: float | None
    """In turns clockwise from the top."""
    turning: bool = False
    spun_by: Piece | None = None
    """The player who is still carrying out its result, though the turn may have passed on."""


class View(Struct, frozen=True, kw_only=True):
    """The whole table at one instant. `turn` and `task` must fit in 16 characters."""

    picture: Picture
    ring: Ring
    turn: Message | None = None
    task: Message | None = None
    news: Message | None = None
    hands: tuple[Hand, ...] = ()
    grid: Grid | None = None
    wheel: Wheel | None = None
    prompt: Prompt | None = None
    undo_arrow: Direction | None = None
    """The arrow that undoes the last report, while the players are asked to check it."""
    examples: tuple[Option, ...] = ()
    """In a lesson, the answers that it explains. A screen shows their cards, not the picture."""


class Beat(Struct, frozen=True):
    """One step of an animation: a view that is shown for some seconds."""

    view: View
    seconds: float
    sound: Sound | None = None
    cursor: str | None = None
    """Shows what a computer player is choosing."""
    least: float = 0.0
    """Its minimum duration, used when a press hurries the animation. With 0 it is skipped."""
    lingers: bool = False
    """It does not block input: the next prompt opens as it begins, and the beats play on."""
    speech: tuple[Message, ...] | None = None
    """What the voice says. By default it is the view's turn and news, if they have changed."""
    instruction: bool = False
    """Its news is something to do by hand. It is shown alone, and the next move cannot skip it."""
