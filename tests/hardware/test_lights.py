import atexit
import gc
import itertools
import weakref
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from hardware.lights import open_lights
from hardware.simulator import Simulator
from hardware.wiring import BUILDS, ROTATIONS, Wiring
from harness.frames import flat, lit, noise, seen, undimmed, written

ORDERS = [
    {"serpentine": serpentine, "rotation": rotation, "mirror": mirror}
    for serpentine, rotation, mirror in itertools.product([False, True], ROTATIONS, [False, True])
]
PANELS = [(b, size) for b in BUILDS for size in (5, 8, 16) if (b, size) != ("max7219", 5)]


def test_ws2812_bytes():
    writes, hz = written(undimmed(matrix_size=0, ring_size=8), ([], [0x80010F] + [0] * 7))
    green, red, blue = "c0" * 7 + "f8", "f8" + "c0" * 7, "c0" * 4 + "f8" * 4
    assert writes == [bytes.fromhex("00" * 240 + green + red + blue + "c0" * 24 * 7 + "00" * 240)]
    assert hz == 6_400_000


def test_apa102_bytes():
    wiring = undimmed(build="apa102", matrix_size=0, ring_size=8)
    writes, _ = written(wiring, ([], [0x112233] + [0] * 7))
    assert writes == [bytes.fromhex("00000000" + "ff332211" + "ff000000" * 7 + "00" * 5)]


def test_max7219_bytes():
    matrix = [0] * 64
    matrix[0] = matrix[2 * 8 + 7] = 0x000001
    writes, hz = written(undimmed(build="max7219", ring_size=0), (matrix, []))
    digits = ["0101", "0200", "0300", "0400", "0500", "0600", "0700", "0804"]
    assert [write.hex() for write in writes] == [*digits, "0b07", "0900", "0f00", "0a0f", "0c01"]
    assert hz == 1_000_000


@pytest.mark.parametrize(("build", "size"), PANELS)
def test_a_panel_looks_right_in_its_own_order_and_in_no_other(build, size):
    wirings = [undimmed(build=build, matrix_size=size, **order) for order in ORDERS]
    frame = noise(wirings[0])
    visible = lit if build == "max7219" else tuple
    for believed in wirings:
        simulator = Simulator()
        with closing(open_lights(believed, simulator)) as lights:
            lights.show(*frame)
            right = [w for w in wirings if visible(flat(simulator.look(w))) == visible(frame)]
        assert right == [believed]


def path_of_chain(size, order):
    """The (x, y) at which a player sees each LED of the chain."""
    frame = (list(range(size * size)), [])
    plain = undimmed(matrix_size=size, ring_size=0)
    matrix, _ = seen(plain, frame, really=replace(plain, **order))
    return tuple(divmod(matrix.index(led), size)[::-1] for led in frame[0])


@pytest.mark.parametrize("size", [5, 8])
def test_the_orders_are_every_corner_direction_and_fold(size):
    forth, ways = list(range(size)), set()
    for lines, along, columns, folds in itertools.product(
        [forth, forth[::-1]], [forth, forth[::-1]], [False, True], [False, True]
    ):
        ways.add(
            tuple(
                (line, place) if columns else (place, line)
                for count, line in enumerate(lines)
                for place in (along[::-1] if folds and count % 2 else along)
            )
        )
    assert len(ways) == 16
    assert {path_of_chain(size, order) for order in ORDERS} == ways


@pytest.mark.parametrize(
    ("order", "first", "second", "sixth"),
    [
        ({}, (0, 0), (1, 0), (0, 1)),
        ({"serpentine": True}, (0, 0), (1, 0), (4, 1)),
        ({"rotation": 90}, (4, 0), (4, 1), (3, 0)),
        ({"mirror": True}, (4, 0), (3, 0), (4, 1)),
        ({"rotation": 90, "mirror": True}, (0, 0), (0, 1), (1, 0)),
    ],
)
def test_what_each_setting_means(order, first, second, sixth):
    path = path_of_chain(5, order)
    assert (path[0], path[1], path[5]) == (first, second, sixth)


@pytest.mark.parametrize("order", ["".join(each) for each in itertools.permutations("rgb")])
def test_colours_go_out_in_the_order_named(order):
    frame = ([], [0x010203] * 8)
    sent = bytes({"r": 1, "g": 2, "b": 3}[colour] for colour in order)
    wiring = undimmed(matrix_size=0, ring_size=8, colour_order=order)
    assert seen(wiring, frame) == frame
    as_sent = seen(wiring, frame, really=replace(wiring, colour_order="rgb"))
    assert as_sent[1][0] == int.from_bytes(sent)
    wiring = replace(wiring, build="apa102")
    assert seen(wiring, frame) == frame
    assert written(wiring, frame)[0][0][5:8] == sent


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.sampled_from(BUILDS), st.sampled_from([0, 8]), st.booleans(), st.data())
def test_a_ring_of_any_size_start_and_direction(build, matrix_size, clockwise, data):
    size = data.draw(st.integers(8, 16 if build == "max7219" else 100))
    first, step = (data.draw(st.integers(0, size - 1)) for _ in "12")
    plain = undimmed(
        build=build, matrix_size=matrix_size, ring_size=size, ring_pins=tuple(range(12, 12 + size))
    )
    wiring = replace(plain, ring_first=first, ring_clockwise=clockwise)
    frame = ([0] * matrix_size**2, [0xFF0000 * (place == step) for place in range(size)])
    assert seen(wiring, frame) == frame
    along_chain = seen(wiring, frame, really=plain)[1].index(0xFF0000)
    assert along_chain == (first + step if clockwise else first - step) % size


