"""Chains of several parts. What each setting means is spelled out here by hand."""

import random
from dataclasses import replace

import pytest

from companion.system.doctor.lights import matrix_orders
from hardware.lights import open_lights
from hardware.simulator import Simulator
from hardware.wiring import TRAY_LEDS
from harness.frames import lit, noise, seen, undimmed, written


def place_of(led, **fields):
    """The x and y at which a player sees one LED of a 16×16's chain."""
    string = undimmed(matrix_size=0, ring_size=256)
    really = undimmed(matrix_size=16, ring_size=0, **fields)
    matrix, _ = seen(string, ([], [int(each == led) for each in range(256)]), really=really)
    return divmod(matrix.index(1), 16)[::-1]


@pytest.mark.parametrize(
    ("fields", "places"),
    [
        ({"tiles": 4}, {1: (1, 0), 8: (0, 1), 64: (8, 0), 128: (0, 8), 255: (15, 15)}),
        ({"tiles": 4, "serpentine": True}, {8: (7, 1), 72: (15, 1)}),
        ({"tiles": 4, "tile_serpentine": True}, {64: (8, 0), 128: (8, 8), 192: (0, 8)}),
        ({"tiles": 4, "lower_tiles_turned": True}, {0: (0, 0), 128: (7, 15), 193: (14, 15)}),
        ({"tiles": 4, "tile_rotation": 90}, {0: (7, 0), 1: (7, 1), 64: (15, 0)}),
        ({"tiles": 4, "tile_mirror": True}, {0: (7, 0), 64: (15, 0)}),
        ({"tiles": 4, "rotation": 90}, {0: (15, 0), 64: (15, 8)}),
        ({"tiles": 2, "lower_tiles_turned": True}, {16: (0, 1), 128: (15, 15)}),
        (
            {"tiles": 2, "tile_rotation": 270, "serpentine": True},
            {0: (0, 7), 8: (1, 0), 128: (0, 15)},
        ),
    ],
)
def test_what_each_setting_of_the_tiles_means(fields, places):
    assert {led: place_of(led, **fields) for led in places} == places


@pytest.mark.parametrize("build", ["ws2812", "max7219"])
def test_the_driver_and_the_simulator_agree_on_any_tiling(build):
    orders = list(matrix_orders(undimmed(build=build, matrix_size=16)))
    visible = lit if build == "max7219" else tuple
    for wiring in random.Random(1).sample(orders, 30):
        assert visible(seen(wiring, noise(wiring))) == visible(noise(wiring))


def test_a_row_is_one_digit_on_blocks_whose_digits_are_rows():
    wiring = undimmed(
        build="max7219", matrix_size=16, ring_size=0, tiles=4, tile_rotation=90, tile_mirror=True
    )
    writes, _ = written(wiring, ([0] * 16 + [1] * 16 + [0] * 224, []))
    assert writes[1].hex(" ", 2) == "0200 0200 02ff 02ff"  # The first block's word goes last.


def test_the_hidden_led_the_ring_the_matrix_and_the_tray_follow_each_other():
    wiring = undimmed(
        matrix_size=5, ring_size=8, hidden_leds=1, ring_before_matrix=True, tray_leds=TRAY_LEDS
    )
    simulator, tray = Simulator(), list(range(100, 125))
    lights = open_lights(wiring, simulator)
    lights.show([2] * 25, [1] * 8, tray=tray)
    string = simulator.look(replace(undimmed(), matrix_size=0, ring_size=59)).ring
    assert string[:40] == [0, *[1] * 8, *[2] * 25, 100, 101, 102, 103, 104, 109]
    assert simulator.look(wiring).tray == tray
    lights.show([2] * 25, [1] * 8)
    assert simulator.look(wiring).tray == [0] * 25
