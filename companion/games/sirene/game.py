"""La Petite Sirène's options, and the class that joins its rules to its scenes."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from companion.cells import reading_order
from companion.errors import UserError
from companion.games.sirene import art, computer, dealer, rules, say, turns, turns_only
from companion.games.sirene.board import MERMAIDS, Board
from companion.games.sirene.board_knob import OWN_BOX, board_knob
from companion.games.sirene.rules import Position, turns_of
from companion.games.sirene.scenes import SireneScenes
from companion.games.sirene.turns import Options, Turns, most_players
from companion.games.sirene.turns_only import TurnsOnly
from companion.games.sirene.turns_only_scenes import TurnsOnlyScenes
from companion.games.sirene.words import NAMES, board_title
from companion.sdk import (
    Chance,
    Dealer,
    Fix,
    Flag,
    Game,
    Knob,
    Picker,
    Pieces,
    SceneOptions,
    Scenes,
    Setting,
    Sprite,
    colour,
)

_BLOCKED = Knob(
    "blocked",
    [
        Setting("respin", say("Blocked: respin"), Sprite("respin", art.SHEET)),
        Setting(
            "no-respin",
            say("Blocked: pass"),
            Sprite("blocked", art.SHEET, colour("red")),
            switches=(Flag("--no-respin", "A blocked direction loses the turn."),),
        ),
    ],
)


SMALLEST_FOR_A_MAP = 8
AnyPosition = Position | Turns | TurnsOnly


class LaPetiteSirene(Game[Options, AnyPosition]):
    """La Petite Sirène, on a built-in board or one of `own_boards`."""

    name = "sirene"
    title = say("La Petite Sirène")
    picture = Sprite("mermaid", art.SHEET, 0x00E050)
    options_type = Options
    smallest_matrix = 0
    colours = NAMES
    ways = ("dealt", "real", "score", "turns")
    way_labels = MappingProxyType(
        {
            "turns-only": (say("The spinner, in turns"), Sprite("turns_only", art.SHEET)),
            "own-board": (say("Keeping the score"), Sprite("sea_board", art.SHEET)),
        }
    )
    has_hints = has_a_lesson = True

    def __init__(self, own_boards: Sequence[Board] = ()) -> None:
        self._own_boards = own_boards

    def configure(self, pick: Picker, pieces: Pieces | None) -> Options:
        boards = board_knob(self._own_boards, pieces)
        board: Board = pick.peek(boards).value
        count = pick(_player_counts(board)).value
        own_box = pick(boards).name == OWN_BOX
        players: list[str] = []
        for seat in range(1, count + 1):
            free = [_seated(seat, player) for player in MERMAIDS if player not in players]
            players.append(pick(Knob(f"seat-{seat}", free)).name)
        return Options(
            board=board,
            players=tuple(players),
            respin=pick(_BLOCKED).name == "respin",
            first=pick(_starter(players)).value,
            mapped=bool(board.rows) and pieces in ("dealt", "real") and not own_box,
            own_bands=board.bands_known and not own_box,
            score_only=pieces == "score",
            turns_only=pieces == "turns",
            fixes_keep_a_win=True,
        )

    def start(self, options: Options) -> AnyPosition:
        if options.turns_only:
            return turns_only.start(options)
        return rules.start(options) if options.mapped else turns.start(options)

    def board_side(self, options: Options) -> int:
        rows = options.board.rows
        return max(len(rows), len(rows[0])) if options.mapped else 0

    def matrix_needed(self, options: Options) -> int:
        return SMALLEST_FOR_A_MAP if options.mapped else 0 if options.turns_only else 5

    def newcomer(self, position: AnyPosition) -> str | None:
        return _options_of(position).newcomer

    def rematch_options(self, options: Options, position: AnyPosition) -> Options:
        return replace(_options_of(position), fixes_keep_a_win=True)

    def deal(self, options: Options, chance: Chance) -> tuple[str, ...]:
        return dealer.deal(options.board, chance)

    def dealer(self, dealt: tuple[str, ...], chance: Chance) -> Dealer[Any]:
        return dealer.Dealer(dealt, chance)

    def computer_choice(self, position: AnyPosition, level: str, luck: int) -> str:
        assert isinstance(position, Position)  # Computers play only dealt games.
        return computer.choose(position, level, luck)

    def scenes(self, options: Options, shown: SceneOptions) -> Scenes[Any]:
        return (TurnsOnlyScenes if options.turns_only else SireneScenes)(options, shown)

    def corrected(self, position: AnyPosition, fix: Fix) -> AnyPosition:
        if isinstance(position, TurnsOnly):
            return position.corrected(fix)
        return rules.corrected(position, fix)

    def state(self, position: AnyPosition) -> Mapping[str, object]:
        if isinstance(position, TurnsOnly):
            return dict.fromkeys(("mermaids", "symbols", "fauna", "tokens"))
        hands = turns_of(position)
        state = {"mermaids": None, "symbols": hands.symbols, "fauna": hands.fauna, "tokens": None}
        if isinstance(position, Turns):
            return state
        tokens = None if hands.doubted else reading_order(position.tokens.on)
        return state | {"mermaids": position.mermaids, "tokens": tokens}


def _options_of(position: AnyPosition) -> Options:
    """Return the options, with any child who has joined."""
    return position.turns.options if isinstance(position, Position) else position.options


def _player_counts(board: Board) -> Knob:
    most = most_players(board)

    def setting(count: int) -> Setting:
        label = say("{count} players", count=count)
        return Setting(str(count), label, Sprite(f"players_{count}", art.SHEET), count)

    def too_many(players: str) -> Setting:
        problem = say(
            "--players {players} will not do: {board} seats from 2 to {most}.",
            players=repr(players),
            board=board_title(board.name),
            most=most,
        )
        raise UserError(problem)

    flag = Flag("--players", "How many play.  [default: 2]", "2..4")
    return Knob("players", list(map(setting, range(2, most + 1))), flag, too_many)


def _seated(seat: int, player: str) -> Setting:
    label = say("Seat {seat}: {player}", seat=seat, player=NAMES[player])
    return Setting(player, label, Sprite("mermaid", art.SHEET, colour(player)))


def _starter(players: Sequence[str]) -> Knob:
    """Return the option of who starts. It goes by seat, so a change of mermaid keeps it."""

    def setting(seat: int, player: str) -> Setting:
        label = say("{player} starts", player=NAMES[player])
        flag = Sprite("starter", tint=colour(player))
        return Setting(f"seat-{seat}", label, flag, player if seat > 1 else None, word=player)

    flag = Flag("--first", "Who starts.  [default: pink]", "|".join(MERMAIDS))
    return Knob("first", [setting(*each) for each in enumerate(players, start=1)], flag)
