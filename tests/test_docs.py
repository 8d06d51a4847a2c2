"""The docs' links lead somewhere, and their examples work."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.companion.rig import settings_from

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "CONTRIBUTING.md",
    *sorted((ROOT / "docs").glob("*.md")),
]


def examples(language, *pages):
    return [
        pytest.param(example, id=page)
        for page in pages
        for example in re.findall(
            rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S
        )
    ]


def recipes():
    """All of them, as one file of tests."""
    found = [example.values[0] for example in examples("python", "testing.md")]
    return "\n\n".join(found), len(found)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def leads_somewhere(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text())
    assert [link for link in links if not leads_somewhere(link)] == []


@pytest.mark.parametrize("example", examples("python", "pipe.md", "drivers.md"))
def test_python_examples_run(example):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command, environment = [sys.executable, "-c", example], os.environ | {"PATH": path}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_every_recipe_passes(pytester):
    source, count = recipes()
    pytester.makepyfile(source)
    pytester.runpytest_inprocess("-p", "companion.testing.plugin").assert_outcomes(passed=count)


@pytest.mark.parametrize(
    "example", examples("toml", "settings.md", "build-guide.md", "serial-display.md", "browser.md")
)
def test_example_settings_are_accepted_and_change_something(example):
    assert settings_from(example) != settings_from("")
