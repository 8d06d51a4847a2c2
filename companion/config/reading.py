"""Reads the settings, and refuses keys that are fine alone but clash with each other."""

import os
from pathlib import Path

from companion.config.schema import PI_MILLIAMPS, Settings
from companion.config.toml import ContentError, checking, read_toml
from companion.config.toml.text import Document, load
from companion.words.message import say
from firmware_bridge.dialects import DIALECTS
from hardware import power
from hardware.wiring import (
    ARROWS,
    DEFAULT_RING,
    I2C_PINS,
    SENSE_HAT,
    SMALLEST_RING,
    TRAY_LEDS,
    TRAY_SENSORS,
    bus_pins,
)

UART_PORTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")
_UART_PINS = {14: "display.port (TX)", 15: "display.port (RX)"}


def read_settings(path: Path) -> Settings:
    """Read and check a settings file. Raises UserError."""
    return parse_settings(load(path))


def parse_settings(document: Document) -> Settings:
    """Check a parsed settings file, and return its values. Raises UserError."""
    settings = read_toml(document, Settings)
    with checking(document.path):
        _check_matrix(settings)
        _check_tiles(settings)
        _check_ring(settings)
        _check_tray(settings)
        _check_current(settings)
        _check_buttons(settings)
        _check_pins(settings)
        _check_display(settings)
    return settings


def board_path(entry: str, settings_file: Path) -> Path:
    """Return the file that an entry of `boards` names, relative to the settings file."""
    # Path.expanduser would raise for an unknown ~user, where this leaves a missing file.
    return settings_file.parent / os.path.expanduser(entry)  # noqa: PTH111


def own_pins(settings: Settings) -> list[tuple[str, int]]:
    """List the key and the pin of each button, plain LED, piezo and tray that the box has."""
    pins = [(f"buttons.{name}", pin) for name, pin in settings.buttons.pins().items()]
    if settings.sound.piezo:
        pins.append(("sound.piezo_pin", settings.sound.piezo_pin))
    if settings.lights.build == "max7219" and settings.ring.size:
        pins += [(f"ring.pins[{led}]", pin) for led, pin in enumerate(settings.ring.pins, start=1)]
    if settings.tray.fitted:
        pins.append(("tray.interrupt_pin", settings.tray.interrupt_pin))
    return pins


def _check_matrix(settings: Settings) -> None:
    if settings.lights.build == SENSE_HAT and settings.matrix.size not in (None, 8):
        raise ContentError("matrix.size", say("a Sense HAT is 8×8. Leave this key out."))
    if settings.lights.build == "max7219" and settings.matrix.size == 5:
        raise ContentError("matrix.size", say("a MAX7219 is never 5×5. Write 8 or 16."))
    if settings.matrix.size == 0 and settings.ring.size == 0:
        raise ContentError("ring.size", say("a box with no matrix needs a ring. Give its size."))


def _check_tiles(settings: Settings) -> None:
    matrix = settings.matrix
    if settings.lights.build == SENSE_HAT:
        return
    if matrix.tiles > 1 and matrix.size != 16:
        raise ContentError("matrix.tiles", say("only a 16×16 is made of tiles. Write size = 16."))
    if matrix.tiles == 2 and settings.lights.build == "max7219":
        raise ContentError("matrix.tiles", say("a 16×16 has four MAX7219 blocks. Write 4."))
    for key in ("tile_rotation", "tile_mirror", "tile_serpentine", "lower_tiles_turned"):
        if getattr(matrix, key) and matrix.tiles == 1:
            problem = say("this is for a matrix made of tiles. Write tiles = 2 or tiles = 4.")
            raise ContentError(f"matrix.{key}", problem)


def _check_ring(settings: Settings) -> None:
    ring, leds = settings.ring, settings.ring.size
    if 0 < leds < SMALLEST_RING:
        raise ContentError("ring.size", say("a ring needs 8 LEDs or more. Write 0 for no ring."))
    if settings.lights.build == "max7219" and leds:
        if len(ring.pins) < SMALLEST_RING or leds not in (DEFAULT_RING, len(ring.pins)):
            problem = say("give one pin for each LED of the ring, and 8 or more.")
            raise ContentError("ring.pins", problem)
        leds = len(ring.pins)
    if leds and ring.first >= leds:
        problem = say("the ring's LEDs go from 0 to {last}. Write one of them.", last=leds - 1)
        raise ContentError("ring.first", problem)


def _check_tray(settings: Settings) -> None:
    sensors, leds = settings.tray.sensors, settings.tray.leds
    if not len(sensors) == len(set(sensors)) == len(TRAY_SENSORS):
        raise ContentError("tray.sensors", say("give 25 different numbers, one for each cell."))
    if leds and sorted(leds) != sorted(TRAY_LEDS):
        raise ContentError("tray.leds", say("give 25 different numbers, one for each cell."))


def _check_current(settings: Settings) -> None:
    lights, least = settings.lights, power.least_milliamps(settings.wiring())
    if lights.max_milliamps > PI_MILLIAMPS and not lights.separate_supply:
        problem = say(
            "the Pi can spare {most} mA. For more, give the lights their own 5 V supply"
            " and write separate_supply = true.",
            most=PI_MILLIAMPS,
        )
        raise ContentError("lights.max_milliamps", problem)
    if lights.max_milliamps < least:
        problem = say("these lights need {least} mA at their faintest. Allow more.", least=least)
        raise ContentError("lights.max_milliamps", problem)


def _check_buttons(settings: Settings) -> None:
    buttons = {*settings.fixed_buttons(), *settings.usb}
    needed = {"go", *(() if buttons.isdisjoint(ARROWS) else ARROWS)}
    if missing := sorted(needed - buttons):
        problem = say(
            "the box needs this button. Remove [usb] and buttons.wired, and then run"
            " `companion doctor`, which learns them."
        )
        raise ContentError(f"usb.{missing[0]}", problem)
    users: dict[str, str] = {}
    for name, control in settings.usb.items():
        if users.setdefault(control, name) != name:
            problem = say("usb.{other} is the same. Give each its own.", other=users[control])
            raise ContentError(f"usb.{name}", problem)


def _check_pins(settings: Settings) -> None:
    users = bus_pins(settings.lights.build)
    if settings.display.port in UART_PORTS:
        users |= _UART_PINS
    if settings.tray.fitted:
        users |= I2C_PINS
    for key, pin in own_pins(settings):
        if pin in users:
            problem = say(
                "GPIO{pin} is also used by {user}. Give one of them another pin.",
                pin=pin,
                user=users[pin],
            )
            raise ContentError(key, problem)
        users[pin] = key


def _check_display(settings: Settings) -> None:
    display = settings.display
    for key, most in DIALECTS[display.dialect].largest._asdict().items():
        if (getattr(display, key) or 0) > most:
            problem = say(
                "a {dialect} display has at most {most}. Write that or less.",
                dialect=display.dialect,
                most=most,
            )
            raise ContentError(f"display.{key}", problem)
