"""Checks that the tray answers, tests it with a person's help, and offers to save its wiring."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from smbus2 import SMBus

from companion.config.options import RunOptions
from companion.config.schema import Changes, Settings
from companion.system.cures import cure
from companion.system.dialogue import Dialogue
from companion.system.findings import FINE, Finding, Findings, fault
from companion.system.parts.examination import offer_changes
from companion.system.tray import sensors, strip
from companion.system.tray.sensors import CELLS, TOPIC, GiveUpError
from companion.system.tray.watch import Watch
from companion.words.message import say
from hardware.faults import HardwareError
from hardware.lights import open_lights
from hardware.machine import I2c, Machine
from hardware.pi import I2C_DEVICE, Pi
from hardware.tray import expanders

_SILENT = say("The tray does not answer. Check its cable: 3.3 V, ground, SDA and SCL.")
_SETTLED_SECONDS = 2.0


def check_tray(root: Path, settings: Settings) -> Finding:
    """It asks nothing, and is safe while a game has the tray."""
    try:
        with closing(SMBus(str(root / I2C_DEVICE))) as bus:
            return check_expanders(bus)
    except OSError:
        return fault(_SILENT)


def check_expanders(bus: I2c) -> Finding:
    silent = [address for address in expanders.ADDRESSES if not expanders.answers(bus, address)]
    if len(silent) == 1:
        return fault(
            say(
                "The tray's expander at {address} does not answer. Check its power, that its RESET"
                " is at 3.3 V, and its A0, A1 and A2.",
                address=hex(silent[0]),
            )
        )
    return fault(_SILENT) if silent else FINE


def examine_tray(options: RunOptions, dialogue: Dialogue, report: Findings) -> None:
    if dialogue.confirm(say("Test the tray now? It takes a few minutes.")):
        try:
            with closing(Pi(options.root)) as pi:
                changes = try_tray(options.settings, pi, dialogue, report)
        except HardwareError as error:
            report.add(TOPIC, fault(cure(error, options.root)))
        else:
            offer_changes(changes, options, dialogue, report)


def try_tray(settings: Settings, machine: Machine, dialogue: Dialogue, report: Findings) -> Changes:
    """The settings that differ from what was found."""
    tray, wiring, faults = settings.tray, settings.wiring(), report.faults
    changes: dict[str, list[int]] = {}
    dialogue.ask(say("Sit where the players will. Take every trap off, then press Enter."))
    with ExitStack() as parts:
        watch = parts.enter_context(closing(Watch(tray.interrupt_pin, machine)))
        lights = order = None
        try:
            _check_line(watch, tray.interrupt_pin, report)
            if wiring.tray_leds:
                plain = replace(wiring, tray_leds=strip.PLAIN)
                lights = parts.enter_context(closing(open_lights(plain, machine)))
                order = strip.find_order(lights, dialogue, report)
            if order and tuple(order) != tray.leds:
                changes["tray.leds"] = order

            def point_at(cell: int) -> None:
                if lights:
                    strip.light(lights, [order[cell]] if order else [])

            inputs = sensors.find_inputs(watch, point_at, dialogue, report)
            if len(inputs) == len(CELLS) and tuple(inputs.values()) != tray.sensors:
                changes["tray.sensors"] = list(inputs.values())
            sensors.show_live(watch, inputs, dialogue, report)
        except GiveUpError as error:
            report.add(TOPIC, fault(error.advice))
    if report.faults == faults:
        report.add(TOPIC, FINE)
    return changes


def _check_line(watch: Watch, pin: int, report: Findings) -> None:
    watch.changes_within(_SETTLED_SECONDS)
    if watch.reading.unplugged:
        raise GiveUpError(_SILENT)
    if watch.tray.is_interrupting:
        advice = say(
            "GPIO{pin} stays low. Wire both expanders' INTA to it, and 4.7 kΩ from there to the"
            " tray's 3.3 V.",
            pin=pin,
        )
        report.add(TOPIC, fault(advice))
