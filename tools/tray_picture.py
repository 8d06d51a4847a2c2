"""Draws docs/pictures/tray.png from the model. Needs openscad and xvfb-run."""

import subprocess
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
PICTURE = ROOT / "docs" / "pictures" / "tray.png"


def main():
    view = ["--camera=14,-4,-8,36,0,14,590", "--colorscheme=Tomorrow", "--imgsize=2000,1500"]
    model = ROOT / "docs" / "tray.scad"
    subprocess.run(["xvfb-run", "-a", "openscad", "-q", *view, "-o", PICTURE, model], check=True)
    # OpenSCAD does not smooth edges, so it draws at twice the size.
    Image.open(PICTURE).convert("RGB").reduce(2).quantize(128).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
