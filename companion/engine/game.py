"""What a game provides to be played at the table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Generic, Protocol, TypeVar

from companion.engine.chance import Chance
from companion.engine.computer import any_of
from companion.engine.knobs import Picker
from companion.engine.position import Fix, IllegalAnswerError, Pieces
from companion.engine.scenes import PositionT, SceneOptions, Scenes
from companion.view.picture import Picture
from companion.words.message import Message
from companion.words.names import child_name

OptionsT = TypeVar("OptionsT")

LEVELS = ("easy", "medium", "hard")


class Dealer(Protocol[PositionT]):
    """Holds the hidden pieces of a dealt game. The rules never see it."""

    def reveal(self, position: PositionT) -> str:
        """Answer a reveal that the players could not have deduced."""

    def unveil(self, position: PositionT) -> PositionT:
        """Return a finished game's position, with whatever is turned up at the end."""


class Game(ABC, Generic[OptionsT, PositionT]):
    """A game gives its four names and pictures, `start` and `scenes`. All else has a default.

    `OptionsT` is saved with each game, so a field added to it later needs a default.
    """

    name: str
    title: Message
    picture: Picture
    options_type: type[OptionsT]

    colours: Mapping[str, Message] = MappingProxyType({})
    """The players, who go by colours of the palette. With none, there is nothing to save."""
    ways: tuple[Pieces, ...] = ()
    """How it can be played, if it hides anything. The first is the default."""
    way_labels: Mapping[str, tuple[Message, Picture]] = MappingProxyType({})
    """The game's own words and picture for some of the ways in `ways.WAYS`."""
    has_hints = False
    has_a_lesson = False
    has_a_tray = False
    """It can be played on the sensing tray, and its scenes have a `tray`."""
    smallest_matrix = 5

    @abstractmethod
    def start(self, options: OptionsT) -> PositionT:
        """Return the position before the first move."""

    @abstractmethod
    def scenes(self, options: OptionsT, shown: SceneOptions) -> Scenes[PositionT]:
        """Return the object that draws and narrates a game with these options."""

    def configure(self, pick: Picker, pieces: Pieces | None) -> OptionsT:
        """Give `pick` each of the game's own knobs, and make the options from their settings."""
        return self.options_type()

    def board_side(self, options: OptionsT) -> int:
        """Return the side of the smallest matrix that shows the whole board; 0 for no board."""
        return self.smallest_matrix

    def matrix_needed(self, options: OptionsT) -> int:
        """Return the side of the smallest matrix on which it can be played with these options."""
        return self.smallest_matrix

    def newcomer(self, position: PositionT) -> str | None:
        """Return the colour with which one more child can join, by a fix, if there is one."""
        return None

    def rematch_options(self, options: OptionsT, position: PositionT) -> OptionsT:
        """Return the options for playing again, with any children who have joined."""
        return options

    def deal(self, options: OptionsT, chance: Chance) -> tuple[str, ...]:
        """Return the hidden pieces at the start of a dealt game."""
        raise NotImplementedError

    def dealer(self, dealt: tuple[str, ...], chance: Chance) -> Dealer[PositionT]:
        """Return the dealer for a result of `deal`."""
        raise NotImplementedError

    def computer_choice(self, position: PositionT, level: str, luck: int) -> str:
        """Return a computer player's answer. `luck` is all the randomness that it may use."""
        return any_of(tuple(position.ask().answers), luck)

    def corrected(self, position: PositionT, fix: Fix) -> PositionT:
        """Return the position with the players' correction applied, or raise."""
        raise IllegalAnswerError(str(fix))

    def state(self, position: PositionT) -> Mapping[str, object] | None:
        """Return the pipe's `state` field."""
        return None

    @property
    def has_players(self) -> bool:
        """Whether anybody takes turns. A spinner alone has no players."""
        return bool(self.colours)

    def player_name(self, player: str) -> Message:
        """Return the name of a player's colour."""
        return self.colours[player]

    def player_names(
        self, children: Mapping[str, str], said_as: Mapping[str, str] = MappingProxyType({})
    ) -> dict[str, Message]:
        """Return each player's name: the child's if there is one, or else the colour's."""
        named = {
            player: child_name(name, said_as.get(player, ""), self.colours.get(player, player))
            for player, name in children.items()
        }
        return {**self.colours, **named}


AnyGame = Game[Any, Any]
