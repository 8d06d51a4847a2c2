"""The family's board files: examining, adding and removing them, and printing a kit for one."""

import re
import unicodedata
from pathlib import Path

from companion import durable
from companion.config.reading import board_path
from companion.config.toml.text import decode, parse
from companion.errors import UserError
from companion.games.board_files import (
    BUILT_IN,
    BoardFile,
    find_file,
    parse_file,
    read_file,
    title_of,
    warnings_about,
)
from companion.games.spinner.die import DIE
from companion.web import limits
from companion.web.http import sendable
from companion.web.parents.context import WebContext
from companion.words.message import say
from companion.words.translator import Translator

FOLDER = "boards"
"""Beside the settings."""
_LONGEST_NAME = 32
_PRINTABLE = (*BUILT_IN, DIE.name)


def file_name(uploaded: str) -> str:
    """The uploaded name, less its folders, its endings and whatever a file's name cannot hold."""
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", uploaded))[-1]
    stem = re.sub(r"(?i)(\.toml|\.txt)+$", "", "".join(filter(str.isprintable, name)))
    return f"{stem.strip('. ')[:_LONGEST_NAME].strip() or 'board'}.toml"


class Boards:
    """The board files that the settings list."""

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

    def describe(self) -> object:
        """Return the family's boards, and all that can be printed."""
        own = []
        printable = [
            {"value": name, "label": self._translate(title_of(name))} for name in _PRINTABLE
        ]
        for entry, path in self.files().items():
            fault = None
            try:
                printable.append({"value": entry, "label": read_file(path).name})
            except UserError as error:
                fault = sendable(self._translate(error.message))
            own.append({"entry": entry, "name": path.stem, "fault": fault})
        return {"own": own, "printable": printable}

    def examine(self, uploaded: str, content: bytes) -> object:
        """Return an upload's text, with its fault or its warnings."""
        text, fault, warnings = content.decode(errors="replace"), None, []
        try:
            path = Path(file_name(uploaded))
            document = parse(decode(content, path), path)
            text = document.text
            warnings = list(map(self._translate, warnings_about(parse_file(document))))
        except UserError as error:
            fault = self._translate(error.message)
        line = re.search(r"\b(?:line|ligne) (\d+)", fault or "")
        return {"text": text, "fault": fault, "line": line and int(line[1]), "warnings": warnings}

    def add(self, uploaded: str, content: bytes) -> None:
        """Store an upload, in place of an earlier one of the same name."""
        name = file_name(uploaded)
        parse_file(parse(decode(content, Path(name)), Path(name)))
        entries = self.entries_with(name)
        keep_aside_and_replace(self.folder / name, content)
        self._change_settings({"boards": entries})

    def entries_with(self, *names: str) -> list[str]:
        """The settings' list once these files are in our folder. Each board's name is its own."""
        stems = {Path(name).stem for name in names}
        others = [entry for entry, path in self.files().items() if path.stem not in stems]
        if len(others) + len(names) > max(limits.BOARDS, len(self.files())):
            problem = say("The box has room for {count} boards. Remove one.", count=limits.BOARDS)
            raise UserError(problem)
        return [*others, *(f"{FOLDER}/{name}" for name in names)]

    def remove(self, entry: str) -> None:
        """From the menu only: the file stays, as it may be the only copy."""
        self._change_settings({"boards": [each for each in self.files() if each != entry]})

    def kit(self, chosen: str, paper: str) -> bytes:
        """Return the PDF of a board's kit."""
        from companion.games.kit import draw_kit
        from companion.printing.area import PAPERS
        from companion.printing.parts import Parts

        if paper not in PAPERS:
            raise UserError(say("There is no paper {name}.", name=paper))
        parts = Parts.of(self._settings.current)
        return draw_kit(self._find(chosen), parts, paper, self._translate).to_bytes()

    def _find(self, chosen: str) -> BoardFile:
        if chosen in _PRINTABLE:
            return find_file(chosen)
        if path := self.files().get(chosen):
            return read_file(path)
        raise UserError(say("The box has no board {name}.", name=chosen))


def keep_aside_and_replace(path: Path, content: bytes) -> None:
    """What the file held stays beside it, with `.old` added to its name."""
    if path.is_file() and (old := path.read_bytes()) != content:
        durable.replace(path.with_name(f"{path.name}.old"), old)
    durable.replace(path, content)
