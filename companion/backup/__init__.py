"""Writes and restores a backup: a ZIP file of the saved games, the settings and the boards."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from companion.backup import archive
from companion.backup.archive import LARGEST_BACKUP as LARGEST_BACKUP
from companion.backup.archive import SETTINGS, Backup
from companion.backup.boards import BoardPlan
from companion.config.saving import value_in_file
from companion.config.schema import SettingValue
from companion.config.store import SettingsStore
from companion.errors import UserError
from companion.games import board_folder
from companion.games.board_files import FOLDER
from companion.saves.copies import FILE_NAME
from companion.saves.database import FAULTS, database_file
from companion.saves.faults import why_not_saved
from companion.saves.folder_lock import DRAFT
from companion.saves.restoring import to_restore
from companion.saves.store import SaveStore
from companion.words.message import Message, say


def write_backup(target: IO[bytes], store: SaveStore, settings: SettingsStore) -> None:
    """Write a backup, with every board file as it is. It writes nothing to the card."""
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zipped:
        zipped.writestr(FILE_NAME, database_file(store.snapshot()))
        if not settings.path:
            return
        if (content := settings.last_good_content()) is not None:
            zipped.writestr(SETTINGS, content)
        removed = board_folder.unlisted(settings.path.parent / FOLDER, settings.board_files)
        for path in filter(Path.is_file, dict.fromkeys([*settings.board_files, *removed])):
            names = (
                f"{FOLDER}/{name}" for name in board_folder.names_for(board_folder.name_of(path))
            )
            zipped.write(path, next(name for name in names if name not in zipped.NameToInfo))


def scratch_file(store: SaveStore) -> IO[bytes]:
    """Create a file with no name beside the saved games, for an upload. Raises UserError."""
    try:
        return tempfile.TemporaryFile(buffering=0, dir=_folder_of(store), prefix=DRAFT)
    except OSError as fault:
        raise _cannot_restore(fault) from None


def receive(file: IO[bytes], chunk: bytes) -> None:
    """Add to a `scratch_file`. It has no buffer, so a full card shows here. Raises UserError."""
    try:
        while chunk:
            chunk = chunk[file.write(chunk) :]
    except OSError as fault:
        raise _cannot_restore(fault) from None


def restore_backup(source: IO[bytes], store: SaveStore, settings: SettingsStore) -> list[Message]:
    """Add a backup's games, children and boards, and return what to tell the parents.

    A box with no games also takes the family's settings. `source` is a ZIP or tar archive, or a
    bare database. Raises UserError, having changed nothing.
    """
    try:
        with tempfile.TemporaryDirectory(dir=_folder_of(store), prefix=DRAFT) as scratch:
            backup = archive.read(source, Path(scratch))
        return _restore(backup, store, settings)
    except FAULTS as fault:
        raise _cannot_restore(fault) from None


def _restore(backup: Backup, store: SaveStore, settings: SettingsStore) -> list[Message]:
    """The games come last, so after a power cut the same restore can simply be made again."""
    ours, boards = store.snapshot(), BoardPlan(backup.boards, settings)
    changes = boards.changes | ({} if ours.games() else backup.family_settings)
    records = list(to_restore(map(boards.with_our_names, backup.records), ours))
    old = {key: value_in_file(settings.file, key) for key in changes}
    try:
        if changes := {key: value for key, value in changes.items() if value != old[key]}:
            settings.change(changes)
        boards.write()
        added = store.folder.add_all(records)
    except BaseException:
        with suppress(UserError, OSError):
            boards.take_back()
            _change_back(settings, old)
        raise
    if backup.is_damaged:
        return [
            say("The backup is damaged. Games saved from it: {count}.", count=added),
            *boards.news,
        ]
    return [say("Restored. Games added: {count}.", count=added), *boards.news]


def _change_back(settings: SettingsStore, old: dict[str, SettingValue]) -> None:
    if old != {key: value_in_file(settings.file, key) for key in old}:
        settings.change(old)


def _folder_of(store: SaveStore) -> Path:
    if not (folder := store.folder.path):
        raise UserError(say("Games are not being saved. Give a folder with --data."))
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def _cannot_restore(fault: BaseException) -> UserError:
    """Return the error for a restore that the card has stopped."""
    return UserError(say("Nothing was restored. {why}", why=why_not_saved(fault)))
