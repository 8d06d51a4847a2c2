"""`companion doctor`: check the system, test each part, and save what the tests found."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path

from companion.config import saving
from companion.config.options import RunOptions
from companion.config.schema import WIRING_KEYS, Changes, Display
from companion.outputs.audio import alsa
from companion.outputs.audio.sounds import TUNES
from companion.outputs.serial_display import SerialDisplay
from companion.system import host, service
from companion.system.advice import explain
from companion.system.checks import check_installation
from companion.system.device_checks import check_devices, check_i2c, check_port, located
from companion.system.doctor.buttons import learn_usb_buttons, try_buttons, try_stick
from companion.system.doctor.lights import calibrate
from companion.system.doctor.tray import try_tray
from companion.system.findings import FINE, DoctorDialogue, Finding, blocker, fault
from companion.system.sound import try_speaker
from companion.words.message import say
from firmware_bridge.screen import Size
from hardware.buzzer import Buzzer
from hardware.faults import HardwareError
from hardware.machine import Machine
from hardware.pi import Pi, pi_model
from hardware.wiring import DEFAULT_COLOUR_ORDER, SENSE_HAT, Wiring

DISPLAY_TIMEOUT = 15.0
"""Seconds to wait for a screen."""


def examine(options: RunOptions, *, ask: bool) -> bool:
    """Run the checks and, with `ask`, the tests of the parts. Return whether all is well."""
    root, settings = options.root, options.settings
    doctor = DoctorDialogue(options.translate)
    for topic, finding in check_installation(options):  # Before the service is stopped.
        doctor.report(topic, finding)
    is_a_pi = pi_model(root) is not None
    if not is_a_pi:
        doctor.tell(say("This is not a Raspberry Pi, so the games use the simulator."))
    with _service_paused(root, doctor) if ask and is_a_pi else nullcontext(False) as free:
        for topic, finding in check_devices(root, settings):
            doctor.report(topic, finding)
        if ask and doctor.blocked:
            doctor.tell(say("Once that is put right, run this again to test the parts."))
        elif free and doctor.confirm(say("Test the lights, buttons and sound now?")):
            examine_parts(options, doctor)
    faults = say("Faults found: {count}.", count=doctor.faults)
    doctor.tell(faults if doctor.faults else say("No fault found."))
    return not doctor.faults


@contextmanager
def _service_paused(root: Path, doctor: DoctorDialogue) -> Iterator[bool]:
    """Offer to stop the service for a while, and yield whether the devices are free."""
    if not service.is_started(root):
        yield True
    elif not doctor.confirm(say("The game's service has the box. Stop it during the tests?")):
        yield False
    else:
        host.sudo_or_raise(root, "systemctl", "stop", service.SERVICE)
        try:
            yield True
        finally:
            host.sudo_or_raise(root, "systemctl", "start", service.SERVICE)
            doctor.tell(say("The game's service has been started again."))


def examine_parts(options: RunOptions, doctor: DoctorDialogue) -> None:
    """Test the lights, buttons, tray, sound and display in turn."""
    root, settings = options.root, options.settings
    wiring = settings.wiring()
    offer = partial(offer_changes, options, doctor)
    try:
        with closing(Pi(root)) as pi:
            seen = calibrate(wiring, pi, doctor)
            offer(wiring_changes(wiring, seen))
            if wiring.build == SENSE_HAT:
                doctor.report(say("Stick"), try_stick(seen.rotation, pi, doctor))
            usb = learn_usb_buttons(root, settings, pi, doctor)
            offer(usb)
            if usb.get("buttons.wired", settings.buttons.wired):
                offer(try_buttons(settings.buttons, pi, doctor))
            if settings.sound.piezo:
                doctor.report(say("Piezo"), try_piezo(settings.sound.piezo_pin, pi, doctor))
            question = say("Test the tray now? It takes a few minutes.")
            if settings.tray.fitted and check_i2c(root) is FINE and doctor.confirm(question):
                offer(try_tray(settings, pi, doctor))
    except HardwareError as error:
        doctor.report(say("Hardware"), blocker(explain(error, root)))
    if settings.sound.speech and alsa.installed():
        doctor.report(say("Speaker"), try_speaker(root, settings.sound.speaker, doctor))
    if (port := settings.display.port) and check_port(root, port) is FINE:
        doctor.report(say("Display"), try_display(root, port, settings.display, doctor))


def wiring_changes(old: Wiring, new: Wiring) -> Changes:
    """The settings that turn `old` into `new`."""

    def keys(wiring: Wiring) -> Changes:
        order = wiring.colour_order or DEFAULT_COLOUR_ORDER.get(wiring.build)
        values = {key: getattr(wiring, name) for name, key in WIRING_KEYS.items()}
        return values | {"lights.colour_order": order}

    return {key: value for key, value in keys(new).items() if value != keys(old)[key]}


def offer_changes(options: RunOptions, doctor: DoctorDialogue, changes: Changes) -> None:
    """Offer to save `changes` now, so that stopping at a later test loses nothing."""
    if not changes:
        return
    path = options.settings_path
    doctor.tell(say("This box needs other settings:"))
    for line in saving.as_lines(changes):
        doctor.tell(line, indent=4)
    if doctor.confirm(say("Save them in {file}?", file=str(path))):
        saving.save_settings(path, changes)
    else:
        doctor.report(str(path), fault(say("The settings do not match the wiring.")))


def try_piezo(pin: int, machine: Machine, doctor: DoctorDialogue) -> Finding:
    """Play a tune, and ask whether it was heard."""
    doctor.ask(say("Press Enter, and listen to the piezo."))
    with closing(Buzzer(pin, machine)) as buzzer:
        for hertz, seconds in TUNES["hello"]:
            if hertz:
                buzzer.play(hertz)
            time.sleep(seconds)
            buzzer.stop()
    if doctor.confirm(say("Did you hear three rising notes?")):
        return FINE
    return fault(
        say(
            "Wire a passive piezo between GPIO{pin} and ground: an active buzzer has only one"
            " note. For a box with none, write piezo = false in the settings.",
            pin=pin,
        )
    )


def try_display(root: Path, port: str, display: Display, doctor: DoctorDialogue) -> Finding:
    """Number the display's corners, and ask whether they show."""
    with closing(SerialDisplay(located(root, port), display, doctor.translate)) as serial:
        serial.mirror.show(_numbered_corners)
        if not serial.mirror.wait_shown(DISPLAY_TIMEOUT):
            return fault(say("The display does not answer. Check its power, firmware and dialect."))
        if doctor.confirm(say("Does the display show 1, 2, 3 and 4, one in each corner?")):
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
