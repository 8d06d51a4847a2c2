"""Prompts and scenes that every game needs."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from companion.cells import cell_place
from companion.view.ink import NEVER, faded, steady
from companion.view.model import Beat, Option, Prompt, View
from companion.view.picture import Picture
from companion.view.rings import Chase, Glow
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, say, verbatim

GAME_OVER = Prompt("over", (), None)
AFTER_THE_GAME = say("What next?")
WHAT_WAS_FOUND = say("What was it?")

CHORE_SECONDS = (2.0, 1.4, 0.9)
"""How long to show what to do with the real pieces, at each pace."""
_LESSON_SECONDS = 5.5


def whose_turn(player: Message) -> Message:
    """Return the headline that names the mover."""
    return say("{player} to play", player=player)


def who_won(player: Message) -> Message:
    """Return the headline that names the winner."""
    return say("{player} wins!", player=player)


def cell_prompt(ask: str, cells: Iterable[str], near: str) -> Prompt:
    """Return a prompt for one of `cells`, with the cursor on the one nearest to `near`."""
    x, y = cell_place(near)

    def distance(cell: str) -> int:
        cell_x, cell_y = cell_place(cell)
        return abs(cell_x - x) + abs(cell_y - y)

    options = tuple(Option(cell, verbatim(cell), cell_place(cell)) for cell in cells)
    return Prompt(ask, options, min((option.name for option in options), key=distance))


def celebration(view: View, shade: int, pictures: Sequence[Picture]) -> Iterator[Beat]:
    """Yield a win's beats: sparks run round the ring while the pictures take turns."""
    for step in range(10 * len(pictures)):
        sparkling = replace(view, picture=pictures[step // 10], ring=Chase(shade, step))
        yield Beat(sparkling, 0.12, None if step else "win", least=0.12 if step < 10 else 0)


def slide(picture: Picture, words: Message) -> Beat:
    """Return one step of a lesson: a picture and its sentence."""
    ring = Glow(steady(faded(colour("cyan"), 0.1), NEVER))
    return Beat(View(picture=picture, ring=ring, news=words), _LESSON_SECONDS, "tick", least=1.0)


def lesson_on_choosing(*, one_button: bool) -> Beat:
    """Return the slide that explains the cursor."""
    if one_button:
        words = say("Tap the big button to go to the next choice. Hold it to take that one.")
    else:
        words = say("The arrows move the blinking light. The big button chooses.")
    return slide(Sprite("button" if one_button else "arrows"), words)


def lesson_on_mistakes() -> Beat:
    """Return the slide that explains corrections."""
    return slide(Sprite("fix"), say("If the box is wrong, open the menu and put it right."))


def look_at(cell: str | None) -> Message:
    """Return the instruction to look at a cell."""
    return say("Look at {cell}", cell=cell or "")


def needs_matrix(side: int) -> Message:
    """Return the notice that a game needs a larger matrix."""
    return say("This game needs {side}×{side} lights", side=side)
