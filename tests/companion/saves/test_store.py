"""The store, without a table: what it offers, and what it does when its file is meddled with."""

import json
import os
import shutil
import sqlite3
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest

from companion.engine.match import Match
from companion.engine.position import Over
from companion.errors import UserError
from companion.saves.copies import FILE_NAME
from companion.saves.database import Database
from companion.saves.saved_game import GameContent
from companion.saves.store import SaveStore
from harness.command import companion
from harness.saves import (
    GAMES,
    add_children,
    begin,
    facts,
    flip,
    full_disk,
    history_of,
    names_in,
    opened_store,
    play,
    quick_win,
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
        assert all(facts(store.load(game.key)) == facts(games[game.moves]) for game in waiting)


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
    assert sorted(readable_games(folder)) == [facts(saved), *backed_up]
    assert resumed(folder) == facts(saved)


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


def test_a_drawn_game_is_over_and_counts_for_nobody(folder, monkeypatch):
    with opened_store(folder) as store:
        saved = begin(store, 1, 2)
        monkeypatch.setattr(Match, "outcome", Over(None, "stalemate"))
        store.save(saved)
        assert (store.resumable("trap"), facts(store.just_won(["trap"]))) == ([], facts(saved))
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
        viewer.executescript("BEGIN; SELECT * FROM records")
        assert not play(store, saved)
        monkeypatch.setattr(Database, "execute", spy)
        assert not play(store, saved, 3)
    assert {wait for wait in waits if "timeout" in wait} == {"PRAGMA busy_timeout = 0"}
    assert store.flush()
    assert resumed(folder) == facts(saved)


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


def test_listing_replays_nothing_and_a_game_that_the_rules_refuse_is_kept_and_passed_over(
    store, folder, monkeypatch, caplog
):
    record = begin(store, 135792468, 3).record
    content = record.content(GameContent)
    content.log[2] = ("person", ("z9",))
    store.folder.write([record.changed(played=9).with_content(content)])
    with monkeypatch.context() as patch:
        patch.delattr(Match, "__init__")
        (game,) = store.resumable("trap")
    assert (store.load(game.key), store.resumable("trap")) == (None, [])
    assert (len(store.snapshot()), "passed over" in caplog.text) == (1, True)
    assert "2468" not in caplog.text


def test_children_and_preferences_outlast_a_restart_and_a_deletion(folder, path):
    preferences = {"level": 0.5, "muted": True, "trap": {"deposit": ["on", None]}, "pace": "1"}
    with opened_store(folder) as store:
        store.save_preferences(preferences | {"gone": 1})
        store.save_preferences({"gone": None})
        saved = begin(store, 1, 1)
        (child,) = add_children(store, "Zoé'); --")
        saved.players = {"red": child}
        store.save(saved)
        path.unlink()
    with opened_store(folder) as store:
        assert (store.preferences(), names_in(store)) == (preferences, ["Zoé'); --"])
        assert store.unfinished(["trap"]).players == {"red": child}


def test_an_older_file_put_in_place_brings_back_no_undone_move(store, path):
    saved = begin(store, 1, 3)
    content = path.read_bytes()
    saved.match.undo()
    play(store, saved, 2, choice=1)
    path.write_bytes(content)
    assert store.flush()
    assert readable_games(path.parent) == [facts(saved)]


def test_a_game_that_is_not_installed_is_passed_over_and_outlasts_a_repair(folder, path):
    with opened_store(folder) as store:
        games = [facts(begin(store, 1, 1)), facts(begin(store, 2, 2, game="sirene"))]
    for spare in folder.glob("spare*"):
        spare.unlink()
    flip(path, 0, 0)
    with closing(SaveStore(folder, {"trap": GAMES["trap"]})) as store:
        assert facts(store.unfinished(list(GAMES))) == games[0]
    assert readable_games(folder) == games


@pytest.mark.parametrize("restart", [False, True])
def test_a_game_that_stays_finished_keeps_its_players(folder, restart):
    with ExitStack() as stack:
        store = stack.enter_context(opened_store(folder))
        ben, dan = add_children(store, "Ben", "Dan")
        saved = win(store, 1, players={"red": ben})
        if restart:
            stack.close()
            store = stack.enter_context(opened_store(folder))
            saved = store.just_won(["trap"])
        saved.players = {"red": dan}
        assert store.save(saved)
        assert history_of(store).listing().games[0].names == {"red": "Ben"}


def test_a_read_only_card_keeps_any_number_of_games_waiting(store, folder):
    with full_disk():
        for _ in range(120):
            quick_win(store, "red")
        assert not store.all_saved
    assert store.flush()
    assert len(readable_games(folder)) == 120


def test_games_are_in_the_order_of_play_whatever_the_clock_says(folder):
    times = [datetime(2027, 5, 1, 12, tzinfo=UTC), None, datetime(2020, 1, 1, 12, tzinfo=UTC)]
    for seed, time in enumerate(times):
        with opened_store(folder, now=lambda time=time: time) as store:
            begin(store, seed, 1)
            listed = store.resumable("trap")
    assert [game.started for game in listed] == [
        "2020-01-01T12:00:00Z",
        None,
        "2027-05-01T12:00:00Z",
    ]
    games = json.loads(companion("history", "--json", "--data", folder).stdout)["games"]
    assert [game["started"] for game in games] == [game.started for game in reversed(listed)]
    lines = companion("history", "--data", folder).stdout.splitlines()
    assert lines[1].split()[:2] == ["2", "Trap"]


def test_only_the_boxs_account_can_read_the_saved_games(folder, path):
    def open_to_others():
        return [each.name for each in (folder, *folder.iterdir()) if each.stat().st_mode & 0o077]

    with opened_store(folder) as store:
        play(store, begin(store, 1))
        flip(path, 0, 0)
        win(store, 2)
    assert (len(list(folder.iterdir())) >= 4, open_to_others()) == (True, [])
    for each in folder.iterdir():
        each.chmod(0o644)
    with opened_store(folder):
        assert open_to_others() == []
