"""Checks of the system, for the doctor and the parents' page. None asks or lights anything."""

import os
import re
from pathlib import Path

from companion.config.options import RunOptions
from companion.config.reading import parse_settings
from companion.config.schema import Settings
from companion.config.toml.text import load
from companion.errors import UserError
from companion.games.catalog import catalog, warnings_about_names
from companion.system import advice, boot_files, config_txt, host, needs, pins, service
from companion.system.config_txt import OTHER, model_of
from companion.system.device_checks import check_devices, check_i2c, check_tray
from companion.system.findings import FINE, Checks, Finding, blocker, fault, note
from companion.system.host import Account
from companion.system.sound import check_sound
from companion.words.message import say
from hardware import pi
from hardware.sense_hat import find_sense_hat, is_fitted
from hardware.wiring import SENSE_HAT

_UNDERVOLTAGE_NOW, _UNDERVOLTAGE_SINCE_BOOT = 1 << 0, 1 << 16
_POWER_OFF = "org.freedesktop.login1.power-off"
_REFUSED = (1, 2)
"""The exit statuses of pkcheck for "not authorised" and "needs a password"."""
_CLOCK_KEYS = "core_freq|gpu_freq|force_turbo|hdmi_enable_4kp60|enable_tvout"

_SETTLED = 30
"""Seconds after which a service that was restarted is taken to have started properly."""


def check_all(options: RunOptions, *, playing: bool = False) -> Checks:
    """Run every check. With `playing`, skip the devices, which this process already has open."""
    yield from check_installation(options, playing=playing)
    if not playing:
        yield from check_devices(options.root, options.settings)


def check_installation(options: RunOptions, *, playing: bool = False) -> Checks:
    """Run the checks that are safe during a game. With `playing`, they are for a parent."""
    root, settings, path = options.root, options.settings, options.settings_path
    topic = say("Settings") if playing else say("Settings in {file}", file=str(path))
    if misnamed := options.misnamed_settings:
        yield topic, fault(misnamed)
    elif path.exists():
        yield topic, _check_settings(path)
    elif (root / service.UNIT_PATH).exists():
        yield topic, note(say("That file is gone, so the box runs on the default settings."))
    if model := pi.pi_model(root):
        yield from _check_pi(model, root, settings, options.data_folder)


def _check_settings(path: Path) -> Finding:
    """Read the file again, as the next start will."""
    try:
        settings = parse_settings(load(path))
    except UserError as error:
        return fault(say("The box will not start again until they are corrected."), error.message)
    unused = warnings_about_names(settings.names, catalog())
    return note(unused[0]) if unused else FINE


def _check_pi(model: str, root: Path, settings: Settings, data_folder: Path) -> Checks:
    unknown = note(say("The game is made for a Zero 2 W, 3, 4 or 5. This model may not work."))
    yield model, unknown if model_of(root) is OTHER else FINE
    damage = [problem for name in boot_files.NAMES if (problem := boot_files.damage(root, name))]
    yield say("Boot files"), fault(*damage) if damage else FINE
    if pi.has_volatile_storage(root, data_folder):
        yield say("Memory card"), fault(host.OVERLAY_WARNING)
    if settings.lights.build != SENSE_HAT and is_fitted(root):
        unused = say("It is fitted, but not used. To play on it, run `companion setup`.")
        yield (
            "Sense HAT",
            note(unused) if find_sense_hat(root) else fault(advice.no_sense_hat(root)),
        )
    yield say("Groups"), _groups(root, settings)
    if lines := needs.clock_lines(settings, model_of(root)):
        yield say("Core clock"), _core_clock(root, lines)
    yield say("Overlays"), pins.check_overlays(root, settings)
    if settings.tray.fitted:
        yield "I²C", (found := check_i2c(root))
        if found is FINE:
            yield say("Tray"), check_tray(root)
    yield say("Power supply"), _voltage(root)
    if settings.sound.speech:
        yield from check_sound(root, settings.sound.speaker)
    yield say("Start at boot"), _service(root)
    yield say("Switching off"), _switching_off(root)


def _groups(root: Path, settings: Settings) -> Finding:
    account = Account.current(root)
    if account.is_root:
        return note(say("Run this without sudo: root has other rights and other settings."))
    absent = account.system_groups - account.active_groups
    lacking = [group for group in needs.groups(settings) if group in absent]
    return fault(advice.join_groups(lacking, account)) if lacking else FINE


