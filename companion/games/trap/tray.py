"""Trap Surprise on the sensing tray: compares the open cells with the hole, and says what to do."""

from collections.abc import Set

from msgspec import Struct
from msgspec.structs import replace

from companion.cells import reading_order
from companion.engine.tray import Cells, TrayMatch
from companion.games.trap import say
from companion.games.trap.pictures import OPEN_CELL, TrapGrid
from companion.games.trap.rules import CELLS, PUSHES, Position
from companion.sdk import (
    DARK,
    Canvas,
    Ink,
    Message,
    Tile,
    View,
    blinking,
    cell_prompt,
    colour,
    faded,
    steady,
    verbatim,
)
from companion.view import ink
from companion.words.message import Pronounced

_MAX_NAMED = 3
"""More cells than this do not fit a line of a display."""
_CLOSED = steady(faded(colour("blue"), 0.1), ink.NEVER)
_COVER_ME = blinking(colour("yellow"), ink.SLOW)


def compare(hole: str | None, open_cells: Set[str]) -> TrayMatch:
    """Compare the tray's open cells with the hole that the game expects."""
    if open_cells == {hole} - {None}:
        return TrayMatch.RIGHT
    others = open_cells - {hole}
    if not others or not others <= set(PUSHES[hole]):
        return TrayMatch.WRONG
    if len(open_cells) == 1:
        return TrayMatch.PUSHED
    # During a push, any of the cells on that one side of the hole may be open.
    if hole and len({(cell[0] == hole[0], cell < hole) for cell in others}) == 1:
        return TrayMatch.SLIDING
    return TrayMatch.WRONG


class TrayAdvice(Struct, frozen=True):
    """The board as it lies. The trap to move blinks, and so do the cells to cover, more slowly."""

    position: Position
    open_cells: Cells
    to_move: str | None
    to_cover: Cells
    by_buttons: bool = False

    def draw(self, size: int) -> Canvas:
        canvas = TrapGrid(self.position).draw(size)
        if not self.by_buttons:
            canvas.cursor_colour = faded(canvas.cursor_colour, 0.1)
        for cell in CELLS:
            paint = DARK if cell in self.open_cells else _CLOSED
            canvas.paint(canvas.spots[cell], _COVER_ME if cell in self.to_cover else paint)
        if self.to_move:
            canvas.paint(canvas.spots[self.to_move], blinking(colour("cyan"), mono=ink.DIP))
            canvas.spots[self.to_move] = ()  # The cursor would hide it.
        return canvas


class TrapTray:
    """Trap Surprise's `TrayGuide`."""

    def holes(self, position: Position) -> Cells:
        return frozenset([position.hole] if position.hole else [])

    def compare(self, position: Position, open_cells: Cells) -> TrayMatch:
        return compare(position.hole, open_cells)

    def put_back(
        self, view: View, position: Position, open_cells: Cells, *, by_buttons: bool
    ) -> View:
        extra, hole = open_cells - self.holes(position), position.hole
        to_move = hole if hole not in open_cells and len(extra) < 2 else None
        view = replace(view, news=say("Put the traps like this"))
        return _showing(TrayAdvice(position, open_cells, to_move, extra, by_buttons), view)

    def push_for(self, view: View, position: Position, answer: str) -> View:
        holes = self.holes(position)
        prompt = cell_prompt("cell", [answer], answer)
        view = replace(view, news=say("Play the computer's move"), prompt=prompt)
        return _showing(TrayAdvice(position, holes, answer, holes), view)

    def lights(self, view: View, open_cells: Cells) -> tuple[Ink, ...]:
        """An open cell shows what the board on show has in it."""
        if not view.grid:
            return ()
        tiles = (tile for row in view.grid.rows for tile in row)
        return tuple(_light(tile) if tile.cell in open_cells else DARK for tile in tiles)


def _light(tile: Tile) -> Ink:
    if OPEN_CELL not in tile.pieces:
        return _COVER_ME if tile.marked else DARK
    shade = tile.pieces[-1].colour
    return steady(shade) if shade else DARK


def _showing(advice: TrayAdvice, view: View) -> View:
    assert view.grid
    grid = view.grid.marking(advice.to_move, *advice.to_cover - {advice.position.hole})
    return replace(view, picture=advice, task=_task(advice.to_move, advice.to_cover), grid=grid)


def _task(trap: str | None, to_cover: Cells) -> Message:
    if not trap and len(to_cover) > _MAX_NAMED:
        return say("Close the traps")
    if not trap:
        return _unnamed(say("Cover {cells}", cells=reading_order(to_cover)), say("Close the traps"))
    if not to_cover:
        return _unnamed(say("Lift {cell}", cell=trap), say("Lift the blinking trap"))
    (gap,) = to_cover
    if trap in PUSHES[gap]:
        return _unnamed(say("Push {cell}", cell=trap), say("Push the blinking trap"))
    move = say("Put {cell} on {gap}", cell=trap, gap=gap)
    return _unnamed(move, say("Put the blue trap on the yellow hole"))


def _unnamed(shown: Message, said: Message) -> Message:
    """Return a task that names cells on screens only, since the lights show no names."""
    return verbatim(Pronounced(shown, said))
