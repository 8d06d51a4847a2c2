import random
from contextlib import closing
from dataclasses import replace
from itertools import permutations, product

import pytest

from companion.config.reading import read_settings
from companion.config.saving import save_settings
from companion.system.doctor.command import wiring_changes
from companion.system.doctor.lights import calibrate, matrix_orders
from companion.system.findings import DoctorDialogue
from companion.words.translator import Translator
from hardware import virtual_leds
from hardware.simulator import Simulator
from hardware.wiring import ROTATIONS, TRAY_LEDS, Wiring
from harness.person import Person

MAX_QUESTIONS = 11
"""So that with "Save them?" there are 12."""
ORIENTATIONS = [
    {"rotation": rotation, "mirror": mirror}
    for rotation, mirror in product(ROTATIONS, (False, True))
]
HIDDEN_AND_RING_FIRST = {"hidden_leds": 1, "ring_before_matrix": True}
BIG = {"matrix_size": 16}
CHAINS = {
    "5×5": {"matrix_size": 5},
    "serpentine 5×5": {"matrix_size": 5, "serpentine": True},
    "serpentine 8×8, clocked": {"build": "apa102", "serpentine": True},
    "ring first": {"ring_before_matrix": True, "ring_size": 16},
    "hidden LED": {"hidden_leds": 1},
    "four tiles": BIG | {"tiles": 4} | HIDDEN_AND_RING_FIRST,
    "four tiles in a U": BIG | {"tiles": 4, "tile_serpentine": True, "lower_tiles_turned": True},
    "two halves": BIG | {"tiles": 2, "tile_rotation": 90, "serpentine": True},
    "one block": {"build": "max7219"},
    "digits as rows": BIG
    | {"build": "max7219", "tiles": 4, "tile_rotation": 90, "tile_mirror": True},
}


@pytest.fixture
def calibrated(monkeypatch):
    """What is found for a box that is really wired as `true`, and all that was said."""

    def run(assumed, true, replies=None, spoil=lambda seen: None):
        def look():
            seen = simulator.look(true)
            spoil(seen)
            return seen

        with closing(Simulator()) as simulator:
            person = Person(monkeypatch, look, replies=replies)
            found = calibrate(assumed, simulator, DoctorDialogue(Translator("en")))
            left = simulator.look(true)
        assert not any(map(any, [*left.matrix, left.ring]))
        assert replies or person.questions <= MAX_QUESTIONS
        return found, person.getvalue()

    return run


def effect(wiring):
    """Several settings may describe one box. This tells boxes apart."""
    matrix, ring, _ = virtual_leds.cut_chain(list(range(wiring.chain_length)), wiring)
    if wiring.monochrome and wiring.matrix_size == 16 and wiring.tiles == 1:
        assert not wiring.serpentine
        wiring = replace(wiring, tiles=4)
    return virtual_leds.mounted_matrix(matrix, wiring), virtual_leds.mounted_ring(ring, wiring)


@pytest.mark.parametrize("chain", CHAINS)
def test_each_chain_is_found_in_every_orientation(calibrated, chain):
    for orientation in ORIENTATIONS:
        true = Wiring(**CHAINS[chain], **orientation, ring_first=5)
        found, said = calibrated(Wiring(build=true.build, matrix_size=true.matrix_size), true)
        assert (effect(found), "FAULT" in said) == (effect(true), False)


def test_any_tiling_is_found_whatever_the_settings_said(calibrated):
    orders, chance = list(matrix_orders(Wiring(**BIG))), random.Random(1)
    for _ in range(12):
        wrong, true = chance.sample(orders, 2)
        assert effect(calibrated(wrong, true)[0]) == effect(true)


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_the_way_a_sense_hat_lies_is_found(calibrated, rotation):
    true = Wiring(build="sense-hat", rotation=rotation)
    assert calibrated(Wiring(build="sense-hat", rotation=90), true)[0] == true


def test_right_settings_are_left_as_they_are_written(calibrated):
    true = Wiring(**BIG, tiles=4, tile_rotation=180, rotation=180, hidden_leds=2, faintest=6)
    assert wiring_changes(true, calibrated(true, true)[0]) == {}


@pytest.mark.parametrize("build", ["ws2812", "apa102"])
@pytest.mark.parametrize("order", ["".join(order) for order in permutations("rgb")])
def test_every_colour_order_is_found(calibrated, build, order):
    found, _ = calibrated(
        Wiring(build=build, colour_order="brg"), Wiring(build=build, colour_order=order)
    )
    assert found.colour_order == order


