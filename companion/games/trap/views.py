"""Trap Surprise at rest, and the view that its scenes start from."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from companion.engine import beliefs
from companion.engine.position import Choice, Fix, Reveal
from companion.engine.scenes import Scenes
from companion.games.trap import pictures, say, words
from companion.games.trap.pictures import Scores, TrapGrid, finding_picture
from companion.games.trap.rules import (
    CELLS,
    EMPTY,
    HELD,
    HOLE,
    PAWNS,
    PLAYERS,
    RED,
    WHITE,
    Position,
)
from companion.games.trap.tray import TrapTray
from companion.games.trap.words import FINDINGS
from companion.view import common_scenes
from companion.view.arrows import Arrows
from companion.view.legend import Dots
from companion.view.model import Direction, Option, Piece, Prompt, View
from companion.view.sprite import colour
from companion.words.message import Message, shortened

_ARROWS: dict[str, Direction] = {WHITE: "left", RED: "right", EMPTY: "down"}
BUTTONS: dict[str, Direction] = {RED: "up", WHITE: "down", EMPTY: "left"}
"""With score only, each finding has the button nearest to its colour."""


class TrapViews(Scenes[Position]):
    """Builds the views in which the game waits. `TrapScenes` adds the beats."""

    tray = TrapTray()

    def plain(self, position: Position, player: str | None, found: str | None = None) -> View:
        """Return the table during `player`'s move, with no prompt."""
        shown = self.shown
        view = View(
            picture=pictures.legend(player or WHITE),
            ring=Scores(position.held, player),
            turn=self._headline(player, won=bool(position.winner)) if player else None,
            hands=pictures.hands(position, player, shown.names),
        )
        if shown.score_only:
            return view
        grid = pictures.grid(position, hints=shown.hints, found=found)
        return replace(view, picture=TrapGrid(position, found=found), grid=grid)

    def rest(self, position: Position) -> View:
        view = self.plain(position, position.winner or position.mover)
        match ask := position.ask():
            case Choice():
                task = shortened(say("Push a trap") if position.hole else say("Lift a trap"))
                near, how = position.hole or "c3", self.shown.how_to_choose
                prompt = common_scenes.cell_prompt("cell", ask.answers, near, task, how)
                picture = TrapGrid(position, choosing=True, hints=self.shown.hints)
                return replace(view, picture=picture, task=task, prompt=prompt)
            case Reveal() if self.shown.score_only:
                task = shortened(say("Push a trap, and look under it"))
                options = findings(ask.answers, BUTTONS)
                spoken = (task, *self.how_to_report().values(), common_scenes.CORNERS)
                prompt = Prompt("found", options, EMPTY, arrows_answer=True, instructions=spoken)
                return replace(view, task=common_scenes.WHAT_WAS_FOUND, prompt=prompt)
            case Reveal():
                return self._asking_for_a_report(view, ask, position.hole)
        winner = position.winner
        assert winner
        return self._game_over(view, winner, Dots(position.held[winner], colour(winner)))

    def how_to_report(self) -> dict[Direction | None, Message]:
        """Return the instructions for reporting a finding with one press."""
        return self._how_to_report(BUTTONS, words.how_to_report)

    def _asking_for_a_report(self, view: View, ask: Reveal, cell: str | None) -> View:
        """Add the question of what was uncovered. On the tray, one press answers it."""
        one_press = self.shown.tray
        arrows = BUTTONS if one_press else _ARROWS
        how = self.how_to_report().values() if one_press else [self.shown.how_to_point]
        options, go_is_empty = findings(ask.answers, arrows), one_press and EMPTY in ask.answers
        first = EMPTY if go_is_empty else options[0].name
        sprites = {arrows[found]: finding_picture(found) for found in ask.answers}
        return replace(
            view,
            picture=Arrows(colour(ask.player), sprites, arrows[first]),
            news=common_scenes.look_at(cell),
            task=common_scenes.WHAT_WAS_FOUND,
            grid=view.grid and view.grid.marking(cell),
            prompt=Prompt(
                "found",
                options,
                first,
                arrows_answer=one_press,
                shows_first=not go_is_empty,
                instructions=(common_scenes.WHAT_WAS_FOUND, *how),
            ),
        )

    def beliefs(self, position: Position) -> Sequence[Option]:
        entries = []
        for player in PLAYERS:
            label = say("{player}'s pawns", player=self.shown.names[player])
            fix = Fix(HELD, player, str(position.held[player]))
            pawn = Piece(f"pawn-{player}", label, "o", colour(player))
            entries.append(beliefs.count(fix, PAWNS, pawn, colour(player)))
        if not self.shown.score_only:
            fix, hole = Fix(HOLE, None, position.hole or ""), Piece("hole", say("The hole"), " ")
            entries.append(beliefs.place(fix, CELLS, hole, TrapGrid(position)))
        return entries


def findings(answers: Iterable[str], arrows: dict[str, Direction]) -> tuple[Option, ...]:
    """Return an option for each finding, on its arrow."""
    return tuple(
        Option(found, FINDINGS[found], arrow=arrows[found], picture=finding_picture(found))
        for found in answers
    )
