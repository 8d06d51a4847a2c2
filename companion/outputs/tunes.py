"""Ticks and short tunes on the piezo."""

from collections.abc import Iterator, Mapping

from companion.view.model import Sound
from companion.view.moment import Cue, Moment
from hardware.buzzer import Buzzer

Note = tuple[float | None, float]
"""A pitch in hertz, or None for a rest, and its seconds."""

_C, _E, _G, _A, _HIGH_C, _HIGH_E = 523.3, 659.3, 784.0, 880.0, 1046.5, 1318.5

TUNES: Mapping[Sound, tuple[Note, ...]] = {
    "tick": ((1800, 0.012),),
    "slide": ((330, 0.05), (370, 0.05), (415, 0.05), (466, 0.07)),
    "good": ((_E, 0.09), (_G, 0.09), (_HIGH_C, 0.2)),
    "bad": ((392, 0.16), (311, 0.16), (262, 0.3)),
    "nothing": ((349, 0.1), (None, 0.06), (349, 0.14)),
    "win": (
        *((_C, 0.12), (_E, 0.12), (_G, 0.12), (_HIGH_C, 0.24), (None, 0.06)),
        *((_A, 0.12), (_HIGH_C, 0.12), (_HIGH_E, 0.5)),
    ),
    "refused": ((196, 0.07),),
    "undo": ((_HIGH_C, 0.07), (_G, 0.07), (_E, 0.07), (_C, 0.12)),
    "hello": ((_C, 0.12), (_G, 0.12), (_HIGH_E, 0.22)),
    "goodnight": ((_G, 0.35), (_E, 0.35), (_C, 0.7)),
}


class Tunes:
    """The loop wakes it for each note, so it needs no thread. A new sound cuts the last short."""

    def __init__(self, buzzer: Buzzer) -> None:
        self._buzzer = buzzer
        self._cue: Cue | None = None
        self._notes: Iterator[Note] = iter(())
        self._due: float | None = None

    def show(self, moment: Moment, now: float) -> float | None:
        if moment.cue is not self._cue:
            self._cue = moment.cue
            if moment.cue.sound and not moment.status.muted:
                self._notes, self._due = iter(TUNES[moment.cue.sound]), now
        if self._due is not None and now >= self._due:
            hertz, seconds = next(self._notes, (None, None))
            self._due = None if seconds is None else now + seconds
            if hertz:
                self._buzzer.play(hertz)
            else:
                self._buzzer.stop()
        return self._due
