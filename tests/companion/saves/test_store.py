"""The store, without a table: what it offers, and what it does when its file is meddled with."""

import os
import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest

from companion.engine.match import Match
from companion.engine.position import Over
from companion.errors import UserError
from companion.saves.database import Database
from companion.saves.files import FILE_NAME, SPARE_NAME
from harness.command import companion
from harness.saves import (
    begin,
    facts,
    flip,
    full_disk,
    opened_store,
    play,
    readable_games,
    resumed,
    run_sql,
    win,
)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def path(folder):
    return folder / FILE_NAME


@pytest.fixture
def store(folder):
    with opened_store(folder) as store:
        yield store


@pytest.mark.parametrize("kept", ["on the disk", "on a full disk", "with no folder"])
def test_all_unfinished_games_wait_and_five_abandoned_ones(folder, kept):
    with (
        full_disk(0 if kept == "on a full disk" else None),
        opened_store(None if kept == "with no folder" else folder) as store,
    ):
        games = [begin(store, moves, moves) for moves in range(9)]
        begin(store, 1, game="sirene")
        for saved in games[1:8]:
            saved.abandoned = True
            store.save(saved)
        keys = {game.moves: game.key for game in store.resumable("trap")}
        store.save(games[0])
        waiting = store.resumable("trap")
        assert [game.moves for game in waiting] == [0, 7, 6, 5, 4, 3, 8]
        assert [game.abandoned for game in waiting] == [False, *[True] * 5, False]
        assert {game.moves: game.key for game in waiting} == keys
        assert all(store.reopen(game.key) is games[game.moves] for game in waiting)


def test_listing_replays_nothing_and_a_game_that_will_not_reopen_stops_waiting(
    folder, path, monkeypatch
):
    with opened_store(folder) as store:
        begin(store, 1, 3)
    run_sql(path, """UPDATE moves SET answers = '["z9"]' WHERE number = 2""")
    with opened_store(folder) as store:
        with monkeypatch.context() as patch:
            patch.delattr(Match, "__init__")
            (game,) = store.resumable("trap")
        assert (store.reopen(game.key), store.resumable("trap")) == (None, [])


def test_names_and_preferences_outlast_a_restart_and_a_deletion(folder, path):
    preferences = {"level": 0.5, "muted": True, "trap": {"deposit": ["on", None]}, "pace": "1"}
    with opened_store(folder) as store:
        store.save_preferences(preferences)
        saved = begin(store, 1, 1)
        saved.names["red"] = "Zoé'); --"
        store.save(saved)
        path.unlink()
    with opened_store(folder) as store:
        assert store.preferences() == preferences
        assert store.unfinished(["trap"]).names == {"red": "Zoé'); --"}


@pytest.mark.parametrize("more_moves", [0, 6])
@pytest.mark.parametrize("delete", [os.unlink, lambda path: shutil.rmtree(path.parent)])
def test_a_deleted_file_is_written_again_whole(store, folder, path, delete, more_moves):
    saved = begin(store, 1, 6)
    delete(path)
    assert play(store, saved, more_moves)
    assert store.flush()
    assert readable_games(folder) == [facts(saved)]
    with pytest.raises(UserError), opened_store(folder):
        pass


@pytest.mark.parametrize("put", [os.replace, shutil.copyfile, shutil.copy2])
def test_a_backup_put_in_place_and_the_game_in_play_both_survive(store, folder, path, put):
    with opened_store(other := folder.with_name("other")) as others:
        backed_up = [facts(begin(others, seed, 4)) for seed in (2, 3)]
    saved = begin(store, 1, 6)
    put(other / FILE_NAME, path)
    assert play(store, saved)
    assert readable_games(folder) == [*backed_up, facts(saved)]
    assert resumed(folder) == facts(saved)


