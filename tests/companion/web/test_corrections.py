"""Put it right, on a phone."""

import pytest
from playwright.sync_api import expect

from companion.table.guards import DOUBLE_PRESS
from harness.web.chromium import button, catch_up, tap


def mend(served, page, *taps):
    """Open the page, tap each button or "player/button", and save."""
    tap(served, page, "Put it right")
    for *row, name in (each.split("/") for each in taps):
        target = button(page.get_by_role("group", name=row[0], exact=True) if row else page, name)
        only_on_the_page = target.get_attribute("data-do") is None
        target.tap()
        if not only_on_the_page:
            served.play_tap()
            catch_up(page, served.moment)
    tap(served, page, "Save")
    assert served.ask != "fix"


@pytest.mark.parametrize(
    ("taps", "truth"),
    [
        (["White"], (1, 0, "white")),
        (["One more: Red's pawns", "White"], (1, 1, "white")),
        (["One fewer: White's pawns", "One more: Red's pawns"], (0, 1, "red")),
    ],
    ids=["a swapped turn", "one move unreported", "a wrong finding"],
)
def test_with_score_only(serve, sit_at, taps, truth):
    served = serve().start("trap", score_only=True, first="white")
    served.pick("white", "empty")
    mend(served, sit_at(served), *taps)
    position = served.match.position
    assert (position.held["white"], position.held["red"], position.mover) == truth


def test_a_count_that_lost_the_deposit_game_is_mended_and_play_goes_on(serve, sit_at):
    served = serve().start("trap", score_only=True, deposit=True, first="white")
    served.pick("red", "empty", "empty")
    assert served.ask == "over"
    mend(served, sit_at(served), *["One more: White's pawns"] * 2, "White")
    served.pick("empty")
    assert (served.ask, served.match.position.held) == ("found", {"white": 1, "red": 0})


@pytest.mark.parametrize("options", [{"score_only": True}, {"real": True, "board": "lagoon"}])
@pytest.mark.parametrize("next_player", [0, 1])
def test_saving_closes_the_spin_that_was_open(serve, sit_at, options, next_player):
    served = serve().start("sirene", **options)
    while served.ask == "spin":
        served.pick("spin")
    name, player = [("Pink", "pink"), ("Sky Blue", "cyan")][next_player]
    mend(served, sit_at(served), "One more: Pink's animals", name)
    assert (served.ask, served.match.position.ask().player) == ("spin", player)


def test_cancel_keeps_the_question_and_changes_nothing(serve, sit_at):
    served = serve().start("sirene", score_only=True).play_until("found")
    before = served.log()
    tap(served, sit_at(served), "Put it right", "One more: Pink's animals", "Cancel")
    assert (served.ask, served.log()) == ("found", before)


@pytest.mark.parametrize("way", ["score_only", "turns_only"])
def test_who_plays_next_is_shared_between_phones_and_waits_for_save(serve, sit_at, way):
    served = serve().start("sirene", players=3, **{way: True})
    one, other = sit_at(served), sit_at(served)
    tap(served, one, "Put it right", "Orange", "Cancel")
    assert served.match.position.mover == "pink"
    tap(served, one, "Put it right", "Orange", "Pink", "Save")
    assert len(served.match.moves) == 1
    tap(served, one, "Put it right", "Sky Blue")
    expect(button(other, "Sky Blue")).to_have_attribute("aria-pressed", "true")
    tap(served, other, "Save")
    assert (served.ask, served.match.position.mover) == ("spin", "cyan")


def test_a_count_takes_quick_taps(serve, sit_at):
    served = serve().start("trap", score_only=True)
    page = sit_at(served)
    tap(served, page, "Put it right")
    for gap in (1000, 100, 100):
        page.evaluate(f"tapGap = {gap}")
        button(page, "One more: Red's pawns").tap()
        served.play_tap(seconds=DOUBLE_PRESS / 4)
        catch_up(page, served.moment)
    expect(page.get_by_role("group", name="Red's pawns: 3")).to_be_visible()


def test_an_unreported_swim_of_another_player(serve, sit_at):
    served = serve().start("sirene", real=True, board="lagoon", players=4)
    page = sit_at(served)
    tap(served, page, "Put it right")
    row = page.get_by_role("group", name="Sky Blue", exact=True)
    row.locator("[data-place]").tap()
    tap(served, page, "b2")
    button(row, "star").tap()
    served.play_tap()
    tap(served, page, "Save")
    position = served.match.position
    assert (position.mermaids["cyan"], position.turns.symbols["cyan"]) == ("b2", ("star",))


@pytest.mark.parametrize("game", ["trap", "sirene"])
def test_a_cell_that_the_box_thinks_impossible_is_where_the_page_starts(serve, sit_at, game):
    served = serve().start(game, real=True, **{"board": "lagoon"} if game == "sirene" else {})
    served.pick("a1", "empty") if game == "trap" else served.play_until("square")
    page, mover = sit_at(served), served.match.position.ask().player
    button(page, "b2").tap(force=True)
    expect(page.get_by_role("dialog")).to_contain_text("Put the box right?")
    tap(served, page, "Yes", "Save")
    position = served.match.position
    assert (position.hole if game == "trap" else position.mermaids[mover]) == "b2"
