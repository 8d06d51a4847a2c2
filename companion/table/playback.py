"""What is on show: a run of beats, or a prompt with its cursor."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from companion.table.inputs import Refusal
from companion.view.ink import Ink
from companion.view.model import Beat, Option, Sound, View
from companion.view.moment import Cue, Hold, Moment, Status
from companion.words.message import Message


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
        self._hurried = self._essential = self._aside = False
        self._resting: View | None = None
        """The view whose prompt is open."""
        self._prompts = 0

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
        """Drop the last news, as another game begins."""
        self._last_news = None

    def play(self, beats: Iterable[Beat], *, essential: bool = False, aside: bool = False) -> None:
        """Close the prompt. `next_beat` shows the first of `beats`, which is due now.

        If they are `essential`, their first sentence is spoken whatever follows it. An `aside`
        is no part of the game, so its news is not kept.
        """
        self._beats, self._beat, self.beat_ends = iter(beats), None, self._now()
        self._hurried, self._essential, self._aside, self._resting = False, essential, aside, None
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
            if beat.view.news and not self._aside:
                self._last_news = beat.view.news
            self._hurried &= not beat.lingers
            if seconds := min(beat.seconds, beat.least) if self._hurried else beat.seconds:
                self._beat, self.beat_ends = beat, self._now() + seconds
                self._show(beat.view, beat.sound, beat.cursor)
                return beat
        self.end_the_beats()
        return None

    def end_the_beats(self) -> None:
        """Drop the remaining beats. If a prompt is open over them, show its own view."""
        self._beats, self._beat, self.beat_ends = iter(()), None, None
        if resting := self._resting:
            self._show(replace(resting, news=resting.news or self._last_news), None, None)

    def ask(self, view: View, *, browsing: bool = False, over_the_beats: bool = False) -> None:
        """Open the view's prompt. If `browsing`, its cursor's option takes over the picture."""
        assert view.prompt
        self._prompts += 1
        shown, cursor = self.moment.view, view.prompt.cursor
        self._resting = None
        if over_the_beats:
            self.moment = replace(
                self.moment, view=replace(shown, prompt=view.prompt, task=view.task), cursor=cursor
            )
        else:
            self.end_the_beats()
            browsed = view.prompt.option(cursor) if browsing else None
            self.moment = replace(
                self.moment, view=view, since=self._now(), cursor=cursor, browsed=browsed
            )
            news = () if view.news == self._last_news else _fresh(view.news, shown.news)
            self._speak(None, _fresh(view.turn, shown.turn) + news + _fresh(self.moment.task))
        self._resting = view
        self.moment = replace(self.moment, prompt_id=self._prompts)

    def ask_in_the_game(self, view: View) -> None:
        """Open a game's prompt: over the beats if any are left, or else with the last news."""
        if self.beat_ends is None:
            self.ask(replace(view, news=view.news or self._last_news))
        else:
            self.ask(view, over_the_beats=True)

    def point_at(self, option: Option) -> None:
        """Move the cursor to an option."""
        if self._beat:
            self.end_the_beats()
        browsed = option if option.picture else None
        cue = Cue("tick", (browsed.caption,) if browsed else ())
        self.moment = replace(
            self.moment, cursor=option.name, browsed=browsed, since=self._now(), cue=cue
        )

    def remind(self) -> None:
        """Say again whose turn it is and what to do."""
        view = self.moment.view
        usual = _fresh(view.turn) + _fresh(self.moment.task)
        self._speak("hello", _fresh(view.prompt.reminder if view.prompt else None) or usual)

    def sound(self, sound: Sound) -> None:
        """Play a sound."""
        self.moment = replace(self.moment, cue=Cue(sound))

    def add_sound(self, sound: Sound) -> None:
        """Play a sound with the words that have just been given."""
        self.moment = replace(self.moment, cue=replace(self.moment.cue, sound=sound))

    def refuse(self, refusal: Refusal) -> None:
        """Show and sound that an input did nothing."""
        self.refusal = refusal
        self.moment = replace(self.moment, refused_at=self._now(), cue=Cue("refused"))

    def _show(self, view: View, sound: Sound | None, cursor: str | None) -> None:
        shown = self.moment.view
        if resting := self._resting:
            view, cursor = (
                replace(view, prompt=resting.prompt, task=resting.task),
                self.moment.cursor,
            )
        if (speech := _fresh(view.turn, shown.turn) + _fresh(view.news, shown.news)) or sound:
            self._speak(sound, speech)
        self.moment = replace(
            self.moment, view=view, since=self._now(), cursor=cursor, browsed=None
        )

    def _speak(self, sound: Sound | None, speech: tuple[Message, ...]) -> None:
        self.moment = replace(self.moment, cue=Cue(sound, speech, self._essential and bool(speech)))
        self._essential &= not speech


def _fresh(message: Message | None, shown: Message | None = None) -> tuple[Message, ...]:
    """The message to speak, unless it is on show already."""
    return (message,) if message and message != shown else ()
