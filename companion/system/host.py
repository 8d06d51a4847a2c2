"""Access to the operating system: its programs, its text files and the current user.

Everything is sought under `root`, never on the PATH: an ordinary user's PATH may lack /usr/sbin,
and tests can pass a folder that holds a fake system.
"""

import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from companion import durable
from companion.config import saving
from companion.config.schema import Changes
from companion.errors import UserError
from companion.words.message import say

_FOLDERS = ("usr/bin", "usr/sbin", "bin", "sbin")


@dataclass(frozen=True)
class Outcome:
    status: int | None = None
    """None if it could not be run, or did not end."""
    output: str = ""
    complaint: str = ""

    @property
    def ok(self) -> bool:
        return self.status == 0


def find(root: Path, name: str) -> Path | None:
    return next((path for folder in _FOLDERS if (path := root / folder / name).is_file()), None)


def run(root: Path, name: str, *arguments: str | Path, timeout: float | None = 60) -> Outcome:
    """Never raises: a program that is missing or hangs has failed like any other."""
    program = find(root, name)
    if program is None:
        return _not_found(name)
    try:
        done = subprocess.run(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return Outcome(complaint=str(error))
    complaint = done.stderr.strip() or f"{name}: exit status {done.returncode}"
    return Outcome(done.returncode, done.stdout.strip(), complaint)


def sudo(root: Path, name: str, *arguments: str | Path) -> Outcome:
    """Run as root. sudo asks for any password on the terminal itself, so there is no time limit."""
    program = find(root, name)
    if program is None:
        return _not_found(name)
    return run(root, "sudo", program, *arguments, timeout=None)


def insist(root: Path, name: str, *arguments: str | Path) -> None:
    """Run as root, or raise a UserError."""
    outcome = sudo(root, name, *arguments)
    if not outcome.ok:
        command = shlex.join(["sudo", name, *map(str, arguments)])
        raise UserError(
            say(
                "`{command}` failed ({reason}). Put that right, and run this again.",
                command=command,
                reason=outcome.complaint,
            )
        )


def _not_found(name: str) -> Outcome:
    return Outcome(complaint=f"{name}: command not found")


def read(path: Path) -> str | None:
    """None if it is missing, or not for this user to read."""
    try:
        return path.read_bytes().decode(errors="surrogateescape")
    except (OSError, ValueError):
        return None


def write_as_root(root: Path, path: Path, text: str) -> None:
    # Through a file, as a pipe would look complete if this process died before filling it.
    with tempfile.NamedTemporaryFile() as source:
        source.write(text.encode(errors="surrogateescape"))
        source.flush()
        outcome = sudo(root, "python3", "-IS", durable.__file__, source.name, path)
    if not outcome.ok:
        problem = say("Cannot write {file}: {reason}.", file=str(path), reason=outcome.complaint)
        raise UserError(problem)


def save_settings(path: Path, changes: Changes) -> None:
    """Write `changes` to the settings file, or raise a UserError."""
    try:
        saving.save_settings(path, changes)
    except OSError as error:
        reason = error.strerror or str(error)
        raise UserError(
            say("Cannot write {file}: {reason}.", file=str(path), reason=reason)
        ) from None


@dataclass(frozen=True)
class Account:
    name: str
    groups: frozenset[str]
    active_groups: frozenset[str]
    """Those of this login. A group that was joined since counts only from the next."""
    system_groups: frozenset[str]

    @classmethod
    def current(cls, root: Path) -> Self:
        def ask(*arguments: str) -> str:
            return run(root, "id", *arguments).output

        name = ask("-un")
        listed = (read(root / "etc/group") or "").splitlines()
        return cls(
            name,
            groups=frozenset(ask("-Gn", "--", name).split()),
            active_groups=frozenset(ask("-Gn").split()),
            system_groups=frozenset(line.partition(":")[0] for line in listed),
        )

    @property
    def is_root(self) -> bool:
        return self.name == "root"
