"""From a contact to an intent: debouncing, holds, and where each arrow takes the cursor."""

from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Struct

from companion.table.guards import (
    BOUNCE,
    DELIBERATE_HOLD,
    HOLD,
    HOLD_THRESHOLDS,
    LONG_HOLD,
    LONGEST_TAP,
    Press,
)
from companion.table.inputs import (
    Back,
    Edge,
    Hurry,
    Intent,
    OpenCorrections,
    OpenOptions,
    Pick,
    Point,
    Undo,
)
from companion.view.model import Option, Prompt
from companion.view.moment import Hold, Moment

HOLDABLE = ("go", "back")


class Gesture(Struct, frozen=True):
    """A debounced press, a hold that has lasted one of `HOLD_THRESHOLDS` seconds, or a release."""

    kind: Literal["press", "held", "release"]
    button: str
    at: float
    """When the press began."""
    seconds: float = 0.0


class GestureRecogniser:
    """Turns the edges of bouncing contacts into gestures. It reads no clock.

    A press counts from its first edge, so it is never late. The arrows have no holds.
    """

    def __init__(self) -> None:
        self._opened_at: dict[str, float] = {}
        self._closed: set[str] = set()
        self._held = ""
        self._held_since: float | None = None
        self._thresholds_left: list[float] = []

    def on_edge(self, edge: Edge) -> Iterator[Gesture]:
        """Yield the gestures that are due before this edge, and the one that it makes."""
        yield from self.advance(edge.at)
        if not edge.down:
            self._closed.discard(edge.button)
            self._opened_at[edge.button] = edge.at
        elif edge.button not in self._closed:
            self._closed.add(edge.button)
            if edge.at >= self._opened_at.get(edge.button, -BOUNCE) + BOUNCE:
                if edge.button in HOLDABLE:
                    self._held = edge.button
                    self._held_since, self._thresholds_left = edge.at, list(HOLD_THRESHOLDS)
                yield Gesture("press", edge.button, edge.at)

    def advance(self, now: float) -> Iterator[Gesture]:
        """Yield the holds and the release that are due by `now`."""
        while (since := self._held_since) is not None and (due := self.due) and due <= now:
            if self._held in self._closed:
                yield Gesture("held", self._held, since, self._thresholds_left.pop(0))
            else:
                self._held_since = None
                yield Gesture("release", self._held, since, self._opened_at[self._held] - since)

    @property
    def due(self) -> float | None:
        """The time at which `advance` will next yield something."""
        if self._held_since is None:
            return None
        if self._held not in self._closed:
            return self._opened_at[self._held] + BOUNCE
        return self._held_since + self._thresholds_left[0] if self._thresholds_left else None


Result = tuple[Intent, Press] | Literal["tick", "needs-hold"] | None
"""An intent; or a sound or a refusal that answers a hold; or nothing yet."""

_HELD = "hold"
"""A long hold is deliberate, so it counts as a button of its own."""


