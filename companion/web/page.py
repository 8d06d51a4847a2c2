"""The HTML pages, filled with their fixed words in the table's language."""

import html
from collections.abc import Mapping
from pathlib import Path
from string import Template

from companion.backup import LARGEST_BACKUP
from companion.games.sirene.game import LaPetiteSirene
from companion.games.trap.game import TrapSurprise
from companion.table.menu import phone_pages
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
    "save": say("Save"),
    "cancel": say("Cancel"),
    "unheld": say("The box has not said yes. Try again."),
    "no_answer": say("The box does not answer. Is it on?"),
}

TABLE = {
    "menu": say("Menu"),
    "undo": say("Take back a move"),
    "peek": say("Take back the move? Everyone has seen what it showed."),
    "correct": say("Put it right"),
    "draft_advice": say("Set what is really on the table. Tap the name of who plays next."),
    "plays_next": say("plays next"),
    "fewer": say("One fewer"),
    "more": say("One more"),
    "impossible": say("The box thinks that this cannot be played. Put the box right?"),
    "speak": say("Sound on this device"),
    "spinner": say("Spinner"),
    "spin": say("Spin"),
    "choices": say("Choices"),
    "players": say("Players"),
    "parents_card": say("Names, your own spinner…"),
    "who_plays": say("Who plays?"),
    "no_name": say("Choose…"),
    "add_children": say("List of names"),
    "next": say("Next"),
    "lesson": say("How to play"),
    "story": say("Last moves"),
    "too_soon": say("Not yet! Tap again."),
    "may_lock": say(
        "This browser cannot keep the screen on. If the phone locks, it falls silent: set a longer"
        " delay in its settings."
    ),
    "connecting": say("Looking for the table…"),
    "crowded": say("Too many devices are at this table. Waiting for a place…"),
    "off": say("The table is switched off. Good night!"),
}

JOIN = {
    "join_title": say("Join this table"),
    "shut_out": say("A parent has shut the other phones out. This one can ask to join again."),
    "step_menu": say("Open the menu on the box, then “{entry}”.", entry=say("For grown-ups")),
    "step_connect": say("Choose “{entry}”.", entry=phone_pages.TITLE),
    "step_ask": say("Within a minute, tap the button below."),
    "ask_to_join": say("Ask to join"),
}

PARENTS = {
    "saved": say("Done."),
    "working": say("One moment…"),
    "remove": say("Remove"),
    "names": say("Children's names"),
    "names_advice": say(
        "Add each child once. You choose who plays which colour when a game starts."
    ),
    "first_name": say("First name"),
    "add": say("Add"),
    "comfort": say("Language, sound, lights"),
    "language_label": say("Language"),
    "volume": say("Volume"),
    "brightness": say("Brightness"),
    "pace": say("Pace"),
    "slow": say("Slow"),
    "normal": say("Normal"),
    "quick": say("Quick"),
    "speaker": say("Speaker"),
    "automatic": say("Automatic"),
    "test_sound": say("Play a test"),
    "history": say("Games played"),
    "wins": say("Wins"),
    "no_games": say("No game has been played yet."),
    "replay": say("Move by move"),
    "boards": say("Your spinners and boards"),
    "new_spinner": say("Make a spinner"),
    "new_edition": say("Describe your Petite Sirène"),
    "choose_board": say("Or upload a board file"),
    "edit": say("Edit"),
    "removed": say("Removed"),
    "put_back": say("Put back"),
    "replace_question": say("There is a board of this name already. Replace it?"),
    "saved_spinner": say("Saved. To play, open “The spinner” in the menu, and choose it there."),
    "saved_edition": say(
        "Saved. To play, open “La Petite Sirène” in the menu, and choose it there."
    ),
    "your_spinner": say("Your spinner"),
    "your_edition": say("Your Petite Sirène"),
    "name": say("Name"),
    "try_it": say("Try it"),
    "faces": say("Faces"),
    "face": say("Face"),
    "face_example": say("e.g. cat"),
    "colour": say("Colour"),
    "picture": say("Picture"),
    "size": say("Size"),
    "add_face": say("Add a face"),
    "symbols": say("Symbols to collect"),
    "symbol": say("Symbol"),
    "how_many": say("How many"),
    "add_symbol": say("Add a symbol"),
    "bands": say("Colour of each edge of your board"),
    "top": say("Top"),
    "right": say("Right"),
    "bottom": say("Bottom"),
    "left": say("Left"),
    "start_again": say("Start again"),
    "start_again_question": say("Forget what you have typed here?"),
    "board_file": say("Board file"),
    "board_text": say("The board file's text"),
    "kit": say("Things to print"),
    "kit_advice": say("Print at 100%, on one side."),
    "nothing_to_print": say("There is nothing to print for this one."),
    "game": say("Game"),
    "trap": TrapSurprise.title,
    "sirene": LaPetiteSirene.title,
    "spinner": say("Spinner"),
    "paper": say("Paper"),
    "backup": say("Backup"),
    "backup_advice": say(
        "One file holds the games, the settings and your boards. A file of up to {size} MB can be"
        " restored.",
        size=LARGEST_BACKUP // 1024**2,
    ),
    "make_backup": say("Make a backup"),
    "download_backup": say("Download the backup"),
    "restore": say("Restore a backup"),
    "restore_question": say("Add the backup's games and boards, and take its settings?"),
    "devices": say("Other devices"),
    "qr_code": say("A QR code of the link"),
    "invite": say("Any device that opens this link can play."),
    "shut_out": say("Shut the others out"),
    "shut_out_question": say("Shut out every other device? Each will have to join again."),
    "alone": say("The table is open to this machine only."),
    "checks": say("Check the box"),
    "all_fine": say("The box has found nothing wrong."),
    "some_notes": say("The box works. The notes below are worth reading."),
    "some_faults": say("Something is wrong. The first line below says what."),
}

_WORDS = {"table": TABLE, "join": JOIN, "parents": PARENTS}


class Pages:
    """Fills the files in templates/, in the language of the moment."""

    def __init__(self, translate: Translator, *, has_a_stick: bool) -> None:
        self.translate = translate
        hold = say("hold its stick pressed in") if has_a_stick else say("hold its big button down")
        self._shared = SHARED | {
            "hold_advice": say("If the box shows this picture, {hold}.", hold=hold),
            "on_the_box": say("To say yes, go to the box and {hold}.", hold=hold),
        }

    def render(self, name: str) -> str:
        """Return the page templates/NAME.html, inside the common frame."""
        words = self._shared | _WORDS[name]
        # Only a symbol that is inside the page can take a player's colour.
        drawings = "".join(sheet.read_text(encoding="utf-8") for sheet in drawing_sheets())
        body, styles = self._fill(name, words), "table" if name == "table" else "forms"
        return self._fill("frame", words, page=name, styles=styles, body=body, drawings=drawings)

    def notice(self, words: Message) -> str:
        """Return a page that needs no styles, for a browser that will be refused them too."""
        return self._fill("notice", SHARED | {"words": words})

    def _fill(self, name: str, words: Mapping[str, Message], **markup: str) -> str:
        texts = {key: html.escape(self.translate(message)) for key, message in words.items()}
        path = Path(__file__).parent / "templates" / f"{name}.html"
        template = Template(path.read_text(encoding="utf-8"))
        return template.substitute(texts, language=self.translate.language, **markup)
