"""Reads the examples in the docs."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASED_EXAMPLES = ROOT / "tests/released/0.3.0/examples"
"""The Python examples of the last release's docs, as they were published."""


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


def run_example(source):
    """Run it as a program that finds the command `companion`."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command, environment = [sys.executable, "-c", source], os.environ | {"PATH": path}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
