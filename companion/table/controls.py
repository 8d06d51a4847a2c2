"""What each gesture is aimed at, with six buttons, with no menu button, or with only one."""

from collections.abc import Collection

from companion.table import cursor
from companion.table.gestures import DELIBERATE_HOLD, HOLD, LONG_HOLD, Gesture
from companion.table.inputs import Back, Hurry, OpenCorrections, Pick
from companion.table.modes import Intent, Point, Press
from companion.table.playback import Playback
from companion.view.model import Option, Prompt
from companion.view.moment import Hold

Aimed = tuple[Intent, Press] | None

_HELD = "hold"
"""A long hold is deliberate, so it counts as a button of its own."""


class Controls:
    """Shows a hold's progress. Whether an intent counts is not its business."""

    def __init__(self, playback: Playback, buttons: Collection[str]) -> None:
        self._playback = playback
        self.one_button = "right" not in buttons
        self._holds_for_the_menu = "back" not in buttons
        self._holding = self._deliberate = False
        self._aim: Intent | None = None
        """What the big button was pressed on. It is None if no prompt was open."""

    def interpret(self, gesture: Gesture) -> Aimed:
        press = Press(gesture.button, gesture.at)
        if gesture.kind == "press":
            self._let_go()
            intent = self._press(press)
        elif gesture.button == "back":
            held = gesture.kind == "held" and gesture.seconds == HOLD
            wanted = held and self._playback.moment.cursor == "fix"  # As with score only.
            return (OpenCorrections(), Press(_HELD, press.at + HOLD)) if wanted else None
        elif not self._holding:
            return None
        elif gesture.kind == "held":
            return self._held(press, gesture.seconds)
        else:
            self._let_go()
            intent = self._release(gesture.seconds)
        return (intent, press) if intent else None

    def _press(self, press: Press) -> Intent | None:
        moment, option = self._playback.moment, self._under_cursor()
        prompt = moment.view.prompt if moment.prompt_id is not None else None
        if press.button == "back":
            return Back()
        if moment.asleep:
            return Hurry()
        if press.button != "go":
            return self._steer(prompt, option, press.button) if prompt else Hurry()
        if not prompt:
            if self._holds_for_the_menu:
                self._begin_hold(None, press.at)
            return Hurry()
        aim = self._aim_at(prompt, option)
        deliberate = bool(option and option.needs_hold)
        if deliberate or self._holds_for_the_menu:
            self._begin_hold(aim, press.at, deliberate=deliberate)
            return None
        return aim

    def _aim_at(self, prompt: Prompt, option: Option | None) -> Intent:
        moment = self._playback.moment
        if not option:
            return Back()
        if prompt.sensed:
            return Hurry()
        if prompt.shows_first and not moment.browsed:
            return Point(option.name)
        return Pick(option.name, moment.prompt_id, onward=True)

    def _steer(self, prompt: Prompt, option: Option | None, arrow: str) -> Intent:
        moment = self._playback.moment
        if prompt.arrows_answer:
            on_it = next((each for each in prompt.options if each.arrow == arrow), None)
            return Pick(on_it.name, moment.prompt_id) if on_it else Point(None)
        if option and (value := cursor.next_value(option, arrow)):
            return Pick(value.name, moment.prompt_id)
        onward = option and cursor.toward(prompt, option, arrow, browsing=bool(moment.browsed))
        return Point(onward.name if onward else None)

    def _held(self, press: Press, seconds: float) -> Aimed:
        if self._deliberate and seconds == DELIBERATE_HOLD and self._aim:
            self._let_go()
            return self._aim, Press(_HELD, press.at + seconds)
        if seconds == LONG_HOLD:
            self._let_go()
            return Back(), Press(_HELD, press.at + seconds)
        if seconds == HOLD and self.one_button and self._aim and not self._deliberate:
            self._playback.sound("tick")
        return None

    def _release(self, seconds: float) -> Intent | None:
        moment, option, aim = self._playback.moment, self._under_cursor(), self._aim
        prompt = moment.view.prompt
        outdated = isinstance(aim, Pick) and aim.prompt_id != moment.prompt_id
        if not (aim and prompt and option) or outdated:
            return aim
        if self.one_button and seconds < HOLD and not prompt.tap_answers:
            return Point(cursor.along_the_row(prompt, option).name)
        if self._deliberate:
            self._playback.refuse("needs-hold")
            return None
        return aim

    def _under_cursor(self) -> Option | None:
        moment = self._playback.moment
        return moment.view.prompt.option(moment.cursor) if moment.view.prompt else None

    def _begin_hold(self, aim: Intent | None, at: float, *, deliberate: bool = False) -> None:
        self._holding, self._aim, self._deliberate = True, aim, deliberate
        marks: tuple[float, ...] = (HOLD, LONG_HOLD) if aim and self.one_button else (LONG_HOLD,)
        self._playback.change(hold=Hold(at, (DELIBERATE_HOLD,) if deliberate else marks))

    def _let_go(self) -> None:
        if self._holding:
            self._holding = False
            self._playback.change(hold=None)
