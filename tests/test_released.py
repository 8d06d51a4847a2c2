"""What users stored with a release still opens. Never edit the files in released/.

Each release wrote its own: a box's folders, its backup, and in box.json what it then reported.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from companion.config.reading import read_settings
from companion.saves.copies import FILE_NAME, OLD_SPARE_NAME
from companion.saves.roster import RenameChild
from harness.backups import Box
from harness.command import companion, piped
from harness.released import has_all_of
from harness.saves import names_in, opened_store, readable_games

RELEASED = Path(__file__).with_name("released")


def recorded(release):
    return json.loads((RELEASED / release / "box.json").read_text())


def box_of(release, tmp_path):
    return shutil.copytree(RELEASED / release / "box", tmp_path / "box")


def history(box):
    return json.loads(companion("history", "--json", "--data", box / "data").stdout)


def start(box):
    return piped("--config", box / "settings.toml", "--data", box / "data")[0]


def family(box):
    with opened_store(box / "data") as store:
        seated = store.roster.seated("trap", ("white", "red"))
        return sorted(names_in(store)), {colour: child.name for colour, child in seated.items()}


def test_the_settings_have_the_same_values(tmp_path):
    settings = read_settings(box_of("0.2.0", tmp_path) / "settings.toml")
    assert has_all_of(json.loads(msgspec.json.encode(settings)), recorded("0.2.0")["settings"])


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0", "0.3.0"])
def test_the_history_is_whole_and_the_unfinished_game_carries_on(tmp_path, release):
    box, expected = box_of(release, tmp_path), recorded(release)
    for _ in ("before the upgrade", "after it"):
        assert has_all_of(history(box), expected["history"])
        line = start(box)
        assert (line["game"], line["winner"], bool(line["choices"])) == ("sirene", None, True)
        assert has_all_of(line, expected.get("resumed", {}))
    assert history(box)["score_by_name"] == expected["history"].get("score_by_name", {})
    assert list(box.glob("data/damaged-*")) == []


@pytest.mark.parametrize("lost", [None, FILE_NAME, OLD_SPARE_NAME])
def test_the_children_and_seats_of_0_3_0_come_from_either_of_its_files(tmp_path, lost):
    box, expected = box_of("0.3.0", tmp_path), recorded("0.3.0")
    if lost:
        (box / "data" / lost).unlink()
    start(box)
    guest = "Inès"  # She was given with --name, and her game is unfinished.
    assert family(box) == (sorted([*expected["children"], guest]), expected["seats"]["trap"])
    assert has_all_of(history(box), expected["history"])
    assert not (box / "data" / OLD_SPARE_NAME).exists()


@pytest.mark.parametrize("release", ["0.2.0", "0.3.0"])
def test_a_backup_makes_a_new_box_like_the_old_one(tmp_path, release):
    old, new = box_of(release, tmp_path), tmp_path / "new"
    with opened_store(new / "data") as store:
        Box(new, store).restore((RELEASED / release / "backup.zip").read_bytes())
    assert start(new)["state"] == start(old)["state"]
    assert (history(new), family(new)) == (history(old), family(old))
    assert has_all_of(history(new), recorded(release)["history"])


def test_a_backup_from_before_the_upgrade_brings_back_no_undone_move_and_no_old_name(tmp_path):
    home = box_of("0.3.0", tmp_path)
    start(home)
    with opened_store(home / "data") as store:
        store.change_roster(RenameChild(store.roster.named("Tomm").id, "Tom"))
        saved = store.unfinished(["sirene"])
        saved.match.undo()
        store.save(saved)
        before = (box := Box(home, store)).state()
        for name in ("earlier-backup.zip", "backup.zip"):
            told = box.restore((RELEASED / "0.3.0" / name).read_bytes())
            assert (told, box.state()) == ("Restored. Games added: 0.", before)
    assert history(home)["score_by_name"]["trap"]["Tom"] == 2


def test_two_old_backups_give_the_later_game_in_either_order(tmp_path):
    names = ["earlier-backup.zip", "backup.zip"]
    games = readable_games(RELEASED / "0.3.0" / "box" / "data")
    for order in (names, names[::-1]):
        with opened_store(data := tmp_path / order[0] / "data") as store:
            for name in order:
                Box(data.parent, store).restore((RELEASED / "0.3.0" / name).read_bytes())
        assert readable_games(data) == games
