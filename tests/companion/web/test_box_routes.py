"""Who is served /box, and its sound. Every request goes to a server that the test started."""

import json
import subprocess
import urllib.error
import urllib.request
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from companion.outputs.audio import remote, voice
from companion.web.box import routes
from harness.command import ON_A_STAND_IN_PI, companion
from harness.stand_in_pi import StandInPi
from harness.waiting import eventually
from harness.web.served import JSON, TIMEOUT, Device

ROUTES = [
    ("GET", "/box"),
    ("GET", "/static/box/box.js"),
    ("POST", "/box/events"),
    ("POST", "/box/sound"),
    ("POST", "/box/hold"),
]


def status_of(method, url):
    try:
        with urllib.request.urlopen(urllib.request.Request(url, method=method), None, TIMEOUT) as r:
            return r.status
    except urllib.error.HTTPError as error:
        error.close()
        return error.code


@contextmanager
def on_a_pi(folder, *arguments, **variables):
    """Yields the command's first lines, and the address that it serves."""
    with StandInPi(folder / "pi", "pi5") as board:
        board.write("quiet.toml", "sound.speech = false")
        command = [*ON_A_STAND_IN_PI, board.root, "--config", board.root / "quiet.toml"]
        with subprocess.Popen(
            [*command, "--web", "127.0.0.1:0", *arguments],
            env=board.env() | variables,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                lines = [process.stderr.readline() for _ in range(2)]
                yield lines, lines[0].split()[-1].removesuffix("/")
            finally:
                process.kill()


def test_a_real_box_has_none_of_it(tmp_path):
    with on_a_pi(tmp_path) as (lines, site):
        assert "Raspberry Pi 5" in lines[1]
        assert status_of("GET", f"{site}/static/api.js") == 200
        assert all(status_of(method, site + path) == 404 for method, path in ROUTES)


def test_the_option_simulates_and_opens_a_browser(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    with on_a_pi(tmp_path, "--box", BROWSER=str(browser)) as (lines, site):
        assert lines[1] == f"See the box: {site}/box\n"
        eventually(lambda: opened.exists() and opened.read_text() == f"{site}/box\n")
        assert status_of("GET", f"{site}/box") == 200


def test_the_pipe_has_no_box():
    result = companion("--box", "--pipe")
    assert (result.exit_code, "cannot be used together" in result.stderr) == (2, True)


@pytest.mark.usefixtures("on_network")
@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_another_device_is_refused_even_with_the_key(serve, monkeypatch, method, path):
    served = serve()
    monkeypatch.setattr(routes, "from_own_machine", lambda request: False)
    response = served.request(method, path + served.query, "{}", JSON)
    assert (response.status, "only on the computer" in response.text) == (403, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 204),
        ({"X-Forwarded-For": "192.0.2.7"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Host": "elsewhere.example"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
    ids=str,
)
def test_no_proxy_or_other_web_site_can_press(serve, headers, status):
    served = serve().resume()
    page = Device(served.connect(), "POST", "/box/events")
    body = json.dumps({"page": page.read()["page"], "buttons": ["go"]})
    assert served.request("POST", "/box/hold", body, JSON | headers).status == status
    assert served.simulator.pin_factory.pin(17).state == (status != 204)


def test_a_button_stays_down_while_any_page_holds_it(serve):
    served = serve().resume()
    pages = [Device(served.connect(), "POST", "/box/events") for _ in range(2)]
    first, second = (page.read()["page"] for page in pages)
    states = []
    for page, buttons in [(first, ["go"]), (second, ["go", "x"]), (first, []), (second, [])]:
        served.request("POST", "/box/hold", json.dumps({"page": page, "buttons": buttons}), JSON)
        states.append(served.simulator.pin_factory.pin(17).state)
    assert states == [False, False, False, True]


def test_only_the_last_page_to_ask_gets_the_sound(serve):
    served = serve().resume()
    first, second = (Device(served.connect(), "POST", "/box/sound") for _ in range(2))
    first.response.read()
    assert second.response.read(640) == bytes(640)
    assert served.app.box.speaker.has_a_listener
    second.response.close()
    second.close()
    eventually(lambda: not served.app.box.speaker.has_a_listener)


@pytest.fixture
def talking(serve, monkeypatch):
    """A table whose sound a page listens to. Its voice is a hum."""
    monkeypatch.setattr(remote, "installed_programs", lambda: ["hum"])
    monkeypatch.setattr(voice.Voice, "synthesise", lambda *_: [1000] * 1600)
    served = serve()
    served.app.box.speaker.has_a_listener = True
    return served


def listen(served, seconds):
    samples = b""
    for _ in range(round(100 * seconds)):
        served.wait(0.01)
        samples += served.app.box.speaker.read()
    return samples


def test_a_sentence_ends_when_the_page_has_had_it_and_only_once(talking):
    talking.start("trap", score_only=True).wait(20)
    waiting = [each.message for each in talking.moment.speech]
    assert (talking.heard, bool(waiting)) == ([], True)
    eventually(lambda: listen(talking, 0.1) and len(talking.heard) >= len(waiting))
    assert talking.heard[: len(waiting)] == list(map(talking.app.settings.translate, waiting))


def test_the_table_talks_on_when_the_page_has_gone(talking):
    talking.start("trap", score_only=True)
    first = talking.moment.speech[0]
    talking.app.box.speaker.has_a_listener = False
    talking.wait(10)
    talking.table.speech.on_ended(first, heard=True)  # As if the page's mixer had got there too.
    assert talking.heard.count(talking.app.settings.translate(first.message)) == 1


def test_the_page_is_silent_while_the_machine_has_a_speaker(talking):
    talking.app.speaker = SimpleNamespace(
        current="a card", has_a_voice=lambda: True, plays_tunes=lambda: True
    )
    talking.start("trap", score_only=True).pick("red")
    assert not any(listen(talking, 1))
    talking.app.speaker = None
    eventually(lambda: any(listen(talking, 0.1)))
