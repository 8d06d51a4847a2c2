"""The kernel's input devices, followed as they come and go.

python-evdev has no wheel for a Pi, and this needs only reads and two ioctls from linux/input.h.
"""

import fcntl
import logging
import os
import selectors
import struct
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hardware.machine import InputListener, OnPlugged

RESCAN_SECONDS = 1.0
"""Looking again, rather than being told, also finds a device once udev has let us read it."""

GRAB = 0x40044590  # EVIOCGRAB
ASK_AXIS = 0x80184540  # EVIOCGABS(0)
_AXIS = struct.Struct("6i")  # its value, least, greatest, and three more
_USB, _BLUETOOTH = "0003", "0005"

log = logging.getLogger(__name__)


class InputDevice(NamedTuple):
    """An event device, as sysfs describes it."""

    node: Path
    name: str
    removable: bool


def list_devices(root: Path) -> list[InputDevice]:
    """List the input devices, with names tidied for the settings. It needs no permission."""
    devices = []
    for folder in sorted(root.glob("sys/class/input/event[0-9]*")):
        with suppress(OSError):  # It has just been unplugged.
            name = (folder / "device/name").read_text("utf-8", "replace")
            name = " ".join("".join(c if c.isprintable() else " " for c in name).split())
            bus = (folder / "device/id/bustype").read_text().strip()
            node = root / "dev/input" / folder.name
            devices.append(InputDevice(node, name or "?", bus in (_USB, _BLUETOOTH)))
    return devices


class InputWatcher:
    """Reads every device that has one of `names`, on a thread of its own, until it is closed.

    With `exclusive`, nothing else hears them: the arrows and Enter would otherwise run old
    commands on the Pi's console.
    """

    def __init__(
        self, root: Path, names: Collection[str], on_plugged: OnPlugged, *, exclusive: bool
    ) -> None:
        self._root, self._names = root, names
        self._on_plugged, self._exclusive = on_plugged, exclusive
        self._open: dict[Path, tuple[int, InputListener]] = {}
        self._ungrabbed: set[int] = set()
        self._refused: set[Path] = set()
        self._stop, self._ask_to_stop = os.pipe()
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._stop, selectors.EVENT_READ)
        self._scan()
        self._thread = threading.Thread(target=self._run, name="evdev", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Stop the thread, and close every device."""
        os.close(self._ask_to_stop)
        self._thread.join()
        for node in list(self._open):
            self._drop(node)
        self._selector.close()
        os.close(self._stop)

    def _run(self) -> None:
        scan_at = time.monotonic() + RESCAN_SECONDS
        while True:
            for key, _ in self._selector.select(scan_at - time.monotonic()):
                if key.fd == self._stop:
                    return
                self._read(key.data)
            if time.monotonic() >= scan_at:
                self._scan()
                scan_at = time.monotonic() + RESCAN_SECONDS

    def _scan(self) -> None:
        for node, name, _ in list_devices(self._root):
            if name in self._names and node not in self._open:
                try:
                    self._add(node, name)
                except OSError as error:
                    if node not in self._refused:
                        log.warning("Cannot read %s yet: %s", name, error)
                    self._refused.add(node)
        for device in list(self._ungrabbed):
            with suppress(OSError):  # Another program has it: try again at the next scan.
                fcntl.ioctl(device, GRAB, 1)
                self._ungrabbed.remove(device)

    def _add(self, node: Path, name: str) -> None:
        device = os.open(node, os.O_RDONLY | os.O_NONBLOCK)
        if self._exclusive:
            self._ungrabbed.add(device)
        self._selector.register(device, selectors.EVENT_READ, node)
        self._open[node] = device, self._on_plugged(name, partial(_axis_range, device))
        self._refused.discard(node)

    def _read(self, node: Path) -> None:
        device, listener = self._open[node]
        try:
            if events := os.read(device, 3072):  # A whole number of events, of 16 or 24 bytes.
                listener.hear(events)
                return
        except BlockingIOError:
            return
        except OSError:  # ENODEV: it has been unplugged.
            pass
        self._drop(node)

    def _drop(self, node: Path) -> None:
        device, listener = self._open.pop(node)
        self._selector.unregister(device)
        self._ungrabbed.discard(device)
        os.close(device)
        listener.unplugged()


def _axis_range(device: int, axis: int) -> tuple[int, int]:
    _, least, greatest, *_ = _AXIS.unpack(fcntl.ioctl(device, ASK_AXIS + axis, bytes(_AXIS.size)))
    return least, greatest
