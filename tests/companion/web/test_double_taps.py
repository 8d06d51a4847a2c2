"""The second tap of a double tap never does anything more than hurry, wherever it lands."""

import pytest
from playwright.sync_api import expect

from companion.table.inputs import Hurry
from harness.web.chromium import LAPTOP, button, catch_up

SPY = """
    window.sent = [];
    const send = fetch;
    window.fetch = (url, request) => {
        if (request?.method === "POST") sent.push(JSON.parse(request.body).do);
        return send(url, request);
    };
"""
TAP_EVERYTHING = """() => {
    const controls = document.querySelectorAll("dialog[open] button, main :is(button, a)");
    const shown = [...controls].filter((each) => each.checkVisibility());
    tapGap = 250;
    for (const each of shown) {
        each.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true }));
        tapGap = 0;
    }
    tapGap = 1000;
    return shown.length;
}"""
"""A second tap on each thing that the screen now has, all 250 ms after the first."""
EFFECTS = """[sent.filter((tap) => tap !== "hurry").length, location.pathname,
    document.querySelector("dialog[open]")?.className, document.querySelector(".speak").ariaPressed,
    document.querySelector("[data-place][aria-pressed=true]")?.dataset.place]"""


@pytest.mark.parametrize(
    ("game", "options", "taps"),
    [
        (
            "trap",
            {},
            "b2; Take back a move; No; Sound on this device; Menu; For grown-ups; Abandon; Yes",
        ),
        ("trap", {"score_only": True, "first": "red"}, "a white pawn; Put it right; Cancel"),
        (
            "spinner",
            {},
            "Menu; La Petite Sirène; On the lights; Start; Menu; For grown-ups; Switch off; No",
        ),
    ],
)
def test_after_each_tap_a_second_one_on_anything_does_nothing(serve, sit_at, game, options, taps):
    served = serve().start(game, **options)
    page = sit_at(served, LAPTOP, before=SPY)
    for name in taps.split("; "):
        before = page.evaluate("sent.length")
        button(page, name).first.click()
        if name == "Yes":
            page.wait_for_function("before => sent.length > before", arg=before)
        if page.evaluate("sent.length") > before:
            served.play_tap()
            catch_up(page, served.moment)
        effects = page.evaluate(EFFECTS)
        assert page.evaluate(TAP_EVERYTHING) > 2
        assert page.evaluate(EFFECTS) == effects


def test_two_devices_that_both_tap_menu_open_it(trap, sit_at):
    for page in (sit_at(trap), sit_at(trap)):
        with page.expect_response("**/tap?*"):
            button(page, "Menu").tap()
    trap.play_tap(seconds=0.2)
    trap.play_tap()
    assert trap.ask == "menu"


def test_any_tap_hurries_a_spin_and_repeated_taps_spin_again(serve, sit_at):
    served = serve().start("spinner")
    page = sit_at(served, LAPTOP)
    page.click(".wheel")
    served.play_tap(seconds=0.1)
    expect(page.locator(".wheel")).to_be_disabled()
    page.evaluate("tapGap = 250")
    page.click("h1")
    assert served.play_tap() == Hurry()
    catch_up(page, served.moment)
    page.click(".wheel")
    assert served.play_tap().choice == "spin"
