"""Any press hurries an animation, and answers nothing."""

import random
from itertools import groupby

import pytest

from companion.engine.scenes import PACES
from companion.table.inputs import Hurry, Pick
from companion.table.menu.page import Page
from companion.table.modes import Animating
from companion.view.model import GLANCE
from harness.pace import locked_seconds
from harness.players import sensible_choice
from harness.rig import ENGLISH, ONLY_GO, Rig, setup_for


def tap_steadily(rig, seconds, every):
    for _ in range(int(seconds / every)):
        rig.tap("go")
        rig.wait(every - 0.05)


def stays(moments, now):
    """For each stretch with the same news, that news and its seconds."""
    starts = [next(run) for _, run in groupby(moments, key=lambda seen: seen[1].view.news)]
    ends = [*(at for at, _ in starts[1:]), now]
    news = (ENGLISH(moment.view.news or "") for _, moment in starts)
    return [(text, end - at) for text, (at, _), end in zip(news, starts, ends, strict=True)]


@pytest.mark.parametrize("game", ["trap", "sirene"])
def test_each_pace_waits_less_than_the_last(game):
    slow, normal, quick = (locked_seconds(game, pace, games=1, moves=10) for pace in PACES)
    assert slow > 1.3 * normal > 1.3 * quick


@pytest.mark.parametrize("settings", ["", ONLY_GO])
def test_steady_tapping_gives_the_spinner_its_spins(settings):
    with Rig(settings) as rig:
        tap_steadily(rig.start("spinner"), 60, every=0.45)
        assert len(rig.events) >= 30


def test_steady_tapping_pushes_no_trap_after_the_first():
    with Rig() as rig:
        tap_steadily(rig.start("trap"), 60, every=0.45)
        assert len(rig.log()) == 2


@pytest.mark.parametrize("press", ["go", "left", Hurry(), Pick("spin", None)], ids=str)
@pytest.mark.parametrize("game", ["spinner", "sirene"])
def test_a_hurried_spin_is_soon_over_and_its_result_is_seen(game, press):
    with Rig(pace="slow") as rig:
        moments, began = rig.start(game).record(), rig.clock.now()
        rig.tap("go")
        rig.wait(0.4)
        rig.tap(press) if isinstance(press, str) else rig.loop.inbox.put(press)
        while rig.moment.prompt_id is None:
            rig.wait(0.01)
        assert rig.clock.now() - began < 1.5
        assert len(rig.log()) == 2
        result = next(at for at, moment in moments if moment.view.news)
        assert rig.clock.now() - result >= GLANCE
        assert rig.table.playback.moment.refusal is None


@pytest.mark.parametrize("game", ["trap", "sirene"])
def test_hurrying_every_move_hides_no_finding_and_changes_no_game(game):
    options = {"deposit": True, "grace": True} if game == "trap" else {}
    with Rig() as unhurried, Rig(pace="quick") as rig:
        rng, moments = random.Random(2), rig.start(game, **options).record()
        unhurried.start(game, **options)
        while rig.ask != "over" and len(rig.log()) < 35:
            rig.loop.inbox.put(Pick(sensible_choice(rig.match, rng), rig.moment.prompt_id))
            rig.wait(0.01)
            while isinstance(rig.table.mode, Animating):
                rig.tap("up", 0.02)
                rig.wait(0.05)
            rig.wait(0.8)
        unhurried.pick(*(answers[0] for answers in rig.log()[1:]))
        assert unhurried.log() == rig.log()
    findings = [
        s for news, s in stays(moments, rig.clock.now()) if "pawn!" in news or "finds" in news
    ]
    assert len(findings) > 8
    assert min(findings) >= GLANCE - 1e-6


def test_hurrying_shows_nothing_of_a_move_before_its_finding():
    def until_the_finding(pawn):
        with Rig() as rig:
            rig.start("trap", deal=[pawn] * 25)
            film, moments = rig.film(), rig.record()
            rig.tap("go")
            rig.tap("left")
            rig.wait(0.1)
            found_at = next(
                at for at, moment in moments if "pawn" in ENGLISH(moment.view.news or "")
            )
            story = [moment.status.story for _, moment in moments]
            return found_at, [seen for at, seen in film if at < found_at], story

    assert until_the_finding("white") == until_the_finding("red")


def test_the_menu_opens_mid_animation_gives_nothing_away_and_the_move_is_told_after_it():
    def interrupted(pawn):
        with Rig() as rig:
            rig.start("trap", deposit=True, deal=[pawn] * 25)  # Finding nothing loses at once.
            rig.tap("go")
            rig.tap("back")
            assert isinstance(rig.table.mode, Page)
            menu, moments = (rig.choices, rig.moment.status, rig.look()), rig.record()
            rig.settle()
            rig.press("go")
            return menu, {ENGLISH(moment.view.news or "") for _, moment in moments}, rig.ask

    (menu, told, ask), (other_menu, *other) = interrupted("red"), interrupted("empty")
    assert menu == other_menu
    assert ("A red pawn!" in told, ask) == (True, "cell")
    assert ("Nothing there" in other[0], other[1]) == (True, "over")


def test_the_quick_pace_takes_a_lone_token_and_undo_goes_back_past_it():
    rng = random.Random(1)
    with Rig(pace="quick") as rig:
        rig.start("sirene", board="reef")
        while rig.match.moves[-1].source == "person" or len(rig.log()) == 1:
            assert len(rig.choices) > 1 or rig.ask == "spin"
            before = rig.log()
            rig.pick(sensible_choice(rig.match, rng))
        rig.undo()
        assert rig.log() == before


def test_a_computer_s_move_can_be_hurried_too():
    with Rig() as rig:
        game = rig.games["trap"]
        rig.begin_dealt(
            game, setup_for(game, first="red", bots={"red": "easy"}, deal=["white"] * 25)
        )
        rig.wait(0.5)
        rig.tap("go")
        rig.wait(GLANCE)
        assert (rig.moment.prompt_id is not None, len(rig.log())) == (True, 2)
