"""The boot partition as a power cut would leave it, rebuilt from the log of writes to it."""

import os
import shutil
import subprocess
import threading
from contextlib import contextmanager

from harness.guest.card import copy_sparsely, read_file

BOOT_FILES = ("config.txt", "cmdline.txt")
BACKUPS = tuple(f"{name}.before-companion" for name in BOOT_FILES)
MISSING = "missing"


def contents(partition):
    """Each file's bytes; None if it is listed but cannot be read."""
    listing = subprocess.run(["mdir", "-b", "-i", partition], capture_output=True, text=True)
    listed = {name.removeprefix("::/") for name in listing.stdout.splitlines()}
    return {
        name: read_file(partition, name) if name in listed else MISSING
        for name in (*BOOT_FILES, *BACKUPS)
    }


def after_each_sector(card, partition, since=0):
    """Replay the log on `partition`, a copy from when the log had the length `since`.

    Yields, for each sector, its place in the log, and the files before and after the repair.

    The firmware reads the partition as it is. Linux then runs fsck on it, which may cut a file.
    """
    repaired = partition.with_name("repaired.img")
    fsck = shutil.which("fsck.vfat", path=f"{os.environ['PATH']}:/usr/sbin")
    yield 0, [contents(partition)]
    for place_in_log, offset, sector in card.boot_sectors_written():
        if place_in_log <= since:
            continue
        with partition.open("r+b") as file:
            file.seek(offset)
            file.write(sector)
        copy_sparsely(partition, repaired)
        subprocess.run([fsck, "-y", repaired], capture_output=True)
        yield place_in_log, [contents(partition), contents(repaired)]


@contextmanager
def noting_moments(card):
    """Gives a list, which gains the length of the log ten times a second."""
    moments, done = [], threading.Event()

    def note():
        while not done.wait(0.1):
            moments.append(card.write_log.stat().st_size)

    watcher = threading.Thread(target=note)
    watcher.start()
    try:
        yield moments
    finally:
        done.set()
        watcher.join()
