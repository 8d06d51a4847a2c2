"""What must hold for every installed game: `pytest --pyargs companion.testing.conformance`."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pytest

from companion.engine.game import AnyGame
from companion.engine.knobs import Picker
from companion.engine.match import Match
from companion.engine.plan import Plan, make_plan
from companion.engine.position import Choice
from companion.games.catalog import catalog
from companion.saves.saved_game import SavedGame
from companion.table.session import Session
from companion.testing.plugin import BoxFactory
from companion.view.model import View
from companion.words.translator import LANGUAGES, Translator

_MAX_MOVES, _MOVES_SHOWN, _SHORT_LINE = 5000, 40, 16
_PUBLIC = ("player", "ask", "choices", "state")

every_game = pytest.mark.parametrize("game", catalog().values(), ids=list(catalog()))


def _plans(game: AnyGame) -> Iterator[Plan]:
    """Yield the default plan, and then one for each other setting of each knob."""
    yield make_plan(game, pick := Picker())
    for knob, _ in pick.asked:
        for setting in knob.settings[1:]:
            yield make_plan(game, Picker({knob.name: setting.name}))


def _played(match: Match) -> Iterator[Match]:
    """Yield the match after each move. Half are the computer's, as random play may never end."""
    rng = random.Random(1)
    while not match.outcome:
        ask = match.position.ask()
        if isinstance(ask, Choice) and not match.real_pieces and rng.random() < 0.5:
            match.play(match.game.computer_choice(match.position, "medium", rng.getrandbits(64)))
        else:
            match.play(rng.choice(list(ask.answers)))
        yield match


def _check(view: View, smallest: int) -> None:
    for size in (size for size in (5, 8, 16) if size >= smallest):
        canvas = view.picture.draw(size)
        assert min(canvas.width, canvas.height) >= size
    assert len(view.ring.draw(24)) == 24
    for translate in map(Translator, LANGUAGES):
        translate(view.news or "")  # It raises if a translation has other placeholders.
        assert all(len(translate(line or "")) <= _SHORT_LINE for line in (view.turn, view.task))


@every_game
def test_it_ends_and_its_log_brings_it_back(game: AnyGame) -> None:
    """A game can be played to its end, and replaying its log gives the same position."""
    plan = make_plan(game, Picker())
    *_, match = islice(_played(Match(game, plan.setup("1"))), _MAX_MOVES if game.colours else 9)
    assert match.outcome or not game.has_players
    assert match.winner in (None, *match.position.players)
    again = Match(game, match.setup, [move.entry() for move in match.moves])
    assert again.position == match.position


@every_game
def test_with_any_option_it_shows_what_it_asks(game: AnyGame) -> None:
    """Each prompt offers exactly the legal answers, and each view can be drawn and translated."""
    for number, plan in enumerate(_plans(game)):
        session = Session(SavedGame(Match(game, plan.setup("1")), plan.hints), ring_size=24)
        for match in islice(_played(session.match), 4 if number else _MOVES_SHOWN):
            view = session.prompt_view()
            assert view.prompt
            assert {each.name for each in view.prompt.options} == set(match.position.ask().answers)
            beats = list(session.beats(match.moves[-1]))
            for each in [view, *(beat.view for beat in beats if beat.least)]:
                _check(each, game.matrix_needed(plan.options))
        assert all(Translator("fr")(line) for line in session.story())


@every_game
def test_it_is_in_the_menu_and_is_saved_and_undone(
    game: AnyGame, simulated_box: BoxFactory, tmp_path: Path, caplog: pytest.LogCaptureFixture
) -> None:
    """A game starts from the menu, carries on after a restart, and can be undone."""
    with simulated_box("--data", tmp_path) as box:
        if box.send(f"pick {game.name}")["ask"] == "menu":
            box.send("pick start")
        lines = [box.now, *(box.send(f"pick {box.now['choices'][-1]}") for _ in range(3))]
    assert [(line["game"], line["refused"]) for line in lines] == [(game.name, None)] * 4
    if game.has_players:
        box = simulated_box("--data", tmp_path)
        for line in reversed(lines):
            assert [box.now[field] for field in _PUBLIC] == [line[field] for field in _PUBLIC]
            box.send("undo")
    assert caplog.records == []
