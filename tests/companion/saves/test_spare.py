"""The spare copy: whatever happens to the database's file, no finished game is lost."""

import gzip
import os
import random
import shutil
import threading
from contextlib import closing

import pytest

from companion.saves import files
from companion.saves.files import FILE_NAME, SPARE_NAME
from companion.saves.history import History
from harness.saves import (
    GAMES,
    begin,
    facts,
    flip,
    full_disk,
    opened_store,
    play,
    readable_games,
    run_sql,
    win,
)

PAGE = 4096
FLIPS = int(os.environ.get("FLIPS", "1"))
"""Random ones in each page, besides that of its first byte."""


def rows(folder):
    path = folder / FILE_NAME
    games = run_sql(path, "SELECT * FROM games WHERE status = 'won'")
    return games, run_sql(path, "SELECT * FROM moves WHERE game_id <= 12")


@pytest.fixture(scope="module")
def twelve_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twelve")
    with opened_store(folder) as store:
        store.save_preferences({"children": ["Léa", "Ben"]})
        for seed in range(12):
            win(store, seed, names={"red": "Léa"})
    return folder


@pytest.fixture
def folder(twelve_games, tmp_path):
    return shutil.copytree(twelve_games, tmp_path / "data")


def mishaps(content):
    rng = random.Random(1)
    yield os.unlink
    for start in range(0, len(content), PAGE):
        used = [place for place in range(start, start + PAGE) if content[place]]
        for place in (start, *rng.choices(used, k=FLIPS)):
            yield lambda path, place=place: flip(path, place, rng.randrange(8))
        yield lambda path, start=start: os.truncate(path, start)
    yield lambda path: os.truncate(path, PAGE + 729)


def test_no_flipped_bit_cut_or_deletion_loses_a_finished_game(twelve_games, tmp_path):
    expected, content = rows(twelve_games), (twelve_games / FILE_NAME).read_bytes()
    assert (len(expected[0]), len(content) >= 10 * PAGE) == (12, True)
    for number, mishap in enumerate(mishaps(content)):
        folder = shutil.copytree(twelve_games, tmp_path / str(number))
        mishap(folder / FILE_NAME)
        with closing(History.of_folder(folder, GAMES)) as history:
            assert len(history.listing().games) == 12
        with opened_store(folder) as store:
            begin(store, "next")
        assert rows(folder) == expected, number


def test_a_flip_that_leaves_a_game_legal_is_repaired_and_the_file_is_kept(folder):
    expected, path = rows(folder), folder / FILE_NAME
    flip(path, path.read_bytes().rindex('{"red":"Léa'.encode()) + 8, 0)
    damaged = path.read_bytes()
    assert rows(folder) != expected
    with opened_store(folder) as store:
        begin(store, "next")
    assert rows(folder) == expected
    assert "Méa".encode() in damaged
    assert "Méa".encode() in (folder / f"damaged-1-{FILE_NAME}").read_bytes()


def test_a_deletion_during_play_keeps_the_history_the_children_and_the_game(folder):
    older = readable_games(folder)
    with opened_store(folder) as store:
        saved = begin(store, "next", 2)
        (folder / FILE_NAME).unlink()
        assert play(store, saved)
        assert readable_games(folder) == [*older, facts(saved)]
        assert store.preferences() == {"children": ["Léa", "Ben"]}


def test_what_was_played_since_the_spare_is_read_from_the_damaged_file(folder):
    spare, path = (folder / SPARE_NAME).read_bytes(), folder / FILE_NAME
    with opened_store(folder) as store:
        undone = store.just_won(["trap"])
        undone.match.undo()
        store.save(undone)
        win(store, "next")
    expected = readable_games(folder)
    (folder / SPARE_NAME).write_bytes(spare)
    ((index,),) = run_sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'games_by_touch'")
    flip(path, (index - 1) * PAGE, 6)
    with opened_store(folder) as store:
        assert store.save(store.unfinished(["trap"]))
    assert (readable_games(folder), len(list(folder.glob("damaged-*")))) == (expected, 1)


def test_a_file_put_there_on_purpose_is_respected_and_becomes_the_spare(folder, tmp_path):
    with opened_store(tmp_path) as other:
        theirs = [facts(win(other, "theirs"))]
    shutil.copyfile(tmp_path / FILE_NAME, folder / FILE_NAME)
    with opened_store(folder) as store:
        theirs.append(facts(begin(store, "next")))
    assert readable_games(folder) == theirs
    (folder / FILE_NAME).unlink()
    assert readable_games(folder) == theirs


@pytest.mark.parametrize("place", [0, 20, 900, -1])
def test_a_damaged_spare_is_not_believed_and_is_made_again(folder, place):
    expected, spare = rows(folder), folder / SPARE_NAME
    flip(spare, place % spare.stat().st_size, 1)
    with opened_store(folder) as store:
        begin(store, "next")
    assert (rows(folder), list(folder.glob("damaged-*"))) == (expected, [])
    assert gzip.decompress(spare.read_bytes()).startswith(b"SQLite")


def test_a_copy_that_fails_leaves_the_last_one(folder):
    before = (folder / SPARE_NAME).read_bytes()
    with opened_store(folder) as store:
        begin(store, "next")
        with full_disk(9000):
            store.update_spare()
        assert ((folder / SPARE_NAME).read_bytes(), store.all_saved) == (before, True)


def test_a_win_is_copied_once_and_no_move_waits_for_it(folder, monkeypatch):
    copies, started, may_finish = [], threading.Event(), threading.Event()

    def slow_card(*arguments, write=files.write_spare):
        started.set()
        assert may_finish.wait(60)
        copies.append(write(*arguments))

    monkeypatch.setattr(files, "write_spare", slow_card)
    with opened_store(folder) as store:
        saved = begin(store, "next", 9)
        assert not started.is_set()
        win(store, "won")
        assert started.wait(60)
        assert (play(store, saved, 9), copies) == (True, [])
        may_finish.set()
    assert len(copies) == 2  # For the win, and on quitting.


@pytest.mark.parametrize("deleted", [False, True])
def test_a_move_between_two_steps_of_a_copy_is_in_it(folder, monkeypatch, deleted):
    with opened_store(folder) as store:
        saved = begin(store, "next")

        def move_once(seconds):
            if len(saved.match.moves) == 1:
                if deleted:
                    (folder / FILE_NAME).unlink()
                mover = threading.Thread(target=play, args=(store, saved))
                mover.start()
                mover.join()

        monkeypatch.setattr("companion.saves.files._PAGES_A_STEP", 4)
        monkeypatch.setattr("time.sleep", move_once)
        with closing(History(store.snapshot(), GAMES)) as history:
            assert history.database.passes_integrity_check()
            assert facts(history.game(13)) == facts(saved)
            assert len(saved.match.moves) == 2
