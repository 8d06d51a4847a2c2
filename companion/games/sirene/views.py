"""The views in which La Petite Sirène waits, and the entries of *Put it right*."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from companion.engine import beliefs
from companion.games.sirene import art, board_picture, say, words
from companion.games.sirene.art import HandPicture
from companion.games.sirene.board import FAUNA, URSULA, Board
from companion.games.sirene.board_picture import BoardPicture
from companion.games.sirene.rules import MERMAID, NO_SYMBOLS, SYMBOLS, Position, turns_of
from companion.games.sirene.turns import BLOCKED, NOTHING, PRINCE, SYMBOL, Options, Turns
from companion.games.sirene.words import finding
from companion.sdk import (
    Choice,
    Fix,
    Message,
    Option,
    Piece,
    Prompt,
    Reveal,
    SceneOptions,
    Scenes,
    Sprite,
    View,
    cell_prompt,
    colour,
)
from companion.view import common_scenes
from companion.view.legend import Alternating
from companion.view.model import Direction
from companion.wheel.spinner import PRESS_TO_SPIN, Spinning
from companion.words.message import shortened

SWIM_SECONDS = 2.5
_HELD_ALREADY = shortened(say("The same symbol twice? Put it back."))
BUTTONS: dict[str, Direction] = {
    SYMBOL: "up",
    PRINCE: "up",
    FAUNA: "right",
    BLOCKED: "down",
    URSULA: "left",
}
"""A token has the button nearest to the colour of its frame. The big button means nothing."""


class SireneViews(Scenes[Position | Turns]):
    """Builds the views in which the game waits. `SireneScenes` adds the beats."""

    def __init__(self, options: Options, shown: SceneOptions) -> None:
        super().__init__(shown)
        self.board = options.board
        self.knows_bands = options.mapped or options.own_bands
        self.spinner = Spinning(
            art.spinner_of(self.board), shown, 1.2 if shown.real_pieces else 0.8
        )

    def plain(self, position: Position | Turns, player: str) -> View:
        """Return the table during `player`'s move, with her mermaid on the matrix."""
        turns, shown = turns_of(position), self.shown
        dial, wheel = self.spinner.at_rest(turns.face, turns.spins)
        return View(
            picture=art.MermaidPicture(player, turns.players, turns),
            ring=dial,
            turn=self._headline(player, won=bool(turns.winner)),
            hands=board_picture.hands(turns, player, shown.names),
            grid=board_picture.grid(position, hints=shown.hints)
            if isinstance(position, Position)
            else None,
            wheel=wheel,
        )

    def way_to_swim(self, face: str) -> Message:
        """Return the colour spun, with its direction if the box knows the bands."""
        return words.way_to_swim(self.board, face, bands=self.knows_bands)

    def rest(self, position: Position | Turns) -> View:
        turns, ask = turns_of(position), position.ask()
        view = self.plain(position, turns.mover)
        match ask:
            case Choice(kind="spin"):
                ready = turns.has_every_symbol(turns.mover)
                hand = art.MermaidPicture(turns.mover, turns.players, turns)
                view = replace(view, picture=hand, task=PRESS_TO_SPIN, prompt=self.spinner.prompt)
                if not ready:
                    return view
                prince = Alternating(hand, art.THE_PRINCE)
                return replace(view, picture=prince, task=shortened(say("To the prince!")))
            case Choice() if isinstance(position, Position):
                return self._choosing(view, position, ask)
            case Reveal():
                view = replace(self._instructing(view, position), task=common_scenes.WHAT_WAS_FOUND)
                return self._asking_for_a_report(view, ask, turns)
        cup = replace(view, picture=Sprite("cup", tint=colour(turns.mover)))
        return self._game_over(cup, turns.mover, HandPicture(turns, turns.mover))

    def beliefs(self, position: Position | Turns) -> Sequence[Option]:
        return list(_correctable(position, self.shown.names))

    def _choosing(self, view: View, position: Position, ask: Choice) -> View:
        player, prince = position.turns.mover, position.geometry.prince
        near = prince if prince in ask.answers else position.mermaids[player]
        task = shortened(say("Choose a square") if ask.kind == "square" else say("Choose a token"))
        how = self.shown.how_to_choose
        prompt = cell_prompt(ask.kind, ask.answers, near, task, how)
        picture = BoardPicture(position, player, lit=ask.answers, hints=self.shown.hints)
        return replace(view, picture=picture, task=task, prompt=prompt)

    def _instructing(self, view: View, position: Position | Turns) -> View:
        if isinstance(position, Position):
            if not position.bubble:
                return replace(view, news=shortened(say("Turn a token beside you")))
            grid = view.grid and view.grid.marking(position.bubble)
            return replace(view, news=common_scenes.look_at(position.bubble), grid=grid)
        way = self.way_to_swim(position.face or "")
        ready = position.has_every_symbol(position.mover)
        return replace(view, news=words.swim_and_turn(way, to_the_prince=ready))

    def instructions(self, possible: Collection[str]) -> dict[Direction | None, Message]:
        """Return the tip for each button that reports one of these findings."""
        kinds = {found if found in (*BUTTONS, NOTHING) else SYMBOL for found in possible}
        goal = PRINCE if PRINCE in kinds else SYMBOL
        in_order = (found for found in (NOTHING, FAUNA, goal, URSULA, BLOCKED) if found in kinds)
        buttons = {found: BUTTONS.get(found) for found in in_order}
        return self._how_to_report(buttons, words.how_to_report)

    def _asking_for_a_report(self, view: View, ask: Reveal, turns: Turns) -> View:
        """Add the question of what was found. One press answers it, but for a symbol's kind."""
        tips = tuple(self.instructions(ask.answers).values())
        possible = list(ask.answers)
        if self.shown.score_only:
            possible = [found for found in (NOTHING, *BUTTONS) if found in possible]
            tips += (_HELD_ALREADY,) if turns.symbols[turns.mover] else ()
        options = report_options(self.board, possible)
        if (
            sum(turns.fauna.values()) >= self.board.fauna
        ):  # Old games count on, so the rules do too.
            too_many = say("That is more animals than the game has")
            options = tuple(
                replace(o, objection=too_many) if o.name == FAUNA else o for o in options
            )
        cursor = NOTHING if NOTHING in possible else None
        prompt = Prompt("found", options, cursor, arrows_answer=True, tips=tips)
        legend = art.legend(turns, has_a_ring=self.shown.ring_size > 0)
        return replace(view, picture=legend.offering(options), prompt=prompt)


