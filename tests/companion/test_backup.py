"""Backups, and restores that add everything or nothing."""

import io
import os
import shutil
import tarfile
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from companion import backup
from companion.config.options import RunOptions
from companion.config.store import SettingsStore
from companion.engine.knobs import Picker
from companion.engine.plan import make_plan
from companion.errors import UserError
from companion.games.board_files import boards_by_name, read_files
from companion.saves.files import FILE_NAME
from companion.saves.history import History
from companion.saves.store import RESTORE_JOURNAL
from harness.rig import ENGLISH, Rig
from harness.saves import (
    GAMES,
    begin,
    facts,
    full_disk,
    opened_store,
    play,
    readable_games,
    resumed,
    run_sql,
    win,
)

RELEASE = Path(__file__).parents[1] / "released" / "0.2.0"
RELEASED = (RELEASE / "backup.zip").read_bytes()
with zipfile.ZipFile(RELEASE / "backup.zip") as archive:
    MEMBERS = {name: archive.read(name) for name in archive.namelist()}
FORMAT_1 = (Path(__file__).with_name("saves") / "stored" / "format-1.sqlite3").read_bytes()
RELEASED_BOARDS = ("boards/rockpool.toml", "boards/ferme.toml", "boards/edition.toml")


class Box:
    def __init__(self, home, store):
        self.home, self.data, self.store = home, home / "data", store
        if not (path := home / "settings.toml").exists():
            path.write_text("# Ours.\nsound.volume = 0.9\n")
        self.settings = SettingsStore(RunOptions(config=path))

    def backup(self):
        backup.write_backup(content := io.BytesIO(), self.store, self.settings)
        return content.getvalue()

    def restore(self, content):
        news = backup.restore_backup(io.BytesIO(content), self.store, self.settings)
        return " ".join(map(ENGLISH, news))

    def add_board(self, name, content, listed=True):
        (self.home / "boards").mkdir(exist_ok=True)
        (self.home / "boards" / name).write_bytes(content)
        if listed and f"boards/{name}" not in (entries := self.settings.current.boards):
            self.settings.change({"boards": [*entries, f"boards/{name}"]})

    def boards(self):
        return {path.name: path.read_bytes() for path in self.home.glob("boards/*.toml")}

    def state(self):
        settings = (self.home / "settings.toml").read_text()
        return readable_games(self.data), self.boards(), settings, self.store.preferences()


@pytest.fixture
def open_box(tmp_path):
    with ExitStack() as stack:
        yield lambda name: Box(
            tmp_path / name, stack.enter_context(opened_store(tmp_path / name / "data"))
        )


@pytest.fixture
def box(open_box):
    return open_box("box")


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, each in members.items():
            archive.writestr(name, each)
    return content.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as archive:
        for name, each in members.items():
            (info := tarfile.TarInfo(name)).size = len(each)
            archive.addfile(info, io.BytesIO(each))
    return content.getvalue()


def spinner(*faces):
    return f"spinner = [{', '.join(f'{{face = {face}}}' for face in faces)}]".encode()


JUNK = {"__MACOSX/b/._games.sqlite3": b"\0\5", "b/boards/._a.toml": b"\0", "b/Thumbs.db": b"?"}
REPACKED = {
    "as released": RELEASED,
    "on a Mac": zipped(JUNK | {f"b/{name}": each for name, each in MEMBERS.items()}),
    "on Windows": zipped({f"b/{name}".replace("/", "\\"): each for name, each in MEMBERS.items()}),
    "by tar": tarred(
        {
            f"{'.local/share' if name == FILE_NAME else '.config'}/tabletop-companion/{name}": each
            for name, each in sorted(MEMBERS.items())
        }
    ),
}


@pytest.mark.parametrize("how", REPACKED)
def test_a_backup_of_0_2_0_is_restored_whole_however_it_was_packed(box, how):
    games = readable_games(RELEASE / "box" / "data")
    told = f"Restored. Games added: {len(games)}. Boards added: rockpool, ferme, edition."
    assert box.restore(REPACKED[how]) == told
    settings = box.settings.current
    assert (readable_games(box.data), settings.boards) == (games, RELEASED_BOARDS)
    assert (settings.names["pink"], settings.sound.volume, settings.matrix.rotation) == (
        "Zoé",
        0.6,
        0,
    )
    picks = {"spinner": {"board": "own:ferme"}, "sirene": {"board": "own:rockpool"}}
    assert box.store.preferences() == {"level": 0.5, "pace": "quick", "picks": picks}
    before = box.state()
    assert (box.restore(REPACKED[how]), box.state()) == ("Restored. Games added: 0.", before)


