"""Buttons on input devices: an arcade kit, a gamepad, a keyboard, or the Sense HAT's stick.

A control is a key, or one end of an axis, of a named device: "key 28 on Some Keyboard", or
"axis 1- on Some Gamepad". A direction pad is a pair of axes too.
"""

import math
import struct
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from hardware.machine import OnEdge

EVENT = struct.Struct("llHHi")  # struct input_event: seconds, microseconds, type, code and value
SYNC, KEY, AXIS = 0, 1, 3
REPORT, DROPPED = 0, 3
SHORTEST_PRESS = 0.025
"""Seconds that a press on USB or Bluetooth must last. Some pads send brief false ones."""
_REPEAT = 2
_PUSHED, _LET_GO = 0.5, 0.35
"""The fractions of an axis's travel that press and release. The gap prevents chatter."""
_DIRECTION_AXES = (0, 1, 16, 17)  # the left stick and the direction pad

# From the kernel's gamepad specification. An arcade encoder, or a pad with no driver of its own,
# numbers its buttons from 288, and usually has Select and Start ninth and tenth.
_DEFAULT_CODES = {
    "go": [f"key {code}" for code in (304, 305, 306, 307, 308, 288, 289, 290, 291)],
    "back": [f"key {code}" for code in (314, 315, 316, 296, 297)],
    "up": ["axis 1-", "axis 17-", "key 544"],
    "down": ["axis 1+", "axis 17+", "key 545"],
    "left": ["axis 0-", "axis 16-", "key 546"],
    "right": ["axis 0+", "axis 16+", "key 547"],
}


class InputDevice(NamedTuple):
    """One of the kernel's event devices."""

    node: Path
    name: str
    removable: bool  # on USB or Bluetooth
    has_buttons: bool = True  # other than media keys, which are all that a USB speaker has
    is_gamepad: bool = False  # or a joystick, or an arcade encoder

    def is_wanted(self, names: Collection[str]) -> bool:
        """Return whether to listen to it: it is one of `names`, or any gamepad."""
        return self.name in names or self.is_gamepad


class Axis(NamedTuple):
    """An axis's value when its device was opened, and its range."""

    value: int
    least: int
    greatest: int

    def lean(self, value: int) -> float:
        """Return how far `value` is from the centre, from -1 to 1."""
        return (2 * value - self.least - self.greatest) / max(self.greatest - self.least, 1)


def device_of(control: str) -> str:
    """Return the name of a control's device."""
    return control.partition(" on ")[2]


def button_of(control: str, learnt: Mapping[str, str]) -> str | None:
    """Return the button that a control stands for, given the button of each `learnt` control.

    A gamepad that was never learnt may be a learnt one under its other name (cable or Bluetooth),
    so it plays with the learnt codes, and otherwise with the usual ones.
    """
    code, _, device = control.partition(" on ")
    if device in map(device_of, learnt):
        return learnt.get(control)
    buttons = {default: button for button, codes in _DEFAULT_CODES.items() for default in codes}
    buttons |= {known.partition(" on ")[0]: button for known, button in learnt.items()}
    return buttons.get(code)


class Decoder:
    """Turns one device's events into presses. Each is followed by a release, whatever happens."""

    def __init__(self, on_edge: OnEdge, device: InputDevice, axes: Mapping[int, Axis]) -> None:
        self._on_edge, self.device, self._axes = on_edge, device, axes
        self._delay = SHORTEST_PRESS if device.removable else 0.0
        self._down: set[str] = set()
        self._pending: dict[str, tuple[float, float]] = {}
        """For each press that is still too short: the kernel's time of it, and when it counts."""
        self._skipping = False
        self._rests = {
            number: math.copysign(1, lean)
            for number, axis in axes.items()
            if abs(lean := axis.lean(axis.value)) > _PUSHED and number not in _DIRECTION_AXES
        }
        """The end at which each analogue trigger rests. That end is no button."""
        self._moved: set[int] = set()

    def feed(self, events: bytes, now: float) -> None:
        """Take one or more of the kernel's `struct input_event`. Call `advance` afterwards."""
        for seconds, microseconds, kind, code, value in EVENT.iter_unpack(events):
            at = seconds + microseconds / 1e6
            if kind == SYNC and code in (REPORT, DROPPED):
                # The kernel's queue overflowed: a release may be lost, and this report is partial.
                self._skipping = code == DROPPED
                if self._skipping:
                    self.release_all()
            elif kind == KEY and value != _REPEAT and not self._skipping:
                self._change(f"key {code}", bool(value), at, now)
            elif kind == AXIS and code in self._axes and not self._skipping:
                for end, is_pushed in self._ends(code, value):
                    self._change(end, is_pushed, at, now)

    def advance(self, now: float) -> float:
        """Report the presses that have lasted long enough, and return when the next one will."""
        for control, (_, due) in list(self._pending.items()):
            if due <= now:
                del self._pending[control]
                self._report(control, True)
        return min((due for _, due in self._pending.values()), default=math.inf)

    def release_all(self) -> None:
        """Release every control, as when the device is unplugged."""
        self._pending.clear()
        for control in sorted(self._down):
            self._report(control, False)

    def _ends(self, axis: int, value: int) -> list[tuple[str, bool]]:
        """Return whether each end of an axis is pushed. A release comes before a press."""
        lean = self._axes[axis].lean(value)
        if axis not in self._moved and abs(lean) < 0.1:
            self._rests.pop(axis, None)  # It is a stick, which read 0 until its first report.
        self._moved.add(axis)
        ends = sorted([(-lean, -1, f"axis {axis}-"), (lean, 1, f"axis {axis}+")])
        return [
            (end, push > (_LET_GO if end in self._down or end in self._pending else _PUSHED))
            for push, side, end in ends
            if side != self._rests.get(axis)
        ]

    def _change(self, control: str, is_down: bool, at: float, now: float) -> None:
        if not is_down:
            # A busy Pi may read a press with its release, so the kernel's times judge its length.
            pending = self._pending.pop(control, None)
            if pending and abs(at - pending[0]) >= self._delay:
                self._report(control, True)
            self._report(control, False)
        elif control not in self._down:
            self._pending.setdefault(control, (at, now + self._delay))

    def _report(self, control: str, is_down: bool) -> None:
        if is_down != (control in self._down):
            self._down ^= {control}
            self._on_edge(f"{control} on {self.device.name}", is_down)
