"""The build with no soldering: a Sense HAT, and a gamepad that comes and goes."""

import pytest

from companion.config.saving import save_settings
from hardware.simulator import Simulator
from hardware.wiring import Wiring
from tests.pi import cards, manual
from tests.pi.machine.guest import Guest
from tests.pi.machine.qemu import Parts
from tests.pi.player import SERVICE, SETTINGS, Player, write_settings

STICK, GAMEPAD = "Raspberry Pi Sense HAT Joystick", "Test Gamepad"
STICK_KEYS = {"up": 103, "down": 108, "left": 105, "right": 106, "go": 28}
USB, PLATFORM = 0x03, 0x19
FIRE, SIDEWAYS = 288, 0
USB_SETTINGS = {
    "usb.go": f"key {FIRE} on {GAMEPAD}",
    "usb.left": f"axis {SIDEWAYS}- on {GAMEPAD}",
    "usb.right": f"axis {SIDEWAYS}+ on {GAMEPAD}",
}


class HatPlayer(Player):
    """Looks at the framebuffer from time to time, as no bus carries its frames."""

    def __init__(self, guest):
        super().__init__(guest)
        self.device, self._seen = STICK, []

    def press(self, button):
        if self.device == STICK:
            self.guest.call("move", STICK, "key", STICK_KEYS[button], [1, 0])
        elif button == "go":
            self.guest.call("move", GAMEPAD, "key", FIRE, [1, 0])
        else:
            end = {"left": 0, "right": 255}[button]
            self.guest.call("move", GAMEPAD, "axis", SIDEWAYS, [end, 127])

    def frames(self):
        twin = Simulator()
        twin.framebuffer.write(self.guest.read("/dev/fb1"))
        rows = twin.look(Wiring(build="sense-hat")).matrix
        self._seen.append((self.guest.now(), tuple(colour for row in rows for colour in row)))
        return self._seen

    def resting_picture(self):
        self._seen.clear()  # What was seen before a gap says nothing of what was shown in it.
        return super().resting_picture()

    def plug(self, device):
        parts = (PLATFORM, [*STICK_KEYS.values()], []) if device == STICK else (USB, [FIRE], [0, 1])
        before = self.devices_open()
        self.guest.call("plug", device, *parts)
        self.guest.wait_for(lambda: self.devices_open() > before, f"the service to open {device}")
        self.device = device

    def unplug(self, device):
        before = self.devices_open()
        self.guest.call("unplug", device)
        self.guest.wait_for(lambda: self.devices_open() < before, f"the service to close {device}")

    def devices_open(self):
        files = self.guest.root(f"ls -l /proc/{self.service('MainPID')}/fd", check=False)
        return files.output.count("/dev/input/event")


@pytest.fixture(scope="module")
def guest():
    with Guest(cards.scratch_copy(cards.installed(), __name__), Parts(sense_hat=True)) as guest:
        manual.follow(guest, manual.FROM_SETUP)
        guest.power_on()
        yield guest


@pytest.fixture(scope="module")
def player(guest):
    return HatPlayer(guest)


def test_setup_finds_the_hat_and_the_unprivileged_service_draws_on_its_framebuffer(guest, player):
    assert guest.read("/sys/class/graphics/fb1/name") == b"RPi-Sense FB\n"
    guest.wait_for(player.is_lit, "the matrix")
    assert guest.root(f"ps -o user= {player.service('MainPID')}").output.strip() == "pi"
    assert not any(guest.read("/dev/fb0")), "that is the screen"


def test_the_stick_moves_through_the_menu(guest, player):
    player.plug(STICK)
    first = player.resting_picture()
    player.press("right")
    assert player.resting_picture() != first
    player.press("left")
    assert player.resting_picture() == first
    assert "FAULT" not in guest.user("companion doctor --checks-only").output


def test_a_gamepad_that_is_plugged_in_late_plays_a_move(guest, player, tmp_path):
    (settings := tmp_path / "settings.toml").write_bytes(guest.read(f"/home/pi/{SETTINGS}"))
    save_settings(settings, USB_SETTINGS)
    write_settings(guest, settings.read_text())
    guest.root(f"systemctl restart {SERVICE}")
    guest.wait_for(player.is_lit, "the matrix")
    first = player.resting_picture()
    player.plug(GAMEPAD)
    player.press("right")
    assert player.resting_picture() != first
    player.press("left")
    assert player.resting_picture() == first
    player.play_a_move()


def test_the_game_outlasts_a_gamepad_that_is_pulled_out_with_its_button_down(guest, player):
    process = player.service("MainPID")
    player.resting_picture()
    guest.call("move", GAMEPAD, "key", FIRE, [1])
    player.unplug(GAMEPAD)
    player.plug(GAMEPAD)
    player.resting_picture()
    moves = player.moves()
    player.press("go")
    guest.wait_for(lambda: player.moves() == moves + 1, "a move")
    assert player.service("MainPID") == process
    assert "Traceback" not in player.log()