@pytest.mark.parametrize("undone", [False, True])
def test_a_backup_of_the_game_in_play_is_kept_only_if_it_has_other_moves(store, path, undone):
    saved = begin(store, 1, 3)
    earlier, content = facts(saved), path.read_bytes()
    if undone:
        saved.match.undo()
    play(store, saved, 2, choice=1)
    path.write_bytes(content)
    assert store.flush()
    assert readable_games(path.parent) == [earlier] * undone + [facts(saved)]


def test_a_game_left_for_a_new_one_after_a_deletion_is_written_too(store, folder, path):
    left = begin(store, 1, 3)
    path.unlink()
    games = [left, begin(store, 2)]
    assert readable_games(folder) == list(map(facts, games))


def test_damage_met_in_the_menu_costs_no_game(store, folder, path):
    older, saved = facts(begin(store, 2, 2)), begin(store, 1, 3)
    store.update_spare()
    flip(path, 3, 0)
    assert [game.moves for game in store.resumable("trap")] == [3, 2]
    assert readable_games(folder) == [older, facts(saved)]
    path.write_bytes(b"Dear diary")
    assert [game.moves for game in store.resumable("trap")] == [3, 2]
    assert resumed(folder) == facts(saved)


@pytest.mark.parametrize("place", [0, 16, 18, 19, 20, 28, 31, 35, 47, 55, 59, 60, 62, 63, 68, 4000])
@pytest.mark.parametrize("bit", [0, 2])
def test_a_flipped_bit_in_the_header_or_the_schema_costs_no_game(folder, path, place, bit):
    with opened_store(folder) as store:
        older = facts(begin(store, 2, 1))
        begin(store, 1)
    flip(path, place, bit)
    with opened_store(folder) as store:
        assert play(store, saved := store.unfinished(["trap"]))
    assert readable_games(folder) == [older, facts(saved)]


def test_with_no_spare_the_games_on_both_sides_of_a_ruined_page_are_rescued(folder, path):
    with opened_store(folder) as store:
        games = [facts(begin(store, f"seed-{number}-")) for number in range(40)]
    (folder / SPARE_NAME).unlink()
    content = bytearray(path.read_bytes())
    start = content.rindex(b"seed-20-") // 4096 * 4096
    content[start : start + 4096] = bytes(4096)
    path.write_bytes(content)
    with opened_store(folder) as store:
        store.resumable("trap")
    assert readable_games(folder) == [game for game in games if game.seed.encode() in content]
    assert {games[0], games[-1]} < set(readable_games(folder))
    assert (folder / f"damaged-1-{FILE_NAME}").read_bytes() == content


@pytest.mark.parametrize("garble", [b"\xff", b"\0", b'"'])
@pytest.mark.parametrize("near", [b"1357", b'"deal":["', b'"options":{"'])
def test_a_garbled_game_alone_is_passed_over_and_tells_no_secret(
    folder, path, near, garble, caplog
):
    with opened_store(folder) as store:
        secret, older = facts(begin(store, 135792468, 2)), facts(begin(store, 2, 2))
        play(store, store.reopen(store.resumable("trap")[1].key))
    content = bytearray(path.read_bytes())
    row = content.rindex(b'{"options"', 0, content.index(b"135792468"))
    place = content.index(near, row) + len(near)
    content[place : place + 1] = garble
    path.write_bytes(content)
    assert resumed(folder) == older
    history, replay = (
        companion(*words, "--data", folder) for words in (["history"], ["replay", 1])
    )
    assert (history.exit_code, history.stdout.count("Trap"), replay.exit_code) == (0, 1, 2)
    said = (caplog.text + history.output + replay.output).replace(str(folder), "")
    assert "passed over" in said
    assert not any(word in said for word in ("2468", *(f'{piece}"' for piece in secret.deal)))


def test_a_game_that_is_not_installed_is_passed_over_and_outlasts_a_rescue(store, folder, path):
    begin(store, 1, 2)
    saved = begin(store, 2, 1)
    run_sql(path, "UPDATE games SET game = 'ludo' WHERE id = 1")
    store.update_spare()
    flip(path, 0, 0)
    assert store.flush()
    assert readable_games(folder) == [facts(saved)]
    assert run_sql(path, "SELECT game, moves FROM games") == [("ludo", 2), ("trap", 1)]


