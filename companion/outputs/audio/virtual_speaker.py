"""Times the sentences when no real speaker plays them: in tests, on a phone alone, or if muted."""

import math
from collections.abc import Callable

from companion.outputs.audio.sounds import PAUSE_SECONDS, SHORT_SOUND, TUNES
from companion.view.moment import Cue, Moment, Sentence
from companion.words.translator import Translator

_SECONDS = {"en": (0.33, 0.052), "fr": (0.16, 0.046)}
"""For a sentence, and for each letter. `make bench ARGS=talk` compares them with Pico."""
_PAUSES = {". ": 0.56, "! ": 0.56, "? ": 0.56, ": ": 0.42, ", ": 0.42}


def seconds_to_say(text: str, language: str) -> float:
    """Estimate how long the Pico voice takes over a text, with its pauses."""
    a_sentence, a_letter = _SECONDS[language]
    pauses = sum(text.count(mark) * seconds for mark, seconds in _PAUSES.items())
    return a_sentence + a_letter * len(text) + pauses


class VirtualSpeaker:
    """An output that takes as long over each sentence as a voice would, and makes no sound."""

    def __init__(
        self,
        translate: Translator,
        on_ended: Callable[[Sentence, bool], None],
        has_a_voice: Callable[[], bool],
    ) -> None:
        """`on_ended` is also told if the sentence was heard. It is idle while `has_a_voice`."""
        self._translate, self._on_ended, self._has_a_voice = translate, on_ended, has_a_voice
        self._cue: Cue | None = None
        self._sentence: Sentence | None = None
        self._heard = False
        self._starts = self._ends = self._free_at = -math.inf

    def show(self, moment: Moment, now: float) -> float | None:
        """Follow the head of the moment's queue, and return when it will end."""
        head = next(iter(moment.speech), None)
        if moment.cue is not self._cue:
            self._on_cue(moment.cue, now)
        if not head or (self._has_a_voice() and not moment.status.muted):
            self._sentence = None
            return None
        if head is not self._sentence:
            self._sentence, self._heard, self._starts = head, True, max(now, self._free_at)
            text, language = self._translate.spoken(head.message), self._translate.language
            self._ends = self._starts + seconds_to_say(text, language)
        self._heard &= not moment.status.muted
        if now >= self._ends:
            self._ends, self._free_at = math.inf, max(self._free_at, now + PAUSE_SECONDS)
            self._on_ended(head, self._heard)
        return self._ends

    def _on_cue(self, cue: Cue, now: float) -> None:
        """As in the mixer, a sentence that has not begun waits for a tune."""
        self._cue = cue
        seconds = sum(length for _, length in TUNES[cue.sound]) if cue.sound else 0
        if seconds > SHORT_SOUND:
            self._free_at = now + seconds + PAUSE_SECONDS
            if self._sentence and now < self._starts:
                self._starts, self._ends = self._free_at, self._ends + self._free_at - self._starts
