"""The box's tunes, and how the speaker and the piezo play them.

To add a sound, add its name to `Sound` in `view/model.py` and its notes to `TUNES`. A game plays
it as a `Beat`'s `sound`, and a mode with `Playback.sound`.
"""

import math
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from companion.view.model import Sound
from companion.view.moment import Cue, Moment

if TYPE_CHECKING:
    from hardware.buzzer import Buzzer

RATE = 16_000
"""Samples a second, for all audio. It is the rate of the SVOX Pico voice."""
Samples = Sequence[int]
"""Mono, signed 16-bit audio at `RATE`."""
Note = tuple[float | None, float]
"""A pitch in hertz, or None for a rest, and its seconds."""

_C, _E, _G, _A, _HIGH_C, _HIGH_E, _HIGH_G = 523.3, 659.3, 784.0, 880.0, 1046.5, 1318.5, 1568.0

TUNES: Mapping[Sound, tuple[Note, ...]] = {
    "tick": ((1800, 0.012),),
    "press": ((_A, 0.04),),
    "slide": ((330, 0.05), (370, 0.05), (415, 0.05), (466, 0.07)),
    "good": ((_E, 0.09), (_G, 0.09), (_HIGH_C, 0.2)),
    "treasure": ((_G, 0.06), (_HIGH_C, 0.06), (_HIGH_E, 0.06), (_HIGH_G, 0.2)),
    "deposit": ((_HIGH_G, 0.06), (_HIGH_E, 0.06), (_HIGH_G, 0.06), (_HIGH_C, 0.2)),
    "animal": ((440, 0.05), (587, 0.05), (None, 0.03), (494, 0.05), (740, 0.1)),
    "splash": ((392, 0.04), (523, 0.04), (440, 0.04), (659, 0.04), (587, 0.04), (_A, 0.08)),
    "nearly": ((_C, 0.08), (_E, 0.08), (_G, 0.08), (None, 0.05), (_G, 0.08), (988, 0.25)),
    "nothing": ((349, 0.1), (None, 0.06), (349, 0.14)),
    "blocked": ((262, 0.05), (None, 0.07), (220, 0.08)),
    "bad": ((392, 0.12), (311, 0.12), (262, 0.2)),
    "zap": ((988, 0.04), (698, 0.04), (932, 0.04), (622, 0.04), (831, 0.04), (554, 0.1)),
    "villain": ((247, 0.12), (262, 0.12), (185, 0.22)),
    "win": (
        *((_C, 0.12), (_E, 0.12), (_G, 0.12), (_HIGH_C, 0.24), (None, 0.06)),
        *((_A, 0.12), (_HIGH_C, 0.12), (_HIGH_E, 0.5)),
    ),
    "refused": ((196, 0.07),),
    "undo": ((_HIGH_C, 0.07), (_G, 0.07), (_E, 0.07), (_C, 0.12)),
    "hello": ((_C, 0.12), (_G, 0.12), (_HIGH_E, 0.22)),
    "goodnight": ((_G, 0.35), (_E, 0.35), (_C, 0.7)),
}

PAUSE_SECONDS = 0.16
"""Before a sentence that follows another, or a tune."""
SHORT_SOUND = 0.06
"""Speech does not wait for a sound of so few seconds, or a spinner's ticks would hold it up."""
TUNE_PEAK = 13_000
_OVERTONES = ((1, 0.6), (2, 0.28), (3, 0.12))
"""Multiples of the pitch, and their shares. They carry low notes on a small speaker."""
_ATTACK = 0.002 * RATE


@cache
def tune_samples(sound: Sound) -> Samples:
    """Render a tune as chimes. Each note starts and ends at zero, so that none clicks."""
    samples = array("h")
    for hertz, seconds in TUNES[sound]:
        length, step = round(seconds * RATE), math.tau * (hertz or 0) / RATE
        for at in range(length):
            envelope = min(at / _ATTACK, 1) * (1 - at / length)
            wave = sum(share * math.sin(multiple * step * at) for multiple, share in _OVERTONES)
            samples.append(round(TUNE_PEAK * envelope * wave))
    return samples


class PiezoOutput:
    """Plays tunes on the piezo. The loop wakes it for each note, so it needs no thread."""

    def __init__(self, buzzer: "Buzzer", speaker_plays_tunes: Callable[[], bool]) -> None:
        self._buzzer, self._speaker_plays_tunes = buzzer, speaker_plays_tunes
        self._cue: Cue | None = None
        self._notes: Iterator[Note] = iter(())
        self._due: float | None = None

    def show(self, moment: Moment, now: float) -> float | None:
        """Start a new cue's tune in place of the last, and play the note that is due."""
        if moment.cue is not self._cue:
            self._cue = moment.cue
            if moment.cue.sound and not (moment.status.muted or self._speaker_plays_tunes()):
                self._notes, self._due = iter(TUNES[moment.cue.sound]), now
        if self._due is not None and now >= self._due:
            hertz, seconds = next(self._notes, (None, None))
            self._due = None if seconds is None else now + seconds
            if hertz:
                self._buzzer.play(hertz)
            else:
                self._buzzer.stop()
        return self._due