@pytest.mark.parametrize("build", BUILDS)
def test_opening_and_closing_both_put_everything_out(build):
    wiring, simulator = Wiring(build=build), Simulator()
    dark = ([0] * 64, [0] * wiring.ring_size)
    crashed = open_lights(replace(wiring, ring_size=0) if wiring.monochrome else wiring, simulator)
    crashed.show([0xFFFFFF] * 64, [0xFFFFFF] * crashed.wiring.ring_size)
    lights = open_lights(wiring, simulator)
    assert flat(simulator.look(wiring)) == dark
    lights.show(*noise(wiring))
    lights.close()
    assert flat(simulator.look(wiring)) == dark
    writes = simulator.bus.writes
    lights.close()
    with pytest.raises(ValueError, match="closed"):
        lights.show(*dark)
    del lights
    gc.collect()
    assert simulator.bus.writes == writes


@pytest.mark.parametrize("build", BUILDS)
def test_closed_lights_leave_nothing_behind(build, monkeypatch):
    simulator, hooks = Simulator(), []
    open_lights(Wiring(build=build), simulator).close()
    monkeypatch.setattr(atexit, "register", hooks.append)
    lights = open_lights(Wiring(build=build), simulator)
    device = weakref.ref(lights._device)
    lights.close()
    del lights
    gc.collect()
    assert (hooks, device()) == ([], None)


def test_a_bus_that_fails_while_closing_still_frees_the_pins():
    wiring, simulator = Wiring(build="max7219"), Simulator()
    lights = open_lights(wiring, simulator)
    lights.show([1] * 64, [1] * 8)

    def fail(_):
        raise OSError("the bus is gone")

    simulator.bus.on_write = fail
    with pytest.raises(OSError, match="gone"):
        lights.close()
    simulator.bus.on_write = None
    assert simulator.look(wiring).ring == [0] * 8
    open_lights(wiring, simulator).close()


@pytest.mark.parametrize("glitch", ["0c00", "0f01", "09ff", "0b00", "0a0f", "0355"])
def test_a_refresh_repairs_any_max7219_register(glitch):
    wiring, simulator = Wiring(build="max7219"), Simulator()
    with closing(open_lights(wiring, simulator)) as lights:
        assert lights.refresh_seconds
        lights.show(*noise(wiring))
        before = simulator.look(wiring)
        simulator.bus.writebytes2(bytes.fromhex(glitch))
        assert simulator.look(wiring) != before
        lights.show(*noise(wiring))
        assert simulator.look(wiring) == before


def test_a_refresh_does_not_flicker():
    wiring, simulator, looks = Wiring(build="max7219", matrix_size=16), Simulator(), []
    with closing(open_lights(wiring, simulator)) as lights:
        lights.show(*noise(wiring))
        before = simulator.look(wiring)
        simulator.bus.on_write = lambda _: looks.append(simulator.look(wiring))
        lights.show(*noise(wiring))
        assert looks == [before] * 13


@pytest.mark.parametrize("build", ["ws2812", "apa102"])
def test_colour_builds_need_no_refresh(build):
    assert open_lights(Wiring(build=build), Simulator()).refresh_seconds is None


@pytest.mark.parametrize(
    ("matrix", "ring", "level", "message"),
    [(63, 25, 1, r"\(64, 24\) colours"), (64, 24, 1.5, "level"), (64, 24, -1, "level")],
)
def test_a_frame_that_does_not_fit_is_refused(matrix, ring, level, message):
    with pytest.raises(ValueError, match=message):
        open_lights(Wiring(), Simulator()).show([0] * matrix, [0] * ring, level)


@pytest.mark.parametrize("build", ["ws2812", "apa102"])
def test_pillow_is_given_bytes_as_bookworms_takes_nothing_else(build, monkeypatch):
    given_types, load = set(), Image.Image.frombytes

    def noting(image, data, *rest):
        given_types.add(type(data))
        load(image, data, *rest)

    monkeypatch.setattr(Image.Image, "frombytes", noting)
    wiring = undimmed(build=build)
    assert seen(wiring, noise(wiring)) == noise(wiring)
    assert given_types == {bytes}
