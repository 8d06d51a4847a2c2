"""One suite of seeded playouts that every game must pass, dealt and with real pieces."""

import copy
import random
from collections import Counter

import pytest

from companion.engine.match import IllegalAnswerError, Match
from companion.engine.position import Choice, Over, Reveal
from companion.games.catalog import catalog
from companion.games.sirene.rules import Position, turns_of
from companion.games.sirene.turns import Bitten, Flipped
from companion.games.trap import rules as trap
from harness.games import (
    LAGOON,
    REEF,
    SIRENE,
    TRAP,
    at_random,
    dealt_match,
    finish,
    sirene_options,
)

SEEDS = range(6)
VARIANTS = {
    "basic": (TRAP, trap.Options(), False),
    "deposit": (TRAP, trap.Options(deposit=True), False),
    "grace": (TRAP, trap.Options(deposit=True, grace=True), False),
    "basic-real": (TRAP, trap.Options(), True),
    "deposit-real": (TRAP, trap.Options(deposit=True), True),
    **{
        f"{board.name}-{players}": (SIRENE, sirene_options(board, players), False)
        for board in (LAGOON, REEF)
        for players in (2, 3, 4)
    },
    "no-respin": (SIRENE, sirene_options(respin=False), False),
    "reef-real": (SIRENE, sirene_options(REEF, 3), True),
    "any-box": (SIRENE, sirene_options(players=4, mapped=False), True),
}


def wanderer(game, rng):
    """Plays at random, but for one choice in three: pure chance takes thousands of moves."""

    def choose(position):
        ask = position.ask()
        if isinstance(ask, Choice) and len(ask.answers) > 1 and rng.random() < 1 / 3:
            return game.computer_choice(position, "medium", rng.getrandbits(64))
        return at_random(rng)(position)

    return choose


@pytest.fixture(scope="module", params=VARIANTS)
def matches(request):
    game, options, real = VARIANTS[request.param]
    player = wanderer(game, random.Random(request.param))
    return [
        finish(dealt_match(game, options, seed, pieces="real" if real else None), player)
        for seed in SEEDS
    ]


def steps(match):
    return [step for move in match.moves for step in move.steps]


def audit_pawns(match):
    for step in steps(match):
        position = step.after
        on_the_board = Counter(sighting.holds for sighting in position.seen.values())
        on_the_board.update(position.unseen)
        assert on_the_board.total() == 25
        assert min(*position.held.values(), *on_the_board.values()) >= 0
        for player in ("white", "red"):
            assert on_the_board[player] + position.held[player] == 12


def audit_tokens(match):
    gone = Counter()
    for move in match.moves:
        for event in move.events():
            gone["ursula"] += isinstance(event, Flipped) and event.found == "ursula"
            gone["fauna"] += isinstance(event, Bitten) and event.took_fauna
        turns = turns_of(move.position)
        held = Counter(symbol for hand in turns.symbols.values() for symbol in hand)
        held["fauna"] = sum(turns.fauna.values())
        everything = Counter(turns.face_down) + held + gone
        assert (everything.total(), everything) == (45, LAGOON.tokens())
        assert all(len(set(hand)) == len(hand) for hand in turns.symbols.values())
        if isinstance(move.position, Position):
            audit_map(move.position)


def audit_map(position):
    tokens, geometry = position.tokens, position.geometry
    known = Counter(token.symbol for token in tokens.on.values() if hasattr(token, "symbol"))
    for odds in tokens.unseen.values():
        known.update(odds)
    assert known == +Counter(position.turns.face_down)
    assert known.total() == len(tokens.on)
    assert tokens.on.keys() <= set(geometry.bubbles)
    away = [square for square in position.mermaids.values() if square != geometry.start]
    assert len(away) == len(set(away) & set(geometry.squares))


AUDITS = {"trap": audit_pawns, "sirene": audit_tokens}


def test_every_game_with_players_is_in_this_suite():
    games = {name for name, game in catalog().items() if game.has_players}
    assert games == AUDITS.keys() == {game.name for game, *_ in VARIANTS.values()}


def test_every_game_ends_with_one_of_its_players_winning(matches):
    for match in matches:
        assert match.winner in match.position.players
        with pytest.raises(IllegalAnswerError):
            match.play(match.moves[-1].answers()[0])


def test_every_piece_is_always_accounted_for(matches):
    for match in matches:
        AUDITS[match.game.name](match)


def test_every_question_can_be_answered(matches):
    for step in (step for match in matches for step in steps(match)):
        ask = step.before.ask()
        assert not isinstance(ask, Over)
        assert len(set(ask.answers)) == len(ask.answers)
        assert isinstance(ask, Choice) or min(ask.answers.values()) > 0
        assert ask.player in (*step.before.players, None)


def test_people_report_only_with_real_pieces_and_only_what_cannot_be_deduced(matches):
    for match in matches:
        asks = [move.position.ask() for move in match.moves]
        reports = [ask for ask in asks if isinstance(ask, Reveal)]
        assert bool(reports) == match.real_pieces
        assert all(len(report.answers) > 1 for report in reports)


def test_an_answer_never_alters_the_position_it_was_given_in(matches):
    for step in steps(matches[0])[:150]:
        geometry = getattr(step.before, "geometry", None)  # Shared, and compared by identity.
        before = copy.deepcopy(step.before, {id(geometry): geometry})
        assert step.before.after(step.answer)[1] == step.events
        assert step.before == before


def test_the_log_brings_the_game_back(matches):
    for match in matches[:2]:
        again = Match(match.game, match.setup, [move.entry() for move in match.moves])
        assert [move.events() for move in again.moves] == [move.events() for move in match.moves]
        assert again.winner == match.winner
