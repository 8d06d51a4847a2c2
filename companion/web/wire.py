"""Puts a moment into the JSON that the page draws. It sees only views, so it has no secret."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from companion.outputs.tunes import TUNES
from companion.view.ink import for_screen
from companion.view.model import Grid, Hand, Option, Piece, Prompt, Tile
from companion.view.moment import Cue, Moment
from companion.view.picture import Picture
from companion.view.sprite import Sprite
from companion.web import drawings
from companion.web.exchange import sendable
from companion.words.message import Message
from companion.words.translator import Translator

Parts = Mapping[str, bytes]
"""The members of one JSON object, each already encoded, by name."""


class Wire:
    def __init__(self, translate: Translator) -> None:
        self._translate = translate
        self._run = secrets.token_hex(4)
        self._sources: dict[str, object] = {}
        self._parts: dict[str, bytes] = {}
        self._cues: dict[str, tuple[int, Cue | None]] = {"sound": (0, None), "speech": (0, None)}

    def opening(self, moment: Moment) -> str | None:
        """The table counts openings from the start of each run, so ours name the run too."""
        return None if moment.prompt_id is None else f"{self._run}-{moment.prompt_id}"

    def parts(self, moment: Moment, spoken: Cue) -> Parts:
        """Only what has changed is encoded again: for a cursor move, a few bytes."""
        view, status, wheel = moment.view, moment.status, moment.view.wheel
        if self._sources.get("language") != self._translate.language:
            self._parts.clear()
        self._put("language", self._translate.language)
        self._put("run", self._run)
        self._put("opening", self.opening(moment))
        self._put("cursor", moment.cursor)
        self._put("turn", view.turn, self._text)
        self._put("task", view.task, self._text)
        self._put("news", view.news, self._text)
        self._put("prompt", view.prompt, self._prompt)
        self._put("grid", view.grid, self._grid)
        self._put("hands", view.hands, self._hands)
        self._put("sectors", wheel and wheel.sectors, self._pieces)
        self._put("needle", wheel and wheel.needle)
        # Any other picture is the board or a hand again, which the page draws better itself.
        sprite = view.picture if isinstance(view.picture, Sprite) else None
        self._put("picture", sprite, describe_picture)
        self._put("story", status.story, self._lines)
        self._put("warning", status.warning, self._text)
        self._put("muted", status.muted)
        self._put("canUndo", status.can_undo)
        self._put("canCorrect", status.can_correct)
        self._put("undoIsAPeek", status.undo_is_a_peek)
        notes = TUNES[moment.cue.sound] if moment.cue.sound else ()
        self._put("sound", {"number": self._number("sound", moment.cue), "notes": notes})
        lines = self._lines(spoken.speech)
        self._put("speech", {"number": self._number("speech", spoken), "lines": lines})
        return dict(self._parts)

    def _put(self, name: str, source: Any, describe: Callable[[Any], object] | None = None) -> None:
        if name in self._parts and self._sources[name] == source:
            return
        value = describe(source) if describe and source is not None else source
        self._parts[name] = msgspec.json.encode({name: value})[1:-1]
        self._sources[name] = source

    def _number(self, kind: str, cue: Cue) -> int:
        """Tells the page a new cue from an equal one that it has played."""
        number, last = self._cues[kind]
        self._cues[kind] = number + (cue is not last), cue
        return self._cues[kind][0]

    def _text(self, message: Message) -> str:
        return sendable(self._translate(message))

    def _lines(self, messages: tuple[Message, ...]) -> list[str]:
        return [self._text(message) for message in messages]

    def _pieces(self, pieces: tuple[Piece, ...]) -> list[object]:
        return [self._piece(piece) for piece in pieces]

    def _piece(self, piece: Piece) -> object:
        """It looks like its own picture, or else the drawing that it names, or else its glyph."""
        known = piece.drawing in drawings.every_name()
        return {
            "drawing": piece.drawing,
            "picture": piece.picture and describe_picture(piece.picture),
            "glyph": None if known else piece.glyph,
            "label": self._text(piece.label),
            "colour": None if piece.colour is None else _paint(piece.colour),
            "count": piece.count,
        }

    def _tile(self, tile: Tile) -> object:
        return {"cell": tile.cell, "pieces": self._pieces(tile.pieces), "marked": tile.marked}

    def _grid(self, grid: Grid) -> object:
        return {
            "rows": [[self._tile(tile) for tile in row] for row in grid.rows],
            "edges": {side: _paint(colour) for side, colour in grid.edges},
        }

    def _hands(self, hands: tuple[Hand, ...]) -> object:
        return [
            {
                "player": self._text(hand.player),
                "colour": _paint(hand.colour),
                "score": hand.score,
                "pieces": self._pieces(hand.pieces),
                "active": hand.active,
            }
            for hand in hands
        ]

    def _prompt(self, prompt: Prompt) -> object:
        return {
            "ask": prompt.ask,
            "options": [self._option(each) for each in prompt.options],
            "needsNoCalm": prompt.tap_answers,
            "arrowsAnswer": prompt.arrows_answer,
            "onTheBox": prompt.on_the_box,
        }

    def _option(self, option: Option) -> object:
        picture = None if option.about else option.picture
        return {
            "name": option.name,
            "label": self._text(option.label),
            "place": option.place,
            "picture": picture and describe_picture(picture),
            "then": option.then,
            "about": option.about and self._piece(option.about),
            "values": [
                {"name": value.name, "label": self._text(value.label), "place": value.place}
                for value in option.values
            ],
            "current": option.current,
            "arrow": option.arrow,
            "needsHold": option.needs_hold,
        }


def describe_picture(picture: Picture) -> object:
    """The drawing that has the picture's name, or failing that its pixels."""
    if isinstance(picture, Sprite) and picture.name in drawings.beside(picture.sheet):
        return {
            "drawing": picture.name,
            "colour": _paint(picture.tint),
            "facing": picture.facing,
            "width": picture.width,
        }
    canvas = picture.draw(8)
    colours = (max(ink.colours) for ink in canvas.inks)
    pixels = [f"#{bytes(for_screen(colour)).hex()}" if colour else None for colour in colours]
    return {"columns": canvas.width, "pixels": pixels}


def _paint(colour: int) -> str:
    """An LED's colour, toned down: on a screen, pure primaries glare, and green most of all."""
    red, green, blue = for_screen(colour)
    glare = max(0, green - max(red, blue // 2)) // 6
    return "#" + bytes(64 + channel * 3 // 4 for channel in (red, green - glare, blue)).hex()
