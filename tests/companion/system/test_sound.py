import pytest

from companion.system.dialogue import Dialogue
from companion.system.findings import FINE, Verdict
from companion.system.sound import check_sound, try_speaker
from companion.words.translator import Translator

ENGLISH = Translator("en")


def report(system, chosen=None):
    found = check_sound(system.root, chosen)
    return {ENGLISH(topic): (each.verdict, ENGLISH(each.advice)) for topic, each in found}


def test_the_doctor_names_the_voice_and_the_speaker_and_lists_the_others(system):
    system.plug_in(0, "Headphones")
    system.plug_in(1, "Speaker", usb=True)
    assert report(system) == {
        "Voice: SVOX Pico": (Verdict.FINE, ""),
        "Speaker: Speaker (The Speaker)": (Verdict.FINE, ""),
        "Other sound card: Headphones (The Headphones)": (
            Verdict.FINE,
            'To use it, write speaker = "Headphones" under [sound].',
        ),
    }
    assert "Speaker: Headphones (The Headphones)" in report(system, "Headphones")
    assert (
        "Gone, which is not plugged in"
        in report(system, "Gone")["Speaker: Speaker (The Speaker)"][1]
    )


@pytest.mark.parametrize(
    ("script", "verdict", "advice"),
    [(None, Verdict.NOTE, "libttspico-utils"), ("#!/bin/sh\nexit 3", Verdict.FAULT, "status 3")],
)
def test_the_doctor_says_when_espeak_stands_in(system, script, verdict, advice):
    pico = system.root / "usr/bin/pico2wave"
    pico.rename(pico.with_name("espeak-ng"))
    if script:
        pico.write_text(script)
        pico.chmod(0o755)
    found = report(system)["Voice: espeak-ng"]
    assert (found[0], advice in found[1]) == (verdict, True)


def test_the_doctor_does_without_the_login_session_as_the_service_must(system, monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", "/run/user/1000")
    system.set(pipewire=1)
    assert report(system)["Speaker"][0] is Verdict.NOTE


def test_a_busy_usb_speaker_is_a_fault_unless_the_game_has_it(system):
    system.plug_in(1, "Speaker", usb=True)
    system.set(**{"cards-busy": 1})
    verdict, advice = report(system)["Speaker: the default one"]
    assert (verdict, "resource busy" in advice) == (Verdict.FAULT, True)
    system.set(ActiveState="active")
    assert report(system)["Speaker: Speaker (The Speaker)"][0] is Verdict.FINE


def test_a_french_box_is_greeted_in_french(system):
    class Listener(Dialogue):
        def confirm(self, question):
            played = (system.root / "run/played").read_bytes()
            return "Bonjour ! On joue ?" in system.read("run/spoken") and any(played)

    assert try_speaker(system.root, None, Listener(Translator("fr"))) is FINE
