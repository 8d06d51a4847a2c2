"""Each rule, ruling and house rule of docs/families/games.md, on a map.

A turn's answers go: spin, face, square, bubble, finding. On the lagoon the start is e4.
"""

from collections import Counter

import pytest
from msgspec.structs import replace

from companion.engine.chance import Chance
from companion.engine.position import Choice, Lot, Over, Reveal
from companion.games.sirene.dealer import Dealer, deal
from companion.games.sirene.turns import Bitten, Blocked, Flipped, Missed, Moved, Returned, Spun
from harness.games import LAGOON, REEF, SYMBOLS, after, drawn, fits, sea, told

TURN_E2 = "spin red e3 e2"
CYAN_TO_SPIN, PINK_TO_SPIN = (Choice("spin", player, ("spin",)) for player in ("cyan", "pink"))


def offered(position, answers):
    return " ".join(after(position, answers).ask().answers)


def hand(position):
    return position.turns.symbols["pink"], position.turns.fauna["pink"]


@pytest.mark.parametrize(("board", "start"), [(LAGOON, "e4"), (REEF, "e7")])
def test_rule_1_45_tokens_lie_on_45_bubbles_and_all_begin_on_the_start(board, start):
    position = sea(board, players=4)
    assert len(position.tokens.on) == 45
    assert position.mermaids == dict.fromkeys(("pink", "cyan", "orange", "violet"), start)
    assert Counter(deal(board, Chance("1"))) == {"ursula": 6, "fauna": 23} | dict.fromkeys(
        SYMBOLS, 4
    )


def test_rule_1_the_tokens_are_shuffled():
    deals = [deal(LAGOON, Chance(str(seed))) for seed in range(500)]
    assert fits((each[0] for each in deals), LAGOON.tokens())
    ursulas = (i for each in deals for i, token in enumerate(each) if token == "ursula")
    assert fits(ursulas, dict.fromkeys(range(45), 1))


def test_rule_2_seat_one_starts_and_each_turn_begins_with_a_spin():
    asks = [after(sea(players=4), "spin eel " * turns).ask() for turns in range(5)]
    order = ("pink", "cyan", "orange", "violet", "pink")
    assert asks == [Choice("spin", player, ("spin",)) for player in order]


def test_another_seat_may_be_told_to_start():
    assert sea(first="cyan").ask() == CYAN_TO_SPIN


@pytest.mark.parametrize("board", [LAGOON, REEF])
def test_rule_3_the_spinner_shows_a_colour_or_an_eel(board):
    odds = {"red": 5, "green": 5, "yellow": 5, "blue": 5, "eel": 4}
    assert after(sea(board), "spin").ask() == Lot("spin", "pink", odds)


@pytest.mark.parametrize(
    ("face", "squares"),
    [
        ("red", "e1 e2 e3"),
        ("green", "f4 g4 h4"),
        ("yellow", "e5 e6 e7 e8"),
        ("blue", "a4 b4 c4 d4"),
    ],
)
def test_rule_4_she_swims_any_distance_toward_the_band_but_at_least_a_square(face, squares):
    assert offered(sea(), f"spin {face}") == squares


def test_rule_4_the_bands_lie_where_the_board_says():
    board = replace(LAGOON, bands={**LAGOON.bands, "red": "right", "green": "up"})
    assert offered(sea(board), "spin red") == "f4 g4 h4"


def test_rule_4_she_stops_on_the_square_chosen():
    position, story = told(sea(), "spin red e2")
    assert position.mermaids == {"pink": "e2", "cyan": "e4"}
    assert story == [Spun("pink", "red"), Moved("pink", "e2")]


def test_rule_4_she_passes_other_mermaids_but_shares_no_square():
    assert offered(sea(at={"cyan": "e3"}), "spin red") == "e1 e2"


def test_rule_4_she_passes_over_bubbles_and_open_water():
    assert offered(sea(drawn("So._*P")), "spin green") == "c1 e1"


