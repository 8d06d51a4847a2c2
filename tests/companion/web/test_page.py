"""The page in Chromium, against a table whose time the test controls."""

import io
import math
import re
from itertools import combinations
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.games import sirene
from companion.table.inputs import Back, Pick
from companion.view.sprite import Sprite
from companion.web import limits
from harness.web.chromium import LAPTOP, PHONE, button, catch_up, tap
from harness.web.screens import SIZES
from harness.web.served import JSON, get_a_token

PLACES = """[...document.querySelectorAll(".choices .card")].map(
    (card) => [card.offsetLeft, card.offsetTop, card.offsetWidth, card.offsetHeight])"""
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_game_is_set_up_from_the_menu(serve, sit_at):
    served = serve().resume()
    page = sit_at(served)
    tap(served, page, "La Petite Sirène", "Against the computer", "3 players", "Start")
    assert list(served.match.setup.computers.values()) == ["easy"]
    expect(page.get_by_role("list", name="Players").get_by_role("listitem")).to_have_count(3)
    tap(served, page, "Menu", "Go back")
    expect(button(page, "Spin")).to_be_enabled()


def test_with_real_pieces_a_report_is_one_tap_and_so_is_its_undo(serve, sit_at):
    served = serve().start("trap", real=True, first="white")
    page = sit_at(served)
    tap(served, page, "b2", "a red pawn")
    expect(page.get_by_role("img", name="a red pawn: 1")).to_be_visible()
    tap(served, page, "Take back a move")
    assert (served.ask, served.match.position.held["red"]) == ("found", 0)


def test_leaving_the_menu_never_undoes(serve, sit_at):
    served = serve().start("trap", real=True)
    served.pick("b2")
    tap(served, sit_at(served), "Menu", "Go back")
    assert served.ask == "found"


def test_what_takes_a_hold_on_the_box_takes_a_yes(trap, sit_at):
    trap.pick("b2")
    page = sit_at(trap)
    button(page, "Take back a move").tap()
    button(page, "No").tap()
    tap(trap, page, "Menu", "For grown-ups")
    assert (trap.ask, trap.match.position.hole) == ("menu", "b2")
    button(page, "Abandon").tap()
    expect(page.get_by_role("dialog")).to_have_accessible_name("Abandon. Are you sure?")
    tap(trap, page, "Yes")
    assert trap.table.runner.session is None


def test_a_question_goes_when_the_game_moves_on(trap, sit_at):
    trap.pick("b2")
    page = sit_at(trap)
    button(page, "Take back a move").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    trap.pick("b1")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_browsers_back_leaves_the_menu_page_by_page_and_undo_is_not_on_them(trap, sit_at):
    trap.pick("b2")
    page = sit_at(trap)
    tap(trap, page, "Menu", "La Petite Sirène")
    expect(button(page, "Take back a move")).to_be_hidden()
    for title in ("Menu", "to play"):
        page.evaluate("history.back()")
        trap.play_tap()
        expect(page.get_by_role("heading", level=1)).to_contain_text(title)
    assert trap.taps.empty()


def test_with_no_game_the_browsers_back_leaves_the_site(serve, sit_at):
    served = serve().resume()
    page = sit_at(served)
    tap(served, page, "Trap Surprise", "Go back")
    page.evaluate("history.back()")
    page.wait_for_url("about:blank")


def test_no_card_moves_when_an_option_changes_and_quick_taps_all_count(serve, sit_at):
    served = serve().resume()
    page = sit_at(served)
    tap(served, page, "La Petite Sirène", "On the lights")
    before = page.evaluate(PLACES)
    for choice, gap in [("players=3", 1000), ("players=4", 100), ("hints", 100)]:
        page.evaluate(f"tapGap = {gap}")
        with page.expect_response("**/tap?*"):
            page.tap(f"[data-choice='{choice}']")
    for _ in range(3):
        served.play_tap(seconds=0.1)
    expect(button(page, "Hints: on")).to_be_visible()
    expect(button(page, "4 players")).to_have_attribute("aria-current", "true")
    assert page.evaluate(PLACES)[: len(before)] == before


