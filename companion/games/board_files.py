"""Reads the files given by `--board` and the setting `boards`: Sirène boards and spinners."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from companion.config.toml import keys_in
from companion.config.toml.spellings import folded
from companion.config.toml.text import Document, load
from companion.errors import UserError
from companion.games.sirene import art, board_file, board_warnings, words
from companion.games.sirene.board import COLOURS, EEL, Board
from companion.games.sirene.board_file import english_board, english_face
from companion.games.spinner.game import DIE
from companion.wheel.spinner import Spinner
from companion.wheel.spinner_file import COLOUR_NAMES, parse_spinner
from companion.words.message import Message, say

BUILT_IN = board_file.BUILT_IN
pick_name = board_file.pick_name
FOLDER = "boards"
"""Where the parents' page keeps board files, beside the settings."""
MAX_BOARDS = 16
_LONGEST_NAME = 32
_SIRENE_FACES = (*COLOURS, EEL, "rouge", "vert", "jaune", "bleu", "murène", "anguille")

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


def read_files(
    paths: Iterable[Path], report: Callable[[Message], None] = lambda problem: None
) -> Iterator[BoardFile]:
    """Read each file in turn. A faulty one is reported and left out."""
    for path in paths:
        try:
            yield read_file(path)
        except UserError as error:
            report(error.message)


def parse_file(document: Document) -> BoardFile:
    """Convert a parsed file. A spinner with the eel and the four colours is a Sirène board."""
    if board_file.BOARD_ONLY_KEYS & keys_in(document, board_file.KEYS):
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
    if isinstance(file, Board):
        return board_warnings.warnings_about(file)
    return tuple(
        say(
            "{board} is only a spinner, and not a board for La Petite Sirène. {reason}",
            board=file.name,
            reason=reason,
        )
        for reason in _almost_a_board_warnings(file)
    )


def with_unique_names(files: Iterable[BoardFile]) -> Iterator[BoardFile]:
    """Yield the files with unique names: a repeated or built-in name becomes `name (2)`."""
    seen = Counter(BUILT_IN)
    for file in files:
        name, key = file.name, english_board(file.name)
        while seen[english_board(name)]:
            seen[key] += 1
            name = f"{file.name} ({seen[key]})"
        seen[english_board(name)] += 1
        yield replace(file, name=name)


def pick_names(paths: Iterable[Path]) -> dict[Path, str]:
    """Return what the menu remembers each valid file as."""
    files = {path: file for path in paths for file in read_files([path])}
    apart = zip(files, with_unique_names(files.values()), strict=True)
    return {path: pick_name(file.name) for path, file in apart}


def boards_by_name(
    picks: Mapping[str, Mapping[str, str]], files: Iterable[BoardFile]
) -> dict[str, dict[str, str]]:
    """Migrate the menu's picks of 0.2.0, which gave a board's position, such as `own-2`.

    `files` are the valid board files in the settings' order. They are read only if need be.
    """
    migrated, listed = {game: dict(options) for game, options in picks.items()}, None
    for game, key in (("spinner", "board"), ("sirene", "board"), ("sirene", "own-board")):
        if position := re.fullmatch(r"own-([1-9][0-9]{0,5})", picks.get(game, {}).get(key, "")):
            listed = listed or list(with_unique_names(files))
            offered = [each for each in listed if game == "spinner" or isinstance(each, Board)]
            del migrated[game][key]
            with suppress(IndexError):
                migrated[game][key] = pick_name(offered[int(position[1]) - 1].name)
    return migrated


def _almost_a_board_warnings(spinner: Spinner) -> Iterator[Message]:
    """Warn of a spinner that has most of La Petite Sirène's faces, and say why it is no board."""
    faces = {english_face(face.name): face.name for face in spinner.faces}
    missing = {folded(word): word for word in _SIRENE_FACES if english_face(word) not in faces}
    if len(faces.keys() & _SIRENE_FACES) < (2 if EEL in faces else 3):
        return
    slips = [
        say("Is {face} a slip for {meant}?", face=written, meant=missing[meant])
        for face, written in faces.items()
        if face not in (*COLOUR_NAMES, EEL)
        for meant in difflib.get_close_matches(face, missing, n=1, cutoff=0.7)
    ]
    yield from slips
    if EEL in faces and not slips:
        yield say("That game takes red, green, yellow, blue and the eel, with only their weights.")
