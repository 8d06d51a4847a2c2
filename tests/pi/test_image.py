"""A family's two cards, in order: a Sense HAT with nothing customised, and then a wired build.

Nobody logs in on either.
"""

import hashlib
import json
import subprocess
from contextlib import ExitStack

import pytest

from companion.system.setup import card as layout
from harness.guest import cards
from harness.guest.card import ROOT_START
from harness.guest.guest import PASSWORD, Guest
from harness.guest.phone import HOME_NAME, HOME_PASSWORD
from harness.guest.player import FIRE, GAMEPAD, STICK, HatPlayer, Player, logged_in
from harness.guest.probe import MATRIX
from harness.guest.qemu import Parts
from harness.imager import check_manifest
from tools.image.__main__ import IMAGE_NAME, MANIFEST_NAME

HOME = f"/{layout.HOME}"
NAMES = {"white": "Léa", "red": "Noé"}
WIRED = b"[lights]\r\nbrightness = 0.2\r\n"

# What Raspberry Pi Imager 2 writes for a host name, a user, a time zone and Wi-Fi.
USER_DATA = """#cloud-config
manage_resolv_conf: false
hostname: salon
manage_etc_hosts: true
packages:
- avahi-daemon
apt:
  preserve_sources_list: true
timezone: Europe/Paris
user:
  name: parent
  shell: /bin/bash
  lock_passwd: false
  passwd: "{hashed}"
  sudo: null
"""
NETWORK_CONFIG = f"""network:
  version: 2
  wifis:
    wlan0:
      dhcp4: true
      regulatory-domain: "FR"
      access-points:
        {json.dumps(HOME_NAME)}:
          password: {json.dumps(HOME_PASSWORD)}
      optional: true
"""


@pytest.fixture(scope="module")
def guest():
    """Not yet plugged in."""
    guest = Guest(cards.scratch_copy(cards.image(), __name__), Parts(sense_hat=True))
    with ExitStack() as stack:
        stack.callback(guest.cut_power)
        yield guest


@pytest.fixture(scope="module")
def player(guest):
    return HatPlayer(guest, HOME)


@pytest.fixture(scope="module")
def old_box():
    """What the tests of the first card leave for those of the second."""
    return {}


def in_the_image(request):
    partition = f"{cards.image().image}?offset={ROOT_START}"
    command = ["/usr/sbin/debugfs", "-R", request, partition]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def identity(guest):
    keys = ("/etc/machine-id", "/etc/ssh/ssh_host_ed25519_key.pub", f"/{layout.DATA}/browser-key")
    return [guest.read(key) for key in keys]


def parents_page(guest, action, content=b"{}", kind="application/json"):
    """Do what a button of that page does, from a browser that has the box's key."""
    key = guest.read(f"/{layout.DATA}/browser-key").decode().strip()
    return guest.post(f"http://127.0.0.1:8765/parents/{action}?key={key}", kind, content)


def started(guest, unit):
    """When systemd finished starting it, in seconds after the power came on."""
    shown = guest.root(f"systemctl show --value -p ActiveEnterTimestampMonotonic {unit}")
    return int(shown.output) / 1e6


def test_the_manifest_describes_the_image():
    card = cards.image()
    manifest, packed = (
        json.loads((card.folder / MANIFEST_NAME).read_text()),
        card.folder / IMAGE_NAME,
    )
    check_manifest(manifest)
    (system,) = manifest["os_list"]
    with card.image.open("rb") as image:
        assert system["extract_sha256"] == hashlib.file_digest(image, "sha256").hexdigest()
    assert system["extract_size"] == card.image.stat().st_size
    assert system["image_download_size"] == packed.stat().st_size


def test_the_image_is_sound_and_holds_no_password_key_or_ssh():
    partition = f"{cards.image().image}?offset={ROOT_START}"
    subprocess.run(["/usr/sbin/e2fsck", "-fn", partition], check=True)
    hashes = dict(line.split(":")[:2] for line in in_the_image("cat /etc/shadow").splitlines())
    assert {"root", "pi", layout.USER} <= hashes.keys()
    assert {each[:1] for each in hashes.values()} <= {"!", "*"}
    assert in_the_image("cat /etc/machine-id") == "uninitialized\n"
    assert "ssh_host" not in in_the_image("ls /etc/ssh")
    assert in_the_image(f"ls /{layout.DATA}").count("(") == 3  # ., .. and first-start
    assert "ssh" not in in_the_image("ls /etc/systemd/system/multi-user.target.wants")


def test_the_image_s_first_start_begins_again_after_a_power_cut(guest, player):
    guest.card.put_boot_file("SETTINGS.txt", WIRED)  # For a later test, to save it a boot.
    guest.plug_in()
    guest.watch_for(player.is_lit)
    guest.cut_power()
    guest.power_on()
    player.resting_picture()
    guest.root(f"test -e /{layout.FIRST_START}")
    assert player.settings()["lights"]["build"] == "sense-hat"


def test_the_image_asks_for_french_and_the_way_up_by_the_stick(guest, player):
    player.plug(STICK)
    french = player.resting_picture()
    guest.wait_for(lambda: guest.jack.seconds_heard() > 0.2, "the question")
    player.press("right")
    assert player.resting_picture() != french
    player.press("right")
    assert player.resting_picture() == french
    for button in ("go", "down"):
        player.press(button)
        player.resting_picture()
    settings = player.settings()
    assert (settings["language"], settings.get("matrix", {}).get("rotation", 0)) == ("fr", 0)
    guest.root(f"test ! -e /{layout.FIRST_START}")


