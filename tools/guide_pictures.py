"""Draws the pictures of the parents' guides. They have no words, so both languages share them."""

import tempfile
from pathlib import Path
from unittest.mock import Mock

from PIL import Image, ImageDraw

from companion.app.application import FIRST_START_FILE
from companion.testing.photo import photo
from harness.rig import Rig
from tools.photos import captioned, sheet

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
PAPER, BOARD, METAL, BLACK, GOLD = "#f6f3ea", "#2e8b57", "#c4c9d0", "#23262d", "#e2b93b"
ARROW = "#e8590c"


class Drawing:
    """A panel of 200×150 units, drawn large and then reduced to smooth its edges."""

    _SCALE = 4

    def __init__(self):
        self._image = Image.new("RGB", (200 * self._SCALE, 150 * self._SCALE), PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, x, y, width, height, colour, radius=2):
        corners = self._scaled(x, y, x + width, y + height)
        self._draw.rounded_rectangle(corners, radius * self._SCALE, colour)

    def disc(self, x, y, radius, colour):
        self._draw.ellipse(self._scaled(x - radius, y - radius, x + radius, y + radius), colour)

    def line(self, *points, colour=BLACK):
        self._draw.line(self._scaled(*points), colour, 3 * self._SCALE, "curve")

    def arrow(self, x, y, across, down):
        """Its tip is at (x, y), and it points one step `across` or `down`."""
        self.line(x - 20 * across, y - 20 * down, x - 6 * across, y - 6 * down, colour=ARROW)
        back_x, back_y = x - 9 * across, y - 9 * down
        wings = (back_x + 6 * down, back_y + 6 * across, back_x - 6 * down, back_y - 6 * across)
        self._draw.polygon(self._scaled(x, y, *wings), ARROW)

    def numbered(self, number):
        return captioned(self._image.resize((220, 165), Image.LANCZOS), str(number), size=20)

    def _scaled(self, *values):
        return [value * self._SCALE for value in values]


def memory_card(panel, x, y):
    panel.box(x, y, 22, 15, BLACK)
    panel.box(x + 3, y + 3, 9, 9, "#d94848", 1)


def computer():
    panel = Drawing()
    panel.box(22, 25, 104, 74, BLACK, 5)
    panel.box(28, 31, 92, 62, "white")
    panel.box(38, 56, 72, 12, METAL)
    panel.box(38, 56, 48, 12, BOARD)
    panel.box(10, 101, 128, 12, METAL, 4)
    panel.arrow(142, 107, -1, 0)
    memory_card(panel, 168, 99)
    return panel


def side_view():
    """The HAT goes down on the pins, and the card goes in underneath."""
    panel = Drawing()
    panel.box(62, 30, 92, 6, BOARD)
    panel.box(68, 36, 76, 12, BLACK, 1)
    panel.box(72, 24, 48, 6, "white", 1)
    panel.box(138, 16, 6, 14, BLACK)
    panel.arrow(106, 78, 0, 1)
    for pin in range(13):
        panel.box(70 + 6 * pin, 84, 2, 16, GOLD, 0)
    panel.box(62, 100, 128, 6, BOARD)
    panel.box(162, 78, 30, 22, METAL)
    panel.box(62, 106, 26, 7, METAL, 1)
    memory_card(panel, 6, 103)
    panel.arrow(56, 110, 1, 0)
    return panel


def top_view():
    """The lights, the stick, the speaker and the power supply."""
    panel = Drawing()
    panel.line(128, 45, 160, 45)
    panel.line(36, 98, 36, 130, 80, 130)
    panel.box(14, 16, 112, 78, BOARD, 5)
    panel.box(114, 36, 20, 18, METAL)
    panel.box(29, 90, 14, 12, METAL)
    for led in range(64):
        colour = ("#3b6cf6", "white", "#f04444")[(led % 8 > 2) + (led % 8 > 4)]
        panel.box(22 + 7.5 * (led % 8), 25 + 7.5 * (led // 8), 5.5, 5.5, colour, 1)
    panel.box(90, 70, 16, 16, METAL)
    panel.disc(98, 78, 5, BLACK)
    panel.arrow(98, 66, 0, 1)
    panel.box(152, 18, 40, 56, BLACK, 6)
    panel.disc(172, 50, 14, METAL)
    panel.disc(172, 50, 5, BLACK)
    panel.box(80, 117, 34, 26, BLACK, 4)
    for y in (122, 134):
        panel.box(114, y, 14, 4, METAL, 1)
    return panel


def lights():
    """Yield what a Sense HAT shows, in the order of the guide."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, FIRST_START_FILE).touch()
        with Rig('lights.build = "sense-hat"', data=Path(folder)) as rig:

            def shot():
                return photo(rig.look(), rig.app.lights.wiring, 80, ring=False)

            rig.resume()
            for button in ("go", "down", "right", "left"):
                yield shot()
                rig.press(button)
            rig.press("go")
            rig.steer("own-board")
            yield shot()
            rig.press("go", 3.5)
            rig.steer("grown-ups")
            yield shot()
            rig.table.phone_access = Mock()
            rig.press("go", 2.0)
            rig.steer("phone")
            yield shot()


if __name__ == "__main__":
    panels = (computer(), side_view(), top_view())
    steps = [panel.numbered(number) for number, panel in enumerate(panels, start=1)]
    sheet(steps, 3).save(FOLDER / "guide-steps.png", optimize=True)
    shots = [
        captioned(shot, letter, size=20) for shot, letter in zip(lights(), "ABCDEFG", strict=True)
    ]
    sheet(shots, 7).save(FOLDER / "guide-lights.png", optimize=True)
