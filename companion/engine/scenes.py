"""How a game is shown and told."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from companion.engine.position import TURN, Event, Fixed, Pieces, Position
from companion.engine.tray import TrayGuide
from companion.view.common_scenes import whose_turn
from companion.view.model import Beat, Controls, Option, View
from companion.words.message import Message, say

PositionT = TypeVar("PositionT", bound=Position)

Pace = Literal["slow", "normal", "quick"]
PACES: tuple[Pace, ...] = ("slow", "normal", "quick")


class Step(Struct, Generic[PositionT], frozen=True):
    """One answer and what came of it."""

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
        return self.pieces in ("real", "score")

    @property
    def score_only(self) -> bool:
        return self.pieces == "score"

    def seconds(self, slow: float, normal: float, quick: float) -> float:
        """The one for the table's pace. A beat of 0 seconds is left out."""
        return (slow, normal, quick)[PACES.index(self.pace)]


class Scenes(ABC, Generic[PositionT]):
    tray: TrayGuide[PositionT] | None = None

    def __init__(self, shown: SceneOptions) -> None:
        self.shown = shown

    @abstractmethod
    def rest(self, position: PositionT) -> View:
        """The view, with its prompt, while the game waits for a person or is over."""

    @abstractmethod
    def tell(self, step: Step[PositionT]) -> Iterable[Beat]: ...

    @abstractmethod
    def narrate(self, event: Event) -> Message:
        """One of the game's own events, or a fix of what it believes, in a sentence."""

    def story_line(self, event: Event) -> Message:
        if not isinstance(event, Fixed):
            return self.narrate(event)
        turn = event.what == TURN
        what = whose_turn(self.shown.names[event.value]) if turn else self.narrate(event)
        return say("Put right: {what}", what=what)

    def preparation(self, position: PositionT) -> Iterable[Beat]:
        """What the players must do before the first move."""
        return ()

    def lesson(self, position: PositionT) -> Iterable[Beat]:
        """*How to play*, for a game that starts from `position`."""
        return ()

    def beliefs(self, position: PositionT) -> Sequence[Option]:
        """What can be put right, besides the turn. Each of an option's values is named by a fix."""
        return ()
