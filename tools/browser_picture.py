"""Draws the README's picture of the page, and the icon: `python -m tools.browser_picture`."""

import io
from pathlib import Path

from PIL import Image, ImageDraw

from harness.web.chromium import PHONE, catch_up, chromium, open_page
from harness.web.served import Served

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "browser-phone.png"
ICON = Path(__file__).parents[1] / "companion" / "web" / "static" / "icon.png"
SCREEN = PHONE | {"viewport": {"width": 390, "height": 640}}
GAP = 24
SCENES = [
    ("sirene", {"players": 3}, 45, "square"),
    ("trap", {"deposit": True, "grace": True}, 13, "cell"),
]


def screenshot(browser, game, options, moves, ask):
    with Served() as served:
        served.start(game, **options)
        while len(served.match.moves) < moves or served.ask != ask:
            match = served.match
            served.pick(match.game.computer_choice(match.position, "medium", len(match.moves)))
        page = open_page(browser, served.link, SCREEN)
        catch_up(page, served.moment)
        page.evaluate("document.activeElement.blur(), document.fonts.ready")
        return Image.open(io.BytesIO(page.screenshot()))


def draw_icon(browser):
    """A phone cuts the corners off as it likes, so the wheel keeps to the middle."""
    page = browser.new_page(viewport={"width": 512, "height": 512})
    wheel = ICON.with_suffix(".svg").read_text()
    page.set_content(f'<body style="margin: 64px; background: #122349">{wheel}')
    icon = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    icon.quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=5).save(ICON, optimize=True)


def main():
    with chromium() as browser:
        draw_icon(browser)
        shots = [screenshot(browser, *scene) for scene in SCENES]
    width, height = shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height))
    around = Image.new("1", picture.size, 1)
    for place, shot in enumerate(shots):
        left = place * (width + GAP)
        picture.paste(shot, (left, 0))
        ImageDraw.Draw(around).rounded_rectangle((left, 0, left + width - 1, height - 1), 18, 0)
    picture = picture.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=5)  # For a small file.
    colours = picture.getpalette()  # There may be fewer than were asked for.
    clear = len(colours) // 3
    picture.putpalette([*colours, 0, 0, 0])
    picture.paste(clear, mask=around)
    picture.save(PICTURE, transparency=clear, optimize=True)


if __name__ == "__main__":
    main()