@pytest.mark.parametrize("game", ["sirene", "trap"])
def test_with_score_only_the_cards_are_large_and_never_move(serve, sit_at, game):
    served = serve().start(game, score_only=True).play_until("found")
    page = sit_at(served, PHONE | {"viewport": SIZES[0]})
    before = page.evaluate(PLACES)
    assert min(side for *_, width, height in before for side in (width, height)) >= 90
    for _ in range(6):
        served.loop.inbox.put(Pick(served.choices[-1], served.moment.prompt_id))
        served.wait(0.3)
        assert page.evaluate(PLACES) == before
        served.settle()
        catch_up(page, served.moment)
        assert page.evaluate(PLACES) == before


def test_a_tap_that_the_table_refuses_is_seen_to_be_refused(serve, sit_at):
    served = serve().start("trap", score_only=True)
    page = sit_at(served, before="performance.now = () => 0; setTimeout = () => {};")
    for _ in range(2):
        button(page, "a red pawn").tap()
        served.play_tap(seconds=0.05)
        catch_up(page, served.moment)
    expect(page.get_by_role("status")).to_have_text("Not yet! Tap again.")
    assert served.match.position.held["red"] == 1


@pytest.mark.parametrize("cell", ["a1", "c3", "e4"])
def test_the_picture_of_a_finding_leaves_its_cell_in_sight(serve, sit_at, cell):
    served = serve().start("trap", real=True)
    served.pick(cell)
    page = sit_at(served)
    served.loop.inbox.put(Pick("red", served.moment.prompt_id))
    served.wait(0)
    while not (isinstance(served.moment.picture, Sprite) or served.moment.prompt_id):
        served.wait(0.1)
    expect(page.locator(".spotlight")).to_be_visible()
    one, other = (
        page.locator(each).bounding_box() for each in (".spotlight", f"[data-cell={cell}]")
    )
    assert any(
        a[at] + a[size] <= b[at]
        for a, b in ((one, other), (other, one))
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_a_game_keeps_the_screen_on_or_says_once_that_it_cannot(trap, sit_at):
    sit_at(trap).wait_for_function("() => window.wakeLock?.onrelease")
    page = sit_at(trap, before="delete navigator.wakeLock; delete Navigator.prototype.wakeLock;")
    expect(page.get_by_role("status")).to_contain_text("cannot keep the screen on")
    page.reload()
    catch_up(page, trap.moment)
    assert page.get_by_role("status").text_content() == ""  # At once: a note also clears itself.


@pytest.mark.usefixtures("from_a_phone")
def test_a_request_for_the_hold_ends_with_cancel_or_a_reload(trap, visit):
    page = visit(trap.link)
    page.goto(trap.link.replace("?", "parents?") + "#backup")
    for withdraw in (button(page, "Cancel").tap, page.reload):
        button(page, "Make a backup").tap()
        trap.play_tap()
        expect(page.get_by_role("dialog")).to_contain_text("hold its big button")
        withdraw()
        trap.play_tap()
        assert trap.ask == "cell"
        expect(page.get_by_role("alert")).to_be_empty()


@pytest.mark.usefixtures("from_a_phone")
def test_a_phone_that_was_shut_out_is_told_and_joins_again(trap, sit_at):
    page = sit_at(trap)
    headers = JSON | get_a_token(trap)
    trap.request("POST", f"/parents/shut-out{trap.query}", "{}", headers)
    expect(page.get_by_text("has shut the other phones out")).to_be_visible()
    trap.open_menu()
    trap.pick("phone")
    button(page, "Ask to join").tap()
    trap.play_tap()
    trap.hold()
    expect(button(page, "b2")).to_be_enabled()


def test_a_press_that_began_on_an_older_picture_is_refused(trap, sit_at):
    page = sit_at(trap, LAPTOP)
    button(page, "b1").hover()
    page.mouse.down()
    trap.pick("b2")
    catch_up(page, trap.moment)
    with page.expect_response("**/tap?*") as answer:
        page.mouse.up()
    assert answer.value.status == 409


def test_mermaids_on_one_square_hide_neither_each_other_nor_the_token(serve, sit_at):
    served = serve().start("sirene", players=4, names={"pink": "Zoé"})
    cells = sit_at(served).locator(".board button:has([data-initial])")
    centres = """cells => cells.map((cell) => [...cell.querySelectorAll("span + span svg")].map(
        (each) => each.getBoundingClientRect()).map(({ x, y, width }) => [x, y, width]))"""
    crowds = cells.evaluate_all(centres)
    pairs = [pair for crowd in crowds for pair in combinations(crowd, 2)]
    assert len(pairs) >= 6
    assert all(math.dist(a[:2], b[:2]) > min(a[2], b[2]) / 2 for a, b in pairs)


def test_the_cell_to_look_at_is_marked(serve, sit_at):
    served = serve().start("sirene", real=True, board="lagoon").play_until("found")
    marked = sit_at(served).locator(".marked")
    expect(marked).to_have_attribute("data-cell", served.match.position.bubble)


def test_on_the_reef_a_tap_near_a_choice_takes_it(serve, sit_at):
    served = serve().start("sirene", board="reef").play_until("square")
    page, choice = sit_at(served), served.choices[0]
    cell = page.locator(f"[data-cell={choice}]").bounding_box()
    assert cell["width"] / 2 < 22
    page.touchscreen.tap(cell["x"] + cell["width"] / 2 + 22, cell["y"] + cell["height"] / 2)
    assert served.play_tap().choice == choice


def test_while_a_report_is_awaited_the_wheel_does_not_offer_a_spin(serve, sit_at):
    served = serve().start("sirene", score_only=True).play_until("found")
    page, spins = sit_at(served), served.match.position.spins
    expect(page.locator(".wheel")).to_have_attribute("aria-disabled", "true")
    served.wait(3)
    tap(served, page, "nothing to keep")
    assert (served.log()[-1], served.match.position.spins) == (["nothing"], spins)


def test_a_tap_that_cannot_work_is_not_told_to_try_again(serve, sit_at):
    served = serve().resume()
    page = sit_at(served)
    button(page, "Go back").tap()
    served.play_tap()
    served.pick("trap")  # The page has had the refusal by the time it shows this.
    catch_up(page, served.moment)
    expect(page.get_by_role("status")).to_be_empty()
    served.web.close()
    button(page, "Go back").tap()
    expect(page.get_by_role("status")).to_have_text("That did not reach the box.")


def test_the_winners_pawn_stands_over_the_losers_pawns(serve, sit_at):
    page = sit_at(serve().start("trap", "18").play_until("over"))
    expect(page.get_by_role("heading", level=1)).to_have_text("White wins!")
    expect(page.locator(".spotlight svg:has([href='#pawn-white'])")).to_be_visible()


def test_a_line_that_goes_silent_is_noticed(trap, sit_at, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 1000)
    page = sit_at(trap, before="window.timers = []; setTimeout = (run) => timers.push(run);")
    page.evaluate("timers.at(-1)()")
    expect(page.get_by_text("Looking for the table")).to_be_visible()


def test_it_can_be_added_to_the_home_screen_with_its_key(trap, sit_at):
    page = sit_at(trap)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], trap.link)
    icon = trap.request("GET", urlsplit(found["manifest"]["icons"][0]["url"]).path)
    assert Image.open(io.BytesIO(icon.content)).size == (512, 512)


