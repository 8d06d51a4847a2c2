"""A backup is a ZIP file of the saved games, the settings and the board files that they name."""

import io
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from companion.config.reading import parse_settings
from companion.config.schema import Changes, Settings, SettingValue
from companion.config.toml.text import LARGEST_FILE, decode, load, parse
from companion.errors import UserError
from companion.saves import backups as saved_games
from companion.web import limits
from companion.web.parents.boards import FOLDER, Boards, file_name, keep_aside_and_replace
from companion.web.parents.home import WebContext
from companion.words.message import Message, say

_GAMES, _SETTINGS = "games.sqlite3", "settings.toml"
_MOST_FILES = 256
_NOT_A_BACKUP = say("This file is not a backup of the box, or it is damaged. Nothing was changed.")


def backup(home: WebContext, boards: Boards) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr(_GAMES, saved_games.backup(home.store))
        if home.settings.path and home.settings.path.exists():
            archive.writestr(_SETTINGS, home.settings.path.read_bytes())
        for path in boards.files().values():
            with suppress(UserError):  # A board that is gone must not cost the rest.
                archive.writestr(_free_name(path, archive), load(path).text)
    return content.getvalue()


def restore(home: WebContext, boards: Boards, content: bytes) -> Message:
    """Games and boards join the box's own. Of the settings, only the family's choices are taken.

    Everything is examined before anything is changed, and no name in the file becomes a path.
    """
    games, settings, board_files = _unpack(content)
    folder, entries = boards.folder, boards.entries_with(*board_files)
    changes: dict[str, SettingValue] = {"boards": entries} if board_files else {}
    if settings is not None:
        path = Path(_SETTINGS)
        changes |= _choices(parse_settings(parse(decode(settings, path), path)))
    restored = saved_games.restore(home.store, games)
    for name, text in board_files.items():
        keep_aside_and_replace(folder / name, text)
    if changes:
        home.change_settings(changes)
    if restored.damaged:
        return say("The backup is damaged. Games saved from it: {count}.", count=restored.added)
    return say("Restored. Games added: {count}.", count=restored.added)


def _choices(settings: Settings) -> Changes:
    """Another box's wiring would put this one's lights out, and its current cap might burn them."""
    return {
        **({"language": settings.language} if settings.language else {}),
        **{f"names.{player}": name for player, name in settings.names.items()},
        "sound.volume": settings.sound.volume,
        "lights.brightness": settings.lights.brightness,
    }


def _free_name(path: Path, archive: ZipFile) -> str:
    name, taken = f"{FOLDER}/{file_name(path.name)}", archive.namelist()
    return f"{FOLDER}/{len(taken)}-{file_name(path.name)}" if name in taken else name


def _unpack(content: bytes) -> tuple[bytes, bytes | None, dict[str, bytes]]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            names = archive.namelist()
            boards = [name for name in names if name.startswith(f"{FOLDER}/") and name[-1] != "/"]
            if len(boards) > _MOST_FILES:
                raise UserError(_NOT_A_BACKUP)
            return (
                _member(archive, _GAMES, limits.BACKUP_BYTES),
                _member(archive, _SETTINGS, LARGEST_FILE) if _SETTINGS in names else None,
                {file_name(name): _member(archive, name, LARGEST_FILE) for name in boards},
            )
    except (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error):
        raise UserError(_NOT_A_BACKUP) from None


def _member(archive: ZipFile, name: str, most: int) -> bytes:
    """A small file can unpack to a huge one. Only our own method stops at the size asked for."""
    if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UserError(_NOT_A_BACKUP)
    with archive.open(name) as member:
        content = member.read(most + 1)
    if len(content) > most:
        raise UserError(say("{file} is too large. Nothing was changed.", file=name))
    return content
