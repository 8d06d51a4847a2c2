"""A PDF to draw on: shapes, text, pixel pictures and fonts, over fpdf2."""

import subprocess
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Literal, TypedDict, Unpack, cast

from fontTools.ttLib import TTLibError  # type: ignore[import-untyped]
from fpdf import FPDF
from fpdf.errors import FPDFException

from companion.printing import palette
from companion.printing.area import BODY_HEIGHT, BODY_WIDTH, PAPERS, Area, Point, around, polar
from companion.printing.palette import GREY, INK, NIGHT, SEA, WAVE, WHITE
from companion.view.picture import Picture
from companion.words.message import Value, say
from companion.words.translator import Translator

Face = Literal["plain", "bold", "title"]
Align = Literal["L", "C", "R"]

_FILES: dict[Face, tuple[str, str]] = {
    "plain": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "bold": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
    "title": ("font_fredoka_one", "FredokaOne-Regular.ttf"),
}
_SCRIPTS_TO_SHAPE = (range(0x0590, 0x10A0), range(0x1780, 0x18B0))
"""Scripts that need text shaping, which we cannot draw: Hebrew to Myanmar, Khmer, Mongolian."""
_HEADING, _FOOT, RULER_HEIGHT = 18.0, 6.0, 12.0
_LINE_HEIGHT = 1.22 * 25.4 / 72
"""Millimetres from one line of text to the next, for each point of its size."""


class Pen(TypedDict, total=False):
    """How a shape is drawn: its fill colour, and its outline's colour and width."""

    fill: int
    line: int
    weight: float


