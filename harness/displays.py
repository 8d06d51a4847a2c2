"""Each display at the far end of a real pty. None of them uses the code that drives it.

with open_display("serlcd", (20, 4)) as display:
    ...  # give display.port to a Mirror
    display.wait_for(lambda lines: "Bravo" in lines[0])
"""

import os
import re
import select
import socket
import subprocess
import tempfile
import threading
import tty
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import pyte

from harness import programs
from harness.lcd import Backpack, MatrixOrbital, OpenLcd

FIRMWARE = files("firmware_bridge.pico") / "main.py"
PICO_MODULES = Path(__file__).with_name("pico")
WAIT_SECONDS = 20


class Terminal:
    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self.feed = pyte.ByteStream(self.screen).feed
        self.faults = []
        self.screen.bell = lambda *_: self.faults.append("bell")

    def lines(self):
        return self.screen.display


class Display:
    """`port` is a link, as under /dev/serial/by-id, so it keeps its name when plugged in again."""

    def __init__(self, size):
        self.size = size
        self.changed = threading.Condition()  # held while the model changes
        self._folder = tempfile.TemporaryDirectory()
        self.port = str(Path(self._folder.name, "display"))
        self.plugged = False

    def __enter__(self):
        self.plug()
        return self

    def __exit__(self, *_):
        if self.plugged:
            self.unplug()
        self._folder.cleanup()

    def lines(self):
        """The rows as a person would read them, without trailing spaces."""
        with self.changed:
            return [line.rstrip() for line in self.model.lines()]

    def wait_for(self, predicate, timeout=WAIT_SECONDS):
        """The lines, once `predicate(lines)` holds. It also sees half-drawn screens."""
        with self.changed:
            met = self.changed.wait_for(lambda: predicate(self.lines()), timeout)
            assert met, f"the display still shows {self.lines()}"
            return self.lines()

    def plug(self):
        self._far, self._near = os.openpty()  # holding both ends spares the far one a hang-up
        tty.setraw(self._near)
        self._power_on()
        Path(self.port).symlink_to(os.ttyname(self._near))
        self.plugged = True

    def unplug(self):
        self.plugged = False
        Path(self.port).unlink()
        self._power_off()
        os.close(self._far)
        os.close(self._near)

    def inject(self, data):
        """Put `data` on the wire to the display, as noise would."""
        while data:
            data = data[os.write(self._near, data) :]

    def say(self, data):
        """Put `data` on the wire from the display."""
        os.write(self._far, data)

    def has_unheard_bytes(self):
        return bool(select.select([self._near], [], [], 0)[0])


class OneWayDisplay(Display):
    """`received` holds every byte since it was plugged in."""

    def __init__(self, make_model, size):
        super().__init__(size)
        self._make_model = make_model
        self._stalled = False

    def reset(self):
        """Restart it while the port stays open."""
        with self.changed:
            self.model = self._make_model(self.size)

    def stall(self):
        """Stop reading, until `resume`."""
        self._stalled = True
        os.write(self._stop, b"x")
        self._reader.join()
        os.close(self._stop)
        os.close(self._stopped)

    def fill(self):
        """Leave a stalled display no room at all: a full pty still finds a little, later."""
        os.set_blocking(self._near, False)
        with suppress(BlockingIOError):
            while True:
                os.write(self._near, bytes(1))
        os.set_blocking(self._near, True)

    def has_unread_bytes(self):
        return bool(select.select([self._far], [], [], 0)[0])

    def resume(self):
        self._stalled = False
        self._stopped, self._stop = os.pipe()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _power_on(self):
        self.received = bytearray()
        self.reset()
        self.resume()

    def _power_off(self):
        if not self._stalled:
            self.stall()

    def _read(self):
        while self._stopped not in select.select([self._far, self._stopped], [], [])[0]:
            data = os.read(self._far, 65536)
            with self.changed:
                self.received += data
                self.model.feed(data)
                self.changed.notify_all()


class Pico(Display):
    """The shipped firmware under MicroPython. Only the I2C bus and what is on it are modelled.

    `screens` lists every screen that it finished drawing; `refused` counts failed transfers.
    """

    def __init__(self, size):
        self._micropython = programs.require("micropython")
        self.minds_silence = False
        """Otherwise a test that a busy machine holds up would lose its screen."""
        super().__init__(size)

    def reset(self):
        """Restart the Pico, at `size`, while the port stays open."""
        self._power_off()
        self._power_on()

    def _power_on(self):
        source = FIRMWARE.read_text(encoding="utf-8")
        for name, value in zip(("COLUMNS", "ROWS"), self.size, strict=True):  # as the manual says
            source = re.sub(rf"(?m)^{name} = \d+$", f"{name} = {value}", source)
        if not self.minds_silence:
            source = re.sub(r"(?m)^SILENCE_MS = \d+$", "SILENCE_MS = 3_600_000", source)
        main = Path(self._folder.name, "main.py")
        main.write_text(source, encoding="utf-8")
        self.model = Backpack(self.size)
        self.screens, self.refused = [], 0
        ours, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [self._micropython, "-X", "heapsize=190k", main],  # a Pico's memory
                stdin=self._far,
                stdout=self._far,
                pass_fds=[theirs.fileno()],
                env={"MICROPYPATH": str(PICO_MODULES), "I2C_SOCKET": str(theirs.fileno())},
            )
        self._bus = threading.Thread(target=self._serve_bus, args=[ours], daemon=True)
        self._bus.start()

    def _power_off(self):
        self.process.kill()
        self.process.wait()
        self._bus.join()

    def _serve_bus(self, wire):
        with wire, wire.makefile("r") as requests:
            try:
                for request in requests:
                    idle, kind, address, data = request.split(",")
                    with self.changed:
                        self.model.wait(int(idle))
                        answer = self.model.transfer(kind, int(address), bytes.fromhex(data))
                        self.refused += answer is None
                        if kind == "write" and self.model.wrote_last_cell():
                            self.screens.append(self.lines())
                        self.changed.notify_all()
                    wire.sendall(b"NAK\n" if answer is None else answer.hex().encode() + b"\n")
            except ConnectionError:
                pass  # switched off in the middle of a transfer


ONE_WAY_MODELS = {"ansi": Terminal, "serlcd": OpenLcd, "matrix-orbital": MatrixOrbital}


def open_display(dialect, size=None):
    """A context manager for the display that speaks `dialect`: 80x24 or 16x2 unless told."""
    size = size or ((80, 24) if dialect == "ansi" else (16, 2))
    return Pico(size) if dialect == "bridge" else OneWayDisplay(ONE_WAY_MODELS[dialect], size)
