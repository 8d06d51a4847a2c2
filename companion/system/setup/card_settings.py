"""Works out what a settings file on the card's boot partition changes on the box."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from companion import durable
from companion.config import saving
from companion.config.reading import board_path, parse_settings
from companion.config.schema import Settings
from companion.config.toml import key_name, read_toml
from companion.config.toml.text import Document, load, parse, read_text
from companion.errors import UserError
from companion.games import board_files, board_folder
from companion.system.setup.command import sense_hat_changes
from companion.words.message import say
from hardware.wiring import SENSE_HAT


class Request(NamedTuple):
    """What a file on the card asks for."""

    path: Path
    changes: dict[str, Any]
    """The new value of each key but `boards`. None takes the key out."""
    boards: dict[str, bytes | None]
    """Each entry of `boards`, with its content if it is on the card."""


def read_request(path: Path, as_taken: Path | None = None) -> Request:
    """Read a file and its boards. What it had `as_taken` is left out. Raises UserError."""
    document = load(path)
    blanks = {key: None for key, value in _keys(document.table) if value == ""}
    settings = read_toml(parse(saving.edited(document.text, blanks), path), Settings)
    changes = dict(_keys(document.table)) | blanks
    taken = dict(_keys(load(as_taken).table)) if as_taken and as_taken.exists() else {}
    for key, value in taken.items():
        if key in changes and changes[key] == (None if value == "" else value):
            del changes[key]
    if "lights.build" in changes and settings.lights.build == SENSE_HAT:
        changes = {"matrix.size": None, **changes, **sense_hat_changes(settings)}
    entries = settings.boards if changes.pop("boards", None) else ()
    added = (entry for entry in entries if entry not in (taken.get("boards") or ()))
    return Request(path, changes, {entry: _beside(path, entry) for entry in added})


def apply(request: Request, path: Path, first_settings: str) -> None:
    """Change the box's settings and add the boards, or raise UserError and change nothing."""
    document = _merged(request, path, first_settings)
    entries = list(parse_settings(document).boards)
    folder, before = path.parent / board_files.FOLDER, len(entries)
    new_files: dict[Path, bytes] = {}
    for entry, content in request.boards.items():
        if content is None:
            place = _on_the_box(entry, request.path, path)
        else:
            place = board_folder.place_for(
                folder, entry, content, (each.name for each in new_files)
            )
            new_files[place], entry = content, f"{folder.name}/{place.name}"
        if place not in (board_path(each, path) for each in entries):
            entries.append(entry)
    if len(entries) > max(most := board_files.MAX_BOARDS, before):
        raise UserError(say("The box has room for {count} boards. Remove one.", count=most))
    for place, content in new_files.items():
        board_folder.keep(folder, place.name, content)
    text = saving.edited(document.text, {"boards": entries} if len(entries) > before else {})
    if not path.exists() or path.read_bytes() != text.encode():
        keep_a_copy(path, path.name + ".old{}")
        durable.replace(path, text.encode())


def keep_a_copy(path: Path, name: str) -> None:
    """Copy a file, if it exists. The `{}` in `name` becomes -2, -3... to spare earlier copies."""
    if not path.exists():
        return
    content = path.read_bytes()
    for number in count(1):
        copy = path.with_name(name.format(f"-{number}" if number > 1 else ""))
        if not copy.exists():
            durable.replace(copy, content)
        if copy.read_bytes() == content:
            return


def _keys(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from ((f"{key_name(key)}.{key_name(name)}", each) for name, each in value.items())
        else:
            yield key_name(key), value


def _merged(request: Request, path: Path, first_settings: str) -> Document:
    """Return the box's file with the changes. One that is beyond repair starts afresh."""

    def changed(text: str) -> Document:
        parse_settings(document := parse(saving.edited(text, request.changes), request.path))
        return document

    try:
        parse_settings(own := load(path))
    except UserError:
        with suppress(UserError, AttributeError, TypeError):  # A section may be a plain value.
            return changed(parse(read_text(path), path).text)
        return changed(first_settings)
    return changed(own.text)


def _beside(settings_file: Path, entry: str) -> bytes | None:
    """Return a board of the card, once it is checked. Root reads nothing outside the card."""
    path = board_path(entry, settings_file)
    if not (path.resolve().is_relative_to(settings_file.parent.resolve()) and path.is_file()):
        return None
    board_files.read_file(path)
    return path.read_bytes()


def _on_the_box(entry: str, on_the_card: Path, settings_file: Path) -> Path:
    """Return the box's own file for an entry. If it has none, the fault is the card's."""
    path = board_path(entry, settings_file)
    board_files.read_file(path if path.is_file() else board_path(entry, on_the_card))
    return path
