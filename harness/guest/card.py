"""An SD card: one file with two partitions, in a folder that also takes the logs of its boots."""

import struct
import subprocess

SECTOR = 512
BOOT_START, ROOT_START = 8 << 20, 520 << 20
_LOG_ENTRY = struct.Struct("<QQQQ")  # first sector, sectors, flags, and the length of a mark


class Card:
    def __init__(self, folder):
        self.folder, self.image = folder, folder / "card.img"
        self.boot = f"{self.image}@@{BOOT_START}"
        """The boot partition, as mtools names it."""
        self.write_log = folder / "writes.log"
        """Each write to the card since power came on, in the format of dm-log-writes."""

    def copy_to(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        copy_sparsely(self.image, folder / self.image.name)
        return Card(folder)

    def boot_file(self, name):
        return read_file(self.boot, name)

    def put_boot_file(self, name, content):
        """Write a file to the boot partition, as another computer would."""
        command = ["mcopy", "-o", "-i", self.boot, "-", f"::{name}"]
        subprocess.run(command, input=content, check=True)

    def copy_boot_partition(self, target):
        span = [f"skip={BOOT_START >> 20}", f"count={(ROOT_START - BOOT_START) >> 20}"]
        command = ["dd", f"if={self.image}", f"of={target}", "bs=1M", *span, "conv=sparse"]
        subprocess.run([*command, "status=none"], check=True)
        return target

    def boot_sectors_written(self):
        """In order, each as its end in the log, its place in the boot partition, and its bytes."""
        log, at = self.write_log.read_bytes(), SECTOR
        while at + SECTOR <= len(log):
            first, count, _flags, _ = _LOG_ENTRY.unpack_from(log, at)
            at += SECTOR
            for offset in range(first * SECTOR, (first + count) * SECTOR, SECTOR):
                if BOOT_START <= offset < ROOT_START:
                    yield at + SECTOR, offset - BOOT_START, log[at : at + SECTOR]
                at += SECTOR


def copy_sparsely(source, target):
    subprocess.run(["cp", "--sparse=always", source, target], check=True)


def read_file(partition, name):
    """From a FAT partition, as another computer would. None if it is missing or cannot be read."""
    reading = subprocess.run(["mtype", "-i", partition, f"::{name}"], capture_output=True)
    return None if reading.returncode or reading.stderr else reading.stdout
