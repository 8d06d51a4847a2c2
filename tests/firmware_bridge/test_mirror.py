import gc
import math
import re
import subprocess
import sys
import threading
import time
import weakref
from pathlib import Path

import pytest
import serial

from firmware_bridge import link
from firmware_bridge import mirror as mirror_module
from firmware_bridge.dialects import DIALECTS
from firmware_bridge.mirror import Mirror
from firmware_bridge.screen import Size
from harness.displays import ONE_WAY_MODELS, WAIT_SECONDS, open_display
from harness.waiting import eventually, reads, text

HUGE = {"size": Size(255, 255), "baud": 4_000_000}  # one screen is more than a pty holds


def huge_screen(size):
    return ["é" * size.columns] * size.rows


def news(caplog):
    return ["back" if "is back" in line else "lost" for line in caplog.messages]


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("size", [Size(16, 2), Size(20, 4)])
def test_every_cell_is_drawn_and_then_replaced(dialect, size):
    full = [(f"{row}abcdefghij" * 2)[: size.columns] for row in range(size.rows)]
    with (
        open_display(dialect, size) as display,
        Mirror(display.port, dialect=dialect, size=size) as mirror,
    ):
        mirror.show(text(*[row + "spill" for row in full], "extra row"))
        display.wait_for(reads(*full))
        mirror.show(lambda size: [f"{size.columns} by {size.rows}"])
        display.wait_for(reads(f"{size.columns} by {size.rows}"))
        assert display.model.faults == []


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.usefixtures("hurried", "patient")
def test_missing_plugged_reset_and_unplugged(dialect, caplog):
    with open_display(dialect) as display, Mirror(display.port, dialect=dialect) as mirror:
        for count in (1, 2):  # the first time, before the port was ever opened
            display.unplug()
            mirror.show(text("Turn", str(count)))
            eventually(lambda: news(caplog)[-1:] == ["lost"])
            display.plug()
            display.wait_for(reads("Turn", str(count)))
            eventually(lambda: news(caplog)[-1] == "back")
        assert news(caplog) == ["lost", "back", "lost", "back"]
        display.reset()
        display.wait_for(reads("Turn", "2"))


@pytest.mark.usefixtures("hurried")
def test_a_port_that_takes_one_screen_each_time_is_logged_once(monkeypatch, caplog):
    write, used = serial.Serial.write, []

    def write_once(port, data):  # as a socket does, when its server only hangs up
        if port in used:
            raise serial.SerialException("Broken pipe")
        used.append(port)
        return write(port, data)

    monkeypatch.setattr(serial.Serial, "write", write_once)
    with open_display("ansi") as display, Mirror(display.port, baud=4_000_000) as mirror:
        eventually(lambda: mirror.show(text("again")) or len(used) >= 5)
    assert news(caplog) == ["lost"]


def test_the_pauses_add_up_to_less_than_three_seconds():
    assert mirror_module.REFRESH + link.TIMEOUT + mirror_module.RETRY < 3


@pytest.mark.parametrize("dialect", ONE_WAY_MODELS)
@pytest.mark.usefixtures("patient")
def test_an_unchanged_screen_is_not_sent_before_its_refresh(dialect, monkeypatch):
    monkeypatch.setattr(mirror_module, "REFRESH", 3600)
    with open_display(dialect) as display, Mirror(display.port, dialect=dialect) as mirror:
        for word in ["same", "same", "same", "other"]:
            mirror.show(text(word))
            assert mirror.wait_shown(WAIT_SECONDS)
        display.wait_for(reads("other"))
        assert display.received.count(b"same") == 1


@pytest.mark.usefixtures("hurried", "patient")
def test_a_refresh_neither_lays_out_again_nor_wears_the_eeprom():
    callers = []

    def layout(size):
        callers.append(threading.current_thread())
        return ["steady"]

    with (
        open_display("matrix-orbital") as display,
        Mirror(display.port, dialect="matrix-orbital") as mirror,
    ):
        mirror.show(layout)
        eventually(lambda: display.received.count(b"steady") >= 5)
        assert display.model.eeprom_writes == 1
    assert len(callers) == 1
    assert callers[0] is not threading.current_thread()


@pytest.mark.usefixtures("patient")
def test_a_faulty_layout_is_logged_once_and_the_next_one_shown(caplog):
    calls = []

    def faulty(size):
        calls.append(size)
        raise KeyError("oops")

    with open_display("ansi") as display, Mirror(display.port) as mirror:
        mirror.show(text("before"))
        display.wait_for(reads("before"))
        for count in (1, 2, 3):
            mirror.show(faulty)
            eventually(lambda count=count: len(calls) == count)
        assert not mirror.wait_shown(0.05)
        assert reads("before")(display.lines())
        mirror.show(text("after"))
        display.wait_for(reads("after"))
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.usefixtures("patient")
def test_closing_delivers_the_last_screen(dialect, monkeypatch):
    monkeypatch.setattr(mirror_module, "CLOSE_TIMEOUT", WAIT_SECONDS)
    with open_display(dialect) as display:
        with Mirror(display.port, dialect=dialect) as mirror:
            mirror.show(text("first"))
            mirror.show(text("last"))
        assert mirror.wait_shown(0)
        display.wait_for(reads("last"))


