"""Backups, and restores that add everything or nothing."""

import errno
import gzip
import os
import shutil
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from companion.backup import archive
from companion.engine.knobs import Picker
from companion.engine.plan import make_plan
from companion.engine.position import TURN, Fix
from companion.errors import UserError
from companion.games.board_files import boards_by_name, read_files
from companion.saves.copies import FILE_NAME, OLD_SPARE_NAME
from companion.saves.record import Record
from companion.saves.roster import MAX_CHILDREN, FollowSettings, RemoveChild, RenameChild, SeatChild
from harness.backups import Box, tarred, zipped
from harness.rig import ENGLISH, Rig
from harness.saves import (
    add_children,
    begin,
    facts,
    finish,
    full_disk,
    games_of,
    history_of,
    names_in,
    opened_store,
    play,
    quick_win,
    read_only_copy,
    readable_games,
    resumed,
    run_sql,
    win,
)

RELEASE = Path(__file__).parents[1] / "released" / "0.2.0"
RELEASED = (RELEASE / "backup.zip").read_bytes()
with zipfile.ZipFile(RELEASE / "backup.zip") as released:
    MEMBERS = {name: released.read(name) for name in released.namelist()}
FORMAT_1 = (Path(__file__).with_name("saves") / "stored" / "format-1.sqlite3").read_bytes()
RELEASED_BOARDS = ("boards/rockpool.toml", "boards/ferme.toml", "boards/edition.toml")


@pytest.fixture
def open_box(tmp_path):
    with ExitStack() as stack:
        yield lambda name: Box(
            tmp_path / name, stack.enter_context(opened_store(tmp_path / name / "data"))
        )


@pytest.fixture
def box(open_box):
    return open_box("box")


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


def test_a_bare_database_of_0_1_0_is_restored_and_doubles_no_game(box, open_box, tmp_path):
    assert box.restore(FORMAT_1) == "Restored. Games added: 8."
    (tmp_path / "upgraded" / "data").mkdir(parents=True)
    (tmp_path / "upgraded" / "data" / FILE_NAME).write_bytes(FORMAT_1)
    upgraded = open_box("upgraded")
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


def test_a_box_whose_settings_get_spoilt_makes_a_backup_that_restores(box, open_box):
    box.restore(RELEASED)
    box.settings.change({"sound.volume": 0.15})
    box.settings.file.write_text("[[[")
    (other := open_box("other")).restore(box.backup())
    assert readable_games(other.data) == readable_games(box.data) != []
    assert other.settings.current.sound.volume == 0.15


def test_another_box_s_folder_that_is_unpacked_here_erases_no_game(tmp_path):
    for name, winner in (("ours", "red"), ("theirs", "white")):
        with opened_store(tmp_path / name) as store:
            quick_win(store, winner)
    shutil.copytree(tmp_path / "theirs", tmp_path / "ours", dirs_exist_ok=True)
    with opened_store(tmp_path / "ours") as store:
        assert history_of(store).listing().score == {"trap": {"red": 1, "white": 1}}


def spare_of(count, content):
    return Record(id="x", revisions={}).with_content(content).packed * count


