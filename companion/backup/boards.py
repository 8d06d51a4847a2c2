"""Where a backup's boards go. A restore replaces none, and brings back none that was removed."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import msgspec

from companion import durable
from companion.backup.archive import Board, parsed
from companion.config.schema import SettingValue
from companion.config.store import SettingsStore
from companion.config.toml.text import LARGEST_FILE
from companion.errors import UserError
from companion.games import board_files, board_folder
from companion.games.board_files import FOLDER, MAX_BOARDS, BoardFile, file_name
from companion.saves.family import PREFERENCE
from companion.saves.record import Record
from companion.words.message import Message, say


class BoardPlan:
    """The files and entries that a restore adds. Making it changes nothing. Raises UserError."""

    def __init__(self, boards: list[Board], settings: SettingsStore) -> None:
        self.news: list[Message] = []
        self.changes: dict[str, SettingValue] = {}
        self._boards, self._settings = boards, settings
        self._new_files: dict[str, bytes] = {}
        self._renamed: dict[str, str] = {}
        self._added: list[str] = []
        self._ours: dict[str, dict[object, str]] = {}
        """For each family of names, such as `farm` and `farm (2)`: the name of each content."""
        if boards:
            removed = board_folder.unlisted(self._folder, settings.board_files)
            for path in filter(Path.is_file, (*settings.board_files, *removed)):
                self._note(board_folder.name_of(path), path.read_bytes())
        for board in boards:
            self._place(board)
        if self._added:
            entries = [*settings.current.boards, *(f"{FOLDER}/{name}" for name in self._added)]
            if len(entries := list(dict.fromkeys(entries))) > MAX_BOARDS:
                problem = say("The box has room for {count} boards. Remove one.", count=MAX_BOARDS)
                raise UserError(problem)
            self.changes["boards"] = entries
            names = ", ".join(Path(name).stem for name in self._added)
            self.news.insert(0, say("Boards added: {names}.", names=names))

    def with_our_names(self, record: Record) -> Record:
        """If a record is what the menu remembers, give its boards the names that they have here."""
        if record.id == f"{PREFERENCE}picks":
            with suppress(msgspec.ValidationError):
                picks = record.content(dict[str, dict[str, str]])
                picks = board_files.boards_by_name(picks, self._valid_boards())
                for options in picks.values():
                    options |= {key: self._renamed.get(pick, pick) for key, pick in options.items()}
                return record.with_content(picks)
        return record

    def write(self) -> None:
        """Write the new files."""
        for name, content in self._new_files.items():
            durable.replace(self._folder / name, content)

    def take_back(self) -> None:
        """Delete the new files."""
        for name in self._new_files:
            (self._folder / name).unlink(missing_ok=True)

    @property
    def _folder(self) -> Path:
        return self._settings.file.parent / FOLDER

    def _note(self, name: str, content: bytes) -> None:
        self._ours.setdefault(_family(name), {}).setdefault(_comparable(content), name)

    def _place(self, board: Board) -> None:
        """A board that the box has, listed or not, stays as it is. Another gets a free name."""
        name = self._ours.get(_family(board.name), {}).get(_comparable(board.content))
        old = Path(board.name).stem
        if not name or (name in self._new_files and name != board.name and board.listed):
            name = next(filter(self._is_free, board_folder.names_for(board.name)))
            self._new_files[name] = board.content
            self._note(name, board.content)
            if board.listed:
                self._added.append(name)
            if board.listed and (new := Path(name).stem) != old:
                told = say(
                    "The box has another {name}, so the backup's is {new}.", name=old, new=new
                )
                self.news.append(told)
        if board.listed:
            self._renamed[board_files.pick_name(old)] = board_files.pick_name(Path(name).stem)

    def _is_free(self, name: str) -> bool:
        listed = (file_name(path.name) for path in self._settings.board_files if path.exists())
        return not (
            name in self._new_files or name in listed or os.path.lexists(self._folder / name)
        )

    def _valid_boards(self) -> Iterator[BoardFile]:
        for board in self._boards:
            with suppress(UserError):
                if board.listed:
                    yield board_files.parse_file(parsed(board.content, board.name))


def _family(name: str) -> str:
    """Return what `farm.toml` and `farm (2).toml` have in common."""
    return next(islice(board_folder.names_for(name), 1, None))


def _comparable(content: bytes) -> object:
    """Return a board's corrected text, which is what backups of 0.2.0 hold; or else its bytes."""
    try:
        return parsed(content, "").text if len(content) <= LARGEST_FILE else content
    except UserError:
        return content