def test_rule_5_she_turns_one_of_the_tokens_beside_her_not_under_her_nor_diagonal():
    choosing = after(sea(), "spin red e2")
    assert choosing.ask() == Choice("token", "pink", ("e1", "d2", "f2", "e3"))
    assert after(choosing, "d2").ask() == Reveal("pink", LAGOON.tokens())


def test_rule_5_an_empty_bubble_is_not_offered():
    assert offered(sea(cleared="e1 f2"), "spin red e2") == "d2 e3"


def test_rule_5_with_no_token_beside_her_the_turn_ends():
    position, story = told(sea(), "spin yellow e8 d8 fauna spin eel spin green h8")
    assert (story[-1], position.ask()) == (Missed("pink"), CYAN_TO_SPIN)


def test_rule_6_a_new_symbol_is_taken():
    position = after(sea(symbols=["shell"]), f"{TURN_E2} star")
    assert (hand(position), position.ask()) == ((("shell", "star"), 0), CYAN_TO_SPIN)
    assert "e2" not in position.tokens.on


def test_rule_6_a_symbol_that_only_another_player_holds_is_taken():
    position = after(sea(), f"{TURN_E2} star spin green f4 f5 star")
    assert position.turns.symbols == {"pink": ("star",), "cyan": ("star",)}


def test_rule_7_fauna_is_taken():
    position = after(sea(fauna=2), f"{TURN_E2} fauna")
    assert (hand(position), position.ask()) == (((), 3), CYAN_TO_SPIN)
    assert "e2" not in position.tokens.on


def test_rule_8_ursula_sends_every_symbol_back():
    position = after(sea(symbols=["shell", "star"], cleared="a3 h5"), f"{TURN_E2} ursula a3 h5")
    assert (hand(position), position.ask()) == (((), 0), CYAN_TO_SPIN)
    assert position.tokens.odds("a3") == position.tokens.odds("h5") == {"shell": 1, "star": 1}


def test_rule_8_ursula_leaves_the_game_even_with_nothing_to_take():
    position = after(sea(), f"{TURN_E2} ursula")
    assert "e2" not in position.tokens.on
    assert position.turns.face_down["ursula"] == position.tokens.odds("e1")["ursula"] == 5
    assert position.ask() == CYAN_TO_SPIN


def test_rule_9_the_eel_takes_one_fauna_out_of_the_game_and_there_is_no_move():
    before = sea(symbols=["star"], fauna=2)
    position, story = told(before, "spin eel")
    assert (hand(position), position.ask()) == ((("star",), 1), CYAN_TO_SPIN)
    assert (position.mermaids, position.tokens) == (before.mermaids, before.tokens)
    assert position.turns.face_down == before.turns.face_down
    assert story[-1] == Bitten("pink", took_fauna=True)


def test_rule_9_with_no_fauna_one_symbol_goes_back():
    position = after(sea(symbols=["shell", "star"], cleared="a3 h5"), "spin eel star h5")
    assert (hand(position), position.ask()) == ((("shell",), 0), CYAN_TO_SPIN)
    assert position.tokens.odds("h5") == {"star": 1}


def test_rule_9_with_no_token_nothing_happens():
    position, story = told(sea(), "spin eel")
    assert (hand(position), position.ask()) == (((), 0), CYAN_TO_SPIN)
    assert story[-1] == Bitten("pink", took_fauna=False)


def test_rule_10_reaching_the_prince_with_every_symbol_wins():
    assert after(sea(symbols=SYMBOLS, at={"pink": "h5"}), "spin red h1").ask() == Over(
        "pink", "prince"
    )


def test_rule_10_the_fourth_symbol_alone_does_not_win():
    assert after(sea(symbols=SYMBOLS[:3]), f"{TURN_E2} star").ask() == CYAN_TO_SPIN


@pytest.mark.parametrize("symbols", [(), SYMBOLS])
def test_ruling_a_token_must_be_turned_whatever_she_holds(symbols):
    position = sea(symbols=symbols, cleared="e1 d2 f2")
    assert after(position, "spin red e2").ask() == Choice("token", "pink", ("e3",))


