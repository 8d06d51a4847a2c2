"""La Petite Sirène without a map: turns, spins, hands, and what is still face down.

With real pieces this is the whole game, and the players report how each swim ended. `rules` gives
the same answers from its map. Rule numbers follow docs/families/games.md.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.position import Aside, Odds, possible
from companion.games.sirene.board import EEL, FAUNA, MERMAIDS, URSULA, Board
from companion.games.sirene.geometry import geometry_of
from companion.sdk import Ask, Choice, Event, IllegalAnswerError, Lot, Over, Reveal
from companion.wheel.events import Spun as Spun


class Blocked(Aside, frozen=True):
    """There is no square to stop on that way."""


class Moved(Event, frozen=True):
    """A mermaid swam to a square."""

    square: str


class Missed(Aside, frozen=True):
    """No token touches the square."""


class Flipped(Event, frozen=True):
    """A token was turned over. `bubble` is None when the box has no map."""

    bubble: str | None
    found: str


class Bitten(Aside, frozen=True):
    """The eel found no symbol to take: it took a fauna, or nothing."""

    took_fauna: bool


class Returned(Event, frozen=True):
    """Lost symbols went back. Each tuple is sorted, so neither tells which went where."""

    symbols: tuple[str, ...]
    bubbles: tuple[str, ...] | None


NOTHING, BLOCKED, PRINCE = "nothing", "blocked", "prince"
SYMBOL = "symbol"
"""With score only, a symbol of whichever kind."""


def most_players(board: Board) -> int:
    """Count the seats. Each needs a symbol of every kind, and one square must stay free."""
    most = min(len(MERMAIDS), *(symbol.count for symbol in board.symbols))
    return min(most, len(geometry_of(board.rows).reachable()) - 2) if board.rows else most


class Options(Struct, frozen=True, kw_only=True):
    """The options that are saved with a game."""

    board: Board
    players: tuple[str, ...]
    first: str | None = None
    respin: bool = True
    mapped: bool = True
    """Whether the Pi follows the board's map, or uses only its spinner and tokens."""
    own_bands: bool = False
    """Without a map: whether the board is known to be the players', so its bands lie as theirs."""
    score_only: bool = False
    turns_only: bool = False
    fixes_keep_a_win: bool = False
    """A win stands while the winner has her symbols. False in the games of 0.3.0 and before."""

    def player_after(self, player: str) -> str:
        """Return who has the next seat."""
        return self.players[(self.players.index(player) + 1) % len(self.players)]

    @property
    def newcomer(self) -> str | None:
        """The first mermaid that is free, if the board has room for one more."""
        has_room = len(self.players) < most_players(self.board)
        return next(each for each in MERMAIDS if each not in self.players) if has_room else None

    def joined_by(self, player: str) -> Self:
        """Return the options with one more player, in the last seat, or raise."""
        if not self.newcomer or player not in MERMAIDS or player in self.players:
            raise IllegalAnswerError(player)
        return replace(self, players=(*self.players, player))


