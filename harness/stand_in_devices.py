"""The kernel's own devices, in a folder: a file for the framebuffer, a FIFO for each input."""

import os
import shutil
import struct

from hardware.virtual_devices import events_for
from hardware.wiring import STICK

USB, I2C = "0003", "0018"
KEYBOARD, GAMEPAD, ARCADE, MEDIA = range(1, 128), range(304, 317), range(288, 300), (113, 115, 164)


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n")


def fit_framebuffer(root):
    """A screen is plugged in too, so the HAT is not the first."""
    for number, name in enumerate(["vc4drmfb", "RPi-Sense FB"]):
        _write(root / f"sys/class/graphics/fb{number}/name", name)
        _write(root / f"dev/fb{number}", "")
    return root / "dev/fb1"


def fit_eeprom(root):
    _write(root / "proc/device-tree/hat/product", "Sense HAT\0")


class StandInInput:
    """It is plugged in while it is entered."""

    def __init__(self, root, name=STICK, number=0, keys=KEYBOARD):
        self._keys = sum(1 << key for key in keys)
        self.name, self.node = name, root / f"dev/input/event{number}"
        self._folder = root / f"sys/class/input/event{number}"

    def __enter__(self):
        self.node.parent.mkdir(parents=True, exist_ok=True)
        os.mkfifo(self.node)
        self._kernel = os.open(self.node, os.O_RDWR)
        _write(self._folder / "device/name", self.name)
        _write(self._folder / "device/id/bustype", I2C if self.name == STICK else USB)
        bits = 8 * struct.calcsize("l")
        words = [
            self._keys >> at & (1 << bits) - 1 for at in range(0, self._keys.bit_length(), bits)
        ]
        _write(self._folder / "device/capabilities/key", " ".join(f"{w:x}" for w in words[::-1]))
        return self

    def __exit__(self, *_):
        shutil.rmtree(self._folder)
        self.node.unlink()
        os.close(self._kernel)

    def set(self, control, is_down):
        os.write(self._kernel, events_for(control, is_down))

    def tap(self, control):
        """For a second, by the kernel's clock."""
        later = struct.pack("l", 1)
        release = later + events_for(control, False)[len(later) :]
        os.write(self._kernel, events_for(control, True) + release)
