"""Every screen fits a small phone, passes axe, and takes a double tap for one.

Putting the screens up is slow, so each language's tour makes one of the other checks as well.
"""

import pprint
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from harness.web.screens import OUT_OF_SIGHT, SETTINGS, SIZES, screens

DOUBLE_TAP_EACH = Path(__file__).with_name("double_tap_each.js").read_text()
SERIOUS = """async () => (await axe.run({ exclude: [".sheet"] }, { resultTypes: ["violations"] }))
    .violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))"""


@pytest.fixture
def tour(on_network, serve, visit):
    """Fails for whatever is out of sight on a screen, or is found there by `check`."""

    def tour(language, check):
        served, faults = serve(SETTINGS, language=language).resume(), {}
        page, sizes = visit(served.link), list(SIZES)
        page.set_viewport_size(sizes[0])
        for name in screens(served, page):
            page.evaluate("document.fonts.ready")
            found = page.evaluate(OUT_OF_SIGHT)
            sizes.reverse()
            page.set_viewport_size(sizes[0])
            found += page.evaluate(OUT_OF_SIGHT) + check(page)
            faults |= {name: found} if found else {}
        assert not faults, pprint.pformat(faults, width=200)

    return tour


def test_every_screen_fits_in_french_and_axe_finds_nothing_serious(tour):
    def serious(page):
        if not page.evaluate("Boolean(window.axe)"):
            page.evaluate(AXE_SCRIPT)
        return page.evaluate(SERIOUS)

    tour("fr", serious)


def test_every_screen_fits_in_english_and_each_double_tap_does_one_thing(tour):
    tapped = set()

    def not_one_action(page):
        taps = page.evaluate(DOUBLE_TAP_EACH)
        tapped.update(each["name"] for each in taps)
        return [t for t in taps if t["second"] or not (t["first"] == 1 or t["idle"])]

    tour("en", not_one_action)
    assert {"Abandon", "Switch off", "Yes", "Spin", "Save", "Ask to join"} <= tapped
