"""Mixes tunes and sentences. It does no I/O, so live sound and recordings agree.

A tune starts at once, in place of the last. A sentence waits for the tune to end, and is never
cut short; a tune that starts during one is played quietly. `table/speech.py` decides which
sentences there are.
"""

import threading
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from itertools import zip_longest
from typing import NamedTuple

from companion.outputs.audio.sounds import PAUSE_SECONDS, RATE, SHORT_SOUND, Samples, tune_samples
from companion.view.model import Sound
from companion.view.moment import Sentence
from companion.words.message import Message
from companion.words.translator import Translator

CHUNK_SECONDS = 0.01
CHUNK = round(CHUNK_SECONDS * RATE)
"""The number of samples that are mixed at a time."""
QUIET_TUNE = 0.3
"""The gain of a tune during speech. Their peaks must add up to less than 2**15."""
_TEST = 0
"""The number of a test sentence, which is lower than any of the table's."""


class _Synthesised(NamedTuple):
    sentence: Sentence
    text: str
    samples: Future[Samples]


class Mixer:
    """Takes tunes and sentences on one thread, and gives chunks of audio on another."""

    def __init__(
        self,
        synthesise: Callable[[str, str], Future[Samples]],
        on_ended: Callable[[Sentence, bool], None] = lambda sentence, heard: None,
    ) -> None:
        """`synthesise` is given a sentence and its language. Neither function may wait."""
        self.volume = 1.0
        self._synthesise, self._on_ended = synthesise, on_ended
        self._lock = threading.Lock()
        self._waiting: list[_Synthesised] = []
        self._sentence: _Synthesised | None = None
        self._last_begun = 0
        self._tune: Samples = ()
        self._tune_gain = 1.0
        # In samples: how much has been played of each, and the silence that is owed before speech.
        self._sentence_at = self._tune_at = self._pause = 0

    @property
    def speaking(self) -> str | None:
        """The text that is being spoken."""
        return sentence.text if (sentence := self._sentence) else None

    @property
    def busy(self) -> bool:
        """Whether anything is still to be heard."""
        with self._lock:
            return bool(self._sentence or self._waiting or self._tune_at < len(self._tune))

    def play_tune(self, sound: Sound) -> None:
        """Start a tune."""
        tune = tune_samples(sound)
        with self._lock:
            self._tune, self._tune_at, self._tune_gain = tune, 0, 1.0

    def set_queue(self, sentences: Sequence[Sentence], translate: Translator) -> None:
        """Have exactly these sentences wait, less those that have already been begun."""
        with self._lock:
            known = {each.sentence.number: each for each in self._waiting}
            self._waiting = [known.pop(_TEST)] if _TEST in known else []
            self._waiting += [
                known.pop(each.number) if each.number in known else self._prepare(each, translate)
                for each in sentences
                if each.number > self._last_begun
            ]
            for dropped in known.values():
                dropped.samples.cancel()

    def play_test(self, words: Message, translate: Translator) -> None:
        """Play a tune, and then say words that are no part of the table's queue."""
        self.play_tune("hello")
        with self._lock:
            others = [each for each in self._waiting if each.sentence.number != _TEST]
            self._waiting = [self._prepare(Sentence(_TEST, words), translate), *others]

    def clear(self) -> None:
        """Fall silent at once."""
        with self._lock:
            for dropped in self._waiting:
                dropped.samples.cancel()
            self._waiting, self._sentence, self._tune, self._last_begun = [], None, (), 0

    def restart_speech(self, after_seconds: float) -> None:
        """Hold speech back, and then say the current sentence again from its start."""
        with self._lock:
            if self._sentence:
                self._waiting.insert(0, self._sentence)
                self._last_begun -= self._sentence.sentence.number != _TEST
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
            self._on_ended(self._sentence.sentence, bool(self._sentence.samples.result()))
            self._sentence, self._pause = None, round(PAUSE_SECONDS * RATE)
        if not self._sentence:
            self._pause = max(self._pause - CHUNK, 0)
            if len(self._tune) > max(self._tune_at, SHORT_SOUND * RATE):
                self._pause = max(self._pause, round(PAUSE_SECONDS * RATE))
            if self._pause or not (self._waiting and self._waiting[0].samples.done()):
                return ()
            self._sentence, self._sentence_at = self._waiting.pop(0), 0
            self._last_begun = max(self._last_begun, self._sentence.sentence.number)
        self._sentence_at += CHUNK
        return self._sentence.samples.result()[self._sentence_at - CHUNK : self._sentence_at]

    def _prepare(self, sentence: Sentence, translate: Translator) -> _Synthesised:
        text = translate.spoken(sentence.message)
        return _Synthesised(sentence, text, self._synthesise(text, translate.language))
