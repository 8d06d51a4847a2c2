"""The ready-made pictures for a family's faces and symbols, with their words and emoji."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.config.toml.spellings import folded
from companion.words.message import say

TITLES = {
    "cat": say("Cat"),
    "dog": say("Dog"),
    "hen": say("Hen"),
    "rabbit": say("Rabbit"),
    "pig": say("Pig"),
    "cow": say("Cow"),
    "horse": say("Horse"),
    "duck": say("Duck"),
    "fish": say("Fish"),
    "flower": say("Flower"),
    "heart": say("Heart"),
    "fork": say("Fork"),
}
COLOUR_TITLES = {
    "red": say("Red"),
    "green": say("Green"),
    "yellow": say("Yellow"),
    "blue": say("Blue"),
    "orange": say("Orange"),
    "violet": say("Violet"),
    "pink": say("Pink"),
    "white": say("White"),
    "brown": say("Brown"),
    "grey": say("Grey"),
}


class Drawing(Struct, frozen=True):
    """One picture of gallery.toml, which explains the fields."""

    colour: str
    words: tuple[str, ...]
    emoji: str
    rows: str


@cache
def drawings() -> dict[str, Drawing]:
    """Return every picture, by name."""
    text = Path(__file__).with_name("gallery.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Drawing])


def for_emoji(text: str) -> str:
    """Return the name of the picture for the first emoji that has one, or ""."""
    return next(
        (name for mark in text for name, each in drawings().items() if mark in each.emoji), ""
    )


def for_word(text: str) -> str:
    """Return the name of the picture that the last word suggests, or ""."""
    last = folded(text).rpartition(" ")[2].removesuffix("s")
    return next((name for name, each in drawings().items() if last in each.words), "")
