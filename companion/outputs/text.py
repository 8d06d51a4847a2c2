"""Lays a moment out as lines of text, for a display of any size. Lines break between words."""

import math
import re
import textwrap
from collections.abc import Callable, Iterator

from companion.cells import cell_name
from companion.outputs.score_row import Score, score_rows
from companion.view.model import Grid, Hand
from companion.view.moment import Moment
from companion.words.message import Value
from firmware_bridge.screen import Size, width

Translate = Callable[[Value], str]

_TERMINAL_ROWS = 8
_GLUE = "\N{NO-BREAK SPACE}"


def lay_out(
    moment: Moment, translate: Translate, size: Size, page: int = 0, tick: int = 0
) -> list[str]:
    """Return the lines to display. The scores keep their row, whatever else there is to say.

    Text that is too long is shown a `page` at a time, from the moment's start. Scores that are too
    many take turns by the `tick`, which nothing resets, so that busy players still see them all.
    """
    if size.rows >= _TERMINAL_ROWS and (lines := _for_a_terminal(moment, translate, size)):
        return lines
    players = [Score(translate(each.player), each.score, each.active) for each in moment.view.hands]
    scores = score_rows(players, size.columns) if players else []
    if size.rows == 1 and scores:
        page, step = divmod(tick, len(scores) + 1)
        return scores[step : step + 1] or _words(moment, translate, size, page) or scores[:1]
    row = [scores[tick % len(scores)]] if scores else []
    words = _words(moment, translate, Size(size.columns, size.rows - len(row)), page)
    return [*words, *row] if size.rows > 2 else [*row, *words]


def _words(moment: Moment, translate: Translate, size: Size, page: int) -> list[str]:
    """Return a page of the message that matters most, with as many others as fit whole."""
    view, prompt = moment.view, moment.view.prompt

    def wrapped(message: Value | None) -> list[str]:
        return _wrap(translate(message), size.columns) if message else []

    turn, news, task = wrapped(view.turn), wrapped(view.news), wrapped(moment.task)
    warning = wrapped(moment.status.warning) if view.hands else []
    news = [] if news == warning else news
    by_importance = [task, news, warning, turn]
    if prompt and not prompt.options:  # The game is over, and only the headline says who has won.
        by_importance = [turn, task, news, warning]
    foremost = next(filter(None, by_importance), [])
    if len(foremost) > size.rows:
        first_row = page % math.ceil(len(foremost) / size.rows) * size.rows
        return foremost[first_row : first_row + size.rows]
    wanted: list[list[str]] = []
    for lines in by_importance:
        if sum(map(len, wanted)) + len(lines) <= size.rows:
            wanted.append(lines)
    kept = (lines for lines in (warning, turn, news, task) if any(lines is w for w in wanted))
    return [line for lines in kept for line in lines]


def _wrap(text: str, columns: int) -> list[str]:
    """Wrap text. French puts a space before some marks, and no line may start with one."""
    glued = re.sub(r" (?=[!?:;])", _GLUE, text)
    return [
        line.replace(_GLUE, " ") for line in textwrap.wrap(glued, columns, break_on_hyphens=False)
    ]


def _for_a_terminal(moment: Moment, translate: Translate, size: Size) -> list[str]:
    """Return the layout with the board, or nothing if it would cut a score."""
    view = moment.view
    headline = [view.turn, view.news, moment.task, moment.status.warning]
    lines = [translate(message) if message else "" for message in headline]
    lines += [hand_line(hand, translate) for hand in view.hands]
    lines = [part for line in lines for part in _wrap(line, size.columns) or [""]]
    widths = (width(f"> {translate(hand.player)} {hand.score}") for hand in view.hands)
    if len(lines) > size.rows or max(widths, default=0) > size.columns:
        return []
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
