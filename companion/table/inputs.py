"""The inputs that any thread may put in the inbox, and the reasons for refusing one."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from companion.engine.scenes import Pace
from companion.tray.follower import Reading as Reading
from companion.view.picture import Picture
from companion.words.message import Message


class Edge(Struct, frozen=True):
    """A button's contact closed or opened."""

    button: str
    down: bool
    at: float


class Pick(Struct, frozen=True):
    """A choice named directly. It is refused unless `prompt_id` is that of the open prompt."""

    choice: str
    prompt_id: int | None
    onward: bool = False
    """Also give the option's `then`, as the big button does."""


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


class Hurry(Struct, frozen=True):
    """A press that chooses nothing. It shortens the move that is being shown."""


class SetPace(Struct, frozen=True):
    """Change the pace, from a phone."""

    pace: Pace


class SetMuted(Struct, frozen=True):
    """Switch the sound off or on, from a phone."""

    muted: bool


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
Input = Edge | Reading | Tap | SetPace | SetMuted | ApprovalRequest | SettingsChanged | Stop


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
