"""The GitHub workflows. They cannot run here, so they are linted and compared with the Makefile."""

import subprocess
from pathlib import Path

import yaml

from tests.programs import require

ROOT = Path(__file__).parents[1]
WORKFLOWS = ROOT / ".github" / "workflows"


def commands(name):
    (job,) = yaml.safe_load((WORKFLOWS / name).read_text())["jobs"].values()
    return [step["run"] for step in job["steps"] if "run" in step]


def test_actionlint_accepts_them():
    command = [require("actionlint"), WORKFLOWS / "ci.yml", WORKFLOWS / "release.yml"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_ci_ends_with_the_projects_own_script():
    assert commands("ci.yml")[-1] == ".ci/run"
