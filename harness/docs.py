"""Reads the examples in the docs."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def examples(language, page, section=None):
    """The code blocks of a page, or of one of its second-level sections."""
    text = (ROOT / "docs" / page).read_text()
    if section:
        text = text.split(f"\n## {section}\n")[1].split("\n## ")[0]
    found = re.findall(rf"```{language}\n(.*?)```", text, re.S)
    assert found, f"{page} has no {language} example"
    return found


def recipes():
    """All of them, as one file of tests."""
    found = examples("python", "programmers/testing.md")
    return "\n\n".join(found), len(found)
