import errno
import math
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
from hardware.controls import Axis, Decoder, InputDevice, button_of
from harness.stand_in_devices import ARCADE, GAMEPAD, MEDIA, StandInInput

SYNC, KEY, AXIS, MISCELLANEOUS = 0, 1, 3, 4
REPORT, DROPPED = (SYNC, 0, 0), (SYNC, 3, 0)
PAD = {"key 288 on Pad": "go", "axis 0- on Pad": "left"}


def decoder(span=(0, 255), rest=None, *, removable=True):
    """A device, and its edges so far: "+" and the control for a press, "-" for a release."""
    edges, pad = [], InputDevice(None, "Pad", removable)
    axes = dict.fromkeys(range(18), Axis(sum(span) // 2 if rest is None else rest, *span))

    def note(control, is_down):
        edges.append("-+"[is_down] + control.removesuffix(" on Pad"))

    return Decoder(note, pad, axes), edges


def packed(event, milliseconds=0):
    return struct.pack("llHHi", 5, 1000 * milliseconds, *event)


def edges_of(events, span=(0, 255), rest=None, *, then_unplugged=False):
    device, edges = decoder(span, rest)
    for event in events:
        device.feed(packed(event), 0)
        device.advance(math.inf)
    if then_unplugged:
        device.release_all()
    return edges


@pytest.mark.parametrize(
    ("span", "pull", "end"),
    [
        ((0, 255), [0, 3, 90, 128, 255, 128, 9, 0], "+"),
        ((0, 1023), [0, 1023, 0], "+"),
        ((-32768, 32767), [32767, 20000, 0, -32768, 32767], "-"),
    ],
)
def test_the_end_at_which_a_trigger_rests_is_no_button(span, pull, end):
    edges = edges_of([(AXIS, 5, value) for value in pull * 2], span, rest=pull[0])
    assert edges == [f"+axis 5{end}", f"-axis 5{end}"] * 2


@pytest.mark.parametrize(("axis", "values"), [(3, [127, 0, 127]), (0, [0, 127])])
def test_a_stick_that_has_not_reported_yet_is_not_taken_for_a_trigger(axis, values):
    edges = edges_of([(AXIS, axis, value) for value in values], rest=0)
    assert edges == [f"+axis {axis}-", f"-axis {axis}-"]


@pytest.mark.parametrize(
    ("down", "up"), [((KEY, 1, 1), (KEY, 1, 0)), ((AXIS, 0, 0), (AXIS, 0, 127))]
)
@pytest.mark.parametrize(("milliseconds", "count"), [(0, 0), (8, 0), (16, 0), (30, 2)])
@pytest.mark.parametrize("read_late", [False, True])
def test_a_press_of_a_few_milliseconds_is_ignored(down, up, milliseconds, count, read_late):
    device, edges = decoder()
    device.feed(packed(down), 0)
    now = 0 if read_late else milliseconds / 1000
    device.advance(now)
    device.feed(packed(up, milliseconds), now)
    assert (device.advance(9), len(edges)) == (math.inf, count)


@pytest.mark.parametrize(("removable", "delay"), [(True, 0.025), (False, 0)])
def test_a_held_press_counts_after_25_ms_and_at_once_on_the_sense_hat(removable, delay):
    device, edges = decoder(removable=removable)
    device.feed(packed((KEY, 28, 1)), 0)
    assert (device.advance(-1), edges) == (delay, [])
    assert (device.advance(delay), edges) == (math.inf, ["+key 28"])


def test_a_gamepad_that_was_never_learnt_has_the_usual_buttons():
    codes = [
        "key 304",
        "key 288",
        "key 315",
        "axis 17-",
        "axis 1+",
        "key 546",
        "axis 0+",
        "key 310",
    ]
    buttons = ["go", "go", "back", "up", "down", "left", "right", None]
    assert [button_of(f"{code} on New", {}) for code in codes] == buttons


def test_a_learnt_gamepad_keeps_its_buttons_under_another_name():
    learnt = {"key 311 on Pad": "go", "key 304 on Pad": "back"}
    for name in ("Pad", "Wireless Pad"):
        assert [button_of(f"key {key} on {name}", learnt) for key in (311, 304)] == ["go", "back"]
    assert button_of("key 305 on Pad", learnt) is None


def test_devices_are_told_apart_by_their_keys(tmp_path):
    kinds = {"pad": GAMEPAD, "arcade": ARCADE, "speaker": MEDIA, "keys": [*range(1, 128), 288]}
    found = {}
    for name, keys in kinds.items():
        with StandInInput(tmp_path, name, keys=keys):
            (device,) = evdev.list_devices(tmp_path)
        found[name] = device.has_buttons + device.is_gamepad
    assert found == {"pad": 2, "arcade": 2, "speaker": 0, "keys": 1}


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
        assert request - 0x80184540 in range(64)
        return struct.pack("6i", 0 if request == 0x80184545 else 127, 0, 255, 0, 15, 0)

    def noting(on_edge, device, axes):
        plugged.put(device.name)
        return Decoder(on_edge, device, axes)

    def on_edge(control, is_down):
        if button := button_of(control, PAD):
            edges.put((button, is_down))

    monkeypatch.setattr(evdev, "fcntl", SimpleNamespace(ioctl=ioctl))
    monkeypatch.setattr(evdev, "RESCAN_SECONDS", 0.01)
    monkeypatch.setattr(evdev, "Decoder", noting)
    return SimpleNamespace(
        watch=lambda: closing(evdev.InputWatcher(tmp_path, ["Pad"], on_edge, exclusive=True)),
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
        before = set(os.listdir("/dev/fd"))  # noqa: PTH208
        with kernel.watch():
            assert (kernel.plugged(), kernel.grabs) == ("Pad", [1])
        assert set(os.listdir("/dev/fd")) <= before  # noqa: PTH208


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


def test_a_gamepad_is_heard_without_being_named(tmp_path, kernel):
    with StandInInput(tmp_path, "Other", keys=GAMEPAD) as pad, kernel.watch():
        pad.tap("key 305")
        assert kernel.edge() == ("go", True)


def test_a_trigger_is_known_by_where_the_kernel_says_that_it_rests(tmp_path, kernel, monkeypatch):
    monkeypatch.setitem(PAD, "axis 5- on Pad", "back")
    monkeypatch.setitem(PAD, "axis 5+ on Pad", "go")
    with StandInInput(tmp_path, "Pad") as pad, kernel.watch():
        pad.tap("axis 5-")
        pad.tap("axis 5+")
        assert kernel.edge() == ("go", True)
