"""The whole visit, on gpiozero's lgpio factory, with a person who looks, listens and presses."""

import os
import sys
import time

import pyte
import pytest

from companion.cli.main import main
from companion.config.options import RunOptions
from companion.config.reading import read_settings
from companion.system.doctor import buttons as presses
from companion.system.doctor import command as trials
from hardware.faults import Fault
from hardware.simulator import Simulator
from hardware.wiring import BUTTON_PINS, Wiring
from harness.person import Person
from harness.stand_in_devices import StandInInput, fit_framebuffer
from harness.stand_in_os import on_every_model

AGREEABLE = dict.fromkeys(
    ["sound now?", "Save them", "Stop it", "Enter, and", "hear", "hello"], "y"
)
UP_AND_DOWN_SWAPPED = BUTTON_PINS | {"up": BUTTON_PINS["down"], "down": BUTTON_PINS["up"]}


@pytest.fixture
def notes(monkeypatch):
    """The piezo's pitch during each of the tune's pauses, which take no time."""
    heard = []

    class Clock:
        monotonic = staticmethod(time.monotonic)

        @staticmethod
        def sleep(_):
            heard.append(sys.modules["lgpio"].pwm[26][0])

    monkeypatch.setattr(trials, "time", Clock)
    return heard


@pytest.fixture
def visit(system, monkeypatch, notes):
    def tap(pin):
        system.press(pin)
        system.release(pin)

    def run(true=None, pins=BUTTON_PINS, replies=None, tap=tap, look=None):
        replies = dict(replies or {})
        replies |= {key: reply for key, reply in AGREEABLE.items() if key not in replies}
        person = Person(
            monkeypatch, look or (lambda: system.look(true or Wiring())), tap, pins, replies
        )
        with pytest.raises(SystemExit) as ended:
            main(system.arguments("doctor"), obj=RunOptions(root=system.root))
        return ended.value.code, person.getvalue()

    return run


@on_every_model
def test_a_crooked_box_is_put_right_and_a_second_visit_finds_nothing(system, visit, notes):
    true = Wiring(serpentine=True, rotation=270, colour_order="rgb", ring_first=3)
    system.set_up("# Léa's box\n[matrix]\nrotation = 90  # a guess\n")
    status, said = visit(true, UP_AND_DOWN_SWAPPED)
    assert status == 0, said
    saved = read_settings(system.settings)
    assert (saved.wiring(), saved.buttons.pins()) == (true, UP_AND_DOWN_SWAPPED)
    assert "# Léa's box" in system.settings.read_text()
    assert "rotation = 270  # a guess" in system.settings.read_text()
    assert len(notes) == 3
    assert notes == sorted(set(notes))
    assert "Hello! Shall we play?" in system.read("run/spoken")
    assert sys.modules["lgpio"].handles == sys.modules["lgpio"].pwm == {}

    status, said = visit(true, UP_AND_DOWN_SWAPPED)
    assert (status, "Save them" in said, system.changes()) == (0, False, [])


def test_nothing_is_saved_without_a_yes(system, visit):
    system.set_up()
    before = system.files()
    status, said = visit(Wiring(mirror=True), replies={"Save them": "n"})
    assert (status, system.files()) == (1, before)
    assert "matrix.mirror = true" in said


def test_a_box_with_one_button_and_no_sound_is_asked_for_no_more(system, visit):
    system.set_up("buttons.only_go = true\n[sound]\npiezo = false\nspeech = false")
    status, said = visit()
    assert (status, said.count("Press "), "hello" in said) == (0, 1, False)


def test_a_button_that_never_answers_is_named(system, visit, monkeypatch):
    monkeypatch.setattr(presses, "PRESS_TIMEOUT", 0)
    system.set_up("buttons.only_go = true\nsound.speech = false")
    status, said = visit(pins={})
    assert status == 1
    assert "No press came from the big button. Wire it between GPIO17" in said


def test_two_buttons_on_one_pin_are_a_fault_and_not_a_setting(system, visit):
    system.set_up()
    status, said = visit(pins=BUTTON_PINS | {"left": 24})
    assert (status, "Save them" in said) == (1, False)
    assert "GPIO24 answered instead of GPIO23" in said


@pytest.mark.parametrize(
    ("question", "advice"), [("hear", "passive piezo"), ("hello", "turn it up")]
)
def test_silence_gets_its_cure(system, visit, question, advice):
    system.set_up()
    status, said = visit(replies={question: "n"})
    assert status == 1
    assert advice in said


@pytest.mark.parametrize(("columns", "status"), [(20, 0), (16, 1)])
def test_the_display_s_corners_show_whether_its_size_is_right(
    system, visit, terminal, columns, status
):
    def corners_are_numbered():
        screen = pyte.Screen(20, 4)
        pyte.ByteStream(screen).feed(os.read(terminal, 65536))
        return [screen.display[y][x] for y in (0, -1) for x in (0, -1)] == list("1234")

    system.set_up(f'[display]\nport = "/dev/serial0"\ncolumns = {columns}\nrows = 4')
    ended, said = visit(replies={"in each corner": corners_are_numbered})
    assert (ended, "columns and rows" in said) == (status, bool(status))


def test_a_fault_that_would_spoil_the_tests_comes_first(system, visit):
    system.set_up()
    system.cause(Fault.SPI_OFF)
    status, said = visit()
    assert (status, "sound now?" in said, system.transfers()) == (1, False, [])


def test_a_fault_that_appears_later_gets_its_cure(system, visit):
    system.set_up()
    status, said = visit(replies={"sound now?": lambda: system.occupy(25) or "y"})
    assert status == 1
    assert "Something else is using a pin (GPIO25" in said


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("state", ["active", "activating"])
@pytest.mark.parametrize(("replies", "status"), [({}, 0), ({"its row": interrupt}, 1)])
def test_the_service_is_paused_and_always_started_again(system, visit, state, replies, status):
    system.set_up()
    system.set(MainPID=1, ActiveState=state)
    system.occupy(17)
    assert visit(replies=replies)[0] == status
    assert [change.split()[1] for change in system.changes()] == ["stop", "start"]
    assert not any(map(any, system.look(Wiring()).matrix))


def test_a_game_in_progress_is_left_alone_if_the_person_says_so(system, visit):
    system.set_up()
    system.set(MainPID=1, ActiveState="active")
    system.occupy(17)
    status, _ = visit(replies={"Stop it": "n"})
    assert (status, system.changes(), system.transfers()) == (0, [], [])


def test_a_ring_of_16_that_is_set_as_24_is_saved(system, visit):
    system.set_up()
    assert visit(Wiring(ring_size=16))[0] == 0
    assert read_settings(system.settings).ring.size == 16


def test_a_sense_hat_that_lies_upside_down_and_a_usb_button_are_saved(system, visit):
    true, node = Wiring(build="sense-hat", rotation=180), fit_framebuffer(system.root)
    keys = {"go": 28, "up": 108, "down": 103, "left": 106, "right": 105, "back": 1}

    def look():
        simulated = Simulator()
        simulated.framebuffer.write(node.read_bytes())
        return simulated.look(true)

    def tap(key):
        (pad if learning else stick).tap(f"key {key}")

    learning = []
    with StandInInput(system.root) as stick, StandInInput(system.root, "Pad", 1) as pad:
        system.set_up('lights.build = "sense-hat"')
        replies = {"on Pad?": lambda: learning.append(True) or "y"}
        status, said = visit(pins=keys, replies=replies, tap=tap, look=look)
    saved = read_settings(system.settings)
    assert (status, saved.wiring(), saved.usb["back"]) == (0, true, "key 1 on Pad"), said
