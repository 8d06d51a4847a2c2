"""Learns which USB button is which, and tests the Sense HAT's stick."""

import sys
import termios
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.config.schema import Changes, Settings
from companion.system.dialogue import Dialogue
from companion.system.findings import FINE, Finding, Findings, fault
from companion.system.parts.checks import unreadable
from companion.system.parts.presses import BUTTON_NAMES, Presses
from companion.words.message import say
from hardware.controls import watch_controls
from hardware.evdev import list_devices
from hardware.machine import Machine
from hardware.wiring import ARROWS, STICK, stick_controls


def try_stick(rotation: int, machine: Machine, dialogue: Dialogue) -> Finding:
    dialogue.tell(say("On the Sense HAT, pushing the stick in is the big button."))
    with _listening([STICK], machine, dialogue) as presses:
        for control, button in stick_controls(rotation).items():
            if presses.ask_for(button) != control:
                advice = say(
                    "The stick did not give {button}. Push it straight, from where the players"
                    " sit, and try again.",
                    button=BUTTON_NAMES[button],
                )
                return fault(advice)
    return FINE


def learn_usb_buttons(
    root: Path, settings: Settings, machine: Machine, dialogue: Dialogue, report: Findings
) -> Changes:
    devices = [device for device in list_devices(root) if device.removable]
    names = list(dict.fromkeys(device.name for device in devices))
    question = say("Learn buttons to play with on {devices}?", devices=", ".join(names))
    if not names or not dialogue.confirm(question):
        return {}
    if problem := unreadable(devices, root):
        report.add(say("USB buttons"), problem)
        return {}
    dialogue.tell(say("If you have no such button, wait for the next."))
    with _listening(names, machine, dialogue) as presses:
        learnt = _ask_for_each(presses)
    finding = _judge(learnt, settings)
    report.add(say("USB buttons"), finding)
    if finding is not FINE:
        return {}
    changed = (name for name in BUTTON_NAMES if learnt.get(name) != settings.usb.get(name))
    changes: Changes = {f"usb.{name}": learnt.get(name) for name in changed}
    may_be_alone = changes and "go" in learnt and settings.buttons.wired
    if may_be_alone and not dialogue.confirm(say("Does the box have wired buttons as well?")):
        return {**changes, "buttons.wired": False}
    return changes


def _ask_for_each(presses: Presses) -> dict[str, str]:
    learnt: dict[str, str] = {}
    for button in BUTTON_NAMES:
        if button in ARROWS[1:] and ARROWS[0] not in learnt:
            continue
        if control := presses.ask_for(button):
            learnt[button] = control
    return learnt


def _judge(learnt: dict[str, str], settings: Settings) -> Finding:
    if len(set(learnt.values())) < len(learnt):
        return fault(say("One press stood for two buttons. Give each its own, and try again."))
    needed = {"go", *(ARROWS if learnt.keys() & ARROWS else ())} - settings.fixed_buttons()
    if not learnt or needed - learnt.keys():
        advice = say(
            "Some presses did not come. A box needs the big button, and all four arrows or none."
            " If the device has a mode switch, try its other mode."
        )
        return fault(advice)
    return FINE


@contextmanager
def _listening(names: Collection[str], machine: Machine, dialogue: Dialogue) -> Iterator[Presses]:
    """The devices are not taken from the terminal, so that Ctrl-C still works on a keyboard."""
    presses = Presses(dialogue)
    with closing(watch_controls(names, machine, presses.hear)):
        yield presses
    with suppress(OSError, termios.error):  # What they typed there answers no later question.
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
