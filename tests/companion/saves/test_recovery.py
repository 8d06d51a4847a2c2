"""Whatever happens to the files, all that any copy still holds comes back.

DAMAGES=2000 in the environment tries more than the usual few.
"""

import gzip
import json
import os
import random
import shutil
import threading
from pathlib import Path

import pytest

from companion import durable
from companion.saves.copies import FILE_NAME, OLD_SPARE_NAME, spares_in
from companion.saves.folder import SPARES_KEPT
from companion.saves.history import History
from harness.saves import (
    GAMES,
    add_children,
    begin,
    facts,
    flip,
    full_disk,
    games_of,
    history_of,
    names_in,
    opened_store,
    play,
    quick_win,
    readable_games,
    run_sql,
    win,
)

DAMAGES = int(os.environ.get("DAMAGES", "60"))
RELEASED = Path(__file__).parents[2] / "released" / "0.3.0" / "box" / "data"


class Evening:
    """Twelve games and one in play, up to a power cut. It keeps every state of every file."""

    def __init__(self, folder):
        self.versions, self.older = {}, []
        """Each game's facts and each child's name, with its place in time, by its stored bytes."""
        with opened_store(folder / "live") as store:
            for seed in range(12):
                add_children(store, f"Child {seed}")
                self.note(store, win(store, seed, ("trap", "sirene")[seed % 6 == 5]))
                store.update_spare()
                self.older.append(self.files(folder / "live"))
            self.note(store, saved := begin(store, "in play"))
            for move in range(6):
                play(store, saved)
                self.note(store, saved)
                if move == 2:
                    store.update_spare()
                self.older.append(self.files(folder / "live"))
        self.last = self.older.pop()

    def note(self, store, saved):
        for child in store.roster.children:
            packed = store.folder.records.others[f"child/{child.id}"].packed
            self.versions.setdefault(packed, child.name)
        self.versions[saved.record.packed] = facts(saved)

    def files(self, folder):
        return {path.name: path.read_bytes() for path in (folder / FILE_NAME, *spares_in(folder))}

    def copy_to(self, folder):
        folder.mkdir()
        for name, content in self.last.items():
            (folder / name).write_bytes(content)
        return folder

    def surviving(self, folder):
        """The newest version of each game, and the children, whose bytes are whole in any file."""
        content = b"".join(path.read_bytes() for path in folder.iterdir())
        whole = [what for packed, what in self.versions.items() if packed in content]
        games = {what.seed: what for what in whole if not isinstance(what, str)}
        return games, {what for what in whole if isinstance(what, str)}

    def damage(self, path, rng):
        content = path.read_bytes()
        used = [place for place, byte in enumerate(content) if byte]
        match rng.choice(["flip", "flip", "flips", "flip at the start", "cut", "delete", "older"]):
            case "flip":
                flip(path, rng.choice(used), rng.randrange(8))
            case "flips":
                for place in rng.sample(used, 20):
                    flip(path, place, rng.randrange(8))
            case "flip at the start":  # Of the file or of a page, where the structure is.
                start = rng.randrange(0, len(content), 4096)
                flip(
                    path,
                    min(start + rng.randrange(16 if start else 120), used[-1]),
                    rng.randrange(8),
                )
            case "cut":
                os.truncate(path, rng.randrange(len(content)))
            case "delete":
                path.unlink()
            case "older":
                files = rng.choice(self.older)
                spare = rng.choice(sorted(files.keys() - {FILE_NAME}))
                path.write_bytes(files[FILE_NAME if path.name == FILE_NAME else spare])


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return Evening(tmp_path_factory.mktemp("evening"))


@pytest.fixture
def folder(evening, tmp_path):
    return evening.copy_to(tmp_path / "data")


def spoil(path, packed):
    """SQLite may have left more than one copy of a row in its pages."""
    while (place := path.read_bytes().find(packed)) >= 0:
        flip(path, place + 99, 0)


def test_any_two_damaged_files_lose_nothing_that_a_copy_still_held(evening, tmp_path):
    assert len(evening.last) == 1 + SPARES_KEPT
    for seed in range(DAMAGES):
        rng, folder = random.Random(seed), evening.copy_to(tmp_path / str(seed))
        first = FILE_NAME if seed % 4 else rng.choice(sorted(evening.last))
        for name in (first, rng.choice(sorted(evening.last.keys() - {first}))):
            evening.damage(folder / name, rng)
        games, children = evening.surviving(folder)
        for _ in range(2):
            with opened_store(folder) as store:
                # A flip in a record's padding does it no harm, so more may come back.
                resumed = store.unfinished(list(GAMES))
                if surviving := games.get("in play"):
                    assert facts(resumed).log[: len(surviving.log)] == surviving.log, seed
                    games["in play"] = facts(resumed)
                assert set(names_in(store)) >= children, seed
                store.update_spare()
        for alone in (FILE_NAME, spares_in(folder)[0].name):
            (only := tmp_path / "only").mkdir()
            shutil.copy(folder / alone, only)
            found = games_of(History.of_folder(only, GAMES))
            assert set(games.values()) <= set(found) <= set(evening.versions.values()), seed
            assert len(found) == len({game.seed for game in found}), seed
            shutil.rmtree(only)
        shutil.rmtree(folder)


