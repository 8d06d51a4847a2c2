"""What a family's faces and symbols are called, so that each is heard, and none like another."""

import re
from collections.abc import Sequence
from itertools import count

from msgspec import Struct

from companion.wheel import gallery
from companion.words.message import Message, Pronounced, Value, say, verbatim
from companion.words.names import without_capitals
from companion.words.romanise import romanised
from companion.words.translator import LANGUAGES, Translator

_COLOUR_EMOJI = {
    mark: name
    for name, marks in {
        "red": "🔴🟥",
        "green": "🟢🟩",
        "yellow": "🟡🟨",
        "blue": "🔵🟦",
        "orange": "🟠🟧",
        "violet": "🟣🟪",
        "white": "⚪⬜",
        "brown": "🟤🟫",
    }.items()
    for mark in marks
}
_SIGNS = {
    **dict.fromkeys("+\N{HEAVY PLUS SIGN}", say("plus")),
    **dict.fromkeys("-\N{MINUS SIGN}\N{EN DASH}\N{HEAVY MINUS SIGN}", say("minus")),
    **dict.fromkeys("\N{MULTIPLICATION SIGN}\N{HEAVY MULTIPLICATION X}", say("times")),
    **dict.fromkeys("?❓", say("question mark")),
    **dict.fromkeys("!❗", say("exclamation mark")),
    **dict.fromkeys("←⬅", say("to the left")),
    **dict.fromkeys("→➡", say("to the right")),
    **dict.fromkeys("↑⬆", say("upwards")),
    **dict.fromkeys("↓⬇", say("downwards")),
    **dict.fromkeys("*★⭐🌟", say("Star")),
    "👑": say("Crown"),
    "🐚": say("Shell"),
}
"""What is said for a sign that stands alone or beside a number. The voices skip most of them."""


class Wording(Struct, frozen=True):
    """A face's label, and the number that it goes by if it has no word of its own."""

    label: Message
    number: int | None = None


def colour_of_emoji(name: str) -> str:
    """Return the colour of a face that is only a coloured disc or square, or ""."""
    return _COLOUR_EMOJI.get(name.rstrip("\N{VARIATION SELECTOR-16}"), "")


def wordings(names: Sequence[str]) -> dict[str, Wording]:
    """Word each name. One that would be silent, or sound like an earlier one, gets a number."""
    numbers = (number for number in count(1) if str(number) not in names)
    heard: set[tuple[str, str]] = set()
    found = {}
    for name in dict.fromkeys(names):
        shown, said = _words(name)
        sounds = {(each, _letters(Translator(each).spoken(said))) for each in LANGUAGES}
        number = next(numbers) if not said or sounds & heard else None
        heard |= sounds
        if number:
            shown, said = name, (*said, say("picture {number}", number=number))
        found[name] = Wording(verbatim(Pronounced(shown, said)), number)
    return found


def label_of(name: str) -> Message:
    """Word one name alone, such as a symbol's: "🐶" is "Dog"."""
    return verbatim(Pronounced(*_words(name)))


def _words(name: str) -> tuple[Value, tuple[Value, ...]]:
    """Return what is shown, and what is said."""
    if any(map(str.isalpha, text := romanised(name))):
        sign = (_SIGNS[name[0]],) if name[0] in _SIGNS and name[1:2].isdigit() else ()
        return name, (*sign, without_capitals(romanised(name[len(sign) :]) if sign else text))
    if colour := colour_of_emoji(name):
        return gallery.COLOUR_TITLES[colour], (gallery.COLOUR_TITLES[colour],)
    parts = re.findall(r"\d+(?:[.,/-]\d+)*|.", name)
    said = tuple(filter(None, map(_word, parts)))
    is_only_a_picture = len(said) == 1 and gallery.for_emoji(name)
    return said if is_only_a_picture else name, said


def _word(part: str) -> Value:
    if picture := gallery.for_emoji(part):
        return gallery.TITLES[picture]
    return _SIGNS.get(part) or (romanised(part) if part[0].isnumeric() else "")


def _letters(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
