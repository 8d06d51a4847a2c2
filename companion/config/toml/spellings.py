"""Other ways in which people write a number, a colour, a yes or a no."""

import re
import unicodedata
from collections.abc import Iterator

_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "vrai", "oui"), True),
    **dict.fromkeys(("false", "no", "off", "faux", "non"), False),
}
_COLOURS = {
    "rouge": "red",
    "vert": "green",
    "verte": "green",
    "jaune": "yellow",
    "bleu": "blue",
    "bleue": "blue",
    "rose": "pink",
    "blanc": "white",
    "blanche": "white",
    "marron": "brown",
    "brun": "brown",
    "turquoise": "cyan",
    **dict.fromkeys(("purple", "mauve", "violette"), "violet"),
    **dict.fromkeys(("gray", "gris", "black", "noir"), "grey"),  # No LED shows black.
}


def plain(text: str) -> str:
    """Remove a word processor's dashes, odd spaces and invisible marks."""
    letters = (
        (unicodedata.category(letter), letter) for letter in unicodedata.normalize("NFKC", text)
    )
    return "".join("-" if kind == "Pd" else letter for kind, letter in letters if kind != "Cf")


def folded(text: str) -> str:
    """Normalise letter case, accents and spaces, for a look-up among known words."""
    letters = unicodedata.normalize("NFD", plain(text).lower())
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


def english_colour(text: str) -> str:
    """Return the usual English name of a colour. Any other word is only folded."""
    return _COLOURS.get(name := folded(text), name)


def meanings(value: object) -> Iterator[object]:
    """Yield the value itself, and then the boolean or number that it may spell."""
    yield value
    if not isinstance(value, str):
        return
    if value.lower() in _SWITCHES:
        yield _SWITCHES[value.lower()]
    elif re.fullmatch(r"[0-9]{1,3}( [0-9]{3})+|[0-9]{1,20}", value):
        yield int(value.replace(" ", ""))
    # 1,000 is a thousand in English and one in French, so it is left to be refused.
    elif re.fullmatch(r"(?![1-9][0-9]{0,2},[0-9]{3}\Z)[0-9]*[.,][0-9]+|[0-9]+\.", value):
        yield float(value.replace(",", "."))
