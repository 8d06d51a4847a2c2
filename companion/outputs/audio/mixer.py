"""Decides what is heard when, and mixes it. It does no I/O, so live sound and recordings agree.

A tune starts at once, in place of the last. A sentence waits for the tune to end, and is never
cut short; a tune that starts during one is played quietly. Speech keeps up with the game by
dropping the sentences that still wait when newer ones come, unless their cue says to keep them.
"""

import io
import threading
import wave
from array import array
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from itertools import zip_longest
from typing import NamedTuple

from companion.outputs.audio.sounds import RATE, Samples, tune_samples
from companion.outputs.audio.voice import Voice
from companion.view.moment import Cue, Moment, Status
from companion.words.translator import Translator

CHUNK_SECONDS = 0.01
CHUNK = round(CHUNK_SECONDS * RATE)
"""The number of samples that are mixed at a time."""
PAUSE_SECONDS = 0.16
"""Before a sentence that follows another, or a tune."""
QUIET_TUNE = 0.3
"""The gain of a tune during speech. Their peaks must add up to less than 2**15."""
MAX_WAITING = 8
"""Beyond this even kept sentences go, oldest first: only hurried computers get so far ahead."""
_SHORT_SOUND = 0.06 * RATE
"""Speech does not wait for a sound this short, or a spinner's ticks would hold it up."""


class _Sentence(NamedTuple):
    text: str
    samples: Future[Samples]
    keep: bool
    is_turn: bool


class Mixer:
    """Takes cues on one thread, and gives chunks of audio on another."""

    def __init__(self, synthesise: Callable[[str, str], Future[Samples]]) -> None:
        """`synthesise` is given a sentence and its language, and must not wait."""
        self.volume = 1.0
        self._synthesise = synthesise
        self._lock = threading.Lock()
        self._waiting: list[_Sentence] = []
        self._sentence: _Sentence | None = None
        self._tune: Samples = ()
        self._tune_gain = 1.0
        # In samples: how much has been played of each, and the silence that is owed before speech.
        self._sentence_at = self._tune_at = self._pause = 0

    @property
    def speaking(self) -> str | None:
        """The sentence that is being spoken."""
        return sentence.text if (sentence := self._sentence) else None

    @property
    def busy(self) -> bool:
        """Whether anything is still to be heard."""
        with self._lock:
            return bool(self._sentence or self._waiting or self._tune_at < len(self._tune))

    def play(self, cue: Cue, translate: Translator) -> None:
        """Start the cue's tune, and queue its sentences."""
        tune = tune_samples(cue.sound) if cue.sound else ()
        with self._lock:
            if tune:
                self._tune, self._tune_at, self._tune_gain = tune, 0, 1.0
            if cue.sound == "undo":
                self._keep_only([])
            elif cue.speech:
                self._keep_only(
                    [
                        each
                        for each in self._waiting
                        if (not cue.turn if each.is_turn else each.keep)
                    ]
                )
            for number, message in enumerate(cue.speech):
                text, keep = translate.spoken(message), cue.essential and number == 0
                samples = self._synthesise(text, translate.language)
                self._waiting.append(
                    _Sentence(text, samples, keep or message in cue.keep, message == cue.turn)
                )
            self._keep_only(self._waiting[-MAX_WAITING:])

    def clear(self) -> None:
        """Fall silent at once."""
        with self._lock:
            self._keep_only([])
            self._sentence, self._tune = None, ()

    def restart_speech(self, after_seconds: float) -> None:
        """Hold speech back, and then say the current sentence again from its start."""
        with self._lock:
            if self._sentence:
                self._waiting.insert(0, self._sentence)
            self._sentence, self._pause = None, round(after_seconds * RATE)

    def read(self) -> bytes:
        """Return the next `CHUNK` samples, which are silence if there is nothing to play."""
        with self._lock:
            speech = self._next_speech()
            tune = self._tune[self._tune_at : self._tune_at + CHUNK]
            self._tune_at += len(tune)
            if speech:
                self._tune_gain = QUIET_TUNE
            volume, gain = self.volume, self._tune_gain
        mixed = speech
        if tune or volume != 1:
            pairs = zip_longest(speech, tune, fillvalue=0)
            mixed = [int(volume * (word + gain * note)) for word, note in pairs]
        return array("h", mixed).tobytes().ljust(2 * CHUNK, b"\0")

    def _next_speech(self) -> Samples:
        if self._sentence and self._sentence_at >= len(self._sentence.samples.result()):
            self._sentence, self._pause = None, round(PAUSE_SECONDS * RATE)
        if not self._sentence:
            self._pause = max(self._pause - CHUNK, 0)
            if len(self._tune) > max(self._tune_at, _SHORT_SOUND):
                self._pause = max(self._pause, round(PAUSE_SECONDS * RATE))
            if self._pause or not (self._waiting and self._waiting[0].samples.done()):
                return ()
            self._sentence, self._sentence_at = self._waiting.pop(0), 0
        self._sentence_at += CHUNK
        return self._sentence.samples.result()[self._sentence_at - CHUNK : self._sentence_at]

    def _keep_only(self, kept: list[_Sentence]) -> None:
        for sentence in self._waiting:
            if sentence not in kept:
                sentence.samples.cancel()
        self._waiting = kept


class Recorder:
    """An output that records what a speaker would play. It synthesises nothing until asked."""

    def __init__(self, translate: Translator) -> None:
        self.mixer = Mixer(self._synthesise)
        self.speech: list[str | None] = []
        """The sentence in each chunk that has been mixed."""
        self._translate, self._voice = translate, Voice()
        self._changes: deque[tuple[float, Cue | None, Status, str]] = deque()
        self._cue: Cue | None = None
        self._status: Status | None = None
        self._audio = bytearray()

    def show(self, moment: Moment, now: float) -> None:
        """Note a new cue or status."""
        cue = None if moment.cue is self._cue else moment.cue
        if cue or moment.status is not self._status:
            self._changes.append((now, cue, moment.status, self._translate.language))
        self._cue, self._status = moment.cue, moment.status

    def mix_until(self, now: float) -> None:
        """Bring the recording up to `now`."""
        while (at := len(self.speech) * CHUNK_SECONDS) < now:
            while self._changes and self._changes[0][0] <= at:
                _, cue, status, language = self._changes.popleft()
                self.mixer.volume = status.volume
                if status.muted:
                    self.mixer.clear()
                elif cue:
                    self.mixer.play(cue, Translator(language))
            self._audio += self.mixer.read()
            self.speech.append(self.mixer.speaking)

    def wav(self, now: float) -> bytes:
        """Return a WAV file of everything from time 0 to `now`."""
        self.mix_until(now)
        with io.BytesIO() as file:
            with wave.open(file, "wb") as sound:
                sound.setparams((1, 2, RATE, 0, "NONE", ""))
                sound.writeframes(self._audio)
            return file.getvalue()

    def _synthesise(self, text: str, language: str) -> Future[Samples]:
        done: Future[Samples] = Future()
        done.set_result(self._voice.synthesise(text, language))
        return done
