import io
import wave
from array import array

from companion.outputs.audio.sounds import RATE, tune_samples
from companion.testing import SimulatedBox
from harness.voice import spoken


def samples_of(recording):
    with wave.open(io.BytesIO(recording)) as sound:
        assert sound.getparams()[:3] == (1, 2, RATE)
        return sound.readframes(sound.getnframes())


def test_a_recording_has_the_tunes_and_the_words_on_the_virtual_clock():
    with SimulatedBox("play", "spinner", "--lang", "fr") as box:
        box.send("wait 5000")
        before = samples_of(box.recording())
        box.send("go")
        box.send("wait 5000")
        after = samples_of(box.recording())
        assert after.startswith(before)
        assert 13 < len(after) / 2 / RATE < 20
        assert after.count(tune_samples("tick").tobytes()) > 20
        assert spoken(box.speech[-1], "fr") in after[len(before) :]


def test_a_recording_follows_the_volume_and_a_box_with_no_speaker_records_silence():
    def peak(settings):
        with SimulatedBox("play", "spinner", settings=settings) as box:
            box.send("go")
            return max(array("h", samples_of(box.recording())))

    assert peak("sound.volume = 0.5") == peak("") // 2 > peak("sound.speech = false") == 0
