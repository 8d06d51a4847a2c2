"""La Petite Sirène's board, on as few sheets as leave room for small fingers."""

import math
from itertools import product

from msgspec import Struct

from companion.cells import cell_name
from companion.games.sirene import art, say
from companion.games.sirene.board import Board
from companion.games.sirene.geometry import BOTH, BUBBLE, PRINCE, SQUARE, START, WATER, geometry_of
from companion.games.sirene.words import board_title
from companion.printing import palette
from companion.printing.area import BODY_HEIGHT, BODY_WIDTH, Area, around
from companion.printing.bands import BAND, Band, draw_bands
from companion.printing.paper import Paper
from companion.printing.pixels import draw_badge, draw_sprite
from companion.view.sprite import Sprite

SMALLEST_CELL, LARGEST_CELL = 19.0, 26.0
_KEY_HEIGHT, _KEY_GAP = 34.0, 6.0
_KEY = {
    START: say("Every mermaid starts here."),
    SQUARE: say("A mermaid may stop on a square."),
    BUBBLE: say("A bubble holds a token. Mermaids swim over it."),
    BOTH: say("A square with a token. Turn it from a square next to it."),
    PRINCE: say("The prince waits for a mermaid with every symbol."),
}


class Tiling(Struct, frozen=True):
    """Sheets part between cells. A tab for glue is as wide as the band whose place it takes."""

    cell: float
    columns: list[range]
    rows: list[range]


def tiling_of(board: Board) -> Tiling:
    geometry = geometry_of(board.rows)
    columns, widest = _split(geometry.width, BODY_WIDTH - 2 * BAND)
    rows, tallest = _split(geometry.height, BODY_HEIGHT - 2 * BAND)
    return Tiling(min(widest, tallest, LARGEST_CELL), columns, rows)


def _split(cells: int, room: float) -> tuple[list[range], float]:
    sheets = math.ceil(cells / (room // SMALLEST_CELL))
    each = math.ceil(cells / sheets)
    return [range(first, min(first + each, cells)) for first in range(0, cells, each)], room / each


def bands_of(board: Board) -> dict[str, Band]:
    return {
        side: Band(palette.NAMED[face], art.face_picture(board, face))
        for face, side in board.bands.items()
    }


def draw_board(paper: Paper, board: Board) -> None:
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
            _draw_key(
                paper, board, body._replace(y=sea.bottom + BAND + _KEY_GAP, height=_KEY_HEIGHT)
            )


def _draw_sheet(paper: Paper, board: Board, sea: Area, columns: range, rows: range) -> None:
    geometry, cells = geometry_of(board.rows), sea.grid(len(columns), len(rows))
    outer = {
        "up": rows.start == 0,
        "left": columns.start == 0,
        "right": columns.stop == geometry.width,
        "down": rows.stop == geometry.height,
    }
    if not outer["right"]:
        _draw_tab(paper, (sea.right + BAND / 2, sea.centre[1]), sea.height, turns=0.25)
    if not outer["down"]:
        _draw_tab(paper, (sea.centre[0], sea.bottom + BAND / 2), sea.width, turns=0)
    paper.rectangle(sea, fill=palette.WATER)
    for (y, x), box in zip(product(rows, columns), cells, strict=True):
        _draw_cell(paper, geometry.marks[cell_name(x, y)], box, cell_name(x, y))
    draw_bands(
        paper,
        {side: band for side, band in bands_of(board).items() if outer[side]},
        sea,
        {x: box.centre[0] for x, box in zip(columns, cells, strict=False)},
        {y: box.centre[1] for y, box in zip(rows, cells[:: len(columns)], strict=True)},
    )


def _draw_tab(paper: Paper, centre: tuple[float, float], length: float, turns: float) -> None:
    tab = around(centre, length, BAND)
    with paper.turned(centre, turns):
        paper.rectangle(tab, fill=palette.RULE)
        paper.label(say("glue"), tab, 10)


def _draw_cell(paper: Paper, mark: str, box: Area, name: str = "") -> None:
    size = box.width
    if mark == WATER:
        _draw_ripple(paper, box)
        return
    if mark != BUBBLE:
        ground = {START: palette.paler(palette.NAMED["pink"], 0.75), PRINCE: palette.GOLD}
        fill = ground.get(mark, palette.SAND)
        paper.rectangle(box.inset(0.5), fill=fill, line=palette.SHORE, radius=size * 0.12)
    if mark in (BUBBLE, BOTH):
        paper.circle(
            box.at(0.53, 0.54), size * 0.7, fill=palette.FOAM, line=palette.WAVE, weight=0.5
        )
        paper.circle(
            box.at(0.41, 0.41), size * 0.14, fill=palette.WHITE, line=palette.WAVE, weight=0.15
        )
    portrait = around(box.at(0.53, 0.57), size * 0.62)
    if mark == START:
        draw_sprite(paper, Sprite("mermaid", art.SHEET, art.face_colour("green")), portrait)
    if mark == PRINCE:
        draw_badge(paper, Sprite("prince", art.SHEET), portrait)
    corner = Area(box.x + 1.5, box.y + 1.2, size / 2, 2.8)
    paper.label(name, corner, 7, face="bold", colour=palette.GREY, align="L")


def _draw_ripple(paper: Paper, box: Area) -> None:
    crest = [
        box.at(0.3 + step / 40, 0.5 + 0.025 * math.sin(step * math.tau / 8)) for step in range(17)
    ]
    paper.polyline(crest, palette.FOAM, 0.6)


def _draw_key(paper: Paper, board: Board, box: Area) -> None:
    marks = [mark for mark in _KEY if mark in "".join(board.rows)]
    for mark, place in zip(marks, box.grid(len(marks), gap=4), strict=True):
        picture, words = place.cut_top(16, gap=1.5)
        _draw_cell(paper, mark, around(picture.centre, picture.height))
        paper.paragraph(_KEY[mark], words, 10, align="C")
