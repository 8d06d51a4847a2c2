"""The marks that tell which way round a real board lies."""

from companion.games.trap import say
from companion.games.trap.rules import CELLS, SIDE
from companion.printing import palette
from companion.printing.area import TURNS, Area, around
from companion.printing.paper import Paper


def draw_marks(paper: Paper, box: Area) -> None:
    """Draw a mark for a boxed board's a1 corner, and labels for its columns and rows."""
    corner, rest = box.cut_left(box.height, gap=8)
    _draw_corner_mark(paper, corner)
    words, stickers = paper.section(say("For the real Trap Surprise board"), rest).cut_top(24, 2)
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


def _draw_corner_mark(paper: Paper, box: Area) -> None:
    arm = 0.4
    outline = [(0, 0), (1, 0), (1, arm), (arm, arm), (arm, 1), (0, 1)]
    paper.polygon([box.at(*point) for point in outline], fill=palette.SEA, line=palette.INK)
    name = around(box.at(arm / 2, arm / 2), box.width * arm)
    paper.label(CELLS[0], name, 30, face="title", colour=palette.WHITE)
    paper.arrow(box.at(0.7, arm / 2), 9, TURNS["right"], palette.GOLD)
    paper.arrow(box.at(arm / 2, 0.7), 9, TURNS["down"], palette.GOLD)
