"""Encodes a moment as the JSON that the page draws. It sees only views, so it holds no secret."""

import re
import secrets
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import asdict

from companion.engine.scenes import SceneOptions
from companion.outputs.audio.sounds import TUNES
from companion.table.menu.page import GROWN_UPS
from companion.view.digits import Initial, Number
from companion.view.ink import for_screen
from companion.view.legend import Alternating, Dots
from companion.view.model import Grid, Hand, Option, Piece, Prompt, Tile
from companion.view.moment import Cue, Moment, Seat, Sentence
from companion.view.picture import Picture
from companion.view.sprite import Sprite
from companion.web.http import sendable
from companion.wheel.spinner import Spinner, Spinning
from companion.words.message import Message
from companion.words.translator import Translator

_DRAWINGS = Path(__file__).with_name("drawings.svg")
T = TypeVar("T")
Parts = Mapping[str, bytes]
"""The members of one JSON object, each already encoded, by name."""


class StateEncoder:
    """Encodes moments part by part, and remembers the parts that have not changed."""

    def __init__(self, translate: Translator) -> None:
        self._translate = translate
        self._run = secrets.token_hex(4)
        self._sources: dict[str, object] = {}
        self._parts: dict[str, bytes] = {}
        self._cue: Cue | None = None
        self._cues = 0

    def prompt_key(self, moment: Moment) -> str | None:
        """Return the JSON's "opening": the prompt's id, made unique across restarts."""
        return None if moment.prompt_id is None else f"{self._run}-{moment.prompt_id}"

    def parts(self, moment: Moment, spoken: tuple[Sentence, ...]) -> Parts:
        """Return every part. Only what has changed is encoded again."""
        view, status, wheel = moment.view, moment.status, moment.view.wheel
        if self._sources.get("language") != self._translate.language:
            self._parts.clear()
        self._put("language", self._translate.language)
        self._put("run", self._run)
        self._put("opening", self.prompt_key(moment))
        self._put("screen", status.screen)
        self._put("cursor", moment.cursor)
        self._put("turn", view.turn, self._text)
        self._put("task", view.task, self._text)
        self._put("news", view.news, self._text)
        self._put("prompt", view.prompt, self._prompt)
        self._put("grid", view.grid, self._grid)
        self._put("hands", view.hands, self._hands)
        self._put("sectors", wheel.sectors if wheel else None, self.pieces)
        self._put("needle", wheel and wheel.needle)
        self._put("turning", bool(wheel and wheel.turning))
        self._put("spunBy", wheel.spun_by if wheel else None, self._piece)
        self._put("picture", _picture_to_show(moment), describe_picture)
        self._put("examples", view.examples, self._options)
        self._put("checking", view.undo_arrow is not None)
        self._put("lesson", status.lesson)
        self._put("children", tuple(status.children))
        self._put("seats", status.seats, self._seats)
        self._put("refusedAt", moment.refused_at)
        self._put("refusal", moment.refusal)
        self._put("story", status.story, self._lines)
        self._put("warning", status.warning, self._text)
        self._put("muted", status.muted)
        self._put("canUndo", status.can_undo)
        self._put("canCorrect", status.can_correct)
        self._put("undoIsAPeek", status.undo_is_a_peek)
        notes = TUNES[moment.cue.sound] if moment.cue.sound else ()
        # The number tells a new sound from an equal old one.
        self._cue, self._cues = moment.cue, self._cues + (moment.cue is not self._cue)
        self._put("sound", {"number": self._cues, "notes": notes})
        self._put("speech", spoken, self._sentences)
        return dict(self._parts)

    def _put(
        self, name: str, source: T | None, describe: Callable[[T], object] | None = None
    ) -> None:
        if name in self._parts and self._sources[name] == source:
            return
        value = describe(source) if describe and source is not None else source
        self._parts[name] = msgspec.json.encode({name: value})[1:-1]
        self._sources[name] = source

    def _sentences(self, sentences: tuple[Sentence, ...]) -> object:
        return [
            {"number": each.number, "text": sendable(self._translate.spoken(each.message))}
            for each in sentences
        ]

    def _text(self, message: Message) -> str:
        return sendable(self._translate(message))

    def _lines(self, messages: tuple[Message, ...]) -> list[str]:
        return [self._text(message) for message in messages]

    def pieces(self, pieces: tuple[Piece, ...]) -> list[object]:
        """Return the JSON of some pieces."""
        return [self._piece(piece) for piece in pieces]

    def _piece(self, piece: Piece) -> object:
        """The page shows its own picture, or else its named drawing, or else its glyph."""
        known = any(piece.drawing in names for names in symbols().values())
        return {
            "drawing": piece.drawing,
            "picture": piece.picture and describe_picture(piece.picture),
            "glyph": None if known else piece.glyph,
            "label": self._text(piece.label),
            "colour": None if piece.colour is None else _paint(piece.colour),
            "count": piece.count,
        }

    def _tile(self, tile: Tile) -> object:
        return {"cell": tile.cell, "pieces": self.pieces(tile.pieces), "marked": tile.marked}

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
                "pieces": self.pieces(hand.pieces),
                "active": hand.active,
            }
            for hand in hands
        ]

    def _seats(self, seats: tuple[Seat, ...]) -> object:
        return [asdict(seat) | {"label": self._text(seat.label)} for seat in seats]

    def _prompt(self, prompt: Prompt) -> object:
        return {
            "ask": prompt.ask,
            "options": self._options(prompt.options),
            "style": prompt.style,
        }

    def _options(self, options: tuple[Option, ...]) -> list[object]:
        return [self._option(each) for each in options]

    def _option(self, option: Option) -> object:
        picture = None if option.about else option.picture
        return {
            "name": option.name,
            "label": self._text(option.label),
            "place": option.place,
            "picture": picture and describe_picture(picture),
            "about": option.about and self._piece(option.about),
            "values": [self._value(each, pictured=not option.about) for each in option.values],
            "current": option.current,
            "arrow": option.arrow,
            "needsHold": option.needs_hold and option.name != GROWN_UPS,  # It changes nothing.
            "hidden": option.hidden,
        }

    def _value(self, value: Option, *, pictured: bool) -> object:
        picture = describe_picture(value.picture) if pictured and value.picture else None
        label = self._text(value.label)
        return {"name": value.name, "label": label, "place": value.place, "picture": picture}


