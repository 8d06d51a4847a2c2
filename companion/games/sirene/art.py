"""The picture and colour of each thing in La Petite Sirène, and the picture of a player's hand."""

from pathlib import Path
from typing import cast

from msgspec import Struct

from companion.games.sirene.board import EEL, Board
from companion.games.sirene.turns import NOTHING, PRINCE, SYMBOL, Turns
from companion.games.sirene.words import FACES
from companion.sdk import Canvas, Ink, Picture, Sprite, blinking, colour, faded, steady
from companion.view.ink import ALWAYS, BLINK, BLIP, DIP, NEVER, SLOW
from companion.view.legend import BUTTON_COLOURS, Alternating, Legend
from companion.view.model import Direction
from companion.view.own_sprite import OwnSprite, own_picture
from companion.view.sprite import inks
from companion.wheel.spinner import Face, Spinner

SHEET = Path(__file__).with_name("pictures.toml")

FACE_DOWN, THE_PRINCE = Sprite("face_down", SHEET), Sprite(PRINCE, SHEET)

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
    name = _fish_of(face)
    return pointing(name, board, face) if bands else Sprite(name, SHEET, colour(face))


def _fish_of(face: str) -> str:
    """Each colour's Polochon has his own pattern, for children who cannot tell the colours."""
    return "polochon" if face == "red" else f"polochon_{face}"


def spinner_of(board: Board) -> Spinner:
    """Return the board's spinner."""

    def face(name: str) -> Face:
        picture = face_picture(board, name, bands=board.bands_known)
        return Face(name, FACES[name], face_colour(name), picture)

    faces = tuple(face(sector.face) for sector in board.spinner)
    return Spinner(board.name, faces, tuple(sector.weight for sector in board.spinner))


_PLACES = ((0, 0), (5, 0), (0, 4), (5, 4))
_FAUNA_LAPS = (("green", ALWAYS), ("yellow", DIP), ("white", SLOW))
"""When the bottom row is full of animals, the next ones start over it in another colour."""


class HandPicture(Struct, frozen=True):
    """A player's hand: a cross in their colour, a corner for each symbol, and their fauna."""

    turns: Turns
    player: str
    asking: int | None = None
    """The place that *Put it right* asks about. It blinks, mostly lit if the symbol is held."""

    def draw(self, size: int) -> Canvas:
        canvas, zoom = Canvas(size), size // 8
        if not zoom:
            return self._draw_small(canvas)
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
        _draw_fauna(canvas, self.turns.fauna[self.player])
        return canvas

    def _draw_small(self, canvas: Canvas) -> Canvas:
        """Draw one LED for each symbol, above a bar in the player's colour."""
        canvas.paint(canvas.block(0, 2, 5, 1), steady(faded(colour(self.player), 0.35)))
        for place, (symbol, held) in enumerate(self.turns.places(self.player)):
            paint = _symbol_lamp(self.turns, symbol, held=held)
            if place == self.asking:
                paint = blinking(
                    paint.colours[0] if held else colour("silver"), BLINK if held else BLIP
                )
            canvas.paint([place], paint)
        _draw_fauna(canvas, self.turns.fauna[self.player])
        return canvas

    def _draw_cross(self, canvas: Canvas, zoom: int) -> None:
        """Draw the player's cross. Monochrome shows the seat's number as bars."""
        shade = faded(colour(self.player), 0.35)  # Fainter than a symbol of the same colour.
        canvas.paint(canvas.block(3 * zoom, 0, 2 * zoom, 7 * zoom), steady(shade, NEVER))
        canvas.paint(canvas.block(0, 3 * zoom, 8 * zoom, zoom), steady(shade, NEVER))
        for bar in range(self.turns.players.index(self.player) + 1):
            place = canvas.block(3 * zoom, 2 * bar * zoom, 2 * zoom, zoom)
            canvas.paint(place, steady(shade))


class MermaidPicture(Struct, frozen=True):
    """The picture of a child's turn: her own mermaid, with her hand or the colour last spun."""

    player: str
    players: tuple[str, ...]
    hand: Turns | None = None
    spun: str | None = None

    def draw(self, size: int) -> Canvas:
        canvas, zoom = Sprite("her_mermaid", SHEET, colour(self.player)).draw(size), size // 8
        if not zoom:
            if self.spun:
                canvas.paint(canvas.block(3, 0, 2), steady(colour(self.spun)))
            return canvas
        for seat in range(self.players.index(self.player) + 1):  # Only monochrome shows these.
            canvas.paint(canvas.block(0, (6 - seat) * zoom, zoom), steady(0, BLINK))
        if self.spun:
            fish = Sprite(_fish_of(self.spun), SHEET).rows("tiny")
            canvas.stamp(fish, inks(colour(self.spun)), 5 * zoom, 0, zoom)
        if self.hand:
            for place, (symbol, held) in enumerate(self.hand.places(self.player)):
                lamp = _symbol_lamp(self.hand, symbol, held=held)
                canvas.paint(canvas.block(7 * zoom, 2 * place * zoom, zoom), lamp)
            _draw_fauna(canvas, self.hand.fauna[self.player])
        return canvas


def _symbol_lamp(turns: Turns, symbol: str, *, held: bool) -> Ink:
    shade = symbol_colour(turns.options.board, symbol)
    return steady(shade) if held else steady(faded(shade, 0.03), NEVER)


def _draw_fauna(canvas: Canvas, count: int) -> None:
    """Draw an LED for each animal, along the bottom row."""
    zoom = max(canvas.width // 8, 1)
    side = canvas.width // zoom
    for fauna in range(min(count, side * len(_FAUNA_LAPS))):
        name, mono = _FAUNA_LAPS[fauna // side]
        pixels = canvas.block(fauna % side * zoom, (side - 1) * zoom, zoom)
        canvas.paint(pixels, steady(colour(name), mono))


def legend(turns: Turns, *, has_a_ring: bool) -> Legend:
    """Return the picture that asks for a report: the mover's mermaid, between the four bars."""
    inside: Picture = Sprite("in_the_legend", SHEET, colour(turns.mover))
    if turns.face and not has_a_ring:  # The colour spun must stay in sight.
        inside = Alternating(inside, Sprite("fish_in_the_legend", SHEET, face_colour(turns.face)))
    corners = tuple(range(turns.players.index(turns.mover) + 1))
    return Legend(inside, tuple(BUTTON_COLOURS), corners)
