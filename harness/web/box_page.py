"""The page at /box, played by its drawn buttons while the table keeps a virtual clock."""

from queue import SimpleQueue
from types import SimpleNamespace

from companion.view.ink import for_screen
from hardware import power
from harness.web.served import TIMEOUT

SILENT = "sound = {speech = false, piezo = false}\n"
"""Settings with which the page asks for no sound, whose sentences would take real time."""

_LEDS = """() => [".matrix", ".ring"].map((part) =>
    [...document.querySelectorAll(`${part} .led`)].map((led) => led.getAttribute("fill")))"""
_ROWS = """() =>
    [...document.querySelectorAll(".screen > div")].map((row) => row.textContent.trimEnd())"""


class BoxPage:
    """From now on, every press of `served` is made with the page's mouse."""

    def __init__(self, served, page):
        self.served, self.page, self.edges = served, page, SimpleQueue()
        self._places = {}
        panel = served.buttons
        for name in ("press", "release"):
            setattr(panel, name, self._reported(name, getattr(panel, name)))
        served.app.buttons = SimpleNamespace(
            names=panel.names, press=self._press, release=self._release
        )
        page.wait_for_selector("[data-button]")

    def next_edge(self):
        """Wait until the page has moved a button of the simulator."""
        return self.edges.get(timeout=TIMEOUT)

    def centre(self, button):
        box = self.page.locator(f'[data-button="{button}"] :is(.cap, .mark)').first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def match_the_bus(self):
        """Wait until each drawn LED has the colour that the bus gives it, and return the bus's."""
        seen = self.served.look()
        self.served.wait(0)
        gain = power.gain(self.served.app.lights.wiring)
        parts = [led for row in seen.matrix for led in row], seen.ring
        self._wait(_LEDS, [[f"#{bytes(for_screen(led, gain)).hex()}" for led in p] for p in parts])
        return seen

    def match_the_display(self, rows):
        self.served.wait(0)
        self._wait(_ROWS, rows)

    def _wait(self, look, wanted):
        same = f"(wanted) => JSON.stringify(({look})()) === JSON.stringify(wanted)"
        self.page.wait_for_function(same, arg=wanted, polling=5, timeout=1000 * TIMEOUT)

    def _reported(self, edge, move):
        def move_and_report(button):
            move(button)
            self.edges.put((edge, button))

        return move_and_report

    def _press(self, button):
        place = button, self.served.app.lights.wiring.matrix_size
        if place not in self._places:
            self._places[place] = self.centre(button)
        self.page.mouse.move(*self._places[place])
        self.page.mouse.down()
        assert self.next_edge() == ("press", button)

    def _release(self, button):
        self.page.mouse.up()
        assert self.next_edge() == ("release", button)
