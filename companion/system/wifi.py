"""The box's Wi-Fi: a hotspot while it has no other network, and the choice of the home's."""

import logging
import re
import secrets
import threading
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from companion import durable
from companion.errors import UserError
from companion.system.network_manager import (
    Connection,
    Network,
    NetworkError,
    NetworkManager,
    NotFoundError,
    Security,
    WrongPasswordError,
)
from companion.words.message import Message, say

KEEPER_PATH = "etc/NetworkManager/dispatcher.d/pre-up.d/50-tabletop-companion"
"""Setup installs it with the rest of what this module needs."""
UNUSED_SECONDS = 600.0
_CHECK_SECONDS = 5.0
_KNOWN_NETWORK_SECONDS = 20.0
_REPLY_SECONDS = 1.5
"""Lets the answer reach the phone, before the network that carries it goes."""

_STORED_HOTSPOT = re.compile(r"(Tabletop-\d\d) (\d{12})")
_WPA2_PASSWORD = re.compile(rb".{8,63}|[0-9a-fA-F]{64}", re.DOTALL)
_LONGEST_SSID = 32

log = logging.getLogger(__name__)


class Hotspot(NamedTuple):
    """The box's own network. The password is digits, which the box can both say and show."""

    name: str
    password: str


class WifiStatus(NamedTuple):
    """What the parents' page shows."""

    connection: Connection | None
    home: str | None


class Wifi:
    """Does its work on a thread of its own. Only `status` and `search` make their caller wait."""

    def __init__(
        self,
        hotspot_file: Path,
        on_change: Callable[[Message | None], None],
        connect: Callable[[], NetworkManager] = NetworkManager,
    ) -> None:
        """`on_change` is called when a job ends, with any news that somebody is waiting for."""
        self.hotspot: Hotspot | None = None
        """Set while it is up."""
        self.outcome: Message | None = None
        """How the last choice of a network went, or why there is no hotspot."""
        self._hotspot_file, self._on_change, self._connect = hotspot_file, on_change, connect
        self._credentials: Hotspot | None = None
        self._networks: list[Network] = []
        self._radio_was_off = False
        self._users, self._last_use = 0, time.monotonic()
        self._jobs: SimpleQueue[Callable[[NetworkManager], Message | None] | None] = SimpleQueue()
        self._busy = threading.Lock()
        threading.Thread(target=self._work, name="wifi", daemon=True).start()

    @property
    def is_busy(self) -> bool:
        """Whether a network is being made, joined or left."""
        return self._busy.locked()

    def close(self) -> None:
        """End the thread, and so the hotspot. It does not wait."""
        self._jobs.put(None)

    def start_hotspot(self, *, leave_network: bool = False) -> None:
        """Make the hotspot, unless a known network connects first, or a job is under way."""
        self._last_use = time.monotonic()
        if not self.hotspot and self._busy.acquire(blocking=False):
            self.outcome = None
            self._jobs.put(lambda manager: self._start_hotspot(manager, wait=not leave_network))

    @contextmanager
    def using_hotspot(self) -> Iterator[None]:
        """Keep the hotspot up meanwhile, and for a while after. For one thread."""
        self._users += 1
        try:
            yield
        finally:
            self._last_use = time.monotonic()
            self._users -= 1

    def status(self) -> WifiStatus:
        """Ask NetworkManager. Raises UserError."""
        with self._asking() as manager:
            return WifiStatus(manager.connection(), manager.home())

    def search(self) -> list[Network]:
        """List the networks in reach. As a hotspot cannot scan, its list is from just before."""
        if not self.hotspot:
            self._take_turn()
            try:
                with self._asking() as manager:
                    was_off = manager.switch_radio(True)
                    self._networks = manager.scan()
                    manager.switch_radio(not was_off)
            finally:
                self._busy.release()
                self._on_change(None)
        return self._networks

    def join(self, name: str, password: str) -> None:
        """Start to make this the home's network. Raises UserError for what cannot work."""
        network = self._network_named(name, password)
        passwords = _passwords_to_try(network, password)
        self._take_turn()
        self.outcome = None
        self._jobs.put(lambda manager: self._join(manager, network, passwords))

    def forget(self) -> None:
        """Start to forget the home's network. Raises UserError if a job is under way."""
        self._take_turn()
        self.outcome = None
        self._jobs.put(self._forget)

    def _take_turn(self) -> None:
        if not self._busy.acquire(blocking=False):
            raise UserError(say("The box is busy with its Wi-Fi. Try again in a minute."))

    @contextmanager
    def _asking(self) -> Iterator[NetworkManager]:
        try:
            with closing(self._connect()) as manager:
                yield manager
        except NetworkError as error:
            raise UserError(_unusable(error)) from None

    def _network_named(self, name: str, password: str) -> Network:
        """A phone's keyboard adds capitals and spaces. A name that is not in reach is hidden."""
        for simplified in (str, _simplified):
            found = [each for each in self._networks if simplified(each.name) == simplified(name)]
            if len(found) == 1:
                return found[0]
        ssid = name.strip().encode()
        if not 0 < len(ssid) <= _LONGEST_SSID or b"\0" in ssid:
            raise UserError(say("Choose a network, or type its name, of up to 32 characters."))
        return Network(ssid, Security.WPA2 if password else Security.OPEN, is_hidden=True)

    def _work(self) -> None:
        manager = None
        while True:
            try:
                job = self._jobs.get(timeout=_CHECK_SECONDS if self.hotspot else None)
            except Empty:
                assert manager
                self._check_hotspot(manager)
                continue
            if job is None:
                break
            news = None
            try:
                manager = manager or self._connect()
                manager.wait_until_started()
                news = job(manager)
            except NetworkError as error:
                log.warning("Wi-Fi: %s", error)
                self.outcome = _unusable(error)
            except Exception as error:  # Its text could quote a password.
                log.error("Wi-Fi: %s", type(error).__name__)
                self.outcome = _unusable(NetworkError(type(error).__name__))
            finally:
                self._busy.release()
            self._on_change(news)
        if manager:
            manager.close()

    def _start_hotspot(self, manager: NetworkManager, *, wait: bool) -> None:
        self._radio_was_off |= manager.switch_radio(True)
        self._networks = manager.scan() or self._networks
        if wait:
            manager.wait_while_connecting(_KNOWN_NETWORK_SECONDS)
            if manager.connection():
                self._radio_was_off = False
                return
        self._credentials = hotspot = self._credentials or _stored_or_new(self._hotspot_file)
        manager.start_hotspot(*hotspot)
        self.hotspot, self._last_use = hotspot, time.monotonic()

    def _check_hotspot(self, manager: NetworkManager) -> None:
        is_unused = not self._users and time.monotonic() - self._last_use > UNUSED_SECONDS
        try:
            if manager.has_hotspot() and not is_unused:
                return
            manager.stop_hotspot()
            self._restore_radio(manager)
        except NetworkError as error:
            log.warning("Wi-Fi: %s", error)
            if not is_unused:  # It may still be up.
                return
        self.hotspot = None
        self._on_change(None)

    def _restore_radio(self, manager: NetworkManager) -> None:
        if self._radio_was_off:
            self._radio_was_off = False
            manager.switch_radio(False)

    def _join(self, manager: NetworkManager, network: Network, passwords: list[str]) -> Message:
        time.sleep(_REPLY_SECONDS)
        had_hotspot, was_connected, self.hotspot = self.hotspot, manager.connection(), None
        self._radio_was_off |= manager.switch_radio(True)
        has_joined, outcome = _try(manager, network, passwords)
        self.outcome = outcome
        if has_joined:
            self._radio_was_off = False
        elif had_hotspot or was_connected:  # The phone needs a way back.
            self._start_hotspot(manager, wait=not had_hotspot)
        else:
            self._restore_radio(manager)
        return outcome

    def _forget(self, manager: NetworkManager) -> None:
        time.sleep(_REPLY_SECONDS)
        manager.forget_home()


