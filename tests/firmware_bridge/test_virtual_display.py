"""The simulator's display agrees with the models of the real ones."""

import pytest

from firmware_bridge import frames
from firmware_bridge.dialects import DIALECTS
from firmware_bridge.screen import Size
from firmware_bridge.virtual_display import DisplayDecoder
from harness.displays import ONE_WAY_MODELS

SCREENS = [["A row that is far too long for it", "b|c", "3", "last"], ["Zoé 大 *", ""], []]


@pytest.mark.parametrize("size", [Size(16, 2), Size(20, 4)])
@pytest.mark.parametrize("dialect", ONE_WAY_MODELS)
def test_it_shows_what_the_real_display_would_even_a_byte_at_a_time(dialect, size):
    ours, real = DisplayDecoder(dialect, size), ONE_WAY_MODELS[dialect](size)
    for lines in SCREENS:
        data = DIALECTS[dialect].greeting * (lines is SCREENS[0])
        data += DIALECTS[dialect].paint(lines, size)
        real.feed(data)
        for byte in data:
            ours.feed(bytes([byte]))
        assert ours.rows() == [line.rstrip() for line in real.lines()]


def test_a_bridge_answers_with_its_size_and_ignores_a_damaged_frame():
    display = DisplayDecoder("bridge", size := Size(16, 2))
    assert frames.read_announcement(display.feed(frames.ASK)[1:]) == (frames.VERSION, size)
    assert display.feed(frames.show([" a * b", "c"], size))
    assert not display.feed(frames.show(["x"], size).replace(b"x", b"y"))
    assert display.rows() == [" a * b", "c"]
