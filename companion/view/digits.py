"""Numbers and initials on the matrix."""

from msgspec import Struct

from companion.view.ink import steady
from companion.view.picture import Canvas

_HEIGHT = 5
_FONT = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "|": "# # # # #",
    " ": ".. .. .. .. ..",
    ".": ". . . . #",
    ":": ". # . # .",
}
_LETTERS = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "..## ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##.. #..#. #..#. #.##. .##.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "##### ...#. ..#.. .#... #####",
    "?": "### ..# .#. ... .#.",
}


def writing(text: str) -> list[str]:
    """Return five rows that spell `text`, with `#` for a lit pixel. Unknown signs are skipped."""
    glyphs = [_FONT[letter].split() for letter in text if letter in _FONT]
    return [".".join(glyph[row] for glyph in glyphs) for row in range(_HEIGHT)]


class Number(Struct, frozen=True):
    """As large as fits. One with too many digits shows as the largest that does fit."""

    value: int
    colour: int
    bar: int | None = None
    """The colour of a line above it, where there is room."""

    def draw(self, size: int) -> Canvas:
        canvas, zoom = Canvas(size), max(size // 8, 1)
        text = str(min(self.value, 99 if size >= 8 else 19))
        rows = writing("|" + text[1:] if size < 8 and text[1:] else text)
        side = size // zoom
        left, top = (side - len(rows[0]) + 1) // 2, (side - _HEIGHT + 1) // 2
        canvas.stamp(rows, {"#": steady(self.colour)}, left * zoom, top * zoom, zoom)
        if self.bar is not None and top:
            canvas.paint(canvas.block(0, 0, size, zoom), steady(self.bar))
        return canvas


class Initial(Struct, frozen=True):
    """The first letter of a name, which a child knows before she can read."""

    name: str
    colour: int

    def draw(self, size: int) -> Canvas:
        from anyascii import anyascii

        letter = next((each for each in anyascii(self.name).upper() if each in _LETTERS), "?")
        canvas, zoom, rows = Canvas(size), max(size // 8, 1), _LETTERS[letter].split()
        left, top = ((size // zoom - length + 1) // 2 for length in (len(rows[0]), _HEIGHT))
        canvas.stamp(rows, {"#": steady(self.colour)}, left * zoom, top * zoom, zoom)
        return canvas


class Ticker(Struct, frozen=True):
    """A line of digits, of which the matrix shows the part from column `first`."""

    text: str
    first: int
    colour: int

    def draw(self, size: int) -> Canvas:
        canvas, zoom = Canvas(size), max(size // 8, 1)
        side = size // zoom
        rows = [row[self.first : self.first + side] for row in writing(self.text)]
        canvas.stamp(rows, {"#": steady(self.colour)}, 0, (side - _HEIGHT) // 2 * zoom, zoom)
        return canvas
