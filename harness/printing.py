"""Runs `companion print`, and reads back what a printer would put on each page."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from click.testing import CliRunner
from pypdf import PdfReader, Transformation

from companion.cli.main import main
from companion.config.schema import Settings
from companion.games.board_files import find_file
from companion.games.kit import printouts
from companion.games.sirene import board_file
from companion.printing.parts import Parts
from companion.words.translator import Translator

MILLIMETRE = 72 / 25.4
LAGOON = (Path(board_file.__file__).parent / "boards" / "lagoon.toml").read_text(encoding="utf-8")


def run(folder, *arguments, settings=""):
    config = folder / "settings.toml"
    config.write_text(settings, encoding="utf-8")
    arguments = ["print", "--config", str(config), "--lang", "en", *map(str, arguments)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def printed(folder, *arguments, settings=""):
    result = run(folder, *arguments, folder / "kit.pdf", settings=settings)
    assert result.exit_code == 0, result.output
    return Kit(folder / "kit.pdf")


def game_pages(board, paper="a4"):
    """Only a board file's board and pieces, which take a third of the time of a whole kit."""
    game = printouts(find_file(str(board)), Parts.of(Settings()))[0]
    board.with_suffix(".pdf").write_bytes(game.pdf(paper, Translator("en")))
    return Kit(board.with_suffix(".pdf"))


def own_board(folder, *changes, rows=None):
    """The lagoon's file, with some text replaced. With `rows`, fauna fills the spare bubbles."""
    text = LAGOON
    if rows:
        before, _, after = text.split('"""')
        bubbles = sum(mark in "o*" for mark in "".join(rows))
        text = '"""'.join((before, "\n".join(rows), after))
        text = text.replace("fauna = 23", f"fauna = {bubbles - 22}")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (folder / "own.toml").write_text(text, encoding="utf-8")
    return folder / "own.toml"


class Shape(NamedTuple):
    """The box round a path, in millimetres from the page's top left."""

    x: float
    y: float
    width: float
    height: float
    fill: int | None
    dashed: bool
    points: tuple[tuple[float, float], ...]

    @property
    def centre(self):
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point):
        return 0 < point[0] - self.x < self.width and 0 < point[1] - self.y < self.height


class Word(NamedTuple):
    text: str
    start: tuple[float, float]
    size: float


class Page:
    def __init__(self, page):
        self._page = page
        self.size = tuple(float(side) / MILLIMETRE for side in page.mediabox.upper_right)

    @cached_property
    def words(self):
        """Each run of text, with the left end of its baseline."""
        found = []

        def note(text, matrix, text_matrix, font, size):
            if text.strip():
                start = self._place(Transformation(matrix), text_matrix[4:])
                found.append(Word(text.strip(), start, size))

        self._page.extract_text(visitor_text=note)
        return found

    @cached_property
    def text(self):
        return " ".join(" ".join(word.text for word in self.words).split())

    @cached_property
    def shapes(self):
        found, points, saved = [], [], []
        turn, fill, dashed = Transformation(), 0, False
        for operands, operator in self._page.get_contents().operations:
            match operator.decode():
                case "q":
                    saved.append((turn, fill, dashed))
                case "Q":
                    turn, fill, dashed = saved.pop()
                case "cm":
                    turn = Transformation(tuple(map(float, operands))).transform(turn)
                case "rg" | "g":
                    fill = int.from_bytes(bytes(round(255 * part) for part in (operands * 3)[:3]))
                case "d":
                    dashed = bool(operands[0])
                case "m" | "l" | "c":
                    points.append(self._place(turn, operands[-2:]))
                case "re":
                    x, y, width, height = operands
                    points += [self._place(turn, at) for at in ((x, y), (x + width, y + height))]
                case "S" | "f" | "B" as paint:
                    xs, ys = zip(*points, strict=True)
                    box = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
                    found.append(Shape(*box, None if paint == "S" else fill, dashed, tuple(points)))
                    points = []
        return found

    def squares(self, side):
        """Circles too."""
        return self.sized(side, side)

    def sized(self, width, height):
        return [s for s in self.shapes if abs(s.width - width) + abs(s.height - height) < 0.05]

    def _place(self, turn, point):
        x, y = turn.apply_on(tuple(map(float, point)))
        return x / MILLIMETRE, self.size[1] - y / MILLIMETRE


class Kit:
    def __init__(self, path):
        self.path = path
        reader = PdfReader(path, strict=True)
        self.pages = [Page(page) for page in reader.pages]
        self.titles = [entry.title for entry in reader.outline]

    def titled(self, start):
        pages = zip(self.titles, self.pages, strict=True)
        return [page for title, page in pages if title.startswith(start)]
