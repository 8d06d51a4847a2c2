"""La Petite Sirène on a map: where the mermaids swim, where the tokens lie, and corrections.

`turns` handles the hands, the eel and Ursula. This layer tells it how each swim ended.
"""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.position import JOIN, TURN, Odds, possible
from companion.games.sirene import turns
from companion.games.sirene.board import FAUNA
from companion.games.sirene.geometry import SIDES, MapGeometry, geometry_of
from companion.games.sirene.turns import (
    BLOCKED,
    NOTHING,
    PRINCE,
    SYMBOL,
    Moved,
    Options,
    Returned,
    Turns,
)
from companion.sdk import Ask, Choice, Event, Fix, IllegalAnswerError, Lot, Reveal


class Shuffle(Struct, frozen=True):
    """Tokens that were mixed together onto some bubbles. Number 0 is the deal."""

    number: int
    bubbles: tuple[str, ...]
    symbols: tuple[str, ...]
    """The lost symbols; empty for the deal."""
    turn: int


class Sighting(Struct, frozen=True):
    """A symbol that everyone saw go back where it was."""

    symbol: str
    turn: int


class Tokens(Struct, frozen=True):
    """What the players know about the face-down tokens."""

    on: Mapping[str, Shuffle | Sighting]
    """For each bubble that holds a token, how it came there."""
    unseen: Mapping[int, Odds]
    """For each shuffle's number, its tokens that nobody has turned over yet."""
    shuffles: int

    def odds(self, bubble: str) -> Odds:
        """Return what the token on this bubble could be."""
        token = self.on[bubble]
        return {token.symbol: 1} if isinstance(token, Sighting) else self.unseen[token.number]

    def turned(self, bubble: str, found: str, *, put_back: bool, turn: int) -> Self:
        """Return the tokens once one has been turned over, and taken or put back."""
        on, unseen = dict(self.on), dict(self.unseen)
        token = on.pop(bubble)
        if put_back:
            on[bubble] = Sighting(found, turn)
        if isinstance(token, Shuffle):
            before = unseen.pop(token.number)
            if rest := possible({**before, found: before[found] - 1}):
                unseen[token.number] = rest
        return replace(self, on=on, unseen=unseen)

    def returned(self, symbols: tuple[str, ...], bubbles: tuple[str, ...], turn: int) -> Self:
        """Return the tokens once lost symbols have been shuffled onto `bubbles`."""
        shuffle = Shuffle(self.shuffles, bubbles, symbols, turn)
        return replace(
            self,
            on={**self.on, **dict.fromkeys(bubbles, shuffle)},
            unseen={**self.unseen, shuffle.number: dict.fromkeys(symbols, 1)},
            shuffles=self.shuffles + 1,
        )


class Position(Struct, frozen=True, kw_only=True):
    """The state of a game on a map."""

    turns: Turns
    geometry: MapGeometry
    mermaids: Mapping[str, str]
    tokens: Tokens
    choice: Choice | None = None
    """The square or token that the mover has to choose."""
    bubble: str | None = None
    """The token that is being turned over."""
    returning: Returned | None = None
    """Lost symbols, with the bubbles drawn for them so far."""

    @property
    def players(self) -> tuple[str, ...]:
        return self.turns.players

    def ask(self) -> Ask:
        if self.choice:
            return self.choice
        if self.bubble:
            return Reveal(self.turns.mover, self.tokens.odds(self.bubble))
        if self.returning:
            taken = {*self.tokens.on, *(self.returning.bubbles or ())}
            empty = {bubble: 1 for bubble in self.geometry.bubbles if bubble not in taken}
            return Lot("bubble", self.returning.player, empty)
        ask = self.turns.ask()
        if isinstance(ask, Reveal):  # Only a box that has forgotten the tokens gets this far.
            odds = {found: n for found, n in ask.answers.items() if found not in (BLOCKED, PRINCE)}
            return Reveal(ask.player, odds)
        return ask

    def after(self, answer: str) -> tuple[Self, tuple[Event, ...]]:
        if self.choice and self.choice.kind == "square":
            return self._swim(answer)
        if self.choice:
            return replace(self, choice=None, bubble=answer), ()
        if self.bubble:
            return self._flip(self.bubble, answer)
        if self.returning:
            return self._return_to(self.returning, answer)
        return self.following(*self.turns.after(answer))

    def squares_toward(self, side: str) -> tuple[str, ...]:
        """Return the squares on which the mover could stop (rule 4)."""
        mover, closed = self.turns.mover, set(self.mermaids.values())
        if not self.turns.has_every_symbol(mover):
            closed.add(self.geometry.prince)
        lane = self.geometry.lanes[self.mermaids[mover]][side]
        return tuple([square for square in lane if square not in closed])

    def following(self, turns: Turns, events: tuple[Event, ...]) -> tuple[Self, tuple[Event, ...]]:
        """Continue from `turns`: draw bubbles for lost symbols, or offer squares."""
        if events and isinstance(lost := events[-1], Returned) and not turns.doubted:
            return replace(self, turns=turns, returning=lost), events[:-1]
        if turns.phase != "swimming" or turns.face is None:
            return replace(self, turns=turns), events
        if squares := self.squares_toward(turns.options.board.bands[turns.face]):
            return replace(self, turns=turns, choice=Choice("square", turns.mover, squares)), events
        turns, blocked = turns.after(BLOCKED)
        if turns.options.respin and not any(map(self.squares_toward, SIDES)):
            turns = turns.next_turn()  # Walled in on every side, she could spin for ever.
        return replace(self, turns=turns), events + blocked

    def _swim(self, square: str) -> tuple[Self, tuple[Event, ...]]:
        mover = self.turns.mover
        mermaids, moved = {**self.mermaids, mover: square}, Moved(mover, square)
        won = square == self.geometry.prince
        touching = self.geometry.touching[square]
        near = tuple([bubble for bubble in touching if bubble in self.tokens.on])
        if self.turns.doubted and touching and not won:
            return replace(self, mermaids=mermaids, choice=None), (moved,)
        if near and not won:  # Rule 5
            return replace(self, mermaids=mermaids, choice=Choice("token", mover, near)), (moved,)
        turns, events = self.turns.after(PRINCE if won else NOTHING)
        return replace(self, turns=turns, mermaids=mermaids, choice=None), (moved, *events)

    def _flip(self, bubble: str, found: str) -> tuple[Self, tuple[Event, ...]]:
        put_back = self.turns.holds_already(found)
        tokens = self.tokens.turned(bubble, found, put_back=put_back, turn=self.turns.turn)
        return replace(self, tokens=tokens, bubble=None).following(*self.turns.flip(bubble, found))

    def _return_to(self, lost: Returned, bubble: str) -> tuple[Self, tuple[Event, ...]]:
        bubbles = tuple(sorted((*(lost.bubbles or ()), bubble)))
        lost = replace(lost, bubbles=bubbles)
        if len(bubbles) < len(lost.symbols):
            return replace(self, returning=lost), ()
        # The turn has already passed to the next player.
        tokens = self.tokens.returned(lost.symbols, bubbles, self.turns.turn - 1)
        return replace(self, tokens=tokens, returning=None), (lost,)


