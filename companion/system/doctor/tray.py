"""Tests the tray's sensors, magnets and LED strip with a person's help, and finds their wiring."""

import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace

import click

from companion.config.schema import Changes, Settings
from companion.system.device_checks import TRAY_SILENT
from companion.system.doctor.lights import light, matrix_orders
from companion.system.findings import FINE, DoctorDialogue, PartTestError, fault
from companion.tray.link import CELLS, SIDE
from companion.words.message import Message, say
from hardware.lights import Lights, open_lights
from hardware.machine import Machine
from hardware.tray import INPUTS, Reading, Tray, input_name
from hardware.wiring import Wiring, matrix_chain

_PLACES = {cell: place for place, cell in enumerate(CELLS)}
TRAP_TIMEOUT = 10.0
_STAYS_SECONDS = 0.4
"""How long a trap must stay, so that one carried over a cell does not count."""
_STILL_SECONDS = 8.0
_GIVE_UP_AFTER = 2
"""If the first so many cells all fail to respond, the test stops: the whole tray is at fault."""

TOPIC = say("Tray")
LOST = say("The tray stopped answering. Check its cable, and try again.")
_NOTHING_ANSWERS = say(
    "No sensor feels a trap. Check the sensors' 3.3 V and ground. If the other side of a loose"
    " magnet works, the magnets are all upside down: turn the sensors over."
)
_SETTLED_SECONDS = 2.0
PLAIN = tuple(range(len(CELLS)))
"""The identity order: LED n of a frame is LED n along the strip."""
_GAPS = say(
    "Check the strip's wires at the first dark LED, that it follows the ring, and the sizes of the"
    " matrix and ring in the settings. For a tray with no LEDs, write leds = [] in [tray]."
)
_NO_FIT = say("The strip must run row by row. Check its joints, and try again.")
_COVERED, _OPEN, _FLICKERING, _UNKNOWN = "#", ".", "~", "?"


class TrayWatcher:
    """Watches every input of the expanders. Its readings hold input numbers, not cells."""

    def __init__(self, pin: int, machine: Machine) -> None:
        self._woken = threading.Event()
        self.tray = Tray(range(INPUTS), pin, machine, self._woken.set)
        self.reading = Reading(unplugged=True)
        self.flickered: set[int] = set()

    def close(self) -> None:
        """Release the tray."""
        self.tray.close()

    def changes_within(self, seconds: float, if_unplugged: Message = LOST) -> bool:
        """Wait for a reading, and return whether one came. Raises PartTestError with no tray."""
        deadline, reading = time.monotonic() + seconds, None
        while (now := time.monotonic()) < deadline:
            self._woken.clear()
            if reading := self.tray.read(now):
                self.reading = reading
                self.flickered |= reading.flickering
                break
            self._woken.wait(min(self.tray.due, deadline) - now)
        if self.reading.unplugged:
            raise PartTestError(if_unplugged)
        return reading is not None

    @property
    def covered(self) -> set[int]:
        """The inputs whose sensors detect a magnet."""
        return set(range(INPUTS)) - self.reading.open - self.reading.flickering

    def show(self, inputs: Mapping[int, int], *, again: bool = False) -> None:
        """Print the cells whose `inputs` are known. `again` draws over the last grid."""
        marks = dict.fromkeys(self.covered, _COVERED) | dict.fromkeys(self.reading.open, _OPEN)
        marks |= dict.fromkeys(self.reading.flickering, _FLICKERING)
        cells = [marks.get(inputs.get(cell, -1), _UNKNOWN) for cell in range(SIDE * SIDE)]
        rows = [" ".join([f"  {y + 1}", *cells[y * SIDE : (y + 1) * SIDE]]) for y in range(SIDE)]
        click.echo(f"\x1b[{SIDE + 1}A" * again + "\n".join(["    a b c d e", *rows]))


def try_tray(settings: Settings, machine: Machine, doctor: DoctorDialogue) -> Changes:
    """Test the tray, and return the settings that differ from what was found."""
    tray, wiring, faults = settings.tray, settings.wiring(), doctor.faults
    changes: dict[str, list[int]] = {}
    doctor.ask(say("Sit where the players will. Take every trap off, then press Enter."))
    with ExitStack() as parts:
        watch = parts.enter_context(closing(TrayWatcher(tray.interrupt_pin, machine)))
        lights = order = None
        try:
            _check_line(watch, tray.interrupt_pin, doctor)
            if wiring.tray_leds:
                plain = replace(wiring, tray_leds=PLAIN)
                lights = parts.enter_context(closing(open_lights(plain, machine)))
                order = find_strip_order(lights, doctor)
            if order and tuple(order) != tray.leds:
                changes["tray.leds"] = order

            def point_at(cell: int) -> None:
                if lights:
                    light(lights, tray=[order[cell]] if order else [])

            inputs = find_inputs(watch, point_at, doctor)
            if len(inputs) == len(CELLS) and tuple(inputs.values()) != tray.sensors:
                changes["tray.sensors"] = list(inputs.values())
            show_live(watch, inputs, doctor)
        except PartTestError as error:
            doctor.report(TOPIC, fault(*error.args))
    if doctor.faults == faults:
        doctor.report(TOPIC, FINE)
    return changes


