"""The systemd service that starts the game at boot, and switching the Pi off."""

import json
import os
from pathlib import Path

from companion.errors import UserError
from companion.system import host
from companion.words.message import say

SERVICE = "tabletop-companion.service"
UNIT_PATH = f"etc/systemd/system/{SERVICE}"
RULE_PATH = "etc/polkit-1/rules.d/50-tabletop-companion.rules"
WIFI_RULE_PATH = "etc/polkit-1/rules.d/50-tabletop-companion-wifi.rules"
FAILURE_REPORTER = "usr/local/libexec/tabletop-companion-report-failure"
RECOVERED_SERVICE = "tabletop-companion-recovered.service"

_UNIT = """\
# Written by `companion setup`. To change it: sudo systemctl edit tabletop-companion
[Unit]
Description=Tabletop Companion
# By default a service waits for cloud-init, which takes many seconds of every boot.
DefaultDependencies=no
After=local-fs.target systemd-tmpfiles-setup.service systemd-journald.socket
After=systemd-modules-load.service systemd-udev-trigger.service
Conflicts=shutdown.target
Before=shutdown.target
# Never give up: a device may come late.
StartLimitIntervalSec=0
Wants={recovered}

[Service]
User={user}
# Until udev has seen them, the lights and the buttons do not have their permissions.
ExecStartPre=-udevadm settle --timeout=10
ExecStart={command}
Environment=PYTHONUNBUFFERED=1
# A failure leaves a report on the boot drive.
RuntimeDirectory=tabletop-companion
Environment=COMPANION_FAULT_FILE=/run/tabletop-companion/fault.txt
ExecStopPost=-+/{reporter} {user}
SyslogIdentifier=companion
# While the system starts, the game goes first.
StartupCPUWeight=2000
Restart=on-failure
RestartSec=5
TimeoutStopSec=10
NoNewPrivileges=yes
ProtectSystem=full

[Install]
WantedBy=multi-user.target
"""

_RULE = """\
// Written by `companion setup`, so that {purpose}.
polkit.addRule(function (action, subject) {{
    var allowed = {actions};
    if (subject.user === {user} && allowed.indexOf(action.id) >= 0) {{
        return polkit.Result.YES;
    }}
}});
"""
_POWER_OFF_ACTIONS = ("login1.power-off", "login1.power-off-multiple-sessions")
_WIFI_ACTIONS = (
    "NetworkManager.enable-disable-wifi",
    "NetworkManager.network-control",
    "NetworkManager.settings.modify.system",
    "NetworkManager.wifi.scan",
    "NetworkManager.wifi.share.protected",
)


def unit(user: str, python: Path, settings: Path, data: Path) -> str:
    """Return the unit file's text. Raises UserError for a path that systemd would misread."""
    for path, refused in ((python, "\"'\\"), (settings, ""), (data, "")):
        if not str(path).isprintable() or set(str(path)) & set(refused):
            problem = say(
                "A service cannot use {path}. Choose a plainer name.", path=ascii(str(path))
            )
            raise UserError(problem)
    # The colon stops systemd from taking a $ for a variable.
    words = [f":{python}", "-m", "companion", "--config", str(settings), "--data", str(data)]
    command = " ".join(map(_quoted, words))
    return _UNIT.format(
        user=user, command=command, reporter=FAILURE_REPORTER, recovered=RECOVERED_SERVICE
    )


def power_off_rule(user: str) -> str:
    """Return the polkit rule that lets `user` shut the Pi down."""
    return _rule(user, _POWER_OFF_ACTIONS, "the menu can switch the Pi off")


def wifi_rule(user: str) -> str:
    """Return the polkit rule that lets `user` make a hotspot, and choose a network."""
    return _rule(user, _WIFI_ACTIONS, "the game can make a hotspot and join the home's Wi-Fi")


def _rule(user: str, actions: tuple[str, ...], purpose: str) -> str:
    listed = json.dumps([f"org.freedesktop.{action}" for action in actions], indent=8)
    return _RULE.format(user=json.dumps(user), actions=listed, purpose=purpose)


def switch_off(root: Path) -> None:
    """Start an orderly shutdown, and return. `companion setup` makes it need no password."""
    outcome = host.run(root, "systemctl", "--no-ask-password", "poweroff")
    if not outcome.ok:
        raise UserError(
            say(
                "The Pi would not switch off ({reason}). Run `sudo poweroff` this time,"
                " and `companion setup` so that the menu can do it.",
                reason=outcome.error_text,
            )
        )


def runs_elsewhere(root: Path) -> bool:
    """Whether the service is running, in another process than this one."""
    return process_id(root) not in (0, os.getpid())


def process_id(root: Path) -> int:
    """The service's main process, or 0 if it is not running."""
    return int(status(root, "MainPID") or 0)


def started_at(root: Path) -> float | None:
    """When it last started, in seconds after the boot."""
    return int(status(root, "ExecMainStartTimestampMonotonic") or 0) / 1e6 or None


def is_started(root: Path) -> bool:
    """Whether it is running, or will try again in a moment."""
    return status(root, "ActiveState") in ("active", "activating")


def is_enabled(root: Path) -> bool:
    """Whether the service starts at boot."""
    return status(root, "UnitFileState") == "enabled"


def status(root: Path, name: str) -> str:
    """Return one of systemd's properties of the service, or "" if it cannot be read."""
    shown = host.run(root, "systemctl", "show", f"--property={name}", "--value", SERVICE)
    return shown.output if shown.ok else ""


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return f'"{escaped}"' if set(word) & set(" \\\"'") else escaped
