import os
import pty
import tty

import pytest

from companion.outputs.audio import alsa
from harness.stand_in_os import StandInOs


@pytest.fixture(autouse=True)
def _in_english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def model():
    """Tests that are parametrized on `model` replace this."""
    return "pi4"


@pytest.fixture
def system(tmp_path, model, monkeypatch):
    with StandInOs(tmp_path / "pi", model) as system:
        monkeypatch.setenv("PATH", str(system.root / "usr/bin"))
        monkeypatch.setattr(alsa, "TIMEOUT", 60)  # A busy machine is no hung player.
        yield system


@pytest.fixture
def terminal(system):
    """The far end of the header's serial port."""
    far, near = pty.openpty()
    tty.setraw(near)
    os.set_blocking(far, False)
    system.serial_device = os.ttyname(near)
    yield far
    os.close(far)
    os.close(near)
