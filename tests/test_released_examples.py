"""The Python examples of the last release's docs still work. web/test_api.py runs its bell."""

import shutil

import pytest

from harness.docs import RELEASED_EXAMPLES, run_example

ENTRY_POINTS = """\
[tabletop_companion.games]
coins = coins:LastCoin
pairs = pairs.game:Pairs
"""


@pytest.mark.parametrize("name", ["play_by_pipe.py", "drivers.py"])
def test_a_program_runs(name):
    result = run_example((RELEASED_EXAMPLES / name).read_text())
    assert (result.returncode, result.stderr) == (0, "")


def test_the_recipes_pass(pytester):
    pytester.makepyfile((RELEASED_EXAMPLES / "test_recipes.py").read_text())
    pytester.runpytest_inprocess("-p", "companion.testing.plugin").assert_outcomes(passed=9)


def test_the_added_games_pass_their_own_tests(pytester):
    shutil.copytree(RELEASED_EXAMPLES, pytester.path, dirs_exist_ok=True)
    pytester.makefile(".txt", **{"examples-1.dist-info/entry_points": ENTRY_POINTS})
    pytester.runpytest_subprocess("test_coins.py", "test_pairs.py").assert_outcomes(passed=5)
