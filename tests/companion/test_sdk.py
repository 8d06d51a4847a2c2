"""`companion.sdk`, its page in the docs, and the examples that use it."""

import ast
import inspect
import re
import tomllib
from pathlib import Path

from companion import sdk
from companion.games.catalog import GROUP

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "programmers/adding-a-game.md").read_text()


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_examples_import_nothing_of_ours_but_the_sdk_and_the_test_tools():
    sources = [path.read_text() for path in (ROOT / "examples").rglob("*.py")]
    sources += re.findall(r"```python\n(.*?)```", PAGE, re.S)
    modules = {tuple(name.split(".")[:2]) for source in sources for name in imports(source)}
    ours = {name for name in modules if name[0] in ("companion", "hardware", "firmware_bridge")}
    assert ours - {("companion", "testing")} == {("companion", "sdk")}


def test_every_name_is_exported_and_explained_outside_the_code_samples():
    assert set(sdk.__all__) == {name for name in vars(sdk) if name[0].isalpha()}
    prose = re.sub(r"```.*?```", "", PAGE, flags=re.S)
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose))))
    assert set(sdk.__all__) - quoted == set()


def test_the_game_in_the_docs_conforms_and_passes_its_own_test(pytester):
    project = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.S)[1])["project"]
    game, _, test = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    pytester.makepyfile(**{"coins/__init__": game, "test_coins": test})
    entry = f"[{GROUP}]\ncoins = {project['entry-points'][GROUP]['coins']}"
    pytester.makefile(".txt", **{"coins-1.dist-info/entry_points": entry})
    suite = ("--pyargs", "companion.testing.conformance", "test_coins.py", "-k", "coins")
    result = pytester.runpytest_subprocess(*suite)
    result.assert_outcomes(passed=4)


def test_every_call_in_the_prose_uses_the_real_names_of_its_arguments():
    calls = re.findall(r"`(\w+)\(([^`()]*)\)`", re.sub(r"```.*?```", "", PAGE, flags=re.S))
    calls = [(name, arguments) for name, arguments in calls if name in sdk.__all__]
    assert len(calls) > 30
    for name, arguments in calls:
        real = list(inspect.signature(getattr(sdk, name)).parameters)
        for place, argument in enumerate(arguments.split(", ")):
            word, equals, _ = argument.partition("=")
            if word.isidentifier():
                assert word in real if equals else word == real[place], (name, word)


def test_the_dealer_and_the_picture_in_the_docs_are_real(tmp_path):
    example = (ROOT / "examples/pairs/pairs/game.py").read_text().splitlines()
    assert set(re.findall(r"```python\n(.*?)```", PAGE, re.S)[1].splitlines()) <= set(example)
    (sheet := tmp_path / "pictures.toml").write_text(
        re.findall(r"```toml\n(.*?)```", PAGE, re.S)[1]
    )
    for size in (5, 8, 16):
        assert sdk.Sprite("flag", sheet, tint=0xFF).draw(size).inks[2] == sdk.steady(0xFF)
