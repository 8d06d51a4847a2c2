"""Trap Surprise on paper: its board, traps and pawns, and its rule card.

Paper traps would drag the pawns if they slid, so they lift. All traps look alike, so moving the
chosen trap onto the hole leaves the board as a push would.
"""

from msgspec.structs import replace

from companion.games.trap import rules, say
from companion.games.trap.game import TrapSurprise
from companion.games.trap.pictures import SHEET, TrapGrid, finding_picture, legend
from companion.games.trap.rules import CELLS, EMPTY, PAWNS, RED, SIDE, WHITE
from companion.games.trap.scenes import TrapScenes, findings
from companion.printing import palette
from companion.printing.area import TURNS, Area, Point, around
from companion.printing.card import ExampleLights, RuleCard
from companion.printing.paper import Paper
from companion.printing.parts import Parts
from companion.printing.pieces import TOKEN, Token, draw_tokens
from companion.sdk import Option, SceneOptions, Sprite, colour
from companion.view.legend import Dots
from companion.view.own_sprite import OwnSprite

_CELL, _TRAP, _HANDLE = 32.0, 27.0, 9.0
_FRAMES = {WHITE: palette.GREY, RED: palette.NAMED["red"], EMPTY: palette.NAMED["silver"]}
_NAMES = {WHITE: say("white"), RED: say("red"), EMPTY: say("nothing")}
_PLAY = (
    say("Shuffle the 25 tokens face down. Lay one in each cell, and cover each with a trap."),
    say(
        "Choose colours. The box draws who starts. That player puts any trap aside for good:"
        " the open cell is the hole."
    ),
    say(
        "On every later move, lift any trap in the hole's row or column, near or far, and put it"
        " on the hole. The cell that opens is the new hole."
    ),
    say(
        "After each move, the first too, take the token that you uncover and turn it over. A pawn"
        " goes to its owner, who plays next. With no token, or the one that says nothing, the other"
        " player is next. The first to hold their 12 pawns wins."
    ),
)
_OPENING = (WHITE, "a1", RED, "a4", RED, "d4", WHITE, "d2", RED, "b2", WHITE)
"""Who starts, and then each push with what it finds."""
_PUSH_TOP = ("........", ".....W..", "BBB..WW.", "BBBWWWWW")
_PUSH = OwnSprite(large=(*_PUSH_TOP, *reversed(_PUSH_TOP)))

_RULES = {
    Sprite("game", SHEET): say(
        "Under the 25 traps hide 12 white pawns, 12 red pawns and one empty cell."
        " The box draws who starts.*"
    ),
    Sprite("take"): say("The first player lifts any trap off for good. That leaves the hole."),
    _PUSH: say(
        "From then on, push any trap in the hole's row or column toward the hole,"
        " and look where that trap was."
    ),
    finding_picture(WHITE): say("Your own pawn? Take it, and play again."),
    finding_picture(RED): say("The other player's pawn? They take it, and play next."),
    finding_picture(EMPTY): say("Nothing? The other player plays next."),
    Sprite("deposit", SHEET): say(
        "Deposit game, from age 7: if you find nothing, put one of your pawns there."
        " If you have none, you lose."
    ),
    Sprite("grace", SHEET): say(
        "Gentle deposit, a house rule: you cannot lose that way before your first pawn."
    ),
}


def draw_game(paper: Paper) -> None:
    """Add the board, the traps, and the pawns with a mat for each player."""
    _draw_board(paper)
    _draw_traps(paper)
    found = [*[WHITE] * PAWNS, *[RED] * PAWNS, EMPTY]
    tokens = [Token(finding_picture(each), _NAMES[each], _FRAMES[each]) for each in found]
    rest = draw_tokens(paper, say("Trap Surprise: the pawns"), tokens, Sprite("question"))
    mats, marks = rest.cut_top(rest.height - 45, gap=4)
    heading = say("Mats to cut out: each player lays the pawns that they win here")
    for player, box in zip((WHITE, RED), paper.section(heading, mats).grid(2, gap=6), strict=True):
        _draw_mat(paper, player, box)
    _draw_marks(paper, marks)


def _draw_board(paper: Paper) -> None:
    note = say("Keep this page whole. The traps and the 25 tokens are on the next two pages.")
    top, steps = paper.page(say("Trap Surprise: the board"), note).cut_top(SIDE * _CELL + 8, gap=4)
    paper.rectangle(around(top.centre, top.height), fill=palette.SEA, radius=5)
    for name, cell in zip(CELLS, around(top.centre, SIDE * _CELL).grid(SIDE, SIDE), strict=True):
        paper.rectangle(cell.inset(0.8), fill=palette.SAND, radius=2.5)
        paper.rectangle(around(cell.centre, TOKEN + 1), line=palette.SHORE, radius=2.5)
        paper.label(name, cell, 14, face="title", colour=palette.SHORE)
    paper.steps(_PLAY, paper.section(say("How to play"), steps))


def _draw_traps(paper: Paper) -> None:
    note = say("Print on thin card. Cut along the black lines, and fold along the dashes.")
    body = paper.page(say("Trap Surprise: the 25 traps"), note)
    width, height = _TRAP, _TRAP + 2 * _HANDLE
    sheet, rest = body._replace(width=7 * width).cut_top(4 * height, gap=5)
    for box in sheet.grid(7, 4)[: len(CELLS)]:
        handle = around(box.centre, width, 2 * _HANDLE)
        paper.rectangle(box, fill=palette.WAVE)
        paper.rectangle(handle, fill=palette.GOLD)
        for down in (0, 0.5, 1):
            paper.fold(handle.at(0, down), handle.at(1, down))
        paper.rectangle(box, line=palette.BLACK, weight=0.4)
    words, sketch = paper.section(say("How to make a trap"), rest).cut_left(92, gap=8)
    steps = (
        say("Fold it in half through the yellow, with the colours outside."),
        say("Glue the two yellow parts back to back. They are the handle."),
        say("Fold the two blue ends outward, so that the trap lies flat."),
    )
    paper.steps(steps, words)
    for number, box in enumerate(sketch.grid(3, gap=3), start=1):
        _draw_folding(paper, number, box)


