"""Makes the moves that the tray has made, and keeps its advice and its LEDs up to date."""

import math

from msgspec.structs import replace

from companion.table.director import Director
from companion.table.inputs import Reading
from companion.table.modes import Asking, Telling
from companion.table.playback import Playback
from companion.table.runner import GameRunner
from companion.table.session import Session
from companion.view.ink import DARK, Ink

GLOW_SECONDS = 3.0
"""A finding stays lit after its telling, since a slow push is felt well before the hand lets go."""


class TrayPlayer:
    def __init__(self, director: Director, playback: Playback, runner: GameRunner) -> None:
        self._director, self._playback, self._runner = director, playback, runner
        self._tray = runner.tray
        self._glow: tuple[Ink, ...] = ()
        self._glow_ends = math.inf

    @property
    def due(self) -> float:
        return min(self._tray.due if self._session else math.inf, self._glow_ends)

    def feel(self, reading: Reading) -> None:
        self._tray.feel(reading)
        self._glow, self._glow_ends = (), math.inf
        if session := self._session:
            self._director.change("woken")
            self._play(session, just_felt=True)

    def advance(self, now: float) -> None:
        """Call it whenever the game, the mode or the time has changed."""
        session, playback = self._session, self._playback
        if session:
            self._play(session, just_felt=False)
            self._director.advance()
            self._advise(session)
        if now >= self._glow_ends:
            self._glow, self._glow_ends = (), math.inf
        inks = self._lights()
        if inks and self._glow:
            inks = tuple(
                was if ink == DARK else ink for ink, was in zip(inks, self._glow, strict=True)
            )
        if inks != playback.moment.tray:
            playback.change(tray=inks)

    @property
    def _session(self) -> Session | None:
        session = self._runner.session
        return session if session and session.tray else None

    def _lights(self) -> tuple[Ink, ...]:
        guide = (session := self._session) and session.tray
        return guide.lights(self._playback.moment.view, self._tray.reading.open) if guide else ()

    def _play(self, session: Session, *, just_felt: bool) -> None:
        mode = self._director.mode
        waiting = getattr(mode, "then", getattr(mode, "was", mode))
        if not (cell := self._tray.move(session, in_the_menu=not isinstance(waiting, Asking))):
            return
        if isinstance(mode, Telling) and not just_felt:
            self._playback.hurry(to_the_end=True)  # It waited for a report, which gets its glance.
        else:
            self._director.tell(self._runner.answer(session, cell, "sensor"))
            self._tray.move(session, in_the_menu=False)  # The tray is right again.
            self._director.advance()
            if not session.real_pieces:
                self._glow, self._glow_ends = self._lights(), self._tray.read_at + GLOW_SECONDS

    def _advise(self, session: Session) -> None:
        before, playback = self._tray.advised, self._playback
        if isinstance(self._director.mode, Asking) and self._tray.advice(session) != before:
            self._director.refresh()
            self._director.advance()
            if (before.untidy is None) != (self._tray.advised.untidy is None):
                sound = "refused" if before.untidy is None else "tick"
                playback.change(cue=replace(playback.moment.cue, sound=sound))