def test_ruling_everyone_sees_a_turned_token():
    assert told(sea(symbols=["star"]), f"{TURN_E2} star")[1][-1] == Flipped("pink", "e2", "star")


def test_ruling_a_symbol_already_held_goes_back_where_it_was():
    position = after(sea(symbols=["star"]), f"{TURN_E2} star")
    assert (hand(position), position.ask()) == ((("star",), 0), CYAN_TO_SPIN)
    assert after(position, "spin red e1 e2").ask() == Reveal("cyan", {"star": 1})


def test_ruling_ursula_leaves_fauna_and_position_alone():
    position = after(sea(symbols=["star"], fauna=3), f"{TURN_E2} ursula e2")
    assert (hand(position), position.mermaids["pink"]) == (((), 3), "e3")


def test_ruling_lots_decide_which_symbol_the_eel_takes():
    ask = after(sea(symbols=["shell", "star"]), "spin eel").ask()
    assert ask == Lot("eel", "pink", {"shell": 1, "star": 1})


def test_ruling_lost_symbols_go_to_empty_bubbles_by_lot_and_ursulas_is_among_them():
    position = after(sea(symbols=["shell", "star"], cleared="a3 h5"), f"{TURN_E2} ursula")
    assert position.ask() == Lot("bubble", "pink", {"e2": 1, "a3": 1, "h5": 1})
    assert after(position, "a3").ask() == Lot("bubble", "pink", {"e2": 1, "h5": 1})


def test_ruling_everyone_sees_which_symbols_and_bubbles_but_not_which_went_where():
    position = after(sea(symbols=["shell", "star"], cleared="a3 h5"), f"{TURN_E2} ursula")
    assert told(position, "h5 a3") == told(position, "a3 h5")
    assert told(position, "h5 a3")[1] == [Returned("pink", ("shell", "star"), ("a3", "h5"))]


def test_ruling_lost_symbols_are_shuffled():
    returned = after(sea(symbols=["shell", "star"], cleared="f5"), f"{TURN_E2} ursula e2 f5")
    looks = [after(returned, turn) for turn in ("spin red e1 e2", "spin green f4 f5")]
    orders = (tuple(map(Dealer((), Chance(str(seed))).reveal, looks)) for seed in range(200))
    assert fits(orders, {("shell", "star"): 1, ("star", "shell"): 1})


@pytest.mark.parametrize("at", [{"pink": "e1"}, {"pink": "e2", "cyan": "e1"}])
def test_ruling_with_no_square_that_way_she_spins_again(at):
    position, story = told(sea(at=at), "spin red")
    assert (story[-1], position.ask()) == (Blocked("pink"), PINK_TO_SPIN)


def test_house_rule_no_respin_loses_the_turn():
    position, story = told(sea(at={"pink": "e1"}, respin=False), "spin red")
    assert (story[-1], position.ask()) == (Blocked("pink"), CYAN_TO_SPIN)


@pytest.mark.parametrize("respin", [True, False])
def test_ruling_a_walled_in_mermaid_loses_her_turn(respin):
    position = sea(drawn("S.__", "_..P"), at={"cyan": "b1"}, respin=respin)
    assert after(position, "spin green").ask() == CYAN_TO_SPIN


@pytest.mark.parametrize(("held", "squares"), [(3, "c1"), (4, "b1 c1")])
def test_ruling_the_prince_is_closed_without_every_symbol(held, squares):
    assert offered(sea(drawn("SP.o"), symbols=SYMBOLS[:held]), "spin green") == squares


def test_ruling_the_win_comes_before_any_token_beside_the_prince():
    assert after(sea(drawn("S.oP"), symbols=SYMBOLS), "spin green d1").ask() == Over(
        "pink", "prince"
    )


@pytest.mark.parametrize(("cyan", "squares"), [("a1", "e1 e2 e3 e4"), ("e4", "e1 e2 e3")])
def test_ruling_the_start_is_an_ordinary_square(cyan, squares):
    assert offered(sea(at={"pink": "e5", "cyan": cyan}), "spin red") == squares
