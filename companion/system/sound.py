"""Checks the voice and the speakers in the service's conditions: no login, and no sound server."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from companion.outputs.audio import alsa, voice
from companion.outputs.audio.alsa import Speaker, SpeakerError, Stream
from companion.outputs.audio.mixer import Mixer
from companion.outputs.audio.output import GREETING, WARM_UP_SECONDS
from companion.system import service
from companion.system.dialogue import Dialogue
from companion.system.findings import FINE, Finding, Verdict, fault, note
from companion.words.message import Value, say
from hardware.pi import pi_model

_SERVICE_VARIABLES = ("HOME", "LOGNAME", "PATH", "USER")
_NO_PLAYER = note(say("For sound on a speaker, run `sudo apt install alsa-utils`."))
_NO_SPEAKER = note(say("No speaker can be used. For spoken turns, plug in a USB one."))


def check_sound(root: Path, chosen: str | None) -> Iterator[tuple[Value, Finding]]:
    """Name the voice and the speaker in use, and list the other cards. Nothing is heard."""
    yield _check_voice()
    if not alsa.installed():
        yield say("Speaker"), _NO_PLAYER
        return
    speaker, finding = _find_speaker(root, chosen)
    cards = alsa.sound_cards(root)
    if chosen and chosen not in (card.card for card in cards) and finding is FINE:
        finding = note(say("The settings name {card}, which is not plugged in.", card=chosen))
    yield say("Speaker: {name}", name=_name(speaker)) if speaker else say("Speaker"), finding
    for card in cards:
        if card != speaker:
            advice = say('To use it, write speaker = "{card}" under [sound].', card=str(card.card))
            yield say("Other sound card: {name}", name=_name(card)), Finding(Verdict.FINE, advice)


def try_speaker(root: Path, chosen: str | None, dialogue: Dialogue) -> Finding:
    """Play a tune and a greeting, and ask whether they were heard."""
    speaker, finding = _find_speaker(root, chosen)
    if not speaker or finding is not FINE:
        return finding
    if pi_model(root):
        alsa.set_level(speaker)
    try:
        with closing(_open(speaker)) as stream, ThreadPoolExecutor(1) as synthesiser:
            mixer = Mixer(voice.Voice().run_on(synthesiser))
            mixer.restart_speech(WARM_UP_SECONDS)
            mixer.play_test(GREETING, dialogue.translate)
            stream.start(mixer.read)
            while mixer.busy and stream.playing:
                time.sleep(0.05)
            if dialogue.confirm(say("Did the speaker say hello?")):
                return FINE
    except SpeakerError as error:
        return _cannot_use(speaker, error)
    return fault(
        say(
            "Plug in a USB speaker and turn it up, or choose another sound card. For a box with"
            " none, write speech = false in the settings."
        )
    )


def _check_voice() -> tuple[Value, Finding]:
    trial = voice.Voice()
    trial.synthesise("a", "en")
    working = [program for program in voice.installed_programs() if program not in trial.failures]
    if voice.PICO in working:
        return say("Voice: {name}", name="SVOX Pico"), FINE
    topic = say("Voice: {name}", name=working[0]) if working else say("Voice")
    for program, reason in trial.failures.items():
        problem = say("{program} fails ({reason}). Reinstall it.", program=program, reason=reason)
        return topic, fault(problem)
    return topic, note(say("For a clear voice, run `sudo apt install libttspico-utils`."))


def _find_speaker(root: Path, chosen: str | None) -> tuple[Speaker | None, Finding]:
    """Return the first speaker that opens. It is a fault if a USB or chosen one does not."""
    finding = FINE
    for speaker in alsa.speakers_to_try(root, chosen):
        try:
            _open(speaker).close()
        except SpeakerError as error:
            if "busy" not in str(error) or not service.is_started(root):  # Else the game has it.
                if finding is FINE and speaker.is_certain(chosen):
                    finding = _cannot_use(speaker, error)
                continue
        return speaker, finding
    return None, _NO_SPEAKER if finding is FINE else finding


def _open(speaker: Speaker) -> Stream:
    environment = {name: os.environ[name] for name in _SERVICE_VARIABLES if name in os.environ}
    return Stream(speaker, environment)


def _name(speaker: Speaker) -> Value:
    return f"{speaker.card} ({speaker.description})" if speaker.card else say("the default one")


def _cannot_use(speaker: Speaker, error: SpeakerError) -> Finding:
    return fault(
        say(
            "{speaker} cannot be used ({reason}). Stop any program that is playing on it, and"
            " check that you are in the audio group.",
            speaker=_name(speaker),
            reason=str(error),
        )
    )
