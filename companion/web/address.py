"""Where the server listens, and the names under which devices may reach it."""

import errno
import ipaddress
import re
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

from msgspec import Struct

from companion.errors import UserError, reason_of
from companion.words.message import say

_ADDRESS = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]*)):([0-9]{1,5})")
_HOST_HEADER = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_PRIVATE_DOMAINS = ("", "local", "lan", "home", "home.arpa", "internal", "localdomain")
"""Nobody outside the home can own a name in these."""
RESOLVER_FILE = Path("/etc/resolv.conf")

_ANY_IPV4 = "0.0.0.0"
_SIOCGIFADDR = 0x8915
_SEND_BUFFER = 32 * 1024
# The kernel notices a phone that left without a word, so no code of ours has to poll for it.
_TCP_OPTIONS = {
    "TCP_KEEPIDLE": 30,
    "TCP_KEEPINTVL": 10,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 60_000,
}


class Site(Struct, frozen=True):
    """A listening server, as browsers see it."""

    name: str
    """The host as the user wrote it."""
    ip: str
    port: int
    has_port_80: bool = False
    """It listens there too, so its address needs no port."""

    @property
    def on_network(self) -> bool:
        """Whether other devices can reach it."""
        return not ipaddress.ip_address(self.ip).is_loopback

    def url_by_name(self) -> str:
        """Return an address that is the same on every network."""
        return f"http://{self.with_port(f'{_machine_name()}.local')}/"

    def with_port(self, host: str) -> str:
        """Return what to type in a browser to reach this server at `host`."""
        host = f"[{host}]" if ":" in host else host
        return host if self.has_port_80 else f"{host}:{self.port}"

    def address(self) -> str | None:
        """Return what to type in a browser, or None with no network. It is looked up each time."""
        anywhere = ipaddress.ip_address(self.ip).is_unspecified
        host = next(_network_addresses(), None) if anywhere else self.ip
        return host and self.with_port(host)

    def is_from_afar(self, client: str, server: str) -> bool:
        """For 0.0.0.0: whether a client is on the internet, which IPv6 has no NAT to stop."""
        if self.ip != _ANY_IPV4 or ":" not in client or not ipaddress.ip_address(client).is_global:
            return False
        own_network = ipaddress.ip_network((server.partition("%")[0], 64), strict=False)
        return ipaddress.ip_address(client) not in own_network

    def answers_to(self, host_header: str) -> bool:
        """Return False for a name that a web site could have pointed at this machine."""
        if not (found := _HOST_HEADER.fullmatch(host_header.lower())):
            return False
        host = (found[1] or found[2]).removesuffix(".")
        with suppress(ValueError):
            return ipaddress.ip_address(host).is_loopback or self.on_network
        if host in ("localhost", self.name):
            return True
        # When two machines have one name, the second gets a number: tabletop-2.local.
        name, _, domain = host.partition(".")
        ours = self.on_network and re.fullmatch(rf"{re.escape(_machine_name())}(-\d+)?", name)
        return bool(ours) and (domain in _PRIVATE_DOMAINS or domain in _router_domains())


def listen(address: str, second_port: int | None = None) -> tuple[list[socket.socket], Site]:
    """Open the listening sockets. Raises UserError.

    0.0.0.0 stands for IPv6 too. That and `second_port` are left out if they cannot be had.
    """
    found = _ADDRESS.fullmatch(address.lower())
    if not found or int(found[3]) > 65535:
        problem = say("--web takes HOST:PORT, such as 0.0.0.0:8765, not {text}.", text=address)
        raise UserError(problem)
    host, port = found[1] or found[2] or "127.0.0.1", int(found[3])
    try:
        listeners = [_open(host, port, dual=host == "::")]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = say("Port {port} is in use. Choose another one.", port=port)
        else:
            problem = say(
                "Cannot listen on {address}: {reason}", address=address, reason=reason_of(error)
            )
        raise UserError(problem) from error
    ip, port = listeners[0].getsockname()[:2]
    hosts = [ip, "::"] if ip == _ANY_IPV4 else [ip]
    _, *others = product(dict.fromkeys([port, second_port or port]), hosts)
    for other_port, other_host in others:
        with suppress(OSError):
            listeners.append(_open(other_host, other_port, dual=ip == "::"))
    has_port_80 = any(each.getsockname()[:2] == (ip, 80) for each in listeners)
    return listeners, Site(host, ip, port, has_port_80)


def _open(host: str, port: int, *, dual: bool) -> socket.socket:
    """Listen, with the socket options that every connection inherits."""
    listener = socket.create_server(
        (host, port),
        family=socket.AF_INET6 if ":" in host else socket.AF_INET,
        dualstack_ipv6=dual and socket.has_dualstack_ipv6(),
    )
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for name, value in _TCP_OPTIONS.items():
        with suppress(AttributeError, OSError):  # Not every system has them all.
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return listener


def _machine_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


def _router_domains() -> list[str]:
    """Return the domains, such as fritz.box, that this network has given out as its own.

    Its router answers for those itself. On another network, an outsider could own them.
    """
    with suppress(OSError):
        text = RESOLVER_FILE.read_text(encoding="ascii", errors="replace").lower()
        lines = re.findall(r"(?m)^(?:search|domain)[ \t]+(.*)", text)
        return [domain.removesuffix(".") for line in lines for domain in line.split()]
    return []


def _network_addresses() -> Iterator[str]:
    """Yield this machine's IPv4 addresses, read from its interfaces. Off Linux, its name."""
    if sys.platform != "linux":
        yield f"{_machine_name()}.local"
        return
    import fcntl

    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        for _, interface in socket.if_nameindex():
            try:
                reply = fcntl.ioctl(handle, _SIOCGIFADDR, interface.encode().ljust(40, b"\0"))
            except OSError:  # The interface has no address.
                continue
            address = ipaddress.IPv4Address(reply[20:24])
            if not (address.is_loopback or address.is_link_local):
                yield str(address)
