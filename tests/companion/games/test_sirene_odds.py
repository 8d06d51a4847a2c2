"""Seeded games of La Petite Sirène last as long as an independent simulation said they would."""

import random
from statistics import median

import pytest

from companion.games.sirene.board import MERMAIDS
from harness.games import (
    LAGOON,
    REEF,
    SIRENE,
    dealt_match,
    finish,
    fits,
    sirene_options,
)

GAMES = 200
MEDIAN_TURNS = [
    pytest.param(board, players, turns, id=f"{board.name}-{players}")
    for board, medians in ((LAGOON, (67, 80, 94)), (REEF, (73, 89, 107)))
    for players, turns in enumerate(medians, start=2)
]


def forgetful(rng):
    """Remembers nothing, stops beside a token, and with every symbol heads for the prince."""

    def choose(position):
        ask, geometry = position.ask(), position.geometry
        if ask.kind != "square":
            return rng.choice(ask.answers)
        if geometry.prince in ask.answers:
            return geometry.prince
        if position.turns.has_every_symbol(ask.player):
            in_line = {
                square for lane in geometry.lanes[geometry.prince].values() for square in lane
            }
            good = [square for square in ask.answers if square in in_line]
        else:
            on = position.tokens.on.keys()
            good = [
                square for square in ask.answers if not on.isdisjoint(geometry.touching[square])
            ]
        return rng.choice(good or ask.answers)

    return choose


@pytest.mark.parametrize(("board", "players", "turns"), MEDIAN_TURNS)
def test_games_are_as_long_as_expected_and_favour_no_seat(board, players, turns):
    options, player = sirene_options(board, players), forgetful(random.Random(1))
    ends = [finish(dealt_match(SIRENE, options, n), player).position.turns for n in range(GAMES)]
    assert median(end.turn + 1 for end in ends) == pytest.approx(turns, rel=0.15)
    assert fits((end.winner for end in ends), dict.fromkeys(MERMAIDS[:players], 1))