def test_the_image_plays_as_its_own_account_with_nobody_logged_in(guest, player):
    player.play_a_move()
    assert not logged_in(guest)
    assert guest.root(f"ps -o uid= {player.service('MainPID')}").output.split() != ["0"]
    assert player.service("User") == layout.USER


def test_a_wrong_file_on_the_image_s_boot_partition_is_reported_beside_it(guest):
    report = guest.card.boot_file("settings-fault.txt").decode("utf-8-sig")
    assert "SETTINGS.txt" in report
    assert "settings.toml" in report


def test_the_console_leaves_the_image_s_matrix_alone(guest, player):
    assert guest.read("/sys/class/graphics/fb0/name") == b"RPi-Sense FB\n"
    by_the_console = [frame.at for frame in guest.probe.events(MATRIX) if not frame.value]
    assert by_the_console
    assert max(by_the_console) < player.first_light()


def test_the_image_finds_a_gamepad_and_outlasts_its_being_pulled_out(guest, player):
    process = player.service("MainPID")
    player.plug(GAMEPAD)
    guest.call("move", GAMEPAD, "key", FIRE, [1])
    player.unplug(GAMEPAD)
    player.plug(GAMEPAD)
    player.play_a_move()
    assert player.service("MainPID") == process
    assert "Traceback" not in player.log()


def test_the_image_serves_the_parents_page_for_names_and_a_backup(guest, player, old_box):
    parents_page(guest, "settings", json.dumps({"names": NAMES}).encode())
    player.resting_picture()
    old_box["backup"] = parents_page(guest, "backup")
    old_box.update(moves=player.moves(), identity=identity(guest))
    assert player.settings()["names"] == NAMES
    guest.cut_power()


class TestTheNewCard:
    @pytest.fixture(scope="class")
    @classmethod
    def guest(cls):
        card = cards.scratch_copy(cards.image(), "test_image_customised")
        hashed = subprocess.check_output(["openssl", "passwd", "-6", PASSWORD], text=True).strip()
        cmdline = card.boot_file("cmdline.txt").strip() + b" ds=nocloud;i=rpi-imager-1"
        card.put_boot_file("cmdline.txt", cmdline)
        card.put_boot_file("meta-data", b"instance-id: rpi-imager-1\n")
        card.put_boot_file("user-data", USER_DATA.format(hashed=hashed).encode())
        card.put_boot_file("network-config", NETWORK_CONFIG.encode())
        card.put_boot_file("settings.toml", WIRED)
        guest = Guest(card, Parts(jack=False, radios=True))
        with ExitStack() as stack:
            stack.callback(guest.cut_power)
            guest.plug_in()
            guest.wait_until_off()  # It reboots by itself, as the lights need SPI.
            guest.power_on()
            yield guest

    @pytest.fixture
    def player(self, guest):
        return Player(guest, HOME)

    def test_the_image_takes_the_imager_s_customisation(self, guest):
        assert guest.root("hostname").output.strip() == "salon"
        assert guest.root("passwd --status parent").output.split()[1] == "P"
        assert guest.root("systemctl is-active ssh", check=False).output.strip() == "inactive"

    def test_the_imager_s_host_name_does_not_run_apt(self, guest):
        log = guest.read("/var/log/cloud-init.log")
        assert b"Running module scripts" in log
        assert b"apt-get" not in log

    def test_the_imager_s_wifi_is_joined_from_a_file_that_is_not_netplan_s(self, guest):
        active = "nmcli --get-values FILENAME connection show --active"
        kept = "/etc/NetworkManager/system-connections/tabletop-home.nmconnection"
        guest.wait_for(lambda: "192.168.1." in guest.root("ip -4 address").output, "the Wi-Fi")
        assert kept in guest.root(active).output
        assert not guest.root("ls -A /etc/netplan").output

    def test_the_image_takes_in_a_wired_build_s_settings(self, guest, player):
        player.resting_picture()
        assert player.settings()["lights"] == {"brightness": 0.2}
        left = [guest.card.boot_file(name) for name in ("settings.toml", "settings-fault.txt")]
        assert (left, guest.card.boot_file("taken-settings.toml")) == ([None, None], WIRED)

    def test_the_image_s_own_reboot_leaves_the_system_its_first_boot(self, guest):
        # This service runs only at a first boot, as does the one that grows the file system.
        assert "Finished" in guest.root("journalctl --boot --unit=sshd-keygen.service").output

    def test_the_image_says_hello_before_cloud_init_is_done(self, guest, player):
        assert player.first_light() < started(guest, "sysinit.target")

    def test_a_new_image_has_its_own_keys_and_takes_the_old_games(self, guest, player, old_box):
        player.press("go")
        player.resting_picture()
        assert not {*identity(guest)} & {*old_box["identity"]}
        parents_page(guest, "restore", old_box["backup"], "application/octet-stream")
        assert (player.moves(), player.settings()["names"]) == (old_box["moves"], NAMES)
        assert "build" not in player.settings()["lights"]


def test_a_sense_hat_whose_eeprom_cannot_be_read_lights_once_the_settings_name_it():
    card = cards.scratch_copy(cards.image(), "test_image_no_eeprom")
    card.put_boot_file("settings.toml", b'lights.build = "sense-hat"')
    guest = Guest(card, Parts(sense_hat=True, hat_has_eeprom=False, jack=False))
    with ExitStack() as stack:
        stack.callback(guest.cut_power)
        guest.plug_in()
        guest.wait_until_off()
        guest.plug_in()
        guest.watch_for(HatPlayer(guest).is_lit)
