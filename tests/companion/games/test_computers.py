"""What each level of computer player knows and does. Strength is measured in tools/benchmarks."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from companion.engine.game import LEVELS
from companion.engine.match import Match
from companion.games.sirene import computer as sirene_computer
from companion.games.trap import computer as trap_computer
from companion.games.trap.rules import CELLS, Options, start
from harness import duels
from harness.games import (
    REEF,
    SIRENE,
    SYMBOLS,
    TRAP,
    after,
    dealt_match,
    drawn,
    finish,
    sea,
    sirene_options,
)

DEPOSIT = Options(deposit=True, first="white")
TABLES = {
    "basic": (TRAP, Options()),
    "deposit": (TRAP, DEPOSIT),
    "grace": (TRAP, Options(deposit=True, grace=True)),
    "lagoon": (SIRENE, sirene_options(players=4)),
    "reef": (SIRENE, sirene_options(REEF, respin=False)),
}


def choices(game, position, level):
    return Counter(game.computer_choice(position, level, luck) for luck in range(48))


def computers_only(table, level, seed):
    game, options = TABLES[table]
    seats = dict.fromkeys(game.start(options).players, level)
    return dealt_match(game, options, seed, computers=seats)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("table", TABLES)
def test_computers_among_themselves_play_legally_to_the_end(table, level):
    for seed in range(4):
        match = computers_only(table, level, seed)
        while not match.winner and len(match.moves) < 3000:
            answer = match.computer_choice()
            assert answer in match.position.ask().answers
            match.play(answer)
        assert match.winner


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("table", ["deposit", "lagoon"])
def test_what_is_still_hidden_has_no_bearing_on_a_choice(table, level):
    match = computers_only(table, level, 1)
    places = CELLS if match.game is TRAP else match.position.geometry.bubbles
    shown, rng, other_deals = set(), random.Random(1), 0
    while not match.winner and len(match.moves) < 40:
        deal = dict(zip(places, match.setup.deal, strict=True))
        hidden = [place for place in places if place not in shown]
        deal |= zip(hidden, rng.sample([deal[at] for at in hidden], len(hidden)), strict=True)
        other_deals += tuple(deal.values()) != match.setup.deal
        setup = replace(match.setup, deal=tuple(deal.values()))
        twin = Match(match.game, setup, [move.entry() for move in match.moves])
        assert twin.computer_choice() == match.computer_choice()
        events = match.play(match.computer_choice()).events()
        shown |= {getattr(event, key, None) for event in events for key in ("cell", "bubble")}
    assert other_deals > 10


def deposit_at_b1(moves_ago):
    """White is to move, in line with the pawn that white put on b1."""
    detour = ["b2 red b3 white", "b4 white", "b5 white"]
    position = after(start(DEPOSIT), "a1 white b1 empty " + " ".join(detour[: moves_ago - 2]))
    assert (position.mover, position.moves - position.seen["b1"].move) == ("white", moves_ago)
    return position


@pytest.mark.parametrize(
    ("level", "moves_ago", "remembers"),
    [("easy", 4, True), ("easy", 5, False), ("medium", 5, True)],
)
def test_trap_easy_remembers_four_moves_and_medium_all(level, moves_ago, remembers):
    assert (choices(TRAP, deposit_at_b1(moves_ago), level).keys() == {"b1"}) == remembers


@pytest.mark.parametrize("level", LEVELS)
def test_trap_no_level_pushes_a_trap_it_knows_to_be_empty_while_others_are_unseen(level):
    position = after(start(DEPOSIT), "a1 white b1 white c1 red")
    assert choices(TRAP, position, level).keys().isdisjoint({"a1", "b1"})


def test_trap_hard_takes_a_sure_win_and_shuns_a_sure_loss():
    worth = trap_computer.worth_of_pushes(after(start(DEPOSIT), "a1 white b1 empty"))
    assert worth["a1"] == -1
    most = "b2 red c2 white d2 white e2 white e3 white d3 white c3 white b3 white a3 white"
    position = after(start(DEPOSIT), f"a1 white b1 empty {most} a4 white a5 white b5 white")
    assert trap_computer.worth_of_pushes(position)["b1"] == 1
    assert choices(TRAP, position, "hard").keys() == {"b1"}


def test_trap_hard_is_limited_by_positions(monkeypatch):
    guess, looked_at, counts = trap_computer._guess, [], []
    monkeypatch.setattr(trap_computer, "_guess", lambda *at: looked_at.append(at) or guess(*at))

    def counting(position):
        looked_at.clear()
        answer = TRAP.computer_choice(position, "hard", position.moves)
        counts.append(len(looked_at))
        return answer

    for seed in range(5):
        finish(dealt_match(TRAP, DEPOSIT, seed), counting)
    assert 1000 < max(counts) <= 24 * 24 * 6


def test_trap_hard_plays_like_medium_once_its_patience_is_out():
    position = after(start(DEPOSIT), "a1 white b1 empty b2 red c2 red c1 red")
    tired = replace(position, moves=trap_computer.DEADLOCK_MOVES)
    assert choices(TRAP, position, "hard") != choices(TRAP, position, "medium")
    assert choices(TRAP, tired, "hard") == choices(TRAP, tired, "medium")


def star_on_e2(turns_ago):
    """Cyan is to choose a token, beside the star that pink had to put back."""
    position = after(sea(symbols=["star"]), "spin red e3 e2 star spin red e1")
    return replace(position, turns=replace(position.turns, turn=turns_ago))


@pytest.mark.parametrize(
    ("level", "turns_ago", "remembers"),
    [("easy", 4, True), ("easy", 5, False), ("medium", 99, True), ("hard", 99, True)],
)
def test_sirene_easy_remembers_four_turns_and_the_others_all(level, turns_ago, remembers):
    assert (choices(SIRENE, star_on_e2(turns_ago), level).keys() == {"e2"}) == remembers


@pytest.mark.parametrize("level", LEVELS)
def test_sirene_no_level_turns_a_symbol_it_has_just_put_back(level):
    position = after(sea(symbols=["star"]), "spin red e3 e2 star spin eel spin red e1")
    assert choices(SIRENE, position, level).keys() == {"d1"}


@pytest.mark.parametrize(
    ("level", "turn", "careless"),
    [
        ("easy", 0, True),
        ("medium", 0, False),
        ("hard", 0, False),
        ("hard", sirene_computer.DEADLOCK_TURNS + 1, True),
    ],
)
def test_sirene_a_careless_player_picks_any_square_half_the_time(level, turn, careless):
    position = after(sea(symbols=SYMBOLS, at={"pink": "h5"}), "spin red")
    position = replace(position, turns=replace(position.turns, turn=turn))
    expected = {"h1": 24 + 6, "h2": 6, "h3": 6, "h4": 6} if careless else {"h1": 48}
    assert choices(SIRENE, position, level) == expected


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_sirene_with_every_symbol_it_lines_up_with_the_prince(level):
    position = after(sea(symbols=SYMBOLS), "spin green")
    assert choices(SIRENE, position, level).keys() == {"h4"}


def test_sirene_only_hard_sees_the_token_that_the_next_spin_could_reach():
    position = after(sea(drawn("S..P", "____", "__._", "__o_")), "spin green")
    assert choices(SIRENE, position, "medium").keys() == {"b1", "c1"}
    assert choices(SIRENE, position, "hard").keys() == {"c1"}


@pytest.mark.parametrize(
    ("arena", "level", "rival"),
    [
        (duels.DEPOSIT, "hard", "medium"),
        (duels.DEPOSIT, "medium", "easy"),
        (duels.LAGOON, "hard", "easy"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_higher_level_wins_more(arena, level, rival):
    assert duels.duel(arena, level, rival, games=50).share > 0.65
