"""The picture of a face that was given none: its number, its first letters, or its colour."""

from companion.config.toml.spellings import folded
from companion.view.digits import writing
from companion.view.own_sprite import OwnSprite
from companion.view.sprite import SHADED_TINT, TINT

_LETTERS = {
    "a": ".#. #.# ### #.# #.#",
    "b": "##. #.# ##. #.# ##.",
    "c": ".## #.. #.. #.. .##",
    "d": "##. #.# #.# #.# ##.",
    "e": "### #.. ##. #.. ###",
    "f": "### #.. ##. #.. #..",
    "g": ".## #.. #.# #.# .##",
    "h": "#.# #.# ### #.# #.#",
    "i": "### .#. .#. .#. ###",
    "j": "..# ..# ..# #.# .#.",
    "k": "#.# #.# ##. #.# #.#",
    "l": "#.. #.. #.. #.. ###",
    "m": "#...# ##.## #.#.# #...# #...#",
    "n": "#..# ##.# #.## #..# #..#",
    "o": ".#. #.# #.# #.# .#.",
    "p": "##. #.# ##. #.. #..",
    "q": ".#. #.# #.# ##. .##",
    "r": "##. #.# ##. #.# #.#",
    "s": ".## #.. .#. ..# ##.",
    "t": "### .#. .#. .#. .#.",
    "u": "#.# #.# #.# #.# ###",
    "v": "#.# #.# #.# #.# .#.",
    "w": "#...# #...# #.#.# ##.## #...#",
    "x": "#.# #.# .#. #.# #.#",
    "y": "#.# #.# .#. .#. .#.",
    "z": "### ..# .#. #.. ###",
    "+": "... .#. ### .#. ...",
    "-": ".. .. ## .. ..",
    "?": "##. ..# .#. ... .#.",
    "!": "# # # . #",
}
_DISCS = {
    8: "..####.. .######. ######## ######## ######## ######## .######. ..####..",
    5: ".###. ##### ##### ##### .###.",
}


def lettered(name: str, tint: int) -> OwnSprite:
    """Return a picture of the name's number or first letters, or a disc if they do not fit."""

    def rows(side: int) -> tuple[str, ...]:
        written = _written(name, side) or _DISCS[side].split()
        return tuple(row.replace("#", TINT) for row in written)

    return OwnSprite(tint=tint, large=rows(8), small=rows(5))


def disc(name: str, tint: int) -> OwnSprite:
    """Return the picture of a face that is a colour. Monochrome shows its initial instead."""

    def rows(side: int) -> tuple[str, ...]:
        pairs = zip(_written(name[0], side), _DISCS[side].split(), strict=True)
        return tuple("".join(map(_on_a_disc, letter, ground)) for letter, ground in pairs)

    return OwnSprite(tint=tint, large=rows(8), small=rows(5))


def _on_a_disc(letter: str, ground: str) -> str:
    return TINT if letter == "#" else SHADED_TINT if ground == "#" else "."


def _written(name: str, side: int) -> list[str]:
    """Return the rows that spell a name, or none. Words are cut to fit, but never numbers."""
    text = folded(name.replace("×", "x"))
    first_word = text.partition(" ")[0]
    narrow = first_word.replace("1", "|")
    wordings = (text[:2].strip(), text[:1]) if text[:2].strip().isalpha() else (first_word, narrow)
    for wording in filter(None, wordings):
        glyphs = [_LETTERS[each].split() if each in _LETTERS else writing(each) for each in wording]
        rows = [".".join(parts) for parts in zip(*glyphs, strict=True)]
        if all(glyph[0] for glyph in glyphs) and len(rows[0]) <= side:
            above = (side - len(rows) + 1) // 2
            rows = [""] * above + rows + [""] * (side - len(rows) - above)
            return [row.center(side, ".") for row in rows]
    return []
