"""The shipped firmware, under MicroPython, and both ends of its protocol."""

import re
import signal
import sys
import time
import zlib
from pathlib import Path
from unittest.mock import Mock

import pytest
import serial
from hypothesis import example, given, settings
from hypothesis import strategies as st

from firmware_bridge import frames, link
from firmware_bridge.mirror import Mirror
from firmware_bridge.screen import Size, plain
from harness.displays import WAIT_SECONDS, open_display
from harness.waiting import eventually, reads, text

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
WAITING = reads("Waiting for Pi", "J'attends le Pi")
LCD = Size(16, 2)
PROTOCOL = Path(__file__).parents[2] / "docs" / "builders/serial-display.md"


def sealed(body):
    return body + b"*%08X\n" % zlib.crc32(body)


@st.composite
def damaged(draw, line):
    """`line` cut short, or with one byte changed or lost."""
    at = draw(st.integers(0, len(line) - 2))
    other = bytes([line[at] ^ draw(st.integers(1, 255))])
    return line[:at] + draw(st.sampled_from([b"", line[at + 1 :], other + line[at + 1 :]]))


@pytest.fixture
def pico():
    with open_display("bridge") as display:
        display.wait_for(WAITING)
        yield display


@pytest.fixture
def wire(pico):
    with serial.Serial(pico.port, timeout=WAIT_SECONDS) as port:
        yield port


def deliver(pico, data):
    """Send `data`, and return every screen drawn before the marker that follows it."""
    marker = frames.show(["marker"], LCD)
    pico.screens.clear()
    pico.inject(data + marker)
    eventually(lambda: pico.screens[-1:] == [["marker", ""]])
    return pico.screens[:-1]


def test_the_firmware_announces_itself_at_start_when_asked_and_after_a_screen(pico, wire):
    pico.size = (20, 4)  # tells this start from the one before
    pico.reset()
    announcement = b"\n" + sealed(b"DISPLAY 1 20 4")
    assert wire.read_until(announcement).endswith(announcement)
    for request in (b"ASK", b"SHOW 1 1 x"):
        wire.write(sealed(request))
        assert wire.read(len(announcement)) == announcement


def test_the_firmware_cuts_or_pads_a_screen_of_another_size(pico):
    large, small = frames.show(["x" * 20] * 4, Size(20, 4)), frames.show(["y"], Size(1, 1))
    assert deliver(pico, large + small) == [["x" * 16] * 2, ["y", ""]]


def test_the_firmware_draws_nothing_for_noise_or_damaged_frames(pico, wire):
    fields = st.sampled_from([b"0", b"1", b"2", b"-1", b"+1", b"", b"x", b"9" * 30])
    senseless = st.builds(lambda *sizes: sealed(b"SHOW %s %s abc" % sizes), fields, fields)

    @seeded
    @given(st.binary(max_size=300) | damaged(sealed(b"SHOW 4 1 evil")) | senseless)
    @example(b"\x03\x03\x04\x01")
    @example(b"x" * 300_000)  # more than the Pico's memory
    @example(sealed(b"SHOW 2 1 \x00\xff"))
    @example(sealed(b"SHOW 0 0 "))
    def check(noise):
        wire.reset_input_buffer()
        # A frame that lost only its newline is whole, so the dot spoils it.
        assert deliver(pico, noise + b".") == []

    check()
    assert pico.model.faults == []


def test_any_text_is_only_text_for_the_firmware(pico, wire):
    @seeded
    @given(st.lists(st.text(), min_size=2, max_size=2))
    @example(["\nQUIT*", "*\x03 |"])
    def check(lines):
        wire.reset_input_buffer()
        expected = [plain(line)[:16].rstrip() for line in lines]
        assert deliver(pico, frames.show(lines, LCD)) == [expected]

    check()


@seeded
@given(st.binary() | damaged(sealed(b"DISPLAY 1 20 4")))
@example(sealed(b"DISPLAY 1 0 4"))
@example(sealed(b"DISPLAY 1 20"))
@example(sealed(b"DISPLAY 1 20 " + b"4" * 5000))
@example(sealed(b"ASK"))
def test_the_pi_takes_nothing_else_for_an_announcement(line):
    assert frames.read_announcement(line) is None


@seeded
@given(st.integers(1, 999), st.integers(1, 999), st.sampled_from([b"\n", b"\r\n"]))
def test_the_pi_reads_any_announced_size(columns, rows, ending):
    line = sealed(b"DISPLAY 1 %d %d" % (columns, rows))[:-1] + ending
    assert frames.read_announcement(line) == (1, (columns, rows))


@pytest.mark.skipif(sys.platform != "linux", reason="signal handlers are read in /proc")
def test_ctrl_c_is_switched_off(pico):
    # Desktop MicroPython catches SIGINT exactly while its interrupt character is enabled.
    status = Path(f"/proc/{pico.process.pid}/status").read_text()
    caught = int(re.search(r"SigCgt:\s*(\w+)", status)[1], 16)
    assert not caught >> (signal.SIGINT - 1) & 1


