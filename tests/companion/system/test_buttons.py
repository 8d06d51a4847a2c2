"""The doctor and buttons that are not plain: down at rest, on USB, or a Sense HAT's stick."""

import sys
import time
from contextlib import closing

import pytest

from companion.config.reading import read_settings
from companion.config.saving import preview
from companion.config.schema import ButtonSettings
from companion.system.device_checks import check_parts
from companion.system.doctor import buttons as presses
from companion.system.doctor.buttons import learn_usb_buttons, try_buttons, try_stick
from companion.system.findings import FINE, DoctorDialogue, Verdict
from companion.words.translator import Translator
from hardware.pi import import_lgpio
from hardware.simulator import Simulator
from hardware.wiring import BUTTON_PINS, STICK
from harness.person import Person
from harness.rig import ENGLISH, settings_from
from harness.stand_in_devices import GAMEPAD, MEDIA, StandInInput, fit_framebuffer

PAD = {
    "go": "key 288 on Pad",
    "up": "axis 1- on Pad",
    "down": "axis 1+ on Pad",
    "left": "axis 0- on Pad",
    "right": "axis 0+ on Pad",
    "back": "key 1 on Keys",
}
SENSE_HAT = 'lights.build = "sense-hat"\n'


@pytest.fixture
def simulator(monkeypatch):
    monkeypatch.setattr(presses, "PRESS_TIMEOUT", 0)  # Its presses come at once, or never.
    with closing(Simulator()) as simulator:
        yield simulator


def talk(monkeypatch, tap, buttons, replies=None):
    return Person(monkeypatch, None, tap, buttons, replies), DoctorDialogue(Translator("en"))


def tapping(simulator):
    return lambda control: [simulator.inputs.set(control, is_down) for is_down in (True, False)]


def checked(system, settings):
    findings = check_parts(system.root, settings_from(settings))
    return [(each.verdict, ENGLISH(each.advice)) for _, each in findings if each is not FINE]


@pytest.fixture
def grounded(system):
    """The up arrow's pin, GPIO27, is joined to ground."""
    system.set_up()
    import_lgpio()
    system.press(27)
    while sys.modules["lgpio"].levels.get(27) != 0:
        time.sleep(0.01)
    return system


def test_a_button_that_is_down_at_rest_is_named_without_a_question(grounded):
    result = grounded.run("doctor", "--checks-only")
    assert result.exit_code == 1
    assert "the up arrow (GPIO27) is down" in result.output


def test_inverting_puts_it_right_and_inverting_another_does_not(grounded):
    ((verdict, advice),) = checked(grounded, 'buttons.inverted = ["up", "go"]')
    assert (verdict, "the big button (GPIO17) is down" in advice) == (Verdict.FAULT, True)


def test_it_is_named_while_the_service_has_the_pins(system):
    system.set_up()
    system.occupy(17)
    assert [verdict for verdict, _ in checked(system, "")] == [Verdict.NOTE]
    levels = (f"{pin}: ip    pu | {'lo' if pin == 25 else 'hi'} // = input" for pin in range(28))
    system.write("usr/bin/pinctrl", "#!/bin/sh\n" + "".join(f"echo '{line}'\n" for line in levels))
    (system.root / "usr/bin/pinctrl").chmod(0o755)
    assert "the menu button (GPIO25) is down" in checked(system, "")[0][1]


@pytest.mark.parametrize("stuck", [False, True])
def test_a_contact_that_opens_is_inverted_and_one_that_is_stuck_is_a_fault(
    simulator, monkeypatch, stuck
):
    def tap(pin):
        moves = [simulator.press, simulator.release]
        for move in moves if pin != 27 else [] if stuck else moves[::-1]:
            move(pin)

    pin = simulator.pin_factory.pin(27)
    pin.drive_low()
    monkeypatch.setattr(pin, "_set_pull", lambda _: None)  # Or a mock pin would follow its pull-up.
    person, exam = talk(monkeypatch, tap, BUTTON_PINS)
    changes = try_buttons(ButtonSettings(inverted=("go",)), simulator, exam)
    assert changes == ({} if stuck else {"buttons.inverted": ["up"]})
    assert ("GPIO27 stays joined to ground" in person.getvalue()) == stuck