@pytest.mark.parametrize("size", [0, 8, 12, 16, 32, 60])
def test_a_ring_that_is_set_as_24_gets_its_own_size(calibrated, size):
    assumed = Wiring(ring_first=20, tray_leds=TRAY_LEDS)
    found, said = calibrated(assumed, replace(assumed, ring_size=size, ring_first=0))
    assert (found.ring_size, "FAULT" in said) == (size, False)


@pytest.mark.parametrize("count", ["15", "17"])
def test_a_miscounted_ring_is_not_saved(calibrated, count):
    found, said = calibrated(Wiring(), Wiring(ring_size=16), {"Count the LEDs": count})
    assert (found, "Count them again" in said) == (Wiring(), True)


@pytest.mark.parametrize(
    "box",
    [Wiring(matrix_size=0, ring_size=9), Wiring(build="max7219", matrix_size=0)],
    ids=["chained", "plain"],
)
def test_every_first_led_and_direction_of_a_ring_is_found(calibrated, box):
    for first, clockwise in product(range(box.ring_size), (False, True)):
        true = replace(box, ring_first=first, ring_clockwise=clockwise)
        found, _ = calibrated(replace(box, ring_first=3, ring_clockwise=False), true)
        assert (found.ring_first, found.ring_clockwise) == (first, clockwise)


@pytest.mark.parametrize("chain", CHAINS)
def test_what_is_found_survives_the_settings_file(calibrated, tmp_path, chain):
    true, path = Wiring(**CHAINS[chain], rotation=90, ring_first=2), tmp_path / "settings.toml"
    save_settings(path, {"lights.build": true.build, "matrix.size": true.matrix_size})
    assumed = read_settings(path).wiring()
    save_settings(path, wiring_changes(assumed, calibrated(assumed, true)[0]))
    assert effect(read_settings(path).wiring()) == effect(true)


@pytest.mark.parametrize(
    ("least_shown", "brightness", "faintest", "advised"),
    [(1, 0.3, 3, False), (3, 0.3, 3, False), (4, 0.3, 5, False), (5, 0.04, 5, True)],
)
def test_the_floor_is_raised_to_what_the_leds_can_show(
    calibrated, least_shown, brightness, faintest, advised
):
    def spoil(seen):
        for row in seen.matrix:
            row[:] = [led * (max(led.to_bytes(3)) >= least_shown) for led in row]

    box = Wiring(brightness=brightness)
    found, said = calibrated(box, box, spoil=spoil)
    assert (found.faintest, "until brightness" in said) == (faintest, advised)


def test_numbers_that_cannot_be_are_asked_for_again(calibrated):
    answers = iter(["", "9 1", "1", "two", "row 1, column 2", "2,1"])
    found, said = calibrated(Wiring(), Wiring(), {"its row": lambda: next(answers)})
    assert (wiring_changes(Wiring(), found), said.count("That cannot be")) == ({}, 4)


@pytest.mark.parametrize(
    ("build", "replies", "advice"),
    [
        ("ws2812", {"What colours": "Nothing is lit"}, "data enters at the input end"),
        ("ws2812", {"What colours": "7"}, "garbled"),
        ("ws2812", {"what is lit now": "Nothing is lit"}, "as `hidden`"),
        ("ws2812", {"Count the LEDs": "Nothing is lit"}, "one broken LED"),
        ("ws2812", {"its row": "Nothing is lit"}, "one broken LED"),
        ("ws2812", {"its number": "n"}, "one broken LED"),
        ("max7219", {"Which LEDs": "Nothing is lit"}, "data enters at the input end"),
        ("sense-hat", {"Which LEDs": "Nothing is lit"}, "fully onto its header"),
        ("ws2812", {"What colours": "3"}, "No wiring fits"),
        ("ws2812", {"its row": "4 4"}, "No wiring fits"),
        ("ws2812", {"A second LED": "1"}, "No wiring fits"),
        ("ws2812", {"Count the LEDs": "256"}, "need max_milliamps = 396"),
    ],
)
def test_wrong_or_hopeless_answers_change_nothing(calibrated, build, replies, advice):
    assumed = Wiring(build=build, mirror=True, max_milliamps=109)
    found, said = calibrated(assumed, Wiring(build=build, rotation=90), replies)
    assert found == assumed
    assert advice in said.partition("FAULT  Lights")[2]


def test_a_dead_led_is_a_fault_but_the_order_is_still_found(calibrated):
    def spoil(seen):
        seen.matrix[5][5] &= 0xFFFF00

    found, said = calibrated(Wiring(), Wiring(rotation=180), spoil=spoil)
    assert "FAULT  Each LED" in said
    assert found.rotation == 180
