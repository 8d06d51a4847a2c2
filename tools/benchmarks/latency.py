"""From a press on a mock pin to the write on the bus, in real time."""

import itertools
import logging
import os
import statistics
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from companion.config.schema import Display
from companion.outputs.audio import alsa, voice
from companion.outputs.audio.output import SpeakerOutput
from companion.outputs.serial_display import SerialDisplay
from companion.table.inputs import Stop
from companion.table.loop import RealClock
from companion.view.moment import Cue, Sentence
from companion.web.server import WebView
from companion.words.message import verbatim
from hardware.simulator import Simulator
from harness.rig import ENGLISH, Rig
from tools.benchmarks import baseline
from tools.benchmarks.report import compare

ROUNDS, PRESSES = 5, 100
SECONDS_APART = 0.1
"""Any faster, and the guard against flashes would hold frames back."""
BROWSERS = """
import sys, threading, urllib.request
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
for stream in [direct.open(sys.argv[1] + "events") for _ in range(8)]:
    threading.Thread(target=lambda stream: sum(map(len, stream)), args=[stream]).start()
print("reading", flush=True)
"""


def milliseconds(simulator, pins):
    writes, delays = [], []
    simulator.bus.on_write = lambda _: writes.append(time.perf_counter())
    for pin in itertools.islice(itertools.cycle(pins), PRESSES):
        writes.clear()
        pressed = time.perf_counter()
        simulator.press(pin)
        time.sleep(SECONDS_APART / 2)
        while not writes:
            time.sleep(SECONDS_APART / 2)
        delays.append(1000 * (writes[0] - pressed))
        simulator.release(pin)
        time.sleep(SECONDS_APART / 2)
    return delays


def of_the_baseline():
    with closing(Simulator()) as simulator, baseline.wire_up(simulator.pin_factory, simulator.bus):
        return milliseconds(simulator, [17])


def of_the_table(*, loaded):
    with Rig(clock=RealClock()) as rig:
        if loaded:
            rig.enter_context(every_slow_output(rig))
        rig.start("trap").pick("c3")
        loop = threading.Thread(target=rig.loop.run)
        loop.start()
        rig.callback(loop.join)
        rig.callback(rig.loop.inbox.put, Stop())
        # From c2, each of these moves the cursor, and no button comes again within its bounce time.
        arrows = ("left", "down", "right", "up")
        return milliseconds(rig.simulator, [rig.buttons.pins[arrow] for arrow in arrows])


@contextmanager
def every_slow_output(rig):
    with ExitStack() as stack:
        display = SerialDisplay(stack.enter_context(stalled_port()), Display(), ENGLISH)
        speaker = SpeakerOutput(
            rig.app.settings, rig.app.options.root, lambda *_: None, has_piezo=False
        )
        web = WebView("127.0.0.1:0", submit=rig.loop.inbox.put, translate=ENGLISH, key_file=None)
        rig.loop.outputs += [
            Chatter(stack.enter_context(closing(speaker))),
            stack.enter_context(closing(display)),
            stack.enter_context(closing(web)),
        ]
        command = [sys.executable, "-c", BROWSERS, web.link]
        browsers = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(browsers.kill)
        assert browsers.stdout.readline() == b"reading\n"
        yield


class Chatter:
    """A cursor on the board says nothing, so this adds a new sentence every second."""

    def __init__(self, speaker):
        self._speaker, self._due = speaker, 0

    def show(self, moment, now):
        if now >= self._due:
            moment = replace(moment, cue=Cue("good"))
            self._speech = (Sentence(round(now), verbatim(f"Move {now % 1000:.0f}")),)
            self._due = now + 1
        self._speaker.show(replace(moment, speech=self._speech), now)


@contextmanager
def stalled_port():
    far, near = os.openpty()
    os.set_blocking(near, False)
    with suppress(BlockingIOError):
        while os.write(near, bytes(64)):
            pass
    try:
        yield os.ttyname(near)
    finally:
        os.close(far)
        os.close(near)


def main():
    if not (alsa.installed() and voice.installed_programs()):
        raise SystemExit("This benchmark needs aplay and a speech program.")
    os.environ["ALSA_CONFIG_PATH"] = str(Path(__file__).with_name("no_speaker.conf"))
    logging.disable(logging.WARNING)
    base, alone, loaded = [], [], []
    for _ in range(ROUNDS):  # In turns, so that a change in the machine's load touches all three.
        base += of_the_baseline()
        alone += of_the_table(loaded=False)
        loaded += of_the_table(loaded=True)
    median = statistics.median
    print(f"Press to write for a cursor move (median of {len(alone)}, {SECONDS_APART} s apart)")
    compare("the table / the baseline", median(alone), median(base), "ms")
    compare("with slow outputs / without", median(loaded), median(alone), "ms")
    tails = (statistics.quantiles(each, n=100)[-1] for each in (loaded, alone, base))
    print("  99th percentile: {:.2f} ms with, {:.2f} without, {:.2f} baseline".format(*tails))
