import queue
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from gpiozero import Device

from hardware.buttons import Buttons
from hardware.buzzer import Buzzer
from hardware.faults import Fault, HardwareError
from hardware.lights import open_lights
from hardware.pi import Pi, find_gpiochip, import_lgpio, import_spidev, pi_model, spi_buffer_bytes
from hardware.wiring import BUILDS, BUTTON_PINS, PIEZO_PIN, Wiring
from harness.frames import flat, lit, noise, undimmed
from harness.stand_in_pi import MODELS, WIRED_FAULTS, StandInPi
from harness.waiting import eventually

PROJECT = Path(__file__).parents[2]


@pytest.fixture
def board(tmp_path):
    with StandInPi(tmp_path) as board:
        yield board


@pytest.fixture
def pi(board):
    with closing(Pi(board.root)) as pi:
        yield pi


def open_box(stack, root, wiring, on_edge=print):
    pi = stack.enter_context(closing(Pi(root)))
    lights = stack.enter_context(closing(open_lights(wiring, pi)))
    stack.enter_context(closing(Buttons(BUTTON_PINS, pi, on_edge)))
    stack.enter_context(closing(Buzzer(PIEZO_PIN, pi)))
    return lights


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("model", MODELS)
def test_every_build_works_on_every_model(tmp_path, model, build):
    wiring, edges = undimmed(build=build), queue.SimpleQueue()
    frame = noise(wiring)
    with StandInPi(tmp_path, model) as board:
        assert pi_model(board.root) == board.name
        with ExitStack() as box:
            lights = open_box(box, board.root, wiring, lambda *edge: edges.put(edge))
            lgpio, spidev = import_lgpio(), import_spidev()
            assert [n.name for n in lgpio.handles.values()] == [f"gpiochip{board.header_chip}"]
            assert [device.mode for device in spidev.opened] == [0]
            lights.show(*frame)
            if wiring.monochrome:
                assert lit(flat(board.look(wiring)))[0] == lit(frame)[0]
                assert [lgpio.levels[pin] for pin in wiring.ring_pins] == frame[1]
            else:
                assert flat(board.look(wiring)) == frame
            board.press(17)
            board.release(17)
            assert [edges.get(timeout=30) for _ in "12"] == [("go", True), ("go", False)]
        assert not any(flat(board.look(wiring))[0])
        assert (lgpio.handles, lgpio.pwm, spidev.opened) == ({}, {}, [])
        assert Device.pin_factory is None


@pytest.mark.parametrize("fault", WIRED_FAULTS)
@pytest.mark.parametrize("model", ["zero2w", "pi4", "pi5"])
def test_each_fault_is_named_and_leaves_nothing_open(tmp_path, model, fault):
    directory = Path.cwd()
    with StandInPi(tmp_path, model) as board:
        board.cause(fault)
        with pytest.raises(HardwareError) as raised, ExitStack() as box:
            open_box(box, board.root, Wiring())
        assert raised.value.fault is fault
        assert raised.value.detail
        assert not getattr(sys.modules.get("lgpio"), "handles", None)
        assert not getattr(sys.modules.get("spidev"), "opened", None)
    assert Path.cwd() == directory


@pytest.mark.parametrize("pin", [25, PIEZO_PIN, 21])
def test_a_busy_pin_is_named_and_can_be_tried_again(board, pi, pin):
    def open_all():
        open_lights(Wiring(build="max7219"), pi).close()
        Buttons(BUTTON_PINS, pi, print).close()
        Buzzer(PIEZO_PIN, pi).close()

    board.occupy(pin)
    with pytest.raises(HardwareError) as raised:
        open_all()
    assert raised.value.fault is Fault.PIN_BUSY
    assert f"GPIO{pin}" in raised.value.detail
    board.write("run/busy-pins", "{}")
    open_all()


def test_a_large_panel_is_refused_until_its_frame_fits_one_transfer(board, pi):
    wiring = Wiring(matrix_size=16)
    frame_bytes = 24 * wiring.leds + 2 * 240  # a reset before the LEDs' bits, and one after
    board.set_spi_buffer(frame_bytes - 1)
    with pytest.raises(HardwareError, match=r"SPI_BUFFER.*7200.*7199"):
        open_lights(wiring, pi)
    assert board.transfers() == []
    board.set_spi_buffer(frame_bytes)
    open_lights(wiring, pi).close()
    assert {(hz, len(data)) for hz, data in board.transfers()} == {(6_400_000, 7200)}


def test_the_buffer_is_the_default_unless_the_kernel_says(board, tmp_path):
    assert spi_buffer_bytes(tmp_path / "elsewhere") == 4096
    board.set_spi_buffer(1 << 20)
    assert spi_buffer_bytes(board.root) == 65535


