"""Games from other packages. tests/test_installing.py really installs the example."""

import json
import subprocess
import sys

import pytest

from companion.games.catalog import GROUP, _entry_points, catalog
from harness.games import EXAMPLE
from harness.rig import ENGLISH


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(target):
        info = tmp_path / "game-1.dist-info"
        info.mkdir()
        (info / "entry_points.txt").write_text(f"[{GROUP}]\ngame = {target}\n")
        for folder in (tmp_path, EXAMPLE):
            monkeypatch.syspath_prepend(folder)
            monkeypatch.setenv("PYTHONPATH", str(folder), prepend=":")
        _entry_points.cache_clear()

    yield install
    _entry_points.cache_clear()


def companion(*arguments):
    command = [sys.executable, "-m", "companion", *map(str, arguments)]
    return subprocess.run(command, input="", capture_output=True, text=True, check=True).stdout


def test_a_game_that_is_found_is_played_saved_and_told_to_its_draw(install, tmp_path):
    install("pairs.game:Pairs")
    bots = ("--bot", "pink=easy", "--bot", "cyan=easy")
    companion("play", "pairs", "--pipe", "--seed", 3, "--data", tmp_path, *bots)
    (game,) = json.loads(companion("history", "--json", "--data", tmp_path))["games"]
    assert (game["game"], game["status"], game["winner"]) == ("pairs", "drawn", None)
    assert companion("replay", "--data", tmp_path, "--lang", "fr").count("Une paire pour") == 4


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("gone:Game", "No module named 'gone'"),
        ("pairs.game:Options", "it is not a Game"),
        ("companion.engine.game:Game", "abstract"),
        ("companion.games.trap.game:TrapSurprise", "another game is called 'trap'"),
    ],
)
def test_a_faulty_game_is_named_and_the_others_stay(install, target, cause):
    ours, problems = list(catalog()), []
    install(target)
    assert list(catalog(report=problems.append)) == ours
    (problem,) = map(ENGLISH, problems)
    assert target in problem
    assert cause in problem
