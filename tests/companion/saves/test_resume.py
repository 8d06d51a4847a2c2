import random
import shutil
from pathlib import Path

import pytest

from companion.games import sirene
from companion.saves.copies import FILE_NAME, read_copies
from harness.command import piped
from harness.players import play_out, sensible_choice
from harness.rig import Rig


def moves_on_disk(folder):
    (database,) = read_copies([folder / FILE_NAME])
    return sum(each.game.moves + 1 for each in database.records if each.game)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("trap", {"deposit": True, "grace": True, "hints": True}),
        ("trap", {"real": True}),
        ("sirene", {"players": 3, "board": "reef", "bots": {"cyan": "easy"}}),
        ("sirene", {"real": True, "no_respin": True}),
    ],
)
def test_an_interrupted_game_goes_on_as_one_that_never_was(tmp_path, game, options):
    rng = random.Random(2)
    with Rig() as unbroken:
        unbroken.start(game, **options)
        with Rig(data=tmp_path) as rig:
            rig.start(game, **options)
        for _ in range(12):
            choice = sensible_choice(unbroken.match, rng)
            with Rig(data=tmp_path) as rig:
                assert rig.resume().look() == unbroken.look()
                rig.pick(choice)
                unbroken.pick(choice)
                assert rig.log() == unbroken.log()


@pytest.mark.parametrize("game", ["trap", "sirene"])
def test_a_move_is_on_the_disk_before_any_frame_shows_it(tmp_path, game):
    with Rig(data=tmp_path) as rig:
        rig.start(game)
        lags = set()

        def on_write(_):
            lags.add(len(rig.match.moves) - moves_on_disk(tmp_path))

        rig.simulator.bus.on_write = on_write
        for _ in range(6):
            rig.press("go")
        assert len(rig.match.moves) == 7
        assert lags == {0}


def test_the_cursor_the_menu_and_idle_time_write_nothing(tmp_path):
    def files():
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in tmp_path.iterdir()}

    with Rig(data=tmp_path) as rig:
        rig.start("trap").pick("c3")
        rig.store.update_spare()
        before = files()
        for button in ("up", "left", "back", "right", "back", "down"):
            rig.press(button)
        rig.wait(700)
    with Rig(data=tmp_path) as rig:
        rig.resume()
    assert files() == before


def test_a_game_keeps_its_board_when_the_file_is_gone(tmp_path):
    board, data = tmp_path / "attic.toml", tmp_path / "data"
    shutil.copy(Path(sirene.__file__).with_name("boards") / "reef.toml", board)
    *_, last = piped("play", "sirene", "--board", board, "--data", data, lines=["go"] * 3)
    board.unlink()
    (resumed,) = piped("resume", "--data", data)
    assert (resumed["state"], resumed["matrix"]) == (last["state"], last["matrix"])


def test_a_new_game_destroys_no_old_one(tmp_path):
    with Rig(data=tmp_path) as rig:
        rig.start("trap", 1).pick("a1")
        older = rig.log()
        play_out(rig.start("trap", 2), random.Random(1))
    with Rig(data=tmp_path) as rig:
        assert rig.resume().log() == older
