"""What devices are sent, and that no device can hold up the table or another device."""

import asyncio
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from companion.web import limits
from companion.web.feed import Feed
from companion.web.state import StateEncoder
from companion.words.message import verbatim
from harness.rig import ENGLISH, Rig
from harness.web.served import TIMEOUT


def hung_up(connection):
    """Reads to the end, which fails with a timeout if there is none."""
    with suppress(ConnectionError):
        while connection.recv(65536):
            pass
    return True


def test_a_device_gets_everything_and_then_only_what_changes(trap):
    device = trap.device()
    assert {"grid", "hands", "prompt", "cursor"} <= device.read().keys()
    trap.press("left")
    assert device.read().keys() == {"cursor", "sound"}
    assert device.state["cursor"] == "b3"


def test_a_device_that_never_reads_holds_up_nothing_and_has_nothing_queued(trap, monkeypatch):
    monkeypatch.setattr(limits, "UPDATES_A_SECOND", 1000)
    stalled, reader = trap.device(), trap.device()
    reader.read()
    moments = 100  # Of 100 kB each: far more than the sockets hold.
    for number in range(moments):
        news = verbatim(number, "." * 100_000)
        trap.web.show(replace(trap.moment, view=replace(trap.moment.view, news=news)), 0)
        assert reader.read()["news"].startswith(f"{number} ")
    assert trap.post(reader.pick("a1")) == 204
    trap.play_tap()
    backlog = 0
    while not stalled.state.get("story", [""])[-1].count("a1"):
        stalled.read()
        backlog += 1
    assert backlog < moments / 2
    assert stalled.catch_up(trap.moment) == reader.catch_up(trap.moment)


def test_devices_are_limited_and_a_place_is_freed_when_one_leaves(trap):
    seated = [trap.device() for _ in range(limits.DEVICES)]
    assert {device.status for device in seated} == {200}
    assert trap.device().status == 503
    seated[0].close()
    deadline = time.monotonic() + TIMEOUT
    while trap.device().status != 200:
        assert time.monotonic() < deadline


def test_connections_are_limited(trap, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    monkeypatch.setattr(limits, "REQUEST_TIMEOUT", 10 * TIMEOUT)
    assert [trap.device().status for _ in range(2)] == [200, 200]
    assert hung_up(trap.socket())


@pytest.mark.parametrize(
    "start",
    [
        b"",
        b"GET / HTTP/1.1\r\nHo",
        b"POST /tap HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        b"Content-Length: 9\r\n\r\n{",
    ],
)
def test_an_unfinished_request_is_dropped_but_a_quiet_device_is_not(
    trap, monkeypatch, caplog, start
):
    device = trap.device()
    monkeypatch.setattr(limits, "REQUEST_TIMEOUT", 0.5)
    quiet = None
    while not quiet:
        with suppress(ConnectionError):  # A busy machine took too long to send the request.
            quiet = trap.device()
    connection = trap.socket()
    connection.sendall(start)
    assert hung_up(connection)
    trap.pick("a1")
    assert quiet.catch_up(trap.moment) == device.catch_up(trap.moment)
    assert caplog.records == []


@pytest.mark.parametrize(
    "rubbish",
    [b"\x16\x03\x01 not HTTP\r\n\r\n", b"GET / HTTP/1.1\r\nA: " + b"a" * 2 * limits.HEADER_BYTES],
    ids=["not HTTP", "endless header"],
)
def test_what_is_not_a_request_is_refused(trap, caplog, rubbish):
    connection = trap.socket()
    connection.sendall(rubbish)
    assert connection.recv(12) == b"HTTP/1.1 400"
    assert trap.request("GET", "/").status == 200
    assert caplog.records == []


def test_a_quiet_table_gives_signs_of_life(trap, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.01)
    device = trap.device()
    device.read()
    assert device.response.readline() == b":\n"


def test_asking_only_for_the_headers_of_the_events_takes_no_place(trap):
    assert trap.request("HEAD", "/events").status == 405


def test_closing_ends_every_stream_and_the_thread(trap, caplog):
    device = trap.device()
    device.read()
    trap.web.close()
    assert device.read() == {"off": True}
    assert "web" not in [thread.name for thread in threading.enumerate()]
    trap.pick("a1")
    assert caplog.records == []


class Timers(asyncio.SelectorEventLoop):
    """An event loop that counts its wake-ups, and whose timers the test fires."""

    def __init__(self):
        super().__init__()
        self.wakes, self.timers = 0, []

    def call_soon_threadsafe(self, callback):
        self.wakes += 1
        callback()

    def call_later(self, delay, callback):
        self.timers.append((delay, callback))
        return object()


def test_many_moments_cost_one_wake_up_and_an_idle_table_none():
    with closing(Timers()) as loop, Rig() as rig:
        feed, moment = Feed(StateEncoder(ENGLISH), loop), rig.start("trap").moment
        feed.show(moment)
        assert (loop.wakes, loop.timers) == (0, [])
        with feed.device() as events:
            for cell in ("a1", "a2", "a3"):
                feed.show(replace(moment, cursor=cell))
            loop.timers.pop()[1]()
            with ThreadPoolExecutor() as elsewhere:  # Playwright may have this thread's loop.
                event = elsewhere.submit(asyncio.run, anext(events)).result()
            assert json.loads(event[6:])["cursor"] == "a3"
            delay, look_again = loop.timers.pop()
            assert delay == 1 / limits.UPDATES_A_SECOND
            look_again()
            feed.show(feed.moment)
            assert (loop.wakes, loop.timers) == (1, [])
