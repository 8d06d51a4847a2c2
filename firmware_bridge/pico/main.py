"""Bridge display: a Raspberry Pi Pico and an HD44780 character LCD on a PCF8574 I2C backpack.

Set the LCD's size below, then copy this file to the Pico as main.py. It runs under MicroPython and
listens on USB. docs/builders/serial-display.md describes the frames.
"""

import select
import sys
from binascii import crc32
from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

import micropython
from machine import I2C, Pin

COLUMNS = 16
ROWS = 2
SDA_PIN = 4
SCL_PIN = 5

VERSION = 1
SILENCE_MS = 5000
WAITING = (b"Waiting for Pi", b"J'attends le Pi")
LONGEST_LINE = 2000

# The backpack's outputs. The upper four carry the data.
TEXT, READ, ENABLE, BACKLIGHT = 0x01, 0x02, 0x04, 0x08
COMMAND = 0x00
ADDRESSES = list(range(0x20, 0x28)) + list(range(0x38, 0x40))  # PCF8574, PCF8574A


class Lcd:
    """An HD44780 on a PCF8574 backpack, which may be plugged in at any time."""

    def __init__(self) -> None:
        # At 100 kHz a byte on the bus outlasts the 37 us that the LCD needs for a character.
        self.bus = I2C(0, sda=Pin(SDA_PIN), scl=Pin(SCL_PIN), freq=100_000)
        self.address = 0

    def show(self, rows: "list[bytes] | tuple[bytes, ...]") -> bool:
        """Draw `rows`, cut or padded to the LCD's size. False if the LCD is not there."""
        try:
            # We never raise READ, but the backpack does at power-up: the LCD was reset too.
            if not self.address or self.bus.readfrom(self.address, 1)[0] & READ:
                self.start()
            self.resynchronise()
            for number in range(ROWS):
                row = rows[number] if number < len(rows) else b""
                self.write(COMMAND, bytes([0x80 + (0, 64, COLUMNS, 64 + COLUMNS)[number]]))
                self.write(TEXT, (row + b" " * COLUMNS)[:COLUMNS])
        except OSError:
            self.address = 0
            return False
        return True

    def start(self) -> None:
        """Find the backpack's address, or raise OSError."""
        found = [address for address in self.bus.scan() if address in ADDRESSES]
        if not found:
            raise OSError("no LCD")
        self.address = found[0]
        sleep_ms(50)  # the LCD's own power-up

    def resynchronise(self) -> None:
        """Put the LCD back in step, before each screen, without clearing it.

        After one stray pulse an LCD pairs the wrong halves of every byte, and cannot report that.
        """
        # From any state, even half a byte: three times "8 bits", then "4 bits".
        self.write_nibbles(COMMAND, [3])
        sleep_ms(5)  # that may have completed a slow instruction
        self.write_nibbles(COMMAND, [3, 3, 2])
        # Two lines; on, without a cursor; left to right; not shifted sideways.
        self.write(COMMAND, b"\x28\x0c\x06\x02")
        sleep_ms(3)  # 1.52 ms for the last, but longer on a slow LCD

    def write(self, register: int, data: bytes) -> None:
        """Send bytes as commands or as text."""
        self.write_nibbles(register, [half for byte in data for half in (byte >> 4, byte & 15)])

    def write_nibbles(self, register: int, nibbles: "list[int]") -> None:
        """Clock four-bit values into the LCD."""
        idle = register | BACKLIGHT
        outputs = bytearray([idle])  # the register is chosen before ENABLE rises
        for nibble in nibbles:
            outputs.append(nibble << 4 | idle | ENABLE)
            outputs.append(nibble << 4 | idle)
        self.bus.writeto(self.address, outputs)


def checksum(body: bytes) -> bytes:
    """Return the suffix of a frame with this body."""
    return f"*{crc32(body):08X}".encode()


def unwrap(line: bytes) -> bytes:
    """Return a frame's body, or an empty one if the frame is damaged."""
    body = line[:-9]
    if line[-9:] == checksum(body) and all(32 <= byte <= 126 for byte in body):
        return body
    return b""


def read_screen(body: bytes) -> "list[bytes]":
    """Return the rows of a SHOW frame, or no rows for any other frame."""
    fields = body.split(b" ", 3)
    if len(fields) != 4 or fields[0] != b"SHOW":
        return []
    if not all(field.isdigit() and len(field) <= 3 for field in fields[1:3]):
        return []
    columns, rows, text = int(fields[1]), int(fields[2]), fields[3]
    if not text or len(text) != columns * rows:
        return []
    return [text[start : start + columns] for start in range(0, len(text), columns)]


def announce() -> None:
    """Tell the Pi the protocol's version and the LCD's size."""
    body = f"DISPLAY {VERSION} {COLUMNS} {ROWS}".encode()
    sys.stdout.buffer.write(b"\n" + body + checksum(body) + b"\n")


class Receiver:
    """Reads frames from USB."""

    def __init__(self) -> None:
        self.poller = select.poll()
        self.poller.register(sys.stdin, select.POLLIN)
        self.line = bytearray()

    def receive(self, timeout_ms: int) -> bytes:
        """Take one byte, if it comes in time. Returns the body of the frame that it ends."""
        if not self.poller.poll(timeout_ms):
            return b""
        byte = sys.stdin.buffer.read(1)
        if not byte:
            raise EOFError
        if byte == b"\n":
            line, self.line = bytes(self.line), bytearray()
            return unwrap(line)
        if byte != b"\r" and len(self.line) < LONGEST_LINE:
            self.line.extend(byte)
        return b""


def serve() -> None:
    """Draw each screen that arrives, until a QUIT frame."""
    lcd, receiver = Lcd(), Receiver()
    lcd.show(WAITING)
    announce()
    drawn_at = ticks_ms()
    while True:
        time_left = SILENCE_MS - ticks_diff(ticks_ms(), drawn_at)
        if time_left <= 0:
            lcd.show(WAITING)
            drawn_at = ticks_ms()
            continue
        body = receiver.receive(time_left)
        if body == b"QUIT":
            return
        if body == b"ASK":
            announce()
        elif body:
            rows = read_screen(body)
            if rows and lcd.show(rows):
                drawn_at = ticks_ms()
                announce()


if __name__ == "__main__":
    micropython.kbd_intr(-1)  # or a Ctrl-C in noise would end the program
    try:
        serve()
    finally:
        micropython.kbd_intr(3)