def test_a_drawn_game_is_over_and_counts_for_nobody(folder, monkeypatch):
    with opened_store(folder) as store:
        saved = begin(store, 1, 2)
        monkeypatch.setattr(Match, "outcome", Over(None, "stalemate"))
        store.save(saved)
        assert (store.resumable("trap"), store.just_won(["trap"])) == ([], saved)
    assert companion("history", "--data", folder).stdout.endswith("A draw\n")


def test_a_disk_that_has_room_again_is_written_to_on_quitting(folder):
    with opened_store(folder) as store:
        saved = begin(store, 1, 2)
        with full_disk():
            assert not play(store, saved)
    assert resumed(folder) == facts(saved)


def test_a_viewers_lock_is_waited_for_only_once(store, folder, path, monkeypatch):
    saved, waits = begin(store, 1, 2), []

    def spy(database, statement, *values, execute=Database.execute):
        waits.append(statement)
        return execute(database, statement, *values)

    with closing(sqlite3.connect(path)) as viewer:
        viewer.executescript("BEGIN; SELECT * FROM games")
        assert not play(store, saved)
        monkeypatch.setattr(Database, "execute", spy)
        assert not play(store, saved, 3)
    assert {wait for wait in waits if "timeout" in wait} == {"PRAGMA busy_timeout = 0"}
    assert store.flush()
    assert resumed(folder) == facts(saved)


def test_a_replaced_file_that_is_locked_is_not_opened_with_a_long_wait(store, path, monkeypatch):
    saved, waits = begin(store, 1, 2), set()

    def spy(database, *arguments, start=Database.__init__, **options):
        start(database, *arguments, **options)
        waits.update(database.execute("PRAGMA busy_timeout").fetchone())

    path.write_bytes(path.read_bytes())
    with closing(sqlite3.connect(path)) as editor:
        editor.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(Database, "__init__", spy)
        assert not play(store, saved, 3)
    assert waits == {100, 0}


@pytest.mark.parametrize("games", [0, 1])
def test_a_store_with_no_folder_exports_a_whole_database(tmp_path, games):
    (tmp_path / FILE_NAME).touch()
    with opened_store(None) as store:
        kept = [facts(begin(store, seed, 2)) for seed in range(games)]
        store.export(str(tmp_path / FILE_NAME))
    assert run_sql(tmp_path / FILE_NAME, "SELECT count(*) FROM games") == [(games,)]
    assert readable_games(tmp_path) == kept


def test_a_newer_file_put_in_place_is_left_alone_and_the_warning_stays(store, path):
    saved = begin(store, 1, 2)
    run_sql(path, "PRAGMA user_version = 99")
    newer = path.read_bytes()
    assert (play(store, saved), store.flush(), path.read_bytes()) == (False, False, newer)


def test_games_abandoned_before_a_move_push_no_real_one_out(store):
    for seed, moves in enumerate([4, *[0] * 7]):
        saved = begin(store, seed, moves)
        saved.abandoned = True
        store.save(saved)
    assert [game.moves for game in store.resumable("trap")] == [4]


@pytest.mark.parametrize("restart", [False, True])
def test_a_finished_game_keeps_its_names_unless_it_is_undone(folder, path, restart):
    with ExitStack() as stack:
        store = stack.enter_context(opened_store(folder))
        saved = win(store, 1, names={"red": "Ben"})
        if restart:
            stack.close()
            store = stack.enter_context(opened_store(folder))
            saved = store.just_won(["trap"])
        saved.names = {"red": "Dan"}
        assert store.save(saved)
        assert run_sql(path, "SELECT names FROM games") == [('{"red":"Ben"}',)]
        saved.match.undo()
        store.save(saved)
        assert run_sql(path, "SELECT names, status FROM games") == [('{"red":"Dan"}', "playing")]
