"""What is on show: a run of beats, or a prompt with its cursor."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from companion.table.inputs import Refusal
from companion.view.ink import Ink
from companion.view.model import Beat, Option, Sound, View
from companion.view.moment import Cue, Hold, Moment, Status
from companion.words.message import Message

IN_FULL = 2
"""How many times a sentence is spoken in full before its short forms take over."""
_MISTAKES: tuple[Refusal, ...] = ("no-way", "not-a-choice")
"""The refusals that show that a player does not know what to press."""


class Phrasing:
    """Chooses the form in which each sentence is spoken, by how often it has been heard."""

    def __init__(self) -> None:
        self._heard: Counter[str] = Counter()

    def spoken(self, message: Message) -> Message | None:
        """Return the message, one of its short forms, or None if it is not to be spoken."""
        if message.brief is None:
            return message if message.spoken else None
        self._heard[message.template] += 1
        if (times := self._heard[message.template] - IN_FULL) <= 0:
            return message
        if not message.brief:
            return None
        return replace(message.brief[(times - 1) % len(message.brief)], essential=message.essential)

    def explain_again(self) -> None:
        """Have every sentence spoken in full once more, after a silence or a mistake."""
        self._heard &= Counter(dict.fromkeys(self._heard, IN_FULL - 1))


class Playback:
    """Owns the `Moment` that every output draws. Only the controller calls it."""

    def __init__(self, now: Callable[[], float], first: View) -> None:
        self._now = now
        self.moment = Moment(view=first, status=Status(), since=now())
        self.beat_ends: float | None = None
        """None once the beats have run out."""
        self.refusal: Refusal | None = None
        """Why the last input did nothing."""
        self._last_news: Message | None = None
        self._beats: Iterator[Beat] = iter(())
        self._beat: Beat | None = None
        self._hurried = self._essential = self._in_the_menu = False
        self._prompt_view: View | None = None
        """The view whose prompt is open."""
        self._prompts = 0
        self._phrasing = Phrasing()
        self._interrupted: Iterable[Beat] = ()
        """The beats that were cut short under an open prompt. They may hold instructions."""

    def set_status(self, status: Status) -> None:
        """Change what lasts from one view to the next."""
        if status != self.moment.status:
            self.moment = replace(self.moment, status=status)

    def set_asleep(self, asleep: bool) -> None:
        """Put the lights out, or bring them back."""
        self.moment = replace(self.moment, asleep=asleep)

    def show_hold(self, hold: Hold | None) -> None:
        """Show the progress of a hold of the big button."""
        if hold is not self.moment.hold:
            self.moment = replace(self.moment, hold=hold)

    def light_tray(self, inks: tuple[Ink, ...]) -> None:
        """Set the LEDs of the sensing tray."""
        if inks != self.moment.tray:
            self.moment = replace(self.moment, tray=inks)

    def restart_blinking(self) -> None:
        """Start the blinking cycle again, at the phase in which everything is lit."""
        self.moment = replace(self.moment, since=self._now())

    def forget_news(self) -> None:
        """Drop the last news and instructions, as another game begins."""
        self._last_news, self._prompt_view, self._interrupted = None, None, ()
        self._phrasing = Phrasing()

    def play(
        self, beats: Iterable[Beat], *, essential: bool = False, in_the_menu: bool = False
    ) -> None:
        """Close the prompt. `next_beat` shows the first of `beats`, which is due now.

        If they are `essential`, their first sentence is spoken whatever follows it. Beats played
        `in_the_menu` are no part of the game, so their news is not kept.
        """
        self._interrupt()
        if not in_the_menu:
            beats, self._interrupted = _after_instructions(self._interrupted, beats), ()
        self._beats, self.beat_ends = _with_first_sound(beats), self._now()
        self._hurried, self._prompt_view = False, None
        self._essential, self._in_the_menu = essential, in_the_menu
        self.moment = replace(self.moment, prompt_id=None)

    def prepend(self, beat: Beat) -> None:
        """Put `beat` before those that have just been given to `play`."""
        self._beats = chain([beat], self._beats)

    def hurry(self, *, to_the_end: bool) -> None:
        """Cut the current beat to its shortest time, and with `to_the_end` the rest too."""
        self._hurried = to_the_end
        if self._beat and self.beat_ends is not None:
            self.beat_ends = min(self.beat_ends, self.moment.since + self._beat.least)

    def next_beat(self) -> Beat | None:
        """Show the next beat, if there is one. However late it starts, it gets all its time."""
        for beat in self._beats:
            if beat.view.news and not self._in_the_menu:
                # An instruction must not stay on show under the next player's name.
                self._last_news = None if beat.instruction else beat.view.news
            self._hurried &= not beat.lingers
            if seconds := min(beat.seconds, beat.least) if self._hurried else beat.seconds:
                self._beat, self.beat_ends = beat, self._now() + seconds
                self._show(beat)
                return beat
        self.end_the_beats()
        return None

    def end_the_beats(self) -> None:
        """Drop the remaining beats. If a prompt is open over them, show its own view."""
        self._interrupt()
        if prompt_view := self._prompt_view:
            self._show_prompt(
                replace(prompt_view, news=prompt_view.news or self._last_news), self.moment.cursor
            )

    def ask(self, view: View, *, browsing: bool = False, over_the_beats: bool = False) -> None:
        """Open the view's prompt. If `browsing`, its cursor's option takes over the picture."""
        assert view.prompt
        self._prompts += 1
        cursor = view.prompt.cursor
        if over_the_beats:
            shown = _with_prompt(self.moment.view, view, self._beat)
            self.moment = replace(self.moment, view=shown, cursor=cursor)
        else:
            self._interrupt()
            self._show_prompt(view, cursor, view.prompt.option(cursor) if browsing else None)
        self._prompt_view = view
        self.moment = replace(self.moment, prompt_id=self._prompts)

    def ask_in_the_game(self, view: View) -> None:
        """Open a game's prompt: over the beats if any are left, or else with the last news."""
        if self.beat_ends is None:
            self.ask(replace(view, news=view.news or self._last_news))
        else:
            self.ask(view, over_the_beats=True)

    def point_at(self, option: Option) -> None:
        """Move the cursor to an option."""
        turn = None
        if self._beat:
            self.end_the_beats()
            turn = self.moment.cue.turn
        browsed = option if option.picture else None
        cue = Cue("tick", _if_new(turn) + _if_new(browsed.caption if browsed else None), turn=turn)
        self.moment = replace(
            self.moment, cursor=option.name, browsed=browsed, since=self._now(), cue=cue
        )

    def remind(self) -> None:
        """Say again whose turn it is and what to do."""
        view = self.moment.view
        self._phrasing.explain_again()
        reminder = _if_new(view.prompt.reminder if view.prompt else None)
        if view.prompt and view.prompt.instructions:
            reminder = _if_new(view.turn) + reminder + view.prompt.instructions
        self._speak("hello", reminder or _if_new(view.turn) + self._task())

    def explain_again(self) -> None:
        """Have the next sentences spoken in full, and not in their short forms."""
        self._phrasing.explain_again()

    def sound(self, sound: Sound) -> None:
        """Play a sound."""
        self.moment = replace(self.moment, cue=Cue(sound))

    def replace_sound(self, sound: Sound) -> None:
        """Change the current cue's sound, and keep its speech."""
        self.moment = replace(self.moment, cue=replace(self.moment.cue, sound=sound))

    def refuse(self, refusal: Refusal) -> None:
        """Show and sound that an input did nothing."""
        self.refusal = refusal
        if refusal in _MISTAKES:
            self._phrasing.explain_again()
        self.moment = replace(self.moment, refused_at=self._now(), cue=Cue("refused"))

    def _interrupt(self) -> None:
        """Stop the beats.

        Those of a game, under an open prompt, go in `_interrupted`: the next move starts with any
        instructions among them. A menu's beats hold none and may be endless, so they are dropped.
        """
        if self._prompt_view and not self._in_the_menu and (beat := self._beat):
            left = self.moment.since + beat.least - self._now()
            self._interrupted = chain([replace(beat, least=left, speech=())], self._beats)
        self._beats, self._beat, self.beat_ends = iter(()), None, None

    def _show(self, beat: Beat) -> None:
        view, cursor, shown = beat.view, beat.cursor, self.moment.view
        if self._prompt_view:
            view, cursor = _with_prompt(view, self._prompt_view, beat), self.moment.cursor
        if beat.sound == "undo":
            self._phrasing.explain_again()
        self.moment = replace(
            self.moment, view=view, since=self._now(), cursor=cursor, browsed=None
        )
        changes = _if_new(view.turn, shown.turn) + _if_new(view.news, shown.news)
        self._speak(beat.sound, changes if beat.speech is None else beat.speech)

    def _show_prompt(self, view: View, cursor: str | None, browsed: Option | None = None) -> None:
        shown = self.moment.view
        self.moment = replace(
            self.moment, view=view, since=self._now(), cursor=cursor, browsed=browsed
        )
        news = () if view.news == self._last_news else _if_new(view.news, shown.news)
        self._speak(
            "press" if browsed else None, _if_new(view.turn, shown.turn) + news + self._task()
        )

    def _task(self) -> tuple[Message, ...]:
        prompt = self.moment.view.prompt
        return prompt.instructions if prompt and prompt.instructions else _if_new(self.moment.task)

    def _speak(self, sound: Sound | None, messages: tuple[Message, ...]) -> None:
        speech, turn = [], None
        for message in messages:
            if spoken := self._phrasing.spoken(message):
                speech.append(spoken)
                if message == self.moment.view.turn and self.moment.view.hands:
                    turn = spoken
        if speech or sound:
            keep = tuple(each for each in speech if each.essential)
            cue = Cue(sound, tuple(speech), self._essential and bool(speech), keep, turn)
            self.moment = replace(self.moment, cue=cue)
            self._essential &= not speech


