"""ALSA's sound cards: finding them, setting their level, and streaming to one with `aplay`."""

import re
import select
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.outputs.audio.mixer import CHUNK, CHUNK_SECONDS
from companion.outputs.audio.sounds import RATE
from hardware.pi import pi_model

PLAYER = "aplay"
TIMEOUT = 5.0
"""Seconds after which one of ALSA's programs is taken to have hung."""
LEVEL = b"85%"
"""On alsamixer's scale. It is 4 dB below the top, which distorts on a Pi's jack."""
_OUTPUTS = re.compile(rb"'(Master|PCM|Speaker|Headphone|Front|Line Out|Digital)'")
_INPUTS = re.compile(rb"\b(Mic|Microphone|Line|Sidetone|Monitor|Loopback)\b")
_USB_BUFFER_SECONDS = 0.044
"""Two periods of a shared card, which is the least that ALSA takes."""
_BUFFER_SECONDS = 0.096
"""Three periods of a Pi's headphone jack, whose driver takes none under 512 frames."""
_PAGE = 4096


class Speaker(NamedTuple):
    """A sound card that can play. `Speaker()` is the system's default output."""

    card: str | None = None
    """ALSA's name for the card, as `sound.speaker` takes it."""
    description: str = ""
    is_usb: bool = False
    is_gamepad: bool = False

    def is_certain(self, chosen: str | None) -> bool:
        """Whether it is surely a speaker. A jack or HDMI plays even with nothing plugged in."""
        return (self.is_usb and not self.is_gamepad) or (bool(chosen) and self.card == chosen)


class SpeakerError(Exception):
    """A speaker cannot be opened. The text is ALSA's reason."""


def installed() -> bool:
    """Whether ALSA's programs are installed."""
    return shutil.which(PLAYER) is not None


def sound_cards(root: Path) -> list[Speaker]:
    """List the cards that can play, best first: USB speakers, the jack, HDMI, and gamepads."""
    cards = []
    for folder in sorted(root.glob("proc/asound/card[0-9]*")):
        with suppress(OSError):  # It has just been unplugged.
            if (folder / "pcm0p").exists():  # A microphone is a card too.
                cards.append(_read_card(root, folder))
    return sorted(cards, key=lambda c: (c.is_gamepad, not c.is_usb, "hdmi" in str(c.card).lower()))


def _read_card(root: Path, folder: Path) -> Speaker:
    name = (folder / "id").read_text(errors="replace").strip()
    listing = (folder.parent / "cards").read_text(errors="replace")
    described = re.search(rf"\[{re.escape(name)} *\]: .*? - (.*)", listing)
    is_usb = (folder / "usbid").exists()
    # A gamepad's USB device also has an input with X and Y axes. A speaker's has only keys.
    device = (root / "sys/class/sound" / folder.name / "device").resolve().parent
    patterns = ("*:*/input/input*/capabilities/abs", "*:*/*:*/input/input*/capabilities/abs")
    axes = (file.read_text() for pattern in patterns for file in device.glob(pattern))
    is_gamepad = is_usb and any(int(mask.split()[-1], 16) & 0b11 == 0b11 for mask in axes)
    return Speaker(name, described[1].strip() if described else name, is_usb, is_gamepad)


def speakers_to_try(root: Path, chosen: str | None) -> list[Speaker]:
    """List the speakers in order of preference, starting with the `chosen` card if it is there.

    A Pi's default is HDMI or the jack even with a USB speaker plugged in, or else PipeWire, which
    does not run until somebody logs in. Any other computer keeps the default that its user set.
    """
    cards = sound_cards(root)
    if pi_model(root) is None:
        return [*(card for card in cards if card.card == chosen), Speaker()]
    return sorted([Speaker(), *cards], key=lambda s: (not s.is_certain(chosen), s.card != chosen))


def set_level(speaker: Speaker) -> None:
    """Unmute the card and turn it up, as most start at -20 dB.

    A USB speaker names its own controls, so there every volume is set, except an input's.
    """
    amixer = ["amixer", "-D", f"hw:CARD={speaker.card}" if speaker.card else "default", "-M"]
    with suppress(OSError, subprocess.SubprocessError):  # A quiet speaker is better than none.
        listing = subprocess.run([*amixer, "scontents"], capture_output=True, timeout=TIMEOUT)
        commands = [
            b"sset %b playback %b unmute\n" % (name, LEVEL)
            for name in re.findall(rb"control ('.*',\d+)\n.*\bpvolume", listing.stdout)
            if _OUTPUTS.match(name) or (speaker.is_usb and not _INPUTS.search(name))
        ]
        script = b"".join(commands)
        subprocess.run([*amixer, "--stdin"], input=script, capture_output=True, timeout=TIMEOUT)


class Stream:
    """An open speaker. Raises SpeakerError if it cannot be opened.

    The pipe to aplay has a single page, so it is writable only when it is empty. That paces the
    stream by the card's own clock, with at most one chunk waiting in the pipe.
    """

    def __init__(self, speaker: Speaker, environment: Mapping[str, str] | None = None) -> None:
        self.speaker = speaker
        self._feeder: threading.Thread | None = None
        self._errors = b""
        # sysdefault converts the format, and shares the card with other programs.
        device = f"sysdefault:CARD={speaker.card}" if speaker.card else "default"
        command = [PLAYER, "-q", "-D", device, "-t", "raw", "-f", "S16_LE", "-r", str(RATE)]
        seconds = _USB_BUFFER_SECONDS if speaker.is_usb else _BUFFER_SECONDS
        command += [f"--period-size={CHUNK}", f"--buffer-size={round(seconds * RATE)}"]
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                pipesize=_PAGE,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=environment,
            )
        except OSError as error:
            raise SpeakerError(str(error)) from None
        # aplay reads nothing until it has opened the card. The first chunk only fills the pipe,
        # so a second write succeeds only if the card works.
        if not all(self._write(lambda: bytes(2 * CHUNK)) for _ in range(2)):
            raise SpeakerError(self.close() or f"{PLAYER} does not answer")

    @property
    def playing(self) -> bool:
        """Whether the card is still taking audio."""
        return bool(self._feeder and self._feeder.is_alive())

    def start(self, read: Callable[[], bytes]) -> None:
        """Play the chunks that `read` gives, from a new thread, until the stream ends."""

        def feed() -> None:
            while self._write(read):
                time.sleep(CHUNK_SECONDS / 2)  # ALSA's null device would take them at any speed.

        self._feeder = threading.Thread(target=feed, name="speaker stream", daemon=True)
        self._feeder.start()

    def close(self) -> str:
        """Stop at once, and return the end of aplay's last error message, if any."""
        self._process.kill()
        if self._feeder:
            self._feeder.join()
        errors = self._errors + self._process.communicate()[1]
        return errors.decode(errors="replace").strip().rpartition(": ")[2]

    def _write(self, read: Callable[[], bytes]) -> bool:
        """Wait for room, and write a chunk. Return False if aplay has ended or hung."""
        pipe, errors = self._process.stdin, self._process.stderr
        assert pipe
        assert errors
        with suppress(BrokenPipeError):
            while any(ready := select.select([errors], [pipe], [], TIMEOUT)):
                if not ready[0]:
                    return bool(pipe.write(read()))
                if not (text := errors.read(_PAGE)):  # Unread, reports of underruns would block it.
                    break
                self._errors = (self._errors + text)[-_PAGE:]
        return False
