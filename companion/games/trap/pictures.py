"""Draws Trap Surprise: on the matrix and the ring, and as pieces for screens."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from companion.games.trap import say
from companion.games.trap.rules import (
    CELLS,
    EMPTY,
    PAWNS,
    PLAYERS,
    PUSHES,
    RED,
    SIDE,
    WHITE,
    Position,
)
from companion.games.trap.words import FINDINGS
from companion.sdk import (
    DARK,
    Canvas,
    Grid,
    Hand,
    Ink,
    Message,
    Piece,
    Sprite,
    Tile,
    blinking,
    cell_place,
    colour,
    faded,
    pulsing,
    steady,
)
from companion.view import ink
from companion.view.legend import Legend

SHEET = Path(__file__).with_name("pictures.toml")

_TRAP, _LEGAL, _SLIDING = 0x000828, 0x006414, 0x0064C8
_SEEN_EMPTY, _LEGAL_BUT_EMPTY = 0x030306, 0x001403
_GLIMPSE_OF_NOTHING = 0x503200
_PITCH = 3
"""On 16×16, a 2×2 trap and the line beside it."""


def finding_picture(found: str) -> Sprite:
    """Return the sprite of a pawn, or of nothing."""
    return Sprite("nothing") if found == EMPTY else Sprite(found, SHEET)


class Slide(Struct, frozen=True):
    """A push in progress."""

    cells: tuple[str, ...]
    """From the old hole to the pushed trap."""
    progress: float


class TrapGrid(Struct, frozen=True):
    """The board, with the scores and the mover's colour where there is room."""

    position: Position
    choosing: bool = False
    hints: bool = False
    slide: Slide | None = None
    found: str | None = None
    """What lies in the hole, before anybody has taken it."""

    def draw(self, size: int) -> Canvas:
        canvas = Canvas(size)
        player = self.position.winner or self.position.mover or WHITE
        canvas.cursor_colour = colour(player)
        if size == 16:
            _draw_frame(canvas, player)
        elif size == 8:
            _draw_trays(canvas, self.position.held, player)
        for cell in CELLS:
            canvas.spots[cell] = _pixels(canvas, cell)
            canvas.paint(canvas.spots[cell], self._ink(cell))
        if self.slide:
            _draw_slide(canvas, self.slide)
        return canvas

    def _ink(self, cell: str) -> Ink:
        position, sighting = self.position, self.position.seen.get(cell)
        if cell == position.hole and self.found:
            shade = _GLIMPSE_OF_NOTHING if self.found == EMPTY else colour(self.found)
            return steady(shade, ink.NEVER if self.found == EMPTY else ink.FAST)
        if cell == position.hole and (position.looking or not sighting):
            return DARK
        if sighting and (cell == position.hole or position.winner):
            return _pawn_ink(sighting.holds, 1.0)
        if not self.choosing:
            return steady(_TRAP)
        legal = cell in PUSHES[position.hole]
        if not (self.hints and sighting):  # In monochrome only the legal pushes stay lit.
            return steady(_LEGAL) if legal else steady(_TRAP, ink.NEVER)
        if sighting.holds == EMPTY:
            return steady(_LEGAL_BUT_EMPTY, ink.BLIP) if legal else steady(_SEEN_EMPTY, ink.NEVER)
        return _pawn_ink(sighting.holds, 0.4 if legal else 0.08)


def _pawn_ink(holds: str, strength: float) -> Ink:
    if holds == EMPTY:
        return DARK
    return steady(faded(colour(holds), strength), ink.DIP if holds == WHITE else ink.SLOW)


def _pixels(canvas: Canvas, cell: str, shift: tuple[int, int] = (0, 0)) -> list[int]:
    x, y = cell_place(cell)
    if canvas.width < 16:
        return canvas.block(x, y)
    return canvas.block(1 + x * _PITCH + shift[0], 1 + y * _PITCH + shift[1], 2)


def _draw_frame(canvas: Canvas, player: str) -> None:
    """Draw a frame in the mover's colour. Monochrome lights their side: white's is left."""
    shade = faded(colour(player), 0.12)
    canvas.paint(canvas.block(0, 0, 16), steady(shade, ink.NEVER))
    canvas.paint(canvas.block(1, 1, 14), DARK)
    canvas.paint(canvas.block(0 if player == WHITE else 15, 0, 1, 16), steady(shade))


def _draw_trays(canvas: Canvas, held: Mapping[str, int], player: str) -> None:
    """Draw white's pawns under the grid, red's beside it, and the mover's lamp."""
    for place in range(PAWNS):
        along, across = place // 2, 6 + place % 2
        for owner, (x, y) in ((WHITE, (along, across)), (RED, (across, along))):
            filled = steady(faded(colour(owner), 0.35))
            empty = steady(faded(colour(owner), 0.02), ink.NEVER)
            canvas.paint(canvas.block(x, y), filled if place < held[owner] else empty)
    canvas.paint(canvas.block(6, 6, 2), steady(colour(player), ink.NEVER))
    # In monochrome the lamp blinks as a bar that lies the way of the player's tray.
    bar = canvas.block(6, 7, 2, 1) if player == WHITE else canvas.block(7, 6, 1, 2)
    canvas.paint(bar, steady(colour(player), ink.SLOW))


