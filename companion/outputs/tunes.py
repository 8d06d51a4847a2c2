"""Ticks and short tunes on the piezo."""

from collections.abc import Iterator

from companion.outputs.audio.sounds import TUNES as TUNES
from companion.outputs.audio.sounds import Note
from companion.view.moment import Cue, Moment
from hardware.buzzer import Buzzer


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
