"""The simulated box's speaker for a browser, which plays the samples that are read from it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from companion.config.store import SettingsStore
from companion.outputs.audio.mixer import Mixer
from companion.outputs.audio.voice import Voice, installed_programs
from companion.view.moment import Cue, Moment, Sentence


class RemoteSpeaker:
    """An output that plays while it has a listener, unless the machine's own speaker is playing."""

    def __init__(
        self,
        settings: SettingsStore,
        on_ended: Callable[[Sentence, bool], None],
        has_another_speaker: Callable[[], bool],
    ) -> None:
        """`on_ended` is called by `read`, with each sentence and whether it was heard."""
        self.has_a_listener = False
        """Whether something calls `read` in real time. Wake the loop after changing it."""
        sound = settings.current.sound
        self.makes_sound = sound.speech or sound.piezo
        self.lacks_a_program = sound.speech and not installed_programs()
        """Whether it would speak if a speech program were installed."""
        self._can_speak = sound.speech and not self.lacks_a_program
        self._translate, self._has_another_speaker = settings.translate, has_another_speaker
        self._synthesiser = ThreadPoolExecutor(1, "speech")
        self._mixer = Mixer(Voice().run_on(self._synthesiser), on_ended)
        self._cue: Cue | None = None
        self._playing = False

    def has_a_voice(self) -> bool:
        """Whether it speaks the sentences of the last moment that it was shown."""
        return self._playing and self._can_speak

    def show(self, moment: Moment, now: float) -> None:
        """Pass a new sound and the sentences to the mixer."""
        cue, last, self._cue = moment.cue, self._cue, moment.cue
        was_playing, wanted = self._playing, self.has_a_listener and not moment.status.muted
        self._playing = wanted and self.makes_sound and not self._has_another_speaker()
        if was_playing and not self._playing:
            self._mixer.clear()
        if self._playing:
            self._mixer.volume = moment.status.volume
            if cue is not last and cue.sound:
                self._mixer.play_tune(cue.sound)
            if self._can_speak:
                self._mixer.set_queue(moment.speech, self._translate)

    def read(self) -> bytes:
        """Return the mixer's next chunk. For any one thread."""
        return self._mixer.read()

    def close(self) -> None:
        """Stop synthesising."""
        self._synthesiser.shutdown(cancel_futures=True)