def _core_clock(root: Path, lines: list[str]) -> Finding:
    def booted_otherwise(line: str) -> bool:
        key = line.partition("=")[0]
        answer = host.run(root, "vcgencmd", "get_config", key).output
        return answer != line and re.fullmatch(rf"{key}=[1-9]\d*", answer) is not None

    if config_txt.lacking(root, model_of(root), lines) or any(map(booted_otherwise, lines)):
        problem = say("The core clock is not held steady, so the LEDs may flicker or turn white.")
        others = config_txt.lines_about(root, _CLOCK_KEYS)
        others = [line for line in others if line.text not in lines]
        return blocker(problem, boot_files.add_to_config(lines, root, others))
    return FINE


def _service(root: Path) -> Finding:
    name = service.SERVICE
    if _keeps_failing(root):
        problem = say(
            "The game's service keeps failing. The last lines of `journalctl -u {name} -b` say why."
            " If the program's folder has moved, install it and run `companion setup` again.",
            name=name,
        )
        return fault(problem)
    if not service.is_enabled(root):
        return note(say("To make the Pi boot into the game, run `companion setup`."))
    if service.status(root, "ActiveState") == "inactive":
        return note(
            say("The game is not running. Reboot, or run `sudo systemctl start {name}`.", name=name)
        )
    return FINE


def _keeps_failing(root: Path) -> bool:
    """Return whether the service has crashed, or has only just been restarted once again."""
    if service.status(root, "SubState") in ("auto-restart", "auto-restart-queued", "failed"):
        return True
    restarts, started = service.status(root, "NRestarts"), service.started_at(root)
    if not restarts.isdigit() or int(restarts) < 2:
        return False
    if not service.process_id(root):  # It is being started, or its failure is being reported.
        return service.status(root, "ActiveState") != "inactive"
    uptime = float((host.read(root / "proc/uptime") or "inf").split()[0])
    return started is not None and uptime - started < _SETTLED


def _switching_off(root: Path) -> Finding:
    """Check that polkit lets the game switch the Pi off."""
    if host.find(root, "pkcheck") is None:
        return note(say("For the menu to switch the Pi off, run `sudo apt install polkitd`."))
    remedy = say("For the menu to switch the Pi off, run `companion setup`.")
    if not (root / service.UNIT_PATH).exists():
        return note(remedy)
    # Someone at the Pi's own keyboard needs no rule, so ask about the service if it is there.
    process = service.process_id(root) or os.getpid()
    asked = host.run(root, "pkcheck", "--action-id", _POWER_OFF, "--process", str(process))
    if asked.status in _REFUSED:
        return fault(say("The system does not let the game switch it off."), remedy)
    if not asked.ok:
        return note(say("polkit does not answer ({reason}).", reason=asked.error_text))
    return FINE


def _voltage(root: Path) -> Finding:
    """Check for undervoltage, now or since the boot."""
    flags = _throttling(root)
    if flags is None:
        return note(say("The voltage cannot be read. Try `sudo vcgencmd get_throttled`."))
    remedy = say(
        "Use the official supply and a short lead. If it goes on, lower max_milliamps in the"
        " settings, or give the lights their own supply."
    )
    if flags & _UNDERVOLTAGE_NOW:
        return fault(say("The voltage is too low."), remedy)
    if flags & _UNDERVOLTAGE_SINCE_BOOT:
        return fault(say("The voltage has been too low since the Pi started."), remedy)
    return FINE


def _throttling(root: Path) -> int | None:
    """Read the firmware's throttling flags, or else the kernel's undervoltage alarm.

    The flags need the video group. The alarm shows only the present state.
    """
    answer = host.run(root, "vcgencmd", "get_throttled").output
    if flags := re.fullmatch(r"throttled=(0x[0-9a-f]+)", answer):
        return int(flags[1], 16)
    for sensor in root.glob("sys/class/hwmon/*"):
        if host.read(sensor / "name") == "rpi_volt\n":
            return _UNDERVOLTAGE_NOW if host.read(sensor / "in0_lcrit_alarm") == "1\n" else 0
    return None
