"""What `--board` and the settings' `boards` name: a board of La Petite Sirène, or a spinner."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from companion.config.toml import keys_in
from companion.config.toml.spellings import folded
from companion.config.toml.text import Document, load
from companion.errors import UserError
from companion.games.sirene import art, board_file, board_warnings, words
from companion.games.sirene.board import EEL, Board
from companion.games.sirene.board_file import english_board, english_face
from companion.games.spinner.die import DIE
from companion.wheel.spinner import Spinner
from companion.wheel.spinner_file import parse_spinner
from companion.words.message import Message, say

BUILT_IN = board_file.BUILT_IN
FOLDER = "boards"
"""Where the parents' page keeps board files, beside the settings."""
MOST_BOARDS = 16
_LONGEST_NAME = 32

BoardFile = Board | Spinner


def file_name(uploaded: str) -> str:
    """Return a safe name for an uploaded board file, without folders or doubled endings."""
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", uploaded))[-1]
    stem = re.sub(r"(?i)(\.toml|\.txt)+$", "", "".join(filter(str.isprintable, name)))
    return f"{stem.strip('. ')[:_LONGEST_NAME].strip() or 'board'}.toml"


def find_file(name_or_path: str) -> BoardFile:
    """Read what `--board` names: a built-in board, the die or a file. Raises UserError."""
    if folded(name_or_path) in (DIE.name, "de"):
        return DIE
    return read_file(board_file.path_of(name_or_path))


def read_file(path: Path) -> BoardFile:
    """Read a board or a spinner. Raises UserError."""
    return parse_file(load(path))


def parse_file(document: Document) -> BoardFile:
    """Convert a parsed file. A spinner with the eel and the four colours is a Sirène board."""
    if board_file.OWN_KEYS & keys_in(document, board_file.KEYS):
        return board_file.parse_board(document)
    spinner = parse_spinner(document)
    if any(english_face(face.name) == EEL for face in spinner.faces):
        with suppress(UserError):
            return board_file.parse_board(document)
    return spinner


def spinner_of(file: BoardFile) -> Spinner:
    """Return the file's spinner."""
    return file if isinstance(file, Spinner) else art.spinner_of(file)


def title_of(name: str) -> Message:
    """Return a board's name, translated if it is built in."""
    return say("die") if name == DIE.name else words.board_title(name)


def warnings_about(file: BoardFile) -> tuple[Message, ...]:
    """Return what is probably a mistake in a file that was accepted."""
    return board_warnings.warnings_about(file) if isinstance(file, Board) else ()


def named_apart(files: Iterable[BoardFile]) -> Iterator[BoardFile]:
    """Rename the second file of a name to `name (2)`. The built-in names are taken."""
    seen = Counter(BUILT_IN)
    for file in files:
        name, key = file.name, english_board(file.name)
        while seen[english_board(name)]:
            seen[key] += 1
            name = f"{file.name} ({seen[key]})"
        seen[english_board(name)] += 1
        yield replace(file, name=name)
