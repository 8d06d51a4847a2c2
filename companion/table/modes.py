"""The table's mode, how it changes, and which presses each mode admits. It reads no clock.

input ─► gesture ─► intent ─► admit ─► command ─► game or menu ─► next mode ─► Moment
"""

import math
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.table.inputs import Back, Correct, Hurry, OpenCorrections, Pick, Tap, Undo
from companion.table.menu.page import Page
from companion.table.refusals import Refusal
from companion.view.moment import Moment

DOUBLE_PRESS = 0.4
"""A press that comes this soon after an action is taken for a stutter of the same finger."""
QUIET = 0.2
"""After a telling, the seconds before a guarded answer counts."""
CALM = 0.5
"""After a press that came too early, the seconds without any press before one counts again."""
FINDING = 1.0
"""Nobody finds anything on the real table this soon after pressing to hurry the box."""
QUICK_UNDO = 0.7
"""The most seconds between two presses of `back` that undo a report."""
SCREEN = "screen"
"""The button that a browser's taps and the pipe's words are taken to come from."""


class Press(Struct, frozen=True):
    button: str
    at: float


class Asking(Struct, frozen=True):
    """The game's prompt is open. With score only, the last report may still be on show."""


class InMenu(Struct, frozen=True):
    page: Page
    undo_until: float = -math.inf
    """Until then, a second press of `back` undoes instead of leaving."""

    def undoes(self, press: Press) -> bool:
        return press.button == "back" and press.at < self.undo_until


class Off(Struct, frozen=True):
    by_the_menu: bool = False


class Telling(Struct, frozen=True):
    """Beats are on show, and nothing can be answered. Any move that they tell is already saved."""

    then: Asking | InMenu | Off
    stepwise: bool = False
    """A press skips only the present beat."""


class Asleep(Struct, frozen=True):
    was: Asking | InMenu


Mode = Telling | Asking | InMenu | Asleep | Off
Change = Telling | InMenu | Literal["told", "browsed", "idle", "woken", "stopped"]


def after(mode: Mode, change: Change) -> Mode:
    """Every transition. Only a telling leads to the game, so nobody is dropped into a prompt."""
    match mode, change:
        case Off(), _:
            return mode
        case Telling(then=Off() as off), "told":
            return off
        case _, "stopped":
            return Off()
        case Telling(then=Off()), _:
            return mode
        case _, Telling() | InMenu() as wanted:
            return wanted
        case Telling(then=then), "told":
            return then
        case InMenu(page=page), "browsed":
            return InMenu(page)
        case Asking() | InMenu() as waiting, "idle":
            return Asleep(waiting)
        case Asleep(was=was), "woken":
            return was
    return mode


class Point(Struct, frozen=True):
    """Move the cursor. With no choice, there is none that way."""

    choice: str | None


Intent = Tap | Point


class PressTiming(Struct, frozen=True):
    """How recent the last action, telling and early press are."""

    action: Press = Press("", -math.inf)
    told_at: float = -math.inf
    early: Press = Press("", -math.inf)
    """The last press that came too early, or in a run of presses that began so."""
    hurried_at: float = -math.inf
    """Likewise, for a slower run of presses that began by hurrying a telling."""

    @property
    def reports_at(self) -> float:
        """From when a one-press report is not taken for more hurrying."""
        return self.hurried_at + FINDING

    @property
    def calm_at(self) -> float:
        """From when any other press is taken as meant."""
        return max(self.action.at + DOUBLE_PRESS, self.told_at + QUIET, self.early.at + CALM)

    def stutters(self, press: Press) -> bool:
        return press.button == self.action.button and press.at < self.action.at + DOUBLE_PRESS

    def is_excited(self, press: Press) -> bool:
        return press.at < self.early.at + CALM

    def is_a_fumble(self, press: Press) -> bool:
        """For a report: one of several buttons under a flat hand, or a button being hammered."""
        hammered = press.button == self.early.button and self.is_excited(press)
        return hammered or press.at < max(self.action.at, self.early.at) + DOUBLE_PRESS

    def noting(self, press: Press, verdict: "Verdict") -> "PressTiming":
        """Keeps a press that was impatient."""
        early, hurried_at = self.early, self.hurried_at
        impatient = verdict in ("hurry", "wake", "too-soon") or self.is_excited(press)
        if impatient and press.at >= early.at:
            early = press
        if verdict == "hurry" or (verdict == "too-soon" and press.at < self.reports_at):
            hurried_at = max(hurried_at, press.at)
        return replace(self, early=early, hurried_at=hurried_at)


Verdict = Literal["act", "steer", "hurry", "wake", "ignore"] | Refusal
"""Steering, unlike acting, can be done again at once: it commits to nothing."""


def admit(mode: Mode, intent: Intent, press: Press, timing: PressTiming, moment: Moment) -> Verdict:
    """The one admission rule. Only what has consequences needs calm."""
    opens_the_menu = isinstance(intent, Back | OpenCorrections) and press.button != "go"
    match mode, intent:
        case Off() | Telling(then=Off()), _:
            return "ignore"
        case Asleep(), _:
            return "wake"
        case Telling() | Asking(), _ if opens_the_menu:
            return "too-soon" if timing.stutters(press) else "act"
        case Telling(), _:
            return "hurry"
    return _admit_at_a_prompt(mode, intent, press, timing, moment)


def _admit_at_a_prompt(
    mode: Mode, intent: Intent, press: Press, timing: PressTiming, moment: Moment
) -> Verdict:
    match mode, intent:
        case _, Hurry():
            return "ignore"
        case _, Point() if press.button == "go" and timing.stutters(press):
            return "too-soon"
        case _, Point(choice=choice):
            return "steer" if choice else "no-way"
        case InMenu() as menu, Back() if menu.undoes(press):
            return "too-soon" if timing.is_excited(press) else "act"
        case _, Pick() | Undo() as answer if answer.prompt_id != moment.prompt_id:
            return "outdated"
        case _, Pick() as pick:
            return _admit_answer(pick, press, timing, moment)
        case _, Correct():
            return "act"
    return "act" if press.at >= timing.calm_at else "too-soon"


def _admit_answer(pick: Pick, press: Press, timing: PressTiming, moment: Moment) -> Verdict:
    prompt = moment.view.prompt
    if not prompt or not (option := prompt.option(pick.choice)):
        return "not-a-choice"
    if prompt.on_the_box and press.button == SCREEN:
        return "needs-hold"
    if option not in prompt.options:  # A value of a correction, which is only a draft so far.
        return "steer"
    if prompt.tap_answers:
        early = timing.stutters(press)
    elif prompt.arrows_answer and press.at < timing.reports_at:
        early = True
    elif prompt.arrows_answer and press.button == option.arrow:
        early = timing.is_a_fumble(press)
    else:
        early = press.at < timing.calm_at
    return "too-soon" if early else "act"
