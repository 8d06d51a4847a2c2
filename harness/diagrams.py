"""Reads the wiring diagrams, and follows their wires."""

import re
from pathlib import Path

import yaml

DOCS = Path(__file__).parents[1] / "docs"
DIAGRAMS = sorted(path.stem for path in (DOCS / "wiring").glob("*.yml"))
# The 74AHCT125's datasheet: a gate copies A to Y while its OE is low.
SHIFTER = ("1OE", "1A", "1Y", "2OE", "2A", "2Y", "GND", "3Y", "3A", "3OE", "4Y", "4A", "4OE", "VCC")


class Diagram:
    def __init__(self, name):
        source = yaml.safe_load((DOCS / "wiring" / f"{name}.yml").read_text(encoding="utf-8"))
        self.parts = source["connectors"]
        self.wires = []
        self.resistors = {}
        """The value of the resistor in each wire that has one."""
        for start, cable, end in source["connections"]:
            wires = list(zip(self._ends(start), self._ends(end), strict=True))
            self.wires += wires
            if value := re.search(r"\d+ Ω", source["cables"][next(iter(cable))].get("type", "")):
                self.resistors |= dict.fromkeys(wires, value[0])

    @staticmethod
    def _ends(connection):
        ((part, pins),) = connection.items()
        return [(part, pin) for pin in pins]

    def labels(self, part):
        pins = self.parts[part]["pins"]
        return dict(zip(pins, self.parts[part].get("pinlabels", [None] * len(pins)), strict=True))

    def source(self, part, pin):
        """The name of the header pin that drives this pin."""
        if part == "Pi":
            return self.labels(part)[pin]
        if part == "Shifter" and SHIFTER[pin - 1].endswith("Y"):
            pin = SHIFTER.index(SHIFTER[pin - 1].replace("Y", "A")) + 1
        (start,) = (start for start, end in self.wires if end == (part, pin))
        return self.source(*start)

    def sources(self, part):
        return {pin: self.source(part, pin) for _, (to, pin) in self.wires if to == part}
