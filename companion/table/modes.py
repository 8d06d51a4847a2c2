"""The table's mode, how it changes, and which presses each mode admits. It reads no clock.

input ─► gesture ─► intent ─► admit ─► command ─► game or menu ─► next mode ─► Moment

A "report" is a press that tells the box what a player found on a real board.
"""

import math
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.table.inputs import Back, Correct, Hurry, OpenCorrections, Pick, Refusal, Tap, Undo
from companion.table.menu.page import Page
from companion.view.model import Prompt
from companion.view.moment import Moment

DOUBLE_PRESS = 0.4
"""A press that comes this soon after an action is taken for an accidental double press."""
DOUBLE_REPORT = 0.75
"""Likewise for the same report twice. Children double a press more slowly than adults."""
AFTER_ANIMATION = 0.2
"""The seconds after an animation before a press that changes the game counts."""
AFTER_EARLY_PRESS = 0.5
"""After a press that came too early, the seconds without any press before one counts again."""
AFTER_HURRYING = 1.0
"""After a press that hurried the box, the seconds during which a report is refused."""
QUICK_UNDO = 0.7
"""The most seconds between two presses of `back` that undo a report."""
SCREEN = "screen"
"""The button that a browser's taps and the pipe's words are taken to come from."""


class Press(Struct, frozen=True):
    """Which button was pressed, and when."""

    button: str
    at: float


class AwaitingAnswer(Struct, frozen=True):
    """The game's prompt is open. The last move's beats may still be playing under it."""


class InMenu(Struct, frozen=True):
    """A page of the menu is open."""

    page: Page
    undo_until: float = -math.inf
    """Until then, a second press of `back` undoes instead of leaving."""

    def undoes(self, press: Press) -> bool:
        """Return whether this press is the second of a double `back`."""
        return press.button == "back" and press.at < self.undo_until


class Off(Struct, frozen=True):
    """The table has stopped."""

    by_the_menu: bool = False


class Animating(Struct, frozen=True):
    """Beats are being played, and nothing can be answered. Their move is already saved."""

    then: AwaitingAnswer | InMenu | Off
    stepwise: bool = False
    """A press skips only the present beat."""


class Asleep(Struct, frozen=True):
    """The lights are out after a long wait. The next press only wakes them."""

    was: AwaitingAnswer | InMenu


Mode = Animating | AwaitingAnswer | InMenu | Asleep | Off
ModeChange = Animating | InMenu | Literal["played", "browsed", "idle", "woken", "stopped"]


def waiting_mode(mode: Mode) -> AwaitingAnswer | InMenu | Off:
    """Return the mode that holds once any animation or sleep has ended."""
    match mode:
        case Animating(then=waiting) | Asleep(was=waiting):
            return waiting
    return mode


def next_mode(mode: Mode, change: ModeChange) -> Mode:
    """Return the next mode. A game's prompt always follows a playback, never a sudden jump."""
    match mode, change:
        case Off(), _:
            return mode
        case Animating(then=Off() as off), "played":
            return off
        case _, "stopped":
            return Off()
        case Animating(then=Off()), _:
            return mode
        case _, Animating() | InMenu() as wanted:
            return wanted
        case Animating(then=then), "played":
            return then
        case InMenu(page=page), "browsed":
            return InMenu(page)
        case AwaitingAnswer() | InMenu() as waiting, "idle":
            return Asleep(waiting)
        case Asleep(was=was), "woken":
            return was
    return mode


class Point(Struct, frozen=True):
    """Move the cursor. With no choice, there is none that way."""

    choice: str | None


Intent = Tap | Point