def test_the_documented_frames_work(pico):
    examples = dict(re.findall(r"(?m)^(?=([A-Z]+))(.+\*[0-9A-F]{8})$", PROTOCOL.read_text()))
    assert frames.read_announcement(f"{examples['DISPLAY']}\n".encode()) == (1, LCD)
    assert f"\n{examples['ASK']}\n".encode() == frames.ASK
    pico.inject(f"\n{examples['SHOW']}\r\n".encode())
    pico.wait_for(reads("Hello", "Bonjour"))
    pico.inject(f"\n{examples['QUIT']}\n".encode())
    assert pico.process.wait(WAIT_SECONDS) == 0


@pytest.mark.slow
def test_the_firmware_says_when_the_pi_is_silent_and_follows_its_restart(pico):
    pico.minds_silence = True
    pico.reset()
    pico.wait_for(WAITING)
    time.sleep(1)  # the silence must count from the last screen, not from the start
    started = time.monotonic()
    with Mirror(pico.port, dialect="bridge") as mirror:
        mirror.show(text("before"))
        pico.wait_for(reads("before"))
    pico.inject(frames.show(["cut short"], LCD)[:20])
    pico.wait_for(WAITING)
    assert time.monotonic() - started > 4.9
    with Mirror(pico.port, dialect="bridge") as mirror:
        mirror.show(text("after"))
        pico.wait_for(reads("after"))


@pytest.mark.usefixtures("hurried")
def test_the_layout_follows_the_announced_size(pico):
    with Mirror(pico.port, dialect="bridge") as mirror:
        mirror.show(lambda size: [f"{size.columns} wide"] * size.rows)
        pico.wait_for(reads(*["16 wide"] * 2))
        pico.size = (20, 4)
        pico.reset()
        pico.wait_for(reads(*["20 wide"] * 4))


@pytest.mark.usefixtures("hurried")
def test_noise_in_both_directions_during_use(pico):
    with Mirror(pico.port, dialect="bridge") as mirror:
        for number in range(20):
            pico.inject(bytes(range(256)) + b"SHOW 16 2 cut")
            pico.say(bytes(range(256)) + b"DISPLAY 1 8")
            mirror.show(lambda size, number=number: [f"{number} of {size.columns}"])
            pico.wait_for(reads(f"{number} of 16"))


def test_an_lcd_that_lost_power_between_two_screens_is_started_again(pico):
    with pico.changed:
        pico.model.power_up()
    assert deliver(pico, frames.show(["lit"], LCD)) == [["lit", ""]]


@pytest.mark.usefixtures("hurried")
def test_the_lcd_may_be_taken_off_and_replaced(pico, caplog):
    with Mirror(pico.port, dialect="bridge") as mirror:
        mirror.show(text("lit"))
        pico.wait_for(reads("lit"))
        pico.model.connected = False
        eventually(lambda: "does not answer" in caplog.text)
        mirror.show(text("another LCD"))
        with pico.changed:
            pico.model.power_up()
            pico.model.address, pico.model.connected = 0x3F, True
        pico.wait_for(reads("another LCD"))


def test_the_lcd_is_started_from_half_a_byte(pico):
    with pico.changed:  # as if the Pico had been reset between two nibbles, with the LCD powered
        pico.model.half, pico.model.connected = 0x8, False
    pico.inject(frames.show(["lost"], LCD))
    eventually(lambda: pico.refused)
    pico.model.connected = True
    pico.inject(frames.show(["found"], LCD))
    pico.wait_for(reads("found"))


def test_the_next_screen_puts_right_whatever_stray_pulses_did(pico):
    one_pulse = [[nibble] for nibble in range(16)]
    shifted, switched_off, backwards, one_line = [1, 8], [0, 8], [0, 4], [2, 0]
    for number, pulses in enumerate([*one_pulse, shifted, switched_off, backwards, one_line]):
        with pico.changed:
            for nibble in pulses:
                pico.model.stray_pulse(False, nibble)
        assert deliver(pico, frames.show([f"screen {number}"], LCD)) == [[f"screen {number}", ""]]
    pico.model.faults.clear()  # The halves that the pulses left made nonsense instructions.
    deliver(pico, b"")
    assert pico.model.faults == []


@pytest.mark.usefixtures("hurried")
def test_the_port_stays_open_for_a_board_that_is_slow_to_start(monkeypatch):
    monkeypatch.setattr(link, "TIMEOUT", 0.05)
    open_port = Mock(wraps=link.open_port)  # each opening would reset an Arduino
    monkeypatch.setattr(link, "open_port", open_port)
    with open_display("serlcd") as deaf, Mirror(deaf.port, dialect="bridge") as mirror:
        mirror.show(text("unsent"))
        deaf.wait_for(lambda _: deaf.received.count(frames.ASK) >= 3)
    assert open_port.call_count == 1


@pytest.mark.usefixtures("hurried")
def test_another_version_is_named_and_sent_no_screen(caplog, monkeypatch):
    monkeypatch.setattr(link, "TIMEOUT", WAIT_SECONDS)
    with open_display("serlcd") as other, Mirror(other.port, dialect="bridge") as mirror:
        mirror.show(text("unsent"))
        other.wait_for(lambda _: frames.ASK in other.received)
        other.say(sealed(b"DISPLAY 2 16 2"))
        eventually(lambda: other.received.count(b"ASK") >= 2)
        assert "speaks version 2" in caplog.text
        other.unplug()  # ends the wait for a second answer
        assert b"SHOW" not in other.received
