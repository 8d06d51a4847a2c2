"""The family's board files: listing, examining, saving and removing them, and printing."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from companion.config.reading import board_path
from companion.config.toml import FileContentError
from companion.config.toml.text import decode, parse, read_text
from companion.errors import UserError
from companion.games import board_files, board_folder
from companion.games.board_files import BUILT_IN, FOLDER, BoardFile, file_name
from companion.games.sirene.board import Board
from companion.games.sirene.words import finding
from companion.games.spinner.game import DIE
from companion.games.trap.game import TrapSurprise
from companion.web.http import sendable
from companion.web.parents import board_form
from companion.web.parents.context import WebContext
from companion.web.state import describe_spinner
from companion.words.message import Message, say
from companion.words.translator import Translator

if TYPE_CHECKING:
    from companion.games.kit import Printout

_PRINTABLE = (*BUILT_IN, DIE.name)


class Boards:
    """The board files that the settings list. Its methods raise UserError."""

    def __init__(self, context: WebContext, translate: Translator) -> None:
        self._settings, self._store = context.settings, context.store
        self._change_settings = context.change_settings
        self._translate = translate

    @property
    def folder(self) -> Path:
        """Where added boards are stored."""
        return self._settings.file.parent / FOLDER

    def files(self) -> dict[str, Path]:
        """Return each board's path, by its entry in the settings."""
        entries = self._settings.current.boards
        return {entry: board_path(entry, self._settings.file) for entry in entries}

    def describe(self) -> dict[str, list[dict[str, object]]]:
        """Return the family's boards, the removed ones, and all that can be printed."""
        own: list[dict[str, object]] = []
        printable = {name: board_files.find_file(name) for name in _PRINTABLE}
        for entry, path in self.files().items():
            try:
                file = printable[entry] = board_files.read_file(path)
                found = self._looks(file)
            except UserError as error:
                found = {"fault": self._text(error.message)}
            own.append({"entry": entry, "name": path.stem, **found})
        return {
            "own": own,
            "removed": [self._describe_removed(path) for path in self._removed()],
            "printable": [
                {
                    "value": value,
                    "label": self._text(board_files.title_of(file.name)),
                    "isEdition": isinstance(file, Board),
                }
                for value, file in printable.items()
            ],
        }

    def open(self, entry: str) -> object:
        """Return a board for editing: its text, its form if it has one, and its version."""
        path = self._path(entry)
        text = read_text(path)
        form = board_form.from_text(text, path.stem)
        return {"name": path.name, "text": text, "form": form, "version": _version(path)}

    def examine(self, uploaded: str, content: bytes) -> object:
        """Return an upload's text, with its fault or its warnings. Refuse one that is not text."""
        path = Path(file_name(uploaded))
        text = decode(content, path)
        try:
            found = self._looks(board_files.parse_file(document := parse(text, path)))
            return found | {"text": document.text, "line": None}
        except UserError as error:
            fault = self._text(error.message)
            line = re.search(r"\b(?:line|ligne) (\d+)", fault)
            return {"text": text, "fault": fault, "line": line and int(line[1]), "warnings": []}

    def preview(self, form: board_form.BoardForm) -> object:
        """Return the form's spinner and warnings, or its fault."""
        try:
            return self._looks(self._parse_form(form)[1])
        except UserError as error:
            return {"fault": self._text(error.message)}

    def save_form(self, form: board_form.BoardForm, entry: str, version: str) -> None:
        """Write the form as a board file."""
        self.save(board_form.file_name_of(form), self._parse_form(form)[0].encode(), entry, version)

    def save(self, uploaded: str, content: bytes, entry: str, version: str | None) -> None:
        """Store a board: a new one, or the `version` of `entry` that was opened.

        With no version, it takes the place of any board of the same name.
        """
        name, files = file_name(uploaded), self.files()
        board_files.parse_file(parse(decode(content, Path(name)), Path(name)))
        edited, stem = files.get(entry), Path(name).stem
        if edited and version != _version(edited):
            problem = say(
                "Another phone has changed this board. Give yours another name, or start again."
            )
            if edited.stem == stem:
                raise UserError(problem)
            edited = None  # Both are kept.
        if edited and edited.stem == stem:
            board_folder.replace(self.folder, edited, content)
            self._change_settings({})
            return
        if version is not None and stem in (path.stem for path in files.values()):
            raise UserError(say("There is a board called {name} already.", name=stem))
        entries = self._entries_with(name, without=edited)
        for entry_left_out in files.keys() - entries:
            self._keep_in_the_folder(files[entry_left_out], taken=[name])
        board_folder.replace(self.folder, self.folder / name, content)
        self._list(entries, {edited: self.folder / name} if edited else {})

    def remove(self, entry: str) -> None:
        """Take a board out of the menu. Its file, or a copy, stays in the folder for `put_back`."""
        if path := self.files().get(entry):
            self._keep_in_the_folder(path)
        self._list([each for each in self.files() if each != entry])

    def put_back(self, name: str) -> None:
        """List a removed or replaced board again, beside any other of its name."""
        found = {sendable(each.name.removesuffix(".toml")): each for each in self._removed()}
        if not (path := found.get(name)):
            raise UserError(say("The box has no board {name}.", name=name))
        content, in_use = path.read_bytes(), [file_name(p.name) for p in self.files().values()]
        place = board_folder.place_for(self.folder, board_folder.name_of(path), content, in_use)
        entries = self._entries_with(place.name)
        path.replace(place)  # The place is free, or has the same content.
        self._list(entries)

    def printouts(self, chosen: str) -> "list[Printout]":
        """Return what can be printed for Trap Surprise, a board or a spinner."""
        from companion.games import kit  # fpdf2 is slow to load.
        from companion.printing.parts import Parts

        file = None if chosen == TrapSurprise.name else self._find(chosen)
        return kit.printouts(file, Parts.of(self._settings.current))

    def pdf(self, chosen: str, paper: str, printout: str | None) -> tuple[str, bytes]:
        """Return the file name and the PDF of one printout, or of a board's whole kit."""
        from companion.games.kit import draw_kit
        from companion.printing.area import PAPERS
        from companion.printing.parts import Parts

        if paper not in PAPERS:
            raise UserError(say("There is no paper {name}.", name=paper))
        for each in self.printouts(chosen):
            if each.id == printout:
                return each.file_name(self._translate), each.pdf(paper, self._translate)
        parts = Parts.of(self._settings.current)
        return "kit.pdf", draw_kit(self._find(chosen), parts, paper, self._translate).to_bytes()

    def _removed(self) -> list[Path]:
        """Return the boards that can be put back, newest first."""
        if not self._settings.path:
            return []
        paths = board_folder.unlisted(self.folder, self.files().values())
        return sorted(paths, key=lambda path: -path.stat().st_mtime)

    def _describe_removed(self, path: Path) -> dict[str, object]:
        """Versions of one board have much the same name, so give its faces or symbols too."""
        words: list[Message] = []
        with suppress(UserError):
            file = board_files.read_file(path)
            if isinstance(file, Board):
                words = [finding(symbol.name) for symbol in file.symbols]
            else:
                words = list({face.name: face.label for face in file.faces}.values())
        return {
            "id": sendable(path.name.removesuffix(".toml")),
            "name": Path(board_folder.name_of(path)).stem,
            "holds": ", ".join(map(self._text, words)),
        }

    def _keep_in_the_folder(self, path: Path, taken: Sequence[str] = ()) -> None:
        """Copy a board that is stored elsewhere, so that it can be put back."""
        if path.is_file() and path not in board_folder.unlisted(self.folder, ()):
            in_use = [each.name for each in self.files().values() if each.parent == self.folder]
            board_folder.keep(self.folder, path.name, path.read_bytes(), [*in_use, *taken])

    def _list(self, entries: list[str], moved: Mapping[Path, Path] | None = None) -> None:
        """Store the list of boards. The menu remembers boards by name, so its picks follow."""
        before = board_files.pick_names(self._settings.board_files)
        self._settings.change({"boards": entries})
        after = board_files.pick_names(self._settings.board_files)
        renamed = {
            old: after.get((moved or {}).get(path, path), old) for path, old in before.items()
        }
        with suppress(KeyError, msgspec.ValidationError):
            picks = msgspec.convert(self._store.preferences()["picks"], dict[str, dict[str, str]])
            followed = {
                game: {key: renamed.get(pick, pick) for key, pick in options.items()}
                for game, options in picks.items()
            }
            if followed != picks:
                self._store.save_preferences({"picks": followed})
        self._change_settings({})

    def _parse_form(self, form: board_form.BoardForm) -> tuple[str, BoardFile]:
        text = board_form.to_text(board_form.with_lists_split(form))
        try:
            return text, board_files.parse_file(parse(text, Path(file_name(form.name))))
        except FileContentError as error:  # The form has no keys or lines to point at.
            raise UserError(error.problem) from None

    def _looks(self, file: BoardFile) -> dict[str, object]:
        return {
            "fault": None,
            "warnings": list(map(self._text, board_files.warnings_about(file))),
            "sectors": describe_spinner(board_files.spinner_of(file), self._translate),
        }

    def _entries_with(self, name: str, without: Path | None = None) -> list[str]:
        """Return the settings' list with this file of our folder, in place of any of its name."""
        files, most = self.files(), board_files.MAX_BOARDS
        others = [
            e for e, path in files.items() if path.stem != Path(name).stem and path != without
        ]
        if len(others) >= max(most, len(files)):
            raise UserError(say("The box has room for {count} boards. Remove one.", count=most))
        return [*others, f"{FOLDER}/{name}"]

    def _path(self, entry: str) -> Path:
        if path := self.files().get(entry):
            return path
        raise UserError(say("The box has no board {name}.", name=entry))

    def _find(self, chosen: str) -> BoardFile:
        if chosen in _PRINTABLE:
            return board_files.find_file(chosen)
        return board_files.read_file(self._path(chosen))

    def _text(self, message: Message) -> str:
        return sendable(self._translate(message))


def _version(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16] if path.is_file() else ""
