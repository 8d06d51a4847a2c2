"""Full, read-only and damaged storage, and other programs' claims on it."""

import random
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.saves.copies import FILE_NAME
from companion.saves.database import FORMAT
from harness.command import Conversation, companion, piped
from harness.rig import ENGLISH, Rig
from harness.saves import read_only_copy, run_sql


@pytest.fixture
def saved(tmp_path):
    """The database, with a game of three moves in it."""
    with Rig(data=tmp_path) as rig:
        rig.start("trap").pick("a1", "a5", "e5")
    return tmp_path / FILE_NAME


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits another process")
def test_a_full_disk_is_announced_and_caught_up_with_when_there_is_room(tmp_path):
    with Conversation("play", "trap", "--data", tmp_path, stderr=subprocess.PIPE) as table:
        room = resource.prlimit(table.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(table.pid, resource.RLIMIT_FSIZE, (0, room[1]))
        for cell in ("a1", "a5"):
            line = table.send(f"pick {cell}")
            assert (line["state"]["hole"], "Not saving!" in line["text"]) == (cell, True)
        resource.prlimit(table.pid, resource.RLIMIT_FSIZE, room)
        assert "Not saving!" not in table.send("pick e5")["text"]
        assert table.communicate()[1].count(b"not being saved") == 1
    assert piped("--data", tmp_path)[0]["state"] == table.line["state"]


def test_a_read_only_disk_still_resumes_and_plays(saved):
    with Rig() as warm:
        warm.start("trap").pick("a1")  # Loads what an unprivileged user may not be able to read.
    content = saved.read_bytes()
    with read_only_copy(saved) as folder, Rig(data=folder) as rig:
        moments = rig.resume().record()
        rig.pick("e1")
        assert (len(rig.log()), (folder / FILE_NAME).read_bytes()) == (5, content)
    assert "Not saving!" in [ENGLISH(moment.view.news or "") for _, moment in moments]


def test_a_folder_that_cannot_be_made_does_not_stop_play(saved):
    *_, line = piped("play", "trap", "--data", saved / "below-a-file", lines=["go"])
    assert (line["state"]["hole"], line["text"].count("Not saving!")) == ("c3", 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Dear diary" * 100,
        lambda data: data[:5000],
        lambda data: data[:100] + bytes(len(data) - 100),
    ],
)
def test_a_damaged_file_is_set_aside_each_time_and_saving_goes_on(saved, damage):
    damaged = damage(saved.read_bytes())
    for _ in range(2):
        saved.write_bytes(damaged)
        assert piped("--data", saved.parent)[0]["state"]["hole"] == "e5"
    assert [path.read_bytes() for path in saved.parent.glob("damaged-*3")] == [damaged] * 2
    piped("play", "trap", "--data", saved.parent, lines=["pick b2"])
    assert piped("--data", saved.parent)[0]["state"]["hole"] == "b2"


def test_damage_in_mid_game_loses_no_move_of_that_game(saved):
    with Rig(data=saved.parent) as rig:
        rig.resume()
        with saved.open("r+b") as file:
            file.write(bytes(saved.stat().st_size))
        rig.pick("e1")
        log = rig.log()
    with Rig(data=saved.parent) as rig:
        assert rig.resume().log() == log


@pytest.mark.parametrize("seed", range(6))
def test_flipped_bytes_never_stop_the_table(saved, seed):
    rng, data = random.Random(seed), bytearray(saved.read_bytes())
    used = [place for place, byte in enumerate(data) if byte and place != 63]
    for place in rng.sample(used, 3):
        data[place] = rng.randrange(256)
    saved.write_bytes(data)
    assert piped("--data", saved.parent, lines=["go"])[-1]["refused"] is None
    assert companion("history", "--data", saved.parent).exit_code in (0, 2)


@pytest.mark.parametrize("command", [["--pipe"], ["play", "trap", "--pipe"], ["history"]])
def test_a_newer_format_is_refused_untouched(saved, command):
    run_sql(saved, "CREATE TABLE medals (name TEXT)")
    run_sql(saved, f"PRAGMA user_version = {FORMAT + 1}")
    before = saved.read_bytes()
    result = companion(*command, "--data", saved.parent)
    assert (result.exit_code, "newer version" in result.stderr) == (2, True)
    assert saved.read_bytes() == before


def test_a_second_process_is_told_and_the_first_goes_on(tmp_path):
    with Conversation("play", "trap", "--data", tmp_path) as first:
        result = companion("--pipe", "--data", tmp_path)
        assert (result.exit_code, "Another companion" in result.stderr) == (2, True)
        assert "Not saving!" not in first.send("go")["text"]
    assert piped("--data", tmp_path)[0]["state"] == first.line["state"]


@pytest.mark.parametrize(
    "damage",
    [
        """UPDATE moves SET answers = '["z9"]' WHERE number = 2""",
        "UPDATE games SET setup = json_set(setup, '$.deal[12]', 'rex')",
        "UPDATE games SET setup = json_remove(setup, '$.deal[24]')",
        "UPDATE games SET setup = json_set(setup, '$.computers.red', 'hbrd')",
    ],
)
def test_an_old_game_that_makes_no_sense_is_passed_over_and_kept(tmp_path, damage):
    path = shutil.copyfile(
        Path(__file__).with_name("stored") / "format-1.sqlite3", tmp_path / FILE_NAME
    )
    run_sql(path, "DELETE FROM games WHERE id != 4")
    run_sql(path, damage)
    assert piped("--data", tmp_path)[0]["ask"] == "menu"
    assert run_sql(path, "SELECT count(*) FROM records WHERE id NOT LIKE 'pref%'") == [(1,)]
