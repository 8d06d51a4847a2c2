"""La Petite Sirène at rest, and the view that its scenes start from."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from companion.engine.position import Choice, Reveal
from companion.engine.scenes import SceneOptions, Scenes
from companion.games.sirene import art, beliefs, pieces, say
from companion.games.sirene.board import FAUNA, URSULA, Board
from companion.games.sirene.board_picture import BoardPicture
from companion.games.sirene.hand_picture import HandPicture
from companion.games.sirene.rules import Position, turns_of
from companion.games.sirene.turns import BLOCKED, NOTHING, PRINCE, SYMBOL, Options, Turns
from companion.games.sirene.words import FACES, SIDES, finding
from companion.view import common_scenes
from companion.view.arrows import Arrows
from companion.view.model import Direction, Option, Prompt, View
from companion.view.sprite import Sprite, colour
from companion.wheel.spinning import PRESS_TO_SPIN, SPIN, Spinning
from companion.words.message import Message

_ARROWS: dict[str, Direction] = {
    FAUNA: "up",
    URSULA: "down",
    NOTHING: "left",
    BLOCKED: "left",
    PRINCE: "left",
}
_SWIM_SECONDS = 2.5
_SYMBOLS_ARROW: Direction = "right"
BUTTONS: dict[str, Direction] = {
    SYMBOL: "up",
    PRINCE: "up",
    FAUNA: "right",
    BLOCKED: "down",
    URSULA: "left",
}
"""With score only, a token has the button nearest to the colour of its frame."""


class SireneViews(Scenes[Position | Turns]):
    def __init__(self, options: Options, shown: SceneOptions) -> None:
        super().__init__(shown)
        self.board = options.board
        self.knows_bands = options.mapped or options.own_bands
        self.spinner = Spinning(art.spinner_of(self.board), shown)

    def plain(self, position: Position | Turns, player: str) -> View:
        """The table during `player`'s move, with their hand on the matrix."""
        turns, shown = turns_of(position), self.shown
        dial, wheel = self.spinner.at_rest(turns.face, turns.spins)
        headline = common_scenes.who_won if turns.winner else common_scenes.whose_turn
        return View(
            picture=HandPicture(turns, player),
            ring=dial,
            turn=headline(shown.names[player]),
            hands=pieces.hands(turns, player, shown.names),
            grid=pieces.grid(position, hints=shown.hints)
            if isinstance(position, Position)
            else None,
            wheel=wheel,
        )

    def way_to_swim(self, face: str) -> Message:
        if not self.knows_bands:
            return say("{colour}!", colour=FACES[face])
        return say("{colour}: {side}!", colour=FACES[face], side=SIDES[self.board.bands[face]])

    def rest(self, position: Position | Turns) -> View:
        turns, ask = turns_of(position), position.ask()
        view = self.plain(position, turns.mover)
        match ask:
            case Choice(kind="spin"):
                ready = turns.has_every_symbol(turns.mover)
                task = say("To the prince!") if ready else PRESS_TO_SPIN
                hand = HandPicture(turns, turns.mover, inviting=True)
                return replace(view, picture=hand, task=task, prompt=SPIN)
            case Choice() if isinstance(position, Position):
                return self._choosing(view, position, ask)
            case Reveal():
                view = replace(self._instructing(view, position), task=common_scenes.WHAT_WAS_FOUND)
                if self.shown.score_only:
                    return self._taking_one_press(view, ask, turns)
                return self._asking_for_a_report(view, ask)
        cup = Sprite("cup", tint=colour(turns.mover))
        return replace(
            view, picture=cup, task=common_scenes.AFTER_THE_GAME, prompt=common_scenes.GAME_OVER
        )

    def beliefs(self, position: Position | Turns) -> Sequence[Option]:
        return list(beliefs.about(position, self.shown.names))

    def _choosing(self, view: View, position: Position, ask: Choice) -> View:
        player, prince = position.turns.mover, position.geometry.prince
        near = prince if prince in ask.answers else position.mermaids[player]
        return replace(
            view,
            picture=BoardPicture(position, player, lit=ask.answers, hints=self.shown.hints),
            task=say("Choose a square") if ask.kind == "square" else say("Choose a token"),
            prompt=common_scenes.cell_prompt(ask.kind, ask.answers, near),
        )

    def _instructing(self, view: View, position: Position | Turns) -> View:
        if isinstance(position, Position):
            if not position.bubble:
                return replace(view, news=say("Turn a token beside you"))
            grid = view.grid and view.grid.marking(position.bubble)
            return replace(view, news=common_scenes.look_at(position.bubble), grid=grid)
        way = self.way_to_swim(position.face or "")
        if position.has_every_symbol(position.mover):
            return replace(view, news=say("{way} Swim to the prince", way=way))
        return replace(view, news=say("{way} Swim, then turn a token", way=way))

    def _taking_one_press(self, view: View, ask: Reveal, turns: Turns) -> View:
        """The colour stays on show, as the swim is still to be made."""
        options = one_press_options(self.board, ask.answers)
        reminder = say(
            "{player}, what did you find? If nothing, {follower} spins",
            player=self.shown.names[turns.mover],
            follower=self.shown.names[turns.next_turn().mover],
        )
        return replace(
            view,
            picture=art.face_picture(self.board, turns.face or "", bands=self.knows_bands),
            prompt=Prompt(
                "found",
                options,
                NOTHING,
                arrows_answer=True,
                reminder=reminder,
                wait_for_cursor=_SWIM_SECONDS,
            ),
        )

    def _asking_for_a_report(self, view: View, ask: Reveal) -> View:
        arrows = {found: _ARROWS.get(found, _SYMBOLS_ARROW) for found in ask.answers}
        firsts: dict[Direction, Sprite] = {}
        for found, arrow in arrows.items():
            firsts.setdefault(arrow, art.finding_picture(self.board, found))
        options = tuple(_option(self.board, found, arrow) for found, arrow in arrows.items())
        return replace(
            view,
            picture=Arrows(colour(ask.player), firsts, next(iter(firsts))),
            prompt=Prompt("found", options, options[0].name, shows_first=True),
        )


def one_press_options(board: Board, possible: Container[str]) -> tuple[Option, ...]:
    """The big button also stands for a symbol that is held already, and so goes back."""
    nothing = replace(_option(board, NOTHING, None), label=say("nothing to keep"), then="spin")
    return nothing, *(_option(board, each, BUTTONS[each]) for each in BUTTONS if each in possible)


def _option(board: Board, found: str, arrow: Direction | None) -> Option:
    return Option(found, finding(found), arrow=arrow, picture=art.finding_picture(board, found))
