"""La Petite Sirène on any box: after each colour, the players say how the swim ended."""

import random

import pytest

from companion.engine.position import Over, Reveal
from companion.games.sirene.turns import Blocked, Flipped, Missed, Moved, Returned
from harness.games import (
    LAGOON,
    SIRENE,
    SYMBOLS,
    after,
    at_level,
    dealt_match,
    finish,
    holding,
    sirene_options,
    told,
)

START = SIRENE.start(sirene_options(mapped=False))


def test_after_a_colour_the_players_report_a_token_nothing_or_blocked():
    assert after(START, "spin red").ask() == Reveal(
        "pink", LAGOON.tokens() | {"nothing": 1, "blocked": 1}
    )


@pytest.mark.parametrize("held", range(4))
def test_the_prince_is_not_offered_without_every_symbol(held):
    assert "prince" not in after(holding(START, SYMBOLS[:held]), "spin red").ask().answers


def test_reporting_the_prince_wins():
    assert after(holding(START, SYMBOLS), "spin red prince").ask() == Over("pink", "prince")


def test_a_kind_that_has_run_out_is_not_offered():
    position = after(START, "spin red ursula " * 5 + "spin red")
    assert "ursula" in position.ask().answers
    assert "ursula" not in after(position, "ursula spin red").ask().answers


def test_nothing_passes_the_turn():
    position, story = told(START, "spin red nothing")
    assert (position.mover, story[-1]) == ("cyan", Missed("pink"))


@pytest.mark.parametrize(("respin", "mover"), [(True, "pink"), (False, "cyan")])
def test_blocked_spins_again_unless_the_house_rule_says_no(respin, mover):
    position, story = told(
        SIRENE.start(sirene_options(mapped=False, respin=respin)), "spin red blocked"
    )
    assert (position.ask().kind, position.mover, story[-1]) == ("spin", mover, Blocked("pink"))


def test_a_symbol_already_held_stays_face_down():
    position = after(START, "spin red star spin eel spin red star")
    assert (position.symbols["pink"], position.face_down["star"]) == (("star",), 3)


def test_ursula_returns_the_symbols_to_places_that_the_players_choose():
    position, story = told(holding(START, ["star", "shell"], fauna=1), "spin red ursula")
    assert story[1:] == [Flipped("pink", None, "ursula"), Returned("pink", ("shell", "star"), None)]
    assert position.face_down == LAGOON.tokens() | {"ursula": 5, "fauna": 22}


def test_the_eel_needs_no_report():
    position, story = told(holding(START, ["star"]), "spin eel star")
    assert story[-1] == Returned("pink", ("star",), None)
    assert (position.face_down, position.mover) == (LAGOON.tokens(), "cyan")


def reports(event):
    """What the players would tell a Pi that has no map."""
    match event:
        case Flipped(found=found):
            return [found]
        case Blocked():
            return ["blocked"]
        case Missed():
            return ["nothing"]
        case Moved(square="h1"):
            return ["prince"]
    return []


@pytest.mark.parametrize("seed", range(10))
def test_reports_of_a_dealt_game_give_the_same_hands_and_winner(seed):
    dealt = dealt_match(SIRENE, sirene_options(players=3), seed)
    finish(dealt, at_level(SIRENE, "easy", random.Random(seed)))
    real = dealt_match(SIRENE, sirene_options(players=3, mapped=False), seed, pieces="real")
    for move in dealt.moves[1:]:
        if move.answers()[0] == "spin":
            real.play("spin")
        for event in move.events():
            for report in reports(event):
                real.play(report)
        mapped = move.position.turns
        for field in ("mover", "symbols", "fauna", "face_down", "winner"):
            assert getattr(real.position, field) == getattr(mapped, field)
