"""What `--board` and the settings' `boards` name: a board of La Petite Sirène, or a spinner."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from companion.config.toml import keys_in
from companion.config.toml.spellings import folded
from companion.config.toml.text import Document, load
from companion.errors import UserError
from companion.games.sirene import art, board_file, board_warnings, vocabulary, words
from companion.games.sirene.board import EEL, Board
from companion.games.spinner.die import DIE
from companion.wheel.spinner import Spinner
from companion.wheel.spinner_file import parse_spinner
from companion.words.message import Message, say

BUILT_IN = board_file.BUILT_IN

BoardFile = Board | Spinner


def find_file(name_or_path: str) -> BoardFile:
    if folded(name_or_path) in (DIE.name, "de"):
        return DIE
    return read_file(board_file.path_of(name_or_path))


def read_file(path: Path) -> BoardFile:
    return parse_file(load(path))


def parse_file(document: Document) -> BoardFile:
    """A spinner alone is La Petite Sirène's if it has the eel, and would do for that game."""
    if board_file.OWN_KEYS & keys_in(document, vocabulary.KEYS):
        return board_file.parse_board(document)
    spinner = parse_spinner(document)
    if any(vocabulary.face(face.name) == EEL for face in spinner.faces):
        with suppress(UserError):
            return board_file.parse_board(document)
    return spinner


def spinner_of(file: BoardFile) -> Spinner:
    return file if isinstance(file, Spinner) else art.spinner_of(file)


def title_of(name: str) -> Message:
    return say("die") if name == DIE.name else words.board_title(name)


def warnings_about(file: BoardFile) -> tuple[Message, ...]:
    return board_warnings.warnings_about(file) if isinstance(file, Board) else ()


def named_apart(files: Iterable[BoardFile]) -> Iterator[BoardFile]:
    """The second of a name is `name (2)`. The built-in names are taken, in both languages."""
    seen = Counter(BUILT_IN)
    for file in files:
        name, key = file.name, vocabulary.board(file.name)
        while seen[vocabulary.board(name)]:
            seen[key] += 1
            name = f"{file.name} ({seen[key]})"
        seen[vocabulary.board(name)] += 1
        yield replace(file, name=name)
