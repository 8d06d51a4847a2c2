"""A child's name: what one may hold, and how it is said."""

import re
import unicodedata

from companion.words.message import Message, Pronounced, Value, say, verbatim
from companion.words.romanise import romanised

LONGEST_NAME = 24
"""In characters as a reader counts them: an emoji is one."""
_MOST_CODE_POINTS = 4 * LONGEST_NAME
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_WITHIN_A_CHARACTER = re.compile(f"[{_JOINERS}\U000e0020-\U000e007f]")
"""The invisible marks that hold an emoji, a flag or a Persian word together."""
_TAKES_NO_ROOM = re.compile(
    "\u200d.|[\u200c\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
)


def tidy_name(typed: str) -> str:
    """Return a name without stray spaces, or the invisible marks that come with pasted text."""
    kept = (
        each
        for each in typed
        if unicodedata.category(each) != "Cf" or _WITHIN_A_CHARACTER.match(each)
    )
    words = (word.strip(_JOINERS) for word in "".join(kept).split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def name_problem(name: str, longest: int = LONGEST_NAME) -> Message | None:
    """Return what is wrong with a tidied name, if anything."""
    if odd := next((each for each in name if not can_be_shown(each)), None):
        code = f"U+{ord(odd):04X}"
        return say(
            "This name has a character that cannot be shown, {code}. Type it again.", code=code
        )
    if not name:
        return say("Type the child's first name.")
    if len(_TAKES_NO_ROOM.sub("", name)) > longest or len(name) > _MOST_CODE_POINTS:
        return say("“{name}” is too long: {most} letters at most.", name=name[:80], most=longest)
    return None


def can_be_shown(character: str) -> bool:
    """Like `str.isprintable`, but it allows every emoji, even one that is newer than Python."""
    in_an_emoji = _WITHIN_A_CHARACTER.match(character) or "\U0001f000" <= character <= "\U0001faff"
    return bool(character.isprintable() or in_an_emoji)


def child_name(name: str, said_as: str, fallback: Value) -> Message:
    """Return a name that is shown as typed. The voice says the first of the three that it can."""
    return verbatim(Pronounced(name, _as_a_name(said_as) or _as_a_name(name) or fallback))


def without_capitals(text: str) -> str:
    """Turn "TOM" into "Tom". A voice spells out a word that is all in capitals."""
    return re.sub(
        r"[^\W\d_]+", lambda word: word[0].title() if word[0].isupper() else word[0], text
    )


def _as_a_name(text: str) -> str:
    """Keep only the words. With its full stop, the initial in "Léa M." is read as "Monsieur"."""
    return without_capitals(" ".join(re.findall(r"[^\W_]+(?:['\u2019-][^\W_]+)*", romanised(text))))
