"""Checks of the box's parts that need no person, and light nothing."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from companion.config.schema import ButtonSettings, Settings
from companion.system import cures, programs
from companion.system.findings import FINE, Finding, blocker, fault, note
from companion.system.parts.looking import RESEAT
from companion.system.parts.presses import BUTTON_NAMES
from companion.system.parts.wired_buttons import closed_contacts
from companion.words.message import Value, say
from hardware.controls import device_of
from hardware.evdev import InputDevice, list_devices
from hardware.faults import HardwareError
from hardware.framebuffer import SenseHatFramebuffer
from hardware.pi import Pi
from hardware.wiring import SENSE_HAT, STICK


def check_parts(root: Path, settings: Settings) -> Iterator[tuple[Value, Finding]]:
    if settings.lights.build == SENSE_HAT:
        yield "Sense HAT", _sense_hat(root)
    if settings.buttons.pins():
        for finding in _at_rest(root, settings.buttons) or [FINE]:
            yield say("Buttons at rest"), finding
    for name in dict.fromkeys(map(device_of, settings.input_controls())):
        yield name, _input_device(name, root, is_needed=not settings.fixed_buttons())


def unreadable(devices: Iterable[InputDevice], root: Path) -> Finding | None:
    for device in devices:
        if not os.access(device.node, os.R_OK):
            return fault(cures.forbidden(str(device.node), "input", root))
    return None


def _sense_hat(root: Path) -> Finding:
    try:
        SenseHatFramebuffer(root).close()
    except HardwareError as error:
        return blocker(cures.cure(error, root))
    return FINE


def _input_device(name: str, root: Path, *, is_needed: bool) -> Finding:
    if devices := [device for device in list_devices(root) if device.name == name]:
        return unreadable(devices, root) or FINE
    if name == STICK:
        return fault(RESEAT)
    advice = say("It is not plugged in. Its buttons will work as soon as it is.")
    return fault(advice) if is_needed else note(advice)


def _at_rest(root: Path, buttons: ButtonSettings) -> list[Finding]:
    pins = buttons.pins()
    closed = _closed_contacts(root, pins)
    if closed is None:
        return [note(say("They cannot be read while something else has their pins."))]
    return [
        fault(
            say(
                "With nobody pressing it, {button} (GPIO{pin}) is down. Use its other contact, or"
                " let `companion doctor` test the buttons: it puts `inverted` right in the"
                " settings.",
                button=BUTTON_NAMES[name],
                pin=pin,
            )
        )
        for name, pin in pins.items()
        if (name in closed) != (name in buttons.inverted)
    ]


def _closed_contacts(root: Path, pins: Mapping[str, int]) -> set[str] | None:
    try:
        with closing(Pi(root)) as pi:
            return closed_contacts(pins, pi)
    except HardwareError:  # The service has them, and pinctrl can look without claiming.
        answer = programs.run(root, "pinctrl", "get", ",".join(map(str, pins.values()))).output
    levels = dict(re.findall(r"(?m)^ *(\d+): ip +(?:pu|--) \| (hi|lo)\b", answer))
    if any(str(pin) not in levels for pin in pins.values()):
        return None
    return {name for name, pin in pins.items() if levels[str(pin)] == "lo"}