def report_options(board: Board, possible: Collection[str]) -> tuple[Option, ...]:
    """Return an option for each finding, on its arrow. "Nothing" covers a symbol held already."""

    def option(found: str) -> Option:
        picture = art.finding_picture(board, found)
        if found == NOTHING:
            return Option(found, say("nothing to keep"), picture=picture)
        arrow = BUTTONS.get(found) or (None if PRINCE in possible else BUTTONS[SYMBOL])
        return Option(found, finding(found), arrow=arrow, picture=picture)

    return tuple(map(option, possible))


def _correctable(position: Position | Turns, names: Mapping[str, Message]) -> Iterator[Option]:
    """Yield the entries of *Put it right*. Fauna is first, as it is most often wrong."""
    turns = turns_of(position)
    board = turns.options.board
    for player in turns.players:
        name, own = names[player], colour(player)
        fix = Fix(FAUNA, player, str(turns.fauna[player]))
        about = Piece(FAUNA, words.fauna_of(name), "*", own)
        left = max(board.fauna - sum(turns.fauna.values()), 0)
        yield beliefs.count(fix, turns.fauna[player] + left, about, colour("green"))
        if turns.options.score_only:
            fix = Fix(SYMBOLS, player, str(len(turns.symbols[player])))
            about = Piece(SYMBOL, words.symbols_of(name), "*", own)
            yield beliefs.count(fix, len(board.symbols), about, colour("red"))
        else:
            yield from _symbols(turns, player, name)
        if isinstance(position, Position):
            geometry = position.geometry
            squares = tuple(cell for cell in geometry.squares if cell != geometry.prince)
            fix = Fix(MERMAID, player, position.mermaids[player])
            picture = BoardPicture(position, player, squares)
            yield beliefs.place(fix, squares, Piece(MERMAID, name, "M", own), picture)


def _symbols(turns: Turns, player: str, name: Message) -> Iterator[Option]:
    hand, board = set(turns.symbols[player]), turns.options.board

    def holding(symbols: set[str], label: Message, picture: Sprite) -> Option:
        fix = Fix(SYMBOLS, player, ",".join(sorted(symbols)) or NO_SYMBOLS)
        return Option(str(fix), label, picture=picture)

    for place, (symbol, held) in enumerate(turns.places(player)):
        values = (
            holding(hand - {symbol}, say("no"), Sprite("nothing")),
            holding(hand | {symbol}, say("yes"), art.finding_picture(board, symbol)),
        )
        what, now = finding(symbol), values[held]
        label = say("{player}, {symbol}: {answer}", player=name, symbol=what, answer=now.label)
        picture = HandPicture(turns, player, asking=place)
        entry = f"symbol-{place + 1} {player}"
        about = replace(board_picture.token(board, symbol), colour=colour(player))
        yield Option(entry, label, picture=picture, values=values, current=now.name, about=about)
