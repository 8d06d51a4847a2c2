"""Records the README's demo, and the build guide's picture, from /box: `make pictures`."""

import io
from pathlib import Path

from PIL import Image

from companion.outputs.serial_display import screen_of
from companion.web.box.view import USUAL_DISPLAY
from harness.rig import ENGLISH
from harness.web.box_page import SILENT, BoxPage
from harness.web.chromium import chromium, open_page
from harness.web.served import Served

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SCREEN = {"viewport": {"width": 880, "height": 500}}
STEP = 0.04
"""Seconds of the table's virtual clock between two looks at the page."""


class Camera:
    def __init__(self, browser, served, **screen):
        self.served, self.frames, self.seconds, self._last = served, [], [], None
        self.box = BoxPage(served, open_page(browser, served.web.box_link, SCREEN | screen))
        self.box.page.evaluate("document.querySelector('.help').hidden = true")
        self.box.page.evaluate("document.fonts.ready")

    def film(self, seconds, pressed=None):
        """Let time pass, and keep a frame whenever the page has changed."""
        served = self.served
        for _ in range(round(seconds / STEP)):
            served.wait(0)
            rows = screen_of(served.moment, served.clock.now(), USUAL_DISPLAY, ENGLISH)
            if (shown := (served.look(), rows, pressed)) != self._last:
                self.box.match_the_bus()
                self.box.match_the_display(rows)
                self.frames.append(
                    Image.open(io.BytesIO(self.box.page.screenshot())).convert("RGB")
                )
                self.seconds.append(0)
            self._last = shown
            self.seconds[-1] += STEP
            served.wait(STEP)

    def press(self, button, then):
        self.served.app.buttons.press(button)
        self.film(0.2, button)
        self.served.app.buttons.release(button)
        self.film(then)

    def press_go(self, then):
        """Film the whole move that it makes."""
        self.press("go", STEP)
        while self.served.moment.prompt_id is None:
            self.film(STEP)
        self.film(then)


def demo(browser):
    with Served(SILENT + "matrix.size = 5") as served:
        camera = Camera(browser, served)
        served.start("trap", first="white")
        camera.film(1.2)
        camera.press_go(then=1.2)
        camera.press("right", 0.6)
        camera.press_go(then=1.4)
        assert served.events[-1].found != "empty"
        served.start("sirene", turns_only=True)
        camera.film(1.0)
        camera.press_go(then=1.6)
    save_gif(camera.frames, camera.seconds, FOLDER / "demo.gif")


def save_gif(frames, seconds, path):
    """All frames share a palette. Its last entry is kept free, for the pixels that stay."""
    samples = frames[:: len(frames) // 12]
    width, height = frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for number, frame in enumerate(samples):
        strip.paste(frame, (0, number * height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [round(1000 * each) for each in seconds]
    colours = bytes(palette.getpalette()).ljust(3 * 256, b"\1")
    first.save(
        path,
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
        palette=colours,
        optimize=True,
    )


def reference_box(browser):
    with Served(SILENT) as served:
        camera = Camera(browser, served, device_scale_factor=1.5)
        served.start("trap", first="white").pick("c3", "e3", "e1", "b1", "b4")
        camera.film(STEP)
    camera.frames[0].save(FOLDER / "reference-box.png", optimize=True)


if __name__ == "__main__":
    with chromium() as chrome:
        reference_box(chrome)
        demo(chrome)
