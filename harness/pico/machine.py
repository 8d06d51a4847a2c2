"""The part of a Pico's `machine` module that desktop MicroPython lacks.

Each I2C transfer goes as a line to the model in lcd.py, over the socket that I2C_SOCKET numbers.
The line also says for how many microseconds the bus was idle before it.
"""

import os
from binascii import hexlify, unhexlify
from time import ticks_diff, ticks_us


class Pin:
    def __init__(self, number):
        self.number = number


class I2C:
    def __init__(self, bus, *, sda, scl, freq):
        if (sda.number % 4, scl.number % 4) != (2 * bus, 2 * bus + 1):  # the RP2040's pin table
            raise ValueError("bad pin")
        if freq > 100_000:
            raise ValueError("too fast for a PCF8574")
        self.wire = open(int(os.getenv("I2C_SOCKET")), "r+b")  # noqa: PTH123, SIM115
        self.idle_since = ticks_us()

    def scan(self):
        return list(self.transfer("scan", 0, b""))

    def readfrom(self, address, count):
        return self.transfer("read", address, bytes(count))

    def writeto(self, address, data):
        self.transfer("write", address, data)

    def transfer(self, kind, address, data):
        idle = ticks_diff(ticks_us(), self.idle_since)
        self.wire.write(f"{idle},{kind},{address},{hexlify(data).decode()}\n".encode())
        answer = self.wire.readline().strip()
        self.idle_since = ticks_us()
        if answer == b"NAK":
            raise OSError(5)
        return unhexlify(answer)
