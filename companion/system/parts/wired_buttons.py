"""Tests the buttons on the header, and finds those that are swapped or work the other way round."""

from collections.abc import Collection, Mapping
from contextlib import closing

from companion.config.schema import ButtonSettings, Changes
from companion.system.dialogue import Dialogue
from companion.system.findings import FINE, Findings, fault, note
from companion.system.parts.presses import BUTTON_NAMES, Presses
from companion.words.message import Message, say
from hardware.buttons import Buttons
from hardware.machine import Machine


def try_buttons(
    settings: ButtonSettings, machine: Machine, dialogue: Dialogue, report: Findings
) -> Changes:
    pins, presses = settings.pins(), Presses(dialogue)
    closed = closed_contacts(pins, machine)
    with closing(Buttons(pins, machine, presses.hear, inverted=closed)):
        heard = {name: presses.ask_for(name) for name in pins}
    swapped_at_worst = set(heard.values()) == set(pins)
    for name, other in heard.items():
        if other is None:
            report.add(say("Buttons"), fault(_no_press(name, pins[name], closed)))
        elif other != name:
            mix_up = say(
                "You pressed {button}, and GPIO{other} answered instead of GPIO{pin}.",
                button=BUTTON_NAMES[name],
                other=pins[other],
                pin=pins[name],
            )
            again = say("Check its wire, and try again.")
            report.add(say("Buttons"), note(mix_up) if swapped_at_worst else fault(mix_up, again))
    if all(name == other for name, other in heard.items()):
        report.add(say("Buttons"), FINE)
    if not swapped_at_worst:
        return {}
    swaps = {f"buttons.{name}": pins[to] for name, to in heard.items() if to and to != name}
    inverted = [name for name, other in heard.items() if other in closed]
    as_set = set(inverted) == pins.keys() & settings.inverted
    return swaps if as_set else {**swaps, "buttons.inverted": inverted}


def closed_contacts(pins: Mapping[str, int], machine: Machine) -> set[str]:
    with closing(Buttons(pins, machine, lambda *_: None)) as buttons:
        return buttons.closed_contacts()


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