def test_a_plain_ring_alone_needs_no_spi(board, pi):
    board.cause(Fault.SPI_OFF)
    with closing(open_lights(Wiring(build="max7219", matrix_size=0), pi)) as lights:
        lights.show([], [1] + [0] * 7)
        assert import_lgpio().levels[4] == 1


def test_a_forbidden_chip_that_is_not_the_header_does_not_matter(tmp_path):
    with StandInPi(tmp_path, "pi5-early-kernel") as board:
        (board.root / "dev/gpiochip0").chmod(0o400)
        assert find_gpiochip(board.root) == 4


@pytest.mark.parametrize("mode", [0o500, 0o700])
def test_lgpio_neither_needs_nor_litters_the_working_directory(board, monkeypatch, mode):
    home = board.root / "home"
    home.mkdir(mode)
    monkeypatch.chdir(home)
    Pi(board.root).close()
    assert Path.cwd() == home
    assert list(home.iterdir()) == []


def test_a_failing_listener_does_not_end_input(board, pi, caplog):
    edges = queue.SimpleQueue()

    def listen(name, is_down):
        if is_down:
            raise RuntimeError("a bug")
        edges.put(name)

    with closing(Buttons({"go": 17}, pi, listen)):
        board.press(17)
        board.release(17)
        assert edges.get(timeout=30) == "go"
        assert import_lgpio().debounce == {17: 10_000}
    assert "a bug" in caplog.text


def test_a_silent_piezo_is_low_with_no_timer_running(pi):
    lgpio = import_lgpio()
    with closing(Buzzer(26, pi)) as buzzer:
        assert (lgpio.pwm, lgpio.levels[26]) == ({}, 0)
        buzzer.play(1e9)
        assert lgpio.pwm == {26: (5000, 50)}
        buzzer.stop()
        buzzer.stop()
        eventually(lambda: not lgpio.tx_busy(*lgpio.handles, 26, lgpio.TX_PWM))
        assert lgpio.levels[26] == 0


def test_a_tick_that_is_stopped_before_lgpio_starts_it_is_heard_whole(pi):
    lgpio = import_lgpio()
    with closing(Buzzer(26, pi)) as buzzer:
        buzzer.play(1800)
        buzzer.stop()
        eventually(lambda: not lgpio.tx_busy(*lgpio.handles, 26, lgpio.TX_PWM))
        assert lgpio.pulses(26) >= 22


def test_tones_that_come_faster_than_they_can_be_played_do_not_pile_up(pi):
    with closing(Buzzer(26, pi)) as buzzer:
        for hertz in range(100, 200):
            buzzer.play(hertz)
            buzzer.stop()
        buzzer.play(440)
        assert import_lgpio().pwm == {26: (440, 50)}


@pytest.mark.parametrize("model", [None, b"Pine64 RockPro64\0", b"\xff\xfe"])
def test_other_computers_have_no_model(tmp_path, model):
    if model is not None:
        (tmp_path / "proc/device-tree").mkdir(parents=True)
        (tmp_path / "proc/device-tree/model").write_bytes(model)
    assert pi_model(tmp_path) is None


BOX = """
import pathlib, sys, threading
import hardware.pi, hardware.power, hardware.wiring
assert not {"gpiozero", "luma", "PIL", "lgpio"} & set(sys.modules)
from hardware.buttons import Buttons
from hardware.lights import open_lights
pi, pressed = hardware.pi.Pi(pathlib.Path(sys.argv[1])), threading.Event()
buttons = Buttons({"go": 17}, pi, lambda *_: pressed.set())
lights = open_lights(hardware.wiring.Wiring(), pi)
lights.show([0xFF0000] * 64, [0] * 24)
print("ready", flush=True)
assert pressed.wait(60)
for part in (lights, buttons, pi):
    part.close()
"""


def test_a_whole_process_runs_and_exits_quietly(board):
    with subprocess.Popen(
        [sys.executable, "-c", BOX, board.root],
        cwd=PROJECT,
        env=board.env(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as box:
        assert box.stdout.readline() == "ready\n"
        assert all(flat(board.look(Wiring()))[0])
        board.press(17)
        assert box.communicate(timeout=60)[0] == ""
    assert box.returncode == 0
    assert not any(flat(board.look(Wiring()))[0])


@pytest.mark.skipif(not Path("/dev/shm").exists(), reason="this system has no /dev/shm")
def test_it_opens_when_no_temporary_file_can_be_made_on_the_card(board, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(board.root / "dev/spidev0.0"))
    assert find_gpiochip(board.root) == board.header_chip
