"""Reads a file that holds only a spinner. A game's own files may share its way with weights."""

import math
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import Annotated

from msgspec import Struct

from companion.config.toml import ContentError, expects, read_toml
from companion.config.toml.drawings import Drawn, picture_rows
from companion.config.toml.text import Document
from companion.view.own_sprite import OwnSprite
from companion.wheel.colours import NAMES, english_colour, light_of
from companion.wheel.lettering import disc, lettered
from companion.wheel.spinner import Face, Spinner
from companion.words.message import say, verbatim

SYNONYMS = {
    "roulette": "spinner",
    "couleur": "colour",
    **dict.fromkeys(("poids", "angle"), "weight"),
    **dict.fromkeys(("image", "dessin"), "picture"),
}
_MOST_SECTORS, _LONGEST_NAME = 60, 16


def _name(text: str) -> str:
    name = " ".join(text.split())
    if not (name.isprintable() and 0 < len(name) <= _LONGEST_NAME):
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
    str, expects(say("one of {names}, or a code such as #ff8000", names=", ".join(NAMES)), _colour)
]


class _Sector(Struct):
    face: Annotated[str | int, expects(say("a name of 1 to 16 characters"), _name)]
    colour: _Colour | None = None
    weight: Weight = 1
    picture: Drawn | None = None


class _SpinnerFile(Struct):
    spinner: tuple[_Sector, ...]


def name_of(path: Path) -> str:
    return "".join(letter for letter in path.stem if letter.isprintable())


def whole_weights(weights: Sequence[float]) -> tuple[int, ...]:
    """In the same proportions, to a hundredth. Whole ones stay, as a seed's spins go by them."""
    hundredths = [round(100 * weight) for weight in weights]
    unit = math.gcd(100, *hundredths)
    return tuple(weight // unit for weight in hundredths)


def parse_spinner(document: Document) -> Spinner:
    path, sectors = document.path, read_toml(document, _SpinnerFile, SYNONYMS).spinner
    try:
        if not 2 <= len(sectors) <= _MOST_SECTORS:
            raise ContentError("spinner", say("list from 2 to {most} sectors.", most=_MOST_SECTORS))
        faces = _faces(sectors)
    except ContentError as error:
        raise error.in_file(path) from None
    return Spinner(name_of(path), faces, whole_weights([sector.weight for sector in sectors]))


def _faces(sectors: Sequence[_Sector]) -> tuple[Face, ...]:
    """A face that comes again looks the same, so any one of its sectors may describe it."""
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
    colours = _every_colour(list(dict.fromkeys(names)), colours, pictures)
    return tuple(
        Face(name, verbatim(name), colours[name], _picture(name, colours[name], pictures.get(name)))
        for name in names
    )


def _every_colour(
    names: Sequence[str], given: dict[str, int], pictures: dict[str, tuple[str, ...]]
) -> dict[str, int]:
    """The one given; or that of its name, or of its picture; or else a spare one."""
    drawn = {name: OwnSprite(large=rows, tint=0).main_colour() for name, rows in pictures.items()}
    known = {name: given.get(name) or light_of(name) or drawn.get(name) for name in names}
    palette = list(filter(None, map(light_of, NAMES)))
    spare = cycle([light for light in palette if light not in known.values()] or palette)
    return {name: light or next(spare) for name, light in known.items()}


def _picture(name: str, tint: int, rows: tuple[str, ...] | None) -> OwnSprite:
    if rows:
        return OwnSprite(tint=tint, large=rows)
    return disc(name, tint) if english_colour(name) in NAMES else lettered(name, tint)
