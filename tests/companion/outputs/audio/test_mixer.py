from array import array
from concurrent.futures import Future
from itertools import groupby, pairwise
from typing import get_args

import pytest

from companion.outputs.audio.mixer import CHUNK, CHUNK_SECONDS, MAX_WAITING, QUIET_TUNE, Mixer
from companion.outputs.audio.sounds import RATE, TUNE_PEAK, TUNES, tune_samples
from companion.outputs.audio.voice import SPEECH_PEAK
from companion.table.inputs import SetMuted
from companion.view.model import Sound
from companion.view.moment import Cue
from companion.words.message import verbatim
from harness.rig import ENGLISH, Rig

SENTENCE = array("h", [SPEECH_PEAK] * (RATE // 2))


class Listener:
    """A mixer whose every sentence is half a second of one level."""

    def __init__(self):
        self.mixer, self.audio, self.chunks = Mixer(self.synthesise), array("h"), []

    def synthesise(self, text, language):
        self.future = Future()
        if text != "slow":
            self.future.set_result(SENTENCE)
        return self.future

    def play(self, *texts, sound=None, keep=(), turn=None, essential=False, seconds=CHUNK_SECONDS):
        speech, keep = tuple(map(verbatim, texts)), tuple(map(verbatim, keep))
        self.mixer.play(Cue(sound, speech, essential, keep, turn and verbatim(turn)), ENGLISH)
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


def test_kept_sentences_are_never_dropped_and_a_turn_gives_way_only_to_a_newer(listener):
    listener.play("menu")
    listener.play("Red starts", "chatter", essential=True)
    listener.play("Red's turn", turn="Red's turn")
    listener.play("chatter", "blocked", keep=["blocked"])
    listener.play("Pink's turn", turn="Pink's turn")
    listener.play("spin")
    assert listener.finish() == ["menu", "Red starts", "blocked", "Pink's turn", "spin"]


def test_an_undo_drops_what_it_has_made_untrue(listener):
    listener.play("first", "blocked", keep=["blocked"])
    listener.play("undone", sound="undo")
    assert listener.finish() == ["first", "undone"]


def test_the_backlog_is_bounded(listener):
    texts = list(map(str, range(50)))
    for text in texts:
        listener.play(text, keep=[text], seconds=0)
    assert listener.finish() == texts[-MAX_WAITING:]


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
