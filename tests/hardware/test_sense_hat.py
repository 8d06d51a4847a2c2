"""What we write to the framebuffer, as Raspberry Pi's own library reads it back."""

import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from hardware import sense_hat as framebuffer
from hardware.faults import HardwareError
from hardware.lights import open_lights
from hardware.wiring import ROTATIONS, STICK, Wiring, stick_controls
from harness.rig import Rig
from harness.stand_in_devices import fit_framebuffer

FIRST_LIT = 6 << 3
"""Below this, the kernel's gamma table leaves an LED dark."""


@pytest.fixture
def node(tmp_path):
    return fit_framebuffer(tmp_path)


@pytest.fixture
def library(node, monkeypatch):
    """Its sensors and its stick are left out."""
    monkeypatch.setitem(sys.modules, "RTIMU", Mock())
    from sense_hat import sense_hat

    for name in ("SenseStick", "ColourSensor", "glob"):
        monkeypatch.setattr(sense_hat, name, Mock())
    monkeypatch.setattr(sense_hat.SenseHat, "_get_settings_file", Mock())
    monkeypatch.setattr(sense_hat.SenseHat, "_get_fb_device", lambda _: str(node))
    return sense_hat.SenseHat()


def real_lights(root, **fields):
    machine = SimpleNamespace(open_framebuffer=lambda: framebuffer.open_framebuffer(root))
    return closing(open_lights(Wiring(build="sense-hat", **fields), machine))


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_the_library_reads_back_each_pixel_in_its_place(tmp_path, library, rotation):
    picture = [0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF, *[0] * 60]
    library.set_rotation(-rotation % 360, redraw=False)  # It turns the picture; we, the HAT.
    with real_lights(tmp_path, rotation=rotation) as lights:
        lights.show(picture, [])
        read = library.get_pixels()
    assert read == [[248, 0, 0], [0, 248, 0], [0, 0, 248], [248] * 3, *[[0, 0, 0]] * 60]
    assert library.get_pixels() == [[0, 0, 0]] * 64


@pytest.mark.parametrize("game", ["trap", "sirene", "spinner"])
def test_the_library_reads_back_the_games_as_the_simulator_shows_them(node, library, game):
    with Rig('lights.build = "sense-hat"') as rig:
        rig.start(game).pick(rig.choices[0])
        node.write_bytes(rig.simulator.framebuffer.getvalue())
        shown = [channel for row in rig.look().matrix for led in row for channel in led.to_bytes(3)]
    read = [channel for pixel in library.get_pixels() for channel in pixel]
    assert [channel >= FIRST_LIT for channel in read] == list(map(bool, shown))
    by_brightness = [shown for _, shown in sorted(zip(read, shown, strict=True))]
    assert by_brightness == sorted(shown)
    assert any(shown)


def test_the_faintest_colour_is_lit_at_the_lowest_brightness(tmp_path, library):
    with real_lights(tmp_path, brightness=0.01) as lights:
        lights.show([0x000001] * 64, [], 0.25)
        assert library.get_pixel(7, 7) == [0, 0, FIRST_LIT]


def test_the_names_keys_and_ioctl_are_the_librarys(tmp_path, library, monkeypatch):
    from sense_hat.stick import SenseStick

    keys = {"go": SenseStick.KEY_ENTER}
    keys |= {
        way: getattr(SenseStick, f"KEY_{way.upper()}") for way in ("up", "down", "left", "right")
    }
    assert stick_controls(0) == {f"key {key} on {STICK}": name for name, key in keys.items()}
    assert (STICK, framebuffer.NAME) == (SenseStick.SENSE_HAT_EVDEV_NAME, library.SENSE_HAT_FB_NAME)
    monkeypatch.setattr(framebuffer, "fcntl", Mock())
    framebuffer.open_framebuffer(tmp_path).close()
    _, *request = framebuffer.fcntl.ioctl.call_args.args
    assert request == [library.SENSE_HAT_FB_FBIORESET_GAMMA, library.SENSE_HAT_FB_GAMMA_DEFAULT]


def test_the_stick_turns_with_the_hat():
    its_own_up = f"key 103 on {STICK}"
    ways = [stick_controls(rotation)[its_own_up] for rotation in ROTATIONS]
    assert ways == ["up", "right", "down", "left"]


def test_a_screen_is_never_taken_for_the_hat(tmp_path, node):
    assert framebuffer.find_sense_hat(tmp_path) == node
    (tmp_path / "sys/class/graphics/fb1/name").write_text("simple\n")
    with pytest.raises(HardwareError, match="RPi-Sense FB"):
        framebuffer.open_framebuffer(tmp_path)
