"""Records what a speaker would play, on the virtual clock."""

import io
import wave
from collections import deque
from concurrent.futures import Future

from companion.outputs.audio.mixer import CHUNK_SECONDS, Mixer
from companion.outputs.audio.sounds import RATE, Samples
from companion.outputs.audio.voice import Voice
from companion.view.model import Sound
from companion.view.moment import Cue, Moment, Sentence, Status
from companion.words.translator import Translator

_Change = tuple[float, Sound | None, Sentence | None, Status]


class Recorder:
    """An output that synthesises nothing until it is asked for the recording.

    It plays each sentence that reaches the head of the table's queue. If the real voice is slower
    than the `VirtualSpeaker`, a sentence starts late.
    """

    def __init__(self) -> None:
        self.mixer = Mixer(self._synthesise)
        self.speech: list[str | None] = []
        """The sentence in each chunk that has been mixed."""
        self._voice = Voice()
        self._changes: deque[_Change] = deque()
        self._last: tuple[Cue | None, Sentence | None, Status | None] = (None, None, None)
        self._sentences: list[Sentence] = []
        self._audio = bytearray()

    def show(self, moment: Moment, now: float) -> None:
        """Note a new sound, sentence or status."""
        (cue, head, status), first = self._last, next(iter(moment.speech), None)
        sound = None if moment.cue is cue else moment.cue.sound
        sentence = None if first is head else first
        if sound or sentence or moment.status is not status:
            self._changes.append((now, sound, sentence, moment.status))
        self._last = moment.cue, first, moment.status

    def mix_until(self, now: float) -> None:
        """Bring the recording up to `now`."""
        while (at := len(self.speech) * CHUNK_SECONDS) < now:
            while self._changes and self._changes[0][0] <= at:
                self._apply(*self._changes.popleft()[1:])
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

    def _apply(self, sound: Sound | None, sentence: Sentence | None, status: Status) -> None:
        self.mixer.volume = status.volume
        if status.muted:
            self._sentences.clear()
            self.mixer.clear()
            return
        if sound:
            self.mixer.play_tune(sound)
        if sentence:
            self._sentences.append(sentence)
            self.mixer.set_queue(self._sentences, Translator(status.language or "en"))

    def _synthesise(self, text: str, language: str) -> Future[Samples]:
        done: Future[Samples] = Future()
        done.set_result(self._voice.synthesise(text, language))
        return done
