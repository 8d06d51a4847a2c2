"""Spoken turns and findings. Speech keeps up by saying less, never by stopping in mid-word."""

import logging
import shutil
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.outputs import espeak
from companion.view.moment import Cue, Moment
from companion.words.translator import Translator
from hardware.pi import SYSTEM_ROOT

STUCK = 30.0
"""Seconds after which a sentence is taken to have hung."""
LAST_WORDS = 3.0
"""Seconds that the sentence being spoken has to finish when the voice is closed."""

log = logging.getLogger(__name__)


def installed() -> bool:
    return shutil.which(espeak.PROGRAM) is not None


class _Sentence(NamedTuple):
    text: str
    language: str
    essential: bool


class Voice:
    """Speaks on a thread of its own, through the first speaker that works."""

    def __init__(
        self,
        language: str,
        *,
        root: Path = SYSTEM_ROOT,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.language = language
        self.volume = 1.0
        self.failures: dict[espeak.Speaker, str] = {}
        """The speakers that the last sentence tried in vain, each with the reason."""
        self._root, self._environment = root, environment
        self._changed = threading.Condition()
        self._current: _Sentence | None = None
        self._waiting: list[_Sentence] = []
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._logged: set[str] = set()
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)
        self._thread.start()

    def say(self, *texts: str, essential: bool = False) -> None:
        """Say these once the present sentence is over, instead of those that were waiting.

        If `essential`, the first of them gives way only to another that is.
        """
        with self._changed:
            kept = [each for each in self._waiting if each.essential and not essential]
            self._waiting = kept + [
                _Sentence(text, self.language, essential and number == 0)
                for number, text in enumerate(texts)
            ]
            if self._current is None:
                self._advance()

    def hush(self) -> None:
        with self._changed:
            self._waiting = []
            self._advance()
            if self._process:
                self._process.kill()

    def wait(self, timeout: float) -> bool:
        """Whether all has been said within `timeout`."""
        with self._changed:
            return self._changed.wait_for(lambda: self._current is None, timeout)

    def close(self) -> None:
        with self._changed:
            self._waiting = []
            self.wait(LAST_WORDS)
            self._closed = True
            self.hush()
        self._thread.join()

    def _advance(self) -> None:
        self._current = self._waiting.pop(0) if self._waiting else None
        self._changed.notify_all()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._current)
                if self._closed or (sentence := self._current) is None:
                    return
            self._speak(sentence)
            with self._changed:
                if self._current is sentence:
                    self._advance()

    def _speak(self, sentence: _Sentence) -> None:
        failures = {}
        for speaker in espeak.speakers(self._root):
            reason = self._try(sentence, speaker)
            if self._current is not sentence:  # It was hushed, which is no failure.
                return
            if reason is None:
                break
            failures[speaker] = reason
            self._warn_once(f"Speech failed on {speaker.card or 'the default speaker'}: {reason}")
        self.failures = failures

    def _try(self, sentence: _Sentence, speaker: espeak.Speaker) -> str | None:
        """Why it was not heard, if it was not."""
        try:
            # Outside the lock, so that the table never waits for a program to start.
            process = subprocess.Popen(
                espeak.command(sentence.language, self.volume, speaker),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=self._environment,
            )
        except OSError as error:
            return str(error)
        with self._changed:
            self._process = process
            if self._current is not sentence:
                process.kill()
        with process:
            with suppress(subprocess.TimeoutExpired):
                _, errors = process.communicate(espeak.speakable(sentence.text), STUCK)
                return espeak.complaint(process.returncode, errors)
            process.kill()
            return f"{espeak.PROGRAM} hung"

    def _warn_once(self, warning: str) -> None:
        if warning not in self._logged:
            self._logged.add(warning)
            log.warning("%s", warning)


class Speech:
    def __init__(self, voice: Voice, translate: Translator) -> None:
        self._voice = voice
        self._translate = translate
        self._cue: Cue | None = None

    def show(self, moment: Moment, now: float) -> None:
        cue, status, voice = moment.cue, moment.status, self._voice
        is_new, self._cue = cue is not self._cue, cue
        voice.language, voice.volume = self._translate.language, status.volume
        if status.muted:
            voice.hush()
        elif is_new and cue.speech:
            voice.say(*map(self._translate, cue.speech), essential=cue.essential)
