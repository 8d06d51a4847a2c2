"""Draws docs/families/printing.md's picture of the printed pages. Needs pdftoppm."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from harness.printing import printed

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "print-overview.png"
COLUMNS, ROWS, GAP = 5, 2, 12

if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # A Sense HAT's kit, and then the lid that a wired box has in place of its cover.
        for name, settings, last in (("hat", 'lights.build = "sense-hat"', 9), ("lid", "", 4)):
            first, kit = 1 if settings else last, printed(folder, settings=settings).path
            command = ["pdftoppm", "-r", "130", "-f", f"{first}", "-l", f"{last}", "-png"]
            subprocess.run([*command, kit, folder / name], check=True)
        pages = [Image.open(path).reduce(3) for path in sorted(folder.glob("*.png"))]
    across, down = pages[0].width + GAP, pages[0].height + GAP
    overview = Image.new("RGB", (COLUMNS * across + GAP, ROWS * down + GAP), "#dfe5ef")
    for number, page in enumerate(pages):
        row, column = divmod(number, COLUMNS)
        overview.paste(page, (GAP + column * across, GAP + row * down))
    PICTURE.parent.mkdir(exist_ok=True)
    overview.save(PICTURE, optimize=True)
