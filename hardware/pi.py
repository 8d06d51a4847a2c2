"""A real Raspberry Pi, and the probes that find what keeps it from working.

Each probe returns what it found or raises a HardwareError. `root` is where the system's files are.
"""

import contextlib
import importlib
import os
import tempfile
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO

from hardware.faults import Fault, HardwareError, opening
from hardware.machine import Closable, I2c, Machine, OnEdge, Spi

SYSTEM_ROOT = Path("/")
SPI_DEVICE = "dev/spidev0.0"
I2C_DEVICE = "dev/i2c-1"
HEADER_CHIP_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEFAULT_SPI_BUFFER = 4096
_MEMORY = "/dev/shm"
_LONGEST_SPIDEV_WRITE = 65535  # the Python module splits longer ones, whatever the kernel allows


def pi_model(root: Path = SYSTEM_ROOT) -> str | None:
    """The board's name, such as "Raspberry Pi 5 Model B Rev 1.0", or None if it is no Pi."""
    try:
        model = (root / "proc/device-tree/model").read_text("ascii", "replace").rstrip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def has_volatile_storage(root: Path, folder: Path | None = None) -> bool:
    """Return whether raspi-config's overlay file system keeps writes to `folder` in memory only."""
    try:
        words = (root / "proc/cmdline").read_text("ascii", "replace").split()
        overlay = next((word for word in words if word.startswith("overlayroot=tmpfs")), "")
        if "recurse=0" in overlay and folder and folder.exists():  # Other partitions are spared.
            return folder.stat().st_dev == root.stat().st_dev
    except OSError:
        return False
    return bool(overlay)


def import_lgpio() -> ModuleType:
    """Import lgpio from a scratch folder. Call it before other threads use relative paths.

    The import makes a FIFO in the working directory and fails if it cannot. It opens both ends
    at once, so the folder need not outlive it.
    """
    in_memory = _MEMORY if os.access(_MEMORY, os.W_OK) else None  # the card may be full
    with (
        opening("lgpio"),
        tempfile.TemporaryDirectory(dir=in_memory) as scratch,
        contextlib.chdir(scratch),
    ):
        return _import("lgpio", "gpiochip_open", Fault.LGPIO_MISSING, Fault.LGPIO_STUB)


def import_spidev() -> ModuleType:
    """Import the system's spidev module."""
    with opening("spidev"):
        return _import("spidev", "SpiDev", Fault.SPIDEV_MISSING, Fault.SPIDEV_MISSING)


def find_gpiochip(root: Path = SYSTEM_ROOT) -> int:
    """The number of the chip behind the 40-pin header, which varies with model and kernel."""
    lgpio = import_lgpio()
    labels, refused = [], []
    for node in sorted(root.glob("dev/gpiochip[0-9]*")):
        with opening(str(node)):
            number = int(node.name.removeprefix("gpiochip"))
            try:
                handle = lgpio.gpiochip_open(number)
            except lgpio.error:  # it gives no reason, but the node is there
                refused.append(str(node))
                continue
            try:
                *_, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
        if label in HEADER_CHIP_LABELS:
            return number
        labels.append(label)
    if refused:
        raise HardwareError(Fault.GPIO_PERMISSION, ", ".join(refused))
    raise HardwareError(Fault.NO_GPIOCHIP, ", ".join(labels) or str(root / "dev/gpiochip*"))


def spi_buffer_bytes(root: Path = SYSTEM_ROOT) -> int:
    """Return the size of spidev's buffer: the longest write that is sent as one transfer."""
    try:
        size = int((root / "sys/module/spidev/parameters/bufsiz").read_text())
    except (OSError, ValueError):
        return DEFAULT_SPI_BUFFER
    return min(size, _LONGEST_SPIDEV_WRITE)


def check_frame_fits(length: int, buffer_bytes: int) -> None:
    """Refuse a write that spidev would split: in the pause, a WS2812B latches half a frame."""
    if length > buffer_bytes:
        detail = f"a frame takes {length} bytes, and spidev.bufsiz is {buffer_bytes}"
        raise HardwareError(Fault.SPI_BUFFER, detail)


class SpiBus(Spi):
    """SPI0. Opening it writes nothing."""

    def __init__(self, hz: int, root: Path) -> None:
        node = root / SPI_DEVICE
        with opening(str(node), Fault.SPI_PERMISSION), contextlib.ExitStack() as on_failure:
            if not node.exists():
                raise HardwareError(Fault.SPI_OFF, str(node))
            self._device = import_spidev().SpiDev()
            on_failure.callback(self.close)
            self._device.open(0, 0)
            self._device.mode = 0  # the kernel keeps the mode that the last program left
            self._device.max_speed_hz = hz
            on_failure.pop_all()
        self._buffer_bytes = spi_buffer_bytes(root)

    def writebytes2(self, data: bytes) -> None:
        check_frame_fits(len(data), self._buffer_bytes)
        self._device.writebytes2(data)

    def close(self) -> None:
        self._device.close()


class Pi(Machine):
    """The Raspberry Pi that this runs on."""

    def __init__(self, root: Path = SYSTEM_ROOT) -> None:
        self._root = root
        self._chip = find_gpiochip(root)
        self._opened = contextlib.ExitStack()

    @cached_property
    def pin_factory(self) -> Any:
        """Made at its first use, as gpiozero is slow to import and a Sense HAT needs no pin."""
        with opening(f"gpiochip{self._chip}"):
            from hardware.lgpio_pins import PinFactory  # only now that lgpio has been imported

            return self._opened.enter_context(
                contextlib.closing(PinFactory(self._chip, self._root))
            )

    def close(self) -> None:
        self._opened.close()

    def open_spi(self, hz: int) -> Spi:
        return SpiBus(hz, self._root)

    def open_i2c(self) -> I2c:
        from smbus2 import SMBus  # only a box with a tray needs it

        return SMBus(str(self._root / I2C_DEVICE))

    def open_framebuffer(self) -> BinaryIO:
        from hardware.sense_hat import open_framebuffer

        return open_framebuffer(self._root)

    def watch_inputs(self, names: Collection[str], on_edge: OnEdge, *, exclusive: bool) -> Closable:
        from hardware.evdev import InputWatcher

        return InputWatcher(self._root, names, on_edge, exclusive=exclusive)


def _import(name: str, needed: str, missing: Fault, stub: Fault) -> ModuleType:
    try:
        module = importlib.import_module(name)
    except ImportError as error:
        raise HardwareError(missing, str(error)) from error
    if not hasattr(module, needed):
        raise HardwareError(stub, getattr(module, "__file__", None) or name)
    return module
