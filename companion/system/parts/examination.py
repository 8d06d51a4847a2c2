"""Tests each part in turn, and offers to save what the tests found."""

from contextlib import closing

from companion.config.options import RunOptions
from companion.config.schema import WIRING_KEYS, Changes
from companion.outputs import speech
from companion.system import steps
from companion.system.cures import cure
from companion.system.dialogue import Dialogue
from companion.system.findings import FINE, Findings, blocker, fault
from companion.system.parts import trials
from companion.system.parts.calibration import calibrate
from companion.system.parts.usb_buttons import learn_usb_buttons, try_stick
from companion.system.parts.wired_buttons import try_buttons
from companion.system.serial_port import check_port
from companion.system.sound import try_speech
from companion.words.message import say
from hardware.faults import HardwareError
from hardware.pi import Pi
from hardware.wiring import SENSE_HAT, USUAL_COLOUR_ORDER, Wiring


def examine_parts(options: RunOptions, dialogue: Dialogue, report: Findings) -> None:
    root, settings = options.root, options.settings
    wiring = settings.wiring()

    def offer(changes: Changes) -> None:
        offer_changes(changes, options, dialogue, report)

    try:
        with closing(Pi(root)) as pi:
            seen = calibrate(wiring, pi, dialogue, report)
            offer(wiring_changes(wiring, seen))
            if wiring.build == SENSE_HAT:
                report.add(say("Stick"), try_stick(seen.rotation, pi, dialogue))
            usb = learn_usb_buttons(root, settings, pi, dialogue, report)
            offer(usb)
            if usb.get("buttons.wired", settings.buttons.wired):
                offer(try_buttons(settings.buttons, pi, dialogue, report))
            if settings.sound.piezo:
                report.add(say("Piezo"), trials.try_piezo(settings.sound.piezo_pin, pi, dialogue))
    except HardwareError as error:
        report.add(say("Hardware"), blocker(cure(error, root)))
    if settings.sound.speech and speech.installed():
        report.add(say("Speech"), try_speech(root, dialogue))
    if (port := settings.display.port) and check_port(root, port) is FINE:
        report.add(say("Display"), trials.try_display(root, port, settings.display, dialogue))


def wiring_changes(old: Wiring, new: Wiring) -> Changes:
    """The settings that turn `old` into `new`."""

    def keys(wiring: Wiring) -> Changes:
        order = wiring.colour_order or USUAL_COLOUR_ORDER.get(wiring.build)
        values = {key: getattr(wiring, name) for name, key in WIRING_KEYS.items()}
        return values | {"lights.colour_order": order}

    return {key: value for key, value in keys(new).items() if value != keys(old)[key]}


def offer_changes(
    changes: Changes, options: RunOptions, dialogue: Dialogue, report: Findings
) -> None:
    """Offer them at once, so that stopping at a later test loses nothing."""
    if not changes:
        return
    path = options.settings_path
    step = steps.change_settings(path, changes, say("This box needs other settings:"))
    dialogue.tell(step.summary)
    for line in step.details:
        dialogue.tell(line, indent=4)
    if dialogue.confirm(say("Save them in {file}?", file=str(path))):
        step.take()
    else:
        report.add(str(path), fault(say("The settings do not match the wiring.")))
