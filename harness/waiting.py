import time

from harness.displays import WAIT_SECONDS


def text(*lines):
    """A layout that gives `lines` at any size."""
    return lambda size: lines


def reads(*rows):
    """A test for a screen that has `rows` at the top, and nothing below."""
    return lambda lines: lines == [*rows, *[""] * (len(lines) - len(rows))]


def eventually(condition):
    deadline = time.monotonic() + WAIT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
