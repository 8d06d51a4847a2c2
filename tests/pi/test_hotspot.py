"""A family's first day with a card that has no customisation, in order, and its power cuts.

The box's NetworkManager, the phone and the router are real programs, on the guest's three radios.
"""

import io
import json
import os
import re
import zipfile
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from companion.system.setup import card as layout
from companion.system.wifi import UNUSED_SECONDS
from harness.guest import cards
from harness.guest.guest import Guest
from harness.guest.phone import HOME_NAME, HOME_PASSWORD, Phone
from harness.guest.player import STICK, HatPlayer
from harness.guest.qemu import Parts

BOX = Parts(sense_hat=True, jack=False, radios=True)
HOME, DATA = f"/{layout.HOME}", f"/{layout.DATA}"
PAGE = "http://192.0.2.1/"
WRONG_PASSWORD = "not the password"
IDLE_HOURS = 2

STAGES = {"first start": 8, "questions": 3, "joining": 6, "play": 3}
"""The stages of the first day, with the number of moments of each at which the power is cut."""
MOMENTS = [(stage, number) for stage, count in STAGES.items() for number in range(1, count + 1)]
if not os.environ.get("ALL_CUTS"):  # Each takes two minutes. test_image.py cuts a first start.
    MOMENTS = [("joining", 4)]


