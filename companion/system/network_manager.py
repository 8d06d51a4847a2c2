"""NetworkManager's Wi-Fi, over D-Bus, so that no password is ever on a command line.

Every profile that is added here is volatile: it is never on the card, and ends with its connection.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, IntEnum
from typing import Any, NamedTuple

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

HOTSPOT_ADDRESS = "192.0.2.1"
"""From a range that no network uses. Some phones do not open a page at a private address."""
HOME_ID, HOME_UUID = "tabletop-home", "7ab1e709-40e3-4c0a-9d55-3f6c1e0b8a21"
_HOTSPOT_ID, _TRIAL_ID = "tabletop-hotspot", "tabletop-trial"
"""The scripts in setup/files know the profiles by these four names."""

_NAME, _ROOT = "org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager"
_NONE = "/"
_CALL_SECONDS, _START_SECONDS, _SCAN_SECONDS, _CONNECT_SECONDS = 25.0, 90.0, 15.0, 90.0
_POLL_SECONDS = 0.5

# From NetworkManager's nm-dbus-interface.h.
_WIFI_DEVICE = 2
_PRIVACY, _PSK, _SAE, _OWE = 0x1, 0x100, 0x400, 0x800
_NO_SECRETS, _SUPPLICANT_DISCONNECT, _SSID_NOT_FOUND = 7, 8, 53
_PROHIBIT = 8  # FR_ACT_PROHIBIT, in linux/fib_rules.h

_Profile = dict[str, dict[str, tuple[str, object]]]


class _State(IntEnum):
    DISCONNECTED = 30
    PREPARE = 40
    ACTIVATED = 100


class Security(Enum):
    """How a network lets devices in. The value is NetworkManager's `key-mgmt`."""

    OPEN = ""
    ENHANCED_OPEN = "owe"
    WPA2 = "wpa-psk"
    WPA3 = "sae"
    OTHER = "other"
    """WEP, or a login with a user's name."""


class Network(NamedTuple):
    """A Wi-Fi network."""

    ssid: bytes
    security: Security
    is_hidden: bool = False

    @property
    def name(self) -> str:
        """The SSID as text."""
        return self.ssid.decode(errors="replace")


class Connection(NamedTuple):
    """The network that the radio is on."""

    name: str
    is_ours: bool
    """False for a profile that the Pi's owner made."""


class NetworkError(Exception):
    """NetworkManager is missing, has refused, or could not connect. It never quotes a password."""


class WrongPasswordError(NetworkError):
    """The network refused the password."""


class NotFoundError(NetworkError):
    """The network is not in reach."""


