"""Prompts and scenes that every game needs."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from companion.cells import cell_place
from companion.view.controls import how_to_choose
from companion.view.ink import NEVER, faded, steady
from companion.view.model import Beat, Controls, Direction, Grid, Option, Prompt, View
from companion.view.picture import Picture
from companion.view.rings import Chase, Glow
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, Pronounced, essential, say, shortened, verbatim

GAME_OVER = Prompt("over", (), None)
AFTER_THE_GAME = say("Play again?")
WHAT_WAS_FOUND = shortened(say("What was it?"))
ONE_MORE = say("Only one more!")

CHORE_SECONDS = (6.0, 4.0, 3.0)
"""How long to show what to do with the real pieces, at each pace."""
UNDO_ARROW: Direction = "left"
_LESSON_SECONDS = 5.5
_NUMBERS = (
    *(say("One"), say("Two"), say("Three"), say("Four"), say("Five"), say("Six")),
    *(say("Seven"), say("Eight"), say("Nine"), say("Ten"), say("Eleven"), say("Twelve")),
)


def whose_turn(player: Message) -> Message:
    """Return the headline that names the mover."""
    usual, yours = say("{player} to play", player=player), say("Your turn, {player}", player=player)
    now, go = say("Now {player}", player=player), say("Go, {player}!", player=player)
    # With five forms, each of two, three or four players hears them all.
    return shortened(usual, now, yours, go, now, usual)


def who_won(player: Message) -> Message:
    """Return the headline that names the winner."""
    shown, said = say("{player} wins!", player=player), say("{player} has won!", player=player)
    return essential(verbatim(Pronounced(shown, said)))


def number(count: int) -> Message:
    """Return a count as a word that starts a sentence, or above twelve in digits."""
    return _NUMBERS[count - 1] if 0 < count <= len(_NUMBERS) else verbatim(count)


def cell_prompt(ask: str, cells: Iterable[str], near: str, *tips: Message) -> Prompt:
    """Return a prompt for one of `cells`, with the cursor on the one nearest to `near`."""
    x, y = cell_place(near)

    def distance(cell: str) -> int:
        cell_x, cell_y = cell_place(cell)
        return abs(cell_x - x) + abs(cell_y - y)

    options = tuple(Option(cell, verbatim(cell), cell_place(cell)) for cell in cells)
    start = min((option.name for option in options), key=distance)
    return Prompt(ask, options, start, tips=tips)


def celebration(
    view: View, shade: int, pictures: Sequence[Picture], speech: tuple[Message, ...] | None = None
) -> Iterator[Beat]:
    """Yield a win's beats: sparks run round the ring while the pictures take turns."""
    for step in range(10 * len(pictures)):
        sparkling = replace(view, picture=pictures[step // 10], ring=Chase(shade, step))
        beat = Beat(sparkling, 0.12, least=0.12 if step < 10 else 0)
        yield beat if step else replace(beat, sound="win", speech=speech)


def slide(picture: Picture, words: Message, seconds: float = _LESSON_SECONDS) -> Beat:
    """Return one step of a lesson: a picture and its sentence."""
    ring = Glow(steady(faded(colour("cyan"), 0.1), NEVER))
    view = View(picture=picture, ring=ring, news=replace(words, brief=None))
    return Beat(view, seconds, "tick")


def lesson_on_choosing(*, one_button: bool, controls: Controls = "buttons") -> Beat:
    """Return the slide that explains the cursor."""
    words = how_to_choose(controls, one_button=one_button)
    picture = "phone" if controls == "phone" else "button" if one_button else "arrows"
    return slide(Sprite(picture), words)


def showing(beat: Beat, *, grid: Grid | None = None, examples: Iterable[Option] = ()) -> Beat:
    """Return a slide with what a screen shows in place of its picture: a board, or some cards."""
    return replace(beat, view=replace(beat.view, grid=grid, examples=tuple(examples)))


def lesson_on_mistakes() -> Beat:
    """Return the slide that explains corrections."""
    return slide(Sprite("fix"), say("If the box is wrong, open the menu and put it right."))


def look_at(cell: str | None) -> Message:
    """Return the instruction to look at a cell. The voice leaves out the name, as the lights do."""
    return verbatim(Pronounced(say("Look at {cell}", cell=cell or ""), say("Have a look")))


def needs_matrix(side: int) -> Message:
    """Return the notice that a game needs a larger matrix."""
    return say("This game needs {side}×{side} lights", side=side)
