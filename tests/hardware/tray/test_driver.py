import ctypes
import math
import random

import pytest
import smbus2

from hardware import tray as expanders
from hardware.faults import Fault, HardwareError
from hardware.pi import I2C_DEVICE, Pi
from hardware.tray import FLICKER_SECONDS, Reading, Tray
from harness.stand_in_pi import StandInPi
from harness.tray.bench import Bench

UNPLUGGED = Reading(unplugged=True)


def opened(*cells, flickering=()):
    return Reading(frozenset(cells), frozenset(flickering))


@pytest.fixture
def bench():
    bench = Bench()
    assert bench.wait(1) == [opened()]
    return bench


def test_each_cell_is_read_however_the_tray_is_wired():
    bench = Bench(random.Random(1).sample(range(expanders.INPUTS), 25))
    for cell in range(25):
        assert bench.open(cell) == [opened(cell)]


def test_a_still_tray_costs_nothing(bench):
    bench.open(3)
    transfers = bench.virtual.transfers
    assert bench.driver.due == math.inf
    assert bench.driver.read(bench.now + 3600) is None
    assert bench.virtual.transfers == transfers


def test_a_pattern_that_does_not_outlast_the_slowest_switch_is_no_reading(bench):
    assert bench.open(3, seconds=0.075) + bench.open() == []
    assert bench.open(3, seconds=0.075) + bench.open(4, seconds=0.1) == [opened(4)]


def test_a_pattern_counts_only_if_it_is_still_there_when_a_late_reader_looks(bench):
    bench.open(3, seconds=0.01)
    bench.virtual.set_open([4])
    bench.now += 1
    assert bench.wait(1) == [opened(4)]


def test_a_change_on_one_chip_while_the_other_is_being_read_is_not_lost(bench, monkeypatch):
    transfer = bench.virtual.transfer

    def overtaken(address, *arguments):
        if address == 0x21:
            monkeypatch.undo()
            bench.virtual.set_open([0, 20])  # The line is low already, so this makes no edge.
        return transfer(address, *arguments)

    monkeypatch.setattr(bench.virtual, "transfer", overtaken)
    assert bench.open(20, seconds=0.12) == [opened(0, 20)]


def test_an_unplugged_tray_is_noticed_at_once_and_works_again_when_it_is_back(bench):
    bench.virtual.plug(False)
    assert bench.wait(0.1) == [UNPLUGGED]
    assert bench.open(5, seconds=60) == []
    bench.virtual.plug(True)
    assert bench.wait(1) == [opened(5)]
    assert bench.open(24) == [opened(24)]


def test_a_blink_of_the_power_goes_unnoticed(bench):
    bench.virtual.plug(False)
    bench.wait(0.01)
    bench.virtual.plug(True)
    assert bench.wait(1) == []
    assert bench.open(24) == [opened(24)]


def test_a_blink_of_the_power_that_is_over_before_the_reader_looks(bench):
    bench.virtual.plug(False)
    bench.virtual.plug(True)
    assert bench.wait(1) == []
    assert bench.open(24) == [opened(24)]


@pytest.mark.parametrize("missing", ["a chip", "the bus"])
def test_a_tray_that_is_not_all_there_is_unplugged(missing):
    bench = Bench()
    if missing == "a chip":
        del bench.virtual.chips[0x21]
    else:
        bench.simulator.i2c = None
    assert bench.wait(5) == [UNPLUGGED]


@pytest.mark.parametrize("seconds", [0.03, 0.3])
def test_a_flickering_switch_is_named_hides_no_other_and_is_forgiven(bench, seconds):
    for _ in range(6):
        bench.open(2, 7, seconds=seconds)
        bench.open(2, seconds=seconds)
    assert bench.readings[-1] == opened(2, flickering=[7])
    for _ in range(3):
        bench.open(3, 7, seconds=seconds)
        bench.open(3, seconds=seconds)
    assert bench.readings[-1] == opened(3, flickering=[7])
    assert bench.wait(FLICKER_SECONDS + 1) == [opened(3)]
    assert bench.driver.due == math.inf


def test_pushing_back_and_forth_as_fast_as_a_child_can_is_no_flicker(bench):
    for end in (0, 2) * 20:
        bench.open(0, 1, 2, seconds=0.05)
        assert bench.open(end, seconds=0.12) == [opened(end)]


def test_on_a_pi_the_bytes_go_through_smbus2(bench, tmp_path, monkeypatch):
    """Only the kernel's ioctl is stood in for."""
    selected = []

    def ioctl(_, request, argument):
        if request == smbus2.smbus2.I2C_SLAVE:
            selected.append(argument)
        elif request == smbus2.smbus2.I2C_SMBUS:
            assert argument.size == smbus2.smbus2.I2C_SMBUS_I2C_BLOCK_DATA
            block = argument.data.contents.block
            if argument.read_write == smbus2.smbus2.I2C_SMBUS_READ:
                answer = bench.virtual.transfer(selected[-1], [argument.command], block[0])
                ctypes.memmove(ctypes.byref(block, 1), bytes(answer), len(answer))
            else:
                bench.virtual.transfer(selected[-1], [argument.command, *block[1 : 1 + block[0]]])

    monkeypatch.setattr(smbus2.smbus2, "ioctl", ioctl)
    bench.virtual.plug(True)
    bench.virtual.set_open([6, 7, 24])
    with StandInPi(tmp_path) as board:
        pi = Pi(board.root)
        tray = Tray(range(25), 19, pi, lambda: None)
        assert [tray.read(0), tray.read(1)] == [None, UNPLUGGED], "I²C is off"
        board.write(I2C_DEVICE, "")
        assert [tray.read(2), tray.read(3)] == [None, opened(6, 7, 24)]
        tray.close()
        board.occupy(18)
        with pytest.raises(HardwareError, match=Fault.PIN_BUSY.name):
            Tray(range(25), 18, pi, lambda: None)
        pi.close()
