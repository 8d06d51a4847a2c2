"""Checks that the pins which the box needs are not held by an overlay or by another program."""

import os
import re
import struct
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

from companion.config.schema import Settings
from companion.system import boot_files, config_txt, host, needs
from companion.system.config_txt import Line
from companion.system.findings import FINE, Finding, blocker
from companion.system.needs import SPI0_PINS
from companion.words.message import Message, say, verbatim
from hardware import pi
from hardware.faults import Fault, HardwareError, opening

_SPARE_SPI_PINS = (7, 9)
"""The SPI pins that the lights do not use. They matter only if a conflict stops the bus."""

_SOUND_CARDS = (
    "adau7002|allo-|audioinjector-|googlevoicehat|hifiberry-|i2s-dac|iqaudio-|justboom-|max98357a"
    "|rpi-(codec|dac|digi|proto)|seeed-|wm8960"
)
_SPI0_BOARDS = "ads7846|enc28j60$|hy28|mcp2515-can|mz61581|piscreen|pitft|tinylcd35|w5500"
_WELL_KNOWN = (
    (f"dtoverlay=({_SOUND_CARDS})|dtparam=i2s$", "i2s", frozenset(range(18, 22))),
    (f"dtoverlay=({_SPI0_BOARDS})", None, SPI0_PINS),
    ("dtoverlay=spi1-", "spi", frozenset(range(19, 22))),
    ("dtparam=i2c(_arm|1)?$", "i2c", frozenset((2, 3))),
)
"""Overlays recognised by their line, even before a reboot. The device tree shows others."""
_HEADER_CONTROLLERS = {b"brcm,bcm2835-gpio", b"brcm,bcm2711-gpio", b"raspberrypi,rp1-gpio"}


def check_overlays(root: Path, settings: Settings) -> Finding:
    """Check that no overlay has a pin that the box needs."""
    problem = conflict(root, _needed(root, settings))
    return blocker(problem) if problem else FINE


def claim_pins(root: Path, settings: Settings) -> None:
    """Try each pin, and raise one HardwareError that names all the busy ones."""
    lgpio, chip, busy = pi.import_lgpio(), pi.find_gpiochip(root), []
    with opening(f"gpiochip{chip}"), ExitStack() as opened:
        handle = lgpio.gpiochip_open(chip)
        opened.callback(lgpio.gpiochip_close, handle)
        for pin, bus in _needed(root, settings).items():
            *_, user = lgpio.gpio_get_line_info(handle, pin)
            if not bus:  # To claim a bus's pin would take it from the bus until the next boot.
                try:
                    lgpio.gpio_claim_input(handle, pin)
                    lgpio.gpio_free(handle, pin)
                except lgpio.error as error:
                    busy.append(f"GPIO{pin}: {user or error}")
            elif user and not user.startswith(bus):
                busy.append(f"GPIO{pin}: {user}")
    if busy:
        raise HardwareError(Fault.PIN_BUSY, ", ".join(busy))


def _needed(root: Path, settings: Settings) -> dict[int, str | None]:
    spare = _SPARE_SPI_PINS if (root / pi.SPI_DEVICE).exists() else ()
    return {pin: bus for pin, bus in needs.pins(settings).items() if not (bus and pin in spare)}


def conflict(root: Path, wanted: Mapping[int, str | None]) -> Message | None:
    """Explain which `wanted` pins another device holds. `wanted` is as `needs.pins` gives it."""
    claims = [
        (pin, device, line)
        for device, pins, line in _claims(root)
        for pin in pins
        if wanted.get(pin, device) != device
    ]
    if not claims:
        return None
    lost = sorted({pin for pin, _, _ in claims})
    problem = say(
        "The box needs {pins}, which the boot settings give to {devices}.",
        pins=", ".join(f"GPIO{pin}" for pin in lost),
        devices=", ".join(dict.fromkeys(device for _, device, _ in claims)),
    )
    lines = [line for _, _, line in claims if line]
    if not lines and boot_files.changed_since(root, config_txt.PATH):
        return verbatim(problem, say("They have changed since, so first run `sudo reboot`."))
    if suspects := lines or config_txt.added_devices(root):
        advice = boot_files.advise_removing(suspects)
    else:
        advice = say("If a board sits on the pins, take it off.")
    movable = any(wanted[pin] is None for pin in lost)
    return verbatim(problem, advice, *[say("Or choose other pins in the settings.")] * movable)


def _claims(root: Path) -> Iterator[tuple[str, Collection[int], Line | None]]:
    """Yield each device that has pins, with those pins and the line that asks for it, if known."""
    for key, line in config_txt.in_force(root).items():
        for pattern, device, pins in _WELL_KNOWN:
            if line.value(key) == "on" and re.match(pattern, key):
                yield device or key.partition("=")[2], pins, line
    yield from _device_tree_claims(root)
    for folder in sorted(root.glob("sys/bus/spi/devices/spi0.*")):
        driver = (host.read(folder / "modalias") or folder.name).strip().removeprefix("spi:")
        if driver != "spidev" and not (root / f"dev/spidev0{folder.suffix}").exists():
            yield driver, SPI0_PINS, None


def _device_tree_claims(root: Path) -> Iterator[tuple[str, list[int], None]]:
    """Yield each enabled device of the device tree, such as "i2s", with its pins.

    The kernel gives such a pin to whoever asks, which breaks the device, so only the tree can tell.
    """
    nodes = list(_enabled(root / "proc/device-tree"))
    groups = {
        handle: frozenset(pin for part in _enabled(group) for pin in _pins(part))
        for node in nodes
        if _HEADER_CONTROLLERS & set(_property(node, "compatible").split(b"\0"))
        for group in _enabled(node)
        for handle in _cells(group, "phandle")
        if group != node
    }
    for node in nodes:
        pins = [pin for handle in _cells(node, "pinctrl-0") for pin in groups.get(handle, ())]
        yield node.name.partition("@")[0], pins, None


def _enabled(top: Path) -> Iterator[Path]:
    for folder, children, _ in os.walk(top):
        if _property(Path(folder), "status") in (b"", b"ok\0", b"okay\0"):
            yield Path(folder)
        else:
            children.clear()


def _pins(group: Path) -> list[int]:
    """Return a group's pins, which go by number up to the Pi 4, and by name on the Pi 5."""
    named = re.findall(rb"gpio(\d+)", _property(group, "pins"))
    return [*_cells(group, "brcm,pins"), *map(int, named)]


def _cells(node: Path, name: str) -> tuple[int, ...]:
    value = _property(node, name)
    return struct.unpack_from(f">{len(value) // 4}I", value)


def _property(node: Path, name: str) -> bytes:
    try:
        return (node / name).read_bytes()
    except OSError:
        return b""