def test_a_slow_wire_skips_screens_rather_than_queue_them():
    # A pty takes bytes at any speed; at 300 baud each screen needs more than a second of wire.
    with (
        open_display("serlcd") as display,
        Mirror(display.port, dialect="serlcd", baud=300) as mirror,
    ):
        started = time.monotonic()
        for number in range(20):
            mirror.show(text(f"<{number}>"))
            mirror.wait_shown(0.005)
        room_for = 2 + math.ceil(time.monotonic() - started)
        display.wait_for(reads("<19>"))
        assert len(set(re.findall(rb"<\d+>", display.received))) <= room_for


@pytest.mark.usefixtures("hurried")
def test_nothing_is_queued_behind_bytes_that_the_driver_still_holds(monkeypatch, caplog):
    monkeypatch.setattr(link, "TIMEOUT", 0.2)
    monkeypatch.setattr(serial.Serial, "out_waiting", 36)  # a pty always reports none
    with open_display("serlcd") as display, Mirror(display.port, dialect="serlcd") as mirror:
        mirror.show(text("stale"))
        eventually(lambda: "stopped reading" in caplog.text)
        mirror.show(text("fresh"))
        monkeypatch.setattr(serial.Serial, "out_waiting", 0)
        display.wait_for(reads("fresh"))
        assert b"stale" not in display.received


def test_closing_drops_what_a_stalled_driver_still_holds(monkeypatch):
    dropped = threading.Event()  # Linux would otherwise wait 30 s for those bytes
    monkeypatch.setattr(serial.Serial, "reset_output_buffer", lambda _: dropped.set())
    with open_display("serlcd") as display, Mirror(display.port, dialect="serlcd") as mirror:
        mirror.show(text("held"))
        assert mirror.wait_shown(WAIT_SECONDS)
        monkeypatch.setattr(serial.Serial, "out_waiting", 36)
    assert dropped.wait(WAIT_SECONDS)


@pytest.mark.usefixtures("hurried")
def test_keys_typed_on_a_terminal_are_thrown_away():
    with open_display("ansi") as display, Mirror(display.port) as mirror:
        mirror.show(text("type"))
        assert mirror.wait_shown(WAIT_SECONDS)
        display.say(b"keys")
        eventually(lambda: not display.has_unheard_bytes())


@pytest.mark.usefixtures("hurried")
def test_an_unplug_in_mid_write(caplog):
    with open_display("ansi") as display, Mirror(display.port, **HUGE) as mirror:
        display.stall()
        mirror.show(huge_screen)
        eventually(display.has_unread_bytes)
        display.unplug()
        eventually(lambda: caplog.messages)
        assert not mirror.wait_shown(0)
        mirror.show(text("whole"))
        display.plug()
        assert mirror.wait_shown(WAIT_SECONDS)
        display.wait_for(reads("whole"))
        eventually(lambda: news(caplog)[:2] == ["lost", "back"])


@pytest.mark.usefixtures("hurried")
def test_a_stalled_display_holds_no_old_screens_and_catches_up(caplog):
    with open_display("ansi") as display, Mirror(display.port, **HUGE) as mirror:
        display.stall()
        mirror.show(huge_screen)
        eventually(lambda: "stopped reading" in caplog.text)
        display.fill()
        alive = weakref.WeakSet()
        for number in range(10_000):
            layout = text(str(number))
            alive.add(layout)
            mirror.show(layout)
        assert len(alive) == 1
        display.resume()
        display.wait_for(reads("9999"))
        assert display.received.count(b"\x1b[1;1H9") == display.received.count(b"\x1b[1;1H9999")
        eventually(lambda: news(caplog)[:2] == ["lost", "back"])


def test_a_program_exits_although_its_display_never_reads():
    program = """
import sys
from firmware_bridge import mirror, link, screen
link.TIMEOUT = 3600  # so that only close() can end the wait
with mirror.Mirror(sys.argv[1], size=screen.Size(255, 255)) as stuck:
    stuck.show(lambda size: ["é" * 255] * 255)
    assert not stuck.wait_shown(0.2)
"""
    with open_display("ansi") as display:
        display.stall()
        subprocess.run(
            [sys.executable, "-c", program, display.port], check=True, timeout=WAIT_SECONDS
        )


@pytest.mark.skipif(sys.platform != "linux", reason="descriptors are counted in /proc")
@pytest.mark.usefixtures("hurried", "patient")
@pytest.mark.slow
def test_a_hundred_reconnections_leak_nothing(caplog):
    def resources():
        gc.collect()
        return threading.active_count(), len(list(Path("/proc/self/fd").iterdir()))

    before = resources()
    with (
        open_display("serlcd") as display,
        Mirror(display.port, dialect="serlcd", baud=115_200) as mirror,
    ):
        mirror.show(text("still here"))
        assert mirror.wait_shown(WAIT_SECONDS)
        connected = resources()
        for count in range(1, 101):
            display.unplug()
            display.plug()
            display.wait_for(reads("still here"))
            eventually(lambda count=count: len(caplog.messages) == 2 * count)
        assert all(now <= then for now, then in zip(resources(), connected, strict=True))
    eventually(lambda: all(now <= then for now, then in zip(resources(), before, strict=True)))