class Turns(Struct, frozen=True, kw_only=True):
    """The state of a game, without its map."""

    options: Options
    faces: Odds
    mover: str
    phase: Literal["ready", "spinning", "swimming", "bitten"] = "ready"
    face: str | None = None
    """Where the spinner last stopped."""
    symbols: Mapping[str, tuple[str, ...]]
    """Each player's symbols, sorted."""
    fauna: Mapping[str, int]
    face_down: Mapping[str, int]
    doubted: bool = False
    """True after a correction. The counts may then be wrong, so no answer is ruled out."""
    turn: int = 0
    spins: int = 0
    winner: str | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return self.options.players

    def has_every_symbol(self, player: str) -> bool:
        """Return whether the player holds a full set, and may go to the prince."""
        return len(self.symbols[player]) == len(self.options.board.symbols)

    def places(self, player: str) -> list[tuple[str, bool]]:
        """Return each symbol of a full set, and whether the player has it."""
        hand, kinds = self.symbols[player], self.options.board.symbols
        if self.options.score_only:
            return [(SYMBOL, place < len(hand)) for place in range(len(kinds))]
        return [(kind.name, kind.name in hand) for kind in kinds]

    def holds_already(self, found: str) -> bool:
        """Return whether the mover has this symbol (rule 6). Score only cannot tell."""
        return not self.options.score_only and found in self.symbols[self.mover]

    def ask(self) -> Ask:
        if self.winner:
            return Over(self.winner, PRINCE)
        if self.phase == "ready":
            return Choice("spin", self.mover, ("spin",))
        if self.phase == "spinning":
            return Lot("spin", self.mover, self.faces)
        if self.phase == "bitten":
            return Lot("eel", self.mover, dict.fromkeys(self.symbols[self.mover], 1))
        # Without a map the endings that turn no token have no true odds; they are merely possible.
        endings = {NOTHING: 1, BLOCKED: 1, PRINCE: int(self.has_every_symbol(self.mover))}
        return Reveal(self.mover, possible({**self._tokens(), **endings}))

    def after(self, answer: str) -> tuple[Self, tuple[Event, ...]]:
        if self.phase == "ready":
            return replace(self, phase="spinning"), ()
        if self.phase == "spinning":
            return self._stop_on(answer)
        if self.phase == "bitten":
            return self._give_back((answer,)).next_turn(), (Returned(self.mover, (answer,), None),)
        if answer == PRINCE:  # Rule 10
            return replace(self, phase="ready", winner=self.mover), ()
        if answer == BLOCKED:
            again = replace(self, phase="ready")
            return again if self.options.respin else self.next_turn(), (Blocked(self.mover),)
        if answer == NOTHING:
            return self.next_turn(), (Missed(self.mover),)
        return self.flip(None, answer)

    def next_turn(self) -> Self:
        """Pass the turn to the next seat."""
        follower = self.options.player_after(self.mover)
        return replace(self, mover=follower, phase="ready", turn=self.turn + 1)

    def flip(self, bubble: str | None, found: str) -> tuple[Self, tuple[Event, ...]]:
        """Apply the token that the mover has turned over, and end the turn."""
        mover, hand = self.mover, self.symbols[self.mover]
        events: tuple[Event, ...] = (Flipped(mover, bubble, found),)
        if self.holds_already(found):  # It goes back where it was.
            return self.next_turn(), events
        turns = replace(self, face_down={**self.face_down, found: self.face_down[found] - 1})
        if found == FAUNA:  # Rule 7
            turns = replace(turns, fauna={**self.fauna, mover: self.fauna[mover] + 1})
        elif found != URSULA:
            turns = replace(turns, symbols={**self.symbols, mover: tuple(sorted((*hand, found)))})
        elif hand:  # Rule 8
            turns = turns._give_back(hand)
            events += (Returned(mover, hand, None),)
        return turns.next_turn(), events

    def _tokens(self) -> Mapping[str, int]:
        if self.options.score_only:
            return {FAUNA: 1, SYMBOL: int(not self.has_every_symbol(self.mover)), URSULA: 1}
        if self.doubted:
            mix = self.options.board.tokens()
            return {kind: max(count, mix[kind] > 0) for kind, count in self.face_down.items()}
        return self.face_down

    def _stop_on(self, face: str) -> tuple[Self, tuple[Event, ...]]:
        mover, spun = self.mover, Spun(self.mover, face)
        turns = replace(self, phase="swimming", face=face, spins=self.spins + 1)
        if face != EEL:
            return turns, (spun,)
        fauna = self.fauna[mover]  # Rule 9
        if not fauna and self.symbols[mover]:
            return replace(turns, phase="bitten"), (spun,)
        turns = replace(turns, fauna={**self.fauna, mover: max(fauna - 1, 0)})
        return turns.next_turn(), (spun, Bitten(mover, took_fauna=fauna > 0))

    def _give_back(self, lost: tuple[str, ...]) -> Self:
        kept = tuple((Counter(self.symbols[self.mover]) - Counter(lost)).elements())
        face_down = {kind: count + lost.count(kind) for kind, count in self.face_down.items()}
        return replace(self, symbols={**self.symbols, self.mover: kept}, face_down=face_down)


def start(options: Options) -> Turns:
    """Return the first position of a game without a map."""
    tokens = options.board.tokens()
    if options.score_only:
        symbols = sum(symbol.count for symbol in options.board.symbols)
        tokens = {FAUNA: tokens[FAUNA], SYMBOL: symbols, URSULA: tokens[URSULA]}
    return Turns(
        options=options,
        faces=options.board.spinner_odds(),
        mover=options.first or options.players[0],
        symbols=dict.fromkeys(options.players, ()),
        fauna=dict.fromkeys(options.players, 0),
        face_down=tokens,
    )
