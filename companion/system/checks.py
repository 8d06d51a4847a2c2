"""Checks of the system, for the doctor and the parents' page. None asks or lights anything."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from companion.config.options import RunOptions
from companion.config.schema import Settings
from companion.system import boot_files, config_txt, cures, host, needs, pins, service
from companion.system.config_txt import OTHER, model_of
from companion.system.device_checks import (
    check_address,
    check_i2c,
    check_parts,
    check_port,
    check_tray,
)
from companion.system.findings import FINE, Finding, Verdict, blocker, fault, note
from companion.system.host import Account
from companion.system.power import check_switching_off, check_voltage
from companion.system.sound import check_sound
from companion.words.message import Value, say
from hardware import pi
from hardware.faults import Fault, HardwareError
from hardware.lights import SPI_HZ
from hardware.sense_hat import find_sense_hat, is_fitted
from hardware.wiring import SENSE_HAT

Checks = Iterator[tuple[Value, Finding]]
"""Each topic with its finding. A check that depends on a failed one is left out."""

_CLOCK_RIVALS = "core_freq|gpu_freq|force_turbo|hdmi_enable_4kp60|enable_tvout"

_SETTLED = 30
"""Seconds after which a service that was restarted is taken to have started properly."""


def check_all(options: RunOptions, *, playing: bool = False) -> Checks:
    """Run every check. With `playing`, skip the devices, which this process already has open."""
    yield from check_installation(options)
    if not playing:
        yield from check_devices(options.root, options.settings)


def check_installation(options: RunOptions) -> Checks:
    """Run the checks that are safe during a game."""
    root, settings, path = options.root, options.settings, options.settings_path
    topic = say("Settings in {file}", file=str(path))
    if misnamed := options.misnamed_settings:
        yield topic, fault(misnamed)
    elif path.exists():
        yield topic, FINE
    elif (root / service.UNIT_PATH).exists():
        yield topic, note(say("That file is gone, so the box runs on the default settings."))
    if model := pi.pi_model(root):
        yield model, _model(root)
        yield from _check_pi(root, settings, options.data_folder)


def _check_pi(root: Path, settings: Settings, data_folder: Path) -> Checks:
    yield say("Boot files"), _boot_files(root)
    if pi.forgets_at_power_off(root, data_folder):
        yield say("Memory card"), fault(host.OVERLAY_WARNING)
    if settings.lights.build != SENSE_HAT and is_fitted(root):
        advice = say("It is fitted, but not used. To play on it, run `companion setup`.")
        yield "Sense HAT", note(advice) if find_sense_hat(root) else fault(cures.no_sense_hat(root))
    yield say("Groups"), _groups(root, settings)
    if lines := needs.clock_lines(settings, model_of(root)):
        yield say("Core clock"), _core_clock(root, lines)
    yield say("Overlays"), pins.check_overlays(root, settings)
    if settings.tray.fitted:
        yield "I²C", (found := check_i2c(root))
        if found is FINE:
            yield say("Tray"), check_tray(root)
    yield say("Power supply"), check_voltage(root)
    if settings.sound.speech:
        yield from check_sound(root, settings.sound.speaker)
    yield say("Start at boot"), check_service(root)
    yield say("Switching off"), check_switching_off(root)


def check_devices(root: Path, settings: Settings) -> Checks:
    """Open each device for a moment."""
    if pi.pi_model(root):
        yield from _header(root, settings)
    if settings.display.port:
        yield say("Serial port"), check_port(root, settings.display.port)
    if settings.web.address:
        yield say("Page for phones"), check_address(root, settings.web.address)


def _header(root: Path, settings: Settings) -> Checks:
    def probe(attempt: Callable[[], object]) -> Finding:
        try:
            attempt()
        except HardwareError as error:
            ours = error.fault is Fault.PIN_BUSY and service.runs_elsewhere(root)
            return (note if ours else blocker)(cures.cure(error, root))
        return FINE

    yield "lgpio", (found := probe(pi.import_lgpio))
    if found is FINE:
        yield say("GPIO chip"), (found := probe(lambda: pi.find_gpiochip(root)))
    if pins.check_overlays(root, settings) is not FINE:
        return  # Claiming such a pin would break the device that has it.
    if found is FINE:
        yield say("Pins"), (found := probe(lambda: pins.claim_pins(root, settings)))
    if found.verdict < Verdict.FAULT:
        yield from check_parts(root, settings)
    if longest := needs.longest_spi_write(settings):
        yield "spidev", (found := probe(pi.import_spidev))
        if found is FINE or not (root / pi.SPI_DEVICE).exists():
            yield "SPI", probe(lambda: pi.open_spidev(SPI_HZ[settings.lights.build], root).close())
        yield say("SPI buffer"), probe(lambda: _fit_in_buffer(root, longest))


def _model(root: Path) -> Finding:
    if model_of(root) is OTHER:
        return note(say("The game is made for a Zero 2 W, 3, 4 or 5. This model may not work."))
    return FINE


def _boot_files(root: Path) -> Finding:
    problems = [problem for name in boot_files.NAMES if (problem := boot_files.damage(root, name))]
    return fault(*problems) if problems else FINE


def _groups(root: Path, settings: Settings) -> Finding:
    account = Account.current(root)
    if account.is_root:
        return note(say("Run this without sudo: root has other rights and other settings."))
    absent = account.system_groups - account.active_groups
    lacking = [group for group in needs.groups(settings) if group in absent]
    return fault(cures.join_groups(lacking, account)) if lacking else FINE


def _fit_in_buffer(root: Path, length: int) -> None:
    if length > pi.spi_buffer_bytes(root):
        raise HardwareError(Fault.SPI_BUFFER, f"a frame takes {length} bytes")


def _core_clock(root: Path, lines: list[str]) -> Finding:
    def booted_otherwise(line: str) -> bool:
        key = line.partition("=")[0]
        answer = host.run(root, "vcgencmd", "get_config", key).output
        return answer != line and re.fullmatch(rf"{key}=[1-9]\d*", answer) is not None

    if config_txt.lacking(root, model_of(root), lines) or any(map(booted_otherwise, lines)):
        problem = say("The core clock is not held steady, so the LEDs may flicker or turn white.")
        rivals = config_txt.lines_about(root, _CLOCK_RIVALS)
        rivals = [line for line in rivals if line.text not in lines]
        return blocker(problem, boot_files.add_to_config(lines, root, rivals))
    return FINE


def check_service(root: Path) -> Finding:
    """Check that the service is enabled and running."""
    if _keeps_failing(root):
        return fault(
            say(
                "The game's service keeps failing. The last lines of `journalctl -u {name} -b` say"
                " why. If the program's folder has moved, install it and run `companion setup`"
                " again.",
                name=service.SERVICE,
            )
        )
    if not service.is_enabled(root):
        return note(say("To make the Pi boot into the game, run `companion setup`."))
    if service.status(root, "ActiveState") == "inactive":
        advice = say(
            "The game is not running. Reboot, or run `sudo systemctl start {name}`.",
            name=service.SERVICE,
        )
        return note(advice)
    return FINE


def _keeps_failing(root: Path) -> bool:
    """Between two crashes the service is active like any other, so its age counts too."""
    if service.status(root, "SubState") in ("auto-restart", "auto-restart-queued", "failed"):
        return True
    restarts, started = service.status(root, "NRestarts"), service.started_at(root)
    if not restarts.isdigit() or int(restarts) < 2 or not service.process_id(root):
        return False
    return started is not None and service.uptime(root) - started < _SETTLED