def _check_line(watch: TrayWatcher, pin: int, doctor: DoctorDialogue) -> None:
    watch.changes_within(_SETTLED_SECONDS, TRAY_SILENT)
    if watch.tray.is_interrupting:
        advice = say(
            "GPIO{pin} stays low. Wire both expanders' INTA to it, and 4.7 kΩ from there to the"
            " tray's 3.3 V.",
            pin=pin,
        )
        doctor.report(TOPIC, fault(advice))


def find_inputs(
    watch: TrayWatcher, point_at: Callable[[int], None], doctor: DoctorDialogue
) -> dict[int, int]:
    """Find each cell's input, as traps are put on a bare tray one by one."""
    stuck = watch.covered
    for number in sorted(stuck):
        advice = say(
            "Input {input} feels a magnet where there is none. Look for a short to ground.",
            input=input_name(number),
        )
        doctor.report(TOPIC, fault(advice))
    inputs: dict[int, int] = {}
    for place, cell in enumerate(CELLS):
        point_at(place)
        known = stuck | set(inputs.values())
        doctor.tell(say("Put a new trap on {cell}.", cell=cell))
        found = _wait_for_trap(watch, known, doctor)
        if found is None:
            doctor.tell(say("Set that trap aside. Try another, one that has worked if you can."))
            found = _wait_for_trap(watch, known, doctor)
            doctor.report(
                TOPIC, fault(_silent_cell_advice(cell, another_trap_works=found is not None))
            )
        if found is not None:
            inputs[place] = found
            watch.show(inputs)
        elif not inputs and place + 1 == _GIVE_UP_AFTER:
            raise PartTestError(_NOTHING_ANSWERS)
    return inputs


def show_live(watch: TrayWatcher, inputs: Mapping[int, int], doctor: DoctorDialogue) -> None:
    """Show the sensors while the person moves traps, and report those that flicker."""
    doctor.tell(
        say("Lift a trap, and slide the others about. This ends when you leave them alone.")
    )
    watch.show(inputs)
    while watch.changes_within(_STILL_SECONDS):
        watch.show(inputs, again=True)
    for place, number in inputs.items():
        if number in watch.flickered:
            advice = say(
                "The sensor of {cell} flickers. Check its joints, and that it lies flat in its"
                " pocket.",
                cell=CELLS[place],
            )
            doctor.report(TOPIC, fault(advice))


def _wait_for_trap(
    watch: TrayWatcher, known: Collection[int], doctor: DoctorDialogue
) -> int | None:
    """Wait until one input that is not in `known` detects a magnet, and return it."""
    for timeout in (TRAP_TIMEOUT, _STAYS_SECONDS):
        new = watch.covered.difference(known)
        while watch.changes_within(_STAYS_SECONDS if len(new) == 1 else timeout):
            new = watch.covered.difference(known)
        if len(new) == 1:
            return new.pop()
        if timeout == TRAP_TIMEOUT:
            doctor.ask(say("Nothing yet. Press Enter once the trap is in place."))
    return None


def _silent_cell_advice(cell: str, *, another_trap_works: bool) -> Message:
    if another_trap_works:
        return say(
            "The first trap that you put on {cell} has its magnet upside down, or has none. Do not"
            " open it: print another.",
            cell=cell,
        )
    return say(
        "The sensor of {cell} does not answer. Check its three wires, and which way up it lies.",
        cell=cell,
    )


def find_strip_order(lights: Lights, doctor: DoctorDialogue) -> list[int] | None:
    """Find each cell's place along the strip, from where three of its LEDs are seen."""
    light(lights, tray=PLAIN)
    if not doctor.confirm(say("Is an LED lit in each of the 25 cells?")):
        doctor.report(TOPIC, fault(_GAPS))
        return None
    orders = [matrix_chain(wiring) for wiring in matrix_orders(Wiring(matrix_size=SIDE))]
    hint = say("Type a cell, from a1 (far left) to e5 (near right).")
    for led in (0, SIDE - 1, SIDE):
        light(lights, tray=[led])
        place = doctor.ask_among(say("Which cell is lit?"), _PLACES, hint)
        orders = [order for order in orders if order[place] == led]
        if not orders:
            doctor.report(TOPIC, fault(_NO_FIT))
            return None
    return orders[0]
