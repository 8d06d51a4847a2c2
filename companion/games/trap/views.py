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
from companion.view.controls import how_to_point, press
from companion.view.legend import Alternating, Dots
from companion.view.model import Direction, Option, Piece, Prompt, View
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, shortened

_ARROWS: dict[str, Direction] = {WHITE: "left", RED: "right", EMPTY: "down"}
BUTTONS: dict[str, Direction] = {RED: "up", WHITE: "down", EMPTY: "left"}
"""With score only, each finding has the button nearest to its colour."""


class TrapViews(Scenes[Position]):
    """Builds the views in which the game waits. `TrapScenes` adds the beats."""

    tray = TrapTray()

    def plain(self, position: Position, player: str | None, found: str | None = None) -> View:
        """Return the table during `player`'s move, with no prompt."""
        shown, headline = self.shown, common_scenes.whose_turn
        if position.winner:
            headline = common_scenes.who_won
        view = View(
            picture=pictures.legend(player or WHITE),
            ring=Scores(position.held, player),
            turn=headline(shown.names[player]) if player else None,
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
                return replace(
                    view,
                    picture=TrapGrid(position, choosing=True, hints=self.shown.hints),
                    task=task,
                    prompt=common_scenes.cell_prompt(
                        "cell", ask.answers, position.hole or "c3", task, self.shown.how_to_choose
                    ),
                )
            case Reveal() if self.shown.score_only:
                task = shortened(say("Push a trap, and look under it"))
                options = findings(ask.answers, BUTTONS)
                spoken = (task, *self.how_to_report(), common_scenes.CORNERS)
                prompt = Prompt("found", options, EMPTY, arrows_answer=True, instructions=spoken)
                return replace(view, task=common_scenes.WHAT_WAS_FOUND, prompt=prompt)
            case Reveal():
                shown = self.shown
                pointing = [how_to_point(shown.controls, one_button=shown.one_button)]
                how = self.how_to_report() if shown.tray else pointing
                return _asking_for_a_report(view, ask, position.hole, how, one_press=shown.tray)
        if self.shown.score_only and (winner := position.winner):
            cup, dots = (
                Sprite("cup", tint=colour(winner)),
                Dots(position.held[winner], colour(winner)),
            )
            view = replace(view, picture=Alternating(cup, dots))
            return common_scenes.win_to_check(view, self.shown.how_to_go_back)
        return replace(view, task=common_scenes.AFTER_THE_GAME, prompt=common_scenes.GAME_OVER)

    def how_to_report(self) -> list[Message]:
        """Return the instructions for score only: one for each finding, if each has its button."""
        shown = self.shown
        if shown.one_button or shown.controls == "phone":
            return [shown.how_to_choose]
        return [words.how_to_report(each, press(shown.controls, BUTTONS[each])) for each in BUTTONS]

    def beliefs(self, position: Position) -> Sequence[Option]:
        def hand(player: str) -> Option:
            label = say("{player}'s pawns", player=self.shown.names[player])
            fix = Fix(HELD, player, str(position.held[player]))
            return beliefs.count(
                fix, PAWNS, Piece(f"pawn-{player}", label, "o", colour(player)), colour(player)
            )

        hands = list(map(hand, PLAYERS))
        if self.shown.score_only:
            return hands
        hole = Fix(HOLE, None, position.hole or "")
        return [
            *hands,
            beliefs.place(hole, CELLS, Piece("hole", say("The hole"), " "), TrapGrid(position)),
        ]


def findings(answers: Iterable[str], arrows: dict[str, Direction]) -> tuple[Option, ...]:
    """Return an option for each finding, on its arrow."""
    return tuple(
        Option(found, FINDINGS[found], arrow=arrows[found], picture=finding_picture(found))
        for found in answers
    )


def _asking_for_a_report(
    view: View, ask: Reveal, cell: str | None, how: list[Message], *, one_press: bool
) -> View:
    """Add the question of what was uncovered. With `one_press`, arrows answer it."""
    arrows = BUTTONS if one_press else _ARROWS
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
