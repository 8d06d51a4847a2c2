"""Models of what each LCD does with bytes, after the makers' firmware and datasheets."""

# Microseconds. The HD44780's are those of its slowest oscillator, 190 kHz for the usual 270.
I2C_BYTE = 90  # nine clocks at 100 kHz
POWER_UP, FIRST_INSTRUCTION, CLEAR_OR_HOME, INSTRUCTION = 40_000, 4100, 2160, 53


def glyph(code):
    """What the HD44780's usual character ROM (A00) draws, as far as Latin text goes."""
    oddities = {0x5C: "¥", 0x7E: "→", 0x7F: "←"}
    return oddities.get(code, chr(code) if 0x20 <= code < 0x80 else "\N{REPLACEMENT CHARACTER}")


class SerialLcd:
    """A grid with a cursor. `faults` lists the commands that no screen should need."""

    def __init__(self, size):
        self.columns, self.rows = size
        self.faults = []
        self.clear()
        self._parser = self.parse()
        next(self._parser)

    def feed(self, data):
        for byte in data:
            self._parser.send(byte)

    def lines(self):
        text = "".join(self.cells)
        return [text[start : start + self.columns] for start in range(0, len(text), self.columns)]

    def clear(self):
        self.cells = [" "] * (self.columns * self.rows)
        self.cursor = 0

    def move(self, column, row):
        self.cursor = (row * self.columns + column) % len(self.cells)

    def put(self, byte):
        if byte < 0x20:
            self.faults.append(bytes([byte]))
        self.cells[self.cursor] = glyph(byte)
        self.cursor = (self.cursor + 1) % len(self.cells)


class OpenLcd(SerialLcd):
    def parse(self):
        while True:
            byte = yield
            if byte not in (0x7C, 0xFE):
                self.put(byte)
                continue
            argument = yield
            if (byte, argument) == (0x7C, 0x2D):
                self.clear()
            elif byte == 0xFE and argument & 0x80:
                bank, offset = divmod(argument & 0x7F, 64)
                self.move(offset % 20, bank + 2 * (offset // 20))
            else:
                self.faults.append(bytes([byte, argument]))


class MatrixOrbital(SerialLcd):
    scrolls = True
    eeprom_writes = 0

    def parse(self):
        while True:
            byte = yield
            if byte != 0xFE:
                self.put(byte)
                if self.cursor == 0 and self.scrolls:
                    self.cells = self.cells[self.columns :] + [" "] * self.columns
                    self.move(0, self.rows - 1)
                continue
            command = yield
            if command == 0x58:
                self.clear()
            elif command == 0x52:
                self.scrolls = False
                self.eeprom_writes += 1
            elif command == 0x47:
                column = yield
                row = yield
                self.move(column - 1, row - 1)
            else:
                self.faults.append(bytes([byte, command]))


class Backpack:
    """A PCF8574 wired to an HD44780: P0 RS, P1 R/W, P2 E, P3 backlight, P4 to P7 data."""

    def __init__(self, size, address=0x27):
        self.columns, self.rows = size
        self.starts = (0x00, 0x40, self.columns, 0x40 + self.columns)[: self.rows]
        self.address = address
        self.connected = True
        self.faults = []
        self.power_up()

    def power_up(self):
        self.pins = 0xFF
        self.memory = [0x20] * 128
        self.counter, self.step = 0, 1
        self.eight_bits, self.two_lines, self.on = True, False, False
        self.half, self.shift = None, 0
        self.busy_for, self.instructed = POWER_UP, False

    def wait(self, microseconds):
        self.busy_for -= microseconds

    def lines(self):
        if not (self.on and self.two_lines and self.pins & 0x08):
            return [" " * self.columns] * self.rows
        memory = self.memory[self.shift :] + self.memory[: self.shift]
        return ["".join(map(glyph, memory[at : at + self.columns])) for at in self.starts]

    def stray_pulse(self, is_text, nibble):
        self.busy_for = 0
        self._latch(is_text, nibble)

    def wrote_last_cell(self):
        return self.pins & 0x01 and self.counter == self.starts[-1] + self.columns

    def transfer(self, kind, address, data):
        """The bytes that the bus gives back, or None if nothing acknowledges."""
        if kind == "scan":
            return bytes([self.address] if self.connected else [])
        if not self.connected or address != self.address:
            return None
        if kind == "read":
            return bytes([self.pins]) * len(data)
        self.wait(I2C_BYTE)  # the address
        for pins in data:
            self.wait(I2C_BYTE)
            self._set(pins)
        return b""

    def _set(self, pins):
        before, self.pins = self.pins, pins
        if pins & 0x04 and not before & 0x04 and (before ^ pins) & 0x03:
            self.faults.append("RS or R/W changed as E rose")
        if before & 0x04 and not pins & 0x04 and not before & 0x02:  # a write, latched as E falls
            if (before ^ pins) & 0xF3:
                self.faults.append("the data changed as E fell")
            self._latch(before & 0x01, before >> 4)

    def _latch(self, is_text, nibble):
        if self.busy_for > 0:
            self.faults.append(f"written {self.busy_for} microseconds too soon")
        if self.eight_bits:
            self._execute(is_text, nibble << 4 | 0x0F)  # the four unwired pins are pulled up
        elif self.half is None:
            self.half = nibble
        else:
            byte, self.half = self.half << 4 | nibble, None
            self._execute(is_text, byte)

    def _execute(self, is_text, byte):
        self.busy_for = CLEAR_OR_HOME if not is_text and byte < 4 else INSTRUCTION
        if not self.instructed:
            self.busy_for, self.instructed = FIRST_INSTRUCTION, True
        if is_text:
            self.memory[self.counter] = byte
            self.counter = (self.counter + self.step) % 128
        elif byte & 0x80:
            self.counter = byte & 0x7F
        elif byte >> 5 == 1:
            self.eight_bits, self.two_lines = bool(byte & 0x10), bool(byte & 0x08)
        elif byte >> 3 == 3:
            self.shift += -1 if byte & 0x04 else 1
        elif byte >> 3 == 1:
            self.on = bool(byte & 0x04)
        elif byte >> 2 == 1:
            self.step = 1 if byte & 0x02 else -1
        elif byte >> 1 == 1:
            self.counter = self.shift = 0
        elif byte == 0x01:
            self.memory, self.counter, self.step, self.shift = [0x20] * 128, 0, 1, 0
        else:
            self.faults.append(f"instruction {byte:#04x}")
