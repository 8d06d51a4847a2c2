"""A stand-in for lgpio 0.2.2. test_contract.py holds it to what the real one does.

StandInPi copies it into a system tree, where it reads its chips and hears of presses. It judges
permission by a node's mode alone, so that a refusal can be staged for root too.
"""

import json
import os
import threading
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
TX_PWM = 0
_IN_USE, _OUTPUT, _INPUT = 1, 2, 1 << 16
_OURS_AS_INPUT, _OURS_AS_OUTPUT, _OURS_FOR_ALERTS = 1 << 8, 1 << 9, 1 << 10
_OURS = _OURS_AS_INPUT | _OURS_AS_OUTPUT | _OURS_FOR_ALERTS
_LINES = 58
_QUEUE_LENGTH = 10
_WAVE_DELAY = 0.02  # the latest that lgpio starts one

# What tests may look at.
handles = {}  # open handle: the chip's node
modes, levels, debounce = {}, {}, {}
pwm = {}  # pin: the frequency and duty that were asked for last, until silence is

_owners, _contacts, _waves = {}, {}, {}
_pulses, _reported = Counter(), set()
_callbacks = []


class error(Exception):  # noqa: N801, N818
    def __str__(self):
        return repr(self.args[0])


def gpiochip_open(gpiochip):
    node = ROOT / f"dev/gpiochip{gpiochip}"
    if not node.exists() or not node.stat().st_mode & 0o200:
        raise error("can not open gpiochip")
    handle = max(handles, default=0) + 1
    handles[handle] = node.resolve()
    return handle


def gpiochip_close(handle):
    _chip(handle)
    for gpio in [gpio for gpio, owner in _owners.items() if owner == handle]:
        gpio_free(handle, gpio)
    del handles[handle]


def gpio_get_chip_info(handle):
    return [0, _LINES, _chip(handle).name, _chip(handle).read_text()]


def gpio_get_line_info(handle, gpio):
    user = "lg" if gpio in _owners else _other_user(gpio)
    return [0, gpio, gpio_get_mode(handle, gpio), f"GPIO{gpio}", user]


def gpio_get_mode(handle, gpio):
    _chip(handle)
    if gpio >= _LINES:
        raise error("bad GPIO number")
    if gpio not in _owners:
        return _INPUT | (_IN_USE if _other_user(gpio) else 0)
    return modes[gpio] if _owners[gpio] == handle else modes[gpio] & ~_OURS


def gpio_claim_input(handle, gpio, flags=0):
    _claim(handle, gpio, _OURS_AS_INPUT, flags | _INPUT)


def gpio_claim_alert(handle, gpio, edges, flags=0):
    _claim(handle, gpio, _OURS_FOR_ALERTS, flags | _INPUT)


def gpio_claim_output(handle, gpio, level=0, flags=0):
    _claim(handle, gpio, _OURS_AS_OUTPUT, flags | _OUTPUT, level)


def gpio_free(handle, gpio):
    _chip(handle)
    if _owners.get(gpio) != handle:
        raise error("GPIO not allocated")
    _cancel_wave(gpio)
    del _owners[gpio], modes[gpio]


def gpio_read(handle, gpio):
    if _owners.get(gpio) != handle:
        gpio_claim_input(handle, gpio)
    _play(gpio)
    return levels[gpio]


def gpio_write(handle, gpio, level):
    gpio_claim_output(handle, gpio)
    levels[gpio] = int(level)


def gpio_set_debounce_micros(handle, gpio, micros):
    debounce[gpio] = micros


@dataclass
class _Run:
    frequency: float
    duty: float
    cycles: int | None  # None is endless


@dataclass
class _Wave:
    next_cycle: float
    runs: list[_Run]


def tx_pwm(handle, gpio, frequency, duty, offset=0, cycles=0):
    if frequency and not 0.1 <= frequency <= 10_000:
        raise error("bad PWM frequency")
    if not frequency:
        if not _cancel_wave(gpio):
            raise error("bad PWM micros")
        return
    _play(gpio)
    runs = _waves.setdefault(gpio, _Wave(time.monotonic() + _WAVE_DELAY, [])).runs
    if len(runs) > 1 and runs[-1].cycles is None:
        runs.pop()
    if len(runs) == _QUEUE_LENGTH:
        raise error("TX queue full")
    runs.append(_Run(frequency, duty, cycles or None))
    pwm[gpio] = (frequency, duty)
    if not duty:
        del pwm[gpio]


