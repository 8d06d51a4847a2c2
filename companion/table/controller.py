"""The controller: routes each input, and each timer that is due, to the current mode.

edge ─► gesture ─► intent ─► guards ─► mode ─► game or menu ─► Moment
"""

import math
from collections.abc import Callable, Collection

from msgspec import Struct

from companion.saves.roster import RosterChange
from companion.table import inputs
from companion.table.buttons import ButtonInterpreter, Gesture, GestureRecogniser
from companion.table.guards import SCREEN, Press
from companion.table.menu.correction_page import open_corrections
from companion.table.modes import correct, undo
from companion.table.table import Table
from companion.view.model import Controls

_MISTAKES: tuple[inputs.Refusal, ...] = ("no-way", "not-a-choice")
"""The refusals that show that a player does not know what to press."""


class Call(Struct, frozen=True):
    """A function that another thread wants the loop to run, since only the loop changes state."""

    function: Callable[[Table], None]


Input = (
    inputs.Edge
    | inputs.Tap
    | inputs.SetPreference
    | RosterChange
    | inputs.SaveCorrections
    | inputs.Cancel
    | inputs.SentenceEnded
    | Call
    | inputs.Stop
)
"""Whatever may be put in the inbox."""


class Controller:
    """Passes inputs to the table's mode. Only the loop's thread may call it."""

    def __init__(self, table: Table, buttons: Collection[str], taps: Controls | None) -> None:
        """`taps` is the kind of device that taps come from, or None if a program sends them."""
        self.table, self._taps = table, taps
        self._recogniser, self._interpreter = GestureRecogniser(), ButtonInterpreter(buttons)

    def handle(self, given: Input) -> None:
        """Route one input from the inbox."""
        table = self.table
        match given:
            case inputs.Edge():
                table.runner.use_controls(given.controls)
                for gesture in self._recogniser.on_edge(given):
                    self._on_gesture(gesture)
            case inputs.SentenceEnded(sentence, heard):
                table.speech.on_ended(sentence, heard=heard)
                if not table.speech.queue:
                    table.mode.on_silence()
            case _ if isinstance(given, inputs.SetPreference):
                table.save_preferences(table.preferences.current.with_change(given))
                table.redraw()
            case _ if isinstance(given, RosterChange):
                table.change_roster(given)
                table.redraw()
            case inputs.Cancel() | inputs.SaveCorrections():
                table.mode.on_close(save=isinstance(given, inputs.SaveCorrections))
            case Call(function):
                function(table)
            case inputs.Stop():
                table.stop()
            case _:  # A phone shows the game while the box sleeps, so its tap wakes and also acts.
                table.wake()
                table.runner.use_controls(self._taps or table.runner.controls)
                self._on_intent(given, Press(SCREEN, table.now()))

    def advance(self, *, inputs_waiting: bool) -> float:
        """Do what is due, and return the time at which more will be. That may be infinite."""
        table = self.table
        # After a slow write a button's release may be waiting, and its tap must not become a hold.
        if self._recogniser.due is not None and not inputs_waiting:
            for gesture in self._recogniser.advance(table.now()):
                self._on_gesture(gesture)
        table.show_due_beats()
        while table.mode.timer_due <= table.now():
            table.mode.run_next_timer()
            table.show_due_beats()
        source_due = table.move_source.update() if table.move_source else math.inf
        dues = (table.mode.timer_due, source_due, table.playback.beat_ends, self._recogniser.due)
        return min(due for due in dues if due is not None)

    def _on_gesture(self, gesture: Gesture) -> None:
        playback = self.table.playback
        result = self._interpreter.interpret(gesture, playback.moment)
        playback.show_hold(self._interpreter.hold)
        if result == "tick":
            playback.sound(result)
        elif result == "needs-hold":
            playback.refuse(result)
        elif result:
            self._on_intent(*result)

    def _on_intent(self, intent: inputs.Intent, press: Press) -> None:
        table, mode = self.table, self.table.mode
        if table.stopped or not mode.takes_presses:
            return
        repeatable = mode.is_repeatable(intent, press)
        verdict = table.guard.judge(intent, press, table.playback.moment, repeatable=repeatable)
        table.wake()
        match verdict:
            case "act" if isinstance(intent, inputs.OpenCorrections):
                open_corrections(table, intent.cell)
            case "act" if isinstance(intent, inputs.Undo):
                undo(table)
            case "act" if isinstance(intent, inputs.ApplyFix):
                correct(table, (intent.fix,))
            case "act":
                mode.on_intent(intent, press)
            case "hurry":
                table.playback.hurry()
            case "wake" | "ignore":
                pass
            case refusal:
                table.playback.refuse(refusal)
                if refusal in _MISTAKES:
                    mode.on_mistake()
