"""What can be seen and heard from outside the guest."""

import struct
from array import array
from typing import NamedTuple

CONTACT, OUTPUT, TRANSFER, MATRIX = b"C", b"O", b"T", b"M"
_HEAD = struct.Struct("<QIHcB")  # as in image/board/main.c


class Event(NamedTuple):
    at: float
    """In the guest's seconds since it booted."""
    kind: bytes
    pin: int
    value: int
    """Whether a contact is closed or an output is high; a transfer's clock in hertz; or whether
    a program drew on the Sense HAT's matrix, rather than the kernel's console."""
    data: bytes


class Probe:
    """A logic analyser on the header."""

    def __init__(self, log):
        self._log, self._read, self._events = log, 0, []

    def events(self, kind, since=0.0):
        self._catch_up()
        return [event for event in self._events if event.kind == kind and event.at >= since]

    def _catch_up(self):
        with self._log.open("rb") as log:
            log.seek(self._read)
            while len(head := log.read(_HEAD.size)) == _HEAD.size:
                nanoseconds, value, length, kind, pin = _HEAD.unpack(head)
                if len(data := log.read(length)) < length:
                    break
                self._events.append(Event(nanoseconds / 1e9, kind, pin, value, data))
                self._read = log.tell()


class Speaker:
    """QEMU records it in a WAV file, which grows only while the sound card plays."""

    _HEADER_BYTES, _SAMPLES_A_SECOND, _AUDIBLE = 44, 2 * 44100, 300

    def __init__(self, recording):
        self._recording, self._read, self._loud_samples = recording, self._HEADER_BYTES, 0

    def seconds_heard(self):
        with self._recording.open("rb") as recording:
            recording.seek(self._read)
            sound = recording.read()
        samples = array("h", sound[: len(sound) // 2 * 2])
        self._read += 2 * len(samples)
        self._loud_samples += sum(abs(sample) > self._AUDIBLE for sample in samples)
        return self._loud_samples / self._SAMPLES_A_SECOND
