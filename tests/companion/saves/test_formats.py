"""Every version opens what earlier ones stored. The files in stored/ must never be made again.

format-N.json says what the pipe and `history` reported when format-N.sqlite3 was written: for each
game, its moves, and for each unfinished one, where it stood and the six moves that `go` then made.
"""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import msgspec
import pytest

from companion.games.catalog import catalog
from companion.pipe.pipe import Pipe
from companion.saves.copies import FILE_NAME
from companion.saves.database import FORMAT
from companion.saves.family import preferences_in
from companion.saves.history import History
from harness.command import companion
from harness.released import has_all_of
from harness.rig import Rig
from harness.saves import (
    facts,
    full_disk,
    opened_store,
    play,
    read_only_copy,
    readable_games,
    resumed,
    run_sql,
)

STORED = Path(__file__).with_name("stored")
FIELDS = ("game", "player", "ask", "choices", "events", "state")


def contents(folder):
    history = json.loads(companion("history", "--json", "--data", folder).stdout)
    played = History.of_folder(folder, catalog())
    games = [played.game(game["id"]) for game in history["games"]]
    preferences = preferences_in(played.records)
    unfinished = [game for game in games if game.status == "playing"]
    return {
        "history": history,
        "preferences": preferences,
        "hints": [game.hints for game in games],
        "moves": [[" ".join(move.answers()) for move in game.match.moves] for game in games],
        "sources": [" ".join(move.source for move in game.match.moves) for game in games],
        "trays": [game.match.setup.tray for game in games],
        "sequels": [sequel(folder) for _ in unfinished],
    }


def sequel(folder):
    """Play on in the game that resumes, then abandon it so that the next one does."""
    with Rig(data=folder) as rig:
        pipe = Pipe(rig.app)
        rig.app.resume()
        lines = [pipe.greet()]
        for _ in range(6):
            lines.append(usual_answer(pipe, lines[-1], rig.match.setup.pieces))
        saved = rig.table.runner.session.saved
        saved.abandoned = True
        rig.store.save(saved)
    lines = json.loads(msgspec.json.encode(lines))
    return [{field: line[field] for field in FIELDS} for line in lines]


def usual_answer(pipe, line, pieces):
    """Give the answer that the big button gave when the first sequels were recorded."""
    if line["ask"] != "found":
        return pipe.answer("go")
    if pieces == "real":
        return pipe.answer(f"pick {line['choices'][0]}")
    after = pipe.answer("go")
    return pipe.answer("go") if after["ask"] == "spin" else after


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_database_opens_whole_and_plays_on(tmp_path, version):
    shutil.copyfile(STORED / f"format-{version}.sqlite3", tmp_path / FILE_NAME)
    expected = json.loads((STORED / f"format-{version}.json").read_bytes())
    assert has_all_of(contents(tmp_path), expected)
    assert not list(tmp_path.glob("damaged-*"))


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copyfile(STORED / "format-1.sqlite3", tmp_path / FILE_NAME))


def version_of(path):
    return int.from_bytes(path.read_bytes()[60:64])


def test_an_upgrade_changes_no_game_and_no_preference(old):
    games, history = readable_games(old.parent), companion("history", "--data", old.parent).stdout
    assert (len(games), version_of(old)) == (8, 1)
    with opened_store(old.parent) as store:
        assert store.preferences() == {"level": 0.5, "muted": 1}
    assert (version_of(old), old.stat().st_mode & 0o777) == (FORMAT, 0o600)
    assert readable_games(old.parent) == games
    assert companion("history", "--data", old.parent).stdout == history


@pytest.mark.parametrize("room", [0, 5000, 15_000])
def test_an_upgrade_that_cannot_finish_leaves_the_old_file_and_still_resumes(old, room):
    before = old.read_bytes()
    with ExitStack() as stack:
        with full_disk(room):
            store = stack.enter_context(opened_store(old.parent))
            saved = store.unfinished(["trap"])
            assert not play(store, saved)
            assert old.read_bytes() == before
        assert store.flush()
    assert (resumed(old.parent), len(readable_games(old.parent))) == (facts(saved), 8)


def test_history_reads_an_old_file_that_it_may_not_write(old):
    expected = [companion(name, "--data", old.parent).stdout for name in ("history", "replay")]
    with read_only_copy(old) as folder:
        config = folder / "settings.toml"
        told = [companion(n, "--data", folder, "--config", config) for n in ("history", "replay")]
    assert [result.stdout for result in told] == expected


def test_an_upgrade_keeps_a_game_that_is_not_installed_and_sets_aside_a_garbled_one(old):
    run_sql(old, "UPDATE games SET game = 'ludo' WHERE id = 8")
    run_sql(old, "UPDATE games SET setup = CAST(x'ff' AS TEXT) || setup WHERE id = 7")
    before = old.read_bytes()
    with opened_store(old.parent) as store:
        assert len(store.unfinished(["sirene"]).match.moves) == 121
        assert [store.snapshot().numbered(n) is None for n in (6, 7, 8)] == [False, True, False]
    assert (version_of(old), old.with_name(f"damaged-1-{FILE_NAME}").read_bytes()) == (
        FORMAT,
        before,
    )


def test_with_no_spare_the_old_games_on_both_sides_of_a_ruined_page_are_rescued(old):
    games = readable_games(old.parent)
    for number in range(9, 40):
        columns = "game, setup, started, hints, status, winner"
        run_sql(old, f"INSERT INTO games SELECT {number}, {columns}, 0 FROM games WHERE id = 1")
        run_sql(
            old, f"INSERT INTO moves SELECT {number}, number, answers FROM moves WHERE game_id = 1"
        )
    run_sql(old, "UPDATE games SET started = 'the middle' WHERE id = 22")
    content = bytearray(old.read_bytes())
    start = content.index(b"the middle") // 4096 * 4096
    content[start : start + 4096] = bytes(4096)
    old.write_bytes(content)
    with opened_store(old.parent) as store:
        numbers = {each.number for each in store.snapshot().games()}
    assert ({1, 39} < numbers, 22 in numbers) == (True, False)
    assert readable_games(old.parent)[0] == games[0]
