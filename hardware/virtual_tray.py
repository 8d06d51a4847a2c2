"""A virtual tray for the simulator. It follows the datasheet and shares no code with the driver."""

import errno
import os
import threading
from collections.abc import Iterable, Sequence

from hardware.machine import I2c
from hardware.simulator import Simulator

# With IOCON.BANK = 0, the only layout that is modelled. Add 1 for port B.
IODIR, IPOL, GPINTEN, DEFVAL, INTCON, IOCON, GPPU, INTF, INTCAP, GPIO, OLAT = range(0, 22, 2)
_BANK, _MIRROR, _SEQOP, _ODR, _INTPOL = 0x80, 0x40, 0x20, 0x04, 0x02

_FIRST_ADDRESS = 0x20
_INPUTS_OF_A_CHIP, _INPUTS_OF_A_PORT = 14, 7


class VirtualMcp23017:
    """The registers and interrupt logic of one MCP23017."""

    def __init__(self) -> None:
        self._driven: dict[int, bool] = {}
        self.reset()

    def reset(self) -> None:
        """Return to the power-on state."""
        self.registers = bytearray(OLAT + 2)
        self.registers[IODIR] = self.registers[IODIR + 1] = 0xFF
        self._pointer = 0
        self._previous = [self._port(0), self._port(1)]

    def drive(self, levels: dict[int, bool]) -> None:
        """Set the levels of pins 0 (GPA0) to 15 (GPB7). The others float, and read low."""
        self._driven = levels
        self._look_for_changes()

    def interrupt_pin(self, port: int) -> bool | None:
        """The level of INTA or INTB, or None while it floats."""
        configuration, flags = self.registers[IOCON], self.registers[INTF : INTF + 2]
        active = any(flags) if configuration & _MIRROR else bool(flags[port])
        if configuration & _ODR:
            return False if active else None
        return active == bool(configuration & _INTPOL)

    def write(self, data: Sequence[int]) -> None:
        """One transfer: a register's address, then values for it and for those after it."""
        if data:
            self._pointer = data[0]
        for value in data[1:]:
            self._store(self._next_address(), value)
            self._look_for_changes()

    def read(self, length: int) -> list[int]:
        """Read `length` registers from the current address."""
        return [self._fetch(self._next_address()) for _ in range(length)]

    def _next_address(self) -> int:
        address = self._pointer
        stays_in_its_pair = self.registers[IOCON] & _SEQOP
        self._pointer = address ^ 1 if stays_in_its_pair else (address + 1) % len(self.registers)
        return address

    def _store(self, address: int, value: int) -> None:
        register, port = address & ~1, address & 1
        if register == IOCON:
            if value & _BANK:
                raise NotImplementedError("IOCON.BANK = 1")
            self.registers[IOCON] = self.registers[IOCON + 1] = value & 0xFE
        elif register == GPIO:
            self.registers[OLAT + port] = value
        elif register not in (INTF, INTCAP):
            self.registers[address] = value

    def _fetch(self, address: int) -> int:
        register, port = address & ~1, address & 1
        value = self._port(port) if register == GPIO else self.registers[address]
        if register in (GPIO, INTCAP):
            self.registers[INTF + port] = 0
            self._look_for_changes()
        return value

    def _port(self, port: int) -> int:
        levels, inputs = self.registers[GPPU + port], self.registers[IODIR + port]
        for pin, high in self._driven.items():
            if pin // 8 == port:
                levels = levels & ~(1 << pin % 8) | high << pin % 8
        levels ^= self.registers[IPOL + port]
        return levels & inputs | self.registers[OLAT + port] & ~inputs

    def _look_for_changes(self) -> None:
        """Capture changed inputs, except on a port whose last interrupt has not been read."""
        registers = self.registers
        for port in (0, 1):
            if not registers[INTF + port]:
                levels, fixed = self._port(port), registers[INTCON + port]
                usual = registers[DEFVAL + port] & fixed | self._previous[port] & ~fixed
                watched = registers[GPINTEN + port] & registers[IODIR + port]
                if flags := (levels ^ usual) & watched:
                    registers[INTF + port], registers[INTCAP + port] = flags, levels
                self._previous[port] = levels


class VirtualTray(I2c):
    """A tray on the simulator's I²C bus and interrupt pin. It starts with every cell covered."""

    def __init__(self, simulator: Simulator, sensors: Sequence[int], pin: int) -> None:
        self._simulator, self._sensors, self._pin = simulator, sensors, pin
        self.chips = {_FIRST_ADDRESS + chip: VirtualMcp23017() for chip in (0, 1)}
        self.plugged = True
        self.transfers = 0
        self.open: frozenset[int] = frozenset()
        self._lock = threading.RLock()
        simulator.i2c = self
        self.set_open(())

    def set_open(self, cells: Iterable[int]) -> None:
        """Take the magnets off these cells, and cover all the others. Any thread may call this."""
        with self._lock:
            self.open = frozenset(cells)
            levels: dict[int, dict[int, bool]] = {address: {} for address in self.chips}
            for cell, number in enumerate(self._sensors):
                chip, place = divmod(number, _INPUTS_OF_A_CHIP)
                port, bit = divmod(place, _INPUTS_OF_A_PORT)
                levels.setdefault(_FIRST_ADDRESS + chip, {})[8 * port + bit] = cell in self.open
            for address, expander in self.chips.items():
                expander.drive(levels[address])
            self._drive_line()

    def plug(self, plugged: bool) -> None:
        """Plug or unplug the cable. It carries the chips' power, so they are reset."""
        with self._lock:
            self.plugged = plugged
            for chip in self.chips.values():
                chip.reset()
            self._drive_line()

    def transfer(self, address: int, written: Sequence[int], length: int = 0) -> list[int]:
        """Write to a chip, then read `length` bytes from it."""
        with self._lock:
            self.transfers += 1
            if not self.plugged or address not in self.chips:
                raise OSError(errno.EIO, os.strerror(errno.EIO))
            self.chips[address].write(written)
            answer = self.chips[address].read(length)
            self._drive_line()
            return answer

    def read_i2c_block_data(self, address: int, register: int, length: int) -> list[int]:
        return self.transfer(address, [register], length)

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        self.transfer(address, [register, *data])

    def close(self) -> None:
        """Do nothing: real chips keep their registers when the bus closes."""

    def _drive_line(self) -> None:
        """Set the interrupt line from both INTA pins, which are wired together with a pull-up."""
        levels = {chip.interrupt_pin(0) for chip in self.chips.values()}
        assert levels != {True, False}, "one chip drives the line high while the other pulls it low"
        if self.plugged and False not in levels:
            self._simulator.release(self._pin)
        else:
            self._simulator.press(self._pin)
