"""Installs the project as users do, away from the checkout. pip must reach its index."""

import os
import shutil
import subprocess
import sys
import venv
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import programs
from harness.command import Conversation
from harness.docs import recipes
from harness.web.chromium import LAPTOP, chromium, open_page

ROOT = Path(__file__).parents[1]

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not os.environ.get("CI"), reason="it downloads every dependency; set CI=true to run it"
    ),
]


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def wheel(folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    programs.require("git")
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Gives the programs' folder of a new environment that has only what `source` names."""

    @cache
    def install(source):
        folder = tmp_path_factory.mktemp("installed")
        venv.create(folder)
        pip("--python", folder / "bin" / "python", "install", source(folder))
        return folder / "bin"

    return install


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_plays_both_games_and_prints(installed, tmp_path, source):
    programs_folder = installed(source)
    command = [programs_folder / "companion", "--lang", "fr"]

    with Conversation(
        "play", "trap", "--seed", 1, "--bot", "red=medium", command=command, cwd=tmp_path
    ) as table:
        assert "À toi, Blanc" in table.line["text"]
        for turn in range(500):
            if choices := table.line["choices"]:
                table.send(f"pick {choices[turn * turn % 11 % len(choices)]}")
    assert table.line["winner"] in ("white", "red")

    bots = ("--bot", "pink=medium", "--bot", "cyan=medium", "--web", "127.0.0.1:0")
    with Conversation("play", "sirene", "--seed", 1, *bots, command=command, cwd=tmp_path) as table:
        assert table.line["winner"] in ("pink", "cyan")

    subprocess.run([*command, "print", "kit.pdf"], cwd=tmp_path, check=True)
    assert (tmp_path / "kit.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_plays_at_its_box_page(installed, tmp_path, monkeypatch, source):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    command = [installed(source) / "companion", "play", "trap", "--score-only", "--first", "red"]
    command += ["--simulate", "--web", "127.0.0.1:0"]
    streams = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **streams) as process, chromium() as browser:
        try:
            link = next(line for line in process.stderr if "/box" in line).split()[-1]
            page = open_page(browser, link, LAPTOP)
            expect(page.locator(".screen")).to_contain_text(">Red 0", timeout=20_000)
            page.wait_for_timeout(1000)  # A press straight after an animation would not count.
            page.get_by_role("button", name="Up arrow").click()
            expect(page.locator(".screen")).to_contain_text(">Red 1", timeout=20_000)
            assert page.locator('.matrix .led:not([fill="#000000"])').count() > 0
            assert page.faults == []
        finally:
            process.kill()


def test_a_maker_needs_only_the_wheel_and_pytest(installed, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    python = installed(wheel) / "python"
    example = shutil.copytree(ROOT / "examples" / "pairs", tmp_path / "example")
    pip("--python", python, "install", "pytest", example)
    (tmp_path / "test_recipes.py").write_text(recipes()[0])

    def passed(*arguments):
        command = [python, "-m", "pytest", "--verbose", *arguments]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout
        return [line for line in result.stdout.splitlines() if " PASSED" in line]

    assert len(passed("test_recipes.py")) == recipes()[1]
    assert any("a_draw" in line for line in passed(example / "tests"))
    assert any("[pairs]" in line for line in passed("--pyargs", "companion.testing.conformance"))
