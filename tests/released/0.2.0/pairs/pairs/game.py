"""What the entry point names. This is the only file that knows where the cards lie."""

from collections.abc import Mapping

from msgspec import Struct

from companion.engine.chance import Chance
from companion.engine.game import Game
from companion.engine.scenes import SceneOptions
from companion.view.sprite import Sprite
from pairs import SHEET, say
from pairs.rules import CARDS, CELLS, Position
from pairs.scenes import PairsScenes

NAMES = {"pink": say("Pink"), "cyan": say("Cyan")}


class Options(Struct, frozen=True):
    """Saved with each game. This one has none."""


class Dealer(Struct, frozen=True):
    cards: tuple[str, ...]

    def reveal(self, position: Position) -> str:
        return self.cards[CELLS.index(position.lifted)]

    def unveil(self, position: Position) -> Position:
        return position


class Pairs(Game[Options, Position]):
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
