"""The changes that `companion setup` can make. Each says what it will do before it does it."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.config import saving
from companion.config.schema import Changes
from companion.system import host
from companion.system.boot_files import BACKUP_SUFFIX, has_backup
from companion.words.message import Message, say


@dataclass(frozen=True)
class Change:
    """One step: what to show for it, and the function that applies it."""

    summary: Message
    details: Sequence[str]
    apply: Callable[[], object]


def apply_all(steps: Iterable[Change], root: Path) -> None:
    """Apply the steps in order, and return once all that they wrote is on the card."""
    for step in steps:
        step.apply()
    host.run(root, "sync")  # For what other programs wrote, such as the link that systemd made.


def command(root: Path, summary: Message, *words: str) -> Change:
    """Run a program as root."""
    return Change(summary, [], partial(host.sudo_or_raise, root, *words))


def write(root: Path, name: str, text: str, summary: Message) -> Change:
    """Write a system file."""
    return write_all(root, {name: text}, summary)


def write_all(root: Path, texts: Mapping[str, str], summary: Message) -> Change:
    """Write system files that have one purpose."""

    def apply() -> None:
        for name, text in texts.items():
            host.write_as_root(root, root / name, text)

    return Change(summary, [f"/{name}" for name in texts], apply)


def remove(root: Path, name: str) -> Change:
    """Remove a system file."""
    summary = say("Remove /{file}.", file=name)
    return Change(summary, [], partial(host.sudo_or_raise, root, "rm", "--force", root / name))


def remove_folder(root: Path, name: str) -> Change:
    """Remove a system folder that earlier steps have emptied."""
    summary = say("Remove /{file}.", file=name)
    return Change(summary, [], partial(host.sudo_or_raise, root, "rm", "--dir", root / name))


def edit(root: Path, name: str, old: str, new: str) -> Iterator[Change]:
    """Change a system file if it needs it, and show the lines that differ."""
    if new != old:
        compared = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=0))[2:]
        changed = [f"{line[0]} {line[1:]}" for line in compared if line[0] in "+-"]
        apply = partial(host.write_as_root, root, root / name, new)
        yield Change(say("Change /{file}:", file=name), changed, apply)


def edit_with_backup(root: Path, name: str, old: str, new: str) -> Iterator[Change]:
    """Like `edit`, but keep a copy first, unless there is one from an earlier run."""
    if new != old and not has_backup(root, name):
        yield write(root, name + BACKUP_SUFFIX, old, say("Keep a copy of /{file}:", file=name))
    yield from edit(root, name, old, new)


def change_settings(path: Path, changes: Changes, summary: Message) -> Change:
    """Change keys in the settings file."""
    return Change(summary, saving.as_lines(changes), partial(saving.save_settings, path, changes))
