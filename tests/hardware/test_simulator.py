import gc
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hardware.buttons import Buttons
from hardware.buzzer import Buzzer
from hardware.faults import Fault, HardwareError
from hardware.lights import open_lights
from hardware.simulator import Simulator
from hardware.wiring import BUILDS, BUTTON_PINS, Wiring
from harness.frames import flat, noise, undimmed


def test_buttons_report_each_edge_with_no_thread_until_closed():
    simulator, edges, threads = Simulator(), [], set(threading.enumerate())
    buttons = Buttons(BUTTON_PINS, simulator, lambda *edge: edges.append(edge))
    gc.collect()
    assert set(threading.enumerate()) <= threads
    for pin in BUTTON_PINS.values():
        simulator.press(pin)
        simulator.press(pin)
        simulator.release(pin)
    buttons.close()
    buttons.close()
    simulator.press(17)
    assert edges == [(name, is_down) for name in BUTTON_PINS for is_down in (True, False)]


@pytest.mark.parametrize(("pin", "fault"), [(17, Fault.PIN_BUSY), (99, Fault.OTHER)])
def test_buttons_that_cannot_all_open_hold_no_pin(pin, fault):
    simulator = Simulator()
    with pytest.raises(HardwareError, match=f"GPIO{pin}") as raised:
        Buttons({"go": 17, "up": pin}, simulator, print)
    assert raised.value.fault is fault
    Buttons({"go": 17}, simulator, print).close()


@pytest.mark.parametrize(
    ("asked", "heard"),
    [(110, 110), (261.6, 261.6), (1760, 1760), (0, 55), (float("nan"), 55), (1e6, 5000)],
)
def test_the_buzzer_plays_the_nearest_pitch_it_can(asked, heard):
    simulator = Simulator()
    buzzer = Buzzer(26, simulator)
    assert simulator.tone(26) is None
    buzzer.play(asked)
    assert simulator.tone(26) == heard
    buzzer.stop()
    assert simulator.tone(26) is None
    buzzer.play(asked)
    buzzer.close()
    buzzer.play(asked)
    buzzer.close()
    assert simulator.tone(26) is None


def test_simulators_share_no_pins():
    one, other, edges = Simulator(), Simulator(), []
    with (
        closing(Buttons({"one": 17}, one, lambda *edge: edges.append(edge))),
        closing(Buttons({"other": 17}, other, lambda *edge: edges.append(edge))),
    ):
        one.close()
        other.press(17)
    assert edges == [("other", True)]


@pytest.mark.parametrize("build", BUILDS)
def test_leds_that_were_never_written_to_are_dark(build):
    wiring = Wiring(build=build)
    assert flat(Simulator().look(wiring)) == ([0] * 64, [0] * wiring.ring_size)


def test_a_ws2812_on_too_slow_a_clock_turns_white():
    wiring, simulator = Wiring(), Simulator()
    open_lights(wiring, simulator)
    simulator.bus.hz = 2_500_000  # a Pi 4 whose core has idled down to 200 MHz
    assert flat(simulator.look(wiring)) == ([0xFFFFFF] * 64, [0xFFFFFF] * 24)


def test_a_chain_shorter_than_believed_takes_the_first_colours():
    believed, simulator = undimmed(), Simulator()
    matrix, ring = noise(believed)
    open_lights(believed, simulator).show(matrix, ring)
    assert flat(simulator.look(Wiring(matrix_size=5))) == (matrix[:25], matrix[25:49])


def test_another_thread_sees_only_whole_frames():
    wiring, simulator = undimmed(), Simulator()
    frames = [noise(wiring, seed) for seed in (1, 2)]
    lights = open_lights(wiring, simulator)
    lights.show(*frames[0])
    with ThreadPoolExecutor() as pool:
        watching = pool.submit(
            lambda: all(flat(simulator.look(wiring)) in frames for _ in range(999))
        )
        while not watching.done():
            for frame in frames:
                lights.show(*frame)
    assert watching.result()


@pytest.mark.filterwarnings("ignore:Image.Image.getdata")  # pytest would keep one for each frame
@pytest.mark.parametrize("build", ["ws2812", "max7219"])
def test_memory_stays_flat(build):
    wiring, simulator = Wiring(build=build), Simulator()
    lights, buzzer = open_lights(wiring, simulator), Buzzer(26, simulator)
    frames = [noise(wiring, seed) for seed in (1, 2)]

    def memory_after(rounds):
        for count in range(rounds):
            lights.show(*frames[count % 2])
            simulator.release(17)
            simulator.press(17)
            buzzer.play(440)
            buzzer.stop()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        settled = memory_after(100)
        assert memory_after(500) - settled < 20_000
    finally:
        tracemalloc.stop()
