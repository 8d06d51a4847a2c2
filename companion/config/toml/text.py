"""Decodes a file's bytes and parses them as TOML, whichever editor saved them."""

import json
import logging
import os
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from companion.errors import UserError, reason_of
from companion.words.message import Message, say

LARGEST_FILE = 64 * 1024

_OTHER_FORMATS = {
    "RTF": rb"\{\\rtf",
    "Word, LibreOffice, Pages": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "PDF": rb"%PDF",
    "HTML, XML": rb"(?i:\s*<(!doctype|html|\?xml))",
}
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|\0\0\0.ftyp", re.DOTALL)
_GIVEN_TWICE = re.compile("Cannot (overwrite|declare|mutate|redefine)|Duplicate")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns about every empty file.


class Document(NamedTuple):
    """A parsed TOML file."""

    path: Path
    """The file's name in error messages. The file need not exist."""
    text: str
    """Valid TOML, with the file's comments."""
    table: dict[str, Any]


def load(path: Path) -> Document:
    """Read and parse a file. Raises UserError."""
    return parse(read_text(path), path)


def read_text(path: Path) -> str:
    """Return a file's text, which may not be valid TOML. Raises UserError."""
    try:
        with path.open("rb") as file:
            return decode(file.read(LARGEST_FILE + 1), path)
    except (OSError, ValueError) as error:
        problem = say("Cannot read {file}: {reason}.", file=str(path), reason=reason_of(error))
        if slip := misnamed(path):
            problem = say("{where} {problem}", where=problem, problem=slip)
        raise UserError(problem) from None


def decode(data: bytes, path: Path) -> str:
    """Turn a file's bytes into text. Raises UserError if it is not a small text file."""
    from bs4 import UnicodeDammit  # Slow to import, and many commands read no file.

    _check_is_text(data, path)
    if _PICTURE.match(data):
        raise UserError(say("{file} is not a text file. Is it the right one?", file=str(path)))
    # The first encoding that fits is used. JSON's rule names the UTF, with or without a byte order
    # mark. palmos is nearly Windows-1252, and takes every byte, so the library never has to guess.
    encodings = [json.detect_encoding(data), "cp1252", "palmos"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    if "\n" not in text.strip():  # A word processor's line ends would let a comment hide the rest.
        text = re.sub("[\x85\u2028\u2029]", "\n", text)
    return text


def parse(text: str, path: Path) -> Document:
    """Parse TOML, correcting the typing mistakes that have only one meaning. Raises UserError."""
    try:
        return Document(path, text, tomllib.loads(text))
    except (ValueError, RecursionError):
        return _parse_mended(text, path)


def misnamed(path: Path) -> Message | None:
    """Return advice to rename a file such as `settings.toml.txt`, if `path` is missing."""
    meant = rf"{re.escape(path.stem)}( ?\(\d+\))?(\.(toml|tml|txt|text|rtf|docx?|odt))* *"
    try:
        for name in [] if path.exists() else sorted(os.listdir(path.parent)):  # noqa: PTH208
            if re.fullmatch(meant, name, re.IGNORECASE) and (path.parent / name).is_file():
                found = str(path.parent / name)
                return say("{found} is not read. Rename it {name}.", found=found, name=path.name)
    except (OSError, ValueError):
        pass
    return None


def _check_is_text(data: bytes, path: Path) -> None:
    for kind, start in _OTHER_FORMATS.items():
        if re.match(start, data):
            problem = say(
                "{file} was saved as a document ({kind}). Save it again as plain text.",
                file=str(path),
                kind=kind,
            )
            raise UserError(problem)
    if len(data) > LARGEST_FILE:
        raise UserError(say("{file} is over 64 KB. Is it the right file?", file=str(path)))
    if data and not data.strip(b"\0"):
        problem = say(
            "{file} holds only zeros, as a power cut can leave a file. Write it again.",
            file=str(path),
        )
        raise UserError(problem)


def _parse_mended(text: str, path: Path) -> Document:
    from companion.config.toml.mending import AmbiguousTypoError, mended

    try:
        text = mended(text)
        return Document(path, text, tomllib.loads(text))
    except AmbiguousTypoError as typo:
        reason = say("line {line}: {problem}", line=typo.line, problem=typo.problem)
    except (ValueError, RecursionError) as error:
        reason = say(
            "{reason}. Write key = value, with text in straight quotes.", reason=str(error)
        )
        if _GIVEN_TWICE.match(str(error)):
            found = re.search(r"at line (\d+)", str(error))
            line = int(found[1]) if found else text.count("\n") + 1
            twice = say("this key or [section] is given twice. Keep one, with all that it needs.")
            reason = say("line {line}: {problem}", line=line, problem=twice)
    raise UserError(say("{file} is not valid TOML: {reason}", file=str(path), reason=reason))
