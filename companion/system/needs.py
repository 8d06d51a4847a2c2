"""What a box with given settings needs from the system. `doctor` checks it; `setup` provides it."""

from contextlib import closing
from pathlib import Path

from companion.config.reading import UART_PORTS, own_pins
from companion.config.schema import Settings
from companion.system.config_txt import I2C_ON, SENSE_HAT_ON, SPI_ON, Model, in_force
from hardware.lights import open_lights
from hardware.sense_hat import find_sense_hat
from hardware.simulator import Simulator
from hardware.wiring import I2C_PINS, SENSE_HAT

SPI0_PINS = frozenset(range(7, 12))
I2C_MODULE_PATH = "etc/modules-load.d/tabletop-companion.conf"


def longest_spi_write(settings: Settings) -> int:
    """Return the bytes in a frame, measured on the real driver. 0 if nothing uses SPI."""
    simulator = Simulator()
    with closing(simulator):
        open_lights(settings.wiring(), simulator).close()
        return max(map(len, simulator.bus.latest()), default=0)


def uses_header_port(settings: Settings) -> bool:
    """Return whether the display is on the header's serial port."""
    return settings.display.port in UART_PORTS


def clock_lines(settings: Settings, model: Model) -> list[str]:
    """Return the lines that fix the core clock, on which a WS2812B's pulse lengths depend."""
    timed = settings.lights.build == "ws2812"
    return [f"{key}={mhz}" for key, mhz in model.core_clock.items() if timed]


def config_lines(settings: Settings, model: Model, root: Path) -> list[str]:
    """Return all the lines that config.txt must have."""
    spi = [SPI_ON] if longest_spi_write(settings) else []
    uart = [model.uart_line] if uses_header_port(settings) else []
    i2c = [I2C_ON] if settings.tray.fitted else []
    is_hat = settings.lights.build == SENSE_HAT
    hat = [SENSE_HAT_ON] if is_hat and _needs_hat_overlay(root) else []
    return spi + clock_lines(settings, model) + uart + i2c + hat


def _needs_hat_overlay(root: Path) -> bool:
    """Return whether the HAT lacks a framebuffer, or may have one only thanks to the overlay.

    A HAT whose EEPROM cannot be read shows no sign of being there, so none is asked for.
    """
    return SENSE_HAT_ON in in_force(root) or not find_sense_hat(root)


def pins(settings: Settings) -> dict[int, str | None]:
    """Map each pin that the box needs to its bus's name in the device tree, or None for GPIO."""
    wanted: dict[int, str | None] = {pin: None for _, pin in own_pins(settings)}
    if longest_spi_write(settings):
        wanted |= dict.fromkeys(sorted(SPI0_PINS), "spi")
    if uses_header_port(settings):
        wanted |= dict.fromkeys((14, 15), "serial")
    if settings.tray.fitted:
        wanted |= dict.fromkeys(I2C_PINS, "i2c")
    return wanted


def groups(settings: Settings) -> list[str]:
    """Return the groups that the game's user must be in."""
    needed = {
        "gpio": True,
        "spi": longest_spi_write(settings) > 0,
        "dialout": settings.display.port is not None,
        "audio": settings.sound.speech,
        "video": settings.lights.build == SENSE_HAT,
        "input": bool(settings.input_controls()),
        "i2c": settings.tray.fitted,
    }
    return [group for group, is_needed in needed.items() if is_needed]