def _with_prompt(view: View, prompt_view: View, beat: Beat | None) -> View:
    """Put the open prompt over a beat's view. Its task appears only under its own player's name."""
    hide_task = view.turn != prompt_view.turn or (beat and beat.instruction)
    return replace(view, prompt=prompt_view.prompt, task=None if hide_task else prompt_view.task)


def _after_instructions(interrupted: Iterable[Beat], beats: Iterable[Beat]) -> Iterator[Beat]:
    """Yield any interrupted instructions, each for its shortest time, and then `beats`.

    The instructions are outdated, and left out, if `beats` report a finding or are a notice.
    """
    rest = iter(beats)
    if first := next(rest, None):
        if first.view.turn and not first.lingers:
            for beat in interrupted:
                if beat.instruction and beat.least > 0:
                    yield replace(beat, seconds=beat.least, sound=None, lingers=False)
        yield first
        yield from rest


def _with_first_sound(beats: Iterable[Beat]) -> Iterator[Beat]:
    """Give the first beat a sound if it has none, so that the press is answered at once."""
    for number, beat in enumerate(beats):
        yield beat if number or beat.sound else replace(beat, sound="press")


def _if_new(message: Message | None, shown: Message | None = None) -> tuple[Message, ...]:
    """Return the message to speak, or nothing if it is on show already."""
    return (message,) if message and message != shown else ()
