"""The HTML pages, filled with their fixed words in the table's language."""

import html
from collections.abc import Mapping
from pathlib import Path
from string import Template

from companion.config.toml.text import LARGEST_FILE
from companion.table.menu import phone_pages
from companion.web import limits
from companion.web.state import drawing_sheets
from companion.words.message import Message, say
from companion.words.translator import Translator

SHARED = {
    "title": say("Tabletop Companion"),
    "no_script": say("This page needs JavaScript."),
    "go_back": say("Go back"),
    "parents": say("For parents"),
    "board": say("Board"),
    "sure": say("Are you sure?"),
    "yes": say("Yes"),
    "no": say("No"),
    "hold_advice": say("If the box shows this picture, hold its big button down."),
    "unheld": say("The big button was not held. Try again."),
    "no_answer": say("The box does not answer. Is it on?"),
}

TABLE = {
    "menu": say("Menu"),
    "undo": say("Take back a move"),
    "peek": say("Take back the move? Everyone has seen what it showed."),
    "correct": say("Put it right"),
    "draft_advice": say("Tap what is true, then the player whose turn it is."),
    "on_the_box": say("To say yes, hold the box's big button down."),
    "impossible": say("The box thinks that this cannot be played. Put the box right?"),
    "speak": say("Sound on this device"),
    "spinner": say("Spinner"),
    "spin": say("Spin"),
    "choices": say("Choices"),
    "players": say("Players"),
    "story": say("Last moves"),
    "connecting": say("Looking for the table…"),
    "crowded": say("Too many devices are at this table. Waiting for a place…"),
    "off": say("The table is switched off. Good night!"),
}

JOIN = {
    "join_title": say("Join this table"),
    "step_menu": say("Open the menu on the box."),
    "step_connect": say("Choose “{entry}”.", entry=phone_pages.TITLE),
    "step_ask": say("Within a minute, tap the button below."),
    "ask_to_join": say("Ask to join"),
}

PARENTS = {
    "saved": say("Done."),
    "working": say("One moment…"),
    "save": say("Save"),
    "names": say("Children's names"),
    "comfort": say("Language, sound, lights"),
    "language_label": say("Language"),
    "volume": say("Volume"),
    "brightness": say("Brightness"),
    "pace": say("Pace"),
    "slow": say("Slow"),
    "normal": say("Normal"),
    "quick": say("Quick"),
    "history": say("Games played"),
    "no_games": say("No game has been played yet."),
    "replay": say("Move by move"),
    "boards": say("Your boards"),
    "board_advice": say(
        "A board file describes your own edition of La Petite Sirène, or a spinner."
        " You can add {count}, of up to {size} KB each.",
        count=limits.BOARDS,
        size=LARGEST_FILE // 1024,
    ),
    "choose_board": say("Choose a board file"),
    "board_text": say("The board file's text"),
    "add_board": say("Add this board"),
    "remove": say("Remove"),
    "kit": say("Kit to print"),
    "kit_advice": say(
        "A board, its pieces, the lid and the rule cards. Print at 100%, on one side."
    ),
    "paper": say("Paper"),
    "make_kit": say("Download the PDF"),
    "backup": say("Backup"),
    "backup_advice": say(
        "One file holds the games, the settings and your boards. A file of up to {size} MB can be"
        " restored.",
        size=limits.BACKUP_BYTES // 1024**2,
    ),
    "make_backup": say("Download a backup"),
    "restore": say("Restore a backup"),
    "restore_question": say("Add the backup's games and boards, and take its settings?"),
    "devices": say("Other devices"),
    "qr_code": say("A QR code of the link"),
    "invite": say("Any device that opens this link can play."),
    "shut_out": say("Shut the others out"),
    "shut_out_question": say("Shut out every other device? Each will have to join again."),
    "alone": say("The table is open to this machine only."),
    "checks": say("Check the box"),
}


_WORDS = {"table": TABLE, "join": JOIN, "parents": PARENTS}


def render(name: str, translate: Translator) -> str:
    """Return the page templates/NAME.html, inside the common frame."""
    words = SHARED | _WORDS[name]
    # Only a symbol that is inside the page can take a player's colour.
    drawings = "".join(sheet.read_text(encoding="utf-8") for sheet in drawing_sheets())
    body, styles = _fill(name, words, translate), "table" if name == "table" else "forms"
    return _fill("frame", words, translate, page=name, styles=styles, body=body, drawings=drawings)


def notice(translate: Translator, words: Message) -> str:
    """Return a page that needs no styles, for a browser that will be refused them too."""
    return _fill("notice", SHARED | {"words": words}, translate)


def _fill(name: str, words: Mapping[str, Message], translate: Translator, **markup: str) -> str:
    texts = {key: html.escape(translate(message)) for key, message in words.items()}
    template = (Path(__file__).parent / "templates" / f"{name}.html").read_text(encoding="utf-8")
    return Template(template).substitute(texts, language=translate.language, **markup)
