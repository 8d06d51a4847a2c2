"""Trap Surprise's options, and the class that joins its rules to its scenes."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.games.trap import computer, dealer, rules, say
from companion.games.trap.pictures import SHEET
from companion.games.trap.rules import PLAYERS, Options, Position
from companion.games.trap.scenes import TrapScenes
from companion.games.trap.words import NAMES, starts
from companion.sdk import (
    Chance,
    Fix,
    Flag,
    Game,
    Knob,
    Picker,
    Pieces,
    SceneOptions,
    Setting,
    Sprite,
    colour,
)

_DEPOSIT = Flag("--deposit", "Finding nothing costs a pawn.")
_GRACE = Flag("--grace", "Nobody loses before their first pawn.")
_VARIANT = Knob(
    "variant",
    [
        Setting("basic", say("Basic game"), Sprite("basic", SHEET)),
        Setting("deposit", say("Deposit game"), Sprite("deposit", SHEET), switches=(_DEPOSIT,)),
        Setting(
            "grace", say("Gentle deposit"), Sprite("grace", SHEET), switches=(_DEPOSIT, _GRACE)
        ),
    ],
)


class TrapSurprise(Game[Options, Position]):
    """Trap Surprise, with its deposit variant."""

    name = "trap"
    title = say("Trap Surprise")
    picture = Sprite("game", SHEET)
    options_type = Options
    colours = NAMES
    ways = ("dealt", "real", "score")
    has_hints = has_a_lesson = has_a_tray = True

    def configure(self, pick: Picker, pieces: Pieces | None) -> Options:
        variant = pick(_VARIANT).name
        return Options(
            deposit=variant != "basic",
            grace=variant == "grace",
            first=pick(_starter()).value,
            score_only=pieces == "score",
            fixes_keep_a_win=True,
        )

    def start(self, options: Options) -> Position:
        return rules.start(options)

    def scenes(self, options: Options, shown: SceneOptions) -> TrapScenes:
        return TrapScenes(shown)

    def board_side(self, options: Options) -> int:
        return 0 if options.score_only else rules.SIDE

    def rematch_options(self, options: Options, position: Position) -> Options:
        return replace(options, fixes_keep_a_win=True)

    def deal(self, options: Options, chance: Chance) -> tuple[str, ...]:
        return dealer.deal(chance)

    def dealer(self, dealt: tuple[str, ...], chance: Chance) -> dealer.Dealer:
        return dealer.Dealer(dealt)

    def computer_choice(self, position: Position, level: str, luck: int) -> str:
        return computer.choose(position, level, luck)

    def corrected(self, position: Position, fix: Fix) -> Position:
        return rules.corrected(position, fix)

    def state(self, position: Position) -> Mapping[str, object]:
        return {"hole": position.hole, "held": position.held}


def _starter() -> Knob:
    by_lot = Setting("lot", say("The box draws who starts"), Sprite("question"), word="")
    chosen = [
        Setting(player, starts(NAMES[player]), Sprite("starter", tint=colour(player)), player)
        for player in PLAYERS
    ]
    flag = Flag("--first", "Who starts.  [default: drawn by lot]", "|".join(PLAYERS))
    return Knob("first", [by_lot, *chosen], flag)
