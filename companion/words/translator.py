"""Puts messages into the players' language."""

import gettext
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from companion.words.message import Message, Value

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
        if isinstance(value, Message):
            values = {name: self(part) for name, part in value.values.items()}
            return _catalog(self.language, value.folder).gettext(value.template).format_map(values)
        if isinstance(value, tuple):
            return " ".join(map(self, value))
        return str(value)


@cache
def _catalog(language: str, folder: Path | None) -> gettext.NullTranslations:
    """Load the folder's catalog. A game that has none uses the application's."""
    for path in (each / f"{language}.mo" for each in (folder or CATALOGS, CATALOGS)):
        if path.exists():
            with path.open("rb") as file:
                return gettext.GNUTranslations(file)
    return gettext.NullTranslations()
