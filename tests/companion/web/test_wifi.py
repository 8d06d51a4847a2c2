"""The hotspot at the box, and the home's Wi-Fi on a phone. The server is on loopback."""

import json

import pytest
import segno

from companion.system import wifi
from companion.view.digits import Ticker
from companion.web import portal
from companion.web.address import Site
from harness.stand_in_network import HOME, PASSWORD, StandInNetwork
from harness.waiting import eventually
from harness.web.chromium import PHONE
from harness.web.phones import SMALL, ChromiumPhone


@pytest.fixture
def air(tmp_path, on_network, monkeypatch):
    with StandInNetwork(tmp_path) as air:
        air.hotspot_file.write_text("Tabletop-47 012345678999\n")
        monkeypatch.setattr(Site, "address", lambda site: air.joined and "192.168.1.2:80")
        yield air


@pytest.fixture
def box(air, serve):
    box = serve().start("trap")
    box.said = []
    box.table.speech.listeners.append(
        lambda m: box.said.append(box.app.settings.translate.spoken(m))
    )
    return box


def connect_a_phone(box):
    box.open_menu()
    box.choose("phone")


def hear_the_outcome(box):
    eventually(lambda: not box.app.wifi.is_busy and not box.taps.empty())
    box.play_taps()
    box.wait(25)
    return box.said[-1]


def test_with_no_network_the_box_says_and_shows_its_hotspot_s_password(air, box):
    assert air.hotspot is None
    connect_a_phone(box)
    words = hear_the_outcome(box)
    assert words.startswith("Wi-Fi Tabletop 47, password 0, 1, 2, 3. 4, 5, 6, 7. 8, 9, 9, 9. If no")
    assert air.hotspot == ("Tabletop-47", "012345678999")
    box.said.clear()
    box.press("go")
    box.wait(2)
    assert isinstance(box.moment.picture, Ticker)
    assert box.moment.picture.text == "0123 4567 8999"
    box.wait(25)
    assert box.said[0] == words
    box.wait(200)
    assert box.moment.status.screen == "phone"


def test_on_a_network_the_hotspot_takes_a_hold(air, box):
    air.joined = air.kept = HOME
    connect_a_phone(box)
    box.wait(10)
    assert box.said[-1] == "Open 192.168.1.2:80"
    box.press("right")
    box.press("go")
    assert (air.hotspot, box.app.wifi.is_busy) == (None, False)
    box.hold()
    assert "password" in hear_the_outcome(box)


def test_a_box_whose_radio_fails_says_that_it_has_no_network(air, box):
    air.has_radio = False
    connect_a_phone(box)
    assert hear_the_outcome(box) == "The box has no network"


def test_on_the_hotspot_a_foreign_name_gets_only_a_redirection(box, monkeypatch):
    target, foreign = f"/parents/settings{box.query}", {"Host": "probe.example"}
    assert box.request("GET", target, headers=foreign).status == 403
    monkeypatch.setattr(portal, "HOTSPOT_ADDRESS", "127.0.0.1")
    answer = box.request("GET", target, headers=foreign)
    assert (answer.status, answer.text) == (302, "")
    assert answer.headers["Location"] == f"http://127.0.0.1:{box.port}/"


def test_an_open_page_keeps_the_hotspot_and_a_stranger_does_not(air, box, monkeypatch):
    monkeypatch.setattr(portal, "HOTSPOT_ADDRESS", "127.0.0.1")
    connect_a_phone(box)
    hear_the_outcome(box)
    (device := box.device(box.query)).read()
    monkeypatch.setattr(wifi, "UNUSED_SECONDS", 0.05)
    for _ in range(30):
        box.request("GET", "/")
    assert air.hotspot
    device.response.close()
    device.close()
    eventually(lambda: box.request("GET", "/") and not air.hotspot)


def test_the_page_gives_the_hotspot_s_qr_code_only_while_it_is_up(box):
    def hotspot():
        return json.loads(box.request("GET", f"/parents/devices{box.query}").text)["hotspot"]

    assert hotspot() is None
    connect_a_phone(box)
    hear_the_outcome(box)
    code = segno.make_qr("WIFI:T:WPA;S:Tabletop-47;P:012345678999;;")
    assert hotspot()["code"] == [list(row) for row in code.matrix]


def test_a_parent_chooses_the_home_s_wifi_at_the_second_try_and_forgets_it(air, box, visit):
    connect_a_phone(box)
    hear_the_outcome(box)
    link = f"http://127.0.0.1:{box.port}/"
    page = visit(link + box.query, PHONE | {"viewport": SMALL})
    phone = ChromiumPhone(box, page)
    for password, outcome in ("not this one", f"for {HOME} is wrong"), (PASSWORD, f"on {HOME}."):
        page.goto(f"{link}parents{box.query}")
        phone.tap("Home Wi-Fi", "Choose a network")
        phone.type("Password", password)
        page.get_by_text("Join this network").tap()
        assert outcome in hear_the_outcome(box)
        assert phone.sees("will say how it went")
        assert page.input_value("[name=password]") == ""
        page.reload()
        assert phone.sees(outcome)
    phone.tap("Forget the home Wi-Fi", "Yes")
    eventually(lambda: air.kept is None)
