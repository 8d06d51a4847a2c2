"""How a game is shown and told."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from companion.engine.position import TURN, Event, Fixed, Pieces, Position
from companion.engine.tray import TrayGuide
from companion.view.common_scenes import UNDO_ARROW, whose_turn
from companion.view.controls import how_to_choose, how_to_go_back
from companion.view.model import Beat, Controls, Option, View
from companion.words.message import Message, say

PositionT = TypeVar("PositionT", bound=Position)

Pace = Literal["slow", "normal", "quick"]
PACES: tuple[Pace, ...] = ("slow", "normal", "quick")


class Step(Struct, Generic[PositionT], frozen=True):
    """One answer, with the positions before and after it."""

    before: PositionT
    answer: str
    events: tuple[Event, ...]
    after: PositionT


class SceneOptions(Struct, frozen=True, kw_only=True):
    """What a game's scenes may know about the table."""

    names: Mapping[str, Message]
    """What to call each player."""
    ring_size: int = 0
    pieces: Pieces | None = None
    hints: bool = False
    pace: Pace = "normal"
    one_button: bool = False
    tray: bool = False
    controls: Controls = "buttons"
    """What the players last pressed, so that instructions can name it."""

    @property
    def real_pieces(self) -> bool:
        """Whether the players have the pieces, and report what they find."""
        return self.pieces in ("real", "score")

    @property
    def score_only(self) -> bool:
        """Whether the box keeps only the score of a game on the players' own board."""
        return self.pieces == "score"

    @property
    def how_to_choose(self) -> Message:
        """The instruction to choose with the cursor, for the players' controls."""
        return how_to_choose(self.controls, one_button=self.one_button)

    @property
    def how_to_go_back(self) -> Message:
        """The instruction to undo a report that the players were asked to check."""
        return how_to_go_back(self.controls, UNDO_ARROW, one_button=self.one_button)

    def seconds(self, slow: float, normal: float, quick: float) -> float:
        """Return the duration for the table's pace. A beat of 0 seconds is left out."""
        return (slow, normal, quick)[PACES.index(self.pace)]


class Scenes(ABC, Generic[PositionT]):
    """A game's presentation: it turns positions into views, and steps into beats.

    `shown` holds the table's presentation options, such as names, pace and controls.
    """

    tray: TrayGuide[PositionT] | None = None

    def __init__(self, shown: SceneOptions) -> None:
        self.shown = shown

    @abstractmethod
    def rest(self, position: PositionT) -> View:
        """Return the idle view, with its prompt, while the game waits for a person or is over."""

    @abstractmethod
    def tell(self, step: Step[PositionT]) -> Iterable[Beat]:
        """Return the beats that show one step."""

    @abstractmethod
    def narrate(self, event: Event) -> Message:
        """Return a sentence for one of the game's own events, or for a correction."""

    def story_line(self, event: Event) -> Message:
        """Return the sentence for any event, as the history and the page list it."""
        if not isinstance(event, Fixed):
            return self.narrate(event)
        turn = event.what == TURN
        what = whose_turn(self.shown.names[event.value]) if turn else self.narrate(event)
        return say("Put right: {what}", what=what)

    def preparation(self, position: PositionT) -> Iterable[Beat]:
        """Return the beats that say what to do before the first move."""
        return ()

    def lesson(self, position: PositionT) -> Iterable[Beat]:
        """Return the beats of *How to play*, for a game that starts from `position`."""
        return ()

    def beliefs(self, position: PositionT) -> Sequence[Option]:
        """Return the editable entries of *Put it right*. Each value is named by a `Fix`."""
        return ()
