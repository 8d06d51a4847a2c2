"""La Petite Sirène on paper: its board, tokens, mermaids and mats, and its rule card."""

import math
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from companion.games.sirene import art, rules, say
from companion.games.sirene.board import EEL, FAUNA, MERMAIDS, URSULA, Board
from companion.games.sirene.board_file import BUILT_IN, built_in_board
from companion.games.sirene.game import SMALLEST_FOR_A_MAP, LaPetiteSirene
from companion.games.sirene.geometry import BOTH, BUBBLE, PRINCE, SQUARE, START, WATER, geometry_of
from companion.games.sirene.rules import Position
from companion.games.sirene.scenes import SireneScenes
from companion.games.sirene.turns import NOTHING, Options, most_players
from companion.games.sirene.views import BUTTONS, report_options
from companion.games.sirene.words import NAMES, board_title, finding
from companion.printing import palette
from companion.printing.area import BODY_HEIGHT, BODY_WIDTH, Area, around
from companion.printing.card import Example, ExampleLights, RuleCard
from companion.printing.paper import Paper
from companion.printing.parts import Parts
from companion.printing.pieces import BAND, TOKEN, Band, Token, draw_bands, draw_tokens
from companion.sdk import Choice, Message, Option, SceneOptions, Sprite, cell_name, colour
from companion.view.common_scenes import needs_matrix
from companion.view.legend import Dots
from companion.words.message import Value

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
_PLAYER, _OTHER = MERMAIDS[:2]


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
    """Draw a player's mat, with the symbols placed as they are on the matrix."""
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


def sirene_card(board: Board, parts: Parts) -> RuleCard:
    """Return the card for this board and this box."""
    board = replace(board, rows=board.rows or built_in_board(BUILT_IN[0]).rows)
    side = SMALLEST_FOR_A_MAP
    lights = ExampleLights(parts, side)
    options = Options(board=board, players=(_PLAYER, _OTHER))
    shown = SceneOptions(names=LaPetiteSirene.colours, ring_size=lights.ring_size, pieces="real")
    views, start = SireneScenes(options, shown), rules.start(options)
    aim: Value = say(
        "For up to {most} players. The first to bring one of each symbol to the prince wins.",
        most=most_players(board),
    )
    return RuleCard(
        title=LaPetiteSirene.title,
        aim=aim if parts.matrix_size >= side else (aim, needs_matrix(side)),
        rules=_rules(board),
        examples=_examples(start, views, lights, parts),
        legend=lights.on_legend(
            art.legend(replace(start.turns, face="red"), has_a_ring=lights.ring_size > 0)
        ),
        reports=reports(board),
    )


def reports(board: Board) -> list[Option]:
    """Return the findings that score only asks for, each with its arrow."""
    return list(report_options(board, (NOTHING, *BUTTONS)))


def _rules(board: Board) -> dict[Sprite, Message]:
    return {
        Sprite("spinner"): say(
            "Tokens lie face down on the bubbles, and mermaids on the start."
            " The youngest goes first. On your turn, spin."
        ),
        art.face_picture(board, "green"): say(
            "A colour: swim straight toward its band, and stop on any free square."
            " You may pass mermaids. Blocked? Spin again.*"
        ),
        Sprite("face_down", art.SHEET): say(
            "If tokens touch your square, turn one over. Only above, below, left and right count.*"
        ),
        art.finding_picture(board, board.symbols[0].name): say(
            "A symbol or an animal: keep it. A symbol that you have already goes back face down.*"
        ),
        art.finding_picture(board, URSULA): say(
            "Ursula: all your symbols go back on the board, face down. She leaves the game."
        ),
        art.face_picture(board, EEL): say(
            "The eel: do not move, and lose one animal for good."
            " With no animal, one symbol goes back on the board."
        ),
        Sprite("put_back", tint=colour(_PLAYER)): say(
            "Lost symbols are shuffled onto empty bubbles.*"
        ),
        Sprite("prince", art.SHEET): say(
            "With every symbol, stop on the prince's square to win. Until then it is closed.*"
        ),
    }


def _examples(
    start: Position, views: SireneScenes, lights: ExampleLights, parts: Parts
) -> list[Example]:
    board, geometry = views.board, start.geometry
    symbols = {**start.turns.symbols, _PLAYER: tuple(each.name for each in board.symbols[::3])}
    holding = replace(start.turns, symbols=symbols, fauna={_PLAYER: 3, _OTHER: 0})
    face = max(board.bands, key=lambda face: len(start.squares_toward(board.bands[face])))
    spun = start.after("spin")[0].after(face)[0]
    reachable = sorted(geometry.reachable() - {geometry.prince})
    square = max(reachable, key=lambda cell: len(geometry.touching[cell]))
    choice = Choice("token", _PLAYER, geometry.touching[square])
    arrived = replace(start, mermaids={**start.mermaids, _PLAYER: square}, choice=choice)
    held = Sprite("held_already", art.SHEET, colour(_PLAYER))
    if parts.monochrome:
        card = say(
            "Your turn: one dot blinks for seat 1, two for seat 2. Your symbols; your animals."
        )
        squares = say("Choose a square that blinks (yellow here). The cursor blinks fastest.")
        tokens = say("Choose a token that blinks. Steady dots are the other tokens.")
    else:
        card = say("Your turn: your mermaid, your symbols on the right, and a dot for each animal.")
        squares = say("Choose a green square. Your mermaid pulses, and the cursor is white.")
        tokens = say("Choose a green token. The others are blue, and the prince is yellow.")
    return [
        lights.on_matrix(views.rest(holding), card),
        lights.on_matrix(Dots(3, colour("red")), say("Count your symbols: one for each mark.")),
        *lights.on_ring(views.rest(spun), say("The light stops on a colour, or on an eel.")),
        lights.on_matrix(
            art.pointing("arrow", board, face), say("Swim this way. With a bar: no square is free.")
        ),
        lights.on_crowded_matrix(views.rest(spun), squares),
        lights.on_crowded_matrix(views.rest(arrived), tokens),
        lights.on_matrix(held, say("You have that symbol already.")),
        lights.on_matrix(Sprite("discard"), say("Real pieces: the token leaves the game.")),
    ]
