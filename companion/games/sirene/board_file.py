"""Reads board files, in English or French. What a file leaves out is taken from the lagoon."""

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.config.toml import ContentError, checking, expects, one_of, read_toml
from companion.config.toml.spellings import english_colour, folded
from companion.config.toml.text import Document, load, parse
from companion.errors import UserError
from companion.games.sirene import say
from companion.games.sirene.board import (
    COLOURS,
    EEL,
    FAUNA,
    PICTURES,
    URSULA,
    Board,
    Sector,
    Symbol,
)
from companion.games.sirene.geometry import SIDES, geometry_of
from companion.games.sirene.map_check import check_map, map_rows
from companion.games.sirene.turns import BLOCKED, NOTHING, PRINCE
from companion.wheel.spinner_file import SYNONYMS, Weight, name_of, picture_rows, whole_weights

KEYS = {
    **SYNONYMS,
    **dict.fromkeys(("carte", "plan", "plateau"), "map"),
    **dict.fromkeys(("bandes", "bords"), "bands"),
    **dict.fromkeys(("faune", "animaux"), "fauna"),
    "symboles": "symbols",
    "jetons": "tokens",
    "nom": "name",
    "nombre": "count",
}
_OTHER_SIDES = {"haut": "up", "top": "up", "droite": "right", "bas": "down", "bottom": "down"}
_OTHER_SIDES |= {"gauche": "left"}
_FRENCH_PICTURES = {
    "coquillage": "shell",
    "coquille": "shell",
    "perle": "pearl",
    "etoile": "star",
    "etoile de mer": "star",
    "couronne": "crown",
}
_FRENCH_BOARDS = {"lagon": "lagoon", "recif": "reef", "crique": "cove"}
_ARTICLES = re.compile(r"^(?:(?:the|le|la|une?|en|a|polochon) |l['’])+")


def english_face(text: str) -> str:
    """Return the English name of a spinner's face, which may be written in French."""
    word = _bare(text)
    return EEL if word in ("murene", "anguille") else english_colour(word)


def _english_side(text: str) -> str:
    return _OTHER_SIDES.get(word := _bare(text), word)


def _english_picture(text: str) -> str:
    word = _bare(text).removesuffix("s")
    return _FRENCH_PICTURES.get(word, word)


def english_board(text: str) -> str:
    """Return a built-in board's English name, or any other name in lower case."""
    return _FRENCH_BOARDS.get(word := folded(text), word)


def _bare(text: str) -> str:
    return _ARTICLES.sub("", folded(text))


BUILT_IN = ("lagoon", "reef", "cove")
MAX_SECTORS = 24
BOARD_ONLY_KEYS = {"map", "symbols", "tokens", "bands"}
"""The keys that a board's file can have and a spinner's file cannot."""
_RESERVED = (FAUNA, URSULA, NOTHING, BLOCKED, PRINCE)


def _symbol_name(text: str) -> str:
    name = " ".join(text.split())
    if not name.isprintable():
        raise ValueError(name)
    return name.lower() if name.lower() in PICTURES else name


def _picture(text: str) -> str:
    if (name := _english_picture(text)) in PICTURES:
        return name
    if len(text.strip().splitlines()) < 2:
        raise ValueError(text)
    return text


_Count = Annotated[int, expects(say("a whole number from 0 to 256"), ge=0, le=256)]
_Side = Annotated[Literal["up", "right", "down", "left"], expects(one_of(SIDES), _english_side)]
_Face = Annotated[
    Literal["red", "green", "yellow", "blue", "eel"],
    expects(one_of((*COLOURS, EEL)), english_face),
]
_Picture = Annotated[
    str,
    expects(say("{names}, or 8 rows between triple quotes", names=one_of(PICTURES)), _picture),
]
_Name = Annotated[
    str, expects(say("a name of 1 to 16 characters"), _symbol_name, min_length=1, max_length=16)
]


class _Sector(Struct):
    face: _Face
    weight: Weight = 1


class _Symbol(Struct):
    name: _Name
    count: _Count = 4
    picture: _Picture | None = None


class _Tokens(Struct, frozen=True):
    fauna: _Count | None = None
    ursula: _Count | None = None


class _Bands(Struct):
    red: _Side | None = None
    green: _Side | None = None
    yellow: _Side | None = None
    blue: _Side | None = None


class _BoardFile(Struct):
    map: Annotated[str, expects(say("the rows of the map between triple quotes"), str)] | None = (
        None
    )
    spinner: tuple[_Sector, ...] | None = None
    symbols: tuple[_Symbol, ...] | None = None
    tokens: _Tokens = _Tokens()
    bands: _Bands | None = None


def find_board(name_or_path: str) -> Board:
    """Read a built-in board by its name, or a file by its path. Raises UserError."""
    return read_board(path_of(name_or_path))


def path_of(name_or_path: str) -> Path:
    """Return the file that a value of `--board` names. Raises UserError."""
    if (name := english_board(name_or_path)) in BUILT_IN:
        return Path(__file__).parent / "boards" / f"{name}.toml"
    path = Path(name_or_path)
    if not path.suffix and not os.path.exists(path):  # noqa: PTH110  (Path.exists can raise)
        problem = say(
            "There is no board {name}. Give {names} or a file.",
            name=name_or_path,
            names=", ".join(BUILT_IN),
        )
        raise UserError(problem)
    return path


def pick_name(board: str) -> str:
    """Return the name under which the menu's preferences store one of the family's boards."""
    return f"own:{board}"


