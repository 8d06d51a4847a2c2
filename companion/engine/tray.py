"""What a game provides to be played on a sensing tray, which tells only which cells are open."""

from enum import Enum, auto
from typing import Protocol, TypeVar

from companion.engine.position import Position
from companion.view.ink import Ink
from companion.view.model import View

PositionT_contra = TypeVar("PositionT_contra", bound=Position, contravariant=True)

Cells = frozenset[str]


class TrayMatch(Enum):
    """How the tray's open cells compare with a position."""

    RIGHT = auto()
    SLIDING = auto()
    """A move may be under way."""
    PUSHED = auto()
    """One legal move on. Its answer is the one open cell."""
    WRONG = auto()


class TrayGuide(Protocol[PositionT_contra]):
    """Interprets the tray for one game. It sees only positions, so it can reveal no secret."""

    def holes(self, position: PositionT_contra) -> Cells:
        """Return the cells that should be open."""

    def compare(self, position: PositionT_contra, open_cells: Cells) -> TrayMatch:
        """Compare the open cells with the position."""

    def put_back(
        self, view: View, position: PositionT_contra, open_cells: Cells, *, by_buttons: bool
    ) -> View:
        """Return the resting `view`, changed to show how to make the tray match.

        `by_buttons` says that a sensor may be dead, so the game may go on with the cursor.
        """

    def push_for(self, view: View, position: PositionT_contra, answer: str) -> View:
        """Return the resting `view`, changed to ask the players to make a computer's move."""

    def lights(self, view: View, open_cells: Cells) -> tuple[Ink, ...]:
        """Return the tray's LEDs while `view` is on show. Only open cells may be lit."""