class NetworkManager:
    """A client, for one thread. Its methods wait for their results, and raise NetworkError."""

    def __init__(self) -> None:
        try:
            self._bus = open_dbus_connection("SYSTEM", auth_timeout=_CALL_SECONDS)
        except OSError as error:
            raise NetworkError(f"D-Bus: {error}") from None

    def close(self) -> None:
        """Leave the bus, which also ends this client's hotspot."""
        self._bus.close()

    def wait_until_started(self) -> None:
        """The game starts well before NetworkManager."""

        def has_started() -> bool:
            with suppress(NetworkError):
                return bool(self._device()) or not self._get(_ROOT, "", "Startup")
            return False

        _wait_for(has_started, _START_SECONDS)

    def switch_radio(self, on: bool) -> bool:
        """Switch Wi-Fi on or off, and return whether that was a change."""
        device, changes = self._radio(), self._get(_ROOT, "", "WirelessEnabled") != on
        if changes:
            self._properties(_ROOT, "Set", "ssv", _NAME, "WirelessEnabled", ("b", on))
        if on and not _wait_for(lambda: self._state(device) >= _State.DISCONNECTED, _SCAN_SECONDS):
            raise NetworkError("The radio does not come on")
        return bool(changes)

    def scan(self) -> list[Network]:
        """Return the networks in reach, the strongest first, and each name once."""
        device = self._radio()
        before = self._get(device, ".Device.Wireless", "LastScan")
        with suppress(NetworkError):  # It is busy, and has an earlier list.
            self._call(device, ".Device.Wireless", "RequestScan", "a{sv}", {})
            _wait_for(
                lambda: self._get(device, ".Device.Wireless", "LastScan") != before, _SCAN_SECONDS
            )
        points = []
        for path in self._get(device, ".Device.Wireless", "AccessPoints"):
            with suppress(NetworkError):  # It has just gone.
                points.append(self._get_all(path, ".AccessPoint"))
        found: dict[bytes, Network] = {}
        for point in sorted(points, key=lambda each: -each["Strength"]):
            if point["Ssid"].strip(b"\0"):
                found.setdefault(point["Ssid"], Network(point["Ssid"], _security(point)))
        return list(found.values())

    def wait_while_connecting(self, seconds: float) -> None:
        """Give a known network that long to connect, if the radio is trying one."""
        device = self._radio()
        _wait_for(lambda: not _State.PREPARE <= self._state(device) < _State.ACTIVATED, seconds)

    def connection(self) -> Connection | None:
        """Return the network that the radio has joined, if it has. The hotspot is not one."""
        active = self._active()
        if not active or active["Id"] == _HOTSPOT_ID:
            return None
        return Connection(self._name_in(active["Connection"]), active["Id"] in (HOME_ID, _TRIAL_ID))

    def home(self) -> str | None:
        """Return the name of the network that is kept as the home's."""
        profile = self._home_profile()
        return profile and self._name_in(profile)

    def join(self, network: Network, password: str) -> None:
        """Connect. If that works, setup/files/keep-wifi.sh keeps the network as the home's."""
        profile: _Profile = {
            "connection": {
                "id": ("s", _TRIAL_ID),
                "autoconnect": ("b", False),
                "autoconnect-priority": ("i", 1),
                "autoconnect-retries": ("i", 0),  # for ever
                "auth-retries": ("i", 1),
            },
            "802-11-wireless": {"ssid": ("ay", network.ssid), "hidden": ("b", network.is_hidden)},
        }
        if network.security is not Security.OPEN:
            key = {"psk": ("s", password)} if password else {}
            profile["802-11-wireless-security"] = {"key-mgmt": ("s", network.security.value), **key}
        self._activate(profile, {})

    def forget_home(self) -> None:
        """Delete the home's profile, and leave its network."""
        if profile := self._home_profile():
            self._call(profile, ".Settings.Connection", "Delete")
        self._deactivate(_TRIAL_ID)

    def start_hotspot(self, name: str, password: str) -> None:
        """Make a WPA2 network. setup/files/hotspot.sh gives its phones their addresses."""
        interface = self._get(self._radio(), ".Device", "Interface")
        address = {"address": ("s", HOTSPOT_ADDRESS), "prefix": ("u", 24)}
        no_forwarding = {
            "family": ("i", 2),
            "priority": ("u", 1),
            "iifname": ("s", interface),
            "action": ("y", _PROHIBIT),
        }
        profile: _Profile = {
            "connection": {"id": ("s", _HOTSPOT_ID), "autoconnect": ("b", False)},
            # Every country allows this channel, and the box may not know which it is in.
            "802-11-wireless": {
                "ssid": ("ay", name.encode()),
                "mode": ("s", "ap"),
                "band": ("s", "bg"),
                "channel": ("u", 6),
            },
            # Plain WPA2: a Pi's radio is reported to fail with WPA, or with protected frames.
            "802-11-wireless-security": {
                "key-mgmt": ("s", Security.WPA2.value),
                "psk": ("s", password),
                "proto": ("as", ["rsn"]),
                "pairwise": ("as", ["ccmp"]),
                "group": ("as", ["ccmp"]),
                "pmf": ("i", 1),
                "wps-method": ("u", 1),  # off
            },
            "ipv4": {
                "method": ("s", "manual"),
                "address-data": ("aa{sv}", [address]),
                "routing-rules": ("aa{sv}", [no_forwarding]),
            },
            "ipv6": {"method": ("s", "disabled")},
        }
        self._activate(profile, {"bind-activation": ("s", "dbus-client")})

    def has_hotspot(self) -> bool:
        """Whether the hotspot is up."""
        return self._active().get("Id") == _HOTSPOT_ID

    def stop_hotspot(self) -> None:
        """End the hotspot. NetworkManager then looks for the networks that it knows."""
        self._deactivate(_HOTSPOT_ID)

    def _activate(self, profile: _Profile, options: dict[str, tuple[str, str]]) -> None:
        device = self._radio()
        rule = MatchRule(interface=f"{_NAME}.Device", member="StateChanged", path=device)
        arguments = (profile, device, _NONE, {"persist": ("s", "volatile"), **options})
        self._send(message_bus.AddMatch(rule))
        try:
            with self._bus.filter(rule, bufsize=64) as changes:
                self._call(_ROOT, "", "AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", *arguments)
                state, reason = self._outcome(changes)
        except OSError as error:
            self._deactivate(_TRIAL_ID)
            raise NetworkError(f"No outcome: {error!r}") from None
        finally:
            self._send(message_bus.RemoveMatch(rule))
        if state == _State.ACTIVATED:
            return
        if reason in (_NO_SECRETS, _SUPPLICANT_DISCONNECT):
            raise WrongPasswordError
        raise (NotFoundError if reason == _SSID_NOT_FOUND else NetworkError)(f"Reason {reason}")

    def _outcome(self, changes: object) -> tuple[int, int]:
        """Return the state that ends the new attempt, and its reason. An old one ends first."""
        has_begun = False
        while True:
            signal = self._bus.recv_until_filtered(changes, timeout=_CONNECT_SECONDS)
            state, before, reason = signal.body
            has_begun |= before <= _State.DISCONNECTED and state == _State.PREPARE
            if has_begun and not _State.PREPARE <= state < _State.ACTIVATED:
                return state, reason

    def _deactivate(self, profile_id: str) -> None:
        path = self._get(self._radio(), ".Device", "ActiveConnection")
        if path != _NONE and self._get(path, ".Connection.Active", "Id") == profile_id:
            self._call(_ROOT, "", "DeactivateConnection", "o", path)

    def _active(self) -> dict[str, Any]:
        device = self._get_all(self._radio(), ".Device")
        if device["State"] != _State.ACTIVATED:
            return {}
        return self._get_all(device["ActiveConnection"], ".Connection.Active")

    def _home_profile(self) -> str | None:
        with suppress(NetworkError):
            settings = f"{_ROOT}/Settings"
            return str(self._call(settings, ".Settings", "GetConnectionByUuid", "s", HOME_UUID)[0])
        return None

    def _name_in(self, profile: str) -> str:
        (settings,) = self._call(profile, ".Settings.Connection", "GetSettings")
        return Network(settings["802-11-wireless"]["ssid"][1], Security.OTHER).name

    def _device(self) -> str | None:
        devices: list[str] = self._get(_ROOT, "", "Devices")
        radios = (d for d in devices if self._get(d, ".Device", "DeviceType") == _WIFI_DEVICE)
        return next((d for d in radios if self._get(d, ".Device", "Managed")), None)

    def _radio(self) -> str:
        if device := self._device():
            return device
        raise NetworkError("NetworkManager has no Wi-Fi device")

    def _state(self, device: str) -> int:
        return int(self._get(device, ".Device", "State"))

    def _get(self, path: str, interface: str, name: str) -> Any:
        return self._properties(path, "Get", "ss", _NAME + interface, name)[0][1]

    def _get_all(self, path: str, interface: str) -> dict[str, Any]:
        (found,) = self._properties(path, "GetAll", "s", _NAME + interface)
        return {name: value for name, (_, value) in found.items()}

    def _properties(self, path: str, method: str, signature: str, *arguments: object) -> Any:
        address = DBusAddress(path, _NAME, "org.freedesktop.DBus.Properties")
        return self._send(new_method_call(address, method, signature, arguments))

    def _call(
        self, path: str, interface: str, method: str, signature: str = "", *arguments: object
    ) -> Any:
        address = DBusAddress(path, _NAME, _NAME + interface)
        return self._send(new_method_call(address, method, signature or None, arguments))

    def _send(self, message: object) -> Any:
        try:
            return unwrap_msg(self._bus.send_and_get_reply(message, timeout=_CALL_SECONDS))
        except DBusErrorResponse as error:
            raise NetworkError(error.name) from None
        except OSError as error:
            raise NetworkError(f"D-Bus: {error!r}") from None


def _security(point: dict[str, Any]) -> Security:
    offered = point["WpaFlags"] | point["RsnFlags"]
    for flag, security in (
        (_PSK, Security.WPA2),
        (_SAE, Security.WPA3),
        (_OWE, Security.ENHANCED_OPEN),
    ):
        if offered & flag:
            return security
    return Security.OTHER if point["Flags"] & _PRIVACY else Security.OPEN


def _wait_for(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return met
