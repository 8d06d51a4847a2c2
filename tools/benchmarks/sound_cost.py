"""The memory that sound adds to a box, and the processor time that it takes during sleep."""

import os
import resource
import subprocess
import time
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from companion.view.moment import Cue, Sentence
from companion.words.message import verbatim
from harness.rig import Rig
from tools.benchmarks.report import peak_megabytes

SENTENCES, SECONDS = 80, 5


def children():
    lists = Path("/proc/self/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]


def peak_of_pico():
    """Its own peak: the rusage of a child also counts the process that started it."""
    command = ["pico2wave", "-l", "fr-FR", "-w", f"/dev/shm/{os.getpid()}.wav", "Bonjour ! " * 30]
    peak = 0
    with subprocess.Popen(command) as pico:
        while so_far := peak_megabytes(pico.pid):
            peak = so_far
    Path(command[4]).unlink()
    return peak


def main():
    os.environ["ALSA_CONFIG_PATH"] = str(Path(__file__).with_name("no_speaker.conf"))
    with Rig(lang="fr") as rig:
        moment, before = rig.start("sirene").moment, peak_megabytes()
        from companion.outputs.audio.output import SpeakerOutput  # Its modules count too.

        speaker = SpeakerOutput(
            rig.app.settings, rig.app.options.root, lambda *_: None, has_piezo=False
        )
        rig.enter_context(closing(speaker))
        for number in range(SENTENCES):  # They overfill the cache.
            sentence = verbatim(f"Mathilde a trouvé {number} symboles")
            speaker.show(
                replace(moment, cue=Cue("good"), speech=(Sentence(number + 1, sentence),)), 0
            )
            time.sleep(0.2)
        time.sleep(SECONDS)
        (aplay,) = children()
        parts = {
            "the box": peak_megabytes() - before,
            "aplay": peak_megabytes(aplay),
            "Pico": peak_of_pico(),
        }
        print(
            f"Sound adds {sum(parts.values()):.1f} MB of peak resident memory:",
            end=" ",
        )
        print(", ".join(f"{name} {size:.1f}" for name, size in parts.items()))
        speaker.show(replace(moment, cue=Cue(), speech=(), asleep=True), 0)
        time.sleep(1)
        began, switches = time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw
        time.sleep(SECONDS)
        used = time.process_time() - began
        wakes = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw - switches - 1  # Less this sleep.
        print(f"In {SECONDS} s of sleep: {1000 * used:.1f} ms of processor time,", end=" ")
        print(f"{wakes} wake-ups, {len(children())} helper programs")