def tx_busy(handle, gpio, kind):
    return int(_play(gpio))


def tx_room(handle, gpio, kind):
    return _QUEUE_LENGTH - (len(_waves[gpio].runs) if _play(gpio) else 0)


def pulses(gpio):
    """For tests: how many have gone out."""
    _play(gpio)
    return _pulses[gpio]


class callback:  # noqa: N801
    def __init__(self, handle, gpio, edge, func):
        self.gpio, self.func = gpio, func
        _callbacks.append(self)

    def cancel(self):
        _callbacks.remove(self)


def _chip(handle):
    if handle not in handles:
        raise error("unknown handle")
    return handles[handle]


def _other_user(gpio):
    return json.loads((ROOT / "run/busy-pins").read_text()).get(str(gpio), "")


def _claim(handle, gpio, purpose, flags, level=None):
    if not _chip(handle).read_text().startswith("pinctrl-") or gpio >= _LINES:
        raise error("GPIO operation not permitted")
    if _other_user(gpio) or _owners.get(gpio, handle) != handle:
        raise error("GPIO busy")
    if modes.get(gpio, 0) & purpose:
        return  # lgpio ignores the new flags
    _cancel_wave(gpio)
    _reported.discard(gpio)
    _owners[gpio], modes[gpio] = handle, purpose | flags | _IN_USE
    at_rest = int(bool(flags & SET_PULL_UP))
    levels[gpio] = _contacts.get(gpio, at_rest) if level is None else level


def _play(gpio):
    """Bring the pin's wave up to now. Returns whether it goes on."""
    wave, now = _waves.get(gpio), time.monotonic()
    while wave and wave.runs and wave.next_cycle <= now:
        run = wave.runs[0]
        if run.cycles == 0 or (run.cycles is None and len(wave.runs) > 1):
            del wave.runs[0]
            continue
        _pulses[gpio] += run.duty > 0 and bool(modes.get(gpio, 0) & _OUTPUT)
        wave.next_cycle += 1 / run.frequency
        run.cycles = run.cycles and run.cycles - 1
    if wave and not wave.runs:
        del _waves[gpio]
        levels[gpio] = 0
    return gpio in _waves


def _cancel_wave(gpio):
    pwm.pop(gpio, None)
    if was_playing := _play(gpio):
        del _waves[gpio]
        levels[gpio] = 1  # the worst place for a wave to stop
    return was_playing


def _notify(edges):
    """As in lgpio, one thread runs every callback, and an exception ends it."""
    with edges:
        for gpio, level, seconds in map(json.loads, edges):
            if seconds is None:
                levels[gpio] = _contacts[gpio] = level
                _alert(gpio, level)
            elif seconds * 1e6 >= debounce.get(gpio, 0):
                _alert(gpio, level)
                _alert(gpio, 1 - level)
            elif gpio not in _reported:  # lgpio cannot yet tell that the level is the old one
                _alert(gpio, 1 - level)


def _alert(gpio, level):
    time.sleep(debounce.get(gpio, 0) / 1e6)
    _reported.add(gpio)
    for each in list(_callbacks):
        if each.gpio == gpio and modes.get(gpio, 0) & _OURS_FOR_ALERTS:
            each.func(0, gpio, level, time.monotonic_ns())


if not Path.cwd().stat().st_mode & 0o200:
    raise FileNotFoundError(2, "No such file or directory", ".lgd-nfy-3")
os.mkfifo(".lgd-nfy0")

# Opened without waiting for a writer; the thread ends when StandInPi closes its end.
_edges = os.open(ROOT / "run/edges", os.O_RDONLY | os.O_NONBLOCK)
os.set_blocking(_edges, True)
threading.Thread(target=_notify, args=[os.fdopen(_edges)], daemon=True).start()
