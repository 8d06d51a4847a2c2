"""La Petite Sirène's printed board, tokens, mermaids and mats."""

import math
from itertools import product

from msgspec import Struct

from companion.cells import cell_name
from companion.games.sirene import art, say
from companion.games.sirene.board import FAUNA, MERMAIDS, URSULA, Board
from companion.games.sirene.geometry import BOTH, BUBBLE, PRINCE, SQUARE, START, WATER, geometry_of
from companion.games.sirene.words import NAMES, board_title, finding
from companion.printing import palette
from companion.printing.area import BODY_HEIGHT, BODY_WIDTH, Area, around
from companion.printing.paper import Paper
from companion.printing.pieces import BAND, TOKEN, Band, Token, draw_bands, draw_tokens
from companion.view.sprite import Sprite, colour

SMALLEST_CELL, LARGEST_CELL = 19.0, 26.0
_FRAMES = {FAUNA: palette.NAMED["green"], URSULA: palette.BLACK}
_FIGURE, _FOOT, _MAT = 26.0, 15.0, 46.0
_KEY_HEIGHT, _KEY_GAP = 34.0, 6.0
_KEY = {
    START: say("Every mermaid starts here."),
    SQUARE: say("A mermaid may stop on a square."),
    BUBBLE: say("A bubble holds a token. Mermaids swim over it."),
    BOTH: say("A square with a token. Turn it from a square next to it."),
    PRINCE: say("The prince waits for a mermaid with every symbol."),
}


class Tiling(Struct, frozen=True):
    """The size of a cell, and the columns and rows of each sheet."""

    cell: float
    columns: list[range]
    rows: list[range]


def tiling_of(board: Board) -> Tiling:
    """Split the board over as few sheets as leave room for small fingers."""
    geometry = geometry_of(board.rows)
    columns, widest = _split(geometry.width, BODY_WIDTH - 2 * BAND)
    rows, tallest = _split(geometry.height, BODY_HEIGHT - 2 * BAND)
    return Tiling(min(widest, tallest, LARGEST_CELL), columns, rows)


