"""The OpenSCAD model, as figures and as solids."""

import json
import subprocess
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from harness.programs import require

SOURCE = Path(__file__).parents[2] / "docs" / "tray.scad"


def openscad(kind, **values):
    """What OpenSCAD exports, as a file of that `kind`, with these parameters changed."""
    changes = [f"-D{name}={json.dumps(value)}" for name, value in values.items()]
    command = [require("openscad"), "--export-format", kind, "-o", "-", *changes, SOURCE]
    return subprocess.run(command, capture_output=True, check=True).stdout


@cache
def dimensions():
    _, _, pairs = openscad("echo", part="counter").partition(b"dimensions =")
    return SimpleNamespace(**dict(json.loads(pairs)))
