"""Works out how the lights are wired from what a person sees, in 11 questions at most."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import permutations, product
from operator import contains
from typing import Any

from companion.system.advice import RESEAT
from companion.system.findings import FINE, DoctorDialogue, PartTestError, fault, note
from companion.words.message import Message, say
from hardware import power
from hardware.lights import Lights, open_lights
from hardware.machine import Machine
from hardware.wiring import (
    DEFAULT_COLOUR_ORDER,
    LARGEST_RING,
    ROTATIONS,
    SENSE_HAT,
    SMALLEST_RING,
    Wiring,
    matrix_chain,
    matrix_place,
)

WHITE, RED, GREEN = 0xFFFFFF, 0xFF0000, 0x00FF00

NOTHING_LIT = say("nothing is lit")
DARK = say(
    "Check the 5 V and ground wires, the level shifter, that data enters at the input end, and"
    " `build` in the settings."
)
GAPS = say(
    "Check the matrix's size in the settings, then the wires at the first LED that is wrong. In a"
    " chain, one broken LED darkens all those after it."
)
NO_FIT = say(
    "No wiring fits those answers. Check the matrix's size in the settings, and try again."
)

_LETTER_F = ("####", "#", "###", "#", "#")  # It looks different in every order.
_LARGEST_RING_SOLD = 60
_COLOURS = {"r": say("red"), "g": say("green"), "b": say("blue")}
_FAINT_LEVELS = (8, 5, 3, 2, 1)
_SURELY_VISIBLE = 12
_GARBLED = say(
    "The signal is garbled. Check the level shifter and the common ground, shorten the data wire,"
    " and check `build` in the settings. RGBW parts will not do."
)
_EITHER = (False, True)
_WHOLE = {"serpentine": _EITHER, "mirror": _EITHER, "rotation": ROTATIONS}
_HALVES = {"lower_tiles_turned": _EITHER, "tile_mirror": _EITHER, "tile_rotation": ROTATIONS}
_QUARTERS = {"tile_serpentine": _EITHER} | _HALVES
_PLAIN: dict[str, Any] = {"tiles": 1} | {key: of[0] for key, of in (_WHOLE | _QUARTERS).items()}
_FAINT_BLUE = 0x000028
"""The glow of the other LEDs, so that they can be counted through a diffuser."""


def light(
    lights: Lights,
    matrix: Collection[int] = (),
    ring: Collection[int] = (),
    colour: int = WHITE,
    rest_of_matrix: int = 0,
    tray: Collection[int] = (),
) -> None:
    """Light the given LEDs in one colour."""
    lights.show(
        [colour if led in matrix else rest_of_matrix for led in range(lights.wiring.matrix_leds)],
        [colour if led in ring else 0 for led in range(lights.wiring.ring_size)],
        tray=[colour if led in tray else 0 for led in range(len(lights.wiring.tray_leds))],
    )


def ask_numbers(doctor: DoctorDialogue, question: Message, *among: Collection[int]) -> list[int]:
    """Ask for one number out of each of `among`. Raises PartTestError if nothing is lit."""
    nothing = doctor.translate(NOTHING_LIT)
    while (answer := doctor.ask(question)).rstrip(".") not in ("n", nothing, nothing.split()[0]):
        numbers = [int(number) for number in re.findall(r"-?[0-9]{1,4}", answer)]
        if len(numbers) == len(among) and all(map(contains, among, numbers)):
            return numbers
        doctor.tell(say("That cannot be. Look again, or type n if nothing is lit."))
    raise PartTestError(GAPS)


def calibrate(wiring: Wiring, machine: Machine, doctor: DoctorDialogue) -> Wiring:
    """Return the wiring that the person confirms, or else the one that was given."""
    doctor.tell(say("Look at the box from where the players will sit."))
    try:
        found = find_chain(wiring, machine, doctor) if wiring.chained else wiring
        # In the simplest order, a place in a frame is a known LED.
        plain = replace(found, **_PLAIN, ring_first=0, ring_clockwise=True)
        with closing(open_lights(plain, machine)) as lights:
            if not found.chained:
                _test_each_led(lights, doctor)
            if found.matrix_size:
                found = find_matrix_order(found, lights, doctor)
            if found.ring_size:
                found = find_ring_order(found, lights, doctor)
        with closing(open_lights(found, machine)) as lights:
            _confirm(lights, doctor)
    except PartTestError as error:
        (advice,) = error.args
        is_unseated = wiring.build == SENSE_HAT and advice in (DARK, GAPS)
        doctor.report(say("Lights"), fault(RESEAT if is_unseated else advice))
        return wiring
    doctor.report(say("Lights"), FINE)
    return find_faintest(found, machine, doctor) if found.chained else found


def _test_each_led(lights: Lights, doctor: DoctorDialogue) -> None:
    light(lights, range(lights.wiring.matrix_leds), range(lights.wiring.ring_size))
    options = {"all": say("all of them"), "some": say("only some"), "none": NOTHING_LIT}
    lit = doctor.choose(say("Which LEDs are lit?"), options)
    if lit == "none":
        raise PartTestError(DARK)
    advice = RESEAT if lights.wiring.build == SENSE_HAT else GAPS
    doctor.report(say("Each LED"), FINE if lit == "all" else fault(advice))


def _confirm(lights: Lights, doctor: DoctorDialogue) -> None:
    wiring = lights.wiring
    size = wiring.matrix_size
    zoom = size // len(_LETTER_F)  # On a 16×16 it reaches into every tile.
    letter = [
        y * size + x
        for y in range(len(_LETTER_F) * zoom)
        for x in range(len(_LETTER_F[y // zoom]) * zoom)
    ]
    light(lights, letter, range(wiring.ring_size // 4 + 1), RED)
    sights = [
        (size > 0, say("The matrix should show a letter F, upright, from its top left corner.")),
        (wiring.ring_size > 0, say("The ring should be lit from the top round to the right.")),
        (not wiring.monochrome, say("The light should be red.")),
    ]
    doctor.tell(tuple(sight for applies, sight in sights if applies))
    if not doctor.confirm(say("Is that what you see?")):
        raise PartTestError(NO_FIT)


def find_chain(wiring: Wiring, machine: Machine, doctor: DoctorDialogue) -> Wiring:
    """Find a chain's colour order, hidden LEDs, ring size, and which part comes first."""
    with closing(open_lights(_as_one_string(wiring), machine)) as string:
        order = _colour_order(string, doctor)
        light(string, ring=range(string.wiring.ring_size))
        is_whole = doctor.confirm(say("Is every LED lit, and white?"))
        doctor.report(say("Each LED"), FINE if is_whole else fault(GAPS))
        hidden, ring_is_first = _start(wiring, string, doctor)
        size = _ring_size(string, doctor) if wiring.ring_size or ring_is_first else 0
    if not size and (ring_is_first or not wiring.matrix_size):
        raise PartTestError(NO_FIT)
    found = replace(
        wiring,
        colour_order=order,
        hidden_leds=hidden,
        ring_before_matrix=ring_is_first and wiring.matrix_size > 0,
        ring_size=size,
        ring_first=0,
    )
    if (least := power.least_milliamps(found)) > found.max_milliamps:
        raise PartTestError(say("So many LEDs need max_milliamps = {least} or more.", least=least))
    return found


