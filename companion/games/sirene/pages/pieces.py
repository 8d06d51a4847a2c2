"""Mermaids that stand up, and a mat for each player's tokens."""

from companion.games.sirene import art, say
from companion.games.sirene.board import FAUNA, MERMAIDS, Board
from companion.games.sirene.pages.tokens import TOKEN
from companion.games.sirene.words import NAMES, finding
from companion.printing import palette
from companion.printing.area import Area, around
from companion.printing.paper import Paper
from companion.printing.pixels import draw_badge, draw_sprite
from companion.view.sprite import Sprite, colour

_FIGURE, _FOOT = 26.0, 15.0
_MAT = 46.0


def draw_pieces(paper: Paper, board: Board) -> Area:
    """Returns the room that is left on the page."""
    body = paper.page(
        say("Mermaids and marks"), say("Cut along the solid lines, and fold along the dashes.")
    )
    figures, rest = body.cut_top(2 * (_FIGURE + _FOOT), gap=5)
    mats, spare = rest.cut_top(2 * _MAT + 3, gap=6)
    figures, words = figures.cut_left(len(MERMAIDS) * (TOKEN + 6) - 6, gap=8)
    for player, box in zip(MERMAIDS, figures.grid(len(MERMAIDS), gap=6), strict=True):
        _draw_mermaid(paper, player, box)
    _explain_folding(paper, words)
    for player, box in zip(MERMAIDS, mats.grid(2, 2, gap=3), strict=True):
        _draw_mat(paper, board, player, box)
    return spare


def _draw_mermaid(paper: Paper, player: str, box: Area) -> None:
    """A tent: the upper half is the lower one, upside down."""
    shade, (_, middle) = palette.NAMED[player], box.centre
    figure = Area(box.x, middle, box.width, _FIGURE)
    paper.rectangle(box, fill=palette.paler(shade, 0.8))
    for turns in (0, 0.5):
        with paper.turned(box.centre, turns):
            _draw_figure(paper, player, figure)
    paper.rectangle(box, line=palette.INK)
    for y in (middle - _FIGURE, middle, middle + _FIGURE):
        paper.fold((box.x, y), (box.right, y))


def _draw_figure(paper: Paper, player: str, box: Area) -> None:
    paper.rectangle(box, fill=palette.NAMED[player])
    portrait, name = around(box.at(0.5, 0.39), TOKEN - 2.5), around(box.at(0.5, 0.84), TOKEN - 2, 5)
    draw_badge(paper, Sprite("mermaid", art.SHEET, colour(player)), portrait)
    paper.label(NAMES[player], name, 11, face="title", colour=palette.WHITE)


def _explain_folding(paper: Paper, box: Area) -> None:
    words, sketch = paper.section(say("Mermaids"), box).cut_top(32)
    advice = say(
        "Fold each strip into a tent, and glue one pale foot onto the other. A small coin on"
        " the feet keeps her upright. Each player keeps their tokens on the mat of their colour."
    )
    paper.paragraph(advice, words, 10.5)
    front, shade = around(sketch.centre, TOKEN, _FIGURE), palette.NAMED[MERMAIDS[0]]
    side = [front.at(1, 0), front.at(1.6, 0.85), front.at(1, 1)]
    paper.polygon(side, fill=palette.paler(shade, 0.8), line=shade)
    _draw_figure(paper, MERMAIDS[0], front)


def _draw_mat(paper: Paper, board: Board, player: str, box: Area) -> None:
    """The symbols have the places that they have on the player's card on the matrix."""
    shade = palette.NAMED[player]
    paper.rectangle(box, fill=palette.paler(shade, 0.88), line=shade, weight=0.6, radius=4)
    symbols, rest = box.inset(3).cut_left(box.height - 6, gap=4)
    name, fauna = rest.cut_top(12, gap=2)
    places = dict(zip((each.name for each in board.symbols), symbols.grid(2, 2, 2), strict=False))
    for found, place in (places | {FAUNA: fauna}).items():
        paper.rectangle(place, fill=palette.WHITE, line=palette.paler(shade, 0.5), radius=2.4)
        picture = around(place.at(0.5, 0.42), 11)
        draw_sprite(
            paper, art.finding_picture(board, found), picture, colour=palette.paler(shade, 0.5)
        )
        paper.label(finding(found), around(place.at(0.5, 0.86), place.width - 2, 3), 7.5)
    portrait, name = name.cut_left(name.height, gap=3)
    draw_badge(paper, Sprite("mermaid", art.SHEET, colour(player)), portrait)
    paper.label(NAMES[player], name, 18, face="title", colour=shade, align="L")
