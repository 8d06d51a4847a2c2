"""Boundaries that the contracts of import-linter do not express."""

import ast
import importlib
import re
from pathlib import Path

import pytest

from companion import cells, sdk
from companion.engine import chance, computer, position

ROOT = Path(__file__).parents[1]
GAME_WORDS = re.compile(r"\b(mermaid|sir[eè]ne|ursula|eel|fauna|polochon|prince|bubble|pawn)", re.I)


@pytest.mark.parametrize(
    "folder",
    [
        "hardware",
        "firmware_bridge",
        *(f"companion/{name}" for name in ("table", "outputs", "saves", "pipe", "terminal")),
    ],
)
def test_it_knows_no_game(folder):
    sources = list((ROOT / folder).rglob("*.py"))
    assert sources
    assert [path.name for path in sources if GAME_WORDS.search(path.read_text())] == []


def test_no_test_imports_another():
    """What two modules share belongs in harness/, or in a conftest.py if it is a fixture."""
    imports_a_test = re.compile(r"^\s*(from|import) (tests\b|\.)", re.M)
    modules = [path for path in (ROOT / "tests").rglob("*.py") if "released" not in path.parts]
    assert modules
    assert [path.name for path in modules if imports_a_test.search(path.read_text())] == []


def names_imported(path):
    """Each name that a file takes from another module, with that module."""
    imports = (n for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.ImportFrom))
    return [(node.module, alias.name) for node in imports for alias in node.names]


def test_the_built_in_games_take_from_the_sdk_every_name_that_it_has():
    sources = list((ROOT / "companion" / "games").glob("*/*.py"))
    assert sources
    assert [
        (path.name, name)
        for path in sources
        for module, name in names_imported(path)
        if name in sdk.__all__
        and not module.startswith(("companion.sdk", "companion.games"))
        and getattr(importlib.import_module(module), name) is getattr(sdk, name)
    ] == []


def test_rules_dealers_and_computers_take_only_rules_from_the_sdk():
    pure = {name for each in (cells, chance, computer, position) for name in vars(each)}
    jobs = ("rules", "turns", "geometry", "board", "dealer", "computer")
    sources = [path for job in jobs for path in (ROOT / "companion/games").glob(f"*/{job}.py")]
    taken = {name for path in sources for by, name in names_imported(path) if by == "companion.sdk"}
    assert taken
    assert taken <= pure


def test_the_controller_only_routes():
    source = (ROOT / "companion" / "table" / "controller.py").read_text()
    assert re.findall(r"(?i)tray|pipe|approv|first.start", source) == []
