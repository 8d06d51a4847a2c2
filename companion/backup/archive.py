"""Reads a backup. Each limit is checked before the memory is spent, and no name becomes a path."""

import gzip
import io
import os
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from companion.config.reading import parse_settings
from companion.config.saving import value_in_file
from companion.config.schema import Settings, SettingValue
from companion.config.toml.text import LARGEST_FILE, Document, decode, parse
from companion.errors import UserError
from companion.games import board_folder
from companion.games.board_files import FOLDER, MAX_BOARDS, file_name
from companion.saves import copies
from companion.saves.copies import FILE_NAME, OLD_SPARE_NAME, SPARE_NAME
from companion.saves.database import NewerFormatError
from companion.saves.merge import RecordSet
from companion.saves.record import Allowance, TooLargeError, scan
from companion.words.message import say

LARGEST_BACKUP = 128 * 1024**2
"""In bytes: as it is sent, once it is unpacked, and for each copy of the games that it holds."""
MAX_RECORDS = 50_000
MAX_FILES = 4096
SETTINGS = "settings.toml"

_MAX_COPIES = 8
_MAX_TEXT = 16 * 1024**2
"""The bytes of settings and boards together, which are held in memory."""
_LARGEST_INDEX, _LARGEST_HEADER = 2 * 1024**2, 16 * 1024
"""The bytes of a ZIP's list of files, and of one file's name and attributes in a tar."""
_NOT_A_BACKUP = say("This file is not a backup of the box, or it is damaged. Nothing was changed.")
_TOO_LARGE = say("This backup is too large once it is unpacked. Nothing was changed.")
_BAD_ARCHIVE = (BadZipFile, tarfile.TarError, EOFError, RuntimeError, ValueError, zlib.error)


@dataclass
class Board:
    """A board file of a backup."""

    name: str
    content: bytes
    listed: bool = True
    """Otherwise the family had removed or replaced it."""


@dataclass
class Backup:
    """All that a backup holds."""

    records: RecordSet = field(default_factory=RecordSet)
    boards: list[Board] = field(default_factory=list)
    family_settings: dict[str, SettingValue] = field(default_factory=dict)
    """The language, names, volume and brightness that it sets. Its wiring could harm this box."""
    is_damaged: bool = False


def read(source: IO[bytes], scratch: Path) -> Backup:
    """Read a backup, using an empty folder. Raises UserError, or OSError if that folder fails."""
    try:
        backup = Backup(boards=_unpack(source, scratch))
        if (scratch / SETTINGS).exists():
            settings = parse_settings(parsed((scratch / SETTINGS).read_bytes(), SETTINGS))
            backup.boards = _as_listed(backup.boards, settings)
            backup.family_settings = _family_settings(settings, scratch / SETTINGS)
        if (count := sum(board.listed for board in backup.boards)) > MAX_BOARDS:
            problem = say(
                "This backup has {count} boards, and the box has room for {most}."
                " Nothing was changed.",
                count=count,
                most=MAX_BOARDS,
            )
            raise UserError(problem)
        _read_games(backup, scratch)
    except TooLargeError:
        raise UserError(_TOO_LARGE) from None
    except NewerFormatError:
        problem = say("This backup is from a newer version of the box. Nothing was changed.")
        raise UserError(problem) from None
    return backup


def parsed(content: bytes, name: str) -> Document:
    """Parse a TOML file of a backup. Raises UserError."""
    return parse(decode(content, Path(name)), Path(name))


def _read_games(backup: Backup, folder: Path) -> None:
    """Merge the backup's copies of the games, as a start would."""
    paths = [path for path in copies.copies_in(folder) if path.exists()]
    if len(paths) > _MAX_COPIES:
        raise TooLargeError
    ids: set[str] = set()
    for path in set(paths) - {folder / OLD_SPARE_NAME}:  # Measure first, keeping no record.
        with path.open("rb") as file:
            ids.update(record.id for record in scan(file, _allowance()) if record)
        _allowance().spend(records=len(ids))
    states = set()
    for copy in copies.read_copies(paths, allowance=_allowance):
        if copy.fault and copy.state == "unreadable":
            raise copy.fault
        states.add(copy.state)
        for record in copy.records:
            backup.records.add(record)
        _allowance().spend(records=len(backup.records))
    backup.is_damaged = "damaged" in states
    if not (backup.records.games() or states & {"intact", "old"}):
        raise UserError(_NOT_A_BACKUP)


def _allowance() -> Allowance:
    return Allowance(LARGEST_BACKUP, MAX_RECORDS)


