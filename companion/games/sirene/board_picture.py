"""Draws the board: on the matrix, and as pieces for screens."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from companion.games.sirene import art, say
from companion.games.sirene.board import FAUNA, Board
from companion.games.sirene.geometry import BOTH, BUBBLE, PRINCE, SQUARE, START, geometry_of
from companion.games.sirene.rules import Position, Sighting
from companion.games.sirene.turns import Turns
from companion.games.sirene.words import NAMES, finding
from companion.sdk import (
    Canvas,
    Grid,
    Hand,
    Ink,
    Message,
    Piece,
    Tile,
    blinking,
    cell_name,
    cell_place,
    colour,
    faded,
    pulsing,
    steady,
)
from companion.view import ink

# A cell with a token is always the brighter of two, under a highlight or a mermaid too.
_SAND, _SEA = 0x080500, 0x000C6E
_LIT_SQUARE, _LIT_TOKEN = 0x004600, 0x14E614
_DARK_RED = 0x500000


def remembered_symbols(position: Position, bubble: str) -> tuple[str, ...]:
    """Return the symbols that the token on `bubble` may be, or () if it was never seen."""
    origin = position.tokens.on[bubble]
    seen = isinstance(origin, Sighting) or origin.number
    return tuple(position.tokens.odds(bubble)) if seen else ()


class Layout:
    """A map on a canvas: as large as fits, centred, and edged with the bands if there is room."""

    def __init__(self, board: Board, size: int) -> None:
        geometry = geometry_of(board.rows)
        self.zoom = zoom = max(size // max(geometry.width, geometry.height), 1)
        width, height = geometry.width * zoom, geometry.height * zoom
        self.canvas = canvas = Canvas(max(size, width), max(size, height))
        self._left = left = (canvas.width - width) // 2
        self._top = top = (canvas.height - height) // 2
        if left and top:
            edges = {
                "up": canvas.block(left, top - 1, width, 1),
                "down": canvas.block(left, top + height, width, 1),
                "left": canvas.block(left - 1, top, 1, height),
                "right": canvas.block(left + width, top, 1, height),
            }
            for face, side in board.bands.items():
                canvas.paint(edges[side], steady(faded(colour(face), 0.12), ink.NEVER))

    def pixels(self, cell: str) -> list[int]:
        """Return the pixels of a cell."""
        x, y = cell_place(cell)
        return self.canvas.block(self._left + x * self.zoom, self._top + y * self.zoom, self.zoom)


class MapPicture(Struct, frozen=True):
    """A board before play, for the menu."""

    board: Board

    def draw(self, size: int) -> Canvas:
        layout, geometry = Layout(self.board, size), geometry_of(self.board.rows)
        for cells, paint in (
            (geometry.squares, steady(0x281900, ink.NEVER)),
            (geometry.bubbles, steady(colour("blue"))),
            ((geometry.start,), steady(colour("pink"), ink.SLOW)),
            ((geometry.prince,), steady(colour("yellow"))),
        ):
            for cell in cells:
                layout.canvas.paint(layout.pixels(cell), paint)
        layout.canvas.focus = layout.pixels(geometry.start)[0]
        return layout.canvas


class BoardPicture(Struct, frozen=True):
    """The board during `player`'s move, with the cells to choose from `lit`."""

    position: Position
    player: str
    lit: tuple[str, ...] = ()
    hints: bool = False
    refilled: str | None = None
    """A bubble that a lost symbol is going back to."""

    def draw(self, size: int) -> Canvas:
        position = self.position
        layout = Layout(position.turns.options.board, size)
        canvas = layout.canvas
        bubbles = position.geometry.bubbles if position.turns.doubted else position.tokens.on
        for cell in (*position.geometry.squares, *bubbles):
            canvas.paint(layout.pixels(cell), self._ground(cell))
        for player in sorted(position.players, key=lambda player: player == self.player):
            self._draw_mermaid(layout, player)
        for cell in self.lit:
            canvas.spots[cell] = layout.pixels(cell)
        if self.refilled:
            canvas.paint(layout.pixels(self.refilled), blinking(colour("red"), ink.FAST))
        canvas.focus = layout.pixels(self.refilled or position.mermaids[self.player])[0]
        return canvas

    def _ground(self, cell: str) -> Ink:
        position, lit = self.position, cell in self.lit
        rhythm = ink.BLINK if lit else ink.DIP
        if cell == position.geometry.prince:
            waiting = position.turns.has_every_symbol(self.player)
            return steady(faded(colour("yellow"), 1 if waiting else 0.55), rhythm)
        if position.turns.doubted and not lit and position.geometry.marks[cell] == BUBBLE:
            return steady(faded(_SEA, 0.15), ink.NEVER)  # It may hold a token, or none.
        if cell not in position.tokens.on:
            return steady(_LIT_SQUARE, ink.BLIP) if lit else steady(_SAND, ink.NEVER)
        if self.hints and (symbols := remembered_symbols(position, cell)):
            board = position.turns.options.board
            shade = art.symbol_colour(board, symbols[0]) if len(symbols) == 1 else _DARK_RED
            return steady(faded(shade, 0.7 if lit else 0.15), rhythm)
        return steady(_LIT_TOKEN, ink.BLINK) if lit else steady(_SEA)

    def _draw_mermaid(self, layout: Layout, player: str) -> None:
        cell = self.position.mermaids[player]
        on_token, pixels = cell in self.position.tokens.on, layout.pixels(cell)
        if on_token and layout.zoom > 1:
            pixels = pixels[: len(pixels) // 2]  # The token shows beneath her.
        elif cell in self.lit:
            return  # With one LED to a cell, a token that can be chosen hides a neighbour.
        if player == self.player:
            layout.canvas.paint(pixels, pulsing(colour(player)))
        else:
            shade = faded(colour(player), 0.75 if on_token else 0.35)
            layout.canvas.paint(pixels, steady(shade, ink.DIP if on_token else ink.TWICE))


_SQUARE = Piece("square", say("square"), ".")
_BUBBLE = Piece("bubble", say("bubble"), " ")
_TOKEN = Piece("token", say("face-down token"), "o")
_SOME_SYMBOL = Piece("seen-symbol", say("seen: {found}", found=say("a symbol")), "?")
_FLOORS = {
    SQUARE: (_SQUARE,),
    START: (_SQUARE,),
    BOTH: (_SQUARE,),
    BUBBLE: (_BUBBLE,),
    PRINCE: (_SQUARE, Piece("prince", say("the prince"), "E")),
}


def token(board: Board, found: str, count: int = 1) -> Piece:
    """Return a face-up token for screens."""
    drawing, own = art.drawing(board, found), art.own_drawing(board, found)
    return Piece(drawing, finding(found), "*", None, count, own)


def _hint(position: Position, bubble: str) -> tuple[Piece, ...]:
    symbols = remembered_symbols(position, bubble)
    if len(symbols) != 1:
        return (_SOME_SYMBOL,) if symbols else ()
    seen = token(position.turns.options.board, symbols[0])
    label = say("seen: {found}", found=seen.label)
    return (replace(seen, drawing=f"seen-{seen.drawing}", label=label, glyph="!"),)


def grid(position: Position, *, hints: bool, face_up: tuple[str, str] | None = None) -> Grid:
    """Return the board for screens. `face_up` is a bubble and the token just turned there."""
    board, geometry = position.turns.options.board, position.geometry
    stacks = {cell: _FLOORS.get(mark, ()) for cell, mark in geometry.marks.items()}
    for bubble in position.tokens.on:
        stacks[bubble] += (_TOKEN, *_hint(position, bubble)) if hints else (_TOKEN,)
    for player, square in position.mermaids.items():
        stacks[square] += (Piece("mermaid", NAMES[player], player[0].upper(), colour(player)),)
    if face_up:
        stacks[face_up[0]] += (token(board, face_up[1]),)
    names = ([cell_name(x, y) for x in range(geometry.width)] for y in range(geometry.height))
    rows = tuple(tuple(Tile(cell, stacks[cell]) for cell in row) for row in names)
    return Grid(rows, tuple((art.side_of(board, face), colour(face)) for face in board.bands))


def hands(turns: Turns, active: str, names: Mapping[str, Message]) -> tuple[Hand, ...]:
    """Return every player's hand for screens."""
    board = turns.options.board

    def hand(player: str) -> Hand:
        held, fauna = turns.symbols[player], turns.fauna[player]
        symbols = (token(board, symbol, int(has)) for symbol, has in turns.places(player))
        places = (*symbols, token(board, FAUNA, fauna))
        return Hand(names[player], colour(player), f"{len(held)}+{fauna}", places, player == active)

    return tuple(map(hand, turns.players))
