"""Full-size templates for a wired box's lid: the matrix window, spinner dial and buttons."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeVar

from companion.cells import cell_place
from companion.printing import palette
from companion.printing.area import BODY_HEIGHT, BODY_WIDTH, TURNS, Point, around, polar
from companion.printing.cover import Reports
from companion.printing.paper import RULER_HEIGHT, Paper
from companion.printing.parts import BUTTON_HOLE, BUTTON_RIM, GO_HOLE, GO_RIM, LED, Parts
from companion.printing.pieces import BAND, Band, draw_bands
from companion.wheel.spinner import Face, Spinner, sector_of_each_led
from companion.words.message import Message, say

_RING_EDGE, _RIM = 4.0, 10.0
"""Millimetres from the LEDs' centres to the ring's edge, and from that edge to the dial's."""
WIDEST_RING = BODY_WIDTH - 2 * (_RING_EDGE + _RIM)
_GAP, _WINDOW_EDGE = 4.0, 1.0
_ARROW_REACH, _ARROW = 25.0, 7.0
"""Millimetres from the middle of the arrow buttons to each one, and a printed arrow's size."""
_FINDING, _FINDING_REACH = 9.0, 42.5
_GO = GO_HOLE, GO_RIM + 3, palette.GREY
_T = TypeVar("_T")


class Lid(NamedTuple):
    """What the games put on the lid."""

    spinner: Spinner
    bands: Mapping[str, Band]
    cells: Mapping[str, Sequence[int]]
    """The LEDs under each cell that is outlined."""
    names_each_led: bool
    """Whether every column and row of LEDs is named, and not only those of the outlined cells."""
    reports: Reports


class _Panel(NamedTuple):
    """A square of the lid, with what to draw round its centre."""

    side: float
    draw: Callable[[Point], None]


def draw_lid(paper: Paper, lid: Lid, parts: Parts) -> None:
    """Add the lid's template, on as many pages as its parts need."""
    _draw_template(paper, say("The lid"), _panels(paper, lid, parts))


def draw_dial_alone(paper: Paper, title: Message, spinner: Spinner, parts: Parts) -> None:
    """Add a page with one spinner's dial, to lay over the lid's."""
    dial = _Panel(_dial_diameter(parts), partial(_draw_dial, paper, spinner, parts, badges=True))
    _draw_template(paper, title, [dial])


def _draw_template(paper: Paper, title: Message, panels: Iterable[_Panel]) -> None:
    note = say(
        "Dashes: cut the lid, but not the paper, which softens the light. Circles with a cross:"
        " holes through both. Lay your parts on this page before you cut."
    )
    lines = _pack(panels, lambda panel: panel.side, BODY_WIDTH)
    room = BODY_HEIGHT - RULER_HEIGHT - _GAP
    for rows in _pack(lines, lambda row: max(panel.side for panel in row), room):
        body = paper.ruler(paper.page(title, note))
        heights = [max(panel.side for panel in row) for row in rows]
        for row, y in zip(rows, _spread(heights, body.y, body.height), strict=True):
            widths = [panel.side for panel in row]
            for panel, x in zip(row, _spread(widths, body.x, body.width), strict=True):
                panel.draw((x, y))


def _panels(paper: Paper, lid: Lid, parts: Parts) -> Iterator[_Panel]:
    if parts.matrix_size:
        side = parts.matrix_size * parts.led_pitch + 2 * (BAND + _WINDOW_EDGE)
        yield _Panel(side, partial(_draw_window, paper, lid, parts))
    if not parts.only_go:
        yield _Panel(BUTTON_RIM + 16, partial(_draw_back, paper))
    if parts.ring_size:
        yield _Panel(_dial_diameter(parts), partial(_draw_dial, paper, lid.spinner, parts))
    if not _ring_goes_round_the_button(parts):
        yield _Panel(GO_RIM + 4, lambda centre: _draw_hole(paper, centre, *_GO))
    if not parts.only_go:
        side = 2 * (_ARROW_REACH + _ARROW) + BUTTON_RIM + 2
        yield _Panel(side, partial(_draw_arrows, paper, lid.reports))


def _pack(items: Iterable[_T], length: Callable[[_T], float], room: float) -> list[list[_T]]:
    """Split the items into runs that each fit in `room`, with a gap between neighbours."""
    runs: list[list[_T]] = []
    for item in items:
        if not runs or sum(length(each) + _GAP for each in runs[-1]) + length(item) > room:
            runs.append([])
        runs[-1].append(item)
    return runs


def _spread(lengths: list[float], start: float, room: float) -> Iterator[float]:
    """Lay out panels of these lengths evenly over `room`, and yield the centre of each."""
    space = (room - sum(lengths)) / len(lengths)
    for length in lengths:
        yield start + (length + space) / 2
        start += length + space


def _draw_window(paper: Paper, lid: Lid, parts: Parts, centre: Point) -> None:
    size = parts.matrix_size
    window = around(centre, size * parts.led_pitch)
    leds = window.grid(size, size)
    cells = {cell_place(cell): leds[at[0]].joined(leds[at[-1]]) for cell, at in lid.cells.items()}
    columns = {x: box.centre[0] for (x, _), box in cells.items()}
    rows = {y: box.centre[1] for (_, y), box in cells.items()}
    if lid.names_each_led:
        columns = {x: led.centre[0] for x, led in enumerate(leds[:size])}
        rows = {y: led.centre[1] for y, led in enumerate(leds[::size])}
    draw_bands(paper, lid.bands, window.inset(-_WINDOW_EDGE), columns, rows)
    for led in leds:
        paper.circle(led.centre, 0.6, fill=palette.RULE)
    for box in cells.values():
        paper.rectangle(box, line=palette.GREY, weight=0.35)
    with paper.dashed():
        paper.rectangle(window, line=palette.INK, weight=0.4)


