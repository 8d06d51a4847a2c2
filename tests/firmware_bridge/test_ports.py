import errno
import os
import select
import socket
from types import SimpleNamespace

import pytest
import serial
from serial.rfc2217 import PortManager

from firmware_bridge.link import PortProblem, probe
from firmware_bridge.mirror import Mirror
from firmware_bridge.screen import Size
from harness.displays import WAIT_SECONDS, open_display
from harness.waiting import text


@pytest.mark.parametrize(
    ("port", "cause"),
    [
        ("", "not a serial port"),
        ("a\0b", "not a serial port"),
        ("sokcet://localhost:7000", "'sokcet' not known"),
        ("socket://localhost", "expected socket://HOST:PORT"),
        ("socket://:7000", "expected socket://HOST:PORT"),
        ("rfc2217://localhost:99999", "out of range"),
        ("socket://localhost:7000?speed=1", "unknown option: 'speed'"),
        ("loop://?logging=loud", "bad value"),
        ("hwgrep://(", "unterminated"),
        ("spy://", "names no device"),
    ],
)
def test_a_malformed_port_is_refused_with_its_cause(port, cause):
    with pytest.raises(ValueError, match=cause):
        Mirror(port)
    with pytest.raises(ValueError, match=cause):
        probe(port)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"dialect": "vt52"}, "choose from ansi, serlcd, matrix-orbital, bridge"),
        ({"dialect": "serlcd", "size": Size(40, 2)}, "1 to 20 columns"),
        ({"size": Size(80, 0)}, "not 80x0"),
        ({"baud": 0}, "baud must be"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Mirror("loop://", **settings)


def test_probe_tells_free_from_busy_from_missing():
    with open_display("serlcd") as display:
        assert probe(display.port) is None
        with Mirror(display.port, dialect="serlcd") as mirror:
            mirror.show(text("mine"))
            assert mirror.wait_shown(WAIT_SECONDS)
            assert probe(display.port) is PortProblem.BUSY
    assert probe(display.port) is PortProblem.MISSING
    assert probe("hwgrep://no-device-has-this-name") is PortProblem.MISSING


def test_probe_of_a_file_leaves_it_alone(tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("precious")
    assert probe(str(notes)) is PortProblem.UNUSABLE
    assert notes.read_text() == "precious"


def test_probe_without_permission(monkeypatch, tmp_path):
    def refuse(*_):  # file modes would not stop root
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        assert probe(str(tmp_path / "port")) is PortProblem.PERMISSION


@pytest.mark.parametrize("scheme", ["socket", pytest.param("rfc2217", marks=pytest.mark.slow)])
@pytest.mark.usefixtures("hurried")
def test_a_network_display_is_served_again_after_it_hangs_up(scheme):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(WAIT_SECONDS)
        query = "?timeout=7" if scheme == "rfc2217" else ""  # A busy machine can outlast its 3 s.
        with Mirror(f"{scheme}://127.0.0.1:{server.getsockname()[1]}{query}") as mirror:
            mirror.show(text("Bonjour"))
            for _ in range(2):
                with server.accept()[0] as peer:
                    assert b"\x1b[1;1HBonjour" in receive_a_screen(peer, scheme)


def receive_a_screen(peer, scheme):
    if scheme == "rfc2217":
        line = serial.serial_for_url("loop://")
        manager = PortManager(line, SimpleNamespace(write=peer.sendall))
    received = b""
    while b"\x1b[24;1H" not in received:
        assert select.select([peer], [], [], WAIT_SECONDS)[0]
        data = peer.recv(4096)
        assert data
        received += b"".join(manager.filter(data)) if scheme == "rfc2217" else data
    return received
