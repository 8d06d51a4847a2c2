"""The changes that `companion setup` can make. Each says what it will do before it does it."""

import difflib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.config import saving
from companion.config.schema import Changes
from companion.system import host
from companion.system.boot_files import BACKUP_SUFFIX
from companion.words.message import Message, say


@dataclass(frozen=True)
class Change:
    summary: Message
    details: Sequence[str]
    take: Callable[[], None]


def command(root: Path, summary: Message, *words: str) -> Change:
    return Change(summary, [], partial(host.insist, root, *words))


def write(root: Path, name: str, text: str, summary: Message) -> Change:
    return Change(summary, [f"/{name}"], partial(host.write_as_root, root, root / name, text))


def remove(root: Path, name: str) -> Change:
    summary = say("Remove /{file}.", file=name)
    return Change(summary, [], partial(host.insist, root, "rm", "--force", root / name))


def edit(root: Path, name: str, old: str, new: str) -> Iterator[Change]:
    if new != old:
        compared = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=0))[2:]
        changed = [f"{line[0]} {line[1:]}" for line in compared if line[0] in "+-"]
        take = partial(host.write_as_root, root, root / name, new)
        yield Change(say("Change /{file}:", file=name), changed, take)


def edit_with_backup(root: Path, name: str, old: str, new: str) -> Iterator[Change]:
    """An earlier backup stays, as it is the one from before any change of ours."""
    backup = name + BACKUP_SUFFIX
    if new != old and not (root / backup).exists():
        yield write(root, backup, old, say("Keep a copy of /{file}:", file=name))
    yield from edit(root, name, old, new)


def change_settings(path: Path, changes: Changes, summary: Message) -> Change:
    return Change(summary, saving.as_lines(changes), partial(host.save_settings, path, changes))
