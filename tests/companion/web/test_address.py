import socket

import pytest

from companion.errors import UserError
from companion.web.access import Key
from companion.web.address import Site, listen
from harness.rig import ENGLISH

LOOPBACK = Site("127.0.0.1", "127.0.0.1", 8765)
AT_HOME = Site("0.0.0.0", "0.0.0.0", 8765)


def table_key(path):
    return Key(path).text


def test_with_no_host_it_listens_on_loopback():
    (listener,), site = listen(":0")
    with listener:
        assert listener.getsockname() == ("127.0.0.1", site.port)
        assert site.address() == f"127.0.0.1:{site.port}"
        assert not site.on_network


@pytest.mark.parametrize(
    "address", ["", "8765", "127.0.0.1", "127.0.0.1:65536", "http://x:1", ":-1"]
)
def test_a_malformed_address_is_named(address):
    with pytest.raises(UserError) as raised:
        listen(address)
    assert ENGLISH(raised.value.message).endswith(f"such as 0.0.0.0:8765, not {address}.")


def test_a_port_in_use_is_named(trap):
    with pytest.raises(UserError) as raised:
        listen(f"127.0.0.1:{trap.port}")
    assert f"Port {trap.port} is in use" in ENGLISH(raised.value.message)


@pytest.mark.parametrize(
    ("host", "on_loopback", "at_home"),
    [
        ("localhost:8765", True, True),
        ("127.0.0.1:8765", True, True),
        ("[::1]:8765", True, True),
        ("192.168.1.20:8765", False, True),
        ("Toybox.local:8765", False, True),
        ("toybox", False, True),
        ("toybox-2.local", False, True),
        ("toybox.local.:8765", False, True),
        ("toybox.internal", False, True),
        ("toybox.fritz.box:8765", False, True),
        ("other.fritz.box", False, False),
        ("toybox.fritz.box.example", False, False),
        ("toybox.speedport.box", False, False),
        ("toybox.example", False, False),
        ("localhost.example:8765", False, False),
        ("127.0.0.1.example", False, False),
        ("someone@localhost", False, False),
        ("", False, False),
    ],
)
def test_it_answers_only_to_names_that_no_web_site_can_own(
    monkeypatch, tmp_path, host, on_loopback, at_home
):
    (resolver := tmp_path / "resolv.conf").write_text("# search example\nsearch fritz.box\n")
    monkeypatch.setattr("companion.web.address.RESOLVER_FILE", resolver)
    monkeypatch.setattr(socket, "gethostname", lambda: "toybox")
    assert (LOOPBACK.answers_to(host), AT_HOME.answers_to(host)) == (on_loopback, at_home)


def test_with_no_network_there_is_no_address_and_the_link_uses_the_machines_name(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Toybox.lan")
    monkeypatch.setattr(socket, "if_nameindex", list)
    assert (AT_HOME.address(), AT_HOME.url_by_name()) == (None, "http://toybox.local:8765/")


def test_the_key_is_kept_where_only_its_owner_can_read_it(tmp_path):
    path = tmp_path / "new folder" / "key"
    assert table_key(path) == table_key(path) != table_key(tmp_path / "another")
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("damage", [b"", b"short\n", b"\xff" * 16])
def test_a_damaged_key_is_replaced(tmp_path, damage):
    path = tmp_path / "key"
    path.write_bytes(damage)
    assert path.read_bytes() != (key := table_key(path)).encode()
    assert (len(key), table_key(path)) == (16, key)


def test_a_key_that_cannot_be_kept_serves_for_this_run(tmp_path, caplog):
    (tmp_path / "a file").touch()
    assert len(table_key(tmp_path / "a file" / "key")) == 16
    assert "will change at the next start" in caplog.text


def test_it_also_listens_on_a_second_port_unless_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        (only,), _ = listen(":0", port)
        only.close()
    (first, second), site = listen(":0", port)
    with first, second:
        assert (first.getsockname()[1], second.getsockname()[1]) == (site.port, port)


def test_with_port_80_the_address_has_no_port(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "toybox")
    assert Site("0.0.0.0", "0.0.0.0", 8765, True).url_by_name() == "http://toybox.local/"


@pytest.mark.parametrize(
    ("client", "server", "from_afar"),
    [
        ("192.168.1.5", "192.168.1.2", False),
        ("fe80::5%wlan0", "fe80::2%wlan0", False),
        ("fd00:1::5", "fd00::2", False),
        ("2a01:1:2:3::5", "2a01:1:2:3::2", False),
        ("2a01:1:2:4::5", "2a01:1:2:3::2", True),
    ],
)
def test_ipv6_does_not_open_the_page_to_the_internet(client, server, from_afar):
    assert AT_HOME.is_from_afar(client, server) == from_afar
