"""Switches the Pi off, and checks its power supply."""

import os
import re
from pathlib import Path

from companion.errors import UserError
from companion.system import host, service
from companion.system.findings import FINE, Finding, fault, note
from companion.words.message import say

_UNDERVOLTAGE_NOW, _UNDERVOLTAGE_SINCE_BOOT = 1 << 0, 1 << 16
_POWER_OFF = "org.freedesktop.login1.power-off"
_REFUSED = (1, 2)
"""pkcheck's exit status for no, and for only with a password."""


def switch_off(root: Path) -> None:
    """Start an orderly shutdown, and return. `companion setup` makes it need no password."""
    outcome = host.run(root, "systemctl", "--no-ask-password", "poweroff")
    if not outcome.ok:
        raise UserError(
            say(
                "The Pi would not switch off ({reason}). Run `sudo poweroff` this time,"
                " and `companion setup` so that the menu can do it.",
                reason=outcome.complaint,
            )
        )


def check_switching_off(root: Path) -> Finding:
    """Check that polkit lets the game switch the Pi off."""
    if host.find(root, "pkcheck") is None:
        return note(say("For the menu to switch the Pi off, run `sudo apt install polkitd`."))
    advice = say("For the menu to switch the Pi off, run `companion setup`.")
    if not (root / service.UNIT_PATH).exists():
        return note(advice)
    # Someone at the Pi's own keyboard needs no rule, so ask about the service if it is there.
    process = service.process_id(root) or os.getpid()
    asked = host.run(root, "pkcheck", "--action-id", _POWER_OFF, "--process", str(process))
    if asked.status in _REFUSED:
        return fault(say("The system does not let the game switch it off."), advice)
    if not asked.ok:
        return note(say("polkit does not answer ({reason}).", reason=asked.complaint))
    return FINE


def check_voltage(root: Path) -> Finding:
    """Check for undervoltage, now or since the boot."""
    flags = _throttling(root)
    if flags is None:
        return note(say("The voltage cannot be read. Try `sudo vcgencmd get_throttled`."))
    advice = say(
        "Use the official supply and a short lead. If it goes on, lower max_milliamps in the"
        " settings, or give the lights their own supply."
    )
    if flags & _UNDERVOLTAGE_NOW:
        return fault(say("The voltage is too low."), advice)
    if flags & _UNDERVOLTAGE_SINCE_BOOT:
        return fault(say("The voltage has been too low since the Pi started."), advice)
    return FINE


def _throttling(root: Path) -> int | None:
    """The firmware's flags. Without the video group there is only the kernel's present alarm."""
    answer = host.run(root, "vcgencmd", "get_throttled").output
    if flags := re.fullmatch(r"throttled=(0x[0-9a-f]+)", answer):
        return int(flags[1], 16)
    for sensor in root.glob("sys/class/hwmon/*"):
        if host.read(sensor / "name") == "rpi_volt\n":
            return _UNDERVOLTAGE_NOW if host.read(sensor / "in0_lcrit_alarm") == "1\n" else 0
    return None