@cache
def built_in_board(name: str) -> Board:
    """Return one of the `BUILT_IN` boards."""
    path = path_of(name)
    return parse_board(parse(path.read_text("utf-8"), path))


def read_board(path: Path) -> Board:
    """Read a board file. Raises UserError."""
    return parse_board(load(path))


def parse_board(document: Document) -> Board:
    """Convert a parsed file to a board. Raises UserError if it cannot be played."""
    path, written = document.path, read_toml(document, _BoardFile, KEYS)
    if written == _BoardFile():
        raise UserError(say("{file} is empty. Is it the right file?", file=str(path)))
    with checking(path):
        rows = () if written.map is None else map_rows(written.map)
        symbols = _lagoon().symbols if written.symbols is None else _symbols(written.symbols)
        fauna, ursula = _tokens(written.tokens, rows, symbols)
        board = Board(
            name=name_of(path),
            rows=rows,
            bands=_bands(written.bands or _Bands()),
            bands_known=bool(rows or written.bands),
            spinner=_lagoon().spinner if written.spinner is None else _spinner(written.spinner),
            symbols=symbols,
            fauna=fauna,
            ursula=ursula,
        )
        if rows:
            check_map(board)
    return board


def with_a_map(board: Board) -> Board | None:
    """Give a board with no map the lagoon's. Return None if its tokens do not fit."""
    if board.rows:
        return board
    fauna = board.fauna + sum(_lagoon().tokens().values()) - sum(board.tokens().values())
    return replace(board, rows=_lagoon().rows, fauna=fauna) if fauna >= 0 else None


def _lagoon() -> Board:
    """Return the board that supplies the defaults. Its own file must leave nothing out."""
    return built_in_board(BUILT_IN[0])


def _tokens(written: _Tokens, rows: tuple[str, ...], symbols: Sequence[Symbol]) -> tuple[int, int]:
    """Count fauna and Ursula. By default she has the lagoon's share, and fauna the rest."""
    fauna, ursula = written.fauna, written.ursula
    if fauna is not None and ursula is not None:
        return fauna, ursula
    usual = sum(_lagoon().tokens().values())
    bubbles = len(geometry_of(rows).bubbles) if rows else usual
    spare = bubbles - sum(symbol.count for symbol in symbols)
    if ursula is None:
        ursula = round(bubbles * _lagoon().ursula / usual)
        if rows:
            ursula = max(min(ursula, spare) if fauna is None else spare - fauna, 0)
    return max(spare - ursula, 0) if fauna is None else fauna, ursula


def _bands(written: _Bands) -> dict[str, str]:
    """Give each colour its side. One that is left out has the only free side, or its usual one."""
    given = asdict(written)
    free = [side for side in SIDES if side not in given.values()]
    usual = zip(COLOURS, SIDES, strict=True)
    bands = {face: given[face] or (free[0] if len(free) == 1 else side) for face, side in usual}
    for side in SIDES:
        if side not in bands.values():
            problem = say("no colour leads {side}. Give each colour its own side.", side=side)
            raise ContentError("bands", problem)
    return bands


def _spinner(sectors: tuple[_Sector, ...]) -> tuple[Sector, ...]:
    if len(sectors) > MAX_SECTORS:
        raise ContentError("spinner", say("there may be {most} sectors at most.", most=MAX_SECTORS))
    faces = [sector.face for sector in sectors]
    for colour in COLOURS:
        if colour not in faces:
            problem = say("no sector is {colour}, so nobody could swim that way.", colour=colour)
            raise ContentError("spinner", problem)
    return tuple(map(Sector, faces, whole_weights([sector.weight for sector in sectors])))


def _symbols(written: tuple[_Symbol, ...]) -> tuple[Symbol, ...]:
    if not 1 <= len(written) <= len(PICTURES):
        raise ContentError("symbols", say("list from 1 to 4 kinds of symbol."))
    symbols: list[Symbol] = []
    for symbol, picture in zip(written, _pictures(written), strict=True):
        place = f"symbols[{len(symbols) + 1}]"
        if symbol.name.lower() in (*_RESERVED, *(other.name.lower() for other in symbols)):
            problem = say("the name {name} is taken. Choose another.", name=symbol.name)
            raise ContentError(place, problem)
        if any(other.picture == picture for other in symbols):
            problem = say("the picture {name} is taken. Choose another.", name=picture)
            raise ContentError(place, problem)
        if symbol.count < 2:
            problem = say("too few symbols. Give a count of one for each player, so 2 or more.")
            raise ContentError(place, problem)
        drawn = None if symbol.picture in PICTURES else symbol.picture
        pixels = picture_rows(drawn, f"{place}.picture") if drawn else ()
        symbols.append(Symbol(symbol.name, symbol.count, picture, pixels))
    return tuple(symbols)


def _pictures(written: tuple[_Symbol, ...]) -> list[str]:
    """Assign pictures: first the stated ones, then those of French names, then spare ones."""
    asked = (symbol.picture or symbol.name for symbol in written)
    pictures = [picture if picture in PICTURES else "" for picture in asked]
    for place, symbol in enumerate(written):
        meant = _english_picture(symbol.name)
        if not (pictures[place] or symbol.picture) and meant in PICTURES and meant not in pictures:
            pictures[place] = meant
    spare = (picture for picture in PICTURES if picture not in pictures)
    return [picture or next(spare) for picture in pictures]
