"""Everything that is chosen before a game: the common options and the game's own."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.game import LEVELS, AnyGame
from companion.engine.knobs import Flag, Knob, Picker, Setting
from companion.engine.match import Setup, new_setup
from companion.engine.position import REAL_PIECES, Pieces
from companion.view.sprite import Sprite, colour
from companion.words.message import say

PERSON = "person"
_SEATED = {
    PERSON: say("person"),
    "easy": say("easy computer"),
    "medium": say("medium computer"),
    "hard": say("hard computer"),
}
_SCORE_ONLY = Knob(
    "score-only",
    [
        Setting("off", say("Score only: off"), Sprite("no_score")),
        Setting(
            "on",
            say("Score only: on"),
            Sprite("score"),
            switches=(Flag("--score-only", "Play the boxed game, with one press for each find."),),
        ),
    ],
)
_TURNS_ONLY = Knob(
    "turns",
    [
        Setting("off", say("Turns only: off"), Sprite("no_score")),
        Setting(
            "on",
            say("Turns only: on"),
            Sprite("spinner"),
            switches=(Flag("--turns-only", "Only spin, and keep the turns."),),
        ),
    ],
)
_PIECES = Knob(
    "pieces",
    [
        Setting("dealt", say("The box deals"), Sprite("dealt"), "dealt"),
        Setting("real", say("Real pieces"), Sprite("real"), "real"),
    ],
    Flag("--pieces", "Who hides the pieces: the Pi, or you.  [default: dealt]", "dealt|real"),
)
_NO_TRAY = Setting("off", say("Tray: off"), Sprite("no_tray"), False)
_ON_THE_TRAY = Setting(
    "on",
    say("Tray: on"),
    Sprite("tray"),
    True,
    switches=(Flag("--tray", "Play on the sensing tray."),),
)
HINTS = Knob(
    "hints",
    [
        Setting("off", say("Hints: off"), Sprite("no_hints"), False),
        Setting(
            "on",
            say("Hints: on"),
            Sprite("hints"),
            True,
            switches=(Flag("--hints", "Mark what has been seen."),),
        ),
    ],
)


class Plan(Struct, frozen=True, kw_only=True):
    """A game that has not been dealt yet."""

    game: AnyGame
    options: Any
    pieces: Pieces | None = None
    tray: bool = False
    computers: Mapping[str, str] = {}
    hints: bool = False
    names: Mapping[str, str] | None = None
    """Those of `--name`, who replace any earlier guests. None leaves the seats as they are."""

    def setup(self, seed: str) -> Setup:
        """Deal the game with this seed."""
        setup = new_setup(
            self.game, self.options, seed, pieces=self.pieces, computers=self.computers
        )
        return replace(setup, tray=self.tray)


def make_plan(game: AnyGame, pick: Picker, *, sensors: bool | None = None) -> Plan:
    """Return the plan that the picker's settings describe.

    A computer cannot move real pieces, so with those every seat is a person's. The menu says
    whether the box has the tray's `sensors`. On the command line, only the flag counts.
    """
    pieces = _pieces(game, pick)
    trays = {None: [_NO_TRAY, _ON_THE_TRAY], True: [_ON_THE_TRAY, _NO_TRAY], False: [_NO_TRAY]}
    tray = game.has_a_tray and pieces != "score" and pick(Knob("tray", trays[sensors])).value
    options = game.configure(pick, pieces)
    players = () if pieces in REAL_PIECES else game.start(options).players
    seats = {player: pick(_seat(game, player)).name for player in players}
    return Plan(
        game=game,
        options=options,
        pieces=pieces,
        tray=tray,
        computers={player: level for player, level in seats.items() if level != PERSON},
        hints=can_hint(game, options) and pick(HINTS).value,
    )


def can_hint(game: AnyGame, options: object) -> bool:
    """Return whether hints are possible, which needs a board that the box knows."""
    return game.has_hints and game.board_side(options) > 0


def flags_of(game: AnyGame) -> list[Flag]:
    """Return the command-line flags of all the game's knobs."""
    make_plan(game, pick := Picker())
    return [flag for knob, _ in pick.asked for flag in knob.flags()]


def _pieces(game: AnyGame, pick: Picker) -> Pieces | None:
    if "score" in game.ways and pick(_SCORE_ONLY).name == "on":
        return "score"
    if "turns" in game.ways and pick(_TURNS_ONLY).name == "on":
        return "turns"
    if "dealt" in game.ways and "real" in game.ways:
        chosen: Pieces = pick(_PIECES).value
        return chosen
    return next(iter(game.ways), None)


def _seat(game: AnyGame, player: str) -> Knob:
    def setting(who: str) -> Setting:
        label = say("{player}: {what}", player=game.player_name(player), what=_SEATED[who])
        return Setting(who, label, Sprite(who, tint=colour(player)))

    return Knob(player, [setting(who) for who in (PERSON, *LEVELS)])