def find_faintest(wiring: Wiring, machine: Machine, doctor: DoctorDialogue) -> Wiring:
    """Find the lowest level at which the LEDs show blue, the hardest colour to see."""
    undimmed = replace(wiring, brightness=1, max_milliamps=100_000, faintest=1)
    leds = [*_FAINT_LEVELS, *[0] * (wiring.leds - len(_FAINT_LEVELS))]  # Far below any cap.
    question = say("Five LEDs should be blue, each fainter than the last. How many can you see?")
    visible = _SURELY_VISIBLE
    with closing(open_lights(undimmed, machine)) as lights, suppress(PartTestError):
        lights.show(leds[: wiring.matrix_leds], leds[wiring.matrix_leds :])
        (seen,) = ask_numbers(doctor, question, range(len(_FAINT_LEVELS) + 1))
        visible = _FAINT_LEVELS[seen - 1] if seen else _SURELY_VISIBLE
    found = replace(wiring, faintest=max(wiring.faintest, visible))
    advice = say("They will not show until brightness or max_milliamps is raised in the settings.")
    doctor.report(
        say("The faintest colours"), FINE if power.floor(found) >= visible else note(advice)
    )
    return found


def _as_one_string(wiring: Wiring) -> Wiring:
    """Treat the chain as one plain string, with room for more LEDs if the cap allows."""
    shortest = wiring.hidden_leds + wiring.leds
    longest = shortest + 1 + max(_LARGEST_RING_SOLD - wiring.ring_size, 0)
    bare = Wiring(build=wiring.build, matrix_size=0, brightness=wiring.brightness)
    lengths = range(longest, wiring.leds - 1, -1)
    strings = (replace(bare, ring_size=n, max_milliamps=wiring.max_milliamps) for n in lengths)
    return next(each for each in strings if power.least_milliamps(each) <= each.max_milliamps)


