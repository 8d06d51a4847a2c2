"""Fills the HTML templates. In them, `[[Text]]` is translated, and `$name` is replaced."""

import html
import re
from pathlib import Path

from companion.backup import LARGEST_BACKUP
from companion.games.sirene.game import LaPetiteSirene
from companion.games.trap.game import TrapSurprise
from companion.table.guards import DOUBLE_PRESS
from companion.table.menu import phone_pages
from companion.web.state import drawing_sheets
from companion.words.message import Message, Value, say
from companion.words.translator import Translator

TEMPLATES = Path(__file__).with_name("templates")
FIELD = re.compile(r"\[\[(?P<text>.+?)\]\]|\$(?P<name>\w+)")


class Pages:
    """Renders the pages in the table's current language."""

    def __init__(self, translate: Translator, *, has_a_stick: bool) -> None:
        self.translate = translate
        hold = say("hold its stick pressed in") if has_a_stick else say("hold its big button down")
        self._placeholders: dict[str, Value] = {
            "hold": hold,
            "grown_ups": say("For grown-ups"),
            "connect": phone_pages.TITLE,
            "size": LARGEST_BACKUP // 1024**2,
        }

    def render(self, name: str) -> str:
        """Return the page templates/NAME.html, inside the common frame."""
        trap, sirene = self._escape(TrapSurprise.title), self._escape(LaPetiteSirene.title)
        # Only a symbol that is inside the page can take a player's colour.
        drawings = "".join(sheet.read_text(encoding="utf-8") for sheet in drawing_sheets())
        body = self._fill(name, trap=trap, sirene=sirene)
        styles = "table" if name == "table" else "forms"
        guard = str(round(1000 * DOUBLE_PRESS))
        return self._fill(
            "frame", page=name, styles=styles, body=body, drawings=drawings, guard=guard
        )

    def notice(self, words: Message) -> str:
        """Return a page that needs no styles, for a browser that will be refused them too."""
        return self._fill("notice", words=self._escape(words))

    def _fill(self, template: str, **markup: str) -> str:
        def value(field: re.Match[str]) -> str:
            if field["text"]:
                return self._escape(Message(field["text"], self._placeholders))
            return markup[field["name"]]

        markup["language"] = self.translate.language
        return FIELD.sub(value, (TEMPLATES / f"{template}.html").read_text(encoding="utf-8"))

    def _escape(self, message: Message) -> str:
        return html.escape(self.translate(message))
