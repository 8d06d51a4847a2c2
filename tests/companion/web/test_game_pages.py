"""From a game's page to its start, on a phone: the ways of playing, the options and the lesson."""

import pytest
from playwright.sync_api import expect

from harness.web.chromium import PHONE, button, catch_up, tap
from harness.web.served import LAGOON

SCREEN = PHONE | {"viewport": {"width": 360, "height": 640}}
LED_PIXELS = ".stage rect[width='0.92']"


def test_the_ways_are_large_cards_and_the_other_actions_are_in_sight_under_them(serve, sit_at):
    served = serve()
    for _ in range(2):
        served.start("sirene").pick("spin")
    page = sit_at(served, SCREEN)
    tap(served, page, "Menu", "La Petite Sirène")
    ways, actions = page.locator(".choices button"), page.locator(".actions button")
    expect(ways).to_have_text(
        ["The spinner, in turns", "On the lights", "Against the computer", "Keeping the score"]
    )
    expect(actions).to_have_text(["Unfinished game", "How to play", "Earlier games"])
    assert all(min(box["width"], box["height"]) >= 150 for box in map(bounds, ways.all()))
    for each in actions.all():
        expect(each).to_be_in_viewport(ratio=1)
    tap(served, page, "Earlier games")
    expect(page.locator(".list button")).to_contain_text(["On the lights: Pink 0+0"])


def bounds(locator):
    return locator.bounding_box()


def test_a_board_is_chosen_from_a_list_and_the_game_waits_until_all_is_ready(
    serve, sit_at, tmp_path
):
    (ours := tmp_path / "Ours.toml").write_bytes(LAGOON)
    served = serve(board_files=[ours]).resume()
    page = sit_at(served, SCREEN)
    tap(served, page, "La Petite Sirène", "The spinner, in turns", "3 players")
    page.tap("[data-choice=board]")
    listed = page.get_by_role("dialog").locator(".list button")
    expect(listed).to_have_text(
        ["Your own box", "Board: lagoon", "Board: reef", "Board: cove", "Board: Ours"]
    )
    page.evaluate("history.back()")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.tap("[data-choice=board]")
    button(page.get_by_role("dialog"), "Board: reef").tap()
    served.play_tap()
    catch_up(page, served.moment)
    tap(served, page, "Start")
    assert served.table.runner.session is None
    tap(served, page, "We are ready")
    setup = served.match.setup
    assert (setup.pieces, setup.options.board.name, len(setup.options.players)) == (
        "turns",
        "reef",
        3,
    )


def test_an_option_that_a_change_of_way_drops_is_named(serve, sit_at):
    served = serve().resume()
    page = sit_at(served, SCREEN)
    tap(served, page, "Trap Surprise", "On the lights", "Hints: off")
    button(page, "On the lights").tap()
    tap(served, page, "On your own board")
    expect(page.get_by_role("main").get_by_text("Not in this game: Hints: on")).to_be_in_viewport()


@pytest.mark.parametrize("game", ["trap", "sirene"])
@pytest.mark.parametrize("controls", ["phone", "buttons"])
def test_a_lesson_has_the_page_s_own_board_and_cards_and_no_led_pixels(
    serve, sit_at, game, controls
):
    served = serve().resume()
    served.remember(game, {"score-only": "on"})
    page = sit_at(served, SCREEN)
    served.pick(game)
    if controls == "phone":
        served.pick("lesson")
    else:
        served.steer("lesson")
        served.tap("go")
        served.wait(1)
    cards, boards = set(), 0
    while True:
        catch_up(page, served.moment)
        assert page.locator(".stage svg:visible").count() > page.locator(LED_PIXELS).count() == 0
        cards.update(page.locator(".examples .card").all_inner_texts())
        boards += page.get_by_role("grid").count()
        if "next" not in served.choices:
            break
        served.pick("next")
    assert {"trap": {"a red pawn", "a white pawn"}, "sirene": {"animal", "Ursula"}}[game] <= cards
    assert boards == {"trap": 2, "sirene": 0}[game]


def test_a_lesson_waits_for_next_and_can_go_back(serve, sit_at):
    served = serve().resume()
    page = sit_at(served, SCREEN)
    tap(served, page, "Trap Surprise", "How to play", "Next", "Next", "Previous")
    served.wait(20)
    assert served.moment.status.lesson[0] == 2
    expect(page.get_by_role("heading", level=1)).to_have_text("How to play")
