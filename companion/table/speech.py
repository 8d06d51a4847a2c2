"""The speech policy: which sentences are spoken, in which form, and which are dropped.

It does no I/O. Outputs play its `queue` in order, and tell it when each sentence has ended. A
sentence that has reached the head of the queue is never dropped, and never cut short.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import count

from companion.view.moment import Sentence
from companion.words.message import Message, Role

OVERTAKEN_BY: Mapping[Role, tuple[Role, ...]] = {
    "remark": ("remark", "turn", "result", "spin", "essential"),
    "turn": ("turn", "result", "spin"),
    "result": ("result", "spin"),
    "spin": ("spin",),
    "essential": (),
}
"""A waiting sentence is dropped when the table moves on, and says one of these roles."""
IN_FULL = 2
"""How many times a sentence is heard in full before its short forms take over."""
FIRST_TIP_PAUSE, TIP_PAUSE = 1.0, 2.5
"""The seconds of silence before a prompt's first tip, and before each other one."""


class Speech:
    """The voice's queue, and the count of what the players have heard."""

    def __init__(self) -> None:
        self.queue: tuple[Sentence, ...] = ()
        self.listeners: list[Callable[[Message], None]] = []
        """Each is called with every message that has been heard."""
        self._numbers = count(1)
        self._last_ended = 0
        self._moved_on_at = 0
        """Sentences with a lower number were said before the table last moved on."""
        self._heard: Counter[str] = Counter()
        self._shortened: Counter[str] = Counter()

    def move_on(self) -> None:
        """Note a new move, prompt or cursor. Only sentences from before it can now be dropped."""
        self._moved_on_at = next(self._numbers)
        self._drop_overtaken_by("remark")

    def say(self, message: Message, role: Role) -> None:
        """Queue a message, or its short form. `role` applies unless it has one of its own."""
        if form := self._form_of(message):
            role = message.role or role
            self._drop_overtaken_by(role)
            self.queue += (Sentence(next(self._numbers), form, role),)

    def on_ended(self, sentence: Sentence, *, heard: bool) -> None:
        """Take a sentence off the queue. Only one that was `heard` counts as given."""
        if sentence.number <= self._last_ended:  # One speaker has just taken over from another.
            return
        self._last_ended = sentence.number
        self.queue = tuple(each for each in self.queue if each.number > sentence.number)
        if not heard:
            return
        if sentence.message.brief is not None:
            self._heard[sentence.message.template] += 1
        for listener in self.listeners:
            listener(sentence.message)

    def tips_to_give(self, tips: Iterable[Message]) -> list[Message]:
        """Return the tips that have not been heard often enough, the least heard first."""
        wanted = (tip for tip in tips if self._heard[tip.template] < IN_FULL)
        return sorted(wanted, key=lambda tip: self._heard[tip.template])

    def explain_again(self) -> None:
        """Have every sentence spoken in full once more, after a silence or a mistake."""
        self._heard &= Counter(dict.fromkeys(self._heard, IN_FULL - 1))

    def on_undo(self) -> None:
        """Drop all that waits, since it is no longer true."""
        self.queue = self.queue[:1]
        self.explain_again()

    def _form_of(self, message: Message) -> Message | None:
        if message.brief is None or self._heard[message.template] < IN_FULL:
            return message
        if not message.brief:
            return None
        self._shortened[message.template] += 1
        return message.brief[(self._shortened[message.template] - 1) % len(message.brief)]

    def _drop_overtaken_by(self, role: Role) -> None:
        self.queue = self.queue[:1] + tuple(
            each
            for each in self.queue[1:]
            if each.number > self._moved_on_at or role not in OVERTAKEN_BY[each.role]
        )