def test_the_needle_and_the_boxs_cursor_are_followed(serve, sit_at):
    served = serve().start("sirene")
    page = sit_at(served)
    tap(served, page, "Spin")
    assert served.ask == "square"
    expect(button(page, f"Spinner, {served.match.position.turns.face.title()}")).to_be_visible()
    served.steer(served.choices[0])
    expect(page.locator(".cursor")).to_have_attribute("data-cell", served.choices[0])


def test_a_pushed_row_glides_one_step(trap, sit_at):
    trap.pick("a1")
    spy = """window.glides = []; Element.prototype.animate = function ({ translate }) {
        glides.push(`${this.parentElement.dataset.cell} from ${translate[0]}`) }"""
    page = sit_at(trap, before=spy, reduced_motion="no-preference")
    tap(trap, page, "c1")
    assert page.evaluate("glides") == ["b1 from 100% 0%", "a1 from 100% 0%"]


def test_the_keyboard_is_enough(trap, sit_at):
    page = sit_at(trap, LAPTOP)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        played = trap.play_tap()
        catch_up(page, trap.moment)
        return played

    assert press("ArrowLeft", "ArrowUp", "Enter") == Pick("b2", 1)
    assert isinstance(press("Escape"), Back)
    expect(button(page, "Carry on")).to_be_focused()
    assert press("ArrowRight", "ArrowRight", "Space").choice == "sirene"
    for _ in range(2):
        press("Escape")
    expect(page.locator(".board .cursor")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(button(page, "Sound on this device")).to_be_focused()


def test_a_screen_reader_gets_the_board_and_what_happens(serve, sit_at):
    served = serve().start("trap", first="white", deal=["red"] * 12 + ["white"] * 12 + ["empty"])
    page = sit_at(served)
    button(page, "a1").tap()
    served.play_tap(seconds=0.6)
    expect(page.get_by_role("log")).to_contain_text("A red pawn!")
    expect(button(page, "a1, no trap, a red pawn")).to_be_disabled()
    served.settle()
    served.wait(9)
    expect(page.get_by_role("log")).to_contain_text("Touch your choice")
    board = page.get_by_role("grid", name="Board")
    expect(board.get_by_role("gridcell")).to_have_count(25)
    expect(board.get_by_role("button", disabled=False)).to_have_count(8)
    expect(page.get_by_role("button", name=re.compile("^$"))).to_have_count(0)


def test_it_gives_up_its_place_while_asleep_and_catches_up_after(trap, sit_at, visit, monkeypatch):
    monkeypatch.setattr(limits, "DEVICES", 1)
    sleeper, other = sit_at(trap), visit(trap.link)
    expect(other.get_by_text("Too many devices")).to_be_visible()
    sleeper.evaluate(SET_HIDDEN, True)
    catch_up(other, trap.moment)
    tap(trap, other, "b2")
    other.close()
    expect(button(sleeper, "b2, trap")).to_be_visible()
    sleeper.evaluate(SET_HIDDEN, False)
    expect(button(sleeper, "b2, no trap")).to_be_visible()


@pytest.mark.usefixtures("on_network")
def test_with_the_key_it_carries_on_after_a_restart(serve, sit_at, tmp_path):
    first = serve(data=tmp_path).start("trap")
    page = sit_at(first)
    first.close()
    expect(page.get_by_text("switched off")).to_be_visible()
    second = serve(data=tmp_path, port=first.port, language="fr").start("spinner")
    tap(second, page, "Lancer")
    second.close()
    serve(port=first.port).start("trap")
    expect(button(page, "Ask to join")).to_be_visible()


def test_names_from_a_board_file_stay_text(serve, sit_at, tmp_path):
    symbol, name = "<img src=x>'\"$a", "<b id=x>&amp;{0}$title"
    lagoon = Path(sirene.__file__).with_name("boards") / "lagoon.toml"
    path = tmp_path / f"{name}.toml"
    path.write_text(lagoon.read_text().replace('"shell"', f"'''{symbol}'''"))
    served = serve(board_files=[path]).resume()
    served.pick("sirene", "in-the-box", "board", "board", "board")
    page = sit_at(served)
    expect(button(page, f"Board: {name}")).to_be_visible()
    served.pick("way=own-board", "follow", "start")
    while served.ask != "found":
        served.pick(served.choices[-1])
    tap(served, page, symbol)
    expect(page.locator(".story")).to_contain_text(symbol)
    expect(page.locator("img, b")).to_have_count(0)
