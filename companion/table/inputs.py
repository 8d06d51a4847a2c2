"""The inputs that any thread may put in the inbox, and the reasons for refusing one."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from companion.engine.scenes import Pace
from companion.tray.follower import Reading as Reading
from companion.view.model import Controls
from companion.view.picture import Picture
from companion.words.message import Message


class Edge(Struct, frozen=True):
    """A button's contact closed or opened."""

    button: str
    down: bool
    at: float
    controls: Controls = "buttons"
    """The kind of device that it is on."""


class Pick(Struct, frozen=True):
    """A choice named directly. It is refused unless `prompt_id` is that of the open prompt."""

    choice: str
    prompt_id: int | None
    with_follow_up: bool = False
    """Also give the option's `then`, as the big button does."""
    quick: bool = False
    """A phone's tap on one of a game's options, which may be repeated at any speed."""


class Undo(Struct, frozen=True):
    """Take back the last choice that a person made."""

    prompt_id: int | None


class Correct(Struct, frozen=True):
    """Put the game right at once, with no page."""

    fix: str


class Back(Struct, frozen=True):
    """Open the menu, or leave its page."""


class OpenCorrections(Struct, frozen=True):
    """Go straight to *Put it right*."""

    cell: str | None = None
    """A cell that the players tapped and the box thinks impossible. The page starts from it."""


class SaveCorrections(Struct, frozen=True):
    """Apply the changes on *Put it right*, if that page is open."""


class Cancel(Struct, frozen=True):
    """Leave *Put it right* or a phone's request, changing nothing."""


class Hurry(Struct, frozen=True):
    """A press that chooses nothing. It shortens the move that is being shown."""


class SetPace(Struct, frozen=True):
    """Change the pace, from a phone."""

    pace: Pace


class SetMuted(Struct, frozen=True):
    """Switch the sound off or on, from a phone."""

    muted: bool


class AddChild(Struct, frozen=True):
    """Add a name to the family's children."""

    name: str


class RemoveChild(Struct, frozen=True):
    """Take a name off the family's children, and off its seats."""

    name: str


class SeatChild(Struct, frozen=True):
    """Choose who plays a colour in the next games. None goes back to the name in the settings."""

    game: str
    colour: str
    name: str | None


class ApprovalRequest(Struct, frozen=True):
    """A phone asks for a hold of the box's big button. `answer` is called once, by the loop."""

    picture: Picture
    words: Message
    answer: Callable[[bool], None]
    joining: bool = False
    """The device has no key yet. It is heard only while *Connect a phone* is open."""


class SettingsChanged(Struct, frozen=True):
    """The `SettingsStore` has new values, which the table must apply."""


class Stop(Struct, frozen=True):
    """End the program."""


Tap = Pick | Undo | Correct | Back | OpenCorrections | Hurry
"""The inputs that come from people, which `modes.admit` accepts or refuses."""
SetPreference = SetPace | SetMuted | AddChild | RemoveChild | SeatChild
Input = (
    Edge
    | Reading
    | Tap
    | SetPreference
    | SaveCorrections
    | Cancel
    | ApprovalRequest
    | SettingsChanged
    | Stop
)


Refusal = Literal[
    "busy",
    "too-soon",
    "no-way",
    "needs-hold",
    "no-such-button",
    "outdated",
    "not-a-choice",
    "nothing-to-undo",
    "too-small",
    "not-understood",
    "not-real-pieces",
    "no-tray",
]
"""Why an input did nothing. These words are public, in the pipe."""
