import gc
import signal

import pytest

from firmware_bridge import link

pytest_plugins = ["companion.testing.plugin", "pytester"]


def pytest_configure():
    """Under nohup, or in the background, the programs that tests start would inherit deaf ears."""
    for number in (signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


def pytest_collection_finish():
    """Otherwise every full search for garbage goes through all the test libraries again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees the settings, saved games or language of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("LANGUAGE", "en")
    return home


@pytest.fixture
def patient(monkeypatch):
    """A display that is only short of processor time does not count as lost."""
    monkeypatch.setattr(link, "TIMEOUT", 8)
