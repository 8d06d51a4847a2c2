"""Fails unless all that pip installs on a 64-bit Pi is a wheel, which needs no compiler."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PYPROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
GLIBC = {"3.11": 36, "3.13": 41}
"""The Pythons of Raspberry Pi OS Bookworm and Trixie, each with the minor version of its glibc."""


def download_wheels(requirements, folder, python, processor):
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, GLIBC[python] + 1))]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    command += ["--dest", folder, "--python-version", python]
    command += [f"--platform={tag}_{processor}" for tag in tags]
    subprocess.run([*command, *requirements], check=True)


if __name__ == "__main__":
    for python in GLIBC:
        with tempfile.TemporaryDirectory() as folder:
            download_wheels(PYPROJECT["project"]["dependencies"], folder, python, "aarch64")
            print(f"Python {python} on aarch64: {len(list(Path(folder).iterdir()))} wheels")