class Day:
    """What the first day leaves for the later tests."""

    def __init__(self):
        self.ends, self.writes, self.moves = {}, [], 0

    def moment(self, stage, number):
        """One of the writes of that stage, which are evenly spread."""
        start = [0, *self.ends.values()][list(STAGES).index(stage)]
        ends = [end for end, _, _ in self.writes if start < end <= self.ends[stage]]
        return ends[(len(ends) - 1) * number // STAGES[stage]]


@pytest.fixture(scope="module")
def day():
    return Day()


@pytest.fixture(scope="module")
def guest(day):
    with Guest(cards.scratch_copy(cards.image(), __name__), BOX) as guest:
        guest.root("sync")
        day.ends["first start"] = guest.card.logged()
        yield guest


@pytest.fixture(scope="module")
def player(guest):
    return HatPlayer(guest, HOME)


@pytest.fixture(scope="module")
def phone(guest):
    return Phone(guest)


def radio(guest):
    """The mode of the box's radio, and the name of its network."""
    told = guest.root("iw dev wlan0 info").output
    name = re.search(r"\bssid (.*)", told)
    spelt = name and name[1].encode().decode("unicode_escape").encode("latin-1").decode()
    return re.search(r"\btype (\w+)", told)[1], spelt


def wait_until_at_home(guest):
    def address():
        return "192.168.1." in guest.root("ip -4 -brief address show wlan0").output

    guest.wait_for(address, "the home's network")
    assert radio(guest) == ("managed", HOME_NAME)


def test_there_is_no_hotspot_until_the_stick_asks_for_one(guest, player, phone):
    player.plug(STICK)
    assert radio(guest) == ("managed", None)
    player.ask_for_a_phone()
    name, password = player.hotspot_on_show()
    assert radio(guest) == ("AP", name)
    phone.join(name, password)
    security = phone.run("wpa_cli", "-p", "/run/phone", "status").output.split()
    assert {"key_mgmt=WPA2-PSK", "pairwise_cipher=CCMP"} <= {*security}


def test_joining_the_hotspot_opens_the_page_and_a_hold_lets_the_phone_in(player, phone):
    assert phone.open("http://probe.example/generate_204") == (f"302 {PAGE}", "")
    status, page = phone.open(PAGE)
    assert (status, "Demander à entrer" in page.replace("&#x27;", "'")) == ("403", True)
    phone.site = PAGE
    phone.key = phone.ask("join", player)
    assert phone.open(f"{PAGE}?key={phone.key}")[0] == "200"
    assert phone.open(f"http://rebound.example/parents?key={phone.key}") == (f"302 {PAGE}", "")


def test_no_route_leads_out_of_the_hotspot_even_on_a_box_that_forwards(guest, phone):
    assert guest.read("/proc/sys/net/ipv4/conf/wlan0/forwarding") == b"0\n"
    guest.root(
        """ip link add cable type dummy && ip address add 10.9.9.1/24 dev cable
        ip link set cable up && sysctl --quiet net.ipv4.ip_forward=1"""
    )
    route = guest.root("ip route get 10.9.9.2 from 192.0.2.50 iif wlan0", check=False)
    assert "Permission denied" in route.output
    guest.root("sysctl --quiet net.ipv4.ip_forward=0 && ip link delete cable")


def test_a_parent_on_the_hotspot_names_a_child(guest, player, phone, day):
    phone.token = phone.ask(f"parents/pass?key={phone.key}", player)
    phone.parents("children", "Léa")
    assert "Léa" in json.dumps(phone.parents("children"), ensure_ascii=False)
    assert phone.parents("devices")["hotspot"]["name"] == radio(guest)[1]


def test_a_wrong_password_is_told_and_brings_the_hotspot_back(guest, player, phone, day):
    assert phone.parents("wifi/search", {}) == [{"name": HOME_NAME, "isLocked": True}]
    phone.parents("wifi", {"name": HOME_NAME, "password": WRONG_PASSWORD})
    phone.join(*player.hotspot_on_show())
    assert phone.parents("wifi")["told"][0] == f"Le mot de passe de {HOME_NAME} n'est pas le bon."
    assert not guest.root("ls /etc/NetworkManager/system-connections").output
    guest.root("sync")
    day.ends["questions"] = guest.card.logged()


def test_the_right_password_ends_the_hotspot_and_the_box_is_found_at_home(
    guest, player, phone, day
):
    phone.parents("wifi", {"name": HOME_NAME, "password": f"{HOME_PASSWORD} "})
    guest.wait_for(lambda: "192.168.1." in player.words(), "the box to give its address")
    day.ends["joining"] = guest.card.logged()
    assert radio(guest) == ("managed", HOME_NAME)
    phone.join(HOME_NAME, HOME_PASSWORD)
    addresses = phone.find("tabletop.local"), phone.find("tabletop.local", 6)
    for address in addresses:
        for port in ("", ":8765"):
            url, name = f"http://{address}{port}/?key={phone.key}", f"Host: tabletop.local{port}"
            assert phone.open(url, "--header", name)[0] == "200"
    phone.site = f"http://{addresses[0]}/"
    assert phone.open(phone.site, "--header", "Host: rebound.example")[0] == "403"


def test_the_password_typed_on_the_hotspot_is_in_one_file_only(guest, phone):
    backup = guest.post(
        f"http://127.0.0.1/parents/backup?key={phone.key}", "application/json", b"{}"
    )
    with zipfile.ZipFile(io.BytesIO(backup)) as archive:
        seen = b"".join(map(archive.read, archive.namelist()))
    seen += guest.root("journalctl --boot --output=cat").output.encode()
    seen += json.dumps([phone.parents(path) for path in ("wifi", "devices")]).encode()
    assert not re.search(rb"only in|not the password", seen)
    places = f"/etc/NetworkManager /etc/netplan /var/lib/NetworkManager /var/log {HOME}"
    files = guest.root(
        f"grep -rlE 'only in.+guest|{WRONG_PASSWORD}' {places} | xargs stat -c '%a %U %n'"
    )
    assert files.output.split() == [
        *("600", "root", "/etc/NetworkManager/system-connections/tabletop-home.nmconnection")
    ]


def test_with_no_internet_the_date_and_the_zone_are_the_phone_s(guest, player, phone):
    def backup_name():
        link = (
            f"{phone.site}parents/backup?key={phone.key}&token={phone.parents('backup/link', {})}"
        )
        return re.search(r'filename="(.*)"', phone.open(link, "--head")[1])[1]

    assert backup_name() == "tabletop-companion.zip"
    morning = datetime(date.today().year + 2, 3, 1, 1, 0, tzinfo=ZoneInfo("Indian/Reunion"))
    phone.parents("clock", {"seconds": morning.timestamp(), "zone": "Indian/Reunion"})
    assert backup_name() == f"tabletop-companion-{morning.date()}.zip"
    if "close" in player.table()["choices"]:
        player.choose("close")
    player.move_to("trap")
    player.play_a_move()
    assert phone.parents("history")["games"][0]["when"].startswith(f"{morning.date()} 01:0")


def test_after_a_power_cut_the_box_needs_no_hotspot(guest, player, phone, day):
    player.resting_picture()
    day.moves = player.moves()
    guest.cut_power()
    day.ends["play"], day.writes = guest.card.logged(), list(guest.card.writes())

    guest.skips_idle_time = True
    guest.power_on()
    wait_until_at_home(guest)
    assert player.moves() == day.moves
    phone.join(HOME_NAME, HOME_PASSWORD)
    assert phone.open(f"http://{phone.find('tabletop.local')}/?key={phone.key}")[0] == "200"


def test_a_game_and_some_idle_hours_give_no_writes_but_the_game_s(guest, player, day):
    guest.root("systemctl stop phone-radio")
    guest.root("systemd-run --quiet ip netns exec home python3 /run/firmware/time_server.py")
    guest.root("systemctl restart systemd-timesyncd")
    guest.root("until test -e /run/systemd/timesync/synchronized; do sleep 1; done")
    player.plug(STICK)
    guest.sleep(60)  # The start's last services stop, and remove their folders in /var/tmp.
    guest.root("sync; touch /run/began")
    began = guest.card.logged()

    for _ in range(8):  # The first may only wake the box.
        player.press("go")
        guest.sleep(5)
    assert player.moves() >= day.moves + 3
    guest.sleep(120)
    guest.root("sync")
    rested = guest.card.logged()
    guest.sleep(IDLE_HOURS * 3600)
    guest.root("sync")

    on_the_card = "/ /boot/firmware -xdev '(' -fstype ext4 -o -fstype vfat ')'"
    changed = guest.root(f"find {on_the_card} -cnewer /run/began")
    written = guest.card.files_written(began) | {*changed.output.splitlines()}
    assert any("games" in name for name in guest.card.files_written(began))
    assert {name for name in written if not name.startswith(DATA)} == set()
    assert [offset for end, offset, _ in guest.card.writes() if end > rested] == []
    timers = guest.root("systemctl list-timers --full").output
    assert re.findall(r"\S+\.timer", timers) == ["systemd-tmpfiles-clean.timer"]
    wait_until_at_home(guest)


def test_a_hotspot_ends_when_unused_and_the_box_goes_home(guest, player):
    player.press("go")  # It has gone to sleep.
    guest.sleep(2)
    player.press("go", 3.5)
    player.ask_for_a_phone()
    player.choose("hotspot")
    name, _ = player.hotspot_on_show()
    guest.sleep(UNUSED_SECONDS / 2)
    assert radio(guest) == ("AP", name)
    guest.sleep(UNUSED_SECONDS / 2)
    wait_until_at_home(guest)
    assert guest.root("systemctl is-active tabletop-companion-hotspot", check=False).status


def test_a_parent_forgets_the_home_and_no_hotspot_comes_unasked(guest, phone):
    guest.post(f"http://127.0.0.1/parents/wifi/forget?key={phone.key}", "application/json", b"{}")
    guest.sleep(30)
    assert radio(guest) == ("managed", None)
    assert not guest.root("ls -A /etc/NetworkManager/system-connections").output


@pytest.mark.parametrize(("stage", "number"), MOMENTS)
def test_after_any_power_cut_there_is_the_game_and_the_home_or_a_hotspot(guest, day, stage, number):
    guest.cut_power()
    card, moment = cards.scratch_copy(cards.image(), "test_hotspot_cut"), day.moment(stage, number)
    card.replay(day.writes, moment)
    with Guest(card, BOX) as guest:
        player = HatPlayer(guest, HOME)
        player.plug(STICK)
        player.wait_to_be_offered()
        guest.wait_for(player.is_lit, "the lights")
        assert player.service("NRestarts") == "0"
        is_kept = guest.root("ls /etc/NetworkManager/system-connections").output
        assert is_kept or moment < day.ends["joining"]
        if is_kept:
            wait_until_at_home(guest)
        else:
            player.ask_for_a_phone()
            Phone(guest).join(*player.hotspot_on_show())
        if stage == "play" and number == STAGES[stage]:
            assert player.moves() == day.moves
