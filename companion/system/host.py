"""Access to the operating system: its programs, its text files and the current user.

Everything is sought under `root`, never on the PATH: an ordinary user's PATH may lack /usr/sbin,
and tests can pass a folder that holds a fake system.
"""

import re
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple, Self

from companion import durable
from companion.errors import UserError, cannot_write
from companion.words.message import say

OVERLAY_WARNING = say(
    "The overlay file system is on, so every saved game and setting is lost at power-off. Turn it"
    " off in `sudo raspi-config`, under Performance Options, and reboot."
)
_FOLDERS = ("usr/bin", "usr/sbin", "bin", "sbin")


class Outcome(NamedTuple):
    """The exit status of a program, its output and its error text."""

    status: int | None = None
    """None if it could not be run, or did not end."""
    output: str = ""
    error_text: str = ""

    @property
    def ok(self) -> bool:
        """Whether the program succeeded."""
        return self.status == 0


def find(root: Path, name: str) -> Path | None:
    """Return the path of a system program, if it is installed."""
    return next((path for folder in _FOLDERS if (path := root / folder / name).is_file()), None)


def run(root: Path, name: str, *arguments: str | Path, timeout: float | None = 60) -> Outcome:
    """Run a program. One that is missing or hangs gives a failed outcome, not an exception."""
    if (program := find(root, name)) is None:
        return Outcome(error_text=f"{name}: command not found")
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
        return Outcome(error_text=str(error))
    error_text = done.stderr.strip() or f"{name}: exit status {done.returncode}"
    return Outcome(done.returncode, done.stdout.strip(), error_text)


def sudo(root: Path, name: str, *arguments: str | Path) -> Outcome:
    """Run as root. sudo asks for any password on the terminal itself, so there is no time limit."""
    if (program := find(root, name)) is None:
        return Outcome(error_text=f"{name}: command not found")
    return run(root, "sudo", program, *arguments, timeout=None)


def sudo_or_raise(root: Path, name: str, *arguments: str | Path) -> None:
    """Run as root, or raise a UserError."""
    outcome = sudo(root, name, *arguments)
    if not outcome.ok:
        problem = say(
            "`{command}` failed ({reason}). Put that right, and run this again.",
            command=shlex.join(["sudo", name, *map(str, arguments)]),
            reason=outcome.error_text,
        )
        raise UserError(problem)


def read(path: Path) -> str | None:
    """Return a file's text, or None if it cannot be read. Invalid UTF-8 survives a rewrite."""
    try:
        return path.read_bytes().decode(errors="surrogateescape")
    except (OSError, ValueError):
        return None


def write_as_root(root: Path, path: Path, text: str) -> None:
    """Replace a system file atomically, or raise a UserError. A script is made executable."""
    # Through a file, as a pipe would look complete if this process died before filling it.
    with tempfile.NamedTemporaryFile() as source:
        source.write(text.encode(errors="surrogateescape"))
        source.flush()
        if text.startswith("#!/"):
            Path(source.name).chmod(0o700)
        outcome = sudo(root, "python3", "-IS", durable.__file__, source.name, path)
    if not outcome.ok:
        raise cannot_write(path, outcome.error_text)


class Account(NamedTuple):
    """A user and their groups."""

    name: str
    groups: frozenset[str]
    active_groups: frozenset[str]
    """The groups of this login. One that was joined since counts only from the next login."""
    system_groups: frozenset[str]

    @classmethod
    def current(cls, root: Path) -> Self:
        """Return the user who runs this process."""
        name = run(root, "id", "-un").output
        return cls(
            name,
            groups=frozenset(run(root, "id", "-Gn", "--", name).output.split()),
            active_groups=frozenset(run(root, "id", "-Gn").output.split()),
            system_groups=frozenset(re.findall(r"(?m)^[^:\n]+", read(root / "etc/group") or "")),
        )

    @property
    def is_root(self) -> bool:
        """Whether this is the superuser."""
        return self.name == "root"
