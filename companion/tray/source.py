"""The tray as the table's `MoveSource`: it plays the pushes, and adds its advice to the view."""

import math
from collections.abc import Callable

from companion.engine.match import Match
from companion.table.modes import Animating, AwaitingAnswer, play
from companion.table.table import Table
from companion.tray.follower import Reading, TrayFollower
from companion.view.model import View


class TraySource:
    """Joins a `TrayFollower` to the table, while the game in play uses the tray."""

    def __init__(self, table: Table, *, fitted: bool, create: Callable[[], None] | None) -> None:
        """`create` makes a simulated tray on first use, for a box that has none."""
        self.fitted = fitted
        self.follower = TrayFollower(table.now)
        self._table, self._create = table, create
        self._followed: Match | None = None

    @property
    def in_use(self) -> bool:
        """Whether the game in play uses the tray."""
        session = self._table.runner.session
        return bool(session and session.match.setup.tray and session.game.has_a_tray)

    @property
    def moves_for_computers(self) -> bool:
        """Somebody must push a computer's trap for it, unless the sensors have failed."""
        return self.in_use and (self.follower.works or not self.fitted)

    def on_reading(self, reading: Reading) -> None:
        """Take the sensors' new state, and play it if it is a move."""
        self.follower.on_reading(reading)
        if self._follow():
            self._table.wake()
            self._play_a_push(just_read=True)

    def advise(self, view: View) -> View:
        """Add to the game's waiting view what the players must do about the tray."""
        return self.follower.with_advice(view) if self._follow() else view

    def update(self) -> float:
        """Play a push that had to wait, and update the advice and the tray's LEDs."""
        table, follower = self._table, self.follower
        if not self._follow():
            table.playback.light_board(())
            return math.inf
        if isinstance(table.mode, Animating) and self._followed and not self._followed.moves[1:]:
            follower.restart_sensor_timers()
        self._play_a_push(just_read=False)
        table.show_due_beats()
        before, waiting = follower.advised, isinstance(table.mode, AwaitingAnswer)
        if waiting and not table.playback.moment.asleep and follower.advice() != before:
            table.mode.redraw()
            table.show_due_beats()
            if (before.misplaced is None) != (follower.advised.misplaced is None):
                table.playback.sound("refused" if before.misplaced is None else "tick")
        table.playback.light_board(follower.lights(table.playback.moment.view))
        return follower.due

    def _follow(self) -> bool:
        """Follow the game in play if it is a new one. Return `in_use`."""
        session = self._table.runner.session
        if not (session and self.in_use):
            self._followed = None
            return False
        if session.match is not self._followed and (guide := session.scenes.tray):
            self._followed = session.match
            self.follower.follow(session.match, guide)
        if self._create and not self.fitted:
            self._create()
            self.fitted = True
        return True

    def _play_a_push(self, *, just_read: bool) -> None:
        table, follower = self._table, self.follower
        in_the_game = table.playback.moment.status.screen == "game"
        if not (cell := follower.move(in_the_menu=not in_the_game)):
            return
        if isinstance(table.mode, Animating) and not just_read:
            # The push was made before the last finding was reported. Finish showing that first.
            table.playback.hurry()
        else:
            play(table, table.runner.answer(cell, "sensor"))
            follower.move(in_the_menu=False)  # The tray matches the position again.
            table.show_due_beats()
            follower.keep_lit(table.playback.moment.view)
