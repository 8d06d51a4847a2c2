"""The printed kit: every page, in order."""

from companion.errors import UserError
from companion.games.board_files import BoardFile, title_of
from companion.games.sirene import art
from companion.games.sirene.board import Board
from companion.games.sirene.board_file import with_a_map
from companion.games.sirene.pages import card as sirene
from companion.games.sirene.pages.board import bands_of, draw_board, draw_pieces, draw_tokens
from companion.games.sirene.turns import PRINCE
from companion.games.trap import rules
from companion.games.trap.pages import card as trap
from companion.games.trap.pages.board import draw_marks
from companion.games.trap.pictures import TrapGrid
from companion.printing.card import draw_card
from companion.printing.lid import Lid, draw_dial_alone, draw_lid
from companion.printing.paper import Paper
from companion.printing.parts import Parts
from companion.wheel.spinner import Spinner
from companion.words.message import say
from companion.words.translator import Translator


def draw_kit(file: BoardFile, parts: Parts, size: str, translate: Translator) -> Paper:
    """Draw every page for a board file. A spinner alone gets only its dial."""
    paper = Paper(size, translate)
    if isinstance(file, Spinner):
        if parts.ring_size < len(file.faces):
            problem = say(
                "There is no dial to print: the ring has {leds} LEDs for {sectors} sectors."
                " The matrix still shows each result.",
                sectors=len(file.faces),
                leds=parts.ring_size,
            )
            raise UserError(problem)
        draw_dial_alone(paper, say("The dial: {name}", name=title_of(file.name)), file, parts)
        return paper
    board = with_a_map(file) or file
    if board.rows:
        draw_board(paper, board)
    draw_tokens(paper, board)
    draw_marks(paper, draw_pieces(paper, board))
    if not parts.stick:
        draw_lid(paper, lid_for(board, parts), parts)
    draw_card(paper, trap.trap_card(parts), parts)
    draw_card(paper, sirene.sirene_card(board, parts), parts)
    return paper


def lid_for(board: Board, parts: Parts) -> Lid:
    """Return what the two games put on the lid."""
    size = parts.matrix_size
    traps = TrapGrid(rules.start(rules.Options())).draw(size).spots if size else {}
    fills_the_matrix = len(board.rows) == size and {len(row) for row in board.rows} == {size}
    return Lid(
        spinner=art.spinner_of(board),
        bands=bands_of(board),
        cells=traps,
        names_each_led=fills_the_matrix and len(traps["a1"]) == 1,
        reports=[trap.reports(), [each for each in sirene.reports(board) if each.name != PRINCE]],
    )
