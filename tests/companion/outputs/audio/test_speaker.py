"""The real aplay and Pico, playing into files through ALSA's file plugin."""

import os
import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.outputs.audio import alsa, output
from companion.outputs.audio.alsa import Speaker, SpeakerError, Stream
from companion.outputs.audio.output import SpeakerOutput
from companion.outputs.audio.sounds import PiezoOutput, tune_samples
from companion.view.moment import Cue, Sentence, Status
from companion.words.message import verbatim
from harness import programs
from harness.rig import Rig
from harness.stand_in_os import StandInOs
from harness.voice import spoken
from harness.waiting import eventually

_NUMBERS = count(1)
CONTROLS = """\
Simple mixer control 'PCM',0
  Capabilities: pvolume pvolume-joined pswitch pswitch-joined
  Mono: Playback -2000 [77%] [-20.00dB] [on]
Simple mixer control 'Mic',0
  Capabilities: pvolume cvolume pswitch cswitch
Simple mixer control 'Auto Gain Control',0
  Capabilities: pswitch pswitch-joined
Simple mixer control 'Audio Output',1
  Capabilities: pvolume pswitch pswitch-joined"""


@pytest.fixture
def pi(tmp_path):
    with StandInOs(tmp_path / "pi") as pi:
        yield pi


def a_hello():
    return (Sentence(next(_NUMBERS), verbatim("Hello")),)


class Box:
    """A speaker output on a Pi whose cards are files. Only Headphones and Speaker can be opened."""

    def __init__(self, pi, rig, folder):
        self.pi, self.rig, self.folder = pi, rig, folder
        self.moment = replace(rig.resume().moment, cue=Cue(), speech=())
        self.ended = []

    def open(self, *, has_piezo=False):
        speaker = SpeakerOutput(
            self.rig.app.settings, self.pi.root, self._on_ended, has_piezo=has_piezo
        )
        self.speaker = self.rig.enter_context(closing(speaker))

    def _on_ended(self, sentence, heard):
        self.ended.append((sentence, heard))

    def show(self, **changes):
        self.moment = replace(self.moment, **changes)
        self.speaker.show(self.moment, 0)

    def heard(self, name):
        file = self.folder / name
        return file.read_bytes() if file.exists() else b""

    def wait_for(self, card):
        eventually(lambda: self.speaker.current and self.speaker.current.card == card)
        eventually(lambda: self.heard(card))


@pytest.fixture
def box(pi, tmp_path, monkeypatch):
    programs.require("aplay")
    monkeypatch.setattr(alsa, "TIMEOUT", 60)  # A busy machine is no hung player.
    (tmp_path / "alsa.conf").write_text(
        "pcm.sysdefault { @args [CARD]; @args.CARD.type string; type empty; slave.pcm $CARD }"
        + "".join(
            f' pcm.{card} {{ type file; slave.pcm.type null; file "|cat >> {tmp_path}/{card}" }}'
            for card in ("Headphones", "Speaker")
        )
    )
    (tmp_path / "amixer").write_text(
        f'#!/bin/sh\n[ $4 = scontents ] && echo "{CONTROLS}" || cat >> {tmp_path}/$2\n'
    )
    (tmp_path / "amixer").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setattr(output, "CHECK_SECONDS", 0.05)
    pi.plug_in(0, "Headphones")
    with Rig(lang="en") as rig:
        yield Box(pi, rig, tmp_path)


def test_usb_speakers_come_first_and_gamepads_last(pi):
    pi.plug_in(0, "vc4hdmi0")
    pi.plug_in(1, "Controller", usb=True, axes="3003f")
    pi.plug_in(2, "Headphones")
    pi.plug_in(3, "Webcam", usb=True, plays=False)
    pi.plug_in(4, "Speaker", usb=True, axes="100 0")

    def order(chosen):
        return [speaker.card for speaker in alsa.speakers_to_try(pi.root, chosen)]

    usual = ["Speaker", None, "Headphones", "vc4hdmi0", "Controller"]
    assert order(None) == order("Absent") == usual
    assert order("Controller") == ["Controller", *usual[:-1]]
    assert alsa.sound_cards(pi.root)[0] == Speaker("Speaker", "The Speaker", is_usb=True)
    (pi.root / "proc/device-tree/model").unlink()
    assert (order(None), order("Speaker")) == ([None], ["Speaker", None])


def test_a_card_that_cannot_be_opened_gives_alsa_s_reason(box):
    with pytest.raises(SpeakerError, match=r"^No such file or directory$"):
        Stream(Speaker("Absent"))