@pytest.mark.parametrize(
    ("stored", "migrated"),
    [
        ({"spinner": {"board": "own-2"}}, {"spinner": {"board": "own:ferme"}}),
        ({"sirene": {"own-board": "own-2"}}, {"sirene": {"own-board": "own:edition"}}),
        ({"sirene": {"board": "own-3", "hints": "on"}}, {"sirene": {"hints": "on"}}),
        ({"sirene": {"board": "reef"}}, {"sirene": {"board": "reef"}}),
    ],
)
def test_a_board_remembered_by_position_is_migrated_to_its_name(stored, migrated):
    paths = [RELEASE / "box" / entry for entry in ("gone.toml", *RELEASED_BOARDS)]
    assert boards_by_name(stored, read_files(paths)) == migrated


def test_a_restore_adds_what_is_lacking_and_the_game_in_play_stays_in_play(box, open_box):
    other = open_box("other")
    theirs = [facts(begin(other.store, seed, 4)) for seed in (2, 3)]
    other.store.save_preferences(
        {"muted": True, "children": ["Léa", "Ben"], "seats": {"trap": {"red": "Léa"}}}
    )
    saved = begin(box.store, 1, 2)
    box.store.save_preferences({"muted": False, "children": ["Ben"], "seats": {"sirene": {}}})
    assert box.restore(other.backup()) == "Restored. Games added: 2."
    assert resumed(box.data) == facts(saved)
    assert play(box.store, saved)
    assert sorted(readable_games(box.data)) == [facts(saved), *theirs]
    seats = {"sirene": {}, "trap": {"red": "Léa"}}
    assert box.store.preferences() == {"muted": False, "children": ["Ben", "Léa"], "seats": seats}


def test_the_history_is_in_order_of_date_and_counts_each_win_once(box, open_box):
    other, both = open_box("other"), {"white": "Ben", "red": "Ben"}
    win(box.store, 1, started="2026-03-01T10:00:00Z", names=both)
    win(other.store, 2, started="2026-04-01T10:00:00Z", names=both)
    unnamed = win(other.store, 3, started="2026-02-01T10:00:00Z").match.winner
    box.restore(other.backup())
    with closing(History(box.store.snapshot(), GAMES)) as history:
        listing = history.listing()
        wins = [(ENGLISH(who), count) for who, count in history.wins(listing)["trap"]]
    assert [game.started[5:7] for game in listing.games] == ["02", "03", "04"]
    assert wins == [("Ben", 2), (unnamed.title(), 1)]


def test_a_game_is_restored_beside_itself_only_if_it_has_other_moves(box):
    saved = begin(box.store, 1, 3)
    earlier, content = facts(saved), box.backup()
    play(box.store, saved)
    assert box.restore(content).endswith(" 0.")
    saved.match.undo()
    saved.match.undo()
    play(box.store, saved, choice=1)
    assert [box.restore(content)[-2] for _ in range(2)] == ["1", "0"]
    assert readable_games(box.data) == [facts(saved), earlier]


def test_a_bare_database_of_0_1_0_is_restored_and_doubles_no_game(box, open_box):
    assert box.restore(FORMAT_1) == "Restored. Games added: 8."
    upgraded = open_box("upgraded")
    (upgraded.data / FILE_NAME).write_bytes(FORMAT_1)
    assert upgraded.restore(FORMAT_1) == "Restored. Games added: 0."
    assert readable_games(box.data) == readable_games(upgraded.data)


def test_a_damaged_backup_gives_what_it_can_and_says_so(box):
    told = box.restore(FORMAT_1[:-4096])
    assert told == f"The backup is damaged. Games saved from it: {len(readable_games(box.data))}."
    assert readable_games(box.data)


def test_no_restore_replaces_a_board(box):
    versions, backups = [spinner(1, number) for number in (2, 3, 4)], []
    for version in versions:
        box.add_board("farm.toml", version)
        backups.append(box.backup())
    assert box.restore(backups[0]).endswith(
        "The box has another farm, so the backup's is farm (2)."
    )
    for content in (backups[1], *backups):
        box.restore(content)
    names = ["farm (2).toml", "farm (3).toml", "farm.toml"]
    assert box.boards() == dict(zip(names, versions, strict=True))
    assert sorted(path.name for path in box.settings.board_files) == names


def test_a_remembered_board_follows_its_new_name(box):
    box.add_board("ferme.toml", spinner(1, 2))
    box.restore(RELEASED)
    assert box.store.preferences()["picks"]["spinner"] == {"board": "own:ferme (2)"}


def test_a_backup_holds_every_board_file_as_it_is(box, open_box):
    box.add_board("typo.toml", b"spiner = [\xe9")
    box.add_board("forêt.toml", spinner("a", "b"))
    box.add_board("removed.toml", spinner(1, 2), listed=False)
    (other := open_box("other")).restore(box.backup())
    assert (other.boards(), other.settings.current.boards) == (
        box.boards(),
        box.settings.current.boards,
    )
    assert len(other.boards()) == 3


def test_a_macs_unmarked_file_name_keeps_its_accent(box):
    content = zipped({FILE_NAME: FORMAT_1, "forXXt.toml": spinner(1, 2)})
    assert box.restore(content.replace(b"forXXt", "forêt".encode())).endswith("added: forêt.")


