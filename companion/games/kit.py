"""What each game prints, as separate files for the phone or as one whole kit."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from anyascii import anyascii

from companion.errors import UserError
from companion.games.board_files import BoardFile, title_of
from companion.games.sirene import art
from companion.games.sirene import pages as sirene
from companion.games.sirene.board import Board
from companion.games.sirene.board_file import BUILT_IN, built_in_board, with_a_map
from companion.games.sirene.game import LaPetiteSirene
from companion.games.sirene.turns import PRINCE
from companion.games.trap import pages as trap
from companion.games.trap import rules
from companion.games.trap.game import TrapSurprise
from companion.games.trap.pictures import TrapGrid
from companion.printing.card import draw_card
from companion.printing.cover import Reports, draw_cover
from companion.printing.lid import Lid, draw_dial_alone, draw_lid
from companion.printing.paper import Paper
from companion.printing.parts import Parts
from companion.wheel.spinner import Spinner
from companion.words.message import Message, Value, say
from companion.words.translator import Translator


class Printout(NamedTuple):
    """Pages that belong in one file."""

    id: str
    title: Message
    draw: Callable[[Paper], None]

    def file_name(self, translate: Translator) -> str:
        """Return the title as a file name, in ASCII, which every phone keeps as it is."""
        words = re.findall(r"[a-z0-9]+", anyascii(translate(self.title)).lower())
        return "-".join(words) + ".pdf"

    def pdf(self, size: str, translate: Translator) -> bytes:
        """Draw the pages on paper of this size."""
        self.draw(paper := Paper(size, translate))
        return paper.to_bytes()


def printouts(file: BoardFile | None, parts: Parts) -> list[Printout]:
    """List what a board or a spinner prints on this box. None stands for Trap Surprise."""
    if isinstance(file, Spinner):
        title = say("The dial: {name}", name=title_of(file.name))
        dial = Printout("dial", title, lambda paper: draw_dial_alone(paper, title, file, parts))
        return [dial] if parts.ring_size >= len(file.faces) else []
    board = (with_a_map(file) or file) if file else built_in_board(BUILT_IN[0])
    name: Value = TrapSurprise.title
    draw_game, card = trap.draw_game, partial(trap.trap_card, parts)
    if file:
        name = (LaPetiteSirene.title, title_of(board.name))
        draw_game = partial(sirene.draw_game, board=board)
        card = partial(sirene.sirene_card, board, parts)
    case = Printout(
        "lid", say("The lid"), lambda page: draw_lid(page, lid_for(board, parts), parts)
    )
    if parts.controls == "stick":
        cover = partial(draw_cover, reports=_reports(board), rotation=parts.rotation)
        case = Printout("cover", say("Cover for a Pi with a Sense HAT"), cover)
    rule_card = say("{game}: rule card", game=name)
    return [
        Printout("game", say("{game}: board and pieces", game=name), draw_game),
        Printout("card", rule_card, lambda paper: draw_card(paper, card(), parts)),
        case,
    ]


def draw_kit(file: BoardFile, parts: Parts, size: str, translate: Translator) -> Paper:
    """Draw both games, with La Petite Sirène on this board. A spinner gets only its dial."""
    chosen = printouts(file, parts)
    if not isinstance(file, Spinner):
        (game, card, case), (trap_game, trap_card, _) = chosen, printouts(None, parts)
        chosen = [game, case, trap_card, card, trap_game]
    elif not chosen:
        problem = say(
            "There is no dial to print: the ring has {leds} LEDs for {sectors} sectors."
            " The matrix still shows each result.",
            sectors=len(file.faces),
            leds=parts.ring_size,
        )
        raise UserError(problem)
    paper = Paper(size, translate)
    for printout in chosen:
        printout.draw(paper)
    return paper


def lid_for(board: Board, parts: Parts) -> Lid:
    """Return what the two games put on the lid."""
    size = parts.matrix_size
    traps = TrapGrid(rules.start(rules.Options())).draw(size).spots if size else {}
    fills_the_matrix = len(board.rows) == size and {len(row) for row in board.rows} == {size}
    return Lid(
        spinner=art.spinner_of(board),
        bands=sirene.bands_of(board),
        cells=traps,
        names_each_led=fills_the_matrix and len(traps["a1"]) == 1,
        reports=_reports(board),
    )


def _reports(board: Board) -> Reports:
    findings = [each for each in sirene.reports(board) if each.name != PRINCE]
    return [(TrapSurprise.title, trap.reports()), (LaPetiteSirene.title, findings)]
