"""A game in play, joined to the scenes that draw it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from companion.engine.match import Move
from companion.engine.position import JOIN, TURN, Event, Fixed, Position
from companion.engine.scenes import Pace, SceneOptions, Scenes
from companion.saves.roster import Child
from companion.saves.saved_game import SavedGame
from companion.view.model import GLANCE, Beat, Controls, Option, View
from companion.view.sprite import Sprite
from companion.words.message import Message, Pronounced, say, verbatim

STORY_LENGTH = 6
_COMPUTER = say("computer")
_THINKING_SECONDS, _POINTING_SECONDS = (0.9, 0.6, 0.2), (0.8, 0.6, 0.4)


class Session:
    """A saved game with its scenes, for the table's pace and lights."""

    def __init__(
        self,
        saved: SavedGame,
        ring_size: int,
        pace: Pace = "normal",
        *,
        has_a_matrix: bool = True,
        one_button: bool = False,
        controls: Controls = "buttons",
        children: Mapping[str, Child] = MappingProxyType({}),
    ) -> None:
        self.saved = saved
        self.children = children
        self.match = saved.match
        self.game = saved.match.game
        self.real_pieces = saved.match.real_pieces
        names = self.game.player_names(
            {colour: child.name for colour, child in children.items()},
            {colour: child.said_as for colour, child in children.items()},
        )
        computers = tuple(saved.match.setup.computers)
        if len(computers) == 1:  # Several are told apart by their colours.
            names |= {each: verbatim(Pronounced(names[each], _COMPUTER)) for each in computers}
        self.scene_options = SceneOptions(
            names=names,
            computers=computers,
            ring_size=ring_size,
            has_a_matrix=has_a_matrix,
            pieces=saved.match.setup.pieces,
            hints=saved.hints,
            pace=pace,
            one_button=one_button,
            controls=controls,
        )

    @cached_property
    def scenes(self) -> Scenes[Any]:
        """The game's scenes, made for these options."""
        return self.game.scenes(self.match.setup.options, self.scene_options)

    @property
    def undo_is_a_peek(self) -> bool:
        """Whether an undo lets a player use what the box has just revealed."""
        return not self.real_pieces

    def prompt_view(self, position: Position | None = None) -> View:
        """Return the view, with its prompt, in which the game waits."""
        return self.scenes.rest(position or self.match.position)

    def view_without_prompt(self, position: Position | None = None) -> View:
        """Return the position's view, with no prompt and no task."""
        return replace(self.prompt_view(position), task=None, prompt=None)

    def correction_options(self, position: Position) -> Sequence[Option]:
        """Return the entries of *Put it right*."""
        return self.scenes.beliefs(position)

    def lesson(self) -> Iterator[Beat]:
        """Yield the beats of *How to play*."""
        yield from self.scenes.lesson(self.match.position)

    def beats(self, move: Move, *, from_its_start: bool = True) -> Iterator[Beat]:
        """Yield a move's beats. It is lazy, so a faulty scene cannot prevent the save."""
        nobody_answers = self.match.outcome is not None or self.match.computer_to_play
        for beat in self._whole_move(move) if from_its_start else self._findings(move):
            yield replace(beat, lingers=False) if nobody_answers else beat

    def story(self) -> tuple[Message, ...]:
        """Return the last few things that happened, oldest first."""
        moves = self.match.moves[-2 * STORY_LENGTH :]  # Some moves have no event.
        return tuple(self.narrate(moves)[-STORY_LENGTH:])

    def narrate(self, moves: Iterable[Move]) -> list[Message]:
        """Return a sentence for each event of the moves."""
        return [self.scenes.story_line(event) for move in moves for event in _told(move)]

    def _findings(self, move: Move) -> Iterator[Beat]:
        """Yield a move's beats without the choice itself, which was made by hand."""
        for step in move.steps[1:]:
            yield from self.scenes.tell(step)

    def _whole_move(self, move: Move) -> Iterator[Beat]:
        seconds = self.scene_options.seconds
        if move is self.match.moves[0]:
            yield from self.scenes.preparation(move.position)
        elif move.source == "correction":
            view = replace(
                self.view_without_prompt(), picture=Sprite("fix"), news=say("Put right!")
            )
            if isinstance(fixed := move.events()[-1], Fixed) and fixed.what == JOIN:
                view = replace(view, picture=Sprite("join"), news=self.scenes.story_line(fixed))
            yield Beat(
                view, seconds(1.2, 0.8, GLANCE), "undo", lingers=self.scene_options.score_only
            )
        elif (choice := move.steps[0]).before.ask().player in self.match.setup.computers:
            # A computer player pauses and points, so that a child can follow.
            view = self.view_without_prompt(choice.before)
            yield Beat(view, seconds(*_THINKING_SECONDS))
            yield Beat(view, seconds(*_POINTING_SECONDS), cursor=choice.answer)
        for step in move.steps:
            yield from self.scenes.tell(step)


def _told(move: Move) -> list[Event]:
    """Return a move's events, keeping only the last of several changes of turn in a row."""
    events = move.events()
    turns = [isinstance(event, Fixed) and event.what == TURN for event in events] + [False]
    return [event for at, event in enumerate(events) if not (turns[at] and turns[at + 1])]
