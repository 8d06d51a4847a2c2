"""The picture and colour of each thing in La Petite Sirène, and the picture of a player's hand."""

from pathlib import Path
from typing import cast

from msgspec import Struct

from companion.games.sirene.board import EEL, Board
from companion.games.sirene.turns import NOTHING, SYMBOL, Turns
from companion.games.sirene.words import FACES
from companion.sdk import Canvas, Sprite, blinking, colour, faded, pulsing, steady
from companion.view.ink import ALWAYS, BLINK, BLIP, DIP, NEVER, SLOW
from companion.view.legend import Legend
from companion.view.model import Direction
from companion.view.own_sprite import OwnSprite, own_picture
from companion.view.sprite import inks
from companion.wheel.spinner import Face, Spinner

SHEET = Path(__file__).with_name("pictures.toml")

_SYMBOL_COLOURS = {
    "shell": "pink",
    "pearl": "white",
    "star": "orange",
    "crown": "yellow",
    SYMBOL: "red",
}


def drawing(board: Board, found: str) -> str:
    """Return the name of a finding's drawing."""
    return next((symbol.picture for symbol in board.symbols if symbol.name == found), found)


def finding_picture(board: Board, found: str) -> Sprite:
    """Return a finding's sprite, which may be the family's own."""
    for symbol in board.symbols:
        if symbol.name == found and symbol.pixels:
            return OwnSprite(tint=colour(_SYMBOL_COLOURS[symbol.picture]), large=symbol.pixels)
    return Sprite(NOTHING) if found == NOTHING else Sprite(drawing(board, found), SHEET)


def own_drawing(board: Board, found: str) -> OwnSprite | None:
    """Return the family's own picture of a finding, if there is one."""
    return own_picture(finding_picture(board, found))


def symbol_colour(board: Board, symbol: str) -> int:
    """Return the colour that stands for a symbol on a single LED."""
    own = own_drawing(board, symbol)
    return own.main_colour() if own else colour(_SYMBOL_COLOURS[drawing(board, symbol)])


def face_colour(face: str) -> int:
    """Return the colour of a face of the spinner."""
    return colour("silver" if face == EEL else face)


def side_of(board: Board, face: str) -> Direction:
    """Return the side of the board that has this colour's band."""
    return cast(Direction, board.bands[face])


def pointing(name: str, board: Board, face: str) -> Sprite:
    """Return a sprite in a band's colour, facing that band so that monochrome shows it too."""
    return Sprite(name, SHEET, colour(face), side_of(board, face))


def face_picture(board: Board, face: str, *, bands: bool = True) -> Sprite:
    """Return the eel or Polochon, who faces his band if the `bands` are known."""
    if face == EEL:
        return Sprite(EEL, SHEET)
    return pointing("polochon", board, face) if bands else Sprite("polochon", SHEET, colour(face))


def spinner_of(board: Board) -> Spinner:
    """Return the board's spinner."""

    def face(name: str) -> Face:
        picture = face_picture(board, name, bands=board.bands_known)
        return Face(name, FACES[name], face_colour(name), picture)

    faces = tuple(face(sector.face) for sector in board.spinner)
    return Spinner(board.name, faces, tuple(sector.weight for sector in board.spinner))


_PLACES = ((0, 0), (5, 0), (0, 4), (5, 4))
_FAUNA_ROW = 7
_FAUNA_LAPS = (("green", ALWAYS), ("yellow", DIP), ("white", SLOW))
"""The row holds eight; a ninth fauna starts over it in another colour."""


class HandPicture(Struct, frozen=True):
    """A player's hand: a cross in their colour, a corner for each symbol, and their fauna."""

    turns: Turns
    player: str
    inviting: bool = False
    """It is this player's turn to spin."""
    asking: int | None = None
    """The place that *Put it right* asks about. It blinks, mostly lit if the symbol is held."""

    def draw(self, size: int) -> Canvas:
        canvas, zoom = Canvas(size), size // 8
        self._draw_cross(canvas, zoom)
        board = self.turns.options.board
        for place, (symbol, held) in enumerate(self.turns.places(self.player)):
            (x, y), shade = _PLACES[place], symbol_colour(board, symbol)
            if place == self.asking:
                lit = blinking(shade, BLINK) if held else blinking(colour("silver"), BLIP)
                canvas.paint(canvas.block(x * zoom, y * zoom, 3 * zoom), lit)
            elif held:
                rows = finding_picture(board, symbol).rows("tiny")
                canvas.stamp(rows, inks(0), x * zoom, y * zoom, zoom)
            else:
                awaited = steady(faded(shade, 0.05), NEVER)
                canvas.paint(canvas.block((x + 1) * zoom, (y + 1) * zoom, zoom), awaited)
        for fauna in range(min(self.turns.fauna[self.player], 8 * len(_FAUNA_LAPS))):
            name, mono = _FAUNA_LAPS[fauna // 8]
            pixels = canvas.block(fauna % 8 * zoom, _FAUNA_ROW * zoom, zoom)
            canvas.paint(pixels, steady(colour(name), mono))
        return canvas

    def _draw_cross(self, canvas: Canvas, zoom: int) -> None:
        """Draw the player's cross. Monochrome shows the seat's number as bars."""
        shade = faded(colour(self.player), 0.35)  # Fainter than a symbol of the same colour.
        paint = pulsing if self.inviting else steady
        canvas.paint(canvas.block(3 * zoom, 0, 2 * zoom, 7 * zoom), paint(shade, NEVER))
        canvas.paint(canvas.block(0, 3 * zoom, 8 * zoom, zoom), paint(shade, NEVER))
        for bar in range(self.turns.players.index(self.player) + 1):
            place = canvas.block(3 * zoom, 2 * bar * zoom, 2 * zoom, zoom)
            canvas.paint(place, paint(shade, SLOW if self.inviting else ALWAYS))


def legend(turns: Turns, *, has_a_ring: bool, prince: bool = False) -> Legend:
    """Return the picture that asks for a report. Monochrome lights a corner for each seat."""
    name = "legend_with_prince" if prince else "legend"
    corners = tuple(range(turns.players.index(turns.mover) + 1))
    # The colour spun must stay in sight. On a ring it cannot be mistaken for a button to press.
    centre = face_colour(turns.face) if turns.face and not has_a_ring else colour("white")
    return Legend(Sprite(name, SHEET), colour(turns.mover), corners, centre)