class ButtonInterpreter:
    """Turns gestures into intents, for six buttons, for five with no menu button, or for one.

    `PressGuard` then decides whether the intent counts.
    """

    def __init__(self, buttons: Collection[str]) -> None:
        self.hold: Hold | None = None
        """The hold of the big button that is under way, for the lights to show."""
        self._one_button = "right" not in buttons
        self._holds_for_the_menu = "back" not in buttons
        self._deliberate = False
        self._target: Intent | None = None
        """What the big button was pressed on. It is None if no prompt was open."""

    def interpret(self, gesture: Gesture, moment: Moment) -> Result:
        """Return what the gesture means while `moment` is on show."""
        press = Press(gesture.button, gesture.at)
        if gesture.kind == "press":
            self.hold = None
            intent = self._press(press, moment)
            return (intent, press) if intent else None
        if gesture.button == "back":
            held = gesture.kind == "held" and gesture.seconds == HOLD
            # With score only, the menu opens on *Put it right*, and holding `back` chooses it.
            wanted = held and moment.cursor == "fix"
            return (OpenCorrections(), Press(_HELD, press.at + HOLD)) if wanted else None
        if not self.hold:
            return None
        if gesture.kind == "held":
            return self._held(press, gesture.seconds)
        self.hold = None
        return self._release(press, gesture.seconds, moment)

    def _press(self, press: Press, moment: Moment) -> Intent | None:
        option = _under_cursor(moment)
        prompt = moment.view.prompt if moment.prompt_id is not None else None
        if press.button == "back":
            return Back()
        if moment.asleep:
            return Hurry()
        if prompt and press.button == moment.view.undo_arrow:
            return Undo(moment.prompt_id)
        if press.button != "go":
            return _arrow_intent(moment, prompt, option, press.button) if prompt else Hurry()
        if not prompt:
            if self._holds_for_the_menu:
                self._begin_hold(None, press.at)
            return Hurry()
        target = _go_intent(moment, prompt, option)
        deliberate = bool(option and option.needs_hold)
        if deliberate or self._holds_for_the_menu:
            self._begin_hold(target, press.at, deliberate=deliberate)
            return None
        return target

    def _held(self, press: Press, seconds: float) -> Result:
        if self._deliberate and seconds == DELIBERATE_HOLD and self._target:
            self.hold = None
            return self._target, Press(_HELD, press.at + seconds)
        if seconds == LONG_HOLD:
            self.hold = None
            return Back(), Press(_HELD, press.at + seconds)
        if seconds == HOLD and self._one_button and self._target and not self._deliberate:
            return "tick"
        return None

    def _release(self, press: Press, seconds: float, moment: Moment) -> Result:
        option, target, prompt = _under_cursor(moment), self._target, moment.view.prompt
        outdated = isinstance(target, Pick) and target.prompt_id != moment.prompt_id
        if not (target and prompt and prompt.options) or outdated:
            return (target, press) if target else None
        if self._one_button and seconds < HOLD and not prompt.tap_answers:
            return Point(
                (along_the_row(prompt, option) if option else prompt.options[0]).name
            ), press
        is_game_move = moment.status.screen == "game" and not prompt.tap_answers
        given_up = is_game_move and seconds > LONGEST_TAP and not self._one_button
        return "needs-hold" if self._deliberate or given_up else (target, press)

    def _begin_hold(self, target: Intent | None, at: float, *, deliberate: bool = False) -> None:
        self._target, self._deliberate = target, deliberate
        marks: tuple[float, ...] = (
            (HOLD, LONG_HOLD) if target and self._one_button else (LONG_HOLD,)
        )
        self.hold = Hold(at, (DELIBERATE_HOLD,) if deliberate else marks)


def _under_cursor(moment: Moment) -> Option | None:
    return moment.view.prompt.option(moment.cursor) if moment.view.prompt else None


def _go_intent(moment: Moment, prompt: Prompt, option: Option | None) -> Intent:
    """Return what the big button does at a prompt."""
    if not option:
        return Point(None) if prompt.options else Back()
    if prompt.style == "sensor":
        return Hurry()
    return Pick(option.name, moment.prompt_id)


def _arrow_intent(moment: Moment, prompt: Prompt, option: Option | None, arrow: str) -> Intent:
    """Return what an arrow does at a prompt."""
    if prompt.style in ("report", "spin"):
        names = tuple(each.name for each in prompt.options if each.arrow == arrow)
        if len(names) > 1:
            return OpenOptions(names)
        return Pick(names[0], moment.prompt_id) if names else Point(None)
    if option and (value := next_value(option, arrow)):
        return Pick(value.name, moment.prompt_id)
    destination = option and toward(prompt, option, arrow, browsing=bool(moment.browsed))
    return Point(destination.name if destination else None)


_STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def toward(prompt: Prompt, current: Option, arrow: str, *, browsing: bool) -> Option | None:
    """Return the option that `arrow` leads to from `current`, or None if there is none."""
    if current.place:
        return _across_the_board(prompt, current.place, arrow)
    if current.arrow:
        on_it = [option for option in prompt.options if option.arrow == arrow]
        if browsing and current in on_it:
            return on_it[(on_it.index(current) + 1) % len(on_it)]
        return on_it[0] if on_it else None
    return along_the_row(prompt, current, sum(_STEPS[arrow])) if prompt.options[1:] else None


def next_value(option: Option, arrow: str) -> Option | None:
    """Return the option's next value for up or down, unless its values are places."""
    names = [value.name for value in option.values]
    if arrow not in ("up", "down") or option.current not in names or option.values[0].place:
        return None
    return option.values[(names.index(option.current) - _STEPS[arrow][1]) % len(names)]


def along_the_row(prompt: Prompt, current: Option, step: int = 1) -> Option:
    """Return the option `step` places along the row, which wraps round."""
    options = [option for option in prompt.options if option == current or not option.hidden]
    return options[(options.index(current) + step) % len(options)]


def _across_the_board(prompt: Prompt, start: tuple[int, int], arrow: str) -> Option | None:
    """Of the places that lie that way, return the most in line and then the nearest."""
    (x, y), (step_x, step_y) = start, _STEPS[arrow]
    best, best_rank = None, (0, 0)
    for option in prompt.options:
        if option.place:
            across, down = option.place[0] - x, option.place[1] - y
            ahead = across * step_x + down * step_y
            if ahead > 0:
                rank = abs(across * step_y + down * step_x), ahead
                if best is None or rank < best_rank:
                    best, best_rank = option, rank
    return best
