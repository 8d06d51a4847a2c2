"""A stand-in for spidev 3.6, which logs its transfers in the system tree it is copied into.

test_contract.py holds it to what the real one does.
"""

from pathlib import Path

ROOT = Path(__file__).parents[1]

opened = []


class SpiDev:
    mode = 3  # as another program may have left it
    max_speed_hz = 125_000_000

    def open(self, bus, device):
        node = ROOT / f"dev/spidev{bus}.{device}"
        if not node.stat().st_mode & 0o200:
            raise PermissionError(13, "Permission denied")
        opened.append(self)

    def writebytes2(self, data):
        if self not in opened:
            raise OSError(9, "Bad file descriptor")
        block = min(65535, int((ROOT / "sys/module/spidev/parameters/bufsiz").read_text()))
        with (ROOT / "run/spi-log").open("a") as log:
            for start in range(0, len(data), block):
                log.write(f"{self.max_speed_hz} {bytes(data[start : start + block]).hex()}\n")

    def close(self):
        if self in opened:
            opened.remove(self)
