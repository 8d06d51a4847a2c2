"""The class that the entry point names, and the dealer, which alone knows where the cards lie."""

from collections.abc import Mapping

from msgspec import Struct

from companion.sdk import Chance, Game, SceneOptions, Sprite
from pairs import SHEET, say
from pairs.rules import CARDS, CELLS, Position
from pairs.scenes import PairsScenes

NAMES = {"pink": say("Pink"), "cyan": say("Cyan")}


class Options(Struct, frozen=True):
    """Saved with each game. This one has none."""


class Dealer(Struct, frozen=True):
    """Holds the deal, and answers each `Reveal`."""

    cards: tuple[str, ...]

    def reveal(self, position: Position) -> str:
        """Return the card that has just been lifted."""
        return self.cards[CELLS.index(position.lifted)]

    def unveil(self, position: Position) -> Position:
        """Return the final position. No card is still hidden at the end."""
        return position


class Pairs(Game[Options, Position]):
    """The game as the box sees it."""

    name = "pairs"
    title = say("Pairs")
    picture = Sprite("apple", SHEET)
    options_type = Options
    colours = NAMES
    ways = ("dealt",)

    def start(self, options: Options) -> Position:
        return Position()

    def scenes(self, options: Options, shown: SceneOptions) -> PairsScenes:
        return PairsScenes(shown)

    def deal(self, options: Options, chance: Chance) -> tuple[str, ...]:
        return chance.shuffled("deal", 0, CARDS)

    def dealer(self, dealt: tuple[str, ...], chance: Chance) -> Dealer:
        return Dealer(dealt)

    def state(self, position: Position) -> Mapping[str, object]:
        return {"pairs": {player: position.pairs(player) for player in position.players}}