def _split(cells: int, room: float) -> tuple[list[range], float]:
    sheets = math.ceil(cells / (room // SMALLEST_CELL))
    each = math.ceil(cells / sheets)
    return [range(first, min(first + each, cells)) for first in range(0, cells, each)], room / each


def bands_of(board: Board) -> dict[str, Band]:
    """Return the board's coloured bands, by side."""
    return {
        side: Band(palette.NAMED[face], art.face_picture(board, face))
        for face, side in board.bands.items()
    }


def draw_game(paper: Paper, board: Board) -> None:
    """Add the board if it has a map, then the tokens, the mermaids and the mats."""
    if board.rows:
        _draw_board(paper, board)
    red = palette.NAMED["red"]
    tokens = [
        Token(art.finding_picture(board, found), finding(found), _FRAMES.get(found, red))
        for found, count in board.tokens().items()
        for _ in range(count)
    ]
    title = say("The {count} tokens", count=len(tokens))
    draw_tokens(paper, title, tokens, Sprite("face_down", art.SHEET))
    _draw_pieces(paper, board)


def _draw_board(paper: Paper, board: Board) -> None:
    """Add the board's sheets. A tab for glue takes the place of an inner sheet's band."""
    tiling = tiling_of(board)
    sheets = list(product(tiling.rows, tiling.columns))
    for number, (rows, columns) in enumerate(sheets, start=1):
        title = say("La Petite Sirène: {board}", board=board_title(board.name))
        note = say("Shuffle the tokens and lay one face down on each bubble.")
        if len(sheets) > 1:
            title = say("{title} ({sheet}/{sheets})", title=title, sheet=number, sheets=len(sheets))
            note = say("Cut out each sheet with its grey tabs, and glue its neighbours onto them.")
        body = paper.page(title, note)
        width, height = len(columns) * tiling.cell, len(rows) * tiling.cell
        sea = Area(body.centre[0] - width / 2, body.y + BAND, width, height)
        _draw_sheet(paper, board, sea, columns, rows)
        if number == len(sheets) and body.bottom - sea.bottom >= BAND + _KEY_GAP + _KEY_HEIGHT:
            key = body._replace(y=sea.bottom + BAND + _KEY_GAP, height=_KEY_HEIGHT)
            _draw_key(paper, board, key)


def _draw_sheet(paper: Paper, board: Board, sea: Area, columns: range, rows: range) -> None:
    geometry, cells = geometry_of(board.rows), sea.grid(len(columns), len(rows))
    outer = {
        "up": rows.start == 0,
        "left": columns.start == 0,
        "right": columns.stop == geometry.width,
        "down": rows.stop == geometry.height,
    }
    tabs = {"right": (sea.right + BAND / 2, sea.centre[1]), "down": sea.inset(-BAND / 2).at(0.5, 1)}
    for side, length, turns in (("right", sea.height, 0.25), ("down", sea.width, 0)):
        if not outer[side]:
            with paper.turned(tabs[side], turns):
                paper.rectangle(around(tabs[side], length, BAND), fill=palette.RULE)
                paper.label(say("glue"), around(tabs[side], length, BAND), 10)
    paper.rectangle(sea, fill=palette.WATER)
    for (y, x), box in zip(product(rows, columns), cells, strict=True):
        _draw_cell(paper, geometry.marks[cell_name(x, y)], box, cell_name(x, y))
    bands = {side: band for side, band in bands_of(board).items() if outer[side]}
    across = {x: box.centre[0] for x, box in zip(columns, cells, strict=False)}
    down = {y: box.centre[1] for y, box in zip(rows, cells[:: len(columns)], strict=True)}
    draw_bands(paper, bands, sea, across, down)


def _draw_cell(paper: Paper, mark: str, box: Area, name: str = "") -> None:
    size = box.width
    if mark == WATER:
        crest = (box.at(0.3 + n / 40, 0.5 + 0.025 * math.sin(n * math.tau / 8)) for n in range(17))
        paper.line(*crest, colour=palette.FOAM, weight=0.6)
        return
    if mark != BUBBLE:
        ground = {START: palette.paler(palette.NAMED["pink"], 0.75), PRINCE: palette.GOLD}
        fill = ground.get(mark, palette.SAND)
        paper.rectangle(box.inset(0.5), fill=fill, line=palette.SHORE, radius=size * 0.12)
    if mark in (BUBBLE, BOTH):
        bubble, shine = box.at(0.53, 0.54), box.at(0.41, 0.41)
        paper.circle(bubble, size * 0.7, fill=palette.FOAM, line=palette.WAVE, weight=0.5)
        paper.circle(shine, size * 0.14, fill=palette.WHITE, line=palette.WAVE, weight=0.15)
    portrait = around(box.at(0.53, 0.57), size * 0.62)
    if mark == START:
        paper.sprite(Sprite("mermaid", art.SHEET, art.face_colour("green")), portrait)
    if mark == PRINCE:
        paper.badge(Sprite("prince", art.SHEET), portrait)
    corner = Area(box.x + 1.5, box.y + 1.2, size / 2, 2.8)
    paper.label(name, corner, 7, face="bold", colour=palette.GREY, align="L")


def _draw_key(paper: Paper, board: Board, box: Area) -> None:
    marks = [mark for mark in _KEY if mark in "".join(board.rows)]
    for mark, place in zip(marks, box.grid(len(marks), gap=4), strict=True):
        picture, words = place.cut_top(16, gap=1.5)
        _draw_cell(paper, mark, around(picture.centre, picture.height))
        paper.paragraph(_KEY[mark], words, 10, align="C")


def _draw_pieces(paper: Paper, board: Board) -> None:
    note = say("Cut along the solid lines, and fold along the dashes.")
    figures, mats = paper.page(say("Mermaids and mats"), note).cut_top(2 * (_FIGURE + _FOOT), 5)
    figures, words = figures.cut_left(len(MERMAIDS) * (TOKEN + 6) - 6, gap=8)
    for player, box in zip(MERMAIDS, figures.grid(len(MERMAIDS), gap=6), strict=True):
        _draw_mermaid(paper, player, box)
    _explain_folding(paper, words)
    for player, box in zip(MERMAIDS, mats.cut_top(2 * _MAT + 3)[0].grid(2, 2, 3), strict=True):
        _draw_mat(paper, board, player, box)


def _draw_mermaid(paper: Paper, player: str, box: Area) -> None:
    """Draw a strip that folds into a tent: its upper half is the lower one, upside down."""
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
    paper.badge(Sprite("mermaid", art.SHEET, colour(player)), portrait)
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
        paper.sprite(art.finding_picture(board, found), picture, colour=palette.paler(shade, 0.5))
        paper.label(finding(found), around(place.at(0.5, 0.86), place.width - 2, 3), 7.5)
    portrait, name = name.cut_left(name.height, gap=3)
    paper.badge(Sprite("mermaid", art.SHEET, colour(player)), portrait)
    paper.label(NAMES[player], name, 18, face="title", colour=shade, align="L")