def _draw_folding(paper: Paper, step: int, box: Area) -> None:
    """Draw a trap from the side, as it is after this step."""
    handle, end = {1: ((5, 8), (12, 19)), 2: ((0.6, 9), (7, 20)), 3: ((0.6, 9), (13.5, 9))}[step]
    x, y = box.centre[0], box.y + (15 if step == 3 else 4)
    for side in (-1, 1):
        fold: Point = (x + side * handle[0], y + handle[1])
        paper.line((x, y), fold, colour=palette.NAMED["yellow"], weight=1.2)
        paper.line(fold, (x + side * end[0], y + end[1]), colour=palette.WAVE, weight=1.2)
    paper.label(step, Area(box.x, box.y + 28, box.width, 6), 13, face="title", colour=palette.SEA)


def _draw_mat(paper: Paper, player: str, box: Area) -> None:
    shade = _FRAMES[player]
    paper.rectangle(box, fill=palette.paler(shade, 0.85), line=palette.BLACK, radius=4)
    for place in box.inset(2).grid(4, PAWNS // 4):
        paper.rectangle(around(place.centre, TOKEN), fill=palette.WHITE, radius=2.4)
        faint = palette.paler(shade, 0.5)
        paper.sprite(finding_picture(player), around(place.centre, 11), colour=faint)


def _draw_marks(paper: Paper, box: Area) -> None:
    """Draw a mark for a boxed board's a1 corner, and labels for its columns and rows."""
    corner, rest = box.cut_left(box.height, gap=8)
    arm = 0.4
    outline = [(0, 0), (1, 0), (1, arm), (arm, arm), (arm, 1), (0, 1)]
    paper.polygon([corner.at(*point) for point in outline], fill=palette.SEA, line=palette.INK)
    first = around(corner.at(arm / 2, arm / 2), corner.width * arm)
    paper.label(CELLS[0], first, 26, face="title", colour=palette.WHITE)
    paper.arrow(corner.at(0.7, arm / 2), 9, TURNS["right"], palette.GOLD)
    paper.arrow(corner.at(arm / 2, 0.7), 9, TURNS["down"], palette.GOLD)
    heading = say("Only for the boxed game, when the box follows every move")
    words, stickers = paper.section(heading, rest).cut_top(17, 2)
    advice = say(
        "Once the board has been dealt and turned, lay this mark round its top left corner, and"
        " leave the board that way: its cells now match the lights. Lay the letters along the"
        " top and the numbers down the left."
    )
    paper.paragraph(advice, words, 10.5)
    names = [cell[0] for cell in CELLS[:SIDE]] + [cell[1] for cell in CELLS[::SIDE]]
    for name, place in zip(names, stickers.grid(len(names)), strict=True):
        paper.rectangle(place, fill=palette.SAND, line=palette.INK)
        paper.label(name, place, 18, face="title", colour=palette.SEA)


def trap_card(parts: Parts) -> RuleCard:
    """Return the card for this box."""
    lights = ExampleLights(parts, TrapSurprise.smallest_matrix)
    scenes = TrapScenes(
        SceneOptions(names=TrapSurprise.colours, ring_size=lights.ring_size, pieces="real")
    )
    position = rules.start(rules.Options())
    for answer in _OPENING:
        position, _ = position.after(answer)
    choosing = scenes.rest(position)
    if parts.monochrome:
        pushes = say("Lit traps can be pushed. The cursor blinks fast.")
        scores = say("White's pawns are on the left, Red's on the right. The blinking half plays.")
    else:
        pushes = say("Green traps can be pushed. The cursor blinks in the player's colour.")
        scores = say("White's pawns are on the left, Red's on the right. The brighter half plays.")
    trays = say("White's pawns lie under the grid, Red's beside it. The corner shows who plays.")
    waiting = replace(choosing, picture=TrapGrid(position), prompt=None)
    return RuleCard(
        title=TrapSurprise.title,
        aim=say("For 2 players, from age 5. The first to hold all 12 of their pawns wins."),
        rules=_RULES,
        examples=[
            lights.on_matrix(finding_picture(RED), say("This player starts, or wins a pawn.")),
            lights.on_matrix(Dots(7, colour(RED)), say("Count your pawns: one for each mark.")),
            lights.on_matrix(choosing, pushes),
            *([lights.on_matrix(waiting, trays)] if lights.side == 8 else []),
            *lights.on_ring(choosing, scores),
            lights.on_matrix(Sprite("take", tint=colour(RED)), say("Real pieces: take the pawn.")),
            lights.on_matrix(
                Sprite("put_back", tint=colour(WHITE)),
                say("Real pieces: put one of your pawns in the hole."),
            ),
            lights.on_matrix(Sprite("cup", tint=colour(WHITE)), say("Somebody has won!")),
        ],
        legend=lights.on_legend(legend({RED: 7, WHITE: 4}, RED)),
        reports=reports(),
    )


def reports() -> list[Option]:
    """Return the findings that score only asks for, each with its arrow."""
    return list(findings((RED, WHITE, EMPTY)))