REFUSED = {
    "17 boards": (
        zipped({FILE_NAME: FORMAT_1} | {f"{n}.toml": "" for n in range(17)}),
        "17 boards",
    ),
    "many files": (zipped(MEMBERS | {str(n): "" for n in range(4096)}), "too large"),
    "a long index": (
        zipped(
            {str(n) * 60_000: "" for n in range(10)}
            | {c * 60_000: "" for c in "abcdefghijklmnopqrstuvwxyz"}
        ),
        "too large",
    ),
    "a long name": (tarred({"a" * 3_000_000: b""}), "too large"),
    "a large old spare": (zipped({OLD_SPARE_NAME: gzip.compress(bytes(1_100_000))}), "too large"),
    "a large spare": (zipped({"spare-1-a.jsonl.gz": spare_of(11, "a" * 100_000)}), "too large"),
    "many records": (zipped({"spare-1-a.jsonl.gz": spare_of(101, 1)}), "too large"),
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
    monkeypatch.setattr(archive, "LARGEST_BACKUP", 1_000_000)
    monkeypatch.setattr(archive, "MAX_RECORDS", 100)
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


@pytest.mark.parametrize("room", [0, 5000])
def test_a_full_disk_changes_nothing(box, room):
    for seed in range(3):
        win(box.store, seed)
    box.store.update_spare()
    before = box.state()
    with full_disk(room), pytest.raises(UserError, match="card is full"):
        box.restore(RELEASED)
    assert (box.state(), list(box.data.glob(".*"))) == (before, [])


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


def test_a_box_in_use_gains_games_and_children_and_nothing_else_changes(box, open_box):
    other = open_box("other")
    other.settings.change({"language": "fr", "names.white": "Zoe", "lights.brightness": 0.9})
    other.store.change_roster(FollowSettings({"white": "Zoe"}))
    lea, ben = add_children(other.store, "Lea", "Ben")
    other.store.change_roster(SeatChild("trap", "red", ben))
    other.store.save_preferences({"muted": True})
    theirs = [facts(quick_win(other.store, "red", {"red": lea})), facts(begin(other.store, 2, 4))]
    box.store.change_roster(FollowSettings({"white": "Ada"}))
    (ours,) = add_children(box.store, "Léa")
    first, saved = quick_win(box.store, "white", {"white": ours}), begin(box.store, 1, 2)
    _, *before, roster = box.state()
    assert box.restore(other.backup()) == "Restored. Games added: 2."
    assert (list(box.state()[1:-1]), box.store.roster.seats) == (before, roster.seats)
    assert names_in(box.store) == ["Ada", "Léa", "Zoe", "Ben"]
    assert history_of(box.store).listing().score_by_name == {"trap": {"Léa": 2}}
    assert resumed(box.data) == facts(saved)
    assert readable_games(box.data) == [*theirs, facts(first), facts(saved)]
    finish(box.store, saved, 1)
    assert (resumed(box.data), len(box.store.resumable("trap"))) == (None, 1)


def test_a_new_box_takes_only_the_settings_that_the_backup_sets(box, open_box):
    other = open_box("other")
    (other.home / "settings.toml").write_text('language = "fr"\nnames.red = "Zoé"\nring.size = 12')
    other.store.change_roster(SeatChild("trap", "white", *add_children(other.store, "Ben")))
    saved = begin(other.store, 1, 2)
    box.settings.change({"sound.volume": 0.3, "lights.brightness": 0.1})
    box.restore(other.backup())
    now = box.settings.current
    assert (now.language, now.names, now.ring.size) == ("fr", {"red": "Zoé"}, 24)
    assert (now.sound.volume, now.lights.brightness) == (0.3, 0.1)
    assert (box.store.roster, resumed(box.data)) == (other.store.roster, facts(saved))


def test_once_a_box_has_played_no_restore_renames_or_removes_a_child(box, open_box):
    other = open_box("other")
    tom, ana = add_children(other.store, "Tom", "Ana")
    box.restore(other.backup())
    begin(box.store, 1)
    other.store.change_roster(RenameChild(tom, "Thomas"))
    other.store.change_roster(RemoveChild(ana))
    box.restore(other.backup())
    assert names_in(box.store) == ["Tom", "Ana"]


def test_a_restore_does_not_pass_the_limit_of_children_and_their_wins_still_count(box, open_box):
    ours = [f"Child {number}" for number in range(MAX_CHILDREN)]
    add_children(box.store, *ours)
    other = open_box("other")
    quick_win(other.store, "red", {"red": add_children(other.store, "Tom")[0]})
    box.restore(other.backup())
    assert names_in(box.store) == ours
    assert history_of(box.store).listing().score_by_name == {"trap": {"Tom": 1}}


def test_a_game_that_two_boxes_finished_is_kept_twice_and_the_boxs_own_win_counts(box, open_box):
    saved, other = quick_win(box.store, "red"), open_box("other")
    saved.match.undo()
    box.store.save(saved)
    other.restore(box.backup())
    theirs = other.store.unfinished(["trap"])
    theirs.match.correct(["held red 0", "held white 11", str(Fix(TURN, None, "white"))])
    other.store.save(theirs)
    for each, game, winner in ((other, theirs, "white"), (box, saved, "red")):
        game.match.play(winner)
        each.store.save(game)
    assert box.restore(other.backup()).endswith(" 1.")
    listing = history_of(box.store).listing()
    assert [game.winner for game in listing.games] == ["white", "red"]
    assert listing.score == {"trap": {"red": 1}}
    assert box.store.tally("trap", ["white", "red"]).total == {"white": 0, "red": 1}


@pytest.mark.parametrize(
    ("writes", "moves"),
    [(1, [1, 24]), (46, [1, 24]), (70, [1])],  # The backup's game has 45.
    ids=["an earlier count", "too few writes for an undo", "undone on this box"],
)
def test_an_old_backup_s_other_line_of_play_is_kept_beside_the_box_s_own(
    open_box, tmp_path, writes, moves
):
    (ours := tmp_path / "box/data" / FILE_NAME).parent.mkdir(parents=True)
    ours.write_bytes(MEMBERS[FILE_NAME])
    run_sql(ours, "DELETE FROM moves WHERE game_id = 2 AND number > 1")
    run_sql(ours, "UPDATE games SET status='playing', winner=NULL, moves=1 WHERE id=2")
    run_sql(ours, f"UPDATE games SET touched={writes} WHERE id=2")
    other_finding = """iif(answers = '["red"]', '["white"]', '["red"]')"""
    run_sql(ours, f"UPDATE moves SET answers = {other_finding} WHERE game_id = 2 AND number = 1")
    (box := open_box("box")).restore(RELEASED)
    games = history_of(box.store).listing().games
    assert sorted(game.moves for game in games if game.score_only) == moves


def test_a_game_that_another_box_carried_on_is_brought_up_to_date(box, open_box):
    begin(box.store, 1, 2)
    (other := open_box("other")).restore(box.backup())
    finished = finish(other.store, other.store.unfinished(["trap"]), 1)
    box.restore(other.backup())
    assert readable_games(box.data) == [facts(finished)]


def test_a_board_that_was_removed_since_the_backup_stays_removed(box):
    box.add_board("farm.toml", spinner(1, 2))
    content = box.backup()
    box.settings.change({"boards": []})
    before = box.state()
    assert (box.restore(content), box.state()) == ("Restored. Games added: 0.", before)


def test_any_number_of_removed_boards_come_back_as_removed(box, open_box):
    box.add_board("farm.toml", spinner(1, 2))
    box.add_board("farm.toml.old", spinner(1, 3), listed=False)
    for number in range(2, 30):
        box.add_board(f"farm ({number}).toml", spinner(2, number + 1), listed=False)
    (other := open_box("other")).restore(box.backup())
    assert set(other.boards().values()) == {*box.boards().values(), spinner(1, 3)}
    assert [path.read_bytes() for path in other.settings.board_files] == [spinner(1, 2)]


def test_a_restore_that_would_list_a_seventeenth_board_is_refused(box):
    for number in range(14):
        box.add_board(f"{number}.toml", spinner(1, 2))
    before = box.state()
    with pytest.raises(UserError, match="room for"):
        box.restore(RELEASED)
    assert box.state() == before


def test_a_backup_needs_no_writable_card_and_has_the_moves_that_wait(box, open_box):
    win(box.store, 1)
    box.store.update_spare()
    with read_only_copy(box.data / FILE_NAME) as folder, opened_store(folder) as store, full_disk():
        begin(store, 2, 3)
        content, games = Box(folder, store).backup(), games_of(history_of(store))
        assert not store.all_saved
    (other := open_box("other")).restore(content)
    assert (readable_games(other.data), len(games)) == (games, 2)


def test_a_card_that_fails_at_the_last_step_takes_back_the_boards_and_settings(box, monkeypatch):
    def fail(records):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(box.store.folder, "add_all", fail)
    before = box.state()
    with pytest.raises(UserError, match="worn out"):
        box.restore(RELEASED)
    assert box.state() == before


def test_after_a_power_cut_at_any_step_the_same_restore_completes(
    box, open_box, tmp_path, monkeypatch
):
    """The files are copied before each sync, and a box starts on each copy."""
    cuts = []

    def cut_the_power(descriptor):
        cuts.append(shutil.copytree(box.home, tmp_path / f"cut-{len(cuts)}").name)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", cut_the_power)
        box.restore(RELEASED)
    after = box.state()
    assert len(cuts) > 10
    for name in cuts:
        restarted = open_box(name)
        assert games_of(history_of(restarted.store)) in ([], after[0])
        assert list(restarted.data.glob(".*")) == []
        restarted.restore(RELEASED)
        assert restarted.state() == after


def test_a_long_history_in_the_spare_of_0_3_0_is_restored(box, tmp_path):
    (path := tmp_path / FILE_NAME).write_bytes(FORMAT_1)
    run_sql(path, "INSERT INTO moves VALUES (99, 0, zeroblob(5000000))")
    content = tarred({OLD_SPARE_NAME: gzip.compress(path.read_bytes(), 1)})
    assert box.restore(content) == "Restored. Games added: 8."
