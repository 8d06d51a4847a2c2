"""The order of the calls is checked here. `make test-pi` cuts the power to a real FAT."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from companion import durable


@pytest.fixture
def syncs(tmp_path, monkeypatch):
    """At each sync: what it is of, what `file` then holds, and whether an old one is held open."""
    seen = []

    def fsync(descriptor):
        file = tmp_path / "file"
        kind = "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"
        held = any(
            os.path.realpath(link) == f"{file} (deleted)" for link in Path("/dev/fd").iterdir()
        )
        seen.append((kind, file.read_bytes() if file.exists() else None, held))

    monkeypatch.setattr(os, "fsync", fsync)
    return seen


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux names a process's open files")
def test_the_old_content_is_held_until_the_name_points_at_the_new(tmp_path, syncs):
    (tmp_path / "file").write_bytes(b"old")
    durable.replace(tmp_path / "file", b"new")
    assert syncs == [("file", b"old", False), ("folder", b"new", True), ("file", b"new", True)]


def test_a_new_name_points_at_its_content_before_its_folder_is_written(tmp_path, syncs):
    durable.replace(tmp_path / "file", b"new")
    assert syncs == [("file", None, False), ("file", b"new", False), ("folder", b"new", False)]


def test_an_unfinished_draft_leaves_nothing_behind(tmp_path):
    (tmp_path / "file").write_bytes(b"1")
    with pytest.raises(ValueError, match="one"), durable.replacing(tmp_path / "file") as draft:
        draft.write(bytes(int("one")))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"file": b"1"}


def test_a_link_and_the_permissions_stay(tmp_path):
    file, link = tmp_path / "new/folders/file", tmp_path / "link"
    durable.replace(file, b"old", mode=0o600)
    link.symlink_to(file)
    durable.replace(link, b"new")
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o600)


def test_run_alone_it_writes_for_all_to_read_or_says_why_not(tmp_path):
    def run(path):
        command = [sys.executable, "-IS", durable.__file__, __file__, path]
        return subprocess.run(command, umask=0o077, capture_output=True, text=True)

    assert run(tmp_path / "file").returncode == 0
    assert stat.S_IMODE((tmp_path / "file").stat().st_mode) == 0o644
    failed = run(tmp_path)
    assert (failed.returncode, failed.stderr) == (1, "Is a directory\n")
