"""When the hotspot comes and goes, and what becomes of a parent's choice of network."""

import re
import time
from queue import SimpleQueue
from unittest.mock import Mock

import pytest

from companion.errors import UserError
from companion.system import wifi as module
from companion.system.network_manager import Network, Security
from harness.rig import ENGLISH
from harness.stand_in_network import HOME, PASSWORD, StandInNetwork


@pytest.fixture
def air(tmp_path):
    with StandInNetwork(tmp_path) as air:
        yield air


@pytest.fixture
def changes():
    return SimpleQueue()


@pytest.fixture
def news(changes):
    """Waits for the next change."""
    return lambda: (message := changes.get(timeout=20)) and ENGLISH(message)


@pytest.fixture
def wifi(air, changes):
    return air.open(changes.put)


@pytest.fixture
def on_hotspot(wifi, news):
    wifi.start_hotspot()
    news()
    return wifi


def test_the_hotspot_has_a_password_of_the_box_s_own_which_lasts(air, on_hotspot, changes, news):
    first = air.hotspot
    assert re.fullmatch(r"\d{12}", first[1])
    assert air.hotspot_file.stat().st_mode & 0o777 == 0o600
    air.open(changes.put).start_hotspot()
    news()
    assert air.hotspot == first
    air.hotspot_file.write_bytes(b"\xff")
    air.open(changes.put).start_hotspot()
    news()
    assert air.hotspot[1] != first[1]


def test_a_known_network_that_connects_meanwhile_is_left_alone_unless_asked(air, wifi, news):
    air.owners = "Attic"
    wifi.start_hotspot()
    news()
    assert (air.joined, air.hotspot, wifi.hotspot) == ("Attic", None, None)
    wifi.start_hotspot(leave_network=True)
    news()
    assert air.hotspot == wifi.hotspot is not None


def test_it_ends_only_once_unused_and_puts_the_radio_back(air, on_hotspot, news, monkeypatch):
    with on_hotspot.using_hotspot():
        monkeypatch.setattr(module, "UNUSED_SECONDS", 0)
        time.sleep(0.05)
        assert air.hotspot
    news()
    assert (air.hotspot, on_hotspot.hotspot, air.radio_is_on) == (None, None, False)


def test_a_hotspot_that_something_else_has_ended_is_noticed(air, on_hotspot, news):
    air.hotspot = None
    news()
    assert on_hotspot.hotspot is None


def test_with_no_radio_it_says_why_and_can_be_asked_again(air, wifi, news):
    air.has_radio = False
    wifi.start_hotspot()
    news()
    assert ENGLISH(wifi.outcome) == "The box cannot use its Wi-Fi (no radio)."
    air.has_radio = True
    wifi.start_hotspot()
    news()
    assert (wifi.outcome, bool(wifi.hotspot)) == (None, True)


@pytest.mark.parametrize(
    ("name", "words"),
    [(HOME, f"The password for {HOME} is wrong."), ("Gone", "The box cannot find Gone.")],
)
def test_a_failure_says_so_and_brings_the_hotspot_back(air, on_hotspot, news, name, words):
    before = air.hotspot
    on_hotspot.join(name, "not the password")
    assert news() == words
    assert (air.hotspot, air.kept) == (before, None)


def test_a_failed_change_goes_back_to_the_home_s_network(air, wifi, news):
    air.kept = air.joined = "Old"
    wifi.search()
    news()
    wifi.join(HOME, "not the password")
    news()
    assert (air.joined, air.kept, air.hotspot) == ("Old", "Old", None)


@pytest.mark.parametrize(
    ("name", "typed", "real"),
    [
        (HOME, PASSWORD, PASSWORD),
        (" <B>chez Me\u0301me\u0301 ", f"{PASSWORD} \n", PASSWORD),
        (HOME, " spaces count ", " spaces count "),
        (HOME, "f" * 64, "f" * 64),
    ],
)
def test_a_name_and_a_password_work_as_people_type_them(air, on_hotspot, news, name, typed, real):
    air.passwords[Network(HOME.encode(), Security.WPA2)] = real
    on_hotspot.join(name, typed)
    assert news() == f"The box is on {HOME}."
    assert (air.kept, air.hotspot, air.radio_is_on) == (HOME, None, True)


def test_an_open_network_whose_name_is_not_utf_8_and_a_hidden_one_can_be_joined(air, wifi, news):
    wifi.join(wifi.search()[1].name, "left in the field")
    news()
    assert (news(), air.tried) == ("The box is on Caf\ufffd.", [""])
    air.passwords[Network(b"Hidden", Security.WPA2, is_hidden=True)] = PASSWORD
    wifi.join("Hidden ", PASSWORD)
    assert news() == "The box is on Hidden."


@pytest.mark.parametrize(
    ("name", "password", "words"),
    [
        (HOME, "", "8 to 63"),
        (HOME, "1234567", "8 to 63"),
        (HOME, "x" * 64, "8 to 63"),
        (HOME, "1234\x005678", "8 to 63"),
        (" ", PASSWORD, "Choose a network"),
        ("é" * 17, PASSWORD, "Choose a network"),
        ("Office", PASSWORD, "asks for a user"),
    ],
)
def test_what_cannot_work_is_refused_and_the_hotspot_stays(air, on_hotspot, name, password, words):
    with pytest.raises(UserError) as refused:
        on_hotspot.join(name, password)
    assert words in ENGLISH(refused.value.message)
    assert (bool(air.hotspot), on_hotspot.is_busy) == (True, False)


def test_an_unexpected_error_quotes_no_password_and_stops_nothing(air, on_hotspot, news, caplog):
    air.tried = Mock(**{"append.side_effect": ValueError(PASSWORD)})
    on_hotspot.join(HOME, PASSWORD)
    news()
    assert "ValueError" in caplog.text
    assert PASSWORD not in caplog.text + ENGLISH(on_hotspot.outcome)
    on_hotspot.start_hotspot()
    news()
    assert air.hotspot


def test_a_search_leaves_the_radio_as_it_was(air, wifi):
    assert wifi.search()[0].name == HOME
    assert not air.radio_is_on
