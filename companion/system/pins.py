"""Checks every pin that the box uses: its own, and those of its buses."""

from collections.abc import Iterator
from pathlib import Path

from companion.config.schema import Settings
from companion.system import needs, overlays
from companion.system.findings import FINE, Finding, blocker
from hardware import pi
from hardware.faults import Fault, HardwareError, opening

_SPARE_SPI_PINS = (7, 9)
"""No lights are wired to these, so they matter only if their loss keeps the bus from starting."""


def check_overlays(root: Path, settings: Settings) -> Finding:
    problem = overlays.conflict(root, _wanted(root, settings))
    return blocker(problem) if problem else FINE


def claim_pins(root: Path, settings: Settings) -> None:
    """Raises a HardwareError that names all the busy ones at once."""
    if busy := ", ".join(f"GPIO{pin}: {user}" for pin, user in _busy(root, settings)):
        raise HardwareError(Fault.PIN_BUSY, busy)


def _busy(root: Path, settings: Settings) -> Iterator[tuple[int, str]]:
    lgpio, chip = pi.import_lgpio(), pi.find_gpiochip(root)
    with opening(f"gpiochip{chip}"):
        handle = lgpio.gpiochip_open(chip)
        try:
            for pin, bus in _wanted(root, settings).items():
                *_, user = lgpio.gpio_get_line_info(handle, pin)
                if bus:  # To claim it would take it from the bus until the next boot.
                    if user and not user.startswith(bus):
                        yield pin, user
                    continue
                try:
                    lgpio.gpio_claim_input(handle, pin)
                    lgpio.gpio_free(handle, pin)
                except lgpio.error as error:
                    yield pin, user or str(error)
        finally:
            lgpio.gpiochip_close(handle)


def _wanted(root: Path, settings: Settings) -> dict[int, str | None]:
    spare = _SPARE_SPI_PINS if (root / pi.SPI_DEVICE).exists() else ()
    return {pin: bus for pin, bus in needs.pins(settings).items() if not (bus and pin in spare)}
