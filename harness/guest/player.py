"""Somebody at the box in the guest, who presses its buttons and watches its lights."""

import base64
import json
import re
import subprocess
import sys
import tempfile
import tomllib
from functools import cache
from pathlib import Path

from hardware import virtual_leds
from hardware.simulator import Simulator
from hardware.wiring import BUTTON_PINS, Wiring
from harness.guest.guest import GuestError
from harness.guest.probe import MATRIX, TRANSFER

SERVICE = "tabletop-companion"
SETTINGS = ".config/tabletop-companion/settings.toml"
SAVES = Path(".local/share/tabletop-companion/games.sqlite3")

BOUNCE = (0.0003, 0.0002, 0.0008, 0.0004, 0.0011, 0.0002)
"""The pauses between the extra closings and openings of a contact."""

STICK, GAMEPAD = "Raspberry Pi Sense HAT Joystick", "Test Gamepad"
FIRE, SIDEWAYS = 288, 0
_STICK_KEYS = {"up": 103, "down": 108, "left": 105, "right": 106, "go": 28}
_USB, _PLATFORM = 0x03, 0x19

_PAUSE_SECONDS = 1.0
"""Longer than the box takes two presses for one."""
_REST_SECONDS = 2.5
"""Longer than any blink, and than any pause in an animation."""


class Player:
    """Knows as little of the menu and the games as a child does, and waits for the lights."""

    def __init__(self, guest, home="/home/pi"):
        self.guest, self.home = guest, home

    def press(self, button, seconds=0.08, bounce=BOUNCE):
        self.guest.call("close_and_open", BUTTON_PINS[button], [*bounce, seconds, *bounce])

    def frames(self, since=0.0):
        """Each frame on the bus, as its time and the colours along the chain."""
        transfers = self.guest.probe.events(TRANSFER, since)
        return [(sent.at, _colours(sent.data, sent.value)) for sent in transfers]

    def is_lit(self):
        frames = self.frames()
        return bool(frames) and any(frames[-1][1])

    def resting_picture(self):
        """Wait until the lights show nothing new. Returns the frames that they blink between."""
        self.guest.wait_for(self.is_lit, "the lights")
        began = self.guest.now()

        def at_rest():
            now, frames = self.guest.now(), self.frames()
            recent = _shown_between(frames, now - _REST_SECONDS, now)
            earlier = _shown_between(frames, now - 1.5 * _REST_SECONDS, now - _REST_SECONDS)
            return now - began >= _REST_SECONDS and recent <= earlier and recent

        return self.guest.wait_for(at_rest, "the lights to come to rest")

    def first_light(self):
        """When the lights first showed something, in seconds after the power came on, or None."""
        return next((at for at, colours in self.frames() if any(colours)), None)

    def settings(self):
        return tomllib.loads(self.guest.read(f"{self.home}/{SETTINGS}").decode())

    def moves(self):
        """As `history` counts them. It runs on a copy here, which is ten times quicker."""
        with tempfile.TemporaryDirectory() as folder:
            saves = self.guest.call("read_database", f"{self.home}/{SAVES}")
            Path(folder, SAVES.name).write_bytes(base64.b64decode(saves))
            command = [sys.executable, "-m", "companion", "history", "--json", "--data", folder]
            history = json.loads(subprocess.check_output(command))
        return sum(game["moves"] for game in history["games"])

    def play_a_move(self):
        """Press the big button until it has led through any menu to a move."""
        self.resting_picture()
        before = self.moves()
        for _ in range(12):
            self.press("go")
            self.guest.sleep(1.5)
            if self.moves() > before:
                return
        raise AssertionError("The big button makes no move")

    def table(self):
        """What a box that serves its page offers, as programs see it."""
        key = self.guest.read(f"{self.home}/{SAVES.with_name('browser-key')}").decode().strip()
        return json.loads(self.guest.call("first_line", 8765, f"/api/events?key={key}"))

    def wait_to_be_offered(self, *choices):
        """Any of these, or else anything. Returns the table."""

        def offering():
            try:
                offered = {*(table := self.table())["choices"]}
            except GuestError:  # The page is not served yet.
                return None
            return table if offered & {*(choices or offered)} else None

        return self.guest.wait_for(offering, f"the box to offer {choices}")

    def move_to(self, choice):
        """Go left until the cursor is there. Returns the table."""
        for _ in range(20):
            self.guest.sleep(_PAUSE_SECONDS)
            if (table := self.wait_to_be_offered(choice))["cursor"] == choice:
                return table
            self.press("left")
        raise AssertionError(f"The cursor never comes to {choice}: {table}")

    def choose(self, choice):
        """Press on it. If that does nothing, hold."""
        before = self.move_to(choice)
        for seconds in (0.08, 2.0):
            self.press("go", seconds)
            self.guest.sleep(_PAUSE_SECONDS)
            if self.table()["choices"] != before["choices"]:
                return
        raise AssertionError(f"{choice} does nothing: {before}")

    def ask_for_a_phone(self):
        """From the first start's questions, or from the menu."""
        for question, answer in ("keep", "go"), ("down", "down"):
            if question in self.wait_to_be_offered(question, "down", "grown-ups")["choices"]:
                self.guest.sleep(_PAUSE_SECONDS)
                self.press(answer)
                self.guest.sleep(_PAUSE_SECONDS)
        self.choose("grown-ups")
        self.choose("phone")

    def words(self):
        """What a serial display would show."""
        return " ".join(" ".join(self.table()["text"]).split())

    def hotspot_on_show(self):
        """Its name and its password."""

        def shown():
            return re.search(r"(Tabletop-\d\d)\D+(\d{4}) (\d{4}) (\d{4})", self.words())

        name, *groups = self.guest.wait_for(shown, "the hotspot's password").groups()
        return name, "".join(groups)

    def service(self, name):
        return self.guest.root(f"systemctl show --value -p {name} {SERVICE}").output.strip()

    def log(self):
        return self.guest.root(f"journalctl --boot --output=cat --unit={SERVICE}").output


