"""Colours as a family names them in a file."""

import re

from companion.config.toml.spellings import english_colour
from companion.view.sprite import colour

NAMES = (
    *("red", "green", "yellow", "blue", "orange", "violet", "cyan", "pink", "white"),
    *("grey", "brown"),
)
"""Faces that are given no colour take them in this order."""
_FAINTEST = 0x50


def light_of(text: str) -> int | None:
    """Return the LED colour for a name or for `#rrggbb`. A dark one is brightened."""
    if (name := english_colour(text)) in NAMES:
        return colour("silver" if name == "grey" else name)
    if not re.fullmatch("#[0-9a-f]{6}", name):
        return None
    linear = [(channel / 255) ** 2.2 for channel in bytes.fromhex(name[1:])]
    if not max(linear):
        return light_of("black")
    gain = max(255, _FAINTEST / max(linear))
    return int.from_bytes(bytes(round(channel * gain) for channel in linear))
