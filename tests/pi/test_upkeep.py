"""A box set up from Git, in order: its hotspot, and the manual's last three sections."""

import pytest

from harness.guest import cards, manual
from harness.guest.boot_copies import contents
from harness.guest.guest import Guest
from harness.guest.phone import Phone
from harness.guest.player import SETTINGS
from harness.guest.qemu import Parts

FOLDERS = "/home/pi/.config/tabletop-companion /home/pi/.local/share/tabletop-companion"
OWNERS_NETWORK = "/etc/NetworkManager/system-connections/attic.nmconnection"


@pytest.fixture(scope="module")
def guest():
    with Guest(
        cards.scratch_copy(cards.set_up(), __name__), Parts(jack=False, radios=True)
    ) as guest:
        yield guest


@pytest.fixture(scope="module", autouse=True)
def owners_network(guest):
    """The profile of a network that is out of reach."""
    guest.root("nmcli connection add type wifi con-name attic ssid Attic")
    return guest.read(OWNERS_NETWORK)


def has_apt_s_timer(guest):
    return "apt-daily.timer" in guest.root("systemctl list-timers --full").output


def test_it_has_the_hotspot_and_the_quiet_card(guest, player):
    player.ask_for_a_phone()
    (phone := Phone(guest)).join(*player.hotspot_on_show())
    assert phone.open("http://probe.example/")[0] == "302 http://192.0.2.1/"
    assert not has_apt_s_timer(guest)
    guest.root("systemctl stop phone-radio")
    player.choose("close")
    player.press("back")
    player.move_to("trap")


def test_a_backup_brings_back_the_game_and_the_settings(guest, player):
    player.play_a_move()
    moves, settings = player.moves(), guest.read(f"/home/pi/{SETTINGS}")
    manual.follow(guest, manual.BACK_UP)
    assert "type AP" not in guest.root("iw dev wlan0 info").output  # It ended with the game.

    stop, pack, start = manual.BACK_UP
    archive = next(word for word in pack.split() if word.endswith(".tar.gz"))
    manual.follow(guest, [stop, f"rm -r {FOLDERS}", f"tar -xzf {archive}", start])
    assert (player.moves(), guest.read(f"/home/pi/{SETTINGS}")) == (moves, settings)
    player.play_a_move()


def test_an_update_brings_the_new_code_and_keeps_the_game(guest, player):
    moves = player.moves()
    guest.user(
        f"""cd {manual.ORIGIN} && touch NEWS && git add NEWS
        git -c user.name=pi -c user.email=pi@raspberrypi commit --quiet -m News"""
    )
    manual.follow(guest, manual.UPDATE)
    guest.power_on()
    guest.root(f"test -e /home/pi/{manual.CHECKOUT}/NEWS")
    guest.wait_for(player.is_lit, "the lights")
    assert player.moves() == moves


def test_removing_leaves_only_the_family_s_own_files(guest, player, owners_network):
    manual.follow(guest, manual.REMOVE)
    guest.power_on()
    assert contents(guest.card.boot) == contents(cards.installed().boot)
    left = guest.root(
        "find /etc /usr/local /var/lib /home/pi -iname '*companion*' -prune -print | sort"
    )
    assert left.output.split() == FOLDERS.split()
    assert player.frames() == []
    assert has_apt_s_timer(guest)
    assert guest.read(OWNERS_NETWORK) == owners_network
