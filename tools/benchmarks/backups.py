"""Backing up and restoring a long history, while moves are played and saved."""

import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from companion.backup import restore_backup, write_backup
from companion.saves.files import FILE_NAME, SPARE_NAME
from harness.rig import Rig
from tools.benchmarks.report import compare, peak_megabytes
from tools.benchmarks.saves import fill, mover

SECONDS_A_MOVE = 0.1


def during_play(rig, job):
    """Run `job` on another thread. Return its seconds, and the milliseconds of each move."""
    move, moves = mover(rig, 1), []
    with ThreadPoolExecutor(1) as thread:
        began = time.perf_counter()
        ended = thread.submit(lambda: (job(), time.perf_counter())[1])
        while not ended.done():
            before = time.perf_counter()
            move()
            moves.append(1000 * (time.perf_counter() - before))
            assert rig.store.all_saved
            time.sleep(SECONDS_A_MOVE)
    return ended.result() - began, moves


def move_to_a_new_box(folder, games):
    """Return the seconds of each job, and print the rest. It needs a process of its own."""
    with tempfile.TemporaryFile(dir=folder) as file:
        with Rig(data=folder / "old") as rig:
            store, settings = rig.store, rig.app.settings
            jobs = {"backup": during_play(rig, lambda: write_backup(file, store, settings))}
            jobs["spare copy"] = during_play(rig, store.update_spare)
        with Rig(data=folder / "new") as rig:
            store, settings = rig.store, rig.app.settings
            jobs["restore"] = during_play(rig, lambda: restore_backup(file, store, settings))
            with closing(store.snapshot()) as copy:
                assert copy.number("sum(status = 'won')") == games
    peak = peak_megabytes()
    sizes = [(folder / "old" / name).stat().st_size / 1e6 for name in (FILE_NAME, SPARE_NAME)]
    print(f"  {games:,} games: file {sizes[0]:.1f} MB, spare {sizes[1]:.1f} MB", end=", ")
    print(f"peak memory {peak:.0f} MB  (at most 150: {'met' if peak <= 150 else 'MISSED'})")
    for name, (seconds, moves) in jobs.items():
        times = f"median {statistics.median(moves):.0f} ms, slowest {max(moves):.0f} ms"
        print(f"    {name:<11}{seconds:6.2f} s; {len(moves)} moves meanwhile, {times}", flush=True)
    return {name: seconds for name, (seconds, _) in jobs.items()}


def main():
    print("Backups, with a move every 0.1 s", flush=True)
    seconds = {}
    for games in (1000, 10_000):
        with (
            tempfile.TemporaryDirectory() as name,
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
        ):
            fill(Path(name) / "old", games, different=100)
            seconds[games] = process.submit(move_to_a_new_box, Path(name), games).result()
    for job in ("backup", "restore"):
        times = seconds[10_000][job], seconds[1000][job]
        compare(f"{job} of 10,000 games / 1,000", *times, "s", at_most=12)
