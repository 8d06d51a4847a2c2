"""How `make run` makes its environment. Python is real, except for the slow making itself."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness.programs import require

PROJECT = Path(__file__).parents[3]
PYTHON = f"""#!/bin/sh
[ "$1" != -m ] || exec echo "made by: $*"
exec '{sys.executable}' -S "$@"
"""


def make_environment(folder, model, modules):
    (folder / "model").write_text(f"{model}\0")
    (folder / "python").write_text(PYTHON)
    (folder / "python").chmod(0o755)
    for module in [*modules, "ensurepip"]:
        (folder / f"{module}.py").write_text("raise SystemExit('importing lgpio leaves a FIFO')")
    settings = ["PYTHON=./python", "MODEL_FILE=model", "VENV=env"]
    return subprocess.run(
        [require("make"), "-f", PROJECT / "Makefile", *settings, "env/bin/pip"],
        cwd=folder,
        env={"PATH": os.environ["PATH"]},
        capture_output=True,
        text=True,
    )


def test_a_pi_s_environment_sees_the_system_s_modules(tmp_path):
    done = make_environment(tmp_path, "Raspberry Pi 5 Model B", ["lgpio", "spidev"])
    assert "made by: -m venv --system-site-packages env" in done.stdout


@pytest.mark.parametrize("present", ["lgpio", "spidev"])
def test_a_pi_without_them_is_told_the_apt_command(tmp_path, present):
    done = make_environment(tmp_path, "Raspberry Pi Zero 2 W", [present])
    assert done.returncode != 0
    assert "sudo apt install python3-lgpio python3-spidev" in done.stderr
    assert "made by" not in done.stdout


def test_another_computer_s_environment_is_its_own(tmp_path):
    assert "made by: -m venv env" in make_environment(tmp_path, "Pine64", []).stdout


def old_environment(folder, version):
    """An environment that was made for `version`, whose Python is now this one."""
    (folder / f"env/lib/python{version}/site-packages").mkdir(parents=True)
    (folder / "env/bin").mkdir()
    python = Path(sys.executable).resolve()
    (folder / "env/pyvenv.cfg").write_text(f"home = {python.parent}\n")
    (folder / "env/bin/python").symlink_to(python)
    for name in ("pip", "companion"):
        (folder / "env/bin" / name).write_text('#!/bin/sh\necho ran "$@"')
        (folder / "env/bin" / name).chmod(0o755)


VERSIONS = pytest.mark.parametrize(
    ("version", "is_stale"), [("3.9", True), (f"3.{sys.version_info.minor}", False)]
)


@VERSIONS
def test_an_environment_for_another_python_is_made_again(tmp_path, version, is_stale):
    old_environment(tmp_path, version)
    assert ("-m venv --clear env" in make_environment(tmp_path, "Pine64", []).stdout) == is_stale


@VERSIONS
def test_the_installed_command_gives_the_cure_for_a_stale_environment(tmp_path, version, is_stale):
    old_environment(tmp_path, version)
    (tmp_path / "companion").symlink_to(
        shutil.copy(PROJECT / "tools/launcher.sh", tmp_path / "env/bin")
    )
    done = subprocess.run([tmp_path / "companion", "doctor", "a b"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == ((1, "") if is_stale else (0, "ran doctor a b\n"))
    assert (f"make -C '{tmp_path}' install" in done.stderr) == is_stale