def start(options: Options) -> Position:
    """Return the first position of a game on a map."""
    geometry = geometry_of(options.board.rows)
    deal = Shuffle(0, geometry.bubbles, (), 0)
    return Position(
        turns=turns.start(options),
        geometry=geometry,
        mermaids=dict.fromkeys(options.players, geometry.start),
        tokens=Tokens(
            dict.fromkeys(geometry.bubbles, deal), {0: possible(options.board.tokens())}, 1
        ),
    )


def turns_of(position: Position | Turns) -> Turns:
    """Return the part of a position that needs no map."""
    return position.turns if isinstance(position, Position) else position


SYMBOLS, MERMAID = "symbols", "mermaid"
NO_SYMBOLS = "none"


def corrected(position: Position | Turns, fix: Fix) -> Position | Turns:
    """Apply a fix. Unreported turns may have moved any token, so a map forgets them all."""
    if isinstance(position, Turns):
        return _hands_corrected(position, fix)
    if fix.what == JOIN:
        mermaids = {**position.mermaids, fix.value: position.geometry.start}
        return replace(position, turns=_hands_corrected(position.turns, fix), mermaids=mermaids)
    if fix.what == MERMAID and fix.of and fix.value in position.geometry.squares:
        if fix.value == position.geometry.prince and position.turns.winner != fix.of:
            raise IllegalAnswerError(str(fix))
        moved = fix.value != position.mermaids[fix.of]
        turns = replace(position.turns, doubted=True)
        stands = turns.options.fixes_keep_a_win and fix.of != turns.winner
        turns = replace(turns, winner=None) if moved and not stands else turns
        position = replace(position, mermaids={**position.mermaids, fix.of: fix.value})
    else:
        turns = _hands_corrected(position.turns, fix)
    swimming = position.choice is not None and position.choice.kind == "square"
    tokens = replace(position.tokens, on={}, unseen={})
    position = replace(position, turns=turns, tokens=tokens, choice=None, bubble=None)
    return position.following(turns, ())[0] if swimming else position


def _hands_corrected(turns: Turns, fix: Fix) -> Turns:
    if fix.what == JOIN and not turns.winner:
        return replace(
            turns,
            options=turns.options.joined_by(fix.value),
            symbols={**turns.symbols, fix.value: ()},
            fauna={**turns.fauna, fix.value: 0},
        )
    if fix.what == TURN and fix.value in turns.players:
        same = fix.value == turns.mover
        changed = turns if same else replace(turns, mover=fix.value, phase="ready")
    elif fix.what == FAUNA and fix.of:
        fauna = fix.number(max(turns.options.board.fauna, turns.fauna[fix.of]))
        changed = replace(turns, fauna={**turns.fauna, fix.of: fauna})
    elif fix.what == SYMBOLS and fix.of:
        changed = replace(turns, symbols={**turns.symbols, fix.of: _symbols(turns, fix)})
    else:
        raise IllegalAnswerError(str(fix))
    stands = changed == turns
    if turns.options.fixes_keep_a_win and turns.winner and fix.what != TURN:
        stands = changed.has_every_symbol(turns.winner)
    return replace(changed, doubted=True, winner=turns.winner if stands else None)


def _symbols(turns: Turns, fix: Fix) -> tuple[str, ...]:
    kinds = [symbol.name for symbol in turns.options.board.symbols]
    if turns.options.score_only:
        return (SYMBOL,) * fix.number(len(kinds))
    # A name may hold a comma itself, so the names are sought in the text, the longest first.
    text = "," + ",".join(part.strip() for part in fix.value.split(",")) + ","
    named = []
    for kind in sorted(kinds, key=len, reverse=True):
        spelled = "," + ",".join(part.strip() for part in kind.split(",")) + ","
        if spelled in text:
            named.append(kind)
            text = text.replace(spelled, ",", 1)
    if text.strip(",") not in (("",) if named else ("", "0", NO_SYMBOLS)):
        raise IllegalAnswerError(str(fix))
    return tuple(sorted(named))
