import errno
import os
import queue
import struct
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware import evdev
from hardware.controls import watch_buttons, watch_controls
from tests.hardware.stand_in_devices import StandInInput

SYNC, KEY, AXIS, MISCELLANEOUS = 0, 1, 3, 4
REPORT, DROPPED = (SYNC, 0, 0), (SYNC, 3, 0)
PAD = {"key 288 on Pad": "go", "axis 0- on Pad": "left"}


def edges_of(events, span=(0, 255), *, then_unplugged=False):
    """What is made of a device's events: "+" and the control for a press, "-" for a release."""
    edges = []

    def note(control, is_down):
        edges.append("-+"[is_down] + control.removesuffix(" on Pad"))

    machine = SimpleNamespace(watch_inputs=lambda _, plugged, **__: plugged("Pad", lambda _: span))
    device = watch_controls(["Pad"], machine, note)
    device.hear(b"".join(struct.pack("llHHi", 5, 6, *event) for event in events))
    if then_unplugged:
        device.unplugged()
    return edges


def test_a_key_that_repeats_is_one_press():
    events = [(MISCELLANEOUS, 4, 9), (KEY, 28, 1), (KEY, 28, 2), (KEY, 28, 2), (KEY, 28, 0)]
    assert edges_of(events) == ["+key 28", "-key 28"]


def test_a_key_that_was_down_from_the_start_is_no_press():
    assert edges_of([(KEY, 28, 2), (KEY, 28, 0)]) == []


@pytest.mark.parametrize(
    ("least", "centre", "greatest"), [(0, 127, 255), (-1, 0, 1), (-32768, 0, 32767), (0, 1, 2)]
)
def test_an_axis_of_any_range_is_two_buttons(least, centre, greatest):
    events = [(AXIS, 16, value) for value in (centre, greatest, least, centre)]
    edges = edges_of(events, (least, greatest))
    assert edges == ["+axis 16+", "-axis 16+", "+axis 16-", "-axis 16-"]


def test_a_stick_that_trembles_presses_once():
    values = [120, 135, 190, 195, 185, 196, 180, 255, 130]
    assert edges_of([(AXIS, 0, value) for value in values]) == ["+axis 0+", "-axis 0+"]


def test_lost_events_let_go_of_everything():
    events = [(KEY, 1, 1), REPORT, DROPPED, (KEY, 2, 1), REPORT, (KEY, 3, 1)]
    assert edges_of(events) == ["+key 1", "-key 1", "+key 3"]


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 3), st.integers(-3, 3)), max_size=30))
def test_every_press_is_followed_by_its_release(events):
    edges = edges_of(events, (-2, 2), then_unplugged=True)
    for control in {edge[1:] for edge in edges}:
        signs = "".join(edge[0] for edge in edges if edge[1:] == control)
        assert signs == "+-" * (len(signs) // 2)


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """The real watcher, over stand-in devices. `kernel.watch()` starts it."""
    edges, plugged, grabs = queue.SimpleQueue(), queue.SimpleQueue(), []
    busy, grabbed = [], threading.Event()

    def ioctl(_, request, argument):
        if request == 0x40044590:
            if busy:
                raise busy.pop()
            grabbed.set()
            return grabs.append(argument)
        assert request == 0x80184540
        return struct.pack("6i", 127, 0, 255, 0, 15, 0)

    def watch_inputs(names, on_plugged, exclusive):
        def noting(name, axis_range):
            plugged.put(name)
            return on_plugged(name, axis_range)

        return evdev.InputWatcher(tmp_path, names, noting, exclusive=exclusive)

    monkeypatch.setattr(evdev, "fcntl", SimpleNamespace(ioctl=ioctl))
    monkeypatch.setattr(evdev, "RESCAN_SECONDS", 0.01)
    machine = SimpleNamespace(watch_inputs=watch_inputs)
    return SimpleNamespace(
        watch=lambda: closing(watch_buttons(PAD, machine, lambda *edge: edges.put(edge))),
        edge=lambda: edges.get(timeout=60),
        plugged=lambda: plugged.get(timeout=60),
        grabs=grabs,
        busy=busy,
        grabbed=grabbed,
    )


def test_a_device_may_come_late_go_with_a_button_down_and_come_back(tmp_path, kernel):
    with kernel.watch():
        with StandInInput(tmp_path, "Pad", 3) as pad:
            kernel.plugged()
            pad.set("key 288", True)
            assert kernel.edge() == ("go", True)
        assert kernel.edge() == ("go", False)
        with StandInInput(tmp_path, "Pad", 7) as pad:
            kernel.plugged()
            pad.tap("key 289")
            pad.tap("axis 0-")
            assert [kernel.edge(), kernel.edge()] == [("left", True), ("left", False)]


def test_only_the_wanted_devices_are_taken_and_all_are_given_back(tmp_path, kernel):
    with StandInInput(tmp_path, "Keyboard", 0), StandInInput(tmp_path, " Pad\t", 1):
        before = os.listdir("/dev/fd")  # noqa: PTH208
        with kernel.watch():
            assert (kernel.plugged(), kernel.grabs) == ("Pad", [1])
        assert os.listdir("/dev/fd") == before  # noqa: PTH208


def test_a_device_is_read_once_udev_allows_it(tmp_path, kernel, monkeypatch, caplog):
    refusals, really_open = [PermissionError(errno.EACCES, "Permission denied")] * 3, os.open

    def reluctant(path, flags):
        if refusals:
            raise refusals.pop()
        return really_open(path, flags)

    with StandInInput(tmp_path, "Pad"), monkeypatch.context() as patch:
        patch.setattr(os, "open", reluctant)
        with kernel.watch():
            assert kernel.plugged() == "Pad"
    assert caplog.text.count("Permission denied") == 1


def test_a_device_is_grabbed_once_another_program_lets_go(tmp_path, kernel):
    kernel.busy += [OSError(errno.EBUSY, "Device or resource busy")] * 3
    with StandInInput(tmp_path, "Pad"), kernel.watch():
        assert kernel.grabbed.wait(60)
    assert (kernel.busy, kernel.grabs) == ([], [1])
