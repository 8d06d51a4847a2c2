"""The docs' links lead somewhere, and their examples work."""

import re
from pathlib import Path

import pytest

from companion.table.guards import STYLES, Guards
from harness.docs import examples, recipes, run_example
from harness.rig import settings_from

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "CONTRIBUTING.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    def leads_somewhere(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text())
    assert [link for link in links if not leads_somewhere(link)] == []


@pytest.mark.parametrize("reader", ["families", "builders", "programmers"])
def test_a_starting_page_links_to_every_page_in_its_folder(reader):
    folder = ROOT / "docs" / reader
    linked = re.findall(r"\]\(([\w-]+\.md)", (folder / "README.md").read_text())
    assert {page.name for page in folder.glob("*.md")} == {"README.md", *linked}


def test_pages_named_in_the_source_exist():
    folders = ("companion", "hardware", "firmware_bridge", "tools", "tests")
    files = [ROOT / "Makefile", *(file for name in folders for file in (ROOT / name).rglob("*.py"))]
    named = {name for file in files for name in re.findall(r"docs/[\w/-]+\.md", file.read_text())}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


@pytest.mark.parametrize(
    ("page", "section"),
    [("programmers/command-line.md", "The pipe"), ("programmers/drivers.md", None)],
)
def test_python_examples_run(page, section):
    (example,) = examples("python", page, section)
    result = run_example(example)
    assert (result.returncode, result.stderr) == (0, "")


def test_every_recipe_passes(pytester):
    source, count = recipes()
    pytester.makepyfile(source)
    pytester.runpytest_inprocess("-p", "companion.testing.plugin").assert_outcomes(passed=count)


@pytest.mark.parametrize("page", ["settings.md", "build-guide.md", "serial-display.md"])
def test_example_settings_are_accepted_and_change_something(page):
    for example in examples("toml", f"builders/{page}"):
        assert settings_from(example) != settings_from(""), example


def test_the_architecture_page_has_the_guards_of_every_answer_style():
    page = (ROOT / "docs" / "programmers" / "architecture.md").read_text()
    rows = re.findall(r"^\| `([\w-]+)` \|[^|]+((?:\| [\d.]+ )+)\|$", page, re.M)
    documented = {style: Guards(*map(float, cells.split("|")[1:])) for style, cells in rows}
    assert documented == STYLES
