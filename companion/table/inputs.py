"""What any thread may put in the table's queue."""

from collections.abc import Callable

from msgspec import Struct

from companion.engine.scenes import Pace
from companion.view.picture import Picture
from companion.words.message import Message


class Edge(Struct, frozen=True):
    """A button's contact closed or opened."""

    button: str
    down: bool
    at: float


class Reading(Struct, frozen=True):
    """How the sensing tray lies, from now on."""

    open: frozenset[str] = frozenset()
    flickering: frozenset[str] = frozenset()
    unplugged: bool = False


class Pick(Struct, frozen=True):
    """A choice named directly. It is refused unless `opening` is the prompt's current one."""

    choice: str
    prompt_id: int | None
    onward: bool = False
    """Also give the option's `then`, as the big button does."""


class Undo(Struct, frozen=True):
    prompt_id: int | None


class Correct(Struct, frozen=True):
    """Put the game right at once, with no page."""

    fix: str


class Back(Struct, frozen=True):
    """Open the menu, or leave its page."""


class OpenCorrections(Struct, frozen=True):
    """Go straight to *Put it right*."""

    cell: str | None = None
    """A cell that the players wanted and the box would not have: the page starts from it."""


class Hurry(Struct, frozen=True):
    """A press that is aimed at nothing."""


class SetPace(Struct, frozen=True):
    pace: Pace


class SetMuted(Struct, frozen=True):
    muted: bool


class ApprovalRequest(Struct, frozen=True):
    """Asks for a hold of the box's own big button. The table calls `answer` once, on its thread."""

    picture: Picture
    words: Message
    answer: Callable[[bool], None]
    stranger: bool = False
    """A stranger is heard only while the page *Connect a phone* is open."""


class Errand(Struct, frozen=True):
    """Work that must be done on the table's thread."""

    run: Callable[[], None]


class Stop(Struct, frozen=True):
    """End the program."""


Tap = Pick | Undo | Correct | Back | OpenCorrections | Hurry
"""What people do, and so what the admission rule judges."""
Input = Edge | Reading | Tap | SetPace | SetMuted | ApprovalRequest | Errand | Stop
