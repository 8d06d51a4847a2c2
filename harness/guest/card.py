"""An SD card: one file with two partitions, in a folder that also takes the logs of its boots."""

import struct
import subprocess

SECTOR = 512
BOOT_START, ROOT_START = 8 << 20, 520 << 20
_LOG_ENTRY = struct.Struct("<QQQQ")  # first sector, sectors, flags, and the length of a mark
_DISCARD, _BLOCK = 4, 4096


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

    def logged(self):
        """How far the log has got, which names this moment."""
        return self.write_log.stat().st_size

    def writes(self):
        """In order, each as its end in the log, its place on the card, and its bytes."""
        log, at = self.write_log.read_bytes(), SECTOR
        while at + SECTOR <= len(log):
            first, count, flags, _ = _LOG_ENTRY.unpack_from(log, at)
            start = at + SECTOR
            at = start if flags & _DISCARD else start + count * SECTOR
            if start < at <= len(log):
                yield at, first * SECTOR, log[start:at]

    def boot_sectors_written(self):
        """Like `writes`, but one sector at a time, and with places in the boot partition."""
        for end, offset, data in self.writes():
            if BOOT_START <= offset < ROOT_START:
                for at in range(0, len(data), SECTOR):
                    sector = data[at : at + SECTOR]
                    yield end - len(data) + at + SECTOR, offset - BOOT_START + at, sector

    def files_written(self, since):
        """The files that now hold a block that was written. The boot partition counts as one."""
        blocks, names = set(), set()
        for end, offset, data in self.writes():
            if end > since and offset < ROOT_START:
                names.add("/boot/firmware")
            elif end > since:
                first = offset - ROOT_START
                blocks |= {at // _BLOCK for at in range(first, first + len(data), SECTOR)}
        inodes = {inode for _, inode in self._debugfs("icheck", blocks) if inode.isdigit()}
        return names | {name.replace("//", "/") for _, name in self._debugfs("ncheck", inodes)}

    def _debugfs(self, request, numbers):
        words = " ".join([request, *map(str, numbers)])
        command = ["/usr/sbin/debugfs", "-c", "-R", words, f"{self.image}?offset={ROOT_START}"]
        table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return [line.split("\t") for line in table.splitlines()[1:]]

    def replay(self, writes, until):
        """Make this copy of an unused card what a power cut at that moment would have left."""
        with self.image.open("r+b") as image:
            for end, offset, data in writes:
                if end <= until:
                    image.seek(offset)
                    image.write(data)


def copy_sparsely(source, target):
    subprocess.run(["cp", "--sparse=always", source, target], check=True)


def read_file(partition, name):
    """From a FAT partition, as another computer would. None if it is missing or cannot be read."""
    reading = subprocess.run(["mtype", "-i", partition, f"::{name}"], capture_output=True)
    return None if reading.returncode or reading.stderr else reading.stdout
