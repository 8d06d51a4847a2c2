"""docs/builders/tray.md and its diagram agree with the code and the model."""

import re

import pytest

from companion.games.trap.rules import CELLS
from hardware import power
from hardware import tray as expanders
from hardware.wiring import I2C_PINS, TRAY_INTERRUPT_PIN, TRAY_LEDS, TRAY_SENSORS, Wiring
from harness.diagrams import DIAGRAMS, DOCS, Diagram
from harness.rig import settings_from
from harness.tray.model import dimensions

GUIDE = (DOCS / "builders/tray.md").read_text(encoding="utf-8")
DIAGRAM = Diagram("tray")
CHIPS = dict(zip(("First", "Second"), expanders.ADDRESSES, strict=True))


@pytest.mark.parametrize("chip", CHIPS)
def test_each_expander_has_the_drivers_pins_and_address(chip):
    bus = {use.split()[-1]: f"GPIO{pin}" for pin, use in I2C_PINS.items()}
    interrupt = f"GPIO{TRAY_INTERRUPT_PIN}"
    assert DIAGRAM.sources(chip) == {"VDD": "3V3", "VSS": "GND", **bus, "INTA": interrupt}
    (high,) = re.findall("To VDD: (.*)", DIAGRAM.parts[chip]["notes"])
    assert 0x20 + sum(1 << int(bit) for bit in re.findall(r"A(\d)", high)) == CHIPS[chip]
    assert hex(CHIPS[chip]) in DIAGRAM.parts[chip]["type"]


def test_each_switch_is_on_its_default_input():
    wired = {
        cell: f"{CHIPS[chip]:#x} {pin}" for (chip, pin), (_, cell) in DIAGRAM.wires if cell in CELLS
    }
    assert wired == dict(zip(CELLS, map(expanders.input_name, TRAY_SENSORS), strict=True))


def test_the_strip_follows_the_ring_in_its_default_order():
    assert (("Ring", "DOUT"), ("Strip", "DIN")) in DIAGRAM.wires
    ends = re.findall(r"[a-e][1-5]", DIAGRAM.parts["Strip"]["notes"])
    assert [TRAY_LEDS[CELLS.index(cell)] for cell in ends] == [0, 4, 5, 9, 10, 14, 15, 19, 20, 24]


def test_the_tray_takes_no_header_pin_of_any_build():
    others = {pin for name in DIAGRAMS if name != "tray" for pin in Diagram(name).labels("Pi")}
    assert not others & set(DIAGRAM.labels("Pi"))


def test_the_settings_and_the_power_budget():
    (example,) = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
    more = power.idle_milliamps(settings_from(example).wiring()) - power.idle_milliamps(Wiring())
    assert f"| 25 LEDs, dark | 5 V | {more} |" in GUIDE


def test_the_magnet_and_the_pause_are_the_models():
    size = dimensions()
    assert f"discs of {size.magnet_diameter} × {size.magnet_height} mm" in GUIDE
    assert f"once the trap is {size.pause_height} mm high" in GUIDE
