"""The stripboard makes exactly the connections of the reference build's wiring diagrams."""

import re

import pytest

from harness.diagrams import SHIFTER, Diagram
from harness.stripboard import (
    PICTURE,
    fingerprint,
    joined,
    nets,
    place,
    read_layout,
    shifter_pins,
    terminals,
)

LAYOUT = read_layout()
LIGHTS, BUTTONS = Diagram("ws2812"), Diagram("buttons")


def diagram_nets():
    """The ring hangs on the matrix, and the buttons on the Pi, so neither reaches the board."""
    wires = [wire for wire in LIGHTS.wires if wire[1][0] != "Ring"]
    wires += [wire for wire in BUTTONS.wires if wire[1][0] == "Piezo"]
    resistors = LIGHTS.resistors | BUTTONS.resistors
    pairs = [wire for wire in wires if wire not in resistors]
    for (wire, value), fitted in zip(resistors.items(), LAYOUT["resistors"], strict=True):
        assert fitted["value"] == value
        pairs += [(end, ("Resistor", leg)) for end, leg in zip(wire, fitted["legs"], strict=True)]
    grounded = re.findall(r"\d+", LIGHTS.parts["Shifter"]["notes"])
    pairs += [(("Shifter", int(pin)), ("Shifter", SHIFTER.index("GND") + 1)) for pin in grounded]
    value, *across = re.match(
        r"(.+) capacitor\nacross (\w+) and (\w+)", LIGHTS.parts["Matrix"]["notes"]
    ).groups()
    assert LAYOUT["capacitor"]["value"] == value
    pairs += [(("Capacitor", leg), ("Matrix", pin)) for leg, pin in zip("+−", across, strict=True)]
    pairs += [[("Shifter", pin + 1)] for pin in range(len(SHIFTER))]  # Even those left open.
    return set(map(frozenset, joined(pairs)))


def test_every_net_is_the_diagrams():
    assert nets(LAYOUT) == diagram_nets()


@pytest.mark.parametrize("kind", ["cuts", "links"])
def test_a_forgotten_cut_or_link_would_be_noticed(kind):
    def without(forgotten):
        return LAYOUT | {kind: [each for each in LAYOUT[kind] if each != forgotten]}

    harmless = [each for each in LAYOUT[kind] if nets(without(each)) == diagram_nets()]
    # Pins 5 and 10 face each other, and both are grounded.
    assert harmless == {"cuts": ["I10"], "links": []}[kind]


def test_each_hole_is_on_the_board_and_has_one_use():
    holes = [*LAYOUT["cuts"], *(hole for link in LAYOUT["links"] for hole in link)]
    used = [*map(place, holes), *terminals(LAYOUT).values()]
    assert len(used) == len(set(used))
    assert all(0 < strip <= LAYOUT["strips"] and 0 < n <= LAYOUT["holes"] for strip, n in used)


def test_links_are_straight_and_touch_neither_each_other_nor_the_socket():
    columns = [{place(hole)[1] for hole in link} for link in LAYOUT["links"]]
    pins = shifter_pins(LAYOUT)
    under_the_socket = set(range(pins[1][1], pins[14][1] + 1))
    assert len(set().union(*columns) - under_the_socket) == sum(map(len, columns)) == len(columns)


def test_the_picture_was_drawn_from_todays_layout():
    assert fingerprint(LAYOUT) in PICTURE.read_text(encoding="utf-8"), "run `make diagrams`"
