"""Spins on a phone: the large result, the spinner with turns, and the check of the symbols."""

from playwright.sync_api import expect

from companion.table.inputs import Pick
from harness.web.chromium import PHONE, button, catch_up, tap

SCREEN = PHONE | {"viewport": {"width": 360, "height": 640}}


def test_the_die_is_large_rolls_when_tapped_and_leaves_the_game_to_carry_on(trap, sit_at):
    trap.pick("b2")
    page = sit_at(trap, SCREEN)
    tap(trap, page, "Menu", "The die")
    expect(page.locator(".result use")).to_have_attribute("href", "#question")
    page.tap(".result")
    trap.play_tap()
    face = page.locator(f".result svg:has([href='#pips_{trap.match.position.face}'])")
    assert face.bounding_box()["width"] >= 240
    tap(trap, page, "Menu", "Carry on")
    assert (trap.match.game.name, trap.match.position.hole) == ("trap", "b2")


def test_the_colour_spun_covers_the_wheel_until_the_next_spin(serve, sit_at):
    served = serve().start("sirene", score_only=True).play_until("found")
    page = sit_at(served, SCREEN)
    expect(page.locator(".cover")).to_have_text(served.match.position.face.title())
    served.wait(3)
    tap(served, page, "nothing to keep")
    expect(page.locator(".cover")).to_have_count(0)


def test_with_turns_the_colour_stays_a_blocked_child_spins_again_and_a_winner_is_named(
    serve, sit_at
):
    names = {"pink": "Zoé", "cyan": "Tom"}
    served = serve().start("sirene", turns_only=True, names=names)
    page = sit_at(served, SCREEN)
    heading, wheel = page.get_by_role("heading", level=1), page.locator(".wheel").bounding_box()
    expect(heading).to_have_text("Zoé to play")
    mermaid = page.locator(".mover svg").get_attribute("color")
    tap(served, page, "Spin")
    served.wait(20)
    expect(heading).to_have_text("Tom to play")
    assert page.locator(".mover svg").get_attribute("color") != mermaid
    expect(page.locator(".result > :not(svg)")).to_have_text(
        [served.match.position.face.title(), "Zoé"]
    )
    expect(page.locator(".news")).to_be_empty()  # "Swim" was not for Tom.
    assert page.locator(".wheel").bounding_box() == wheel

    tap(served, page, "Zoé is blocked")
    expect(heading).to_have_text("Zoé to play")
    expect(page.locator(".result b")).to_have_count(0)

    for name in ("Somebody has won", "Zoé has won?", "No", "Somebody has won", "Tom has won?"):
        button(page, name).tap()
    assert served.taps.empty()
    tap(served, page, "Yes")
    expect(heading).to_have_text("Tom wins!")
    assert served.match.winner == "cyan"


def test_a_second_symbol_is_checked_on_the_screen_and_can_be_taken_back(serve, sit_at):
    served = serve().start("sirene", score_only=True)
    page, question = sit_at(served, SCREEN), "Are your symbols all different?"
    while max(map(len, served.match.position.symbols.values())) < 2:
        expect(page.get_by_text(question)).to_be_hidden()
        served.play_until("found").wait(3)
        mover = served.match.position.mover
        served.loop.inbox.put(Pick("symbol", served.moment.prompt_id))
        served.wait(1)
        catch_up(page, served.moment)
    expect(page.get_by_text(question)).to_be_visible()
    tap(served, page, "No, two are the same")
    assert (served.ask, len(served.match.position.symbols[mover])) == ("found", 1)
    expect(page.get_by_text(question)).to_be_hidden()
