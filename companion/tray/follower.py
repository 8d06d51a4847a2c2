"""Compares the tray's readings with the game. Readings are state, not events, so none is refused.

A push is a move only if the tray was right just before it. So putting traps back makes no move,
though the way back may lead through a hole that the rules would allow.
"""

import math
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.cells import reading_order
from companion.engine.match import Match
from companion.engine.position import Choice
from companion.engine.tray import Cells, TrayGuide, TrayMatch
from companion.view.ink import DARK, Ink
from companion.view.model import SensorPrompt, View
from companion.words.message import Message, say

PUSH_SECONDS = 1.5
"""Several cells are open during a push, so the box says nothing about them for this long."""
DROPOUT_SECONDS = 0.5
"""How long one stray open cell is ignored, as a switch that has briefly lost its magnet."""
DEAD_SENSOR_SECONDS = 10.0
"""A cell that has been wrong for this long may have a dead sensor."""
GLOW_SECONDS = 3.0
"""A finding stays lit this long, since a slow push is sensed well before the hand lets go."""
_MAX_SUSPECTS = 3
"""With more cells open than this, somebody is taking the traps off."""


class Reading(Struct, frozen=True):
    """The state of the tray's sensors from now on."""

    open: frozenset[str] = frozenset()
    flickering: frozenset[str] = frozenset()
    unplugged: bool = False


class Advice(Struct, frozen=True):
    """What the players must be told about the tray."""

    misplaced: Cells | None = None
    """The open cells, if traps are to be put back."""
    fault: Message | None = None


