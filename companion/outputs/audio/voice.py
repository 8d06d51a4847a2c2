"""Turns text into samples, with SVOX Pico or else espeak-ng."""

import logging
import os
import shutil
import subprocess
import tempfile
import unicodedata
import wave
from array import array
from collections.abc import Callable
from concurrent.futures import Executor, Future
from pathlib import Path

from companion.outputs.audio.sounds import RATE, Samples

PICO, ESPEAK = "pico2wave", "espeak-ng"
SPEECH_PEAK = 28_000
TIMEOUT = 10.0
"""Seconds after which a speech program is taken to have hung."""
CACHE_SAMPLES = 60 * RATE
"""A minute of speech, which takes 2 MB."""

_PICO_VOICES = {"en": "en-US", "fr": "fr-FR"}
_LONGEST_TEXT = 300
_SILENCE = 100
_MARGIN = RATE // 50
_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
"""Pico writes only to files, and a Pi's card may be full."""

log = logging.getLogger(__name__)


def installed_programs() -> list[str]:
    """List the speech programs that are installed, best first."""
    return [program for program in (PICO, ESPEAK) if shutil.which(program)]


def plain_text(text: str) -> str:
    """Remove what a speech program would obey: <tags>, [[phonemes]] and control characters.

    One of Pico's tags writes a file, and names and board files come from users.
    """
    text = unicodedata.normalize("NFKC", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    letters = (letter if letter.isprintable() and letter not in "<>[]" else " " for letter in text)
    return "".join(letters)[:_LONGEST_TEXT]


class Voice:
    """Synthesises sentences, and caches the most recently used. For one thread at a time."""

    def __init__(self) -> None:
        self.failures: dict[str, str] = {}
        """Each program that has failed, with its first reason."""
        self._cache: dict[tuple[str, str], Samples] = {}

    def synthesise(self, text: str, language: str) -> Samples:
        """Return the sentence with no silence around it, or nothing if no program can say it."""
        if samples := self._cache.pop((text, language), None) or self._try_each(text, language):
            self._cache[text, language] = samples
        while sum(map(len, self._cache.values())) > CACHE_SAMPLES:
            del self._cache[next(iter(self._cache))]
        return samples

    def run_on(self, executor: Executor) -> Callable[[str, str], Future[Samples]]:
        """Return a version of `synthesise` that runs on the executor's single thread."""
        return lambda text, language: executor.submit(self.synthesise, text, language)

    def _try_each(self, text: str, language: str) -> Samples:
        for program in installed_programs():
            try:
                return _trim_and_level(_run(program, plain_text(text), language))
            except (OSError, EOFError, subprocess.SubprocessError, wave.Error) as error:
                if program not in self.failures:
                    self.failures[program] = str(error)
                    log.warning("%s failed: %s", program, error)
        return ()


def _run(program: str, text: str, language: str) -> Samples:
    options = {
        PICO: ["-l", _PICO_VOICES[language]],
        ESPEAK: ["-v", language, "-s", "150", "-b", "1", "--stdin"],
    }
    with tempfile.TemporaryDirectory(dir=_IN_MEMORY) as folder:
        file = str(Path(folder, "speech.wav"))
        subprocess.run(
            [program, "-w", file, *options[program]],
            input=f"{text}\n".encode(),  # Some versions of espeak-ng drop the last byte.
            capture_output=True,
            check=True,
            timeout=TIMEOUT,
        )
        with wave.open(file) as sound:
            samples = array("h", sound.readframes(sound.getnframes()))
            return _resample(samples, sound.getframerate())


def _resample(samples: Samples, rate: int) -> Samples:
    """Convert from `rate` to `RATE`, by linear interpolation."""
    if rate == RATE:
        return samples
    places = (divmod(at, RATE) for at in range(0, (len(samples) - 1) * RATE, rate))
    return array("h", (samples[i] + (samples[i + 1] - samples[i]) * f // RATE for i, f in places))


def _trim_and_level(samples: Samples) -> Samples:
    """Cut the silence from both ends, and bring the loudest sample to `SPEECH_PEAK`."""
    peak = max(map(abs, samples), default=0)
    if peak <= _SILENCE:
        return ()
    first, from_the_end = (
        next(at for at, sample in enumerate(each) if abs(sample) > _SILENCE)
        for each in (samples, reversed(samples))
    )
    spoken = samples[max(first - _MARGIN, 0) : len(samples) - from_the_end + _MARGIN]
    return array("h", (sample * SPEECH_PEAK // peak for sample in spoken))
