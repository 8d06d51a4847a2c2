"""Reads the stripboard's layout, and follows its copper."""

import hashlib
import tomllib

from harness.diagrams import DOCS

SOURCE = DOCS / "wiring" / "stripboard.toml"
PICTURE = SOURCE.with_suffix(".svg")


def read_layout():
    return tomllib.loads(SOURCE.read_text(encoding="utf-8"))


def fingerprint(layout):
    """The picture holds this, to show which layout it was drawn from."""
    return hashlib.sha256(repr(layout).encode()).hexdigest()[:16]


def place(hole):
    """A hole's strip and its number along it, both from 1."""
    return ord(hole[0]) - ord("A") + 1, int(hole[1:])


def shifter_pins(layout):
    """The place of each pin. They run down the left and up the right, 0.3 inch apart."""
    strip, left = place(layout["shifter"])
    down = [(strip + n, left) for n in range(7)]
    return dict(enumerate(down + [(row, left + 3) for row, _ in reversed(down)], 1))


def terminals(layout):
    """The place of every leg and outgoing wire. A resistor's legs have their holes as names."""
    found = {("Shifter", pin): at for pin, at in shifter_pins(layout).items()}
    found |= {(wire["part"], wire["pin"]): place(wire["hole"]) for wire in layout["wires"]}
    found |= {("Capacitor", leg): place(layout["capacitor"][leg]) for leg in "+−"}
    legs = (leg for resistor in layout["resistors"] for leg in resistor["legs"])
    return found | {("Resistor", leg): place(leg) for leg in legs}


def joined(pairs):
    """The groups of things that these pairs connect."""
    groups = []
    for pair in map(set, pairs):
        touched = [group for group in groups if group & pair]
        groups = [group for group in groups if not group & pair] + [pair.union(*touched)]
    return groups


def nets(layout):
    """The groups of terminals that copper and links connect."""
    cuts, ends = set(map(place, layout["cuts"])), terminals(layout)
    copper = [
        pair
        for strip in range(1, layout["strips"] + 1)
        for hole in range(1, layout["holes"])
        if not cuts & (pair := {(strip, hole), (strip, hole + 1)})
    ]
    links = [map(place, link) for link in layout["links"]]
    groups = joined([*copper, *links, *ends.items()])
    return {frozenset(group & ends.keys()) for group in groups} - {frozenset()}
