from array import array
from concurrent.futures import Future
from itertools import count, groupby, pairwise
from typing import get_args

import pytest

from companion.outputs.audio.mixer import CHUNK, CHUNK_SECONDS, QUIET_TUNE, Mixer
from companion.outputs.audio.sounds import RATE, TUNE_PEAK, TUNES, tune_samples
from companion.outputs.audio.voice import SPEECH_PEAK
from companion.table.inputs import SetMuted
from companion.view.model import Sound
from companion.view.moment import Sentence
from companion.words.message import verbatim
from harness.rig import ENGLISH, Rig

SENTENCE = array("h", [SPEECH_PEAK] * (RATE // 2))


class Listener:
    """A mixer whose every sentence is half a second of one level."""

    def __init__(self):
        self.ended, self.numbers = [], count(1)
        self.mixer = Mixer(self.synthesise, lambda *ended: self.ended.append(ended))
        self.audio, self.chunks = array("h"), []

    def synthesise(self, text, language):
        self.future = Future()
        if text != "slow":
            self.future.set_result(SENTENCE)
        return self.future

    def play(self, *texts, sound=None, seconds=CHUNK_SECONDS):
        if sound:
            self.mixer.play_tune(sound)
        if texts:
            self.queue = [Sentence(next(self.numbers), verbatim(text)) for text in texts]
            self.mixer.set_queue(self.queue, ENGLISH)
        for _ in range(round(seconds * RATE / CHUNK)):
            self.read()

    def read(self):
        self.audio.frombytes(self.mixer.read())
        self.chunks.append(self.mixer.speaking)

    def finish(self):
        while self.mixer.busy:
            self.read()
        return [text for text, _ in groupby(self.chunks) if text]


@pytest.fixture
def listener():
    return Listener()


def test_every_sound_has_a_tune_of_its_own_that_does_not_click():
    assert set(TUNES) == set(get_args(Sound))
    assert len(set(TUNES.values())) == len(TUNES)
    for samples in map(tune_samples, TUNES):
        assert TUNE_PEAK / 2 < max(map(abs, samples)) <= TUNE_PEAK
        assert max(abs(samples[0]), abs(samples[-1])) < 100


def test_a_sentence_is_finished_and_those_that_waited_give_way(listener):
    for texts in (["first", "stale"], ["staler"], ["newest", "last"]):
        listener.play(*texts)
    listener.play(sound="tick")
    assert listener.finish() == ["first", "newest", "last"]
    assert listener.audio.count(0) < len(listener.audio) - 3 * len(SENTENCE) + 1


def test_each_sentence_is_played_once_and_its_end_is_reported(listener):
    listener.play("one", "two", seconds=0.6)
    assert listener.ended == [(listener.queue[0], True)]
    listener.mixer.set_queue(listener.queue, ENGLISH)  # The table has not heard of the end yet.
    listener.finish()
    assert listener.audio.count(SPEECH_PEAK) == 2 * len(SENTENCE)
    assert listener.ended == [(sentence, True) for sentence in listener.queue]


def test_speech_waits_for_a_tune(listener):
    listener.play("won", sound="win")
    listener.finish()
    tune = tune_samples("win")
    assert listener.audio[: len(tune)] == tune
    assert listener.audio.count(SPEECH_PEAK) == len(SENTENCE)


def test_ticks_do_not_hold_speech_up(listener):
    listener.play("spin", sound="tick")
    assert listener.mixer.speaking == "spin"


def test_a_tune_during_a_word_starts_at_once_but_quietly(listener):
    listener.play("word")
    listener.play(sound="good", seconds=0.1)
    heard = [sample - SPEECH_PEAK for sample in listener.audio[CHUNK:]]
    quiet = [QUIET_TUNE * sample for sample in tune_samples("good")[: len(heard)]]
    assert heard == pytest.approx(quiet, abs=1)
    assert SPEECH_PEAK + QUIET_TUNE * TUNE_PEAK < 2**15


def test_a_slow_speech_program_delays_no_tune_and_loses_its_stale_work(listener):
    listener.play("slow")
    slow = listener.future
    listener.play(sound="press")
    assert listener.audio[CHUNK:] == tune_samples("press")[:CHUNK]
    listener.play("next")
    assert (listener.finish(), slow.cancelled()) == (["next"], True)


def test_on_a_new_stream_the_sentence_waits_and_starts_again(listener):
    listener.play("word", seconds=0.2)
    listener.mixer.restart_speech(0.5)
    del listener.audio[:]
    listener.finish()
    assert listener.audio.index(SPEECH_PEAK) / RATE == pytest.approx(0.5, abs=0.021)
    assert listener.audio.count(SPEECH_PEAK) == len(SENTENCE)


def test_the_volume_scales_the_mix_and_clearing_silences_it(listener):
    listener.mixer.volume = 0.5
    listener.play("one", "two")
    listener.mixer.clear()
    listener.read()
    assert list(listener.audio) == [SPEECH_PEAK // 2] * CHUNK + [0] * CHUNK
    assert not listener.mixer.busy


def test_the_piezo_s_ticks_slow_with_the_spinner_and_end_in_silence():
    with Rig() as rig:
        tones = rig.start("spinner").watch(lambda moment: rig.simulator.tone(26))
        rig.press("go")
        assert rig.simulator.tone(26) is None
    ticks = [at for at, tone in tones if tone == 1800]
    pauses = [later - earlier for earlier, later in pairwise(ticks)]
    assert len(ticks) > 24
    assert pauses == sorted(pauses)


def test_mute_silences_the_piezo():
    with Rig() as rig:
        rig.loop.inbox.put(SetMuted(True))
        tones = rig.resume().watch(lambda moment: rig.simulator.tone(26))
        rig.start("trap").choose("a1")
    assert [tone for _, tone in tones] == [None]
