"""Tests the tray's sensors, magnets and LED strip with a person's help, and finds their wiring."""

import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import product

import click

from companion.cells import cell_name
from companion.config.schema import Changes, Settings
from companion.system.device_checks import TRAY_SILENT
from companion.system.dialogue import Dialogue
from companion.system.doctor.lights import WHITE
from companion.system.findings import FINE, Findings, TrialError, fault
from companion.words.message import Message, say
from hardware.layout import matrix_chain
from hardware.lights import Lights, open_lights
from hardware.machine import Machine
from hardware.tray.driver import INPUTS, Reading, Tray, input_name
from hardware.wiring import ROTATIONS, Wiring

SIDE = 5
CELLS = [cell_name(x, y) for y in range(SIDE) for x in range(SIDE)]
TRAP_TIMEOUT = 10.0
_STAYS_SECONDS = 0.4
"""A trap that is only carried over a cell does not count."""
_STILL_SECONDS = 8.0
_GIVE_UP_AFTER = 2
"""After this many cells with no answer, and none with one, the fault is not in one part."""

TOPIC = say("Tray")
LOST = say("The tray stopped answering. Check its cable, and try again.")
_NOTHING_ANSWERS = say(
    "No sensor feels a trap. Check the sensors' 3.3 V and ground. If the other side of a loose"
    " magnet works, the magnets are all upside down: turn the sensors over."
)
_SETTLED_SECONDS = 2.0
PLAIN = tuple(range(len(CELLS)))
"""With this order, a place in a frame is a place along the strip."""
_GAPS = say(
    "Check the strip's wires at the first dark LED, that it follows the ring, and the sizes of the"
    " matrix and ring in the settings. For a tray with no LEDs, write leds = [] in [tray]."
)
_NO_FIT = say("The strip must run row by row. Check its joints, and try again.")
_COVERED, _OPEN, _FLICKERING, _UNKNOWN = "#", ".", "~", "?"


class TrayWatcher:
    """Reads all of the expanders' inputs, so its readings hold inputs, not cells."""

    def __init__(self, pin: int, machine: Machine) -> None:
        self._woken = threading.Event()
        self.tray = Tray(range(INPUTS), pin, machine, self._woken.set)
        self.reading = Reading(unplugged=True)
        self.flickered: set[int] = set()

    def close(self) -> None:
        """Release the tray."""
        self.tray.close()

    def changes_within(self, seconds: float) -> bool:
        """Wait for a new reading, and return whether one came in time."""
        deadline = self._now() + seconds
        while (now := self._now()) < deadline:
            self._woken.clear()
            if reading := self.tray.read(now):
                self.reading = reading
                self.flickered |= reading.flickering
                return True
            self._sleep(min(self.tray.due, deadline) - now)
        return False

    @property
    def covered(self) -> set[int]:
        """The inputs that feel a magnet."""
        if self.reading.unplugged:
            return set()
        return set(range(INPUTS)) - self.reading.open - self.reading.flickering

    def show(self, inputs: Mapping[int, int], *, again: bool = False) -> None:
        """Print the cells whose `inputs` are known. `again` draws over the last grid."""
        marks = dict.fromkeys(self.covered, _COVERED) | dict.fromkeys(self.reading.open, _OPEN)
        marks |= dict.fromkeys(self.reading.flickering, _FLICKERING)
        cells = [marks.get(inputs.get(cell, -1), _UNKNOWN) for cell in range(SIDE * SIDE)]
        rows = [" ".join([f"  {y + 1}", *cells[y * SIDE : (y + 1) * SIDE]]) for y in range(SIDE)]
        click.echo(f"\x1b[{SIDE + 1}A" * again + "\n".join(["    a b c d e", *rows]))

    def _now(self) -> float:
        return time.monotonic()

    def _sleep(self, seconds: float) -> None:
        self._woken.wait(seconds)


def try_tray(settings: Settings, machine: Machine, dialogue: Dialogue, report: Findings) -> Changes:
    """Test the tray, and return the settings that differ from what was found."""
    tray, wiring, faults = settings.tray, settings.wiring(), report.faults
    changes: dict[str, list[int]] = {}
    dialogue.ask(say("Sit where the players will. Take every trap off, then press Enter."))
    with ExitStack() as parts:
        watch = parts.enter_context(closing(TrayWatcher(tray.interrupt_pin, machine)))
        lights = order = None
        try:
            _check_line(watch, tray.interrupt_pin, report)
            if wiring.tray_leds:
                plain = replace(wiring, tray_leds=PLAIN)
                lights = parts.enter_context(closing(open_lights(plain, machine)))
                order = find_strip_order(lights, dialogue, report)
            if order and tuple(order) != tray.leds:
                changes["tray.leds"] = order

            def point_at(cell: int) -> None:
                if lights:
                    _light_strip(lights, [order[cell]] if order else [])

            inputs = find_inputs(watch, point_at, dialogue, report)
            if len(inputs) == len(CELLS) and tuple(inputs.values()) != tray.sensors:
                changes["tray.sensors"] = list(inputs.values())
            show_live(watch, inputs, dialogue, report)
        except TrialError as error:
            report.add(TOPIC, fault(error.advice))
    if report.faults == faults:
        report.add(TOPIC, FINE)
    return changes