def _colour_order(string: Lights, doctor: DoctorDialogue) -> str:
    """Send red and green, and deduce the colour order from the colours that are seen."""
    string.show([], [RED if led % 4 else GREEN for led in range(string.wiring.ring_size)])
    options: dict[str, Message] = {
        most + few: say("mostly {most}, with some {few}", most=_COLOURS[most], few=_COLOURS[few])
        for most, few in permutations(_COLOURS, 2)
    }
    options |= {"garbled": say("white, other colours, or flickering"), "dark": NOTHING_LIT}
    seen = doctor.choose(say("What colours are the lights?"), options)
    if seen in ("dark", "garbled"):
        raise PartTestError(DARK if seen == "dark" else _GARBLED)
    (third,) = set("rgb") - set(seen)
    shown_for = dict(zip("rgb", seen + third, strict=True))
    return "".join(shown_for[sent] for sent in DEFAULT_COLOUR_ORDER[string.wiring.build])


def _start(wiring: Wiring, string: Lights, doctor: DoctorDialogue) -> tuple[int, bool]:
    """Ask how many LEDs are hidden at the chain's start, and whether the ring comes next."""
    first = max(wiring.hidden_leds - 1, 0)
    light(string, ring=(first, first + 1))
    options = {
        (first, False): say("two LEDs of the matrix"),
        (first + 1, False): say("one LED of the matrix"),
        (first, True): say("two LEDs of the ring"),
        (first + 1, True): say("one LED of the ring"),
        None: NOTHING_LIT,
    }
    start = doctor.choose(say("On the matrix and the ring, what is lit now?"), options)
    if start is None:
        advice = say("If two LEDs or more are hidden, write how many as `hidden` in the settings.")
        raise PartTestError(advice)
    return start


def _ring_size(string: Lights, doctor: DoctorDialogue) -> int:
    light(string, ring=range(string.wiring.ring_size))
    question = say("Count the LEDs of the ring. How many are there (0 for no ring)?")
    return ask_numbers(doctor, question, [0, *range(SMALLEST_RING, LARGEST_RING + 1)])[0]


def matrix_orders(wiring: Wiring) -> Iterator[Wiring]:
    """Every way in which a matrix of this kind and size may be wired, the simplest first."""
    kinds: list[dict[str, Any]] = [_WHOLE]
    if wiring.build == SENSE_HAT:
        kinds = [{"rotation": ROTATIONS}]
    elif wiring.matrix_size == 16:
        kinds += [] if wiring.monochrome else [{"tiles": [2]} | _HALVES | _WHOLE]
        kinds += [{"tiles": [4]} | _QUARTERS | _WHOLE]
    for kind in kinds:
        for values in product(*kind.values()):
            yield replace(wiring, **_PLAIN | dict(zip(kind, values, strict=True)))


def find_matrix_order(wiring: Wiring, lights: Lights, doctor: DoctorDialogue) -> Wiring:
    """Find the matrix's order, asking each time about the LED that rules out the most."""
    orders, led = [wiring, *matrix_orders(wiring)], 1
    while True:
        x, y = _ask_where(led, lights, doctor)
        orders = [order for order in orders if matrix_place(order, x, y) == led]
        if not orders:
            raise PartTestError(NO_FIT)
        chains = {tuple(matrix_chain(order)) for order in orders}
        if len(chains) == 1:
            return orders[0]
        left_at_worst = [
            max(Counter(chain.index(each) for chain in chains).values())
            for each in range(wiring.matrix_leds)
        ]
        led = left_at_worst.index(min(left_at_worst))


def _ask_where(led: int, lights: Lights, doctor: DoctorDialogue) -> tuple[int, int]:
    wiring = lights.wiring
    glow = 0 if wiring.monochrome else _FAINT_BLUE
    light(lights, matrix=[matrix_chain(wiring).index(led)], rest_of_matrix=glow)
    doctor.tell(say("One LED of the matrix is bright. Count from 1 at the top left."))
    question = say("Type its row and its column, such as 2 5, or n if nothing is lit:")
    side = range(1, wiring.matrix_size + 1)
    row, column = ask_numbers(doctor, question, side, side)
    return column - 1, row - 1


def find_ring_order(wiring: Wiring, lights: Lights, doctor: DoctorDialogue) -> Wiring:
    """Find the ring's top and direction. Its last LED must adjoin its first."""
    size = wiring.ring_size
    light(lights, ring=[0])
    doctor.tell(say("One LED of the ring is lit. Count clockwise, with 0 for the one at the top."))
    (place,) = ask_numbers(
        doctor, say("Type its number, or n if nothing is lit:"), range(-size, size)
    )
    light(lights, ring=[0, size - 1])
    sides = {
        "after": say("just after it, going clockwise"),
        "before": say("just before it"),
        "apart": say("somewhere else"),
        "dark": say("no other LED is lit"),
    }
    side = doctor.choose(say("A second LED of the ring should be lit. Where is it?"), sides)
    if side in ("apart", "dark"):
        advice = say("The ring does not seem to have {size} LEDs. Count them again.", size=size)
        raise PartTestError(advice)
    clockwise = side == "before"
    first = (-place if clockwise else place) % size
    return replace(wiring, ring_first=first, ring_clockwise=clockwise)
