"""The family's board files: listing, examining, saving and removing them, and printing."""

import hashlib
import re
from pathlib import Path
from typing import TYPE_CHECKING

from companion import durable
from companion.config.reading import board_path
from companion.config.toml import FileContentError
from companion.config.toml.text import decode, load, parse, read_text
from companion.errors import UserError
from companion.games import board_files
from companion.games.board_files import BUILT_IN, FOLDER, BoardFile, file_name
from companion.games.sirene.board import Board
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
        self._settings = context.settings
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
        stored = sorted(self.folder.glob("*.toml")) if self._settings.path else []
        listed = {path.stem for path in self.files().values()}
        return {
            "own": own,
            "removed": [
                {"name": sendable(each.stem)} for each in stored if each.stem not in listed
            ],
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
            _replace_keeping_old(edited, content)
            self._change_settings({})
            return
        if version is not None and stem in (path.stem for path in files.values()):
            raise UserError(say("There is a board called {name} already.", name=stem))
        entries = self._entries_with(name, without=edited)
        _replace_keeping_old(self.folder / name, content)
        self._change_settings({"boards": entries})

    def remove(self, entry: str) -> None:
        """Take a board out of the menu. Its file, or a copy, stays in the folder for `put_back`."""
        path = self.files().get(entry)
        if path and path.is_file() and path != (kept := self.folder / file_name(path.name)):
            _replace_keeping_old(kept, path.read_bytes())
        self._change_settings({"boards": [each for each in self.files() if each != entry]})

    def put_back(self, name: str) -> None:
        """List a removed board again."""
        load(self.folder / (name := file_name(name)))
        self._change_settings({"boards": self._entries_with(name)})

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

    def _parse_form(self, form: board_form.BoardForm) -> tuple[str, BoardFile]:
        text = board_form.to_text(form)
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


def _replace_keeping_old(path: Path, content: bytes) -> None:
    """What the file held stays beside it, with `.old` added to its name."""
    if path.is_file() and (old := path.read_bytes()) != content:
        durable.replace(path.with_name(f"{path.name}.old"), old)
    durable.replace(path, content)