def _check_line(watch: TrayWatcher, pin: int, report: Findings) -> None:
    watch.changes_within(_SETTLED_SECONDS)
    if watch.reading.unplugged:
        raise TrialError(TRAY_SILENT)
    if watch.tray.is_interrupting:
        advice = say(
            "GPIO{pin} stays low. Wire both expanders' INTA to it, and 4.7 kΩ from there to the"
            " tray's 3.3 V.",
            pin=pin,
        )
        report.add(TOPIC, fault(advice))


def find_inputs(
    watch: TrayWatcher, point_at: Callable[[int], None], dialogue: Dialogue, report: Findings
) -> dict[int, int]:
    """Find each cell's input, as traps are put on a bare tray one by one."""
    stuck = watch.covered
    for number in sorted(stuck):
        advice = say(
            "Input {input} feels a magnet where there is none. Look for a short to ground.",
            input=input_name(number),
        )
        report.add(TOPIC, fault(advice))
    inputs: dict[int, int] = {}
    for place, cell in enumerate(CELLS):
        point_at(place)
        known = stuck | set(inputs.values())
        dialogue.tell(say("Put a new trap on {cell}.", cell=cell))
        found = _trap_put_down(watch, known, dialogue)
        if found is None:
            dialogue.tell(say("Set that trap aside. Try another, one that has worked if you can."))
            found = _trap_put_down(watch, known, dialogue)
            report.add(TOPIC, fault(_dead(cell) if found is None else _upside_down(cell)))
        if found is not None:
            inputs[place] = found
            watch.show(inputs)
        elif not inputs and place + 1 == _GIVE_UP_AFTER:
            raise TrialError(_NOTHING_ANSWERS)
    return inputs


def show_live(
    watch: TrayWatcher, inputs: Mapping[int, int], dialogue: Dialogue, report: Findings
) -> None:
    """Show the sensors while the person moves traps, and report those that flicker."""
    dialogue.tell(
        say("Lift a trap, and slide the others about. This ends when you leave them alone.")
    )
    watch.show(inputs)
    while watch.changes_within(_STILL_SECONDS):
        if watch.reading.unplugged:
            raise TrialError(LOST)
        watch.show(inputs, again=True)
    for place, number in inputs.items():
        if number in watch.flickered:
            advice = say(
                "The sensor of {cell} flickers. Check its joints, and that it lies flat in its"
                " pocket.",
                cell=CELLS[place],
            )
            report.add(TOPIC, fault(advice))


def _trap_put_down(watch: TrayWatcher, known: Collection[int], dialogue: Dialogue) -> int | None:
    if (found := _newly_covered(watch, known, TRAP_TIMEOUT)) is not None:
        return found
    dialogue.ask(say("Nothing yet. Press Enter once the trap is in place."))
    return _newly_covered(watch, known, _STAYS_SECONDS)


def _newly_covered(watch: TrayWatcher, known: Collection[int], timeout: float) -> int | None:
    while True:
        new = watch.covered.difference(known)
        if not watch.changes_within(_STAYS_SECONDS if len(new) == 1 else timeout):
            return new.pop() if len(new) == 1 else None
        if watch.reading.unplugged:
            raise TrialError(LOST)


def _dead(cell: str) -> Message:
    return say(
        "The sensor of {cell} does not answer. Check its three wires, and which way up it lies.",
        cell=cell,
    )


def _upside_down(cell: str) -> Message:
    return say(
        "The first trap that you put on {cell} has its magnet upside down, or has none. Do not"
        " open it: print another.",
        cell=cell,
    )


def _light_strip(lights: Lights, leds: Collection[int]) -> None:
    wiring = lights.wiring
    tray = [WHITE * (led in leds) for led in PLAIN]
    lights.show([0] * wiring.matrix_leds, [0] * wiring.ring_size, tray=tray)


def find_strip_order(lights: Lights, dialogue: Dialogue, report: Findings) -> list[int] | None:
    """Find each cell's place along the strip, from where three of its LEDs are seen."""
    _light_strip(lights, PLAIN)
    if not dialogue.confirm(say("Is an LED lit in each of the 25 cells?")):
        report.add(TOPIC, fault(_GAPS))
        return None
    orders = [
        matrix_chain(Wiring(matrix_size=SIDE, serpentine=back, rotation=turn, mirror=mirror))
        for back, turn, mirror in product((False, True), ROTATIONS, (False, True))
    ]
    for led in (0, SIDE - 1, SIDE):
        _light_strip(lights, [led])
        while (cell := dialogue.ask(say("Which cell is lit?"))) not in CELLS:
            dialogue.tell(say("Type a cell, from a1 (far left) to e5 (near right)."))
        orders = [order for order in orders if order[CELLS.index(cell)] == led]
        if not orders:
            report.add(TOPIC, fault(_NO_FIT))
            return None
    return orders[0]
