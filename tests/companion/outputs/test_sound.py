import os
import subprocess
import wave
from contextlib import closing
from itertools import pairwise

import pytest
from msgspec.structs import replace

from companion.outputs import espeak, speech
from companion.outputs.speech import Speech, Voice
from companion.view.moment import Cue, Status
from companion.words.message import say, verbatim
from companion.words.translator import Translator
from tests import programs
from tests.companion.rig import Rig
from tests.firmware_bridge.support import eventually


def listen(rig):
    return rig.watch(lambda moment: rig.simulator.tone(26))


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a script in espeak-ng's place, and returns the file where it notes what it hears."""

    def install(afterwards=""):
        heard, program = tmp_path / "heard", tmp_path / "espeak-ng"
        heard.touch()
        program.write_text(f'#!/bin/sh\necho "$2: $(cat)" >> {heard}\n{afterwards}\n')
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
        return heard

    return install


def test_ticks_slow_with_the_spinner_and_end_in_silence():
    with Rig() as rig:
        tones = listen(rig.start("spinner"))
        rig.press("go")
        assert rig.simulator.tone(26) is None
    ticks = [at for at, tone in tones if tone == 1800]
    pauses = [later - earlier for earlier, later in pairwise(ticks)]
    assert len(ticks) > 24
    assert pauses == sorted(pauses)


def test_mute_silences_the_piezo_and_the_voice(stand_in):
    heard = stand_in()
    with Rig() as rig, closing(Voice("en")) as voice:
        rig.resume().pick("mute")
        tones = listen(rig)
        rig.loop.outputs.append(Speech(voice, Translator("en")))
        rig.start("trap").choose("a1")
        assert voice.wait(20)
    assert [tone for _, tone in tones] == [None]
    assert heard.read_text() == ""


def test_turns_and_findings_are_spoken(stand_in):
    heard = stand_in()
    with Rig() as rig, closing(Voice("fr")) as voice:
        rig.start("trap", 1)
        rig.loop.outputs.append(Speech(voice, Translator("fr")))
        rig.tap("go")
        for _ in range(30):
            rig.wait(0.1)
            assert voice.wait(20)
    assert heard.read_text().splitlines()[-2:] == ["fr: Un pion blanc !", "fr: Fais glisser"]


@pytest.fixture
def slow_voice(stand_in, tmp_path):
    """A voice that finishes no sentence until `finish()`, which returns all that it did."""
    gate = tmp_path / "gate"
    heard = stand_in(f"until [ -e {gate} ]; do sleep 0.02; done; echo . >> {tmp_path}/heard")

    def finish():
        gate.touch()
        assert voice.wait(60)
        return heard.read_text().replace("en: ", "").replace("\n.", ".").splitlines()

    with closing(Voice("en")) as voice:
        yield voice, finish


def test_a_sentence_is_finished_and_those_that_waited_give_way(slow_voice):
    voice, finish = slow_voice
    for texts in (["first", "stale"], ["staler"], ["newest", "last"]):
        voice.say(*texts)
    assert not voice.wait(1)
    assert finish() == ["first.", "newest.", "last."]


def test_an_essential_sentence_is_never_dropped(slow_voice):
    voice, finish = slow_voice
    voice.say("menu")
    voice.say("Red starts", "Red to play", essential=True)
    voice.say("Lift a trap")
    assert finish() == ["menu.", "Red starts.", "Lift a trap."]


def test_speech_follows_the_cue_the_volume_and_the_language(slow_voice, tmp_path):
    voice, finish = slow_voice
    program = tmp_path / "espeak-ng"
    program.write_text(program.read_text().replace('"$2: ', '"$2 $6 '))
    translate, greeting = Translator("en"), (say("Hello! Shall we play?"),)
    output = Speech(voice, translate)
    with Rig() as rig:
        moment = replace(rig.resume().moment, status=Status(volume=0.4))
    output.show(replace(moment, cue=Cue(None, greeting)), 0)
    translate.language = "fr"
    for cue in (Cue(None, greeting, essential=True), Cue(None, (verbatim("Fin"),))):
        output.show(replace(moment, cue=cue), 0)
    assert finish() == ["en 40 Hello! Shall we play?.", "fr 40 Bonjour ! On joue ?.", "fr 40 Fin."]


