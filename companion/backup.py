"""Writes and restores a backup: a ZIP file of the saved games, the settings and the boards."""

import os
import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from msgspec import Struct

from companion import durable
from companion.config.reading import parse_settings
from companion.config.saving import value_in_file
from companion.config.schema import Settings, SettingValue
from companion.config.store import SettingsStore
from companion.config.toml.text import Document, decode, parse
from companion.errors import UserError
from companion.games import board_files
from companion.games.board_files import FOLDER, MAX_BOARDS, BoardFile, file_name
from companion.saves import files
from companion.saves.database import FAULTS
from companion.saves.files import FILE_NAME, SPARE_NAME
from companion.saves.store import RESTORE_JOURNAL, SaveStore
from companion.words.message import Message, say

LARGEST_BACKUP = 128 * 1024**2
"""In bytes, both as it is sent and once it is unpacked."""

_MAX_TEXT = 16 * 1024**2
"""The bytes of settings and boards together, which are held in memory."""
_MAX_FILES = 4096
_SETTINGS = "settings.toml"
_NOT_A_BACKUP = say("This file is not a backup of the box, or it is damaged. Nothing was changed.")
_TOO_LARGE = say("This backup is too large once it is unpacked. Nothing was changed.")
_BAD_ARCHIVE = (BadZipFile, tarfile.TarError, EOFError, RuntimeError, ValueError, zlib.error)


class _Journal(Struct):
    """How to undo a restore. It is stored before the first file changes."""

    boards: dict[str, int]
    """The checksum of each new file, by its name."""
    settings: dict[str, Any]
    """The old value of each key that changes."""


class _Board(Struct):
    """A board file of a backup."""

    name: str
    content: bytes
    listed: bool = True
    """Otherwise the family had removed it from the menu."""


def write_backup(target: IO[bytes], store: SaveStore, settings: SettingsStore) -> None:
    """Write a backup, with every board file as it is. Raises UserError or OSError."""
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        with files.temporary_file() as games:
            store.export(games.name)
            archive.write(games.name, FILE_NAME)
        if not settings.path:
            return
        if settings.path.exists():
            archive.write(settings.path, _SETTINGS)
        removed = sorted((settings.path.parent / FOLDER).glob("*.toml"))
        for path in filter(Path.is_file, dict.fromkeys([*settings.board_files, *removed])):
            names = (f"{FOLDER}/{name}" for name in _names_for(path.name))
            archive.write(path, next(name for name in names if name not in archive.namelist()))


def restore_backup(source: IO[bytes], store: SaveStore, settings: SettingsStore) -> list[Message]:
    """Restore a backup, whole or not at all. Return what to tell the parents.

    Games, boards and preferences are added. The language, names, volume and brightness are taken.
    `source` is a ZIP or tar archive, or a bare database. Raises UserError or OSError.
    """
    undo_restore(store, settings)
    with tempfile.TemporaryDirectory(dir=files.SCRATCH) as name:
        folder = Path(name)
        their_settings, boards = _unpack(source, folder)
        try:
            games, state = files.read_copy(folder / FILE_NAME)
        except UserError:
            problem = say("This backup is from a newer version of the box. Nothing was changed.")
            raise UserError(problem) from None
        with closing(games):
            if state in ("missing", "damaged") and not games.number("max(id)"):
                raise UserError(_NOT_A_BACKUP)
            plan = _Plan(settings, their_settings, boards)
            try:
                with store.merging(games, plan.preferences(games.preferences())) as added:
                    plan.write(store)
            except BaseException as fault:
                undo_restore(store, settings)
                if not isinstance(fault, FAULTS):
                    raise
                reason = files.reason_for(fault)
                problem = say("Cannot restore: {reason}. Nothing was changed.", reason=reason)
                raise UserError(problem) from None
    if state == "damaged":
        return [
            say("The backup is damaged. Games saved from it: {count}.", count=added),
            *plan.news,
        ]
    return [say("Restored. Games added: {count}.", count=added), *plan.news]


