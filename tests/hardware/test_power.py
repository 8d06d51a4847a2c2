import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.lights import open_lights
from hardware.power import DESIGN_LOAD, gain, idle_milliamps, least_milliamps
from hardware.simulator import Simulator
from hardware.wiring import BUILDS, Wiring
from harness.frames import lit, seen

WHITE = 0xFFFFFF


def channels(frame):
    return b"".join(colour.to_bytes(3) for part in frame for colour in part)


def milliamps(wiring, frame):
    """What LEDs that look like `frame` draw, worked out apart from hardware.power."""
    if wiring.monochrome:
        matrix, ring = frame
        duty = sum(round((colour >> 16) / 255 * 32) / 32 for colour in matrix)
        return 8 * len(matrix) / 64 + 45 / 8 * duty + 4 * sum(map(bool, ring))
    return wiring.leds + sum(channels(frame)) * 20 / 255


def split(wiring, colours):
    return colours[: wiring.matrix_leds], colours[wiring.matrix_leds :]


@st.composite
def wirings(draw):
    build = draw(st.sampled_from(BUILDS))
    mono = build == "max7219"
    wiring = Wiring(
        build=build,
        matrix_size=draw(st.sampled_from([0, 8, 16] if mono else [0, 5, 8, 16])),
        ring_size=8 if mono else draw(st.integers(8, 60)),
        faintest=draw(st.integers(1, 16)),
        brightness=draw(st.just(1.0) | st.floats(0.001, 1)),
    )
    return replace(wiring, max_milliamps=least_milliamps(wiring) + draw(st.integers(0, 1500)))


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    wirings(),
    st.lists(st.sampled_from([0, 0x010101, WHITE]) | st.integers(0, WHITE), min_size=1, max_size=6),
    st.sampled_from([1, 0.5, 0.25]),
)
def test_no_frame_exceeds_the_cap_and_nothing_lit_goes_dark(wiring, palette, level):
    frame = split(wiring, random.Random(0).choices(palette, k=wiring.leds))
    shown = seen(wiring, frame, level)
    assert milliamps(wiring, shown) <= wiring.max_milliamps
    if wiring.monochrome:
        assert lit(shown) == lit(frame)
    else:
        assert list(map(bool, channels(shown))) == list(map(bool, channels(frame)))


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("size", [8, 16])
def test_a_steady_light_does_not_pump_up_to_the_design_load(build, size):
    wiring = Wiring(build=build, matrix_size=size, brightness=1.0)
    most = int(DESIGN_LOAD * (wiring.matrix_leds if wiring.monochrome else wiring.leds))
    steady = {
        seen(wiring, split(wiring, [WHITE] * count + [0] * (wiring.leds - count)))[0][0]
        for count in (1, 2, most // 2, most)
    }
    assert len(steady) == 1


def test_full_white_uses_most_of_the_cap():
    wiring = Wiring()
    assert 470 < milliamps(wiring, seen(wiring, split(wiring, [WHITE] * 88))) <= 500


def test_the_gain_of_the_reference_build():
    assert idle_milliamps(Wiring()) == 88
    assert gain(Wiring()) == pytest.approx((500 - 88) / (0.4 * 88 * 60))
    assert gain(Wiring(max_milliamps=4000)) == 0.3


@pytest.mark.parametrize(
    ("build", "reds"), [("ws2812", [49, 24, 12, 0]), ("max7219", [71, 23, 7, 0])]
)
def test_each_level_of_the_dimmer_shows(build, reds):
    wiring = Wiring(build=build)
    frame = split(wiring, [0xFF0000] + [0] * (wiring.leds - 1))
    assert [seen(wiring, frame, level)[0][0] >> 16 for level in (1, 0.5, 0.25, 0)] == reds


def test_a_cap_that_cannot_be_kept_is_refused():
    with pytest.raises(ValueError, match="max_milliamps must be at least 346"):
        open_lights(Wiring(matrix_size=16, max_milliamps=345), Simulator())


@pytest.mark.parametrize("level", [1, 0.25])
@pytest.mark.parametrize(
    ("colour", "raised"), [(0x080500, 0x030200), (0x000004, 0x000003), (0x010101, 0x030303)]
)
def test_a_faint_colour_is_raised_to_the_floor_and_keeps_its_hue(colour, raised, level):
    assert seen(Wiring(), ([colour] * 64, [0] * 24), level)[0] == [raised] * 64


def test_the_floor_holds_in_a_frame_that_the_cap_dims():
    wiring = Wiring(faintest=8)
    shown = seen(wiring, ([0x000001] + [WHITE] * 63, [WHITE] * 24))
    assert shown[0][0] == 8
    assert milliamps(wiring, shown) <= 500


def test_the_floor_gives_way_to_the_lowest_cap():
    wiring = Wiring(max_milliamps=109, faintest=16)
    assert seen(wiring, ([0x010101] * 64, [0x010101] * 24))[1] == [0x010101] * 24


def test_a_dim_colour_stays_brighter_than_the_floor_at_the_lowest_dimmer_level():
    empty_place, filled_place = 0x050000, 0x590000
    matrix, _ = seen(Wiring(), ([empty_place, filled_place] * 32, [0] * 24), 0.25)
    assert matrix[:2] == [0x030000, 0x050000]
