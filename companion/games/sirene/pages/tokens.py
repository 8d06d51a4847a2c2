"""The tokens, in strips to fold: printers shift a second side, which would mark the backs."""

from companion.games.sirene import art, say
from companion.games.sirene.board import FAUNA, URSULA, Board
from companion.games.sirene.words import finding
from companion.printing import palette
from companion.printing.area import BODY_HEIGHT, BODY_WIDTH, Area, around
from companion.printing.paper import Paper
from companion.printing.pixels import draw_sprite
from companion.view.sprite import Sprite

TOKEN = 18.0
"""A little less than the smallest cell of a board."""

_GAP = 3.0
_IN_A_STRIP = int(BODY_WIDTH // TOKEN)
_ON_A_PAGE = _IN_A_STRIP * int((BODY_HEIGHT + _GAP) // (2 * TOKEN + _GAP))
_FRAMES = {FAUNA: palette.NAMED["green"], URSULA: palette.BLACK}


def draw_tokens(paper: Paper, board: Board) -> None:
    tokens = [found for found, count in board.tokens().items() for _ in range(count)]
    note = say(
        "Cut out each strip, fold it along the dashes and glue it, with thin card inside so that"
        " nothing shows through. Then cut the tokens apart."
    )
    for first in range(0, len(tokens), _ON_A_PAGE):
        body = paper.page(say("The {count} tokens", count=len(tokens)), note)
        for number, found in enumerate(tokens[first : first + _ON_A_PAGE]):
            strip, place = divmod(number, _IN_A_STRIP)
            x, y = body.x + place * TOKEN, body.y + strip * (2 * TOKEN + _GAP)
            _draw_token(paper, board, found, Area(x, y, TOKEN, 2 * TOKEN))


def _draw_token(paper: Paper, board: Board, found: str, box: Area) -> None:
    face, back = box.cut_top(TOKEN)
    frame = _FRAMES.get(found, palette.NAMED["red"])
    paper.rectangle(box, line=palette.GREY, weight=0.15)
    paper.fold((back.x, back.y), (back.right, back.y))
    paper.rectangle(face.inset(0.9), fill=frame, radius=2.4)
    picture = Area(face.x + 2, face.y + 2, TOKEN - 4, TOKEN - 6.2)
    paper.rectangle(picture, fill=palette.NIGHT, radius=1.6)
    draw_sprite(paper, art.finding_picture(board, found), around(picture.centre, 10))
    name = Area(picture.x, picture.bottom, picture.width, 3.1)
    paper.label(finding(found), name, 7, face="bold", colour=palette.WHITE)
    paper.rectangle(back.inset(0.9), fill=palette.SEA, radius=2.4)
    draw_sprite(paper, Sprite("face_down", art.SHEET), back.inset(3.5), colour=palette.WATER)
