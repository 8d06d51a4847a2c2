"""The systemd service that starts the game at boot, and its leave to switch the Pi off."""

import json
import os
from pathlib import Path

from companion.errors import UserError
from companion.system import host
from companion.words.message import say

SERVICE = "tabletop-companion.service"
UNIT_PATH = f"etc/systemd/system/{SERVICE}"
RULE_PATH = "etc/polkit-1/rules.d/50-tabletop-companion.rules"

_UNIT = """\
# Written by `companion setup`. To change it: sudo systemctl edit tabletop-companion
[Unit]
Description=Tabletop Companion
# Never give up: early in a boot, the devices may not have their permissions yet.
StartLimitIntervalSec=0

[Service]
User={user}
ExecStart={command}
Environment=PYTHONUNBUFFERED=1
SyslogIdentifier=companion
Restart=on-failure
RestartSec=5
TimeoutStopSec=10
NoNewPrivileges=yes
ProtectSystem=full

[Install]
WantedBy=multi-user.target
"""

_RULE = """\
// Written by `companion setup`, so that the menu can switch the Pi off.
polkit.addRule(function (action, subject) {{
    if (subject.user === {user} &&
        (action.id === "org.freedesktop.login1.power-off" ||
         action.id === "org.freedesktop.login1.power-off-multiple-sessions")) {{
        return polkit.Result.YES;
    }}
}});
"""


def unit(user: str, python: Path, settings: Path, data: Path) -> str:
    for path, refused in ((python, "\"'\\"), (settings, ""), (data, "")):
        if not str(path).isprintable() or set(str(path)) & set(refused):
            problem = say(
                "A service cannot use {path}. Choose a plainer name.", path=ascii(str(path))
            )
            raise UserError(problem)
    # The colon stops systemd from taking a $ for a variable.
    words = [f":{python}", "-m", "companion", "--config", str(settings), "--data", str(data)]
    return _UNIT.format(user=user, command=" ".join(map(_quoted, words)))


def power_off_rule(user: str) -> str:
    return _RULE.format(user=json.dumps(user))


def runs_elsewhere(root: Path) -> bool:
    """Whether the service is running, in another process than this one."""
    return process_id(root) not in (0, os.getpid())


def process_id(root: Path) -> int:
    """0 if it is not running."""
    return int(status(root, "MainPID") or 0)


def started_at(root: Path) -> float | None:
    """When it last started, in seconds after the boot."""
    return int(status(root, "ExecMainStartTimestampMonotonic") or 0) / 1e6 or None


def uptime(root: Path) -> float:
    return float((host.read(root / "proc/uptime") or "inf").split()[0])


def is_started(root: Path) -> bool:
    """Whether it is running, or will try again in a moment."""
    return status(root, "ActiveState") in ("active", "activating")


def is_enabled(root: Path) -> bool:
    return status(root, "UnitFileState") == "enabled"


def status(root: Path, name: str) -> str:
    shown = host.run(root, "systemctl", "show", f"--property={name}", "--value", SERVICE)
    return shown.output if shown.ok else ""


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return f'"{escaped}"' if set(word) & set(" \\\"'") else escaped
