"""Changes keys in the settings file, and keeps its comments, order and spelling."""

import codecs
import threading
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit

from companion import durable
from companion.config.reading import parse_settings
from companion.config.schema import Changes, Settings
from companion.config.toml import key_name
from companion.config.toml.text import Document, load, parse
from companion.errors import writing

EXAMPLE = Path(__file__).with_name("example.toml")

_saving = threading.Lock()
"""Makes threads save one at a time, so that no change is lost."""


def save_settings(path: Path, changes: Changes, if_missing: Document | None = None) -> Document:
    """Make all the changes, or none, and return the new file.

    A missing file starts as `if_missing`, or else as the example, which explains every key.
    Raises UserError for settings that would not load, or that cannot be written.
    """
    with _saving, writing(path):
        document = parse(edited(_text(path, if_missing), changes), path)
        parse_settings(document)
        durable.replace(path, _encode_like(path, document.text))
        return document


def preview(path: Path, changes: Changes) -> Settings:
    """Return the settings as they would be once saved."""
    return parse_settings(parse(edited(_text(path), changes), path))


def value_in_file(path: Path, dotted: str) -> Any:
    """Return a key's value as the file has it, or None. A missing file counts as the example."""
    value: Any = tomlkit.parse(_text(path)).unwrap()
    for name in dotted.split("."):
        value = value.get(_as_spelled(name, value)) if value else None
    return value


def as_lines(changes: Changes) -> list[str]:
    """Format the new values as they would be typed in the file."""
    return [
        f"{key} = {tomlkit.item(value).as_string()}"
        for key, value in changes.items()
        if value is not None
    ]


def _as_spelled(name: str, table: Mapping[str, Any]) -> str:
    """Return the table's own spelling of a key."""
    return name if name in table else next((key for key in table if key_name(key) == name), name)


def _text(path: Path, if_missing: Document | None = None) -> str:
    document = load(path) if path.exists() else if_missing or load(EXAMPLE)
    parse_settings(document)
    return document.text


def edited(text: str, changes: Changes) -> str:
    """Return the text with the changes made, and its blank lines as they were."""
    old = text or "\n"
    body = old.rstrip("\n")
    document = tomlkit.parse(body and body + "\n")  # tomlkit needs the last line ended.
    indents = [(item, item.trivia.indent) for key, item in document.body if key]
    for dotted, value in changes.items():
        _change(document, dotted.split("."), value)
    for item, indent in indents:  # Take out the blank lines that tomlkit adds before sections.
        item.trivia.indent = indent
    new = tomlkit.dumps(document).rstrip("\n")
    return new and new + old.removeprefix(body)


def _encode_like(path: Path, text: str) -> bytes:
    """Encode `text` with the line ends and the byte order mark that the file has."""
    old = path.read_bytes() if path.exists() else b""
    lines = text.replace("\n", "\r\n") if b"\r\n" in old else text
    return lines.encode("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8")


def _change(table: MutableMapping[str, Any], names: list[str], value: object) -> None:
    key = _as_spelled(names[0], table)
    if not names[1:]:
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value
    elif value is not None:
        _change(table.setdefault(key, tomlkit.table()), names[1:], value)
    elif table.get(key):
        _change(table[key], names[1:], None)
        if not table[key] and "#" not in tomlkit.dumps({key: table[key]}):
            del table[key]  # The section is empty now, and has no comment.
