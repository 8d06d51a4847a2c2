"""Buttons on input devices: an arcade kit, a gamepad, a keyboard, or the Sense HAT's stick.

A control is a key, or one end of an axis, of a named device: "key 28 on Some Keyboard", or
"axis 1- on Some Gamepad". A direction pad is a pair of axes too.
"""

import struct
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import cache, partial

from hardware.machine import AxisRange, Closable, Machine

EVENT = struct.Struct("llHHi")  # struct input_event: two for the time, type, code and value
SYNC, KEY, AXIS = 0, 1, 3
REPORT, DROPPED = 0, 3
_REPEAT = 2
_PUSHED, _LET_GO = 0.5, 0.35
"""Shares of an axis's travel. They differ, so that a stick that trembles presses once."""

OnEdge = Callable[[str, bool], None]


def device_of(control: str) -> str:
    """Return the name of a control's device."""
    return control.partition(" on ")[2]


def watch_controls(
    devices: Collection[str], machine: Machine, on_edge: OnEdge, *, exclusive: bool = False
) -> Closable:
    """Calls `on_edge(control, is_down)` for every control of these devices, on another thread."""
    return machine.watch_inputs(devices, partial(_Device, on_edge), exclusive=exclusive)


def watch_buttons(buttons: Mapping[str, str], machine: Machine, on_edge: OnEdge) -> Closable:
    """Calls `on_edge(button, is_down)`. `buttons` has the button that each control stands for."""

    def translate(control: str, is_down: bool) -> None:
        if control in buttons:
            on_edge(buttons[control], is_down)

    return watch_controls(set(map(device_of, buttons)), machine, translate, exclusive=True)


class _Device:
    """Every press that it reports is followed by a release, whatever becomes of the device."""

    def __init__(self, on_edge: OnEdge, name: str, axis_range: AxisRange) -> None:
        self._on_edge, self._name, self._axis_range = on_edge, name, cache(axis_range)
        self._down: set[str] = set()
        self._skipping = False

    def hear(self, events: bytes) -> None:
        for *_, kind, code, value in EVENT.iter_unpack(events):
            if kind == SYNC and code in (REPORT, DROPPED):
                # The kernel's queue overflowed: a release may be lost, and this report is partial.
                self._skipping = code == DROPPED
                if self._skipping:
                    self._release_all()
            elif self._skipping:
                continue
            elif kind == KEY and value != _REPEAT:
                self._set(f"key {code}", bool(value))
            elif kind == AXIS:
                with suppress(OSError):  # It was unplugged before it could tell the range.
                    self._move(code, value)

    def unplugged(self) -> None:
        self._release_all()

    def _move(self, axis: int, value: int) -> None:
        least, greatest = self._axis_range(axis)
        lean = (2 * value - least - greatest) / max(greatest - least, 1)
        # The end that it has left comes first, so that both are never down.
        for push, end in sorted([(-lean, f"axis {axis}-"), (lean, f"axis {axis}+")]):
            self._set(end, push > (_LET_GO if end in self._down else _PUSHED))

    def _set(self, control: str, is_down: bool) -> None:
        if is_down != (control in self._down):
            self._down ^= {control}
            self._on_edge(f"{control} on {self._name}", is_down)

    def _release_all(self) -> None:
        for control in sorted(self._down):
            self._set(control, False)
