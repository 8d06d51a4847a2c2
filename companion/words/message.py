"""A sentence that is not yet in any language."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Role = Literal["remark", "turn", "result", "spin", "essential"]
"""How much a sentence matters. `table/speech.py` says when each kind is dropped."""


class Message(Struct, frozen=True):
    """An English template with its values. Only values that are messages get translated."""

    template: str
    values: Mapping[str, "Value"]
    folder: Path | None = None
    """Where its translations are, if not among the table's own."""
    brief: "tuple[Message, ...] | None" = None
    """What the voice says instead, in rotation, once the players know it. Empty for nothing."""
    role: "Role | None" = None
    """What it is to the voice, if its place in a view does not say so."""


class Pronounced(Struct, frozen=True):
    """A value that is shown one way and spoken another, such as a name in Cyrillic."""

    shown: "Value"
    said: "Value"


Value = Message | Pronounced | str | int | tuple["Value", ...]
"""A tuple reads as its items, with spaces between them."""


def say(template: str, /, **values: Value) -> Message:
    """Mark `template`, which must be a literal, for translation."""
    return Message(template, values)


class OwnWords(Struct, frozen=True):
    """A game's own `say`, whose French is in `fr.po` in the game's folder."""

    folder: Path

    def __call__(self, template: str, /, **values: Value) -> Message:
        return Message(template, values, self.folder)


def verbatim(*parts: Value) -> Message:
    """Return a message that is not translated, such as a name from a file."""
    return Message("{parts}", {"parts": parts})


def shortened(full: Message, *brief: Message) -> Message:
    """Return a message that is spoken in full at first, and later as `brief` or not at all."""
    return replace(full, brief=brief)


def essential(message: Message) -> Message:
    """Return a message that the voice never drops."""
    return replace(message, role="essential")


def spin_result(message: Message) -> Message:
    """Return a message that the voice drops only for the result of a newer spin."""
    return replace(message, role="spin")


def listed(items: Iterable[Value]) -> Value:
    """Join the items as in "a, b and c"."""
    *others, last = items
    if not others:
        return last
    first = others[0]
    for item in others[1:]:
        first = Message("{first}, {item}", {"first": first, "item": item})
    return say("{first} and {last}", first=first, last=last)
