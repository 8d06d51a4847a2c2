import os
from pathlib import Path

import pytest

from companion.outputs.audio import voice
from companion.outputs.audio.sounds import RATE
from companion.outputs.audio.voice import ESPEAK, PICO, Voice
from harness import programs


@pytest.fixture
def only(tmp_path, monkeypatch):
    """Leaves only the programs that are given, each as a script that may call `$real`."""
    path = os.environ["PATH"]

    def install(**scripts):
        for program, script in zip(
            (PICO, ESPEAK), map(scripts.get, ("pico", "espeak")), strict=True
        ):
            if script:
                real = programs.require(program) if "$real" in script else ""
                (tmp_path / program).write_text(f"#!/bin/sh\nPATH='{path}' real={real}\n{script}\n")
                (tmp_path / program).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    return install


REAL = 'exec $real "$@"'


@pytest.mark.parametrize("program", ["pico", "espeak"])
@pytest.mark.parametrize(("language", "text"), [("en", "Pink to play"), ("fr", "À toi, Mathilde")])
def test_a_sentence_is_loud_and_has_no_silence_around_it(only, program, language, text):
    only(**{program: REAL})
    samples, edge = Voice().synthesise(text, language), RATE // 30
    assert 0.6 < len(samples) / RATE < 1.8
    assert max(map(abs, samples)) == voice.SPEECH_PEAK
    assert min(max(map(abs, end)) for end in (samples[:edge], samples[-edge:])) > 100


def test_a_tag_in_a_name_is_spoken_and_writes_no_file(only, tmp_path, monkeypatch):
    only(pico=REAL)
    file = tmp_path / "written.wav"
    tagged = f'<genfile file="{file}">Zoe</genfile>'
    wide = tagged.replace("<", "\N{FULLWIDTH LESS-THAN SIGN}")
    for name in (tagged, wide):
        assert len(Voice().synthesise(name, "en")) > 3 * RATE
    assert not file.exists()
    monkeypatch.setattr(voice, "plain_text", str)
    Voice().synthesise(tagged, "en")
    assert file.exists()


def test_phonemes_in_a_name_are_spoken_as_text(only):
    only(espeak=REAL)
    speak = Voice().synthesise
    assert len(speak("[[h@l'oU]]", "en")) == len(speak("  h@l'oU  ", "en"))


@pytest.mark.parametrize("text", ["", "🙂", "\0\ud800", "-w x"])
def test_odd_text_is_no_failure(only, text):
    only(pico=REAL)
    speaker = Voice()
    speaker.synthesise(text, "fr")
    assert not speaker.failures


@pytest.mark.parametrize("fault", ["exit 3", "kill -9 $$", "exit 0", ': > "$2"'])
def test_espeak_stands_in_for_a_broken_pico_which_is_logged_once(only, caplog, fault):
    only(pico=fault, espeak=REAL)
    speaker = Voice()
    assert speaker.synthesise("one", "en")
    assert speaker.synthesise("two", "en")
    assert [message.split()[0] for message in caplog.messages] == [PICO]


def test_a_hung_program_is_given_up(only, monkeypatch):
    only(pico="exec sleep 600")
    monkeypatch.setattr(voice, "TIMEOUT", 0.05)
    speaker = Voice()
    assert not speaker.synthesise("one", "en")
    assert "timed out" in speaker.failures[PICO]


def test_with_no_program_a_sentence_is_silent(only):
    only()
    assert not Voice().synthesise("one", "en")


def test_the_cache_keeps_the_most_recently_used_within_its_bound(only, tmp_path, monkeypatch):
    said = Path(tmp_path, "said")
    only(pico=f'cat >> {said}; $real "$@" same')
    speaker = Voice()
    monkeypatch.setattr(voice, "CACHE_SAMPLES", 2 * len(speaker.synthesise("a", "en")))
    for text in "bacab":
        speaker.synthesise(text, "en")
    assert said.read_text().split() == list("abcb")
