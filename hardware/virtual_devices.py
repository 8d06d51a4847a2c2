"""The simulator's versions of the kernel's devices: the Sense HAT's framebuffer, and inputs."""

import io
import math
import struct
from collections.abc import Collection
from pathlib import Path

from hardware.controls import AXIS, EVENT, KEY, REPORT, SYNC, Axis, Decoder, InputDevice, device_of
from hardware.machine import OnEdge

_KERNEL_GAMMA = [0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 17, 18]
_KERNEL_GAMMA += [20, 21, 23, 25, 27, 29, 31]
_LEAST, _CENTRE, _GREATEST = 0, 127, 255
_AXES = dict.fromkeys(range(64), Axis(_CENTRE, _LEAST, _GREATEST))


class VirtualFramebuffer(io.BytesIO):
    """The Sense HAT's framebuffer, in memory."""

    def close(self) -> None:
        """Do nothing: a real Sense HAT keeps its last frame when the device closes."""

    def leds(self) -> list[int]:
        """Return the colours row by row, after the kernel's gamma table."""
        return [
            int.from_bytes(_KERNEL_GAMMA[word >> shift & 31] * 255 // 31 for shift in (11, 6, 0))
            for word in struct.unpack("=64H", self.getvalue())
        ]


class VirtualInputs:
    """Input devices. Using one plugs it in; its events are delivered on the caller's thread."""

    def __init__(self) -> None:
        self.names: Collection[str] = ()
        self.on_edge: OnEdge | None = None  # The simulator sets both when a driver watches.
        self._decoders: dict[str, Decoder] = {}

    def close(self) -> None:
        """Unplug every device."""
        self.on_edge = None
        for name in list(self._decoders):
            self.unplug(name)

    def set(self, control: str, is_down: bool) -> None:
        """Press or release a control. A device with "pad" in its name is a gamepad."""
        name = device_of(control)
        device = InputDevice(Path(name), name, removable=True, is_gamepad="pad" in name.lower())
        if self.on_edge and device.is_wanted(self.names):
            decoder = self._decoders.setdefault(name, Decoder(self.on_edge, device, _AXES))
            decoder.feed(events_for(control, is_down), 0)
            decoder.advance(math.inf)

    def unplug(self, name: str) -> None:
        """Unplug one device."""
        if decoder := self._decoders.pop(name, None):
            decoder.release_all()


def events_for(control: str, is_down: bool) -> bytes:
    """Return the kernel's events for a control that goes down or up."""
    kind, code, *_ = control.split()
    if kind == "key":
        event = KEY, int(code), int(is_down)
    else:
        end = _LEAST if code.endswith("-") else _GREATEST
        event = AXIS, int(code[:-1]), end if is_down else _CENTRE
    return EVENT.pack(0, 0, *event) + EVENT.pack(0, 0, SYNC, REPORT, 0)
