"""From starting a process on a stand-in Pi to its first lit frame, and its peak memory."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hardware.ws2812 import ONE
from harness.command import ON_A_STAND_IN_PI, piped
from harness.stand_in_pi import StandInPi
from tools.benchmarks.report import compare, peak_megabytes

ROUNDS = 11
SECONDS_TO_SETTLE = 2


def launch(board, command):
    """Milliseconds, and the megabytes that it has reached once it waits for a player."""
    board.write("run/spi-log", "")
    environment = board.env()
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    folder = tempfile.mkdtemp(dir=board.root)  # lgpio leaves a file where it is imported.
    began = time.perf_counter()
    with subprocess.Popen(command, env=environment, cwd=folder, stderr=subprocess.PIPE) as process:
        while not any(ONE in data for _, data in board.transfers()):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.001)
        milliseconds = 1000 * (time.perf_counter() - began)
        time.sleep(SECONDS_TO_SETTLE)
        peak = peak_megabytes(process.pid)
        process.kill()
    return milliseconds, peak


def main():
    with tempfile.TemporaryDirectory() as folder, StandInPi(Path(folder) / "pi") as board:
        piped("play", "sirene", "--seed", 1, "--data", folder, lines=["go"] * 20)
        (settings := Path(folder, "settings.toml")).write_text("sound.speech = false")
        commands = (
            [*ON_A_STAND_IN_PI, board.root, "--data", folder, "--config", settings],
            [sys.executable, Path(__file__).with_name("baseline.py")],
        )
        _warm_up, *rounds = ([launch(board, each) for each in commands] for _ in range(ROUNDS + 1))
    ours, theirs = (
        [*map(statistics.median, zip(*runs, strict=True))] for runs in zip(*rounds, strict=True)
    )
    print(f"Launch, resuming La Petite Sirène without sound / the baseline (median of {ROUNDS})")
    compare("to the first lit frame", ours[0], theirs[0], "ms")
    compare("peak memory", ours[1], theirs[1], "MB")