def _family_settings(settings: Settings, file: Path) -> dict[str, SettingValue]:
    values: dict[str, SettingValue] = {
        "language": settings.language,
        "sound.volume": settings.sound.volume,
        "lights.brightness": settings.lights.brightness,
    }
    written = {key: value for key, value in values.items() if value_in_file(file, key) is not None}
    return written | {f"names.{player}": name for player, name in settings.names.items()}


def _unpack(source: IO[bytes], folder: Path) -> list[Board]:
    """Put the copies of the games and the settings in `folder`, and return the boards."""
    boards, text = [], Allowance(_MAX_TEXT)
    try:
        for path, member in _members(source):
            *parents, name = path.replace("\\", "/").split("/")
            lower = name.lower()
            if name.startswith(".") or "__MACOSX" in parents:
                continue
            of_games = (FILE_NAME, f"{FILE_NAME}-journal", OLD_SPARE_NAME)
            if lower in of_games or SPARE_NAME.fullmatch(lower):
                with (folder / lower).open("xb") as file:
                    shutil.copyfileobj(member, file)
            elif lower.endswith((".toml", ".toml.txt")) or (
                lower.endswith(".toml.old") and parents[-1:] == [FOLDER]
            ):
                content = b"".join(_counted(member, text))
                if file_name(name).lower() == SETTINGS and parents[-1:] != [FOLDER]:
                    Allowance(LARGEST_FILE).spend(len(content))
                    (folder / SETTINGS).write_bytes(content)
                else:
                    replaced = lower.endswith(".old")
                    boards.append(Board(board_folder.name_of(Path(name)), content, not replaced))
    except FileExistsError:
        raise UserError(say("This file holds several backups. Restore one at a time.")) from None
    except (*_BAD_ARCHIVE, OSError) as error:
        if getattr(error, "errno", None):
            raise
        raise UserError(_NOT_A_BACKUP) from None
    return boards


def _counted(member: IO[bytes], allowance: Allowance) -> Iterator[bytes]:
    while piece := member.read(LARGEST_FILE):
        allowance.spend(len(piece))
        yield piece


def _as_listed(boards: list[Board], settings: Settings) -> list[Board]:
    """Order the boards as the settings list them. If all those are there, the rest were removed."""
    rest, listed = list(boards), []
    for entry in settings.boards[: MAX_FILES // MAX_BOARDS]:
        names = set(islice(board_folder.names_for(entry), MAX_BOARDS))
        if found := [each for each in rest if each.listed and each.name in names]:
            listed.append(min(found, key=lambda each: each.name != file_name(entry)))
            rest.remove(listed[-1])
    has_room = len(listed) < len(settings.boards) and len(boards) <= MAX_BOARDS
    for board in rest:
        board.listed &= has_room
    return listed + rest


def _members(source: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    """Yield the name and content of each file. Each counts towards the limits before it is read."""
    source.seek(0)
    start, size = source.read(6), source.seek(0, os.SEEK_END)
    source.seek(0)
    allowance = Allowance(LARGEST_BACKUP, MAX_FILES)
    if start.startswith(b"SQLite"):
        allowance.spend(size)
        yield FILE_NAME, source
    elif start.startswith(b"PK"):
        with ZipFile(metered := _Metered(source, _LARGEST_INDEX)) as archive:
            metered.allow(2 * LARGEST_BACKUP)
            entries = archive.infolist()
            allowance.spend(sum(entry.file_size for entry in entries), len(entries))
            for entry in entries:
                if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise BadZipFile  # With other methods, Python does not stop at the stated size.
                name = entry.filename
                with suppress(UnicodeError):  # A Mac writes names in UTF-8 without saying so.
                    name = name.encode("cp437").decode()
                yield name, archive.open(entry)
    else:
        plain = gzip.GzipFile(fileobj=source) if start.startswith(b"\x1f\x8b") else source
        with tarfile.open(fileobj=(metered := _Metered(plain, _LARGEST_HEADER)), mode="r:") as tar:
            for item in tar:
                allowance.spend(item.size, 1)
                if item.isfile() and (content := tar.extractfile(item)):
                    metered.allow(item.size)
                    yield item.name, content
                metered.allow(_LARGEST_HEADER)


class _Metered(io.IOBase):
    """A file that gives only so many bytes. Python would read an archive's index at any size."""

    def __init__(self, file: IO[bytes] | gzip.GzipFile, size: int) -> None:
        self._file = file
        self.allow(size)

    def allow(self, size: int) -> None:
        self._allowance = Allowance(size)

    def read(self, size: int = -1, /) -> bytes:
        self._allowance.spend(size := size if size >= 0 else _LARGEST_INDEX // 8)
        return self._file.read(size)

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        return self._file.seek(offset, whence)

    def seekable(self) -> bool:
        return True
