"""The Sense HAT's matrix, which the kernel offers as a framebuffer of 8×8 pixels in RGB565."""

import fcntl
import math
import os
import struct
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from hardware.faults import Fault, HardwareError, opening

NAME = "RPi-Sense FB"
_RESET_GAMMA, _DEFAULT_GAMMA = 0xF102, 0
_GAMMA = bytes.fromhex("0000000000000101 0202030304050607 08090a0b0c0e0f11 12141517191b1d1f")
"""The kernel's level for a Sense HAT LED, for each 5-bit value. The lowest six are dark."""
_VALUE_FOR_LEVEL = [
    min(range(32), key=lambda value: abs(_GAMMA[value] - level)) for level in range(32)
]
_FRAME = struct.Struct("=64H")


def find_sense_hat(root: Path) -> Path | None:
    """Return the framebuffer's device. Its number depends on whether a screen is plugged in."""
    for folder in sorted(root.glob("sys/class/graphics/fb[0-9]*")):
        with suppress(OSError):
            if (folder / "name").read_text(errors="replace").strip() == NAME:
                return root / "dev" / folder.name
    return None


def is_fitted(root: Path) -> bool:
    """Return whether a Sense HAT is on the pins, even one whose framebuffer is missing."""
    with suppress(OSError):
        if b"Sense HAT" in (root / "proc/device-tree/hat/product").read_bytes():
            return True
    return find_sense_hat(root) is not None


def open_framebuffer(root: Path) -> BinaryIO:
    """Open the framebuffer, without drawing. The LEDs keep their picture once it is closed."""
    node = find_sense_hat(root)
    if node is None:
        raise HardwareError(Fault.NO_SENSE_HAT, NAME)
    with opening(str(node), Fault.FRAMEBUFFER_PERMISSION):
        descriptor = os.open(node, os.O_WRONLY)
    # The kernel keeps the table that the last program left. A driver with none is no worse.
    with suppress(OSError):
        fcntl.ioctl(descriptor, _RESET_GAMMA, _DEFAULT_GAMMA)
    return os.fdopen(descriptor, "wb", buffering=0)


def encode(colours: Iterable[int], steps: float) -> bytes:
    """Return the framebuffer's bytes for 64 colours. A full channel is shown at level `steps`."""
    return _FRAME.pack(*(_rgb565(colour, steps) for colour in colours))


@lru_cache(maxsize=1024)
def _rgb565(colour: int, steps: float) -> int:
    """Round the strongest channel up, so that faint colours stay lit and distinct."""
    channels = colour.to_bytes(3)
    strongest = max(channels)
    level = math.ceil(strongest * steps / 255)
    red, green, blue = (
        channel and _VALUE_FOR_LEVEL[max(1, round(channel * level / strongest))]
        for channel in channels
    )
    return red << 11 | green << 6 | blue  # The HAT ignores green's sixth bit.
