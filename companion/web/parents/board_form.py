"""The form for a family's own spinner or edition, and its conversion to and from a board file."""

import re
import tomllib
from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.errors import UserError
from companion.games.board_files import BUILT_IN, file_name
from companion.games.sirene.board import COLOURS, PICTURES
from companion.games.sirene.board_file import built_in_board
from companion.wheel import gallery
from companion.words.message import Message, say
from companion.words.names import name_problem, tidy_name
from companion.words.translator import Translator

_GALLERY = gallery.drawings()
_LONGEST_WORD, _LONGEST_TITLE = 16, 32
_CHOICES: dict[str, dict[str, Message]] = {
    "colours": gallery.COLOUR_TITLES,
    "pictures": gallery.TITLES,
    "symbols": {
        "shell": say("Shell"),
        "pearl": say("Pearl"),
        "star": say("Star"),
        "crown": say("Crown"),
    },
}
_CHOICES["symbols"] |= _CHOICES["pictures"]
_CHOICES["bands"] = {colour: _CHOICES["colours"][colour] for colour in COLOURS}
_CHOICES["faces"] = _CHOICES["bands"] | {"eel": say("Eel")}


class Sector(Struct, forbid_unknown_fields=True):
    """One part of the spinner. A blank colour or picture is chosen from the face's name."""

    face: str = ""
    weight: float = 1
    colour: str = ""
    picture: str = ""


class Symbol(Struct, forbid_unknown_fields=True):
    """One kind of symbol of an edition."""

    name: str = ""
    count: float = 4
    picture: str = ""


class BoardForm(Struct, forbid_unknown_fields=True):
    """What the page sends. Rows with no name are ignored."""

    kind: Literal["spinner", "edition"]
    name: str = ""
    spinner: list[Sector] = []
    symbols: list[Symbol] = []
    bands: dict[str, str] = {}
    """The side of each colour."""


def describe(translate: Translator) -> object:
    """Return the choices of the form's lists, and a new form of each kind."""
    lagoon = built_in_board(BUILT_IN[0])
    edition = BoardForm(
        "edition",
        translate(say("Our edition")),
        [Sector(sector.face, sector.weight) for sector in lagoon.spinner],
        [Symbol(translate(_CHOICES["symbols"][name]).lower()) for name in PICTURES],
        dict(lagoon.bands),
    )
    choices = {
        kind: {value: translate(label) for value, label in labels.items()}
        for kind, labels in _CHOICES.items()
    }
    spinner = BoardForm("spinner", translate(say("Our spinner")), [Sector()] * 3)
    return {"choices": choices, "new": {"spinner": spinner, "edition": edition}}


def file_name_of(form: BoardForm) -> str:
    """Return the file's name. Raises UserError rather than change what was typed."""
    title = form.name.strip()
    if not title or file_name(title) != f"{title}.toml":
        problem = say("Give it a name of 1 to {most} letters, with no slash.", most=_LONGEST_TITLE)
        raise UserError(problem)
    return file_name(title)


def with_lists_split(form: BoardForm) -> BoardForm:
    """Give a row of its own to each face of a list that was typed or pasted in one field."""
    rows = [replace(row, face=face) for row in form.spinner for face in _items(row.face)]
    if len(rows) == 1:  # One face is no spinner, so "1,2" is a list here.
        rows = [replace(rows[0], face=face) for face in rows[0].face.split(",")]
    return replace(form, spinner=rows)


def _items(text: str) -> list[str]:
    """Split "cat, dog", "1,2,3", a row or a column. "1,5" is one number."""
    parts = re.split(r"[\r\n\t;\u2028]|,(?!\d)|(?<!\d),", text)
    items = (
        item for part in parts for item in (part.split(",") if part.count(",") > 1 else [part])
    )
    return list(filter(tidy_name, items))


def to_text(form: BoardForm) -> str:
    """Return the board file. Raises UserError for the slips that the form allows."""
    sectors = [each for each in form.spinner if tidy_name(each.face)]
    symbols = [each for each in form.symbols if tidy_name(each.name)]
    if len(sectors) < 2:
        raise UserError(say("Name at least two faces."))
    tables = []
    for sector in sectors:
        face = _word(sector.face)
        if not 0.01 <= sector.weight <= 360:
            raise UserError(say("Give each face a size from 1 to 360."))
        picture = sector.picture or (gallery.for_word(face) if form.kind == "spinner" else "")
        looks = {"colour": sector.colour or _colour_of(picture), "picture": _rows(picture)}
        tables.append(_table("[[spinner]]", {"face": face, "weight": sector.weight, **looks}))
    if form.kind == "edition":
        if not symbols:
            raise UserError(say("Name at least one symbol."))
        for symbol in symbols:
            picture = _rows(symbol.picture or _suggested(symbol.name))
            name = _word(symbol.name)
            tables.append(
                _table("[[symbols]]", {"name": name, "count": symbol.count, "picture": picture})
            )
        tables.append(_table("[bands]", {each: form.bands.get(each, "") for each in COLOURS}))
    return "\n".join(tables)


def from_text(text: str, name: str) -> BoardForm | None:
    """Return the form that writes exactly this file. One written by hand has none."""
    pictures = {_rows(each): each for each in _GALLERY}
    with suppress(tomllib.TOMLDecodeError, msgspec.ValidationError, UserError, RecursionError):
        content = tomllib.loads(text)
        kind = "edition" if "symbols" in content else "spinner"
        form = msgspec.convert(content | {"kind": kind, "name": name}, BoardForm)
        rows: list[Sector | Symbol] = [*form.spinner, *form.symbols]
        for row in rows:
            picture = pictures.get(row.picture, row.picture)
            word = row.face if isinstance(row, Sector) else row.name
            if isinstance(row, Sector) and row.colour == _colour_of(picture):
                row.colour = ""
            usual = gallery.for_word(word) if isinstance(row, Sector) else _suggested(word)
            row.picture = "" if picture == usual else picture
        if to_text(form) == text:
            return form
    return None


def _word(text: str) -> str:
    if problem := name_problem(word := tidy_name(text), _LONGEST_WORD):
        raise UserError(problem)
    return word


def _suggested(word: str) -> str:
    return gallery.for_word(word) or gallery.for_emoji(word)


def _colour_of(picture: str) -> str:
    return _GALLERY[picture].colour if picture in _GALLERY else ""


def _rows(picture: str) -> str:
    """Return a gallery picture's rows. The game's own pictures go by their names."""
    return _GALLERY[picture].rows.replace(" ", "\n") + "\n" if picture in _GALLERY else picture


def _table(heading: str, fields: dict[str, str | float]) -> str:
    import tomlkit  # It is slow to load.

    def item(value: str | float) -> object:
        if isinstance(value, str):
            rows = "\n" in value
            return tomlkit.string(value, multiline=True) if rows else value
        return int(value) if value == int(value) else value

    given = {key: item(value) for key, value in fields.items() if value != ""}
    return f"{heading}\n" + tomlkit.dumps(given).replace('= """', '= """\n')
