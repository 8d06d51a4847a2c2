"""A phone in Chromium or in Firefox that is used as a person would: by the words on its screen."""

import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.support.select import Select

from harness.programs import require
from harness.web.chromium import BEFORE_THE_PAGE
from harness.web.served import TIMEOUT

SMALL = {"width": 360, "height": 560}
_FIND = Path(__file__).with_name("look.js").read_text().strip().removesuffix(";")
_LOOK = f"(given) => {{ if (!window.pending) {{ {BEFORE_THE_PAGE} }} return ({_FIND})(...given) }}"


class Phone:
    """Each action waits until its target is on the screen, while the box takes what was sent."""

    def __init__(self, served):
        self.served = served

    def tap(self, *names):
        for name in names:
            self._click(self._wait(name, "control"))

    def type(self, label, text):
        self._type(self._wait(label, "control"), text)

    def choose(self, label, option):
        self._choose(self._wait(label, "control"), option)

    def upload(self, label, path):
        self._upload(self._wait(label, "control"), path)

    def sees(self, text):
        return bool(self._wait(text, "text"))

    def read(self, label, what="value"):
        return self._read(self._wait(label, "control"), what)

    def back(self):
        self._wait("", "text")
        self.run("history.back()")

    def _wait(self, name, wanted):
        deadline = time.monotonic() + TIMEOUT
        while time.monotonic() < deadline:
            self.served.play_taps()
            found = self._look([name, wanted, self.served.moment.prompt_id])
            if found and self.served.taps.empty():
                return found
            time.sleep(0.03)
        raise AssertionError(f"No {name!r} in:\n{self.run('document.body.innerText')}")


class ChromiumPhone(Phone):
    def __init__(self, served, page):
        super().__init__(served)
        self.page, self.open, self.reload, self.run = page, page.goto, page.reload, page.evaluate

    def _look(self, arguments):
        return (
            self.page.wait_for_function(f"a => [({_LOOK})(a)]", arg=arguments)
            .get_property("0")
            .as_element()
        )

    def _click(self, element):
        element.tap()

    def _type(self, element, text):
        element.fill(text)

    def _choose(self, element, option):
        element.select_option(label=option)

    def _upload(self, element, path):
        element.set_input_files(path)

    def _read(self, element, what):
        return element.get_property(what).json_value()


class FirefoxPhone(Phone):
    def __init__(self, served, driver):
        super().__init__(served)
        self.driver, self.open, self.reload = driver, driver.get, driver.refresh
        driver.get(served.link)

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def _look(self, arguments):
        return self.driver.execute_script(f"return ({_LOOK})(arguments[0])", arguments)

    def _click(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        element.click()

    def _type(self, element, text):
        element.clear()
        element.send_keys(text)

    def _choose(self, element, option):
        Select(element).select_by_visible_text(option)

    def _upload(self, element, path):
        element.send_keys(str(path))

    def _read(self, element, what):
        return element.get_property(what)


@contextmanager
def firefox():
    """Debian's Firefox, headless, with a page of a small phone's size."""
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = require("firefox-esr"), True
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("fission.autostart", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(require("geckodriver"))) as driver:
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=SMALL)
        yield driver