REFUSED = {
    "empty": (b"", "not a backup"),
    "a letter": (b"Dear diary" * 999, "not a backup"),
    "cut short": (RELEASED[:-30], "not a backup"),
    "a tar cut short": (REPACKED["by tar"][:-300], "not a backup"),
    "no games": (zipped({"settings.toml": ""}), "not a backup"),
    "one page": (FORMAT_1[:4096], "not a backup"),
    "bzip2": (zipped(MEMBERS, zipfile.ZIP_BZIP2), "not a backup"),
    "two": (zipped({f"{each}/{FILE_NAME}": FORMAT_1 for each in "ab"}), "several backups"),
    "a typo": (zipped(MEMBERS | {"settings.toml": "language = 3"}), "settings.toml: language"),
    "a large zip": (zipped(MEMBERS | {"a": bytes(600_000), "b": bytes(600_000)}), "too large"),
    "a large tar": (tarred(MEMBERS | {"a": bytes(600_000), "b": bytes(600_000)}), "too large"),
}


@pytest.mark.parametrize("how", REFUSED)
def test_a_bad_backup_is_named_and_changes_nothing(box, how, monkeypatch):
    monkeypatch.setattr(backup, "LARGEST_BACKUP", 1_000_000)
    (content, cause), before = REFUSED[how], box.state()
    with pytest.raises(UserError) as refusal:
        box.restore(content)
    assert (cause in ENGLISH(refusal.value.message), box.state()) == (True, before)


def test_a_newer_backup_is_named(box, tmp_path):
    (newer := tmp_path / "newer").write_bytes(FORMAT_1)
    run_sql(newer, "PRAGMA user_version = 99")
    with pytest.raises(UserError, match="newer version"):
        box.restore(newer.read_bytes())


def test_a_typo_in_the_boxs_settings_leaves_no_game_and_no_board(box):
    (box.home / "settings.toml").write_text("langage = 'fr'")
    before = box.state()
    with pytest.raises(UserError) as refusal:
        box.restore(RELEASED)
    assert ("Did you mean language" in ENGLISH(refusal.value.message), box.state()) == (
        True,
        before,
    )


@pytest.mark.parametrize("room", [0, 30_000])
def test_a_full_disk_changes_nothing(box, room):
    for seed in range(3):
        win(box.store, seed)
    box.store.update_spare()
    before = box.state()
    with full_disk(room), pytest.raises((UserError, OSError)):
        box.restore(RELEASED)
    assert box.state() == before


def test_a_power_cut_at_any_step_leaves_all_or_nothing(box, open_box, tmp_path, monkeypatch):
    """The files are copied before each sync and after the last, and a box starts on each copy."""
    begin(box.store, 1, 2)
    box.store.update_spare()
    before, cuts = box.state(), []

    def cut_the_power(descriptor=None):
        cuts.append(shutil.copytree(box.home, tmp_path / f"cut-{len(cuts)}").name)

    with monkeypatch.context() as patch:
        patch.setattr(box.store, "update_spare", lambda: None)
        patch.setattr(os, "fsync", cut_the_power)
        box.restore(RELEASED)
    cut_the_power()
    after, outcomes = box.state(), []
    for name in cuts:
        restarted = open_box(name)
        backup.undo_restore(restarted.store, restarted.settings)
        outcomes.append([before, after].index(restarted.state()))
    assert (outcomes == sorted(outcomes), outcomes.count(0) > 10, outcomes[-1]) == (True,) * 3


def test_moves_made_during_a_restore_are_saved_at_once_and_kept(box, monkeypatch):
    saved, later, change = begin(box.store, 1, 2), [], box.settings.change

    def play_on(changes):
        assert play(box.store, saved, 2)
        later.append(facts(begin(box.store, 2, 1)))
        assert resumed(box.data) == later[0]
        change(changes)

    monkeypatch.setattr(box.settings, "change", play_on)
    box.restore(RELEASED)
    expected = [facts(saved), *later, *readable_games(RELEASE / "box" / "data")]
    assert sorted(readable_games(box.data), key=str) == sorted(expected, key=str)
    assert resumed(box.data) == later[0]


def test_a_box_of_0_2_0_keeps_its_remembered_spinner_when_another_board_is_removed(tmp_path):
    data = shutil.copytree(RELEASE / "box" / "data", tmp_path / "data")
    paths = [RELEASE / "box" / entry for entry in RELEASED_BOARDS]
    for listed in (paths, paths[1:]):
        with Rig(data=data, board_files=listed) as rig:
            pick = Picker(rig.table.preferences.current.picks["spinner"])
            assert make_plan(rig.games["spinner"], pick).options.name == "ferme"


def test_a_box_takes_back_an_unfinished_restore_when_it_starts(tmp_path):
    with opened_store(tmp_path) as store:
        store.save_preferences({RESTORE_JOURNAL: {"boards": {}, "settings": {"names.red": None}}})
    with Rig('names.red = "Noé"', data=tmp_path) as rig:
        assert (rig.app.settings.current.names, rig.store.preferences()) == ({}, {})
