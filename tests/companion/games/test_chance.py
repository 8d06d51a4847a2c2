"""Lots are fair, and the same for the same seed."""

from itertools import permutations, product

import pytest
from msgspec.structs import replace

from companion.engine.chance import Chance
from companion.engine.match import Match, new_setup
from companion.games.catalog import catalog
from companion.games.sirene.art import spinner_of
from companion.games.sirene.board import Sector
from harness.games import LAGOON, fits

ODDS = {"red": 5, "green": 5, "yellow": 5, "blue": 5, "eel": 4}


def spins(board, count):
    game = catalog()["spinner"]
    match = Match(game, new_setup(game, spinner_of(board), "1"))
    return [match.play("spin").position.face for _ in range(count)]


@pytest.fixture(scope="module")
def faces():
    return spins(LAGOON, 12_000)


def test_the_spinner_fits_its_weights(faces):
    assert fits(faces, ODDS)
    assert not fits(faces, dict.fromkeys(ODDS, 1))


def test_a_spin_says_nothing_about_the_next(faces):
    odds = {(one, two): ODDS[one] * ODDS[two] for one, two in product(ODDS, repeat=2)}
    assert fits(zip(faces[::2], faces[1::2], strict=True), odds)


def test_a_board_files_spinner_has_its_own_odds():
    odds = {"red": 1, "green": 2, "yellow": 3, "blue": 30}
    board = replace(LAGOON, spinner=tuple(Sector(*sector) for sector in odds.items()))
    assert fits(spins(board, 3000), odds)


def test_every_order_of_a_shuffle_is_as_likely():
    orders = (Chance("1").shuffled("deal", count, "abc") for count in range(3000))
    assert fits(orders, dict.fromkeys(permutations("abc"), 1))


def test_seed_purpose_and_count_each_change_the_draw():
    keys = list(product("12", ("spin", "eel"), (0, 1)))
    assert len({Chance(seed).number(purpose, count) for seed, purpose, count in keys}) == len(keys)


def test_draws_never_change_because_saved_games_rely_on_them():
    chance = Chance("1")
    assert (
        " ".join(chance.draw("spin", count, ODDS) for count in range(6))
        == "red yellow blue blue yellow blue"
    )
    assert "".join(chance.shuffled("returned", 1, "abcdefgh")) == "hgcdbfea"
