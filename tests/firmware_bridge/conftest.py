import threading

import pytest

from firmware_bridge import mirror
from harness.waiting import eventually


@pytest.fixture
def hurried(monkeypatch):
    """Refreshes and retries come many times faster."""
    monkeypatch.setattr(mirror, "REFRESH", 0.02)
    monkeypatch.setattr(mirror, "RETRY", 0.005)


@pytest.fixture(autouse=True)
def no_thread_outlives_its_test():
    before = set(threading.enumerate())
    yield
    eventually(lambda: set(threading.enumerate()) <= before)