def _ring_goes_round_the_button(parts: Parts) -> bool:
    return bool(parts.ring_size) and parts.ring_diameter >= GO_RIM + 2 * LED


def _draw_back(paper: Paper, centre: Point) -> None:
    _draw_hole(paper, centre, BUTTON_HOLE, BUTTON_RIM + 2, palette.INK)
    paper.label(say("Menu"), around(polar(centre, 19, 0.5), BUTTON_RIM, 6), 13, face="title")


def _draw_arrows(paper: Paper, reports: Reports, centre: Point) -> None:
    for side, shade in palette.BUTTONS.items():
        turns = TURNS[side]
        _draw_hole(paper, polar(centre, _ARROW_REACH, turns), BUTTON_HOLE, BUTTON_RIM + 2, shade)
        tip = polar(centre, _ARROW_REACH + BUTTON_RIM / 2 + _ARROW * 0.7, turns)
        paper.arrow(tip, _ARROW, turns, shade)
        findings = [each.picture for _, game in reports for each in game if each.arrow == side]
        for picture, aside in zip(findings, (-0.25, 0.25), strict=False):
            place = polar(polar(centre, _FINDING_REACH, turns), _FINDING + 2.5, turns + aside)
            paper.badge(picture, around(place, _FINDING))
    advice = say("On your own board, press the button of what you find.")
    corner = around(polar(centre, _FINDING_REACH + 3, -0.125), 28, 24)
    paper.paragraph(advice, corner, 11, align="C", middle=True)


def _draw_hole(paper: Paper, centre: Point, hole: float, halo: float, shade: int) -> None:
    paper.circle(centre, halo, fill=shade)
    paper.circle(centre, hole, fill=palette.WHITE, line=palette.INK)
    paper.cross(centre)
    paper.label(f"Ø {hole:g} mm", around(polar(centre, 5, 0.5), hole, 4), 8, colour=palette.GREY)


def _dial_diameter(parts: Parts) -> float:
    return min(parts.ring_diameter, WIDEST_RING) + 2 * (_RING_EDGE + _RIM)


def _draw_dial(
    paper: Paper, spinner: Spinner, parts: Parts, centre: Point, *, badges: bool = False
) -> None:
    """Draw a dial to the ring's scale. Pictures are silhouettes unless `badges` is set."""
    outer = _dial_diameter(parts) / 2
    inner = outer - _RIM
    for face, start, end in arcs(spinner, parts.ring_size):
        shade = palette.printed(face.colour)
        paper.polygon(_wedge(centre, outer, start, end), fill=shade, line=palette.WHITE, weight=0.5)
        paper.polygon(_wedge(centre, inner, start, end), fill=palette.paler(shade, 0.85))
        size = min(_RIM - 2.5, (end - start) * math.tau * inner * 0.68)
        place = around(polar(centre, outer - _RIM / 2, (start + end) / 2), size)
        if badges:
            paper.badge(face.picture, place)
        else:
            paper.sprite(face.picture, place, colour=palette.legible_on(shade))
    paper.circle(centre, 2 * outer, line=palette.RULE)
    if _ring_goes_round_the_button(parts):
        _draw_hole(paper, centre, *_GO)
    if parts.ring_diameter > WIDEST_RING:
        advice = say("Your ring is wider than the page: centre it on this dial.")
        paper.paragraph(advice, around(polar(centre, 32, 0.5), 70, 14), 11, align="C")
        return
    radius = parts.ring_diameter / 2
    diameter = min(LED, 0.9 * math.tau * radius / parts.ring_size)
    for led in range(parts.ring_size):
        spot = polar(centre, radius, led / parts.ring_size)
        outline = palette.INK if parts.monochrome else palette.RULE
        paper.circle(spot, diameter, fill=palette.WHITE, line=outline)
        if parts.monochrome:
            paper.cross(spot)
    if not parts.monochrome:
        with paper.dashed():
            paper.circle(centre, 2 * inner - 1, line=palette.INK)


def arcs(spinner: Spinner, ring_size: int) -> list[tuple[Face, float, float]]:
    """Return each sector's face, start and end, in turns from the top.

    Arcs follow the LEDs, not the weights, so that the light always stops beside its picture.
    """
    sectors = sector_of_each_led(spinner.weights, ring_size)
    first = 0
    while sectors[first - 1] == sectors[0]:  # The top sector begins before the first LED.
        first -= 1
    found = []
    for sector, run in groupby(range(first, first + ring_size), key=sectors.__getitem__):
        leds = list(run)
        start, end = (leds[0] - 0.5) / ring_size, (leds[-1] + 0.5) / ring_size
        found.append((spinner.faces[sector], start, end))
    return found


def _wedge(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    steps = math.ceil((end - start) * 180)
    turns = (start + (end - start) * step / steps for step in range(steps + 1))
    return [centre, *(polar(centre, radius, each) for each in turns)]
