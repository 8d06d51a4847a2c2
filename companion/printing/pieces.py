"""What both games' printed pages use: a board's coloured bands, and two-sided tokens."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.cells import cell_name
from companion.printing import palette
from companion.printing.area import BODY_HEIGHT, BODY_WIDTH, Area, around
from companion.printing.paper import Paper
from companion.view.sprite import Sprite
from companion.words.message import Message, say

BAND = 9.0
TOKEN = 18.0
"""The side of a token: a little less than the smallest cell of a board."""
_STRIP = 2 * TOKEN + 3
_IN_A_STRIP = int(BODY_WIDTH // TOKEN)
_ON_A_PAGE = _IN_A_STRIP * int(BODY_HEIGHT // _STRIP)


class Band(NamedTuple):
    """A coloured strip along one side of a board, and the spinner face that sends players there."""

    shade: int
    picture: Sprite


class Token(NamedTuple):
    """The face of a token."""

    picture: Sprite
    name: Message
    frame: int


def draw_bands(
    paper: Paper,
    bands: Mapping[str, Band],
    inside: Area,
    columns: Mapping[int, float],
    rows: Mapping[int, float],
) -> None:
    """Draw bands, keyed by side, with a name at the middle of each column and row."""
    outside = inside.inset(-BAND)
    # Each band also takes the corner after it, clockwise, for its picture.
    strips = {
        "up": (inside._replace(y=outside.y, height=BAND), "right", (inside.right, outside.y)),
        "right": (inside._replace(x=inside.right, width=BAND), "down", inside.at(1, 1)),
        "down": (inside._replace(y=inside.bottom, height=BAND), "left", (outside.x, inside.bottom)),
        "left": (inside._replace(x=outside.x, width=BAND), "up", outside.at(0, 0)),
    }
    spacing = min((after - before for before, after in pairwise(columns.values())), default=BAND)
    size = min(13, 2.2 * spacing)
    for side, (ground, picture) in bands.items():
        strip, next_side, at = strips[side]
        corner, ink = Area(*at, BAND, BAND), palette.legible_on(ground)
        paper.rectangle(strip.joined(corner) if next_side in bands else strip, fill=ground)
        if next_side in bands:
            paper.sprite(picture, corner.inset(1.5), colour=ink)
        if side in ("up", "down"):
            names = {cell_name(x, 0)[0]: (middle, strip.centre[1]) for x, middle in columns.items()}
        else:
            names = {cell_name(0, y)[1:]: (strip.centre[0], middle) for y, middle in rows.items()}
        for name, centre in names.items():
            paper.label(name, around(centre, BAND), size, face="title", colour=ink)


def draw_tokens(paper: Paper, title: Message, tokens: Sequence[Token], back: Sprite) -> Area:
    """Add pages of tokens, and return the space left on the last.

    They are in strips to fold, because printers shift a second side, which would mark the backs.
    """
    note = say(
        "Cut out each strip, fold it along the dashes and glue it, with thin card inside so that"
        " nothing shows through. Then cut the tokens apart."
    )
    for number, token in enumerate(tokens):
        strip, place = divmod(number % _ON_A_PAGE, _IN_A_STRIP)
        if strip == place == 0:
            body = paper.page(title, note)
        box = Area(body.x + place * TOKEN, body.y + strip * _STRIP, TOKEN, 2 * TOKEN)
        _draw_token(paper, token, back, box)
    return body.cut_top((strip + 1) * _STRIP)[1]


def _draw_token(paper: Paper, token: Token, pattern: Sprite, box: Area) -> None:
    face, back = box.cut_top(TOKEN)
    paper.rectangle(box, line=palette.GREY, weight=0.15)
    paper.fold(back.at(0, 0), back.at(1, 0))
    paper.rectangle(face.inset(0.9), fill=token.frame, radius=2.4)
    picture = Area(face.x + 2, face.y + 2, TOKEN - 4, TOKEN - 6.2)
    paper.rectangle(picture, fill=palette.NIGHT, radius=1.6)
    paper.sprite(token.picture, around(picture.centre, 10))
    name = Area(picture.x, picture.bottom, picture.width, 3.1)
    paper.label(token.name, name, 7, face="bold", colour=palette.WHITE)
    paper.rectangle(back.inset(0.9), fill=palette.SEA, radius=2.4)
    paper.sprite(pattern, back.inset(3.5), colour=palette.WATER)
