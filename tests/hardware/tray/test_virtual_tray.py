"""Adafruit's MCP23017 driver, which we did not write, against our virtual chips."""

import pytest
from adafruit_mcp230xx.mcp23017 import MCP23017
from digitalio import Direction, Pull

from hardware import tray as expanders
from hardware.simulator import Simulator
from hardware.virtual_tray import VirtualTray


class Wires:
    """What CircuitPython calls an I²C bus."""

    def __init__(self, tray):
        self.tray = tray

    def try_lock(self):
        return True

    def unlock(self):
        pass

    def writeto(self, address, buffer, *, start=0, end=None):
        self.tray.transfer(address, buffer[start:end])

    def readfrom_into(self, address, buffer, *, start=0, end=None):
        buffer[start:end] = self.tray.transfer(address, [], len(buffer[start:end]))

    def writeto_then_readfrom(self, address, out, into, *, out_start, out_end, in_start, in_end):
        answer = self.tray.transfer(address, out[out_start:out_end], in_end - in_start)
        into[in_start:in_end] = answer


@pytest.fixture
def tray():
    return VirtualTray(Simulator(), range(25), 19)


@pytest.fixture
def chips(tray):
    both = [MCP23017(Wires(tray), address) for address in (0x20, 0x21)]
    for chip in both:
        chip.io_control = 0x44  # mirrored and open drain
    return both


def test_it_finds_two_chips_as_they_are_at_power_on(tray):
    for address in (0x20, 0x21):
        chip = MCP23017(Wires(tray), address, reset=False)
        assert (chip.iodir, chip.gppu, chip.interrupt_enable, chip.io_control) == (0xFFFF, 0, 0, 0)
    with pytest.raises(ValueError, match="No I2C device"):
        MCP23017(Wires(tray), 0x22)


def test_it_reads_each_cell_on_the_pin_that_the_doctor_names(tray, chips):
    for cell in range(25):
        tray.set_open([cell])
        high = [
            f"{address:#x} GP{'AB'[pin // 8]}{pin % 8}"
            for address, chip in enumerate(chips, 0x20)
            for pin in range(16)
            if chip.get_pin(pin).value
        ]
        assert high == [expanders.input_name(cell)]


def test_pull_ups_polarity_and_outputs(chips):
    spare = chips[1].get_pin(14)
    spare.pull = Pull.UP
    assert spare.value
    spare.invert_polarity = True
    assert not spare.value
    output = chips[0].get_pin(7)
    output.direction = Direction.OUTPUT
    output.value = True
    assert chips[0].gpio == 0x0080


def test_a_change_is_captured_and_interrupts_until_it_is_read(tray, chips):
    chip, virtual = chips[0], tray.chips[0x20]
    chip.interrupt_enable = 0x7F7E
    tray.set_open([0])
    assert (chip.int_flag, virtual.interrupt_pin(0)) == ([], None), "that pin is not enabled"
    tray.set_open([7])
    tray.set_open([7, 8])
    assert (chip.int_flag, virtual.interrupt_pin(0)) == ([8], False)
    assert chip.int_capb == [1, 0, 0, 0, 0, 0, 0, 0]
    assert chip.int_flag == [9], "the change that came meanwhile"
    chip.clear_ints()
    assert (chip.int_flag, virtual.interrupt_pin(0)) == ([], None)


def test_a_difference_from_the_default_interrupts_for_as_long_as_it_lasts(tray, chips):
    chip = chips[0]
    chip.interrupt_configuration, chip.default_value, chip.interrupt_enable = 1, 0, 1
    tray.set_open([0])
    chip.clear_ints()
    assert chip.int_flag == [0]
    tray.set_open([])
    chip.clear_ints()
    assert chip.int_flag == []


def test_it_reads_back_what_our_driver_means_to_set(tray):
    expanders.set_up(tray)
    for address in expanders.ADDRESSES:
        chip = MCP23017(Wires(tray), address, reset=False)
        assert chip.iodir == chip.gppu == chip.interrupt_enable == 0x7F7F, "never GPA7 or GPB7"
        assert (chip.ipol, chip.interrupt_configuration, chip.io_control) == (0, 0, 0x44)
