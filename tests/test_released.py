"""What users stored or wrote with a release still works. Never edit the files in released/."""

import importlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from companion.config.reading import read_settings
from harness.command import companion, piped
from harness.released import has_all_of

RELEASE = Path(__file__).with_name("released") / "0.2.0"
RECORDED = json.loads((RELEASE / "box.json").read_text())


@pytest.fixture
def box(tmp_path):
    return shutil.copytree(RELEASE / "box", tmp_path / "box")


def test_the_settings_have_the_same_values(box):
    settings = json.loads(msgspec.json.encode(read_settings(box / "settings.toml")))
    assert has_all_of(settings, RECORDED["settings"])


def test_the_history_is_whole_and_the_unfinished_game_carries_on(box):
    history = json.loads(companion("history", "--json", "--data", box / "data").stdout)
    assert has_all_of(history, RECORDED["history"])
    (line,) = piped("--config", box / "settings.toml", "--data", box / "data")
    assert (line["game"], line["winner"], bool(line["choices"])) == ("sirene", None, True)


def test_every_name_that_a_game_could_import_keeps_its_path():
    rows = map(str.split, (RELEASE / "names.txt").read_text().splitlines())
    missing = [
        f"{module}.{name}"
        for module, *names in rows
        for name in names
        if not hasattr(importlib.import_module(module), name)
    ]
    assert missing == []


def test_the_example_game_passes_its_own_tests(tmp_path):
    example = shutil.copytree(RELEASE / "pairs", tmp_path / "example")
    metadata = example / "pairs-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: pairs\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(
        "[tabletop_companion.games]\npairs = pairs.game:Pairs\n"
    )
    path = os.pathsep.join(map(str, (example, Path(__file__).parents[1])))
    command = [sys.executable, "-m", "pytest", "--quiet", "tests"]
    result = subprocess.run(
        command, cwd=example, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True
    )
    assert "4 passed" in result.stdout, result.stdout


def test_the_manuals_testing_recipes_pass(pytester):
    pytester.makepyfile((RELEASE / "recipes.py").read_text())
    pytester.runpytest_inprocess("-p", "companion.testing.plugin").assert_outcomes(passed=8)
