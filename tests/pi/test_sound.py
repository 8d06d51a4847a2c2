"""Sound on real ALSA with nobody logged in, heard through QEMU's recordings. One boot, in order."""

import re
from array import array
from statistics import correlation, median

import pytest

from companion.outputs.audio.sounds import RATE
from companion.outputs.audio.voice import PICO, Voice
from companion.testing import SimulatedBox
from harness import programs
from harness.guest import cards
from harness.guest.guest import Guest
from harness.guest.player import SETTINGS as SETTINGS_FILE
from harness.guest.player import Player, logged_in
from harness.guest.probe import CONTACT
from harness.guest.qemu import Parts

NAME = "<ignore>Zoe"
"""Pico would obey this tag, and leave out the rest of the sentence."""
SETTINGS = f'language = "en"\n[names]\nwhite = "{NAME}"\n'
AT_ONCE = 0.15
WAV_HEADER, WAV_RATE, AUDIBLE = 44, 44100, 300


class Tape:
    """What a sound card plays from now on."""

    def __init__(self, guest, name):
        self._guest, self._file = guest, guest.card.folder / f"{name}.wav"
        self._start = max(self._file.stat().st_size // 4 * 4, WAV_HEADER)

    def samples(self):
        with self._file.open("rb") as file:
            file.seek(self._start)
            stereo = file.read()
        return array("h", stereo[: len(stereo) // 4 * 4])[::2]

    def wait_for_silence(self):
        def is_silent():
            return len(last := self.samples()[-WAV_RATE:]) == WAV_RATE and max(last) < AUDIBLE

        self._guest.wait_for(is_silent, "a second of silence")

    def first_sound_at(self):
        """The guest's time. The file's end was played before each `now`, so it is never early."""
        self._guest.wait_for(lambda: max(self.samples(), default=0) > AUDIBLE, "a sound")
        first = next(at for at, sample in enumerate(self.samples()) if abs(sample) > AUDIBLE)
        ends = [
            ((self._file.stat().st_size - self._start) / 4, self._guest.now()) for _ in range(30)
        ]
        return min(now - (end - first) / WAV_RATE for end, now in ends)

    def says(self, sentence):
        """Whether the sentence's loudness curve is there, with its first 0.2 s at full strength."""
        heard = loudness(self.samples(), WAV_RATE)
        said = loudness(Voice().synthesise(sentence, "en"), RATE)
        parts = (heard[at : at + len(said)] for at in range(len(heard) - len(said)))
        return any(
            max(part) > AUDIBLE
            and correlation(part, said) > 0.95
            and sum(part[:20]) / sum(part) == pytest.approx(sum(said[:20]) / sum(said), rel=0.1)
            for part in parts
        )


def loudness(samples, rate):
    """Of each hundredth of a second."""
    size = rate // 100
    return [sum(map(abs, samples[at : at + size])) / size for at in range(0, len(samples), size)]


@pytest.fixture(scope="module")
def guest(request):
    """With PipeWire, as on Raspberry Pi OS's desktop. It is ALSA's default, but is not running.

    The guest skips idle time, or each stall of the host would be a gap in the sound.
    """
    programs.require(PICO)
    card = cards.scratch_copy(cards.set_up(), request.module.__name__)
    (card.folder / "settings.toml").write_text(SETTINGS, encoding="utf-8")
    prepare = f"dpkg --install /srv/pipewire/*.deb; cp /mnt/settings.toml /home/pi/{SETTINGS_FILE}"
    cards.run_inside(card, card.folder, prepare)
    with Guest(card, Parts(usb_speaker=True), skip_idle_time=True) as guest:
        Player(guest).resting_picture()
        yield guest


def press(player, button):
    """Return the time at which the contact closed."""
    before = player.guest.now()
    player.press(button)
    return player.guest.probe.events(CONTACT, before)[0].at


def seconds_to_show_a_move(player, meanwhile=lambda: None):
    before, moves = player.resting_picture(), player.moves()
    meanwhile()
    pressed = press(player, "go")
    shown = player.guest.wait_for(
        lambda: [at for at, colours in player.frames(pressed) if colours not in before], "the move"
    )
    player.guest.wait_for(lambda: player.moves() == moves + 1, "the move to be saved")
    print(f"The move was shown after {shown[0] - pressed:.3f} s")
    return shown[0] - pressed


def plug_the_speaker(guest, plugged):
    guest.root(f"echo {int(plugged)} > /sys/bus/usb/devices/1-1/authorized")


def test_a_usb_speaker_is_preferred_and_turned_up(guest):
    Tape(guest, "usb").wait_for_silence()
    guest.wait_for(
        lambda: re.search(r"\[8[3-7]%\]", guest.root("amixer -M -c Audio").output), "the level", 10
    )
    assert guest.jack.seconds_heard() == 0


def test_a_press_is_heard_at_once_and_the_first_word_after_a_silence_is_whole(guest, player):
    delays = []
    with SimulatedBox(settings=SETTINGS) as box:
        for button in ("right", "left", "right"):
            box.send(button)
            tape = Tape(guest, "usb")
            pressed = press(player, button)
            delays.append(tape.first_sound_at() - pressed)
            tape.wait_for_silence()
            assert tape.says(box.speech[-1])
    print("The presses were heard after", *(f"{delay:.3f} s" for delay in delays))
    player.press("left")
    assert 0 < median(delays) < AT_ONCE


def test_a_name_with_a_tag_is_spoken_as_text_and_no_tag_writes_a_file(guest, player):
    sentences = set()
    for seed in "0123":  # Either child may start.
        with SimulatedBox("play", "trap", "--seed", seed, settings=SETTINGS) as box:
            box.send("go")
            box.send("go")
            sentences |= {sentence for sentence in box.speech if NAME in sentence}
    tape = Tape(guest, "usb")
    for _ in range(6):
        player.press("go")
        Tape(guest, "usb").wait_for_silence()
        if any(map(tape.says, sentences)):
            break
    else:
        pytest.fail(f"None of {sentences} was heard")
    speak = "Voice().synthesise('<genfile file=\\\"/tmp/tag.wav\\\">Zoe</genfile>', 'en')"
    code = f"from companion.outputs.audio.voice import Voice; assert {speak}"
    guest.root(f'{cards.PYTHON} -c "{code}"; test ! -e /tmp/tag.wav')


def test_unplugging_the_speaker_delays_no_move_and_the_jack_takes_over(guest, player):
    assert seconds_to_show_a_move(player, lambda: plug_the_speaker(guest, False)) < AT_ONCE
    guest.wait_for(lambda: guest.jack.seconds_heard() > 0.2, "speech on the jack")
    assert "No sound on the default speaker: Host is down" in player.log()
    assert not logged_in(guest)


def test_a_speech_program_that_hangs_and_is_killed_delays_no_move(guest, player):
    hang = "#!/bin/sh\necho $$ >> /dev/shm/hung\nexec sleep 600\n"
    guest.write(f"/usr/local/bin/{PICO}", hang.encode())
    guest.root(f"chmod +x /usr/local/bin/{PICO}")
    for _ in range(6):  # Until there is a sentence that is not in the cache.
        assert seconds_to_show_a_move(player) < AT_ONCE
        guest.sleep(1.5)
        if not guest.root("test -s /dev/shm/hung", check=False).status:
            break
    assert seconds_to_show_a_move(player) < AT_ONCE
    heard = guest.jack.seconds_heard()
    guest.root(f"rm /usr/local/bin/{PICO}; kill -9 $(tail -1 /dev/shm/hung)")
    assert seconds_to_show_a_move(player) < AT_ONCE
    guest.wait_for(lambda: guest.jack.seconds_heard() > heard + 0.2, "speech again")


def test_a_speaker_that_is_plugged_in_during_play_takes_over(guest, player):
    tape = Tape(guest, "usb")
    plug_the_speaker(guest, True)
    tape.wait_for_silence()
    player.press("go")
    guest.wait_for(lambda: max(tape.samples()) > AUDIBLE, "sound on the USB speaker", 10)
