"""Computer players for La Petite Sirène. They see the position, which holds no secret.

Worth is counted in symbols: 1 is a symbol that the player lacks.
"""

from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from companion.engine.computer import SHORT_MEMORY
from companion.engine.position import Odds
from companion.games.sirene.board import FAUNA, URSULA
from companion.games.sirene.rules import Position
from companion.sdk import Choice, any_of, best_of

DEADLOCK_TURNS = 400
"""After this many turns every level picks any square half the time, which breaks any deadlock."""
SPINS_AHEAD = 3

_FAUNA = 0.15
_LOST_SYMBOL = 0.25
"""The cost of losing a symbol. It is low, as that Ursula leaves and the symbol is easy to find."""
_PRINCE = 4.0
_NEXT_TURN = 0.8


class _Prospect(NamedTuple):
    worth: float = 0.0
    success: float = 0.0
    """The chance of getting what the player is after."""


def choose(position: Position, level: str, luck: int) -> str:
    """Return the square or token that a computer player of this level chooses."""
    ask = position.ask()
    assert isinstance(ask, Choice)
    luck, heads = divmod(luck, 2)
    careless = level == "easy" or position.turns.turn > DEADLOCK_TURNS
    if len(ask.answers) == 1 or (ask.kind == "square" and careless and heads):
        return any_of(ask.answers, luck)
    if position.geometry.prince in ask.answers and ask.kind == "square":
        return position.geometry.prince
    tokens = {
        bubble: _token(position, _remembered(position, bubble, level))
        for bubble in position.tokens.on
    }
    if ask.kind == "token":
        return best_of({bubble: tokens[bubble].worth for bubble in ask.answers}, luck)
    worth = (_looking_ahead if level == "hard" else _at_a_glance)(position, tokens)
    return best_of({square: worth[square] for square in ask.answers}, luck)


def _remembered(position: Position, bubble: str, level: str) -> Odds:
    """Return a token's odds as this level recalls them. A forgotten one could be any."""
    age = position.turns.turn - position.tokens.on[bubble].turn
    forgotten = level == "easy" and age > SHORT_MEMORY
    return position.turns.face_down if forgotten else position.tokens.odds(bubble)


def _token(position: Position, odds: Odds) -> _Prospect:
    turns = position.turns
    hand, total = turns.symbols[turns.mover], sum(odds.values())
    new = sum(count for kind, count in odds.items() if kind not in (*hand, FAUNA, URSULA))
    # A fauna only pays the eel, so each one more is worth less.
    gain = odds.get(FAUNA, 0) * _FAUNA / (1 + turns.fauna[turns.mover])
    loss = odds.get(URSULA, 0) * _LOST_SYMBOL * len(hand)
    return _Prospect((new + gain - loss) / total, new / total)


def _square(position: Position, tokens: Mapping[str, _Prospect], square: str) -> _Prospect:
    near = [tokens[bubble] for bubble in position.geometry.touching[square] if bubble in tokens]
    return max(near, default=_Prospect())


def _at_a_glance(position: Position, tokens: Mapping[str, _Prospect]) -> dict[str, float]:
    """Rate each square by its best token or, with every symbol, by its line to the prince."""
    geometry, turns = position.geometry, position.turns
    worth = {square: _square(position, tokens, square).worth for square in geometry.squares}
    if turns.has_every_symbol(turns.mover):
        for lane in geometry.lanes[geometry.prince].values():
            for square in lane:
                worth[square] += 1
    return worth


def _looking_ahead(position: Position, tokens: Mapping[str, _Prospect]) -> dict[str, float]:
    """Rate each square with the next spins included, if the others change nothing."""
    geometry, turns = position.geometry, position.turns
    here = {square: _square(position, tokens, square) for square in geometry.squares}
    del here[geometry.prince]
    if turns.has_every_symbol(turns.mover):
        here[geometry.prince] = _Prospect(_PRINCE, 1.0)
    worth = {square: prospect.worth for square, prospect in here.items()}
    for _ in range(SPINS_AHEAD):
        worth = {
            square: now + (1 - success) * _NEXT_TURN * _after_a_spin(position, worth, square)
            for square, (now, success) in here.items()
        }
    return worth


def _after_a_spin(position: Position, worth: Mapping[str, float], square: str) -> float:
    turns, lanes = position.turns, position.geometry.lanes[square]
    bests, weights = [], []
    for colour, side in turns.options.board.bands.items():
        if stops := [worth[stop] for stop in lanes[side] if stop in worth]:
            bests.append(max(stops))
            weights.append(turns.faces[colour])
    return fmean(bests, weights) if bests else 0.0
