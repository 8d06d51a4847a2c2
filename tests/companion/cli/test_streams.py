"""Streams and folders that cannot be used get one line that names the cause."""

import os
import subprocess
from pathlib import Path

import pytest

from harness.command import COMMAND, companion
from harness.saves import add_children, begin, opened_store, without_privileges

needs_a_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")


def in_a_shell(line, **variables):
    words = ["sh", "-c", f'exec "$@" {line}', "sh", *COMMAND]
    return subprocess.run(words, input=b"", capture_output=True, env=os.environ | variables)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        pytest.param("--pipe >/dev/full", "output: No space left", marks=needs_a_full_device),
        pytest.param("--help >/dev/full", "output: No space left", marks=needs_a_full_device),
    ],
)
def test_a_stream_that_cannot_be_used_is_named(line, cause):
    result = in_a_shell(line)
    (said,) = result.stderr.decode().splitlines()
    assert (result.returncode, cause in said) == (2, True)


def test_a_letter_that_the_terminal_lacks_is_written_as_its_nearest(tmp_path):
    with opened_store(tmp_path) as store:
        saved = begin(store, 1)
        saved.players = dict.fromkeys(("white", "red"), *add_children(store, "Éva’s cœur"))
        while not saved.match.winner:
            saved.match.play(saved.match.game.computer_choice(saved.match.position, "medium", 1))
        store.save(saved)
    result = in_a_shell(f"history --data '{tmp_path}'", PYTHONIOENCODING="iso-8859-1")
    assert "Éva's coeur wins" in result.stdout.decode("iso-8859-1")


@pytest.mark.parametrize("command", [[], ["play", "trap"], ["history"], ["replay"]])
def test_an_unreadable_home_folder_is_named(tmp_path, monkeypatch, command):
    companion(*command)  # Loads what an unprivileged user may not be able to read.
    (home := tmp_path / "home").mkdir(mode=0)
    for variable in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(home))
    with without_privileges():
        result = companion(*command)
    home.chmod(0o700)
    assert result.exit_code == 2
    assert result.stderr.startswith(f"Cannot read {home}")
    assert result.stderr.endswith("settings.toml: Permission denied.\n")
