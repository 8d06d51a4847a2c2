"""How a game is shown and told."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.position import JOIN, REAL_PIECES, TURN, Event, Fixed, Pieces, Position
from companion.engine.tray import TrayGuide
from companion.view import common_scenes
from companion.view.common_scenes import (
    UNDO_ARROW,
    lesson_on_choosing,
    lesson_on_mistakes,
    showing,
    slide,
    who_won,
    whose_turn,
)
from companion.view.controls import how_to_choose, how_to_go_back, press
from companion.view.legend import Alternating, Legend
from companion.view.model import Beat, Controls, Direction, Option, Sound, View
from companion.view.picture import Picture
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, essential, say

PositionT = TypeVar("PositionT", bound=Position)

Pace = Literal["slow", "normal", "quick"]
PACES: tuple[Pace, ...] = ("slow", "normal", "quick")
_HURRIED_CHORE_SECONDS = 2.0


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
    computers: tuple[str, ...] = ()
    """The players that the box plays. A child would take a "you" said to them for herself."""
    ring_size: int = 0
    has_a_matrix: bool = True
    pieces: Pieces | None = None
    hints: bool = False
    pace: Pace = "normal"
    one_button: bool = False
    controls: Controls = "buttons"
    """What the players last pressed, so that instructions can name it."""

    @property
    def real_pieces(self) -> bool:
        """Whether the players have the pieces, and report what they find."""
        return self.pieces in REAL_PIECES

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
        if event.what == JOIN:
            return say("{player} joins the game", player=self.shown.names[event.value])
        turn = event.what == TURN
        what = whose_turn(self.shown.names[event.value]) if turn else self.narrate(event)
        return say("Put right: {what}", what=what)

    def preparation(self, position: PositionT) -> Iterable[Beat]:
        """Return the beats that come before the first move. An `instruction` lays pieces out."""
        return ()

    def lesson(self, position: PositionT) -> Iterable[Beat]:
        """Return the beats of *How to play*, for a game that starts from `position`."""
        return ()

    def beliefs(self, position: PositionT) -> Sequence[Option]:
        """Return the editable entries of *Put it right*. Each value is named by a `Fix`."""
        return ()

    def _headline(self, player: str, *, won: bool) -> Message:
        """Return the sentence that names the mover, or the winner."""
        return (who_won if won else whose_turn)(self.shown.names[player])

    def _chore(
        self, view: View, picture: Picture, words: Message, sound: Sound | None = None
    ) -> Iterator[Beat]:
        """Yield an instruction for the real pieces, if any. `view` must name who carries it out."""
        if self.shown.real_pieces:
            view = replace(view, picture=picture, news=essential(words))
            seconds = self.shown.seconds(*common_scenes.CHORE_SECONDS)
            yield Beat(view, seconds, sound, least=_HURRIED_CHORE_SECONDS, instruction=True)

    def _game_over(self, view: View, winner: str, held: Picture) -> View:
        """Return the last view. With score only, the win is checked against what is `held`."""
        view = replace(view, task=common_scenes.AFTER_THE_GAME, prompt=common_scenes.GAME_OVER)
        if not self.shown.score_only:
            return view
        way_back = say("A mistake? {press}.", press=self.shown.how_to_go_back)
        return replace(
            view,
            picture=Alternating(Sprite("cup", tint=colour(winner)), held),
            prompt=replace(common_scenes.GAME_OVER, tips=(way_back,)),
            undo_arrow=UNDO_ARROW,
        )

    def _how_to_report(
        self, buttons: Mapping[str, Direction | None], sentence: Callable[[str, Message], Message]
    ) -> dict[Direction | None, Message]:
        """Return the tip for each button of a report, or one for all if there is a cursor."""
        shown = self.shown
        if shown.one_button or shown.controls == "phone":
            return {None: shown.how_to_choose}
        return {
            arrow: sentence(found, press(shown.controls, arrow)) for found, arrow in buttons.items()
        }

    def _lesson_on_answering(
        self,
        legend: Legend,
        instructions: Mapping[Direction | None, Message],
        reports: Sequence[Option],
    ) -> Iterator[Beat]:
        """Yield a lesson's last slides: the legend or the cursor, and how to mend a mistake."""
        shown = self.shown
        choosing = lesson_on_choosing(one_button=shown.one_button, controls=shown.controls)
        if not shown.score_only:
            yield choosing
        if shown.real_pieces and len(instructions) > 1:
            for arrow, words in instructions.items():
                its_own = (each for each in reports if each.arrow == arrow)
                yield showing(slide(replace(legend, blinks=arrow), words, 3.0), examples=its_own)
        elif shown.real_pieces and shown.controls == "phone":
            words = say("What did you find? Touch its picture.")
            yield showing(slide(legend, words), examples=reports)
        elif shown.score_only:
            yield choosing
        if shown.real_pieces:
            yield lesson_on_mistakes()
