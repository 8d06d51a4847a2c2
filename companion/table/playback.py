"""What is on show: a run of beats, or a prompt with its cursor."""

import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from companion.table.inputs import Refusal
from companion.table.speech import Speech
from companion.view.ink import Ink
from companion.view.model import Beat, Option, Sound, View
from companion.view.moment import Cue, Hold, Moment, Status
from companion.words.message import Message, Role

log = logging.getLogger(__name__)


class Playback:
    """Owns the `Moment` that every output draws. It gives each view's words to `speech`."""

    def __init__(self, now: Callable[[], float], first: View, speech: Speech) -> None:
        self._now, self._speech = now, speech
        self._moment = Moment(view=first, status=Status(), since=now())
        self.beat_ends: float | None = None
        """None once the beats have run out."""
        self._last_news: Message | None = None
        self._beats: Iterator[Beat] = iter(())
        self._beat: Beat | None = None
        self._hurried = self._in_the_game = False
        self._prompt_view: View | None = None
        """The view whose prompt is open."""
        self._prompts = 0
        self._instructions: list[Beat] = []
        """The instructions that were cut short. They are shown again before the next move."""

    @property
    def moment(self) -> Moment:
        """All that the outputs must show and play now."""
        if self._moment.speech is not self._speech.queue:
            self._change(speech=self._speech.queue)
        return self._moment

    def set_status(self, status: Status) -> None:
        """Change the settings and counts that are shown beside the view."""
        if status != self._moment.status:
            self._change(status=status)

    def set_asleep(self, asleep: bool) -> None:
        """Put the lights out, or bring them back at the phase in which everything is lit."""
        if asleep != self._moment.asleep:
            self._change(asleep=asleep, since=self._now())

    def show_hold(self, hold: Hold | None) -> None:
        """Show the progress of a hold of the big button."""
        if hold is not self._moment.hold:
            self._change(hold=hold)

    def light_board(self, inks: tuple[Ink, ...]) -> None:
        """Set the LEDs under a real board's cells."""
        if inks != self._moment.board_leds:
            self._change(board_leds=inks)

    def sound(self, sound: Sound) -> None:
        """Play a sound."""
        self._change(cue=Cue(sound))

    def refuse(self, refusal: Refusal) -> None:
        """Show and sound that an input did nothing."""
        self._change(refused_at=self._now(), refusal=refusal, cue=Cue("refused"))

    def forget_refusal(self) -> None:
        """Drop the reason for the last refusal, so that the next input's can be told from it."""
        self._change(refusal=None)

    def forget_news(self) -> None:
        """Drop the last news and instructions, which a new game or an undo has made untrue."""
        self._stop_beats()
        self._last_news, self._instructions = None, []

    def play(self, beats: Iterable[Beat], *, in_the_game: bool) -> None:
        """Close the prompt. `next_beat` shows the first of `beats`, which is due now."""
        self._stop_beats()
        self._speech.move_on()
        if in_the_game:
            beats, self._instructions = _after_instructions(self._instructions, beats), []
        self._beats, self.beat_ends = _with_first_sound(beats), self._now()
        self._hurried, self._prompt_view, self._in_the_game = False, None, in_the_game
        self._change(prompt_id=None)

    def hurry(self) -> None:
        """Cut each remaining beat to its shortest time."""
        self._hurried = True
        if self._beat and self.beat_ends is not None:
            self.beat_ends = min(self.beat_ends, self._moment.since + self._beat.least)

    def next_beat(self) -> Beat | None:
        """Show the next beat, if there is one. However late it starts, it gets all its time."""
        shown = self._moment.view
        for beat in self._beats:
            if beat.view.news and self._in_the_game:
                # An instruction must not stay on show under the next player's name.
                self._last_news = None if beat.instruction else beat.view.news
            self._hurried &= not beat.lingers
            if seconds := min(beat.seconds, beat.least) if self._hurried else beat.seconds:
                self._beat, self.beat_ends = beat, self._now() + seconds
                self._show(beat, shown)
                return beat
            shown = self._say_unshown(beat, shown)
        self.end_the_beats()
        return None

    def end_the_beats(self) -> None:
        """Drop the remaining beats. If a prompt is open over them, show its own view."""
        self._stop_beats()
        if prompt_view := self._prompt_view:
            self._show_prompt(self._with_last_news(prompt_view), self._moment.cursor)

    def ask(self, view: View, *, browsing: bool = False, over_the_beats: bool = False) -> None:
        """Open the view's prompt. If `browsing`, its cursor's option takes over the picture."""
        assert view.prompt
        self._prompts += 1
        cursor = view.prompt.cursor
        if over_the_beats:
            self._change(view=_with_prompt(self._moment.view, view, self._beat), cursor=cursor)
        else:
            self._stop_beats()
            self._speech.move_on()
            self._show_prompt(view, cursor, view.prompt.option(cursor) if browsing else None)
        self._prompt_view = view
        self._change(prompt_id=self._prompts)

    def ask_in_the_game(self, view: View) -> None:
        """Open a game's prompt: over the beats if any are left, or else with the last news."""
        self._in_the_game = True
        if self.beat_ends is None:
            self.ask(self._with_last_news(view))
        else:
            self.ask(view, over_the_beats=True)

    def point_at(self, option: Option) -> None:
        """Move the cursor to an option."""
        if self._beat:
            self.end_the_beats()
        browsed = option if option.picture else None
        self._change(cursor=option.name, browsed=browsed, since=self._now(), cue=Cue("tick"))
        if browsed:
            self._speech.move_on()
            self._speech.say(browsed.caption, "remark")

    def remind(self) -> None:
        """Say again whose turn it is and what is asked."""
        view = self._prompt_view or self._moment.view
        self.sound("hello")
        self._speech.move_on()
        self._speech.explain_again()
        # Before a spin, the news is the last child's, so it must not follow the next one's name.
        is_a_spin = view.prompt and view.prompt.style == "spin"
        told = (view.news, view.turn) if is_a_spin else (view.turn, view.news)
        for message in filter(None, (*told, self._task())):
            self._speech.say(replace(message, role=None), "remark")

    def _change(self, **fields: object) -> None:
        self._moment = replace(self._moment, **fields)

    def _with_last_news(self, view: View) -> View:
        return replace(view, news=view.news or self._last_news) if self._in_the_game else view

    def _stop_beats(self) -> None:
        """Stop the beats. If a move's were lingering, say their words, and keep its instructions.

        A move that was still blocking input needs neither, as it is shown again from its start.
        """
        beat, rest, shown = self._beat, self._beats, self._moment.view
        self._beats, self._beat, self.beat_ends = iter(()), None, None
        if not (self._in_the_game and beat and (beat.lingers or self._prompt_view)):
            return
        left = replace(beat, least=self._moment.since + beat.least - self._now(), speech=())
        try:
            for each in chain([left], rest):
                shown = self._say_unshown(each, shown)
                if each.instruction and each.least > 0:
                    self._instructions.append(each)
        except Exception:
            log.exception("A scene failed; the game goes on")

    def _say_unshown(self, beat: Beat, shown: View) -> View:
        """Say a skipped beat's words. Return the view that the next beat's are compared with."""
        for message in _words_of(beat, shown):
            if message != beat.view.turn:
                self._speech.say(message, "result")
        return replace(shown, news=beat.view.news)

    def _show(self, beat: Beat, shown: View) -> None:
        view, cursor = beat.view, beat.cursor
        if self._prompt_view:
            view, cursor = _with_prompt(view, self._prompt_view, beat), self._moment.cursor
        cue = Cue(beat.sound) if beat.sound else self._moment.cue
        self._change(view=view, since=self._now(), cursor=cursor, browsed=None, cue=cue)
        for message in _words_of(beat, shown):
            self._speech.say(message, self._role_of(message, "result"))

    def _show_prompt(self, view: View, cursor: str | None, browsed: Option | None = None) -> None:
        shown, cue = self._moment.view, Cue("press") if browsed else self._moment.cue
        self._change(view=view, since=self._now(), cursor=cursor, browsed=browsed, cue=cue)
        news = () if view.news == self._last_news else _if_new(view.news, shown.news)
        for message in (*_if_new(view.turn, shown.turn), *news, *_if_new(self._task())):
            self._speech.say(message, self._role_of(message, "remark"))

    def _task(self) -> Message | None:
        """Return the task to speak. A prompt's tips take the place of its view's task."""
        moment = self._moment
        has_tips = moment.view.prompt and moment.view.prompt.tips
        return None if has_tips and not moment.browsed else moment.task

    def _role_of(self, message: Message, usual: Role) -> Role:
        if self._moment.status.screen not in ("game", "notice"):
            return "remark"
        return "turn" if message == self._moment.view.turn else usual


