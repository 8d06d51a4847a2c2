"""The inputs that any thread may put in the inbox, and the reasons for refusing one."""

from typing import Literal

from msgspec import Struct

from companion.engine.scenes import Pace
from companion.view.model import Controls
from companion.view.moment import Sentence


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
    quick: bool = False
    """A phone's tap that changes only an option or a draft, and may be repeated at any speed."""


class Point(Struct, frozen=True):
    """Move the cursor. With no choice, there is none that way."""

    choice: str | None


class OpenOptions(Struct, frozen=True):
    """Offer the options that share one arrow, such as the kinds of symbol."""

    names: tuple[str, ...]


class Undo(Struct, frozen=True):
    """Take back the last choice that a person made."""

    prompt_id: int | None


class ApplyFix(Struct, frozen=True):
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


class SentenceEnded(Struct, frozen=True):
    """The voice has come to the end of a sentence."""

    sentence: Sentence
    heard: bool
    """False if it was silent: the box was muted, or no program could say it."""


class Stop(Struct, frozen=True):
    """End the program."""


Tap = Pick | Undo | ApplyFix | Back | OpenCorrections | Hurry
"""What people ask for on a phone or through the pipe."""
Intent = Tap | Point | OpenOptions
"""What a tap or a button asks for. `PressGuard` accepts or refuses it."""
SetPreference = SetPace | SetMuted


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