class PressTiming(Struct, frozen=True):
    """The times of recent presses, by which `admit` detects accidental ones."""

    action: Press = Press("", -math.inf)
    played_at: float = -math.inf
    early: Press = Press("", -math.inf)
    """The last press that came too early. Each press soon after it takes its place."""
    hurried_at: float = -math.inf
    """The time of the last press that hurried an animation, or was refused soon after one."""

    @property
    def hurry_guard_ends(self) -> float:
        """The time from which a press is a report, and not one more attempt to hurry."""
        return self.hurried_at + AFTER_HURRYING

    @property
    def ready_at(self) -> float:
        """The time from which any other press counts."""
        return max(
            self.action.at + DOUBLE_PRESS,
            self.played_at + AFTER_ANIMATION,
            self.early.at + AFTER_EARLY_PRESS,
        )

    def repeat_guard_ends(self, button: str, prompt: Prompt) -> float:
        """Return the time from which a press of this button may be a one-press report."""
        again = self.action.at + DOUBLE_REPORT if button == self.action.button else -math.inf
        moving = self.played_at + prompt.wait_for_cursor if button == "go" else -math.inf
        return max(again if prompt.arrows_answer and button != SCREEN else -math.inf, moving)

    def is_double(self, press: Press) -> bool:
        """Return whether the press repeats the last action's button too soon."""
        return press.button == self.action.button and press.at < self.action.at + DOUBLE_PRESS

    def is_impatient(self, press: Press) -> bool:
        """Return whether the press closely follows one that came too early."""
        return press.at < self.early.at + AFTER_EARLY_PRESS

    def is_accidental(self, press: Press) -> bool:
        """Return whether a report is one of several simultaneous or rapidly repeated presses."""
        repeated = press.button == self.early.button and self.is_impatient(press)
        return repeated or press.at < max(self.action.at, self.early.at) + DOUBLE_PRESS

    def after_playback(self, now: float) -> "PressTiming":
        """Return the timing once a move has been shown to its end."""
        return replace(self, played_at=now)

    def after_press(
        self, intent: Intent, press: Press, verdict: "Verdict", moment: Moment
    ) -> "PressTiming":
        """Return the timing once a press has been accepted or refused."""
        # The big button first shows a finding, and then confirms it. The first press counts as
        # an action, so that a double press does not do both.
        previews = (
            isinstance(intent, Point) and intent.choice == moment.cursor and press.button == "go"
        )
        action = press if verdict == "act" or (verdict == "navigate" and previews) else self.action
        early, hurried_at = self.early, self.hurried_at
        impatient = verdict in ("hurry", "wake", "too-soon") or self.is_impatient(press)
        if impatient and press.at >= early.at:
            early = press
        if verdict == "hurry" or (verdict == "too-soon" and press.at < self.hurry_guard_ends):
            hurried_at = max(hurried_at, press.at)
        return replace(self, action=action, early=early, hurried_at=hurried_at)


Verdict = Literal["act", "navigate", "hurry", "wake", "ignore"] | Refusal
"""Moving a cursor ("navigate") changes nothing in the game, so it may be repeated at once."""


def admit(mode: Mode, intent: Intent, press: Press, timing: PressTiming, moment: Moment) -> Verdict:
    """Decide what an intent does. Only presses that change the game are debounced."""
    opens_the_menu = isinstance(intent, Back | OpenCorrections) and press.button != "go"
    match mode, intent:
        case Off() | Animating(then=Off()), _:
            return "ignore"
        case Asleep(), _:
            return "wake"
        case Animating() | AwaitingAnswer(), _ if opens_the_menu:
            return "too-soon" if timing.is_double(press) else "act"
        case Animating(), _:
            return "hurry"
    return _admit_at_a_prompt(mode, intent, press, timing, moment)


def _admit_at_a_prompt(
    mode: Mode, intent: Intent, press: Press, timing: PressTiming, moment: Moment
) -> Verdict:
    match mode, intent:
        case _, Hurry():
            return "ignore"
        case _, Point() if press.button == "go" and timing.is_double(press):
            return "too-soon"
        case _, Point(choice=choice):
            return "navigate" if choice else "no-way"
        case InMenu() as menu, Back() if menu.undoes(press):
            return "too-soon" if timing.is_impatient(press) else "act"
        case InMenu(page=page), Pick(choice=choice, quick=True) if page.cycles(choice, moment.view):
            return "navigate"
        case _, Pick() | Undo() as answer if answer.prompt_id != moment.prompt_id:
            return "outdated"
        case _, Pick() as pick:
            return _admit_answer(pick, press, timing, moment)
        case _, Correct():
            return "act"
    return "act" if press.at >= timing.ready_at else "too-soon"


def _admit_answer(pick: Pick, press: Press, timing: PressTiming, moment: Moment) -> Verdict:
    prompt = moment.view.prompt
    if not prompt or not (option := prompt.option(pick.choice)):
        return "not-a-choice"
    if prompt.on_the_box and press.button == SCREEN:
        return "needs-hold"
    if option not in prompt.options:  # A value of a correction, which is only a draft so far.
        return "navigate"
    if press.at < timing.repeat_guard_ends(press.button, prompt):
        return "too-soon"
    if prompt.tap_answers:
        early = timing.is_double(press)
    elif prompt.arrows_answer and press.at < timing.hurry_guard_ends:
        early = True
    elif prompt.arrows_answer and press.button == option.arrow:
        early = timing.is_accidental(press)
    else:
        early = press.at < timing.ready_at
    return "too-soon" if early else "act"