def _draw_slide(canvas: Canvas, slide: Slide) -> None:
    hole, *traps = slide.cells
    for cell in slide.cells:
        canvas.paint(canvas.spots[cell], DARK)
    if canvas.width < 16:  # With one LED to a trap, they go one after the other.
        gap = slide.cells[round(slide.progress * len(traps))]
        for cell in slide.cells:
            canvas.paint(canvas.spots[cell], DARK if cell == gap else steady(_SLIDING))
        return
    (hole_x, hole_y), (x, y) = cell_place(hole), cell_place(traps[0])
    travel = round(slide.progress * _PITCH)
    for cell in traps:
        shift = (hole_x - x) * travel, (hole_y - y) * travel
        canvas.paint(_pixels(canvas, cell, shift), steady(_SLIDING))


class ScoreBoard(Struct, frozen=True):
    """Inside the legend: red's pawns above, white's below, and the mover's colour between them."""

    held: Mapping[str, int]
    mover: str

    def draw(self, size: int) -> Canvas:
        canvas, zoom = Canvas(size), size // 8
        lamp = blinking(colour(self.mover), ink.DIP, between=faded(colour(self.mover), 0.3))
        lamp = Ink(lamp.colours, DARK.mono)
        canvas.paint(canvas.block(3 * zoom, 3 * zoom, 2 * zoom) if zoom else [12], lamp)
        for owner, rows in ((RED, (2, 1)), (WHITE, (5, 6))) if zoom else ():
            for place in range(self.held[owner]):
                paint = steady(faded(colour(owner), 0.5))
                canvas.paint(
                    canvas.block((1 + place % 6) * zoom, rows[place // 6] * zoom, zoom), paint
                )
        return canvas


def legend(held: Mapping[str, int], mover: str) -> Legend:
    """Return the picture that asks for a report. Monochrome lights the mover's two corners."""
    corners = (0, 1) if mover == RED else (2, 3)
    return Legend(ScoreBoard(held, mover), ("up", "down", "left"), corners)


class Scores(Struct, frozen=True):
    """The scores on the ring: white's on the left, red's on the right, the mover's brighter."""

    held: Mapping[str, int]
    active: str | None

    def draw(self, size: int) -> list[Ink]:
        half = size // 2
        return self._half(RED, half) + [DARK] * (size % 2) + self._half(WHITE, half)[::-1]

    def _half(self, player: str, leds: int) -> list[Ink]:
        active = player == self.active
        full = faded(colour(player), 1 if active else 0.3)
        inks = []
        for led in range(leds):
            share = min(self.held[player] * leds / PAWNS - led, 1)
            if share == 1:
                inks.append(steady(full, ink.DIP if active else ink.ALWAYS))
            elif share > 0:  # On a small ring, one LED stands for several pawns.
                inks.append(blinking(full, ink.SLOW, between=faded(full, share / 2)))
            else:
                inks.append(pulsing(faded(full, 0.08), ink.BLIP) if active else DARK)
        return inks


OPEN_CELL = Piece("hole", say("no trap"), " ")
_COVERED_CELL = Piece("trap", say("trap"), "#")


def _pawn(owner: str, count: int = 1) -> Piece:
    return Piece(f"pawn-{owner}", FINDINGS[owner], owner[0].upper(), colour(owner), count)


def _hint(holds: str) -> Piece:
    label = say("seen: {found}", found=FINDINGS[holds])
    return Piece(f"seen-{holds}", label, "-" if holds == EMPTY else holds[0])


def grid(position: Position, *, hints: bool, found: str | None = None) -> Grid:
    """Return the board for screens. `found` is what lies in the hole."""

    def pieces(cell: str) -> tuple[Piece, ...]:
        holds = position.seen[cell].holds if cell in position.seen else None
        if cell == position.hole and position.looking:
            holds = found
        if cell == position.hole or (position.winner and holds):
            return (OPEN_CELL,) if holds is None or holds == EMPTY else (OPEN_CELL, _pawn(holds))
        return (_COVERED_CELL, _hint(holds)) if hints and holds else (_COVERED_CELL,)

    tiles = tuple(Tile(cell, pieces(cell)) for cell in CELLS)
    return Grid(tuple(tiles[start : start + SIDE] for start in range(0, len(tiles), SIDE)))


def hands(position: Position, active: str | None, names: Mapping[str, Message]) -> tuple[Hand, ...]:
    """Return both players' pawns for screens."""

    def hand(player: str) -> Hand:
        held = position.held[player]
        places = (_pawn(player),) * held + (_pawn(player, 0),) * (PAWNS - held)
        return Hand(names[player], colour(player), str(held), places, player == active)

    return tuple(map(hand, PLAYERS))