def _picture_to_show(moment: Moment) -> Picture | None:
    """Outside a lesson, all but sprites are the board or a hand, which the page draws itself."""
    view, in_a_lesson = moment.view, moment.status.lesson is not None
    picture = view.picture.first if isinstance(view.picture, Alternating) else view.picture
    if in_a_lesson:
        return None if view.grid or view.examples else picture
    return picture if isinstance(picture, Sprite) else None


def describe_spinner(spinner: Spinner, translate: Translator) -> object:
    """Return a spinner's sectors, as a game's page gets them."""
    _, wheel = Spinning(spinner, SceneOptions(names={})).at_rest(None, 0)
    return StateEncoder(translate).pieces(wheel.sectors)


def describe_picture(picture: Picture) -> object:
    """Return a picture's number or letter, or the drawing of its name, or else its pixels."""
    match picture:
        case Number(sign, shade) | Dots(sign, shade):
            return {"glyph": str(sign), "colour": _paint(shade)}
        case Initial(name, shade):
            return {"glyph": sendable(name[:1].upper()), "colour": _paint(shade)}
    if isinstance(picture, Sprite) and _has_a_drawing(picture):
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


def drawing_sheets() -> list[Path]:
    """Return the SVG files whose symbols pieces and pictures name: ours, and each game's."""
    return [_DRAWINGS, *sorted(_DRAWINGS.parents[1].glob("games/*/drawings.svg"))]


@cache
def symbols() -> dict[Path, list[str]]:
    """Return the names of the symbols in each sheet."""
    texts = {sheet: sheet.read_text(encoding="utf-8") for sheet in drawing_sheets()}
    return {sheet: re.findall(r'<symbol id="([^"]+)"', text) for sheet, text in texts.items()}


def _has_a_drawing(sprite: Sprite) -> bool:
    """Another game's drawing of the same name does not count."""
    shared = sprite.sheet.parent == _DRAWINGS.parents[1] / "view"
    sheet = _DRAWINGS if shared else sprite.sheet.with_name(_DRAWINGS.name)
    return sprite.name in symbols().get(sheet, ())
