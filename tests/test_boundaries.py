"""Boundaries that the contracts of import-linter do not express."""

import re
from pathlib import Path

import pytest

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
