"""The speaker as an output of the table. No program or device can make the table wait for it."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from companion.config.store import SettingsStore
from companion.outputs.audio import alsa
from companion.outputs.audio.alsa import Speaker, SpeakerError, Stream
from companion.outputs.audio.mixer import Mixer
from companion.outputs.audio.sounds import TUNES, tune_samples
from companion.outputs.audio.voice import Voice, installed_programs
from companion.view.moment import Cue, Moment, Sentence
from companion.words.message import Message, say
from hardware.pi import pi_model

GREETING = say("Hello! Shall we play?")
WARM_UP_SECONDS = 0.5
"""Speech waits this long on a new stream, as some USB speakers swallow its start."""
CHECK_SECONDS = 1.0
"""How often the sound cards are listed, while the box is awake."""
CLOSING_SECONDS = 3.0
"""How long the last words have to finish when the box stops."""
_LONGEST_RETRY = 64

log = logging.getLogger(__name__)


class SpeakerOutput:
    """Keeps a stream open to the best speaker that works, except while the box sleeps.

    One thread watches the cards, one feeds the stream, and one runs the speech program.
    """

    def __init__(
        self,
        settings: SettingsStore,
        root: Path,
        on_ended: Callable[[Sentence, bool], None],
        *,
        has_piezo: bool,
    ) -> None:
        """`on_ended` is called, on another thread, with each sentence and whether it was heard."""
        self._settings, self._root, self._has_piezo = settings, root, has_piezo
        self.current: Speaker | None = self._speakers()[0]
        """The speaker in use, or None if none works."""
        self._synthesiser = ThreadPoolExecutor(1, "speech")
        self._mixer = Mixer(Voice().run_on(self._synthesiser), on_ended)
        self._can_speak = bool(installed_programs())
        self._stream: Stream | None = None
        self._cue: Cue | None = None
        self._muted = self._asleep = self._closed = False
        self._logged: set[str] = set()
        self._changed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="speaker watcher", daemon=True)
        self._watcher.start()

    def cards(self) -> list[Speaker]:
        """List the sound cards that are plugged in, best first."""
        return alsa.sound_cards(self._root)

    def plays_tunes(self) -> bool:
        """Whether tunes go to the speaker. A piezo gives way only to one that is surely there."""
        speaker, chosen = self.current, self._settings.current.sound.speaker
        return speaker is not None and (not self._has_piezo or speaker.is_certain(chosen))

    def has_a_voice(self) -> bool:
        """Whether it speaks the table's sentences."""
        return self._can_speak and self.current is not None

    def play_test(self, words: Message = GREETING) -> None:
        """Play a tune and some words, even if the box is muted or asleep. For any thread."""
        self._mixer.play_test(words, self._settings.translate)
        self._changed.set()

    def show(self, moment: Moment, now: float) -> None:
        """Pass a new sound and the sentences to the mixer. Follow the volume, muting and sleep."""
        cue, status = moment.cue, moment.status
        self._mixer.volume = status.volume
        if status.muted and not self._muted:
            self._mixer.clear()
        if cue is not self._cue and cue.sound and self.plays_tunes() and not status.muted:
            self._mixer.play_tune(cue.sound)
        if moment.speech and self.has_a_voice() and not status.muted:
            self._mixer.set_queue(moment.speech, self._settings.translate)
        self._cue, self._muted = cue, status.muted
        if moment.asleep != self._asleep:
            self._asleep = moment.asleep
            self._changed.set()

    def close(self) -> None:
        """Let the last words finish, and release the speaker."""
        deadline = time.monotonic() + CLOSING_SECONDS
        while self._mixer.busy and time.monotonic() < deadline:
            time.sleep(0.1)
        self._closed = True
        self._changed.set()
        self._watcher.join()
        self._synthesiser.shutdown(cancel_futures=True)

    def _speakers(self) -> list[Speaker]:
        return alsa.speakers_to_try(self._root, self._settings.current.sound.speaker)

    def _watch(self) -> None:
        for sound in TUNES:  # Or else the table's thread would render each at its first use.
            self._synthesiser.submit(tune_samples, sound)
        known: list[Speaker] = []
        checks = 0  # Since the list of speakers last changed.
        while not self._closed:
            if self._asleep and not self._mixer.busy:
                self._disconnect()
                known = []
                self._changed.wait()
            else:
                if (speakers := self._speakers()) != known:
                    known, checks = speakers, 0
                lost = self.current is not None and not (self._stream and self._stream.playing)
                # After 1, 2, 4… checks, try again those that failed. At first also set the level
                # again, as the system restores a card's old one some time after it appears.
                if lost or checks.bit_count() <= 1 or checks % _LONGEST_RETRY == 0:
                    self._connect(speakers, set_level=checks <= _LONGEST_RETRY)
                if not self.current:
                    self._mixer.clear()
                checks += 1
                self._changed.wait(CHECK_SECONDS)
            self._changed.clear()
        self._disconnect()

    def _connect(self, speakers: list[Speaker], *, set_level: bool) -> None:
        """Change to the first speaker that opens. The old stream plays on until then."""
        if self._stream and not self._stream.playing:
            self._disconnect()
        for speaker in speakers:
            is_new = not self._stream or self._stream.speaker != speaker
            if is_new and not self._open(speaker):
                continue
            if (set_level or speaker != self.current) and pi_model(self._root):
                alsa.set_level(speaker)
            self.current = speaker
            return
        self._disconnect()
        self.current = None

    def _open(self, speaker: Speaker) -> bool:
        try:
            stream = Stream(speaker)
        except SpeakerError as error:
            name = speaker.card or "the default speaker"
            warning = f"No sound on {name}: {error}. Is a speaker plugged in?"
            if warning not in self._logged:
                self._logged.add(warning)
                log.warning("%s", warning)
            return False
        self._disconnect()
        self._stream = stream
        self._mixer.restart_speech(WARM_UP_SECONDS)
        stream.start(self._mixer.read)
        return True

    def _disconnect(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            stream.close()
