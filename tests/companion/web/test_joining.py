"""Getting the key by a hold on the box. Every request goes to a server that the test started."""

from itertools import combinations

import pytest

from companion.view.sprite import Sprite
from companion.web import approval
from companion.web.state import describe_picture
from harness.web.served import JSON

pytestmark = pytest.mark.usefixtures("from_a_phone")


@pytest.fixture
def expecting(trap):
    trap.open_menu()
    trap.choose("phone")
    return trap


def ask(served):
    phone = served.ask_approval("/join")
    served.play_tap()
    phone.read()
    return phone


def test_the_phone_and_the_matrix_show_one_picture_and_a_hold_gives_the_key(expecting):
    phone = ask(expecting)
    assert phone.state["picture"] == describe_picture(expecting.moment.picture)
    expecting.hold()
    assert f"?key={phone.read()['granted']}" == expecting.query


def test_outside_the_window_a_stranger_does_not_reach_the_table(expecting):
    expecting.wait(61)
    assert expecting.ask_approval("/join").status == 403
    assert (expecting.taps.empty(), expecting.ask) == (True, "cell")


def test_a_second_phone_that_asks_at_the_same_moment_gets_nothing(expecting):
    first, second = expecting.ask_approval("/join"), expecting.ask_approval("/join")
    expecting.play_tap()
    later = expecting.ask_approval("/join")
    expecting.hold()
    for refused in (second, later):
        assert (refused.status, b"Another device" in refused.response.read()) == (409, True)
    assert expecting.taps.empty()
    assert (first.read() | first.read())["granted"]
    assert expecting.ask_approval("/join").status == 403


@pytest.mark.parametrize("no", [lambda box: box.press("back"), lambda box: box.wait(31)])
def test_without_a_hold_there_is_no_key(expecting, no):
    phone = ask(expecting)
    expecting.press("go")
    no(expecting)
    assert phone.read() == {"granted": None}


@pytest.mark.parametrize(
    ("settings", "presses"),
    [
        ("", [("right", 0.08), ("go", 0.08)]),
        ('[lights]\nbuild = "sense-hat"', [("left", 0.08), ("go", 0.08)]),
        ("[buttons]\nonly_go = true", [("go", 0.08), ("go", 0.8)]),
    ],
    ids=["six buttons", "stick", "one button"],
)
def test_every_box_can_send_a_phone_away(serve, settings, presses):
    box = serve(settings).start("trap")
    box.open_menu()
    box.choose("phone")
    phone = ask(box)
    box.wait(15)
    assert "move on to the cross" in box.heard[-1]
    for button, seconds in presses:
        box.press(button, seconds)
    assert phone.read() == {"granted": None}
    assert box.moment.status.screen == "phone"


def test_after_the_wrong_phone_the_right_one_gets_another_picture(expecting):
    wrong = ask(expecting)
    expecting.press("back")
    wrong.read()
    assert ask(expecting).state["picture"] != wrong.state["picture"]


def test_no_browser_can_do_the_holding(expecting):
    ask(expecting)
    inside = expecting.device(expecting.query)
    inside.catch_up(expecting.moment)
    assert expecting.post(inside.pick("allow"), expecting.query) == 422


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Host": "elsewhere.example"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
    ids=str,
)
def test_another_web_site_cannot_ask(expecting, headers, status):
    assert expecting.ask_approval("/join", JSON | headers).status == status
    assert expecting.taps.empty()


@pytest.mark.parametrize(("size", "least"), [(5, 5), (8, 16)])
def test_the_pictures_differ_in_shape(size, least):
    def shape(name):
        return [any(ink.mono) for ink in Sprite(name, approval.SHEET).draw(size).inks]

    for one, other in combinations(approval.PICTURES, 2):
        assert sum(map(bool.__ne__, shape(one), shape(other))) >= least, (one, other)