class Paper:
    """A PDF being drawn. Lengths are in millimetres, and text sizes in points."""

    def __init__(self, size: str, translate: Translator) -> None:
        self.translate = translate
        self.pdf = pdf = FPDF(format=PAPERS[size])
        self.lacking: set[str] = set()
        """The letters that no font could draw."""
        self._fallbacks = ["plain"]
        for face, (package, name) in _FILES.items():
            pdf.add_font(face, fname=str(files(package) / "files" / name))
        pdf.set_fallback_fonts(self._fallbacks)
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # Or a symbol named {nb} would turn into the number of pages.
        pdf.c_margin = 0
        pdf.set_title("Tabletop Companion")
        pdf.set_lang(translate.language)

    def to_bytes(self) -> bytes:
        """Finish the PDF and return it."""
        return bytes(self.pdf.output())

    def page(self, title: Value, note: Value) -> Area:
        """Start a page, and return the space under its heading."""
        pdf = self.pdf
        pdf.add_page()
        pdf.start_section(self.translate(title))
        whole = around((pdf.w / 2, pdf.h / 2), BODY_WIDTH, _HEADING + BODY_HEIGHT + _FOOT)
        heading, rest = whole.cut_top(_HEADING)
        body, foot = rest.cut_top(BODY_HEIGHT, gap=2)
        title_box, note_box = heading.cut_top(8, gap=0.5)
        self.label(title, title_box, 19, face="title", colour=SEA, align="L")
        self.paragraph(note, note_box.cut_top(8.5)[0], 9.5)
        notice = say("Tabletop Companion is not affiliated with the games' publishers.")
        self.label(notice, foot, 7, colour=GREY, align="L")
        self.label(pdf.page, foot, 7, colour=GREY, align="R")
        return body

    def section(self, title: Value, box: Area) -> Area:
        """Draw a section's heading, and return the space under it."""
        heading, rest = box.cut_top(6, gap=2)
        self.label(title, heading, 12.5, face="title", colour=SEA, align="L")
        self.line((box.x, heading.bottom), (box.right, heading.bottom), colour=WAVE)
        return rest

    def label(
        self,
        text: Value,
        box: Area,
        size: float,
        *,
        face: Face = "plain",
        colour: int = INK,
        align: Align = "C",
    ) -> None:
        """Write one line, smaller if the box is too narrow for it."""
        words = self._prepare(text, size, face, colour)
        if (width := self.pdf.get_string_width(words)) > box.width:
            self.pdf.set_font_size(size * box.width / width)
        self.pdf.set_xy(box.x, box.y)
        self.pdf.cell(box.width, box.height, words, align=align)

    def paragraph(
        self, text: Value, box: Area, size: float, *, align: Align = "L", middle: bool = False
    ) -> None:
        """Write wrapped text, smaller if the box is too low for it."""
        size = self.size_to_fit([text], box, size)
        spare = box.height - self._height_of(text, box.width, size)
        words = self._prepare(text, size, "plain", INK)
        self.pdf.set_xy(box.x, box.y + spare / 2 * middle)
        self.pdf.multi_cell(box.width, size * _LINE_HEIGHT, words, align=align)

    def steps(self, texts: Sequence[Value], box: Area) -> None:
        """Write a numbered list that fills the box from the top."""
        size = 11.5
        while sum(self._height_of(text, box.width - 7, size) + 2 for text in texts) > box.height:
            size *= 0.96
        for number, text in enumerate(texts, start=1):
            row, box = box.cut_top(self._height_of(text, box.width - 7, size), gap=2)
            self.label(number, Area(row.x, row.y, 4, 5), size, face="title", colour=SEA)
            self.paragraph(text, row.cut_left(7)[1], size)

    def ruler(self, box: Area) -> Area:
        """Draw a 100 mm ruler at the foot of the box, and return the space above it."""
        above, foot = box.cut_top(box.height - RULER_HEIGHT)
        x, y = foot.x, foot.bottom - 2
        self.line((x, y), (x + 100, y))
        for tick in range(101):
            height = 1.5 + (tick % 5 == 0) + 2 * (tick % 10 == 0)
            self.line((x + tick, y), (x + tick, y - height), weight=0.15)
        advice = say(
            "This ruler must measure {length} mm. If not, print again at 100%.", length=100
        )
        self.paragraph(advice, foot.cut_left(105)[1].cut_top(4)[1], 9, middle=True)
        return above

    def size_to_fit(self, texts: Sequence[Value], box: Area, size: float) -> float:
        """Return the largest size, up to `size`, at which each of the texts fits the box."""
        while any(self._height_of(text, box.width, size) > box.height + 0.01 for text in texts):
            size *= 0.96
        return size

    def _height_of(self, text: Value, width: float, size: float) -> float:
        words, line = self._prepare(text, size, "plain", INK), size * _LINE_HEIGHT
        height = self.pdf.multi_cell(width, line, words, align="L", dry_run=True, output="HEIGHT")
        return cast(float, height)

    def rectangle(self, box: Area, *, radius: float = 0, **pen: Unpack[Pen]) -> None:
        """Draw a rectangle, with its corners rounded to `radius`."""
        self.pdf.rect(*box, style=self._pen(**pen), round_corners=radius > 0, corner_radius=radius)

    def circle(self, centre: Point, diameter: float, **pen: Unpack[Pen]) -> None:
        """Draw a circle."""
        self.pdf.ellipse(*around(centre, diameter), style=self._pen(**pen))

    def polygon(self, points: Sequence[Point], **pen: Unpack[Pen]) -> None:
        """Draw a closed shape."""
        self.pdf.polygon(points, style=self._pen(**pen))

    def line(self, *points: Point, colour: int = INK, weight: float = 0.25) -> None:
        """Draw a line through the points."""
        self.pdf.polyline(points, style=self._pen(line=colour, weight=weight))

    def fold(self, start: Point, end: Point) -> None:
        """Draw a dashed line to fold along."""
        self.line(start, end, colour=WHITE, weight=0.4)
        with self.dashed():
            self.line(start, end)

    def cross(self, centre: Point) -> None:
        """Mark where to drill."""
        for turns in (0, 0.25):
            self.line(polar(centre, -1.5, turns), polar(centre, 1.5, turns))

    def arrow(self, centre: Point, size: float, turns: float, colour: int) -> None:
        """Draw a triangle that points `turns` clockwise from the top."""
        base = polar(centre, -size * 0.36, turns)
        corners = [polar(base, size / 2, turns + side) for side in (-0.25, 0.25)]
        self.polygon([*corners, polar(centre, size * 0.44, turns)], fill=colour)

    def sprite(self, sprite: Picture, box: Area, *, colour: int | None = None) -> None:
        """Draw a pixel picture. With a `colour`, draw the silhouette of a monochrome matrix."""
        for ink, pixel in zip(sprite.draw(8).inks, box.grid(8, 8), strict=True):
            if light := (ink.colours if colour is None else ink.mono)[0]:
                # Pixels overlap a little, or viewers draw a hairline between them.
                self.rectangle(pixel.inset(-0.03), fill=colour or palette.as_ink(light))

    def badge(self, sprite: Picture | None, box: Area) -> None:
        """Draw a pixel picture on the dark background that it was designed for."""
        assert sprite
        self.rectangle(box, fill=NIGHT, radius=box.width * 0.14)
        self.sprite(sprite, box.inset(box.width * 0.13))

    @contextmanager
    def dashed(self) -> Iterator[None]:
        """Dash the lines drawn inside the `with` block."""
        self.pdf.set_dash_pattern(dash=1.4, gap=1)
        yield
        self.pdf.set_dash_pattern()

    def turned(self, centre: Point, turns: float) -> AbstractContextManager[None]:
        """Rotate what is drawn inside the `with` block clockwise around `centre`."""
        return self.pdf.rotation(-360 * turns, *centre)

    def _prepare(self, text: Value, size: float, face: Face, colour: int) -> str:
        """Select the font. Return the text, with a ? for each letter that cannot be drawn."""
        words = unicodedata.normalize("NFC", self.translate(text))
        self.lacking.update([letter for letter in dict.fromkeys(words) if not self._draws(letter)])
        self.pdf.set_font(face, size=size)
        self.pdf.set_text_color(*colour.to_bytes(3))
        return "".join("?" if letter in self.lacking else letter for letter in words)

    def _draws(self, letter: str) -> bool:
        """Return whether a font has the letter, adding one of the system's fonts if needed."""
        if letter in self.lacking or _needs_shaping(letter):
            return False
        if not self.pdf.get_fallback_font(letter) and (path := system_font(letter)):
            with suppress(OSError, ValueError, NotImplementedError, FPDFException, TTLibError):
                self.pdf.add_font(name := f"borrowed{len(self._fallbacks)}", fname=path)
                self._fallbacks.append(name)
                self.pdf.set_fallback_fonts(self._fallbacks)
        return bool(self.pdf.get_fallback_font(letter))

    def _pen(self, fill: int | None = None, line: int | None = None, weight: float = 0.25) -> str:
        if fill is not None:
            self.pdf.set_fill_color(*fill.to_bytes(3))
        if line is not None:
            self.pdf.set_draw_color(*line.to_bytes(3))
            self.pdf.set_line_width(weight)
        return "D" * (line is not None) + "F" * (fill is not None)


def system_font(letter: str) -> Path | None:
    """Return a plain outline font that has the letter, if fontconfig knows of one."""
    pattern = f":charset={ord(letter):x}:outline=true:color=false:slant=0"
    command = ["fc-list", "--format", "%{file}\n", pattern]
    try:
        listing = subprocess.run(command, capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    paths = [Path(line) for line in listing.decode(errors="surrogateescape").splitlines()]
    usable = (path for path in paths if path.suffix in (".ttf", ".otf", ".ttc"))
    # The shortest name is a family's regular face.
    return min(usable, key=lambda path: (len(path.name), path), default=None)


def _needs_shaping(letter: str) -> bool:
    right_to_left = unicodedata.bidirectional(letter) in ("R", "AL")
    return right_to_left or any(ord(letter) in script for script in _SCRIPTS_TO_SHAPE)
