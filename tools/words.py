"""Keeps the French catalogs in step with the source: `make words`.

Each game has a catalog in its own folder, and the rest of the application has one.
"""

import ast
import io
from datetime import datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.web.page import FIELD

SOURCE = Path(__file__).parents[1] / "companion"
CORE = SOURCE / "words"
FOLDERS = (CORE, *sorted(path.parent for path in SOURCE.glob("games/*/__init__.py")))
_UNDATED = datetime(2000, 1, 1)
"""With today's date, every run would change the compiled files."""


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


def write_catalog(folder, known):
    """Write fr.po and fr.mo, and return the messages that `known` has no French for."""
    french = Catalog(locale="fr", fuzzy=False, creation_date=_UNDATED)
    for template in templates(folder):
        french.add(template, known.get(template, ""))
    text, compiled = io.BytesIO(), io.BytesIO()
    write_po(text, french, omit_header=True, width=100)
    header = b'msgid ""\nmsgstr "Language: fr\\nContent-Type: text/plain; charset=utf-8\\n"\n\n'
    (folder / "fr.po").write_bytes(header + text.getvalue().rstrip() + b"\n")
    write_mo(compiled, french)
    (folder / "fr.mo").write_bytes(compiled.getvalue())
    return [message.id for message in french if message.id and not message.string]


if __name__ == "__main__":
    # A sentence that has moved from one catalog to another keeps its translation.
    everything = {key: text for each in FOLDERS for key, text in translations(each).items()}
    for each in FOLDERS:
        missing = write_catalog(each, everything | translations(each))
        print(f"{each.relative_to(SOURCE.parent)}/fr.po: {len(missing)} to translate")
