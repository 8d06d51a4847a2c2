"""The doctor's tests of the tray, with a person who does as she is told on a virtual one."""

import random
import re
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from companion.games.trap.rules import CELLS
from companion.system.device_checks import check_expanders, check_tray
from companion.system.doctor import tray as doctor
from companion.system.findings import FINE, DoctorDialogue
from companion.words.translator import Translator
from hardware.simulator import Simulator
from hardware.virtual_tray import VirtualTray
from hardware.wiring import TRAY_LEDS, TRAY_SENSORS, Wiring, matrix_chain
from harness.rig import settings_from


class Builder(DoctorDialogue):
    def __init__(self, monkeypatch, sensors=TRAY_SENSORS, leds=TRAY_LEDS, build="ws2812"):
        super().__init__(Translator("en"))
        self.settings = settings_from(f"tray.fitted = true\nlights.build = '{build}'")
        self.real_wiring = replace(self.settings.wiring(), tray_leds=tuple(leds))
        self.simulator = Simulator()
        self.tray = VirtualTray(self.simulator, sensors, 19)
        self.dead, self.shorted, self.upside_down = set(), set(), set()
        self.sliding, self.pointed_at, self.delay = [], [], 0.2
        self.covered, self.heard, self.now, self._plans = set(), [], 0.0, []
        event = Mock(wait=self._live)
        monkeypatch.setattr(doctor, "time", SimpleNamespace(monotonic=lambda: self.now))
        monkeypatch.setattr(doctor, "threading", SimpleNamespace(Event=lambda: event))

    def examine(self):
        return doctor.try_tray(self.settings, self.simulator, self)

    def lit(self):
        seen = self.simulator.look(self.real_wiring).tray
        return [cell for cell, colour in zip(CELLS, seen, strict=False) if colour]

    def ask(self, question):
        text = self.translate(question)
        if "Take every trap off" in text:
            self._cover(set())
        elif text.startswith("Nothing yet") and self._plans:
            self._cover(self._plans.pop()[1])
        if text.startswith("Is an LED lit"):
            return "y" if len(self.lit()) == 25 else "n"
        return self.lit()[0] if text.startswith("Which cell") else ""

    def tell(self, message="", *, indent=0):
        self.heard.append(text := self.translate(message))
        if match := re.match(r"Put a new trap on (..)", text):
            self._cell = match[1]
            self.pointed_at += self.lit()
            placed = self.covered | {self._cell} - self.upside_down
            self._plans = [(1, self.covered | {"e5"}), (0.2, self.covered), (self.delay, placed)]
        elif text.startswith("Set that trap aside"):
            self._plans = [(1, self.covered | {self._cell})]
        elif text.startswith("Lift a trap"):
            self._plans = [(0.3, set(CELLS) - cells) for cells in self.sliding]

    def _live(self, seconds):
        """Time passes until the doctor wakes, or until she moves a trap."""
        if self._plans:
            delay, covered = self._plans.pop(0)
            if delay <= seconds:
                self.now += delay
                return self._cover(covered)
            self._plans.insert(0, (delay - seconds, covered))
        self.now += seconds + 1e-9
        return None

    def _cover(self, cells):
        self.covered = cells
        felt = cells - self.dead | self.shorted
        self.tray.set_open(place for place, cell in enumerate(CELLS) if cell not in felt)

    def complaints(self):
        return [self.heard[at + 1] for at, text in enumerate(self.heard) if "FAULT" in text]


@pytest.fixture
def builder(monkeypatch):
    return Builder(monkeypatch)


def test_a_tray_wired_as_in_the_guide_needs_no_change_and_is_shown_live(builder, capsys):
    builder.sliding = [{"c3"}, {"a3", "b3", "c3"}, {"a3"}]
    assert (builder.examine(), builder.complaints()) == ({}, [])
    grids = capsys.readouterr().out.split("    a b c d e\n")
    assert grids[1].startswith("  1 # ? ? ? ?\n")
    middle_rows = [grid.splitlines()[2] for grid in grids[-4:]]
    assert middle_rows == ["  3 # # # # #", "  3 # # . # #", "  3 . . . # #", "  3 . # # # #"]


@pytest.mark.parametrize(("rotation", "mirror"), [(90, False), (180, True), (270, False)])
def test_it_finds_how_the_tray_is_turned_and_wired(monkeypatch, rotation, mirror):
    sensors = random.Random(rotation).sample(range(28), 25)
    turned = Wiring(matrix_size=5, rotation=rotation, mirror=mirror, serpentine=not mirror)
    builder = Builder(monkeypatch, sensors, matrix_chain(turned))
    assert builder.examine() == {"tray.leds": matrix_chain(turned), "tray.sensors": sensors}
    assert (builder.complaints(), builder.pointed_at) == ([], list(CELLS))


def test_a_mono_build_has_no_leds_to_find(monkeypatch):
    builder = Builder(monkeypatch, TRAY_SENSORS[::-1], (), "max7219")
    assert builder.examine() == {"tray.sensors": list(TRAY_SENSORS[::-1])}


def test_it_tells_a_magnet_that_is_upside_down_from_a_dead_sensor(builder):
    builder.upside_down, builder.dead = {"b2"}, {"d4"}
    assert builder.examine() == {}
    magnet, sensor = builder.complaints()
    assert "on b2 has its magnet upside down" in magnet
    assert "The sensor of d4 does not answer" in sensor


def test_a_slow_hand_is_no_fault(builder):
    builder.delay = 60
    assert (builder.examine(), builder.complaints()) == ({}, [])


def test_it_gives_up_early_if_every_magnet_is_upside_down(builder):
    builder.dead = set(CELLS)
    builder.examine()
    assert "magnets are all upside down" in builder.complaints()[-1]
    assert "Put a new trap on c1." not in builder.heard


def test_it_names_a_shorted_input_and_a_flickering_sensor(builder):
    builder.shorted, builder.sliding = {"e3"}, [{"b4"}, set()] * 7
    builder.examine()
    assert "Input 0x21 GPA0 feels a magnet" in builder.complaints()[0]
    assert "The sensor of b4 flickers" in builder.complaints()[-1]


def test_it_names_a_broken_interrupt_wire_and_still_tests_the_rest(builder, monkeypatch):
    monkeypatch.setattr(builder.simulator, "release", lambda pin: None)
    assert builder.examine() == {}
    (advice,) = builder.complaints()
    assert advice.startswith("GPIO19 stays low")


def test_it_names_an_unplugged_tray_and_a_missing_expander(builder, tmp_path):
    assert check_expanders(builder.tray) is FINE
    del builder.tray.chips[0x21]
    assert "at 0x21 does not answer" in builder.translate(check_expanders(builder.tray).advice)
    builder.tray.plug(False)
    assert builder.examine() == {}
    silent = [builder.translate(check_tray(tmp_path).advice)]
    assert (
        builder.complaints() == silent == [builder.translate(check_expanders(builder.tray).advice)]
    )
