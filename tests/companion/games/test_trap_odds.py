"""Seeded games of Trap Surprise give the answers that are known by calculation or simulation."""

import random
from math import comb
from statistics import fmean, median

import pytest
from msgspec.structs import replace

from companion.engine.match import Match, new_setup
from companion.games.trap.rules import CELLS, OPPONENT, Options
from harness.games import TRAP, at_level, at_random, dealt_match, finish, fits

DEPOSIT = Options(deposit=True, first="white")


def endings(options, player, games):
    return [finish(dealt_match(TRAP, options, seed), player).position for seed in range(games)]


def duel(white, red):
    return lambda position: (white if position.mover == "white" else red)(position)


@pytest.fixture(scope="module")
def random_games():
    return endings(Options(first="white"), at_random(random.Random(1)), 1000)


def test_the_starter_wins_half_of_basic_games(random_games):
    assert fits((end.winner for end in random_games), {"white": 1, "red": 1})


def test_the_loser_has_as_many_pawns_left_as_calculated(random_games):
    left = [12 - min(end.held.values()) for end in random_games]
    odds = {m: 2 * comb(23 - m, 11) / comb(24, 12) for m in range(1, 5)}
    assert fits((min(m, 5) for m in left), odds | {5: 1 - sum(odds.values())})
    assert fmean(left) == pytest.approx(24 / 13, abs=0.1)


def test_a_random_basic_game_takes_about_65_moves(random_games):
    assert fmean(end.moves for end in random_games) == pytest.approx(64.7, rel=0.04)


def test_no_skill_helps_in_the_basic_game():
    rng = random.Random(2)
    games = endings(Options(), duel(at_level(TRAP, "hard", rng), at_random(rng)), 600)
    assert fits((end.winner for end in games), {"white": 1, "red": 1})


@pytest.mark.parametrize("seed", range(3))
def test_between_like_players_the_starter_wins_12_deposit_games_in_25(seed):
    """Exactly: swapping the deal's colours swaps the winner, unless the first cell is empty."""
    setup = new_setup(TRAP, DEPOSIT, str(seed))
    swapped = replace(setup, deal=tuple(OPPONENT.get(holds, holds) for holds in setup.deal))
    wins = lost_at_once = 0
    for first in CELLS:
        for match in (Match(TRAP, setup), Match(TRAP, swapped)):
            match.play(first)
            lost_at_once += match.winner == "red"
            wins += finish(match, at_level(TRAP, "medium", random.Random(seed))).winner == "white"
    assert (wins, lost_at_once) == (2 * 12, 2 * 1)


@pytest.mark.parametrize(("level", "moves"), [("medium", 25), ("easy", 150)])
def test_memory_shortens_the_deposit_game(level, moves):
    games = endings(DEPOSIT, at_level(TRAP, level, random.Random(3)), 200)
    assert median(end.moves for end in games) == pytest.approx(moves, rel=0.15)


def test_memory_beats_random_play_in_the_deposit_game():
    rng = random.Random(4)
    players = duel(at_level(TRAP, "medium", rng), at_random(rng))
    games = endings(Options(deposit=True), players, 400)
    assert fmean(end.winner == "white" for end in games) == pytest.approx(0.97, abs=0.025)
