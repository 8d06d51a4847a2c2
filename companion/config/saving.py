"""Changes keys in the settings file, and keeps its comments, order and spelling."""

import codecs
import tempfile
import threading
from collections.abc import Mapping, MutableMapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from msgspec.structs import replace

from companion import durable
from companion.config.reading import read_settings
from companion.config.schema import Settings
from companion.config.toml import key_name, read_text
from companion.errors import UserError
from companion.words.message import Message

EXAMPLE = Path(__file__).with_name("example.toml")

Changes = Mapping[str, str | float | bool | Sequence[str] | Sequence[int] | None]
"""New values by their dotted keys, such as "matrix.rotation". None removes a key."""

_saving = threading.Lock()
"""Without it, of two threads that save at once, one would lose its change."""


def save_settings(path: Path, changes: Changes) -> None:
    """Make all the changes, or none. A new file starts as the example, which explains every key.

    Raises UserError for settings that would not load, and OSError if they cannot be written.
    """
    with _saving:
        text = _edited(path, changes)
        _load(text, path)
        durable.replace(path, _like(path, text))


def preview(path: Path, changes: Changes) -> Settings:
    """The settings as they would be once saved."""
    return _load(_edited(path, changes), path)


def written(path: Path, dotted: str) -> Any:
    """The key's value as the file has it, or None. For a missing file, as the example has it."""
    value: Any = tomlkit.parse(_text(path)).unwrap()
    for name in dotted.split("."):
        value = value.get(_as_spelled(name, value)) if value else None
    return value


def as_lines(changes: Changes) -> list[str]:
    """The new values, as they could be typed in the file."""
    return [
        f"{key} = {tomlkit.item(value).as_string()}"
        for key, value in changes.items()
        if value is not None
    ]


def _as_spelled(name: str, table: Mapping[str, Any]) -> str:
    return next((key for key in table if key_name(key) == name), name)


def _text(path: Path) -> str:
    source = path if path.exists() else EXAMPLE
    read_settings(source)
    return read_text(source)


def _edited(path: Path, changes: Changes) -> str:
    old = _text(path) or "\n"
    body = old.rstrip("\n")
    document = tomlkit.parse(body and body + "\n")  # tomlkit would run on from an unended line.
    indents = [(item, item.trivia.indent) for key, item in document.body if key]
    for dotted, value in changes.items():
        _change(document, dotted.split("."), value)
    for item, indent in indents:  # tomlkit adds a blank line, which removing the key would leave.
        item.trivia.indent = indent
    new = tomlkit.dumps(document).rstrip("\n")
    return new and new + old.removeprefix(body)


def _like(path: Path, text: str) -> bytes:
    """`text` with the line ends and the UTF-8 mark that the file has."""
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
            del table[key]  # So that a section that came with its key goes with it.


def _load(text: str, path: Path) -> Settings:
    with tempfile.NamedTemporaryFile() as draft:
        draft.write(text.encode())
        draft.flush()
        try:
            return read_settings(Path(draft.name))
        except UserError as error:
            raise UserError(_renamed(error.message, draft.name, str(path))) from None


def _renamed(message: Message, old: str, new: str) -> Message:
    values = {name: new if part == old else part for name, part in message.values.items()}
    for name, part in message.values.items():
        if isinstance(part, Message):
            values[name] = _renamed(part, old, new)
    return replace(message, values=values)
