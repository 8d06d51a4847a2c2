"""The folder of the family's board files, from which no board is ever lost.

A file there that the settings do not list was removed or replaced, and can be put back.
"""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from companion import durable
from companion.games.board_files import file_name

_REPLACED = ".old"
"""What 0.2.0 and 0.3.0 added to the name of a file that was replaced."""


def unlisted(folder: Path, listed: Iterable[Path]) -> list[Path]:
    """Return the removed and replaced boards."""
    in_use = {os.path.realpath(path) for path in listed}
    found = (*folder.glob("*.toml"), *folder.glob(f"*.toml{_REPLACED}"))
    return sorted(path for path in found if path.is_file() and os.path.realpath(path) not in in_use)


def name_of(path: Path) -> str:
    """Return the file name that a board of the folder has when it is in use."""
    return file_name(path.name.removesuffix(_REPLACED))


def names_for(name: str) -> Iterator[str]:
    """Yield `farm.toml`, `farm (2).toml`, `farm (3).toml` and so on."""
    yield (name := file_name(name))
    stem = re.sub(r" \(\d+\)$", "", Path(name).stem)
    yield from (f"{stem[:26]} ({number}).toml" for number in count(2))


def place_for(folder: Path, name: str, content: bytes, taken: Iterable[str] = ()) -> Path:
    """Return the first path that is free or already has this content, and is not `taken`."""
    refused = set(taken)
    paths = (folder / each for each in names_for(name) if each not in refused)
    return next(
        path
        for path in paths
        if not os.path.lexists(path) or (path.is_file() and path.read_bytes() == content)
    )


def keep(folder: Path, name: str, content: bytes, taken: Iterable[str] = ()) -> Path:
    """Store a board without replacing any, and return where it is."""
    if not (path := place_for(folder, name, content, taken)).exists():
        durable.replace(path, content)
    return path


def replace(folder: Path, path: Path, content: bytes) -> None:
    """Write a board file. What it held stays in the folder, under another name."""
    if path.is_file() and (old := path.read_bytes()) != content:
        keep(folder, path.name, old, taken=[file_name(path.name)])
    durable.replace(path, content)
