"""Reads a file that holds only a spinner. Board files share its weights and drawn pictures."""

import math
import re
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import Annotated

from msgspec import Struct

from companion.config.toml import ContentError, checking, expects, read_toml
from companion.config.toml.spellings import english_colour, plain
from companion.config.toml.text import Document
from companion.view.own_sprite import OwnSprite
from companion.view.sprite import colour
from companion.wheel import gallery
from companion.wheel.face_words import colour_of_emoji, wordings
from companion.wheel.lettering import disc, lettered
from companion.wheel.spinner import Face, Spinner
from companion.words.message import say
from companion.words.names import name_problem, tidy_name

_Drawn = Annotated[str, expects(say("8 rows of 8 marks between triple quotes"), str)]

COLOUR_NAMES = (
    *("red", "green", "yellow", "blue", "orange", "violet", "cyan", "pink", "white"),
    *("grey", "brown"),
)
"""Faces that are given no colour take them in this order."""
_FAINTEST = 0x50
_SIDE = 8
_AUTOCORRECTIONS = str.maketrans(
    {
        "\N{BULLET}": "*",
        "\N{ASTERISK OPERATOR}": "*",
        "\N{MIDDLE DOT}": ".",
        "\N{MIDLINE HORIZONTAL ELLIPSIS}": "...",
        "\N{VARIATION SELECTOR-16}": None,
        "\\": None,  # Markdown puts one before * and _.
    }
)
_PIXELS = {
    letter: pixel
    for pixel, letters in {
        ".": "._⬛",
        "@": "#X@*",
        "R": "R🟥",
        "G": "G🟩",
        "Y": "YJ🟨",
        "B": "B🟦",
        "O": "O🟧",
        "V": "V🟪",
        "W": "W⬜",
        "N": "NM🟫",
        "P": "P",
        "C": "C",
    }.items()
    for letter in letters
}
"""What stands for each letter of the palette."""


SYNONYMS = {
    "roulette": "spinner",
    "couleur": "colour",
    **dict.fromkeys(("poids", "angle"), "weight"),
    **dict.fromkeys(("image", "dessin"), "picture"),
}
_MAX_SECTORS, _LONGEST_NAME = 60, 16


def _name(text: str) -> str:
    if name_problem(name := tidy_name(text), _LONGEST_NAME):
        raise ValueError(name)
    return name


def _colour(text: str) -> str:
    if light_of(text) is None:
        raise ValueError(text)
    return text


Weight = Annotated[
    float,
    expects(say("a number from 0.01 to 360"), lambda text: text.strip("°º \t"), ge=0.01, le=360),
]
_Colour = Annotated[
    str,
    expects(
        say("one of {names}, or a code such as #ff8000", names=", ".join(COLOUR_NAMES)), _colour
    ),
]


class _Sector(Struct):
    face: Annotated[str | int, expects(say("a name of 1 to 16 characters"), _name)]
    colour: _Colour | None = None
    weight: Weight = 1
    picture: _Drawn | None = None


class _SpinnerFile(Struct):
    spinner: tuple[_Sector, ...]


def name_of(path: Path) -> str:
    """Return the name of the board in this file."""
    return "".join(letter for letter in path.stem if letter.isprintable())


