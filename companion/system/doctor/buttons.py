"""Tests the wired buttons and the Sense HAT's stick, and learns USB buttons."""

import queue
import sys
import termios
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.config.schema import ButtonSettings, Changes, Settings
from companion.system.device_checks import BUTTON_NAMES, check_readable, closed_contacts
from companion.system.findings import FINE, DoctorDialogue, Finding, fault, note
from companion.words.message import Message, say
from hardware.buttons import Buttons
from hardware.evdev import list_devices
from hardware.machine import Machine
from hardware.wiring import ARROWS, STICK, stick_controls

PRESS_TIMEOUT = 15.0
"""Seconds to wait for a press."""


class Presses:
    """Asks for a button, and waits for the press."""

    def __init__(self, doctor: DoctorDialogue) -> None:
        self._doctor = doctor
        self._edges: queue.SimpleQueue[tuple[str, bool]] = queue.SimpleQueue()

    def on_edge(self, source: str, is_down: bool) -> None:
        """Take a press or release from a driver, on any thread."""
        self._edges.put((source, is_down))

    def ask_for(self, button: str) -> str | None:
        """The first source to go down and come up again, or None if none does in time."""
        while not self._edges.empty():  # An extra tap on the last button is not this one's.
            self._edges.get()
        self._doctor.tell(say("Press {button}.", button=BUTTON_NAMES[button]))
        deadline, pressed = time.monotonic() + PRESS_TIMEOUT, set()
        with suppress(queue.Empty):
            while True:
                source, is_down = self._edges.get(timeout=max(0, deadline - time.monotonic()))
                if is_down:
                    pressed.add(source)
                elif source in pressed:
                    return source
        return None


def try_buttons(settings: ButtonSettings, machine: Machine, doctor: DoctorDialogue) -> Changes:
    """Test the wired buttons. Return the changes that mend swapped or inverted ones."""
    pins, presses = settings.pins(), Presses(doctor)
    closed = closed_contacts(pins, machine)
    with closing(Buttons(pins, machine, presses.on_edge, inverted=closed)):
        heard = {name: presses.ask_for(name) for name in pins}
    all_answered = set(heard.values()) == set(pins)
    for name, other in heard.items():
        if other is None:
            doctor.report(say("Buttons"), fault(_no_press(name, pins[name], closed)))
        elif other != name:
            mix_up = say(
                "You pressed {button}, and GPIO{other} answered instead of GPIO{pin}.",
                button=BUTTON_NAMES[name],
                other=pins[other],
                pin=pins[name],
            )
            again = say("Check its wire, and try again.")
            doctor.report(say("Buttons"), note(mix_up) if all_answered else fault(mix_up, again))
    if all(name == other for name, other in heard.items()):
        doctor.report(say("Buttons"), FINE)
    if not all_answered:
        return {}
    swaps = {f"buttons.{name}": pins[to] for name, to in heard.items() if to and to != name}
    inverted = [name for name, other in heard.items() if other in closed]
    as_set = set(inverted) == pins.keys() & settings.inverted
    return swaps if as_set else {**swaps, "buttons.inverted": inverted}


def _no_press(name: str, pin: int, closed: Collection[str]) -> Message:
    if name in closed:
        return say(
            "GPIO{pin} stays joined to ground, whether {button} is pressed or not. Look for a short"
            " circuit. On a switch with four legs, use two that are diagonally opposite.",
            button=BUTTON_NAMES[name],
            pin=pin,
        )
    return say(
        "No press came from {button}. Wire it between GPIO{pin} and ground, by two contacts that"
        " are joined only while it is down.",
        button=BUTTON_NAMES[name],
        pin=pin,
    )


def try_stick(rotation: int, machine: Machine, doctor: DoctorDialogue) -> Finding:
    """Test that the Sense HAT's stick gives each button."""
    doctor.tell(say("On the Sense HAT, pushing the stick in is the big button."))
    with _listening([STICK], machine, doctor) as presses:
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
    root: Path, settings: Settings, machine: Machine, doctor: DoctorDialogue
) -> Changes:
    """Offer to learn which USB control is which button, and return the changes."""
    devices = [device for device in list_devices(root) if device.removable and device.has_buttons]
    names = list(dict.fromkeys(device.name for device in devices))
    question = say("Learn buttons to play with on {devices}?", devices=", ".join(names))
    if not names or not doctor.confirm(question):
        return {}
    if (problem := check_readable(devices, root)) is not FINE:
        doctor.report(say("USB buttons"), problem)
        return {}
    doctor.tell(say("If you have no such button, wait for the next."))
    learnt: dict[str, str] = {}
    with _listening(names, machine, doctor) as presses:
        for button in BUTTON_NAMES:
            has_no_arrows = button in ARROWS[1:] and ARROWS[0] not in learnt
            if not has_no_arrows and (control := presses.ask_for(button)):
                learnt[button] = control
    finding = _judge(learnt, settings)
    doctor.report(say("USB buttons"), finding)
    if finding is not FINE:
        return {}
    changed = (name for name in BUTTON_NAMES if learnt.get(name) != settings.usb.get(name))
    changes: Changes = {f"usb.{name}": learnt.get(name) for name in changed}
    may_be_alone = changes and "go" in learnt and settings.buttons.wired
    if may_be_alone and not doctor.confirm(say("Does the box have wired buttons as well?")):
        return {**changes, "buttons.wired": False}
    return changes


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
def _listening(
    names: Collection[str], machine: Machine, doctor: DoctorDialogue
) -> Iterator[Presses]:
    """Listen without grabbing the devices, so that Ctrl-C still works on a keyboard."""
    presses = Presses(doctor)
    with closing(machine.watch_inputs(names, presses.on_edge, exclusive=False)):
        yield presses
    with suppress(OSError, termios.error):  # What they typed there answers no later question.
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
