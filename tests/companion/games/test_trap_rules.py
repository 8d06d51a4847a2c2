"""Each rule, ruling and house rule of docs/families/games.md. Answers go: cell, finding, cell…"""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from companion.engine.chance import Chance
from companion.engine.match import IllegalAnswerError
from companion.engine.position import Choice, Lot, Over, Reveal
from companion.games.trap.dealer import deal
from companion.games.trap.rules import CELLS, Deposited, Options, Uncovered, start
from harness.games import TRAP, after, at_random, dealt_match, finish, fits, told

BASIC = start(Options(first="white"))
DEPOSIT = start(Options(first="white", deposit=True))
GRACE = start(Options(first="white", deposit=True, grace=True))
EVERY_CELL = tuple(column + row for row in "12345" for column in "abcde")


def test_rule_1_twelve_pawns_each_leave_one_cell_empty():
    assert Counter(deal(Chance("1"))) == {"white": 12, "red": 12, "empty": 1}
    assert after(BASIC, "c3").ask() == Reveal("white", {"white": 12, "red": 12, "empty": 1})


def test_rule_1_the_deal_favours_no_cell():
    deals = [deal(Chance(str(seed))) for seed in range(2000)]
    assert fits((each.index("empty") for each in deals), dict.fromkeys(range(25), 1))
    assert fits((each[0] for each in deals), {"white": 12, "red": 12, "empty": 1})


def test_rule_2_the_first_move_lifts_any_trap():
    assert BASIC.ask() == Choice("cell", "white", EVERY_CELL)
    assert after(BASIC, "d2 white").hole == "d2"


def test_rule_3_a_push_comes_along_the_row_or_column_of_the_hole():
    assert " ".join(after(BASIC, "b4 white").ask().answers) == "b1 b2 b3 a4 c4 d4 e4 b5"
    for hole in EVERY_CELL:
        assert len(after(BASIC, f"{hole} white").ask().answers) == 8


def test_rule_3_only_the_pushed_trap_uncovers_a_cell():
    position, story = told(after(BASIC, "a1 white"), "e1 red")
    assert position.hole == "e1"
    assert story == [Uncovered("white", "e1", "red")]
    assert position.seen.keys() == {"a1", "e1"}


@pytest.mark.parametrize("seed", range(5))
def test_rule_3_pawns_never_slide(seed):
    match = finish(dealt_match(TRAP, Options(), seed), at_random(random.Random(seed)))
    board = dict(zip(EVERY_CELL, match.setup.deal, strict=True))
    for move in match.moves[1:]:
        (event,) = move.events()
        assert event.found == board.pop(event.cell, "empty")


def test_rule_4_your_own_pawn_is_yours_and_you_move_again():
    position = after(BASIC, "a1 white")
    assert (position.held, position.ask().player) == ({"white": 1, "red": 0}, "white")


def test_rule_5_the_other_pawn_goes_to_its_owner_who_moves_next():
    position = after(BASIC, "a1 red")
    assert (position.held, position.ask().player) == ({"white": 0, "red": 1}, "red")


def test_rule_6_finding_nothing_passes_the_turn():
    position = after(BASIC, "a1 empty")
    assert (position.held, position.ask().player) == ({"white": 0, "red": 0}, "red")


def test_rule_6_a_taken_pawn_leaves_nothing():
    position = after(BASIC, "a1 white b1 white a1")
    assert position.ask() == Reveal("white", {"empty": 1})
    position = after(position, "empty")
    assert (position.held, position.ask().player) == ({"white": 2, "red": 0}, "red")


@pytest.mark.parametrize("mover", ["white", "red"])
def test_rule_7_the_twelfth_pawn_wins_whoever_uncovers_it(mover):
    cells = "a1 b1 c1 d1 e1 e2 d2 c2 b2 a2 a3"
    eleven = after(BASIC, cells.replace(" ", " white ") + " white")
    assert isinstance(eleven.ask(), Choice)
    assert after(replace(eleven, mover=mover), "b3 white").ask() == Over("white", "all-pawns")


def test_rule_8_finding_nothing_costs_a_pawn_and_the_turn():
    position, story = told(after(DEPOSIT, "a1 white b1 white"), "c1 empty")
    assert (position.held, position.ask().player) == ({"white": 1, "red": 0}, "red")
    assert story == [Uncovered("white", "c1", "empty"), Deposited("white", "c1")]


def test_rule_8_with_no_pawn_to_put_down_you_lose():
    assert after(DEPOSIT, "a1 empty").ask() == Over("red", "no-pawn")


def test_rule_8_your_last_pawn_still_pays():
    position = after(DEPOSIT, "a1 white b1 empty")
    assert (position.held["white"], position.winner) == (0, None)


def test_ruling_lots_decide_who_starts():
    assert start(Options()).ask() == Lot("starter", None, {"white": 1, "red": 1})
    starters = (dealt_match(TRAP, Options(), seed).position.mover for seed in range(200))
    assert fits(starters, {"white": 1, "red": 1})


def test_ruling_pushing_straight_back_is_legal():
    assert "a1" in after(BASIC, "a1 white d1 white").ask().answers


@pytest.mark.parametrize("answer", ["pass", "", "c3", "d4"])
def test_ruling_nobody_may_pass_or_push_out_of_line(answer):
    match = dealt_match(TRAP, Options(), 1)
    before = match.play("c3").position
    assert set(before.ask().answers) < set(CELLS)
    with pytest.raises(IllegalAnswerError):
        match.play(answer)
    assert match.position == before


def test_ruling_a_deposit_is_an_ordinary_pawn_once_covered():
    deposited = after(DEPOSIT, "a1 white b1 empty")
    assert "b1" not in deposited.ask().answers
    position = after(deposited, "c1 red b1")
    assert position.ask() == Reveal("red", {"white": 1})
    position = after(position, "white")
    assert (position.held, position.ask().player) == ({"white": 1, "red": 1}, "white")


def test_ruling_there_is_no_move_limit():
    position = after(BASIC, "a1 white b1 red" + " a1 empty b1 empty" * 5000)
    assert isinstance(position.ask(), Choice)


def test_house_rule_grace_spares_a_player_who_has_held_no_pawn():
    position = after(GRACE, "a1 empty")
    assert (position.winner, position.ask().player) == (None, "red")


def test_house_rule_grace_ends_with_the_first_pawn():
    white_has_none_left = "a1 white b1 empty a1 empty"
    assert after(GRACE, f"{white_has_none_left} c1 red a1 empty c1 empty").ask() == Over(
        "red", "no-pawn"
    )


def test_house_rule_grace_is_off_by_default():
    assert after(start(Options(deposit=True)), "red a1 empty").ask() == Over("white", "no-pawn")


def test_only_findings_that_are_still_possible_are_offered():
    assert after(BASIC, "a1 empty b1 red c1").ask().answers == {"white": 12, "red": 11}


def test_the_rest_of_the_deal_is_shown_at_the_end():
    match = finish(dealt_match(TRAP, Options(), 3), at_random(random.Random(3)))
    uncovered = {move.answers()[0] for move in match.moves[1:]}
    dealt = dict(zip(EVERY_CELL, match.setup.deal, strict=True))
    assert len(uncovered) < 25
    shown = {cell: sighting.holds for cell, sighting in match.position.seen.items()}
    assert shown == dealt | dict.fromkeys(uncovered, "empty")
