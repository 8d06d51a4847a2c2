"""Lays a moment out as lines of text, for a display of any size. Lines break between words."""

import math
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence

from companion.cells import cell_name
from companion.view.model import Grid, Hand
from companion.view.moment import Moment
from companion.words.message import Value
from firmware_bridge.screen import Size

Translate = Callable[[Value], str]

_TERMINAL_ROWS = 8
_GLUE = "\N{NO-BREAK SPACE}"


def lay_out(moment: Moment, translate: Translate, size: Size, page: int = 0) -> list[str]:
    """Return the lines to display. News that is too long is shown a `page` at a time."""
    if size.rows >= _TERMINAL_ROWS:
        return _for_a_terminal(moment, translate, size)
    view, prompt = moment.view, moment.view.prompt

    def wrapped(message: Value | None) -> list[str]:
        return _wrap(translate(message), size.columns) if message else []

    scores = [_scores(view.hands, translate, size.columns)] if view.hands else []
    turn, news, task = wrapped(view.turn), wrapped(view.news), wrapped(moment.task)
    warning = wrapped(moment.status.warning) if view.hands else []
    news = [] if news == warning else news
    if not task and news:
        rows = size.rows - bool(scores and size.rows > 2)
        first_row = page % math.ceil(len(news) / rows) * rows
        news = news[first_row : first_row + rows]
    by_importance = [task or news, scores, news if task else [], warning, turn]
    if prompt and not prompt.options:  # The game is over, and only the headline says who has won.
        by_importance = [turn, task, news, warning, scores]
    wanted: list[list[str]] = []
    room = size.rows
    for lines in by_importance:
        if lines and (len(lines) <= room or not wanted):
            wanted.append(lines)
            room -= len(lines)
    order = (warning, turn, news, task, scores) if size.rows > 2 else (turn, scores, news, task)
    kept = (lines for lines in order if any(lines is each for each in wanted))
    return [line for lines in kept for line in lines][: size.rows]


def _wrap(text: str, columns: int) -> list[str]:
    """Wrap text. French puts a space before some marks, and no line may start with one."""
    glued = re.sub(r" (?=[!?:;])", _GLUE, text)
    return [
        line.replace(_GLUE, " ") for line in textwrap.wrap(glued, columns, break_on_hyphens=False)
    ]


def _scores(hands: Sequence[Hand], translate: Translate, columns: int) -> str:
    """Return the fullest line of scores that fits, dropping names and then players."""

    def score(hand: Hand, *, named: bool) -> str:
        name = translate(hand.player)
        return f"{'>' * hand.active}{f'{name} ' if named else name[0]}{hand.score}"

    mover = next((seat for seat, hand in enumerate(hands) if hand.active), 0)
    in_turn = [*hands[mover:], *hands[:mover]]
    choices = (
        [score(hand, named=True) for hand in hands],
        [score(hand, named=hand.active) for hand in hands],
        *(
            [score(hand, named=hand.active) for hand in in_turn[:count]]
            for count in range(len(hands) - 1, 0, -1)
        ),
    )
    if columns >= 20:  # There is a line for whose turn it is, so every score matters more.
        choices = (*choices[:2], [score(hand, named=False) for hand in hands], *choices[2:])
    lines = (gap.join(parts) for parts in choices for gap in ("  ", " "))
    return next((line for line in lines if len(line) <= columns), "")


def _for_a_terminal(moment: Moment, translate: Translate, size: Size) -> list[str]:
    view = moment.view
    headline = [view.turn, view.news, moment.task, moment.status.warning]
    lines = [translate(message) if message else "" for message in headline]
    lines += [hand_line(hand, translate) for hand in view.hands]
    lines = [part for line in lines for part in _wrap(line, size.columns) or [""]]
    return [*lines, *(_board(view.grid, moment) if view.grid else ()), *choices(moment, translate)]


def hand_line(hand: Hand, translate: Translate) -> str:
    """Return a player's line: their score, and their pieces if these differ in kind."""
    line = f"{'>' if hand.active else ' '} {translate(hand.player)} {hand.score}"
    if len({piece.drawing for piece in hand.pieces}) == 1:
        return line
    held = (piece for piece in hand.pieces if piece.count)
    names = [f"{translate(piece.label)}{f' x{piece.count}' * (piece.count > 1)}" for piece in held]
    return f"{line}  {', '.join(names)}".rstrip()


def choices(moment: Moment, translate: Translate) -> list[str]:
    """Return the options that are not on the board, one to a line."""
    options = moment.view.prompt.options if moment.view.prompt else ()
    return [
        f"{'>' if option.name == moment.cursor else ' '} {translate(option.label)}"
        for option in options
        if option.picture and not option.hidden
    ]


def _board(grid: Grid, moment: Moment) -> Iterator[str]:
    """Yield the board's rows, with the cursor in [brackets] and other choices in (parentheses)."""
    options = moment.view.prompt.options if moment.view.prompt else ()
    marks = {option.name: "()" for option in options} | {moment.cursor or "": "[]"}
    yield "   " + "".join(f" {cell_name(x, 0)[0]} " for x in range(len(grid.rows[0])))
    for number, row in enumerate(grid.rows, start=1):
        glyphs = ((tile.pieces[-1].glyph if tile.pieces else " ", tile.cell) for tile in row)
        yield f"{number:2} " + "".join(glyph.join(marks.get(cell, "  ")) for glyph, cell in glyphs)