@pytest.fixture
def learn(tmp_path, simulator, monkeypatch):
    """The settings once the doctor has learnt these buttons, and how many faults it found."""

    def run(buttons, settings="", wired="n"):
        (path := tmp_path / "settings.toml").write_text(settings)
        replies = {"on Pad, Keys?": "y", "wired buttons": wired}
        _, exam = talk(monkeypatch, tapping(simulator), buttons, replies)
        changes = learn_usb_buttons(tmp_path, read_settings(path), simulator, exam)
        return preview(path, changes), exam.faults

    with (
        StandInInput(tmp_path, STICK, 0),
        StandInInput(tmp_path, "Pad", 1),
        StandInInput(tmp_path, "Keys", 2),
        StandInInput(tmp_path, "Speaker", 3, MEDIA),
    ):
        yield run


@pytest.mark.parametrize("wired", ["y", "n"])
def test_usb_buttons_are_learnt_from_any_devices(learn, wired):
    settings, faults = learn(PAD, wired=wired)
    assert (settings.usb, settings.buttons.wired, faults) == (PAD, wired == "y", 0)


def test_buttons_that_are_not_pressed_are_forgotten(learn):
    settings, _ = learn({"go": PAD["go"]}, '[usb]\ngo = "key 5 on Old"\nback = "key 6 on Old"')
    assert settings.usb == {"go": PAD["go"]}


def test_a_sense_hat_may_have_just_a_menu_button(learn):
    assert learn({"back": PAD["back"]}, SENSE_HAT)[0].usb == {"back": PAD["back"]}


@pytest.mark.parametrize(
    "buttons", [{}, PAD | {"back": PAD["go"]}, {"go": PAD["go"], "up": PAD["up"]}]
)
def test_buttons_that_nobody_could_play_with_are_not_saved(learn, buttons):
    settings, faults = learn(buttons, "buttons.only_go = true")
    assert (settings.usb, faults) == ({}, 1)


@pytest.mark.parametrize(("rotation", "works"), [(180, True), (0, False)])
def test_the_stick_is_tried_the_way_that_the_hat_lies(simulator, monkeypatch, rotation, works):
    keys = {"go": 28, "up": 108, "down": 103, "left": 106, "right": 105}
    upside_down = {button: f"key {key} on {STICK}" for button, key in keys.items()}
    _, exam = talk(monkeypatch, tapping(simulator), upside_down)
    assert (try_stick(rotation, simulator, exam) is FINE) == works


def test_a_missing_usb_device_is_a_fault_only_with_no_other_buttons(system):
    system.set_up()
    usb = 'usb.go = "key 1 on Pad"\n'
    assert [verdict for verdict, _ in checked(system, usb)] == [Verdict.NOTE]
    assert checked(system, usb + "buttons.wired = false")[0][0] is Verdict.FAULT
    with StandInInput(system.root, "Pad"):
        assert checked(system, usb) == []


def test_a_gamepad_under_another_name_is_no_fault(system):
    system.set_up()
    with StandInInput(system.root, "Wireless Pad", keys=GAMEPAD):
        found = checked(system, 'usb.go = "key 304 on Pad"\nbuttons.wired = false')
    assert [verdict for verdict, _ in found] == [Verdict.NOTE]


def test_no_buttons_are_learnt_on_a_speaker(tmp_path, simulator, monkeypatch):
    person, exam = talk(monkeypatch, None, {})
    with StandInInput(tmp_path, "Speaker", keys=MEDIA):
        assert learn_usb_buttons(tmp_path, settings_from(""), simulator, exam) == {}
    assert person.getvalue() == ""


def test_a_sense_hat_is_checked_and_stays_dark(system):
    assert [verdict for verdict, _ in checked(system, SENSE_HAT)] == [
        Verdict.BLOCKER,
        Verdict.FAULT,
    ]
    node = fit_framebuffer(system.root)
    with StandInInput(system.root):
        assert (checked(system, SENSE_HAT), node.read_text()) == ([], "\n")
