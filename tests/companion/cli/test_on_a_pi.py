"""The whole program in real time, on a stand-in Pi."""

import json
import math
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from itertools import pairwise, takewhile

import pytest

from companion.errors import UserError
from companion.table.loop import Retry
from companion.words.message import verbatim
from hardware.wiring import Wiring
from harness.command import ON_A_STAND_IN_PI, companion
from harness.stand_in_devices import fit_framebuffer
from harness.stand_in_pi import WIRED_FAULTS, StandInPi
from harness.waiting import eventually


@pytest.fixture
def board(tmp_path):
    with StandInPi(tmp_path / "pi", "pi5") as board:
        board.write("quiet.toml", "sound.speech = false")
        yield board


@contextmanager
def running(board, *arguments, extra=()):
    command = [*ON_A_STAND_IN_PI, board.root, "--config", board.root / "quiet.toml", *arguments]
    with subprocess.Popen(
        command,
        env=board.env() | dict(extra),
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def leds(board):
    seen = board.look(Wiring())
    return [led for row in [*seen.matrix, seen.ring] for led in row]


def cursor_is_lit(board):
    matrix = board.look(Wiring()).matrix
    return matrix[0][0] == 0x001303 != matrix[2][2]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_it_says_where_it_is_and_puts_the_lights_out_when_stopped(board, ending):
    with running(board) as process:
        assert "Raspberry Pi 5" in process.stderr.readline()
        eventually(lambda: any(leds(board)))
        process.send_signal(ending)
        assert (process.wait(120), process.stderr.read()) == (0, "")
    assert not any(leds(board))


def test_a_press_on_the_real_pin_is_a_saved_move(board):
    with running(board, "play", "trap", "--first", "red"):
        eventually(lambda: cursor_is_lit(board))
        eventually(lambda: not cursor_is_lit(board))  # Half a blink outlasts the quiet time.
        board.press(17)
        board.release(17)
        eventually(lambda: not board.look(Wiring()).matrix[2][2])
    assert json.loads(companion("history", "--json").stdout)["games"][0]["moves"] == 1


@pytest.mark.parametrize("fault", WIRED_FAULTS)
def test_hardware_that_cannot_be_opened_is_an_error_and_never_the_simulator(board, fault):
    board.cause(fault)
    with running(board) as process:
        complaint = process.stderr.read()
        assert process.wait(120) == 2
    assert complaint.strip()
    assert "Traceback" not in complaint
    assert "simulator" not in complaint


def test_a_page_that_cannot_be_served_does_not_stop_the_game(board):
    with socket.create_server(("127.0.0.1", 0)) as rival:
        address = f"127.0.0.1:{rival.getsockname()[1]}"
        board.write("quiet.toml", f'sound.speech = false\nweb.address = "{address}"')
        with running(board) as process:
            assert "is in use" in process.stderr.readline()
            assert "web.address" in process.stderr.readline()
            eventually(lambda: any(leds(board)))
        with running(board, "--web", address) as process:
            assert process.wait(120) == 2


def test_it_is_tried_again_ever_less_often_until_it_works():
    failures, told = [UserError(verbatim("no network")) for _ in range(3)], []

    def attempt():
        if failures:
            raise failures.pop()

    retry = Retry(attempt, told.append)
    assert [retry(now) for now in (0, 1, 5, 15, 35, 99)] == [5, 5, 15, 35, math.inf, math.inf]
    assert len(told) == 1


def test_the_pause_between_tries_never_exceeds_a_minute():
    def attempt():
        raise UserError(verbatim("no network"))

    retry, times = Retry(attempt, print), [0]
    for _ in range(2000):
        times.append(retry(times[-1]))
    assert max(later - earlier for earlier, later in pairwise(times)) == 60


_SIGNAL_IN_A_DESTRUCTOR = """
import os, signal, sys
from companion.cli.main import main
from companion.saves.store import SaveStore

class Garbage:
    def __del__(self):
        os.kill(os.getpid(), signal.SIGTERM)
        sum(range(100))

opened = SaveStore.__init__
SaveStore.__init__ = lambda *arguments: (Garbage(), opened(*arguments))[1]
main(sys.argv[1:])
"""


@pytest.mark.parametrize("way", [["--pipe"], ["--simulate", "--web", "127.0.0.1:0"]])
def test_a_signal_during_start_up_is_not_lost_where_python_ignores_exceptions(way):
    command = [sys.executable, "-c", _SIGNAL_IN_A_DESTRUCTOR, *way]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        try:
            assert process.wait(120) == 0
        finally:
            process.kill()


def imported_at_the_start(board):
    with running(board, extra={"PYTHONPROFILEIMPORTTIME": "1"}) as process:
        lines = takewhile(lambda line: "Raspberry Pi 5" not in line, process.stderr)
        return {line.split("|")[-1].strip() for line in lines}


def test_a_sense_hat_imports_no_library_of_the_wired_builds(board):
    fit_framebuffer(board.root)
    board.write("quiet.toml", 'sound.speech = false\nlights.build = "sense-hat"')
    imported = imported_at_the_start(board)
    assert "companion.table.menu.main_page" in imported
    assert imported & {"gpiozero", "luma", "PIL"} == set()


def test_a_wired_box_imports_nothing_for_parts_that_it_lacks(board):
    imported = imported_at_the_start(board)
    unused = {"hardware.sense_hat"}
    unused |= {"hardware.tray", "hardware.simulator", "companion.web", "companion.system", "serial"}
    assert "hardware.lights" in imported
    assert imported & unused == set()


def test_a_box_that_forgets_at_power_off_says_so(board):
    board.write("proc/cmdline", "root=/dev/mmcblk0p2 overlayroot=tmpfs\n")
    with running(board) as process:
        assert "overlay" in process.stderr.readline()


def test_simulate_leaves_the_hardware_alone(board):
    assert "needs a terminal" in companion("--simulate", root=board.root).stderr
    assert board.transfers() == []
