"""Gets TOML out of a file, whatever saved it."""

import codecs
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from companion.errors import UserError
from companion.words.message import Message, say

LARGEST_FILE = 64 * 1024

_OTHER_FORMATS = {
    "RTF": rb"\{\\rtf",
    "Word, LibreOffice, Pages": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "PDF": rb"%PDF",
    "HTML, XML": rb"(?i:\s*<(!doctype|html|\?xml))",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_GIVEN_TWICE = re.compile("Cannot (overwrite|declare|mutate|redefine)|Duplicate")


def read_text(path: Path) -> str:
    """The file as valid TOML, with its remarks. Raises UserError."""
    return parsed(path)[0]


def as_written(path: Path) -> str:
    """The file's text, which may not be TOML. Raises UserError."""
    text = re.sub(r"\r\n?", "\n", _decoded(_content(path))).replace("\N{NO-BREAK SPACE}", " ")
    if "\n" not in text.strip():  # A word processor's line ends would let a remark hide the rest.
        text = re.sub("[\x85\u2028\u2029]", "\n", text)
    return text


def parsed(path: Path) -> tuple[str, dict[str, Any]]:
    text = as_written(path)
    try:
        return text, tomllib.loads(text)
    except (ValueError, RecursionError):
        return _parsed_after_mending(path, text)


def misnamed(path: Path) -> Message | None:
    """If there is no such file, but one beside it that was surely meant to be it: what to do."""
    meant = rf"{re.escape(path.stem)}( ?\(\d+\))?(\.(toml|tml|txt|text|rtf|docx?|odt))* *"
    try:
        for name in [] if path.exists() else sorted(os.listdir(path.parent)):  # noqa: PTH208
            if re.fullmatch(meant, name, re.IGNORECASE) and (path.parent / name).is_file():
                found = str(path.parent / name)
                return say("{found} is not read. Rename it {name}.", found=found, name=path.name)
    except (OSError, ValueError):
        pass
    return None


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        problem = say("Cannot read {file}: {reason}.", file=str(path), reason=reason)
        if slip := misnamed(path):
            problem = say("{where} {problem}", where=problem, problem=slip)
        raise UserError(problem) from None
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
    return data


def _decoded(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8-sig")
    if unmarked := re.match(rb"([^\0]\0){2}|(\0[^\0]){2}", data):
        encoding = "utf-16-le" if unmarked[1] else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:  # What older Windows editors write.
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _parsed_after_mending(path: Path, text: str) -> tuple[str, dict[str, Any]]:
    from companion.config.toml.mending import SlipError, mended

    try:
        text = mended(text)
        return text, tomllib.loads(text)
    except SlipError as slip:
        reason = say("line {line}: {problem}", line=slip.line, problem=slip.problem)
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
