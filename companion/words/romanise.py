"""Respells text in the letters that the English and French voices can read."""

import re
import unicodedata
from itertools import groupby

_BEYOND_LATIN_1 = "œŒ\N{RIGHT SINGLE QUOTATION MARK}\N{HORIZONTAL ELLIPSIS}"
_CONSONANT = "(?:[cdgkst]h|[^aeiou])"


def romanised(text: str) -> str:
    """Transliterate other scripts, and leave out emoji. Western accents stay."""
    if text.isascii():
        return text
    runs = groupby(unicodedata.normalize("NFKC", text), _script)
    return " ".join("".join(_respelt("".join(run), script) for script, run in runs).split())


def _script(character: str) -> str:
    category = unicodedata.category(character)
    if character <= "ÿ" or character in _BEYOND_LATIN_1:
        return "readable"
    if category[0] not in "LMN" and category != "Cf":
        return "symbol"
    return "consonants" if "\u0590" <= character <= "\u06ff" else "other"  # Hebrew and Arabic


def _respelt(run: str, script: str) -> str:
    if script == "readable":
        return run
    if script == "symbol":
        return "/" if run == "\N{FRACTION SLASH}" else " "
    from anyascii import anyascii

    if script == "other":
        return re.sub(r"[\W_]", "", anyascii(run))
    # These scripts leave most vowels out, and a voice would spell "mhmd". So guess them.
    word = re.sub(r"\W", "", re.sub("^[`']", "a", anyascii(re.sub("[اآأא]", "a", run)).lower()))
    word = re.sub("(?<=[^aeiou])w", "ou", word)
    word = re.sub("(?<=[^aeiou])y", "i", word)
    return "".join(
        sound + "a" * bool(re.fullmatch(_CONSONANT, sound) and re.match(_CONSONANT, after))
        for sound, after in re.findall(f"({_CONSONANT}|.)(?=(.?))", word)
    )
