"""The system's own Chromium, headless, and pages that fail on any error in their console."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from harness.programs import require

PHONE = {"viewport": {"width": 390, "height": 700}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 720}}

BEFORE_THE_PAGE = """
    window.tapGap = 1000;
    let now = 0;
    Object.defineProperty(MouseEvent.prototype, "timeStamp", {
        get() { return (this.when ??= now += window.tapGap); },
        configurable: true,
    });
    Object.defineProperty(navigator, "wakeLock", {
        value: { request: async () => (window.wakeLock = {}) },
        configurable: true,
    });
"""
"""A clock for taps, so that a test need not wait between them; and a screen that can stay on."""

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def chromium():
    # The shell has no windows to draw, and so takes a third of the time.
    program = shutil.which("chromium-headless-shell") or require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)


def open_page(browser, link, screen=PHONE, *, before="", **options):
    """Each page is a device of its own. `before` is a script that runs before the page's."""
    page = browser.new_page(**screen | {"reduced_motion": "reduce"} | options)
    page.faults, page.asked_for = [], []

    def note(message):
        # The browser itself logs each refused request, and some tests are about those.
        if message.type in ("error", "warning") and "Failed to load" not in message.text:
            page.faults.append(message.text)

    page.on("console", note)
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("request", lambda request: page.asked_for.append(request.url))
    page.add_init_script(BEFORE_THE_PAGE + before)
    page.goto(link)
    return page


def catch_up(page, moment):
    """Wait until the page shows `moment`, at which a prompt is open."""
    opening = f"-{moment.prompt_id}"
    page.wait_for_function("end => document.body?.dataset.opening?.endsWith(end)", arg=opening)


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}(,|$)"))


def tap(served, page, *names):
    for name in names:
        button(page, name).tap()
        served.play_tap()
        catch_up(page, served.moment)
