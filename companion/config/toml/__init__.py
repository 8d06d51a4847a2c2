"""Converts a parsed TOML file to a typed structure, with errors that say what to write."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from companion.config.toml.spellings import english_colour, folded, meanings, plain
from companion.config.toml.text import Document
from companion.errors import UserError
from companion.words.message import Message, Value, say

_AT_THE_TOP = say("this key belongs at the top of the file, above every [section]. Move it there.")

StructT = TypeVar("StructT", bound=Struct)


class FileContentError(UserError):
    """A fault in a file. `problem` says what it is, without the file and the place."""

    def __init__(self, where: Message, problem: Message) -> None:
        super().__init__(say("{where} {problem}", where=where, problem=problem))
        self.problem = problem


class ContentError(Exception):
    """A fault at one place in a file."""

    def __init__(self, place: Value, problem: Message) -> None:
        super().__init__(place, problem)
        self.place = place
        self.problem = problem


@contextmanager
def checking(path: Path) -> Iterator[None]:
    """Turn a ContentError into a FileContentError, which names the file."""
    try:
        yield
    except ContentError as error:
        where = say("{file}: {place}:", file=str(path), place=error.place)
        raise FileContentError(where, error.problem) from None


class BadValueError(Exception):
    """A more exact error than a field's advice, raised by the `tidy` function of `expects`."""

    def __init__(self, problem: Message) -> None:
        super().__init__(problem)
        self.problem = problem


def strip_lower(text: str) -> str:
    """Strip and lower-case a value."""
    return text.strip().lower()


def expects(advice: Message, tidy: Callable[[str], object] = strip_lower, **limits: Any) -> Meta:
    """Annotate a field with advice for its error, and a function that normalises its text."""
    return Meta(extra={"advice": advice, "tidy": tidy}, **limits)


def one_of(names: Iterable[object]) -> Message:
    """Return advice that lists the allowed values."""
    return say("one of {names}", names=", ".join(map(str, names)))


def key_name(key: str) -> str:
    """Normalise a key's letter case, spaces and hyphens, and put a colour in English."""
    return re.sub(r"[\s_-]+", "_", strip_lower(plain(_in_english(key)))).replace("color", "colour")


def keys_in(document: Document, synonyms: Mapping[str, str]) -> set[str]:
    """Return the normalised keys at the top of the file."""
    return {synonyms.get(name, name) for name in map(key_name, document.table)}


def read_toml(
    document: Document, shape: type[StructT], synonyms: Mapping[str, str] | None = None
) -> StructT:
    """Convert a document to `shape`, or raise UserError.

    Every plain field must be annotated with `expects`. `synonyms` maps other names to fields.
    """
    with checking(document.path):
        return _Converter(shape, synonyms or {}).structure(document.table, shape, "")