class HatPlayer(Player):
    """Plays on a Sense HAT, with its stick or with a gamepad."""

    device = STICK

    def press(self, button, seconds=0.08):
        if self.device == STICK:
            self.guest.call("move", STICK, "key", _STICK_KEYS[button], [1, 0], seconds)
        elif button == "go":
            self.guest.call("move", GAMEPAD, "key", FIRE, [1, 0])
        else:
            end = {"left": 0, "right": 255}[button]
            self.guest.call("move", GAMEPAD, "axis", SIDEWAYS, [end, 127])

    def frames(self, since=0.0):
        """The frames that a program drew, and not the kernel's console."""
        drawn = self.guest.probe.events(MATRIX, since)
        return [(frame.at, _matrix_colours(frame.data)) for frame in drawn if frame.value]

    def plug(self, device):
        keys = [*_STICK_KEYS.values()]
        parts = (_PLATFORM, keys, []) if device == STICK else (_USB, [FIRE, FIRE + 1], [0, 1])
        before = self._devices_open()
        self.guest.call("plug", device, *parts)
        self.guest.wait_for(lambda: self._devices_open() > before, f"the game to open {device}")
        self.device = device

    def unplug(self, device):
        before = self._devices_open()
        self.guest.call("unplug", device)
        self.guest.wait_for(lambda: self._devices_open() < before, f"the game to close {device}")

    def _devices_open(self):
        files = self.guest.root(f"ls -l /proc/{self.service('MainPID')}/fd", check=False)
        return files.output.count("/dev/input/event")


@cache
def _matrix_colours(pixels):
    twin = Simulator()
    twin.framebuffer.write(pixels)
    return tuple(colour for row in twin.look(Wiring(build="sense-hat")).matrix for colour in row)


@cache
def _colours(data, hertz):
    return tuple(virtual_leds.ws2812_chain(data, hertz, Wiring()))


def _shown_between(frames, start, end):
    before = [colours for at, colours in frames if at <= start][-1:]
    return {*before, *(colours for at, colours in frames if start < at <= end)}


def write_settings(guest, text):
    guest.write("/run/settings.toml", text.encode())
    guest.user(f"install -D -m 644 /run/settings.toml {SETTINGS}")


def logged_in(guest):
    return guest.root("loginctl list-users --no-legend").output.split()
