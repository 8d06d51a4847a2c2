"""Tests of the piezo and the display, with a person's help."""

import time
from contextlib import closing
from pathlib import Path

from companion.config.schema import Display
from companion.outputs.serial_display import SerialDisplay
from companion.outputs.tunes import TUNES
from companion.system.dialogue import Dialogue
from companion.system.findings import FINE, Finding, fault
from companion.system.serial_port import located
from companion.words.message import say
from firmware_bridge.screen import Size
from hardware.buzzer import Buzzer
from hardware.machine import Machine

PATIENCE = 15.0
"""Seconds to wait for a screen."""


def try_piezo(pin: int, machine: Machine, dialogue: Dialogue) -> Finding:
    dialogue.ask(say("Press Enter, and listen to the piezo."))
    with closing(Buzzer(pin, machine)) as buzzer:
        for hertz, seconds in TUNES["hello"]:
            if hertz:
                buzzer.play(hertz)
            time.sleep(seconds)
            buzzer.stop()
    if dialogue.confirm(say("Did you hear three rising notes?")):
        return FINE
    return fault(
        say(
            "Wire a passive piezo between GPIO{pin} and ground: an active buzzer has only one"
            " note. For a box with none, write piezo = false in the settings.",
            pin=pin,
        )
    )


def try_display(root: Path, port: str, display: Display, dialogue: Dialogue) -> Finding:
    with closing(SerialDisplay(located(root, port), display, dialogue.translate)) as serial:
        serial.mirror.show(_numbered_corners)
        if not serial.mirror.wait_shown(PATIENCE):
            return fault(say("The display does not answer. Check its power, firmware and dialect."))
        if dialogue.confirm(say("Does the display show 1, 2, 3 and 4, one in each corner?")):
            return FINE
    return fault(
        say(
            "If it is blank, check its wires and contrast. For strange characters, check dialect"
            " and baud in the settings; for misplaced ones, columns and rows."
        )
    )


def _numbered_corners(size: Size) -> list[str]:
    if size.rows == 1:
        return ["12" + "34".rjust(size.columns - 2)]
    top, bottom = (left + right.rjust(size.columns - 1) for left, right in [("1", "2"), ("3", "4")])
    return [top, *[""] * (size.rows - 2), bottom]
