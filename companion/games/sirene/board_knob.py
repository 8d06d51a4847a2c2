"""The choice of a board, in the menu and on the command line."""

from collections.abc import Sequence

from companion.errors import UserError
from companion.games.sirene import art, say
from companion.games.sirene.board import Board
from companion.games.sirene.board_file import (
    BUILT_IN,
    built_in_board,
    find_board,
    pick_name,
    with_a_map,
)
from companion.games.sirene.board_picture import MapPicture
from companion.games.sirene.board_warnings import warnings_about
from companion.games.sirene.words import board_title
from companion.sdk import Flag, Knob, Message, Pieces, Setting, Sprite, colour

OWN_BOX = "none"
"""The choice for playing on the family's own board, with no file that describes it."""
_FLAG = Flag(
    "--board",
    "The board.  [default: lagoon; with real pieces, your own]",
    "|".join((*BUILT_IN, "FILE")),
)


def board_knob(own_boards: Sequence[Board], pieces: Pieces | None) -> Knob:
    """Return the option that lists the boards that can be played with these pieces."""

    def playable(board: Board) -> Board | None:
        return with_a_map(board) if pieces == "dealt" else board

    def from_a_file(path: str) -> Setting:
        if not (board := playable(find_board(path))):
            problem = say(
                "{file} has no map, and too many tokens for the lagoon's."
                " Add a map, or play with --score-only.",
                file=path,
            )
            raise UserError(problem)
        return _setting("file", board, warnings_about(board))

    settings = [_setting(name, built_in_board(name)) for name in BUILT_IN]
    boards = filter(None, map(playable, own_boards))
    settings += [_setting(pick_name(board.name), board) for board in boards]
    if pieces != "dealt":
        unknown = Sprite("question", tint=colour("cyan"))
        settings.insert(
            0, Setting(OWN_BOX, say("Your own box"), unknown, settings[0].value, word="")
        )
    # Beside the real board, one left over from a dealt game would give a false winner unnoticed.
    kept_as = "own-board" if pieces in ("score", "turns") else None
    return Knob("board", settings, _FLAG, from_a_file, kept_as)


def _setting(key: str, board: Board, warnings: tuple[Message, ...] = ()) -> Setting:
    label = say("Board: {name}", name=board_title(board.name))
    picture = MapPicture(board) if board.rows else art.finding_picture(board, board.symbols[0].name)
    return Setting(
        key,
        label,
        picture,
        board,
        word=None if key in BUILT_IN else "",
        warnings=warnings,
        any_way=key not in BUILT_IN,
    )
