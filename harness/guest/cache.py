"""Keeps what is slow to build, until something that it was built from changes."""

import fcntl
import hashlib
import os
import shutil
from pathlib import Path

PROJECT = Path(__file__).parents[2]
LAST_RUN = PROJECT / ".guest/last-run"
CACHE = Path(os.environ.get("GUEST_CACHE") or PROJECT / ".guest").absolute()
"""Several clones may share it."""

_VERSIONS_KEPT = 4


def digest(*inputs):
    """Hash texts, and the names and contents of the project's files and folders."""
    summary = hashlib.sha256()
    for each in inputs:
        if isinstance(each, Path):
            for file in sorted(filter(Path.is_file, [each, *each.rglob("*")])):
                summary.update(bytes(file.relative_to(PROJECT)) + file.read_bytes())
        else:
            summary.update(repr(each).encode())
    return summary.hexdigest()[:12]


def cached(name, inputs, build):
    """Return the folder that `build(folder)` filled. Its name changes with `inputs`."""
    versions = CACHE / name
    folder, unfinished = versions / digest(*inputs), versions / "unfinished"
    versions.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Another worker may be building it.
        if not folder.exists():
            shutil.rmtree(unfinished, ignore_errors=True)
            for stale in sorted(versions.iterdir(), key=os.path.getmtime)[: 1 - _VERSIONS_KEPT]:
                shutil.rmtree(stale)
            unfinished.mkdir()
            build(unfinished)
            unfinished.rename(folder)
        folder.touch()
    return folder
