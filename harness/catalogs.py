"""Reads the messages in the source, and their translations in the French catalogs."""

import ast
from pathlib import Path

from babel.messages.pofile import read_po

from companion.web.page import FIELD

SOURCE = Path(__file__).parents[1] / "companion"
CORE = SOURCE / "words"
FOLDERS = (CORE, *sorted(path.parent for path in SOURCE.glob("games/*/__init__.py")))


def folder_of(path):
    """The folder of the catalog that translates a source file."""
    return next((folder for folder in FOLDERS if path.is_relative_to(folder)), CORE)


def said_in(path):
    """The messages in one file. Babel's extractor would miss a `say` inside a method `say`."""
    if path.suffix == ".html":
        return [field["text"] for field in FIELD.finditer(path.read_text()) if field["text"]]
    nodes = ast.walk(ast.parse(path.read_text()))
    calls = [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "say"]
    calls.sort(key=lambda call: (call.lineno, call.col_offset))
    return [ast.literal_eval(call.args[0]) for call in calls]


def templates(folder):
    """The messages that belong in a folder's catalog, in the order of the source."""
    sources = sorted([*SOURCE.rglob("*.py"), *SOURCE.rglob("*.html")])
    paths = (path for path in sources if folder_of(path) == folder)
    return list(dict.fromkeys(message for path in paths for message in said_in(path)))


def translations(folder):
    if not (folder / "fr.po").exists():
        return {}
    with (folder / "fr.po").open("rb") as file:
        return {entry.id: entry.string for entry in read_po(file) if entry.id and entry.string}