def undo_restore(store: SaveStore, settings: SettingsStore) -> None:
    """Take back the boards and settings of a restore that did not finish, if there was one."""
    with suppress(KeyError, msgspec.ValidationError, UserError, OSError):  # The next start retries.
        journal = msgspec.convert(store.preferences()[RESTORE_JOURNAL], _Journal)
        now = {key: value_in_file(settings.file, key) for key in journal.settings}
        if now != journal.settings:
            settings.change(journal.settings)
        for path in (settings.file.parent / FOLDER).glob("*.toml"):
            checksum = journal.boards.get(path.name)
            if checksum is not None and checksum == zlib.crc32(path.read_bytes()):
                path.unlink()
        store.save_preferences({RESTORE_JOURNAL: None})


class _Plan:
    """What a restore changes besides the games. Making it changes nothing."""

    def __init__(self, ours: SettingsStore, theirs: Settings | None, boards: list[_Board]) -> None:
        self._settings, self._boards = ours, boards
        self._changes = _family_choices(theirs) if theirs else {}
        self._new_files: dict[str, bytes] = {}
        self._renamed: dict[str, str] = {}
        self._entries = list(ours.current.boards)
        self.news: list[Message] = []
        for board in boards:
            self._place(board)
        if added := self._entries[len(ours.current.boards) :]:
            if len(self._entries) > max(MAX_BOARDS, len(added)):
                problem = say("The box has room for {count} boards. Remove one.", count=MAX_BOARDS)
                raise UserError(problem)
            self._changes["boards"] = self._entries
            names = ", ".join(Path(entry).stem for entry in added)
            self.news.insert(0, say("Boards added: {names}.", names=names))

    def preferences(self, theirs: Mapping[str, Any]) -> dict[str, Any]:
        """Return the backup's preferences, with its remembered boards under their names here."""
        with suppress(KeyError, msgspec.ValidationError):
            picks = msgspec.convert(theirs["picks"], dict[str, dict[str, str]])
            picks = board_files.boards_by_name(picks, self._valid_boards())
            for options in picks.values():
                options |= {key: self._renamed.get(pick, pick) for key, pick in options.items()}
            return {**theirs, "picks": picks}
        return dict(theirs)

    def write(self, store: SaveStore) -> None:
        """Store the journal, and then write the boards and the settings."""
        if not (self._changes or self._new_files):
            return
        checksums = {name: zlib.crc32(content) for name, content in self._new_files.items()}
        old = {key: value_in_file(self._settings.file, key) for key in self._changes}
        store.save_preferences({RESTORE_JOURNAL: msgspec.to_builtins(_Journal(checksums, old))})
        if not store.all_saved:
            raise store.error()
        for name, content in self._new_files.items():
            durable.replace(self._settings.file.parent / FOLDER / name, content)
        self._settings.change(self._changes)

    def _place(self, board: _Board) -> None:
        """Give a board the first name that is free, or that already has the same content."""
        listed = {file_name(path.name): path for path in self._settings.board_files}
        for name in _names_for(board.name):
            own = self._settings.file.parent / FOLDER / name
            path = listed[name] if name in listed and listed[name].exists() else own
            if not os.path.lexists(path):
                self._new_files.setdefault(name, board.content)
            there = path.read_bytes() if path.is_file() else self._new_files.get(name)
            if there is not None and _comparable(there) == _comparable(board.content):
                break
        entry, old, new = f"{FOLDER}/{name}", Path(board.name).stem, Path(name).stem
        if board.listed and path not in listed.values() and entry not in self._entries:
            self._entries.append(entry)
        self._renamed[board_files.pick_name(old)] = board_files.pick_name(new)
        if new != old and name in self._new_files:
            told = say("The box has another {name}, so the backup's is {new}.", name=old, new=new)
            self.news.append(told)

    def _valid_boards(self) -> Iterator[BoardFile]:
        for board in self._boards:
            with suppress(UserError):
                if board.listed:
                    yield board_files.parse_file(_parse(board.content, board.name))


