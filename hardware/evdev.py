"""The kernel's input devices, followed as they come and go.

python-evdev has no wheel for a Pi, and this needs only reads and two ioctls from linux/input.h.
"""

import fcntl
import logging
import os
import select
import struct
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from hardware.controls import Axis, Decoder, InputDevice
from hardware.machine import OnEdge

RESCAN_SECONDS = 1.0
"""How often devices are listed again. Polling also finds one that udev made readable later."""

GRAB = 0x40044590  # EVIOCGRAB
ASK_AXIS = 0x80184540  # EVIOCGABS(0)
_AXES = 64  # ABS_CNT
_AXIS = struct.Struct("6i")  # its value, least, greatest, and three more
_USB, _BLUETOOTH = "0003", "0005"
_LONG_BITS = 8 * struct.calcsize("l")
_BUTTONS = sum(1 << code for code in (*range(1, 112), *range(0x110, 0x140)))  # typing, mouse, pad
_FIRST_PAD_BUTTONS = 1 << 0x120 | 1 << 0x130  # BTN_JOYSTICK and BTN_GAMEPAD
_LETTER_Q = 1 << 16  # Some keyboards claim a joystick's buttons too.

log = logging.getLogger(__name__)


def list_devices(root: Path) -> list[InputDevice]:
    """List the input devices, with names tidied for the settings. It needs no permission."""
    devices = []
    for folder in sorted(root.glob("sys/class/input/event[0-9]*")):
        with suppress(OSError):  # It has just been unplugged.
            name = (folder / "device/name").read_text("utf-8", "replace")
            name = " ".join("".join(c if c.isprintable() else " " for c in name).split()) or "?"
            removable = (folder / "device/id/bustype").read_text().strip() in (_USB, _BLUETOOTH)
            keys = _keys(folder) if removable else 0
            is_gamepad = bool(keys & _FIRST_PAD_BUTTONS) and not keys & _LETTER_Q
            node = root / "dev/input" / folder.name
            devices.append(InputDevice(node, name, removable, bool(keys & _BUTTONS), is_gamepad))
    return devices


def _keys(folder: Path) -> int:
    """Return a device's key codes as bits. The kernel prints C longs, the highest first."""
    with suppress(OSError):
        words = reversed((folder / "device/capabilities/key").read_text().split())
        return sum(int(word, 16) << _LONG_BITS * place for place, word in enumerate(words))
    return 0


class InputWatcher:
    """Reads the named devices and every gamepad, on its own thread, until it is closed.

    With `exclusive`, nothing else hears them: the arrows and Enter would otherwise run old
    commands on the Pi's console.
    """

    def __init__(
        self, root: Path, names: Collection[str], on_edge: OnEdge, *, exclusive: bool
    ) -> None:
        self._root, self._names, self._on_edge, self._exclusive = root, names, on_edge, exclusive
        self._open: dict[int, Decoder] = {}  # by file descriptor
        self._ungrabbed: set[int] = set()
        self._refused: set[Path] = set()
        self._stop, self._ask_to_stop = os.pipe()
        self._scan()
        self._thread = threading.Thread(target=self._run, name="evdev", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Stop the thread, and close every device."""
        os.close(self._ask_to_stop)
        self._thread.join()
        for descriptor in list(self._open):
            self._drop(descriptor)
        os.close(self._stop)

    def _run(self) -> None:
        due = scan_at = time.monotonic() + RESCAN_SECONDS
        while True:
            timeout = max(0, due - time.monotonic())
            ready, _, _ = select.select([self._stop, *self._open], [], [], timeout)
            if self._stop in ready:
                return
            now = time.monotonic()
            for descriptor in ready:
                self._read(descriptor, now)
            dues = [decoder.advance(now) for decoder in self._open.values()]
            if now >= scan_at:
                self._scan()
                scan_at = now + RESCAN_SECONDS
            due = min([scan_at, *dues])

    def _scan(self) -> None:
        opened = {decoder.device.node for decoder in self._open.values()}
        for device in list_devices(self._root):
            if device.is_wanted(self._names) and device.node not in opened:
                self._add(device)
        for descriptor in list(self._ungrabbed):
            with suppress(OSError):  # Another program has it: try again at the next scan.
                fcntl.ioctl(descriptor, GRAB, 1)
                self._ungrabbed.remove(descriptor)

    def _add(self, device: InputDevice) -> None:
        try:
            descriptor = os.open(device.node, os.O_RDONLY | os.O_NONBLOCK)
        except OSError as error:
            if device.node not in self._refused:
                log.warning("Cannot read %s yet: %s", device.name, error)
            self._refused.add(device.node)
            return
        if self._exclusive:
            self._ungrabbed.add(descriptor)
        self._open[descriptor] = Decoder(self._on_edge, device, _axes(descriptor))
        self._refused.discard(device.node)

    def _read(self, descriptor: int, now: float) -> None:
        try:
            events = os.read(descriptor, 3072)  # A whole number of events, of 16 or 24 bytes.
        except BlockingIOError:
            return
        except OSError:  # ENODEV: it has been unplugged.
            events = b""
        if events:
            self._open[descriptor].feed(events, now)
        else:
            self._drop(descriptor)

    def _drop(self, descriptor: int) -> None:
        self._ungrabbed.discard(descriptor)
        os.close(descriptor)
        self._open.pop(descriptor).release_all()


def _axes(device: int) -> dict[int, Axis]:
    axes = {}
    with suppress(OSError):  # A device with no axes refuses the question.
        for number in range(_AXES):
            answer = fcntl.ioctl(device, ASK_AXIS + number, bytes(_AXIS.size))
            axes[number] = Axis(*_AXIS.unpack(answer)[:3])
    return axes