def test_a_player_that_hangs_is_given_up(box, monkeypatch):
    (box.folder / "aplay").write_text("#!/bin/sh\nexec sleep 600\n")
    (box.folder / "aplay").chmod(0o755)
    monkeypatch.setattr(alsa, "TIMEOUT", 0.05)
    with pytest.raises(SpeakerError, match="does not answer"):
        Stream(Speaker())


def test_it_follows_a_speaker_that_comes_and_goes_and_turns_each_up(box, caplog):
    box.open()
    box.wait_for("Headphones")
    box.pi.plug_in(1, "Speaker", usb=True)
    box.wait_for("Speaker")
    box.show(cue=Cue("good"), speech=a_hello())
    hello = spoken("Hello")
    eventually(lambda: hello in box.heard("Speaker"))
    assert tune_samples("good").tobytes() in box.heard("Speaker")
    assert not any(box.heard("Headphones"))
    eventually(lambda: box.ended == [(box.moment.speech[0], True)])
    shutil.rmtree(box.pi.root / "proc/asound/card1")
    box.wait_for("Headphones")
    box.show(speech=a_hello())
    eventually(lambda: hello in box.heard("Headphones"))
    pcm, own = b"sset 'PCM',0 playback 85% unmute", b"sset 'Audio Output',1 playback 85% unmute"
    assert set(box.heard("hw:CARD=Headphones").splitlines()) == {pcm}
    assert set(box.heard("hw:CARD=Speaker").splitlines()) == {pcm, own}
    assert caplog.messages == [
        "No sound on the default speaker: No such file or directory. Is a speaker plugged in?"
    ]


def test_it_follows_the_setting_and_plays_a_test_even_when_muted_and_asleep(box):
    box.pi.plug_in(1, "Speaker", usb=True)
    box.open()
    box.wait_for("Speaker")
    box.show(cue=Cue("good"), speech=a_hello(), status=Status(muted=True), asleep=True)
    eventually(lambda: box.speaker._stream is None)  # Or the test could end on the old speaker.
    box.rig.app.change_settings({"sound.speaker": "Headphones", "language": "fr"})
    box.speaker.play_test()
    greeting = spoken("Bonjour ! On joue ?", "fr")
    start = greeting[: len(greeting) // 2]  # Back asleep, it stops aplay, which still has the end.
    eventually(lambda: start in box.heard("Headphones"))
    assert spoken("Hello") not in box.heard("Speaker") + box.heard("Headphones")


def test_a_killed_player_is_started_again_and_none_runs_during_sleep(box):
    real, ids = programs.require("aplay"), box.folder / "ids"
    (box.folder / "aplay").write_text(f'#!/bin/sh\necho $$ >> {ids}\nexec {real} "$@"\n')
    (box.folder / "aplay").chmod(0o755)

    def running():
        return [pid for pid in map(int, box.heard("ids").split()) if Path(f"/proc/{pid}").exists()]

    box.pi.plug_in(1, "Speaker", usb=True)
    box.open()
    box.wait_for("Speaker")
    (first,) = running()
    os.kill(first, 9)
    eventually(lambda: running() not in ([], [first]))
    box.show(asleep=True)
    eventually(lambda: not running())
    box.show(asleep=False, speech=a_hello())
    hello = spoken("Hello")
    eventually(lambda: hello in box.heard("Speaker"))


@pytest.mark.parametrize(
    ("card", "usb", "on_the_piezo"), [("Speaker", True, False), ("Headphones", False, True)]
)
def test_a_tune_plays_once_where_there_is_a_piezo_too(box, card, usb, on_the_piezo):
    class Buzzer(list):
        play = list.append

    box.pi.plug_in(1, card, usb=usb)
    box.open(has_piezo=True)
    box.wait_for(card)
    box.show(cue=Cue("good"), speech=a_hello())
    PiezoOutput(notes := Buzzer(), box.speaker.plays_tunes).show(box.moment, 0)
    hello = spoken("Hello")
    eventually(lambda: hello in box.heard(card))
    on_the_speaker = tune_samples("good").tobytes() in box.heard(card)
    assert (bool(notes), on_the_speaker) == (on_the_piezo, not on_the_piezo)


def test_with_no_speaker_that_works_the_piezo_has_the_tunes(box):
    shutil.rmtree(box.pi.root / "proc/asound/card0")
    box.pi.plug_in(1, "Broken", usb=True)
    box.open(has_piezo=True)
    eventually(lambda: not box.speaker.plays_tunes())
    assert box.speaker.current is None
