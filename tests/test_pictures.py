"""Strict programs refuse a picture that uses a colour beyond its palette. Browsers do not."""

import pytest
from PIL import GifImagePlugin, Image, ImageSequence

from harness.diagrams import DOCS

PICTURES = sorted(path for kind in ("png", "gif") for path in DOCS.rglob(f"*.{kind}"))


@pytest.mark.parametrize("path", PICTURES, ids=lambda path: path.name)
def test_every_index_is_in_the_palette(path, monkeypatch):
    keep_indexes = GifImagePlugin.LoadingStrategy.RGB_AFTER_DIFFERENT_PALETTE_ONLY
    monkeypatch.setattr(GifImagePlugin, "LOADING_STRATEGY", keep_indexes)
    with Image.open(path) as picture:
        if picture.mode != "P":
            picture.verify()
            return
        colours = len(picture.palette.palette) // 3
        for frame in ImageSequence.Iterator(picture):
            assert frame.mode == "P", "give all the frames one palette"
            clear = frame.info.get("transparency", 0)
            assert (clear if isinstance(clear, int) else len(clear) - 1) < colours
            assert frame.getextrema()[1] < colours


def test_the_demo_is_quick_to_load():
    assert (DOCS / "pictures" / "demo.gif").stat().st_size < 1_000_000