def whole_weights(weights: Sequence[float]) -> tuple[int, ...]:
    """Scale weights to integers. Whole ones are unchanged, as seeded spins depend on them."""
    hundredths = [round(100 * weight) for weight in weights]
    unit = math.gcd(100, *hundredths)
    return tuple(weight // unit for weight in hundredths)


def rows_of(text: str) -> tuple[str, ...]:
    """Split a drawing into rows, without blank lines, spaces or a word processor's changes."""
    rows = ("".join(plain(line).translate(_AUTOCORRECTIONS).split()) for line in text.splitlines())
    return tuple(filter(None, rows))


def picture_rows(text: str, place: str) -> tuple[str, ...]:
    """Convert a drawn 8×8 picture to rows of palette letters. Raises ContentError."""
    rows = [row.upper() for row in rows_of(text)]
    if len(rows) != _SIDE:
        problem = say("a picture has 8 rows of 8 marks. Rows here: {count}.", count=len(rows))
        raise ContentError(place, problem)
    for number, row in enumerate(rows, start=1):
        within = say("{place}, row {row}", place=place, row=number)
        if unknown := next((mark for mark in row if mark not in _PIXELS), None):
            marks = ". # R G Y B O V P C W N"
            problem = say("unknown mark {mark}. Use {marks}", mark=repr(unknown), marks=marks)
            raise ContentError(within, problem)
        if len(row) != _SIDE:
            problem = say("a row has 8 marks, and this one has {count}.", count=len(row))
            raise ContentError(within, problem)
    pixels = tuple("".join(_PIXELS[mark] for mark in row) for row in rows)
    if not "".join(pixels).strip("."):
        raise ContentError(place, say("this picture is all dark. Draw with # or letters."))
    return pixels


def parse_spinner(document: Document) -> Spinner:
    """Convert a parsed file to a spinner. Raises UserError."""
    path, sectors = document.path, read_toml(document, _SpinnerFile, SYNONYMS).spinner
    with checking(path):
        if not 2 <= len(sectors) <= _MAX_SECTORS:
            raise ContentError("spinner", say("list from 2 to {most} sectors.", most=_MAX_SECTORS))
        faces = _faces(sectors)
    return Spinner(name_of(path), faces, whole_weights([sector.weight for sector in sectors]))


def _faces(sectors: Sequence[_Sector]) -> tuple[Face, ...]:
    """Build each sector's face. Any one sector of a repeated face may give its look."""
    names: list[str] = []
    colours: dict[str, int] = {}
    pictures: dict[str, tuple[str, ...]] = {}
    for number, sector in enumerate(sectors, start=1):
        place = f"spinner[{number}]"
        if isinstance(sector.face, int) and abs(sector.face) >= 10 ** (_LONGEST_NAME - 1):
            raise ContentError(f"{place}.face", say("this number is too long."))
        names.append(name := str(sector.face))
        light = sector.colour and light_of(sector.colour)
        rows = sector.picture and picture_rows(sector.picture, f"{place}.picture")
        if (light and colours.setdefault(name, light) != light) or (
            rows and pictures.setdefault(name, rows) != rows
        ):
            problem = say("the face {name} has two looks. Keep one.", name=name)
            raise ContentError(place, problem)
    words = wordings(names)
    for name in words:
        usual = colour_of_emoji(name)
        if name not in pictures and (drawing := gallery.drawings().get(gallery.for_emoji(name))):
            pictures[name], usual = tuple(drawing.rows.split()), drawing.colour
        if light := light_of(usual):
            colours.setdefault(name, light)
    colours = _every_colour(list(words), colours, pictures)

    def face(name: str) -> Face:
        written = str(words[name].number or colour_of_emoji(name) or name)
        picture = _picture(written, colours[name], pictures.get(name))
        return Face(name, words[name].label, colours[name], picture)

    return tuple(map(face, names))


def _every_colour(
    names: Sequence[str], given: dict[str, int], pictures: dict[str, tuple[str, ...]]
) -> dict[str, int]:
    """Give each face its stated colour, or that of its name or picture, or a spare one."""
    drawn = {name: OwnSprite(large=rows, tint=0).main_colour() for name, rows in pictures.items()}
    known = {name: given.get(name) or light_of(name) or drawn.get(name) for name in names}
    palette = list(filter(None, map(light_of, COLOUR_NAMES)))
    spare = cycle([light for light in palette if light not in known.values()] or palette)
    return {name: light or next(spare) for name, light in known.items()}


def _picture(name: str, tint: int, rows: tuple[str, ...] | None) -> OwnSprite:
    if rows:
        return OwnSprite(tint=tint, large=rows)
    return disc(name, tint) if english_colour(name) in COLOUR_NAMES else lettered(name, tint)


def light_of(text: str) -> int | None:
    """Return the LED colour for a name or for `#rrggbb`. A dark one is brightened."""
    if (name := english_colour(text)) in COLOUR_NAMES:
        return colour("silver" if name == "grey" else name)
    if not re.fullmatch("#[0-9a-f]{6}", name):
        return None
    linear = [(channel / 255) ** 2.2 for channel in bytes.fromhex(name[1:])]
    if not max(linear):
        return light_of("black")
    gain = max(255, _FAINTEST / max(linear))
    return int.from_bytes(bytes(round(channel * gain) for channel in linear))
