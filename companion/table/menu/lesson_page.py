"""*How to play*: a game's lesson, one slide at a time."""

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from companion.table.menu.page import Page
from companion.table.table import Mode, Table
from companion.view.model import Beat, Option, Prompt, View
from companion.view.moment import Status
from companion.words.message import say


class LessonPage(Page):
    """Shows each slide for its time or, if it was last tapped on a phone, until the next tap."""

    screen = "lesson"

    def __init__(self, table: Table, beats: Iterable[Beat], then: Mode) -> None:
        """A slide is a run of beats that have the same sentence."""
        super().__init__(table)
        self._slides = [list(run) for _, run in groupby(beats, lambda beat: beat.view.news)]
        self._then, self._number = then, 0

    @property
    def advances_by_itself(self) -> bool:
        """Whether the slide ends after its time, with no press."""
        return self.table.runner.controls != "phone"

    @property
    def reminds(self) -> bool:
        return False

    def show(self) -> None:
        if self._number >= len(self._slides):
            self.back()
        else:
            super().show()

    def add_status(self, status: Status) -> Status:
        return replace(status, lesson=(self._number + 1, len(self._slides)))

    def view(self) -> View:
        is_last = self._number == len(self._slides) - 1
        onward = Option("close", say("Close")) if is_last else Option("next", say("Next"))
        options = [replace(onward, arrow="right")]
        if self._number:
            options.append(Option("previous", say("Previous"), arrow="left"))
        prompt = Prompt("lesson", tuple(options), onward.name, tap_answers=True)
        return replace(self._slides[self._number][-1].view, prompt=prompt)

    def beats(self, view: View) -> list[Beat]:
        return self._slides[self._number]

    def on_beats_end(self) -> None:
        if self.advances_by_itself:
            self._number += 1
            self.redraw()

    def choose(self, name: str) -> None:
        self._number += -1 if name == "previous" else 1

    def back(self) -> None:
        self.table.switch(self._then)
