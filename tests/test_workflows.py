"""The GitHub workflows. They cannot run here, so they are linted and compared with the Makefile."""

import hashlib
import os
import re
import subprocess
from pathlib import Path

import yaml

from harness.programs import require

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


def test_a_release_gives_make_image_only_variables_that_it_reads():
    (command,) = (each for each in commands("release.yml") if each.startswith("make image"))
    recipe = re.search(r"^image:.*\n(\t.*\n)+", (ROOT / "Makefile").read_text(), re.M)[0]
    builder = (ROOT / "tools/image/__main__.py").read_text()  # make exports them too.
    read = {*re.findall(r"\$\((\w+)\)", recipe), *re.findall(r'environ\S+"(\w+)"', builder)}
    assert set(re.findall(r"(\w+)=", command)) <= read


def test_a_release_builds_only_on_the_base_whose_checksum_was_given(tmp_path):
    steps = commands("release.yml")
    (check,) = (each for each in steps if "sha256sum" in each)
    assert steps[steps.index(check) + 1].startswith("make image")
    (tmp_path / "base.img.xz").write_bytes(b"base")
    right = hashlib.sha256(b"base").hexdigest()

    def passes(given):
        variables = os.environ | {"RUNNER_TEMP": str(tmp_path), "BASE_SHA256": given}
        return not subprocess.run(["bash", "-ec", check], env=variables).returncode

    assert all(map(passes, [right, f" {right.upper()}  lite.img.xz"]))
    assert not any(map(passes, ["", right[:-1], right[::-1]]))
