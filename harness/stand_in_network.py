"""NetworkManager and the networks in reach. tests/pi/test_hotspot.py uses the real one."""

from contextlib import ExitStack, closing
from unittest.mock import patch

from companion.app.application import Application
from companion.system import wifi
from companion.system.network_manager import (
    Connection,
    Network,
    NetworkError,
    NotFoundError,
    Security,
    WrongPasswordError,
)

HOME, PASSWORD = "<b>Chez Mémé", "our password"


class StandInNetwork(ExitStack):
    """While it is entered, each box that is built has this Wi-Fi."""

    def __init__(self, folder):
        super().__init__()
        self.hotspot_file = folder / "hotspot"
        self.passwords = {
            Network(HOME.encode(), Security.WPA2): PASSWORD,
            Network(b"Caf\xe9", Security.OPEN): "",
            Network(b"Office", Security.OTHER): None,
        }
        self.radio_is_on, self.has_radio = False, True
        self.hotspot = self.joined = self.kept = self.owners = None
        self.tried = []

    def __enter__(self):
        def open_wifi(app):
            return self.open(app._on_wifi_change)

        self.enter_context(patch.object(wifi, "_REPLY_SECONDS", 0))
        self.enter_context(patch.object(wifi, "_CHECK_SECONDS", 0.005))
        self.enter_context(patch.object(Application, "_open_wifi", open_wifi))
        return self

    def open(self, on_change):
        return self.enter_context(
            closing(wifi.Wifi(self.hotspot_file, on_change, lambda: self.client))
        )

    @property
    def client(self):
        return _Client(self)


class _Client:
    def __init__(self, air):
        self._air = air

    def close(self):
        pass

    def wait_until_started(self):
        pass

    def switch_radio(self, on):
        air = self._air
        if not air.has_radio:
            raise NetworkError("no radio")
        was_on, air.radio_is_on = air.radio_is_on, on
        return was_on != on

    def scan(self):
        assert self._air.radio_is_on
        return [] if self._air.hotspot else [n for n in self._air.passwords if not n.is_hidden]

    def wait_while_connecting(self, seconds):
        self._air.joined = self._air.joined or self._air.kept or self._air.owners

    def connection(self):
        air = self._air
        return air.joined and Connection(air.joined, air.joined != air.owners)

    def home(self):
        return self._air.kept

    def join(self, network, password):
        air = self._air
        air.hotspot = air.joined = None
        air.tried.append(password)
        if network not in air.passwords:
            raise NotFoundError
        if password != air.passwords[network]:
            raise WrongPasswordError
        air.joined = air.kept = network.name

    def forget_home(self):
        air = self._air
        air.joined, air.kept = None if air.joined == air.kept else air.joined, None

    def start_hotspot(self, name, password):
        self._air.hotspot, self._air.joined = (name, password), None

    def has_hotspot(self):
        return bool(self._air.hotspot)

    def stop_hotspot(self):
        self._air.hotspot = None
