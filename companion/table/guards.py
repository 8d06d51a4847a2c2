"""Decides whether a press counts. Every time limit on a press, of a button or a phone, is here.

Children press twice, too early and with a flat hand. Each prompt has one answer style, and
`STYLES` gives that style its guards: the times during which a press is taken for an accident.
This module reads no clock.
"""

import math
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from companion.table.inputs import (
    ApplyFix,
    Back,
    Hurry,
    Intent,
    OpenCorrections,
    OpenOptions,
    Pick,
    Point,
    Refusal,
    Undo,
)
from companion.view.model import AnswerStyle, Prompt
from companion.view.moment import Moment


class Guards(Struct, frozen=True):
    """The seconds that must pass, after each of these, before an answer counts."""

    any_press: float
    """The last answer, or press that came too early, on any control."""
    same_press: float
    """The last answer, if it had the same button or the same choice."""
    early_press: float
    """A press of the same button that came too early."""
    animation: float
    """The end of an animation."""
    hurry: float
    """A press that hurried an animation."""
    move: float
    """A spin or a choice, for the default answer only: the child is still moving her piece."""


# fmt: off
STYLES: Mapping[AnswerStyle, Guards] = {
    #                   any   same  early  animation  hurry  move
    "free-spin": Guards(0.0,  0.4,  0.0,   0.0,       0.0,   0.0),
    "spin":      Guards(0.4,  0.75, 0.5,   0.2,       0.75,  0.0),
    "report":    Guards(0.4,  0.75, 0.5,   0.2,       1.0,   2.5),
    "choose":    Guards(0.4,  0.4,  0.5,   0.2,       0.0,   0.0),
    "sensor":    Guards(0.4,  0.4,  0.5,   0.2,       0.0,   0.0),
    "confirm":   Guards(0.4,  0.4,  0.5,   0.2,       0.0,   0.0),
}
# fmt: on

DOUBLE_PRESS = STYLES["choose"].same_press
"""A second press of the menu button, or of a phone page's own button, this soon is ignored."""
QUICK_UNDO = 0.7
"""The most seconds between two presses of the menu button that undo a report."""
BOUNCE = 0.02
"""A contact that opens for less than this has not been let go."""
HOLD, DELIBERATE_HOLD, LONG_HOLD = HOLD_THRESHOLDS = (0.6, 1.5, 2.5)
"""To choose with one button, to take an entry that needs a hold, and to open the menu."""
LONGEST_TAP = 1.0
"""In a game, a longer press of the big button was meant for the menu, if a hold opens that."""

SCREEN = "screen"
"""The button that all browsers' taps and the pipe's words are taken to come from."""

Verdict = Literal["act", "hurry", "wake", "ignore"] | Refusal


class Press(Struct, frozen=True):
    """Which button was pressed, and when."""

    button: str
    at: float


class PressGuard:
    """Judges each press by the ones before it."""

    def __init__(self) -> None:
        self._last_answer = self._last_early_press = Press("", -math.inf)
        """The last press that acted, and the last that came too early."""
        self._choice: str | None = None
        self._style: AnswerStyle = "choose"
        """The style of the prompt that `_last_answer` answered."""
        self._moved = False
        """`_last_answer` was a spin or a choice in a game."""
        self._animation_ended = self._hurried_at = -math.inf

    def on_animation_end(self, now: float) -> None:
        """Note that a prompt is about to open after an animation."""
        self._animation_ended = now

    def judge(self, intent: Intent, press: Press, moment: Moment, *, repeatable: bool) -> Verdict:
        """Decide what an intent does, and remember the press.

        A `repeatable` intent is one that people repeat on purpose: a tap that steps a count, or the
        second press of the menu button that undoes.
        """
        verdict = self._verdict(intent, press, moment, repeatable)
        prompt, early_press = moment.view.prompt, STYLES["choose"].early_press
        only_browses = isinstance(intent, Point) or (repeatable and isinstance(intent, Pick))
        if verdict == "act" and not only_browses:
            self._last_answer = press
            self._choice = intent.choice if isinstance(intent, Pick) else None
            self._style = prompt.style if prompt and self._choice else "choose"
            in_a_game = moment.status.screen == "game"
            self._moved = in_a_game and self._choice is not None and self._style != "report"
        impatient = verdict in ("hurry", "wake", "too-soon")
        if press.at >= self._last_early_press.at and (
            impatient or press.at < self._last_early_press.at + early_press
        ):
            self._last_early_press = press
        still_hurrying = press.at < self._hurried_at + _guards_of(prompt).hurry
        if verdict == "hurry" or (verdict == "too-soon" and still_hurrying):
            self._hurried_at = max(self._hurried_at, press.at)
        return verdict

    def counts_at(self, prompt: Prompt | None, button: str, choice: str | None = None) -> float:
        """Return the time from which this button's answer to the prompt counts."""
        guards, answer, early = _guards_of(prompt), self._last_answer, self._last_early_press
        same = button == answer.button or (choice is not None and choice == self._choice)
        repeat = max(guards.same_press, STYLES[self._style].same_press)
        by_default = prompt is not None and choice is not None and choice == prompt.cursor
        return max(
            answer.at + (repeat if same else guards.any_press),
            early.at + (guards.early_press if button == early.button else guards.any_press),
            self._animation_ended + (guards.move if self._moved and by_default else 0),
            self._animation_ended + guards.animation,
            self._hurried_at + guards.hurry,
        )

    def all_count_at(self, prompt: Prompt | None) -> float:
        """Return the time from which any button counts, but for the wait after a move."""
        buttons = (self._last_answer.button, self._last_early_press.button)
        return max(self.counts_at(each, button) for each in (prompt, None) for button in buttons)

    def _verdict(self, intent: Intent, press: Press, moment: Moment, repeatable: bool) -> Verdict:
        prompt = moment.view.prompt if moment.prompt_id is not None else None
        doubled = (
            press.button == self._last_answer.button
            and press.at < self._last_answer.at + DOUBLE_PRESS
        )
        if moment.asleep:
            return "wake"
        if isinstance(intent, Back) and repeatable:
            return "too-soon" if press.at < self._last_early_press.at + DOUBLE_PRESS else "act"
        leaves_the_game = isinstance(intent, Back | OpenCorrections) and press.button != "go"
        if leaves_the_game and (not prompt or moment.status.screen == "game"):
            return "too-soon" if doubled else "act"
        if not prompt:
            return "hurry"
        if isinstance(intent, Point):
            too_soon = doubled and press.button == "go"
            return "too-soon" if too_soon else "act" if intent.choice else "no-way"
        outdated = isinstance(intent, Pick | Undo) and intent.prompt_id != moment.prompt_id
        if outdated and not repeatable:  # A repeated tap may leave before the new page arrives.
            return "outdated"
        return self._answer_verdict(intent, press, prompt)

    def _answer_verdict(self, intent: Intent, press: Press, prompt: Prompt) -> Verdict:
        match intent:
            case Hurry():
                return "ignore"
            case ApplyFix():
                return "act"
            case Pick(choice) if not prompt.option(choice):
                return "not-a-choice"
            case Pick() if prompt.style == "confirm" and press.button == SCREEN:
                return "needs-hold"
            case Pick(choice):
                counts_at = self.counts_at(prompt, press.button, choice)
            case OpenOptions():
                counts_at = self.counts_at(prompt, press.button)
            case _:
                counts_at = self.counts_at(None, press.button)
        return "too-soon" if press.at < counts_at else "act"


def _guards_of(prompt: Prompt | None) -> Guards:
    return STYLES[prompt.style if prompt else "choose"]