def _words_of(beat: Beat, shown: View) -> tuple[Message, ...]:
    """Return what a beat says when it follows the view `shown`."""
    if beat.speech is not None:
        return beat.speech
    return _if_new(beat.view.turn, shown.turn) + _if_new(beat.view.news, shown.news)


def _with_prompt(view: View, prompt_view: View, beat: Beat | None) -> View:
    """Put the open prompt over a beat's view. Its task appears only under its own player's name."""
    hide_task = view.turn != prompt_view.turn or (beat and beat.instruction)
    return replace(view, prompt=prompt_view.prompt, task=None if hide_task else prompt_view.task)


def _after_instructions(instructions: Iterable[Beat], beats: Iterable[Beat]) -> Iterator[Beat]:
    """Yield the instructions that were cut short, each for its shortest time, and then `beats`.

    They were spoken already, so they are left out before a notice, which names no player, and
    before a report, whose beats linger.
    """
    rest = iter(beats)
    if first := next(rest, None):
        if first.view.turn and not first.lingers:
            for beat in instructions:
                yield replace(beat, seconds=beat.least, sound=None, lingers=False, speech=())
        yield first
        yield from rest


def _with_first_sound(beats: Iterable[Beat]) -> Iterator[Beat]:
    """Give the first beat that is shown a sound if it has none, so that the press is answered."""
    answered = False
    for beat in beats:
        yield beat if answered or beat.sound else replace(beat, sound="press")
        answered |= beat.seconds > 0


def _if_new(message: Message | None, shown: Message | None = None) -> tuple[Message, ...]:
    """Return the message to speak, or nothing if it is on show already."""
    return (message,) if message and message != shown else ()