class TrayFollower:
    """Finds the moves made on the tray, and notices misplaced traps and faulty sensors."""

    _match: Match
    _guide: TrayGuide[Any]

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._glow: tuple[Ink, ...] = ()
        self.reading = self._lasting = Reading(unplugged=True)
        self.read_at = -math.inf
        self.advised = Advice()
        """The advice that is on show."""
        self._wrong_since: dict[str, float] = {}
        self._last_right: Cells | None = None
        self._synced = False
        """Since `_last_right`, nothing but one push has happened."""
        self._dropout_until = math.inf
        self._pushed: Cells | None = None
        self._choice: tuple[object, str] = (None, "")

    @property
    def works(self) -> bool:
        """Whether the readings can be trusted."""
        return not (self.reading.unplugged or self.reading.flickering)

    @property
    def push_ends_at(self) -> float:
        """The time until which several open cells are taken for a push in progress."""
        return self.read_at + PUSH_SECONDS * (self.works and len(self.reading.open) > 1)

    @property
    def due(self) -> float:
        """The time at which the advice or the lights may change with no new reading."""
        warnings = (at + DEAD_SENSOR_SECONDS for at in (self.read_at, *self._wrong_since.values()))
        dues = (self.push_ends_at, self.read_at + GLOW_SECONDS, *warnings)
        return min((due for due in dues if due > self._now()), default=math.inf)

    def on_reading(self, reading: Reading) -> None:
        """Take the tray's new state."""
        self._lasting = self._lasting_reading()
        self.reading, self.read_at, self._glow = reading, self._now(), ()

    def follow(self, match: Match, guide: TrayGuide[Any]) -> None:
        """Start to follow a game. The methods below need one."""
        self._match, self._guide = match, guide
        self._synced, self._wrong_since, self._glow = False, {}, ()

    def restart_sensor_timers(self) -> None:
        """Suspect no sensor yet, since the players have not been told what is wrong."""
        self._wrong_since = {}

    def move(self, *, in_the_menu: bool) -> str | None:
        """Return the cell that was pushed, if it is a move. Call it after every change."""
        position, cells = self._match.position, self.reading.open
        holes, since = self._guide.holes(position), self._wrong_since
        self._wrong_since = {cell: since.get(cell, self._now()) for cell in cells ^ holes}
        comparison = self._guide.compare(position, cells) if self.works else TrayMatch.WRONG
        self._synced &= self._now() <= self._dropout_until
        if comparison is TrayMatch.WRONG and self._may_be_a_dropout():
            self._dropout_until = min(self._dropout_until, self.read_at + DROPOUT_SECONDS)
            return None
        self._dropout_until = math.inf
        if comparison is TrayMatch.RIGHT:
            self._last_right, self._synced, self._pushed = cells, True, None
        elif comparison is TrayMatch.WRONG or self._last_right != holes:
            self._synced = False
        elif comparison is TrayMatch.PUSHED:
            # One push may wait for the last finding to be reported, but a second cannot.
            self._synced &= not in_the_menu and self._pushed in (None, cells)
            self._pushed = cells
            if self._synced and isinstance(position.ask(), Choice):
                (cell,) = cells
                self._synced = self._computers_choice() in (None, cell)
                return cell if self._synced else None
        return None

    def advice(self) -> Advice:
        """Return what is wrong with the tray, if anything."""
        position, reading = self._match.position, self._lasting_reading()
        if not isinstance(position.ask(), Choice):
            return Advice()
        if reading.unplugged:
            return Advice(fault=say("The tray is unplugged. Use the buttons"))
        if cells := reading_order(reading.flickering):
            return Advice(fault=say("Sensor {cells} flickers. Use the buttons", cells=cells))
        holes = self._guide.holes(position)
        if holes in (reading.open, self.reading.open):
            return Advice()
        return Advice(reading.open, self._sensor_warning(holes, reading.open))

    def with_advice(self, view: View) -> View:
        """Add to the game's waiting view what the players must do about the tray."""
        guide, position = self._guide, self._match.position
        self.advised = advice = self.advice()
        if choice := self._computers_choice():
            view = guide.push_for(view, position, choice)
        if advice.misplaced is not None:
            view = guide.put_back(view, position, advice.misplaced, by_buttons=bool(advice.fault))
        elif self._match.real_pieces and not advice.fault and isinstance(position.ask(), Choice):
            # A child may press to report a finding that the box has already deduced.
            # That press must not choose the next trap.
            assert view.prompt
            view = replace(view, prompt=SensorPrompt(**asdict(view.prompt)))
        return replace(view, news=advice.fault or view.news)

    def lights(self, view: View) -> tuple[Ink, ...]:
        """Return the tray's LEDs while `view` is on show."""
        inks = self._guide.lights(view, self.reading.open)
        if not (inks and self._glow) or self._now() >= self.read_at + GLOW_SECONDS:
            return inks
        return tuple(was if ink == DARK else ink for ink, was in zip(inks, self._glow, strict=True))

    def keep_lit(self, view: View) -> None:
        """Keep the finding that `view` shows lit for `GLOW_SECONDS`, if the box dealt it."""
        self._glow = () if self._match.real_pieces else self._guide.lights(view, self.reading.open)

    def _may_be_a_dropout(self) -> bool:
        """Return whether the reading would be possible with one cell fewer open."""
        position, cells = self._match.position, self.reading.open
        comparisons = (self._guide.compare(position, cells - {cell}) for cell in cells)
        return self.works and any(comparison is not TrayMatch.WRONG for comparison in comparisons)

    def _lasting_reading(self) -> Reading:
        """Return the latest reading that is not of a push in progress."""
        at_work = self._now() < self.push_ends_at
        troubled = self._lasting.unplugged or self._lasting.flickering
        return self._lasting if at_work and not troubled else self.reading

    def _sensor_warning(self, holes: Cells, open_cells: Cells) -> Message | None:
        """Return a warning that a sensor may be dead, which looks like a missing or extra trap."""
        surplus, since = len(open_cells) - len(holes), self._wrong_since
        wrong = open_cells - holes if surplus > 0 else holes - open_cells
        suspects = sorted(wrong & since.keys(), key=lambda cell: (since[cell], cell))[
            : abs(surplus)
        ]
        # Before the first move the traps are being put on, which takes as long as it takes.
        times = [since[cell] for cell in suspects] + ([] if holes else [self.read_at])
        if not 0 < len(suspects) <= _MAX_SUSPECTS or self._now() < max(times) + DEAD_SENSOR_SECONDS:
            return None
        if surplus < 0 and self._last_right == holes:
            # That sensor worked; the next move will tell.
            return say("No hole is felt. Use the buttons")
        return say("Is sensor {cells} dead? Use the buttons", cells=reading_order(suspects))

    def _computers_choice(self) -> str | None:
        match = self._match
        if not match.computer_to_play:
            return None
        if self._choice[0] is not match.position:
            self._choice = match.position, match.computer_choice()
        return self._choice[1]