def _family_choices(settings: Settings) -> dict[str, SettingValue]:
    """Pick the settings to restore. Another box's wiring or current cap could harm this one."""
    return {
        **({"language": settings.language} if settings.language else {}),
        **{f"names.{player}": name for player, name in settings.names.items()},
        "sound.volume": settings.sound.volume,
        "lights.brightness": settings.lights.brightness,
    }


def _names_for(name: str) -> Iterator[str]:
    """Yield `farm.toml`, `farm (2).toml`, `farm (3).toml` and so on."""
    yield (name := file_name(name))
    yield from (f"{Path(name).stem[:26]} ({number}).toml" for number in count(2))


def _parse(content: bytes, name: str) -> Document:
    return parse(decode(content, Path(name)), Path(name))


def _comparable(content: bytes) -> object:
    """Return a board's corrected text, which is what backups of 0.2.0 hold; or else its bytes."""
    try:
        return _parse(content, "").text
    except UserError:
        return content


def _unpack(source: IO[bytes], folder: Path) -> tuple[Settings | None, list[_Board]]:
    """Put the database in `folder`, and return the rest. No name in an archive becomes a path."""
    settings, boards, room = None, [], _MAX_TEXT
    try:
        for path, member in _members(source):
            *parents, name = path.replace("\\", "/").split("/")
            if name.startswith(".") or "__MACOSX" in parents:
                continue
            if name.lower() in (FILE_NAME, f"{FILE_NAME}-journal", SPARE_NAME):
                with (folder / name.lower()).open("xb") as file:
                    shutil.copyfileobj(member, file)
            elif name.lower().endswith((".toml", ".toml.txt")):
                content = member.read(room + 1)
                if (room := room - len(content)) < 0:
                    raise UserError(_TOO_LARGE)
                if file_name(name).lower() == _SETTINGS and parents[-1:] != [FOLDER]:
                    settings = parse_settings(_parse(content, _SETTINGS))
                else:
                    boards.append(_Board(file_name(name), content))
    except FileExistsError:
        raise UserError(say("This file holds several backups. Restore one at a time.")) from None
    except (*_BAD_ARCHIVE, OSError) as error:
        if getattr(error, "errno", None):
            raise
        raise UserError(_NOT_A_BACKUP) from None
    return settings, _as_listed(boards, settings) if settings else boards


def _as_listed(boards: list[_Board], settings: Settings) -> list[_Board]:
    """Order the boards as the settings list them. If all those are there, the rest were removed."""
    rest, listed = list(boards), []
    for entry in settings.boards:
        names = set(islice(_names_for(entry), len(boards)))
        if found := [each for each in rest if each.name in names]:
            listed.append(min(found, key=lambda each: each.name != file_name(entry)))
            rest.remove(listed[-1])
    for board in rest:
        board.listed = len(listed) < len(settings.boards)
    return listed + rest


def _members(source: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    """Yield the name and content of each file. Each counts towards the limits before it is read."""
    source.seek(0)
    start, size = source.read(6), source.seek(0, os.SEEK_END)
    source.seek(0)
    if start.startswith(b"SQLite"):
        _check_limits(1, size)
        yield FILE_NAME, source
    elif start.startswith(b"PK"):
        with ZipFile(source) as archive:
            entries = archive.infolist()
            _check_limits(len(entries), sum(entry.file_size for entry in entries))
            for entry in entries:
                if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise BadZipFile  # With other methods, Python does not stop at the stated size.
                name = entry.filename
                with suppress(UnicodeError):  # A Mac writes names in UTF-8 without saying so.
                    name = name.encode("cp437").decode()
                yield name, archive.open(entry)
    else:
        with tarfile.open(fileobj=source) as tar:
            total = 0
            for number, item in enumerate(tar, start=1):
                _check_limits(number, total := total + item.size)
                if item.isfile() and (content := tar.extractfile(item)):
                    yield item.name, content


def _check_limits(members: int, size: int) -> None:
    if members > _MAX_FILES or size > LARGEST_BACKUP:
        raise UserError(_TOO_LARGE)
