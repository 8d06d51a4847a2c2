import math
from functools import cache
from itertools import pairwise, product
from unittest.mock import patch

import pytest

from companion.outputs.flashes import FlashGuard
from hardware import power
from hardware.lights import Lights
from harness.rig import Rig
from harness.tour import take_the_tour


@pytest.fixture(
    scope="module",
    params=[
        "matrix.size = 5",
        "matrix.size = 8",
        "matrix.size = 16",
        'lights.build = "max7219"\nmatrix.size = 8',
    ],
)
def tour(request):
    with Rig(request.param) as rig:
        film = []

        def note(_, matrix, ring, *__):  # Sending 30,000 frames and decoding them would take long.
            film.append((rig.clock.now(), matrix, ring))

        with patch.object(Lights, "show", note):
            take_the_tour(rig)
    return rig.settings.wiring(), film


def test_the_matrix_never_flashes_more_than_three_times_a_second(tour):
    """A flash is a rise and a fall of the matrix's light, each by a fifth of its brightest."""
    _, film = tour
    strength = cache(lambda led: max(led.to_bytes(3)))
    light = [(at, sum(map(strength, matrix))) for at, matrix, _ in film]
    swing, swings = max(level for _, level in light) / 5, []
    extreme, rising = 0, False
    for at, level in light:
        if level > extreme if rising else level < extreme:
            extreme = level
        elif abs(level - extreme) > swing:
            extreme, rising = level, not rising
            swings.append(at)
    assert len(swings) > 100
    assert min(later - earlier for earlier, later in zip(swings, swings[6:], strict=False)) >= 1


def test_no_picture_is_heavy_enough_for_the_cap_to_make_it_pump(tour):
    wiring, film = tour
    if wiring.monochrome:
        assert power.IntensityCap(wiring).intensity(1, 1) == power.IntensityCap(wiring).intensity(
            64, 1
        )
        return
    load = cache(lambda led: sum(led.to_bytes(3)) / 765)
    heaviest = max(sum(map(load, matrix + ring)) for _, matrix, ring in film) / wiring.leds
    assert 0.1 < heaviest <= power.DESIGN_LOAD


@pytest.mark.parametrize("game", ["trap", "sirene", "spinner"])
def test_no_frame_is_sent_twice_in_a_row(game):
    with Rig() as rig:
        writes = []
        rig.start(game).simulator.bus.on_write = writes.append
        rig.wait(60)
        assert writes
        assert all(earlier != later for earlier, later in pairwise(writes))


def test_a_max7219_is_refreshed_every_five_seconds():
    with Rig('lights.build = "max7219"') as rig:
        times = []
        rig.resume().simulator.bus.on_write = lambda _: times.append(round(rig.clock.now(), 3))
        rig.wait(30)
        assert {round(b - a) for a, b in pairwise(sorted(set(times)))} == {5}


@pytest.mark.parametrize("settings", ["matrix.size = 16", "lights.brightness = 0.03"])
def test_a_faint_blue_stays_blue(settings):
    with Rig(settings) as rig:
        rig.start("trap").pick("c3")
        assert rig.look().matrix[1][1] == 0x000002


def most_flashes_in_a_second(film, swing):
    """Of any one colour of any one LED. A flash is a rise by `swing` that follows such a fall."""
    most, times = 0, [at for at, _ in film]
    frames = (
        b"".join(led.to_bytes(3) for row in [*s.matrix, s.ring] for led in row) for _, s in film
    )
    for levels in zip(*frames, strict=True):
        rises, extreme, rising = [], levels[0], levels[0] > swing
        for at, level in zip(times, levels, strict=True):
            if level > extreme if rising else level < extreme:
                extreme = level
            elif abs(level - extreme) > swing:
                extreme, rising = level, not rising
                rises += [at] * rising
        most = max([most, *(sum(at <= later < at + 0.999 for later in rises) for at in rises)])
    return most


@pytest.mark.parametrize("build", ["ws2812", "max7219"])
def test_no_led_flashes_more_than_three_times_a_second_however_a_child_presses(build):
    flashes = []
    for buttons, gap in product([["up"], ["left", "right"], ["go"], ["back"]], [0.06, 0.2]):
        with Rig(f'lights.build = "{build}"') as rig:
            film = rig.start("trap").film()
            for button in (buttons * 14)[:14]:
                rig.tap(button)
                rig.wait(gap)
        flashes.append(most_flashes_in_a_second(film, swing=10))
    assert max(flashes) == 3


def test_an_led_that_was_held_back_catches_up():
    guard = FlashGuard(2, 0)
    for tenth in range(6):
        guard.limit([0xFF0000 * (1 - tenth % 2), 0], tenth / 10)
    assert guard.limit([0xFF0000, 0x0000FF], 0.6) == ([0, 0x0000FF], 1)
    assert guard.limit([0xFF0000, 0x0000FF], 1) == ([0xFF0000, 0x0000FF], math.inf)


def test_leds_that_take_turns_cannot_make_the_matrix_flash_either():
    guard, lit = FlashGuard(4, 4), []
    for step in range(20):
        frame = [0xFFFFFF * (step % 2 == 0 and led == step // 2 % 4) for led in range(4)]
        lit.append(any(guard.limit(frame, step / 20)[0]))
    assert lit.count(True) == 3