def test_with_no_spare_a_flip_costs_only_the_record_that_it_hits(evening, folder):
    for spare in spares_in(folder):
        spare.unlink()
    path, games = folder / FILE_NAME, readable_games(folder)
    hit = next(packed for packed, what in evening.versions.items() if what == games[3])
    flip(path, 0, 0)
    spoil(path, hit)
    damaged = path.read_bytes()
    with opened_store(folder):
        pass
    assert readable_games(folder) == games[:3] + games[4:]
    assert (folder / f"damaged-1-{FILE_NAME}").read_bytes() == damaged


def test_damage_that_a_start_does_not_read_is_repaired_by_the_next_check(evening, folder):
    path, games = folder / FILE_NAME, readable_games(folder)
    hit = next(packed for packed, what in evening.versions.items() if what == games[0])
    for spare in spares_in(folder)[:2]:
        spoil(spare, hit)
    spoil(path, hit)
    damaged = sorted(each.read_bytes() for each in (path, *spares_in(folder)[:2]))
    with opened_store(folder) as store:
        assert play(store, store.unfinished(["trap"]), 0)
        assert store.update_spare()
    assert sorted(each.read_bytes() for each in folder.glob("damaged-*")) == damaged
    for spare in spares_in(folder):
        spare.unlink()
    assert readable_games(folder) == games


def test_a_spare_that_cannot_be_read_is_never_deleted(folder):
    (unreadable := folder / "spare-1-a.jsonl.gz").mkdir()
    with opened_store(folder) as store:
        for _ in range(SPARES_KEPT + 1):
            quick_win(store, "red")
            store.update_spare()
    assert (unreadable.is_dir(), len(spares_in(folder))) == (True, SPARES_KEPT + 1)


def test_a_spare_is_lines_of_json_that_gzip_can_read(folder):
    lines = gzip.decompress(spares_in(folder)[0].read_bytes()).splitlines()
    assert sum("game" in json.loads(line)[0] for line in lines) == 13


def test_another_boxs_file_put_in_place_is_merged_with_the_spare(folder, tmp_path):
    with opened_store(folder) as store:
        store.update_spare()
    ours = readable_games(folder)
    with opened_store(tmp_path) as other:
        theirs = facts(win(other, "theirs"))
    shutil.copyfile(tmp_path / FILE_NAME, folder / FILE_NAME)
    with opened_store(folder) as store:
        assert sorted(games_of(history_of(store))) == sorted([*ours, theirs])
    assert run_sql(folder / FILE_NAME, "SELECT count(*) FROM records") == [(12 + 14,)]


@pytest.mark.parametrize("place", [-1, -5, -8])
def test_the_spare_of_0_3_0_is_read_although_its_trailer_is_wrong(tmp_path, place):
    folder, games = shutil.copytree(RELEASED, tmp_path / "data"), readable_games(RELEASED)
    spare = folder / OLD_SPARE_NAME
    os.truncate(folder / FILE_NAME, 0)
    flip(spare, spare.stat().st_size + place, 0)
    damaged = spare.read_bytes()
    with opened_store(folder) as store:
        assert "Tomm" in names_in(store)
    assert (readable_games(folder), len(games)) == (games, 7)
    assert (folder / f"damaged-1-{OLD_SPARE_NAME}").read_bytes() == damaged


def test_any_damage_to_the_two_files_of_0_3_0_spares_what_the_other_holds(tmp_path):
    games = readable_games(RELEASED)
    for seed in range(DAMAGES // 3):
        rng, folder = random.Random(seed), shutil.copytree(RELEASED, tmp_path / str(seed))
        path = folder / (FILE_NAME, OLD_SPARE_NAME)[seed % 2]
        used = [place for place, byte in enumerate(path.read_bytes()) if byte]
        flip(path, rng.choice(used), rng.randrange(8))
        with opened_store(folder) as store:
            assert set(games) <= set(games_of(history_of(store))), seed


def test_a_copy_that_fails_leaves_the_last_ones(folder):
    before = [path.read_bytes() for path in spares_in(folder)]
    with opened_store(folder) as store:
        begin(store, "next")
        with full_disk(5000):
            assert not store.update_spare()
        assert ([path.read_bytes() for path in spares_in(folder)], store.all_saved) == (
            before,
            True,
        )


def test_a_win_is_copied_once_and_no_move_waits_for_it(folder, monkeypatch):
    copies, started, may_finish = [], threading.Event(), threading.Event()

    def slow_card(path, write=durable.replacing, **options):
        started.set()
        assert may_finish.wait(60)
        copies.append(path)
        return write(path, **options)

    monkeypatch.setattr(durable, "replacing", slow_card)
    with opened_store(folder) as store:
        saved = begin(store, "next", 9)
        assert not started.is_set()
        win(store, "won")
        assert started.wait(60)
        assert (play(store, saved, 9), copies) == (True, [])
        may_finish.set()
    assert len(copies) == 2  # For the win, and on quitting.


def test_a_start_deletes_what_a_killed_restore_left(folder):
    (folder / ".draft-restore").mkdir()
    (folder / ".draft-restore" / FILE_NAME).touch()
    (folder / ".draft-spare").touch()
    with opened_store(folder):
        assert list(folder.glob(".*")) == []
