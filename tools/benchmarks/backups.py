"""Backing up and restoring a long history, while moves are played and saved."""

import gzip
import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from zipfile import ZIP_STORED

from companion.backup import restore_backup, write_backup
from companion.errors import UserError
from companion.saves.copies import FILE_NAME, OLD_SPARE_NAME, spares_in
from companion.saves.record import Record
from harness.backups import tarred, zipped
from harness.rig import Rig
from tools.benchmarks.report import compare, peak_megabytes
from tools.benchmarks.saves import fill, mover

SECONDS_A_MOVE = 0.1

MB = 1024**2


def spare(records, content):
    return b"".join(
        Record(id=str(number), revisions={}).with_content(content).packed
        for number in range(records)
    )


PAST_A_LIMIT = {
    "1,500 boards": lambda: zipped({f"boards/{number}.toml": "" for number in range(1500)}),
    "500,000 files": lambda: zipped({str(number): "" for number in range(500_000)}, ZIP_STORED),
    "5,000 files in a tar": lambda: tarred({str(number): b"" for number in range(5000)}),
    "400 MB": lambda: zipped({FILE_NAME: bytes(400 * MB)}),
    "a name of 200 MB in a tar": lambda: tarred({"a" * 200 * MB: b""}),
    "100 MB of boards": lambda: zipped({"a.toml": bytes(100 * MB)}),
    "a spare of 0.3.0 with 400 MB": lambda: zipped(
        {OLD_SPARE_NAME: gzip.compress(bytes(400 * MB))}
    ),
    "a spare with 400 MB": lambda: zipped({"spare-1-a.jsonl.gz": spare(400, "a" * MB)}),
    "a record of 400 MB": lambda: zipped({"spare-1-a.jsonl.gz": spare(1, "a" * 400 * MB)}),
    "200,000 records": lambda: zipped({"spare-1-a.jsonl.gz": spare(200_000, 1)}),
}


def refuse(folder):
    """Return the seconds of CPU and the peak megabytes. It needs a process of its own."""
    with Rig(data=folder / "data") as rig, (folder / "backup").open("rb") as file:
        began = time.process_time()
        try:
            restore_backup(file, rig.store, rig.app.settings)
        except UserError as error:
            if "not a backup" in error.message.template:
                raise
            return time.process_time() - began, peak_megabytes()
    raise AssertionError("it was restored")


def during_play(rig, job):
    """Run `job` on another thread. Return its seconds of CPU, and the milliseconds of each move."""
    move, moves = mover(rig, 1), []
    with ThreadPoolExecutor(1) as thread:
        ended = thread.submit(lambda: (job(), time.thread_time())[1])
        while not ended.done():
            before = time.perf_counter()
            move()
            moves.append(1000 * (time.perf_counter() - before))
            assert rig.store.all_saved
            time.sleep(SECONDS_A_MOVE)
    return ended.result(), moves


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
            assert len(store.snapshot().wins()) == games
    peak = peak_megabytes()
    sizes = [
        each.stat().st_size / 1e6
        for each in (folder / "old" / FILE_NAME, *spares_in(folder / "old"))
    ]
    print(f"  {games:,} games: file {sizes[0]:.1f} MB, spare {sizes[1]:.1f} MB", end=", ")
    print(f"peak memory {peak:.0f} MB")
    for name, (seconds, moves) in jobs.items():
        times = f"median {statistics.median(moves):.0f} ms, slowest {max(moves):.0f} ms"
        print(
            f"    {name:<11}{seconds:6.2f} s of CPU; {len(moves)} moves meanwhile, {times}",
            flush=True,
        )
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
        compare(f"{job} of 10,000 games / 1,000", *times, "s")
    print("Refusals, each in a new process", flush=True)
    for what, make in PAST_A_LIMIT.items():
        with tempfile.TemporaryDirectory() as name:
            (Path(name) / "backup").write_bytes(make())
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                took, peak = process.submit(refuse, Path(name)).result()
        print(f"  {what:<34}{took:5.2f} s of CPU {peak:4.0f} MB")