class _Converter:
    """Converts one file. It has the whole shape, so it can say where a misplaced key belongs."""

    def __init__(self, whole: type[Struct], synonyms: Mapping[str, str]) -> None:
        self._synonyms = synonyms
        self._whole = _kinds(whole)

    def structure(self, table: object, shape: type[StructT], place: str) -> StructT:
        """Convert a table to a Struct. Raises ContentError."""
        kinds = _kinds(shape)
        if not isinstance(table, Mapping):
            problem = say("this must be a table, with keys among {keys}.", keys=", ".join(kinds))
            raise ContentError(place, problem)
        values = {}
        for key, value in table.items():
            name = self._field(key)
            if name not in kinds:
                problem = self._misplaced_key_advice(name) or _unknown(name, kinds)
                raise ContentError(_within(place, key), problem)
            if name in values:
                raise ContentError(_within(place, key), say("this key is given twice. Keep one."))
            values[name] = self._value(value, kinds[name], _within(place, name))
        for field in msgspec.structs.fields(shape):
            if field.required and field.name not in values:
                raise ContentError(_within(place, field.name), say("this key is missing. Add it."))
        return shape(**values)

    def _field(self, key: str) -> str:
        return self._synonyms.get(name := key_name(key), name)

    def _mapping(self, table: object, key_kind: Any, kind: Any, place: str) -> object:
        """Convert a table with any keys. A `str` key is lower-cased, and others are checked."""
        if not isinstance(table, Mapping):
            raise ContentError(place, say("this must be a table, with a key = value on each line."))
        values: dict[object, object] = {}
        for key, value in table.items():
            within = _within(place, key)
            if self._belongs_at_the_top(self._field(key), value):
                raise ContentError(within, _AT_THE_TOP)
            name = strip_lower(key) if key_kind is str else self._value(key, key_kind, within)
            if key_kind is str and _in_english(key) not in {*values, *map(strip_lower, table)}:
                name = strip_lower(_in_english(key))  # Beside `pink`, `rose` is left as it is.
            if name in values:
                raise ContentError(within, say("this key is given twice. Keep one."))
            values[name] = self._value(value, kind, within)
        return values

    def _value(self, value: object, kind: Any, place: str) -> object:
        if _is_struct(kind):
            return self.structure(value, kind, place)
        if get_origin(kind) is Mapping:
            key_kind, value_kind = get_args(kind)
            return self._mapping(value, key_kind, value_kind, place)
        if get_origin(kind) is tuple:
            if not isinstance(value, list):
                raise ContentError(place, say("this must be a list, in square brackets."))
            items, kind = enumerate(value, start=1), get_args(kind)[0]
            return tuple(self._value(item, kind, f"{place}[{i}]") for i, item in items)
        try:
            return _plain_value(value, kind, place)
        except BadValueError as error:
            raise ContentError(place, error.problem) from None

    def _belongs_at_the_top(self, name: str, value: object) -> bool:
        """Detect a top-level key that was added at the end, and so fell in the last section."""
        if name in self._whole and not (isinstance(value, str) and "\n" in value):
            with suppress(ContentError):
                self._value(value, self._whole[name], name)
                return True
        return False

    def _misplaced_key_advice(self, name: str) -> Message | None:
        if name in self._whole:
            return _AT_THE_TOP
        homes = [
            key for key, kind in self._whole.items() if _is_struct(kind) and name in _kinds(kind)
        ]
        if not homes:
            return None
        sections = ", ".join(f"[{home}]" for home in homes)
        return say("this key belongs under {sections}. Move it there.", sections=sections)


def _in_english(key: str) -> str:
    return key if english_colour(key) == folded(key) else english_colour(key)


def _kinds(shape: type[Struct]) -> dict[str, Any]:
    """Return each field's type, without the None that stands for a key that is left out."""
    kinds = {field.name: field.type for field in msgspec.structs.fields(shape)}
    return {
        name: get_args(kind)[0] if type(None) in get_args(kind) else kind
        for name, kind in kinds.items()
    }


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _plain_value(value: object, kind: Any, place: str) -> object:
    extra = kind.__metadata__[0].extra
    for written in (value, plain(value)) if isinstance(value, str) else (value,):
        with suppress(ValueError):
            for meaning in meanings(
                extra["tidy"](written) if isinstance(written, str) else written
            ):
                with suppress(ValueError, msgspec.ValidationError):
                    return msgspec.convert(meaning, kind, strict=False)
    problem = say("{value} will not do. Write {cure}.", value=_shown(value), cure=extra["advice"])
    raise ContentError(place, problem)


def _shown(value: object) -> str:
    try:
        return repr(value)[:40]
    except (ValueError, RecursionError):  # Thousands of digits, or of nested tables.
        return "…"


def _within(place: str, key: str) -> str:
    key = key if key.isprintable() else repr(key)
    return f"{place}.{key}" if place else key


def _unknown(name: str, known: Iterable[str]) -> Message:
    if close := difflib.get_close_matches(name, known, n=1):
        return say("unknown key. Did you mean {key}?", key=close[0])
    return say("unknown key. The keys here are {keys}.", keys=", ".join(known))