def _try(manager: NetworkManager, network: Network, passwords: list[str]) -> tuple[bool, Message]:
    """Return whether the box has joined the network, and the outcome in words."""
    name = network.name
    for password in passwords:
        try:
            manager.join(network, password)
        except WrongPasswordError:
            continue
        except NotFoundError:
            return False, say("The box cannot find {network}.", network=name)
        except NetworkError as error:
            log.warning("Wi-Fi: %s", error)
            return False, say("The box could not join {network}.", network=name)
        if manager.home() != name:
            return True, say("The box is on {network}, but could not save it.", network=name)
        return True, say("The box is on {network}.", network=name)
    return False, say("The password for {network} is wrong.", network=name)


def _passwords_to_try(network: Network, typed: str) -> list[str]:
    """Spaces around a password are usually from pasting it, but they may be part of it."""
    if network.security is Security.OTHER:
        raise UserError(say("The box cannot join a network that uses WEP, or asks for a user."))
    if network.security in (Security.OPEN, Security.ENHANCED_OPEN):
        return [""]
    passwords = [
        each for each in dict.fromkeys([typed.strip(), typed]) if each and "\0" not in each
    ]
    if network.security is Security.WPA2:
        passwords = [each for each in passwords if _WPA2_PASSWORD.fullmatch(each.encode())]
    if not passwords:
        raise UserError(say("A Wi-Fi password has 8 to 63 characters."))
    return passwords


def _simplified(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold().replace("’", "'")


def _unusable(error: NetworkError) -> Message:
    return say("The box cannot use its Wi-Fi ({reason}).", reason=str(error))


def _stored_or_new(path: Path) -> Hotspot:
    """The name has a number, or phones would offer another box's password, or an old card's."""
    with suppress(OSError, UnicodeError):
        if found := _STORED_HOTSPOT.fullmatch(path.read_text("ascii").strip()):
            return Hotspot(*found.groups())
    hotspot = Hotspot(f"Tabletop-{10 + secrets.randbelow(90)}", f"{secrets.randbelow(10**12):012}")
    try:
        durable.replace(path, f"{hotspot.name} {hotspot.password}\n".encode(), mode=0o600)
    except OSError as error:
        log.warning("The hotspot's password will change at the next start: %s", error)
    return hotspot
