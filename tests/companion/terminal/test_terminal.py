"""The simulator in a real pseudo-terminal, read through a terminal emulator."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pyte
import pytest
from blessed.keyboard import Keystroke

from companion.terminal import keys
from companion.terminal.layout import Text
from companion.terminal.screen import panel
from firmware_bridge.screen import Size, width
from hardware.simulator import Seen
from harness.command import COMMAND
from harness.rig import Rig


class Window:
    def __init__(self, far, near, process):
        self.far, self.near, self.process = far, near, process
        self.screen, self.received = pyte.Screen(80, 24), b""
        self.screen.write_process_input = lambda answer: os.write(far, answer.encode())
        self._stream = pyte.ByteStream(self.screen)

    def wait_for(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            if select.select([self.far], [], [], 0.05)[0]:
                data = os.read(self.far, 65536)
                self.received += data
                self._stream.feed(data)

    def read(self, text):
        self.wait_for(lambda: any(text in line for line in self.screen.display))

    def type(self, text):
        time.sleep(0.6)  # A press straight after an animation would not count.
        os.write(self.far, text.encode())


@contextmanager
def window(tmp_path, *arguments, settings="", **variables):
    (tmp_path / "box.toml").write_text(f"sound.speech = false\n{settings}")
    far, near = os.openpty()
    fcntl.ioctl(near, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    environment.pop("NO_COLOR", None)
    environment |= variables
    command = [*COMMAND, "--simulate", "--config", tmp_path / "box.toml", *arguments]
    with subprocess.Popen(
        command, stdin=near, stdout=near, stderr=near, env=environment
    ) as process:
        try:
            yield Window(far, near, process)
        finally:
            process.kill()
            os.close(far)
            os.close(near)


def test_keys_play_and_the_leds_show_in_colour(tmp_path):
    with window(tmp_path, "play", "trap", "--seed", "1") as terminal:
        terminal.read("simulator")
        terminal.read("arrows: move   space: press")
        terminal.read("Lift a trap  ·  c3")
        red, green, blue = bytes.fromhex(terminal.screen.buffer[2][2].fg)
        assert green > 128 > max(red, blue)
        terminal.type("\x1b[C")
        terminal.read("Lift a trap  ·  d3")
        terminal.type(" ")
        terminal.read("Push a trap")
        terminal.read(">White 1")
        terminal.type("m")
        terminal.read("Carry on")
        terminal.type("\x1b[D")
        terminal.read("For grown-ups: keep pressing")
        terminal.type("h")
        terminal.read("Undo: keep pressing")
        terminal.type("h")
        terminal.read("Move taken back")


def test_typing_a_cell_slides_its_trap(tmp_path):
    with window(tmp_path, "play", "trap", "--tray", "--seed", "1") as terminal:
        terminal.read("Lift a trap")
        terminal.type("c3")
        terminal.read("White 1")
        terminal.type("a3")
        terminal.read("White 2")
        terminal.read("3  █  ███ ███ ███ ███")
        terminal.type("e5")
        terminal.read("Cover e5")
        terminal.type("e5")
        terminal.read("Push a trap")


@pytest.mark.parametrize("ending", ["q", signal.SIGINT, signal.SIGTERM])
def test_the_terminal_is_given_back_as_it_was(tmp_path, ending):
    with window(tmp_path) as terminal:
        terminal.read("q: quit")
        assert not termios.tcgetattr(terminal.near)[3] & termios.ECHO
        terminal.type("q") if ending == "q" else terminal.process.send_signal(ending)
        terminal.wait_for(lambda: b"\x1b[?1049l" in terminal.received)
        assert terminal.process.wait(20) == 0
        assert termios.tcgetattr(terminal.near)[3] & termios.ECHO
        assert not terminal.screen.cursor.hidden


@pytest.mark.parametrize("colours", [{}, {"NO_COLOR": "1"}])
def test_a_terminal_in_latin_1_shows_the_lights_and_the_words(tmp_path, colours):
    with window(tmp_path, "play", "trap", PYTHONIOENCODING="iso-8859-1", **colours) as terminal:
        terminal.read("Lift a trap")
        led = terminal.screen.buffer[2][2]
        if colours:
            assert led.data in ":+*#"
        else:
            red, green, blue = bytes.fromhex(led.bg)
            assert green > 128 > max(red, blue)
        assert b"?" not in b"".join(map(str.encode, terminal.screen.display))


def test_keys_still_work_after_bytes_that_are_not_utf_8(tmp_path):
    with window(tmp_path, PYTHONUTF8="1") as terminal:
        terminal.read("q: quit")
        os.write(terminal.far, b"\xff\xe9q")
        terminal.wait_for(lambda: b"\x1b[?1049l" in terminal.received)
        assert (terminal.process.wait(20), b"Error" in terminal.received) == (0, False)


@pytest.mark.parametrize(
    ("arguments", "advice"), [([], "make demo"), (["--web", "127.0.0.1:0"], "See the box: http")]
)
def test_it_says_how_to_see_the_box(tmp_path, arguments, advice):
    with window(tmp_path, *arguments) as terminal:
        terminal.read("q: quit")
        terminal.read(advice)


def test_the_log_shows_under_the_lights(tmp_path):
    with window(tmp_path, "--serial", "/dev/no-display") as terminal:
        terminal.read("q: quit")
        terminal.wait_for(lambda: "/dev/no-display" in terminal.screen.display[-2])


@pytest.mark.parametrize(
    "settings",
    [
        "",
        'display = {port = "loop://", dialect = "serlcd"}',
        'display = {port = "loop://", dialect = "serlcd", columns = 20, rows = 4}'
        "\nmatrix.size = 16",
        'display.port = "loop://"',
    ],
)
def test_everything_fits_80_by_24(tmp_path, settings):
    names = [
        f"--name={each}=Marie-Charlotte {each}" for each in ("pink", "cyan", "orange", "violet")
    ]
    arguments = ["--lang", "fr", "play", "sirene", "--players", "4", *names]
    with window(tmp_path, *arguments, settings=settings) as terminal:
        terminal.read("q : quitter")
        terminal.read("|>M" if "serlcd" in settings else "Marie-Charlotte pink 0+0")
        shown = " ".join(" ".join(terminal.screen.display).split())
        assert ("Afficheur série" in shown) == bool(settings)
        assert "16" in settings or "Marie-Charlotte violet 0+0" in shown


@pytest.mark.parametrize("rows", [8, 12])
def test_long_text_is_wrapped_and_never_cut(rows):
    caption = ["Do you play on your own board, " * 4 + "or on the lights?", "", "李明 " * 20]
    text = Text("Title", caption, ["http://box.local:8765/?key=" + "k" * 16, "q: quit"])
    above, below = text.fitted(Size(77, rows))
    assert " ".join(below).split() == " ".join([*caption, *text.notes]).split()
    assert len(above + below) <= rows
    assert max(map(width, below)) <= 77


@pytest.mark.parametrize("side", [0, 5, 8, 16])
@pytest.mark.parametrize("height", [3, 12, 16])
def test_every_led_has_a_place_at_any_size(side, height):
    matrix = [[1 + y * side + x for x in range(side)] for y in range(side)]
    ring = list(range(1000, 1024))
    drawn = {colour for row in panel(Seen(matrix, ring), height) for _, colour in row}
    assert drawn - {0} == {*range(1, side * side + 1), *ring}


def test_a_key_that_repeats_is_one_hold(monkeypatch):
    with Rig() as rig:
        monkeypatch.setattr(keys, "time", SimpleNamespace(sleep=rig.wait, monotonic=rig.clock.now))
        keyboard = keys.Keys(rig.start("trap").app)
        for _ in range(300):
            keyboard.on_key(Keystroke("h"))
            rig.wait(0.03)
        assert len(rig.log()) == 2
