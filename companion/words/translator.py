"""Puts messages into the players' language."""

import gettext
import os
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from companion.words.message import Message, Pronounced, Value
from companion.words.romanise import romanised

LANGUAGES = ("en", "fr")
CATALOGS = Path(__file__).parent


def locale_language(environment: Mapping[str, str] = os.environ) -> str:
    """The first language we speak in the most specific locale variable that is set."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if wanted := environment.get(variable):
            codes = (name[:2].lower() for name in wanted.split(":"))
            return next((code for code in codes if code in LANGUAGES), "en")
    return "en"


class Translator:
    """Call it with a message to get text. Its `language` may be changed at any time."""

    def __init__(self, language: str) -> None:
        self.language = language

    def __call__(self, value: Value) -> str:
        return self._text(value, self, lambda word: self(word.shown))

    def spoken(self, value: Value) -> str:
        """Return the text to give to a voice."""
        if isinstance(value, str):
            return romanised(value)
        return self._text(value, self.spoken, lambda word: self.spoken(word.said))

    def legible(self, value: Value, can_show: Callable[[str], bool]) -> str:
        """Return the text for a display. A name that it cannot show is written as said."""

        def choose(word: Pronounced) -> str:
            return shown if can_show(shown := self(word.shown)) else self.spoken(word.said)

        return self._text(value, lambda part: self.legible(part, can_show), choose)

    def _text(
        self, value: Value, inner: Callable[[Value], str], choose: Callable[[Pronounced], str]
    ) -> str:
        if isinstance(value, Message):
            values = {name: inner(part) for name, part in value.values.items()}
            return _catalog(self.language, value.folder).gettext(value.template).format_map(values)
        if isinstance(value, Pronounced):
            return choose(value)
        if isinstance(value, tuple):
            return " ".join(map(inner, value))
        return str(value)


@cache
def _catalog(language: str, folder: Path | None) -> gettext.NullTranslations:
    """Load the folder's catalog. A game that has none uses the application's."""
    for path in (each / f"{language}.mo" for each in (folder or CATALOGS, CATALOGS)):
        if path.exists():
            with path.open("rb") as file:
                return gettext.GNUTranslations(file)
    return gettext.NullTranslations()
