"""Processor time for a spinner's frame, and what happens while the table waits."""

import tempfile
import time
from itertools import pairwise
from pathlib import Path

from companion.table.idle_timers import SLEEP_AFTER
from companion.table.loop import VirtualClock
from harness.rig import Rig
from tools.benchmarks.report import compare

SPINS, SLOWER, FRAME_MILLISECONDS = 100, 10, 1000 / 30


def spinning():
    """Everything that the loop does counts: drawing the lot, the piezo, waking up."""
    with Rig() as rig:
        rig.start("spinner")
        writes, began = rig.simulator.bus.writes, time.process_time()
        for _ in range(SPINS):
            rig.press("go")
        each = 1000 * (time.process_time() - began) / (rig.simulator.bus.writes - writes)
    print(f"Processor time for a spinner's frame (mean over {SPINS} spins)")
    compare("ten times it / a frame at 30 Hz", SLOWER * each, FRAME_MILLISECONDS, "ms")


class CountingClock(VirtualClock):
    waits = 0

    def wait(self, inbox, until):
        self.waits += 1
        return super().wait(inbox, until)


def waiting(name, open_table):
    with (
        tempfile.TemporaryDirectory() as folder,
        Rig(data=Path(folder), clock=CountingClock()) as rig,
    ):
        open_table(rig)

        def files():
            return {(path, path.stat().st_mtime_ns) for path in Path(folder).iterdir()}

        frames, before, rig.clock.waits = [], files(), 0
        rig.simulator.bus.on_write = frames.append
        rig.wait(SLEEP_AFTER)
        awake, rig.clock.waits = rig.clock.waits - 1, 0  # The last wait of each is our own.
        rig.wait(3600)
        print(
            f"  {name:<18}{awake:5} wake-ups, {len(frames):4} frames,"
            f" {sum(a == b for a, b in pairwise(frames))} unchanged,"
            f" {len(files() - before)} files written;"
            f" asleep for an hour, {rig.clock.waits - 1} wake-ups"
        )


def main():
    spinning()
    print("Ten minutes of waiting for a player")
    waiting("the menu", Rig.resume)
    waiting("Trap Surprise", lambda rig: rig.start("trap").pick("c3"))
    waiting("La Petite Sirène", lambda rig: rig.start("sirene"))