def test_hushing_stops_at_once_and_is_no_failure(stand_in, caplog):
    heard = stand_in("exec sleep 600")
    with closing(Voice("en")) as voice:
        voice.say("first", "second")
        eventually(lambda: "first" in heard.read_text())
        voice.hush()
    assert (heard.read_text(), caplog.text) == ("en: first\n", "")


@pytest.mark.parametrize(
    ("afterwards", "reason"),
    [("echo error: Host is down >&2", "Host is down"), ("exit 3", "3"), ("exec sleep 600", "hung")],
)
def test_a_mute_program_is_logged_once(stand_in, monkeypatch, caplog, afterwards, reason):
    stand_in(afterwards)
    if reason == "hung":
        monkeypatch.setattr(speech, "STUCK", 0.05)
    with closing(Voice("en")) as voice:
        voice.say("one", "two")
        assert voice.wait(60)
    (warning,) = caplog.messages
    assert reason in warning


def test_a_missing_program_is_logged_once(monkeypatch, caplog):
    monkeypatch.setattr(espeak, "PROGRAM", "no-such-voice")
    with closing(Voice("en")) as voice:
        voice.say("one", "two")
        assert voice.wait(20)
    assert len(caplog.records) == 1


def test_the_real_program_plays_on_the_card_named_or_is_known_to_be_mute(tmp_path):
    programs.require("espeak-ng")
    recording, alsa = tmp_path / "sound.raw", tmp_path / "alsa.conf"
    alsa.write_text(
        "pcm.sysdefault { @args [CARD]; @args.CARD.type string; type file;"
        f' slave.pcm.type null; file "|cat >> {recording}" }}'
    )
    only_that_card = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "ALSA_CONFIG_PATH": alsa}
    only_that_card["PULSE_SERVER"] = f"unix:{tmp_path}/none"

    def complaint(speaker):
        command = espeak.command("en", 1, speaker)
        done = subprocess.run(command, input=b"hello\n", capture_output=True, env=only_that_card)
        return espeak.complaint(done.returncode, done.stderr)

    assert complaint(espeak.Speaker()) == "No such file or directory"
    assert complaint(espeak.Speaker("USB")) is None
    assert any(recording.read_bytes())


def test_a_version_that_drops_the_last_byte_loses_no_letter():
    assert espeak.speakable("Gagné")[:-1].decode() == "Gagné"


@pytest.mark.parametrize(("language", "text"), [("en", "Pink to play"), ("fr", "À toi, Rose")])
def test_espeak_ng_takes_our_arguments_and_speaks(stand_in, tmp_path, language, text):
    real, recording = programs.require("espeak-ng"), tmp_path / "speech.wav"
    stand_in()
    (tmp_path / "espeak-ng").write_text(f'#!/bin/sh\nexec {real} -w {recording} "$@"\n')
    with closing(Voice(language)) as voice:
        voice.say(text)
        assert voice.wait(20)
    with wave.open(str(recording)) as sound:
        assert 0.5 < sound.getnframes() / sound.getframerate() < 2.5


def test_a_name_from_a_file_is_never_taken_for_phonemes():
    def phonemes(text):
        command = [programs.require("espeak-ng"), "-q", "-x", "--stdin"]
        return subprocess.run(
            command, input=text, text=True, capture_output=True, check=True
        ).stdout

    assert phonemes("[[h@l'oU]]").strip() == "h@l'oU"
    assert phonemes(espeak.speakable("[[h@l'oU]]").decode()).strip() != "h@l'oU"
