"""Keeps the French catalogs in step with the source: `make words`.

Each game has a catalog in its own folder, and the rest of the application has one.
"""

import io
from datetime import datetime

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po

from harness.catalogs import FOLDERS, SOURCE, templates, translations

_UNDATED = datetime(2000, 1, 1)
"""With today's date, every run would change the compiled files."""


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
