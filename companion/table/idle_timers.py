"""The timers that run while nobody answers: tips, reminders, saving again, and sleep."""

from companion.table.guards import Press
from companion.table.inputs import Intent, Point
from companion.table.speech import FIRST_TIP_PAUSE, TIP_PAUSE
from companion.table.table import Mode, Table
from companion.words.message import Message

REMINDERS = (30.0, 90.0)
"""After so many idle seconds, the player is told again what is asked."""
SLEEP_AFTER = 600.0
_SAVE_AGAIN_SECONDS = 10.0


class Waiting(Mode):
    """A prompt is open. While nobody answers, it gives tips, reminds, and at last sleeps."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._tips: list[Message] = []
        """The tips that are still to be given for this prompt."""
        self._tip_pause = FIRST_TIP_PAUSE
        self._reminders: list[float] = []

    @property
    def reminds(self) -> bool:
        """Whether somebody is expected to answer, and so is reminded."""
        return False

    def show(self) -> None:
        """Open the prompt."""
        raise NotImplementedError

    def enter(self) -> None:
        self.on_press()
        self.redraw()

    def redraw(self) -> None:
        self.show()
        if self.table.mode is self:
            self._start_tips()
            self._retry_saving_later()

    def on_press(self) -> None:
        self._reminders = list(REMINDERS)
        self.start_timer(self._reminders[0], self._remind)
        self.start_timer(SLEEP_AFTER, self._sleep)
        if self.table.playback.moment.asleep:
            self._retry_saving_later()

    def on_intent(self, intent: Intent, press: Press) -> None:
        playback = self.table.playback
        prompt = playback.moment.view.prompt
        if isinstance(intent, Point) and prompt and (option := prompt.option(intent.choice)):
            playback.point_at(option)

    def on_mistake(self) -> None:
        self.table.speech.explain_again()
        self._start_tips()

    def on_beats_end(self) -> None:
        self.on_silence()

    def on_silence(self) -> None:
        if self._tips:
            self.start_timer(self._tip_pause, self._give_tip)

    def _start_tips(self) -> None:
        prompt = self.table.playback.moment.view.prompt
        self._tips = self.table.speech.tips_to_give(prompt.tips if prompt else ())
        self._tip_pause = FIRST_TIP_PAUSE
        self.on_silence()

    def _give_tip(self) -> None:
        """Give the next tip, unless the box is busy. Its end then starts this timer again."""
        table = self.table
        showing_a_move = self.screen == "game" and table.playback.beat_ends is not None
        if self._tips and not (table.speech.queue or showing_a_move):
            table.speech.say(self._tips.pop(0), "remark")
            self._tip_pause = TIP_PAUSE

    def _remind(self) -> None:
        idle = self._reminders.pop(0)
        if self._reminders:
            self.start_timer(self._reminders[0] - idle, self._remind)
        if self.reminds:
            self.table.playback.remind()
            self._start_tips()

    def _sleep(self) -> None:
        self.stop_timers()
        self.table.playback.set_asleep(True)

    def _retry_saving_later(self) -> None:
        if not self.table.store.all_saved:
            self.start_timer(_SAVE_AGAIN_SECONDS, self._save_again)

    def _save_again(self) -> None:
        self.table.store.flush()
        self.table.update_status()
        self._retry_saving_later()
