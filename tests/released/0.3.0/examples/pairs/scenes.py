"""How the game is shown. Every output draws from these views: lights, display, voice, browser."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from companion.sdk import (
    AFTER_THE_GAME,
    GAME_OVER,
    GLANCE,
    Beat,
    Canvas,
    Choice,
    Event,
    Glow,
    Grid,
    Hand,
    Message,
    Over,
    Piece,
    Scenes,
    Sprite,
    Step,
    Tile,
    View,
    celebration,
    cell_place,
    cell_prompt,
    colour,
    steady,
    who_won,
    whose_turn,
)
from pairs import SHEET, say
from pairs.rules import CELLS, COLUMNS, ROWS, Paired, Position, Turned

_NAMES = {"apple": say("Apple"), "moon": say("Moon"), "tree": say("Tree"), "boat": say("Boat")}
_COLOURS = {"apple": "red", "moon": "yellow", "tree": "green", "boat": "blue", "back": "silver"}
_A_DRAW = say("It's a draw!")


class Layout(Struct, frozen=True):
    """The cards on the matrix, each as a bar of one colour."""

    cards: Mapping[str, str]

    def draw(self, size: int) -> Canvas:
        """Draw for a matrix of this side."""
        canvas, across, down = Canvas(size), size // COLUMNS, size // ROWS
        for cell, card in self.cards.items():
            x, y = cell_place(cell)
            canvas.spots[cell] = canvas.block(x * across, y * down, max(across - 1, 1), down - 1)
            canvas.paint(canvas.spots[cell], steady(colour(_COLOURS[card])))
        return canvas


class PairsScenes(Scenes[Position]):
    """Turns positions and steps into views."""

    def rest(self, position: Position) -> View:
        view, ask = self._view(position), position.ask()
        if isinstance(ask, Choice):
            prompt = cell_prompt("card", ask.answers, near="a1")
            return replace(view, task=say("Turn a card"), prompt=prompt)
        return replace(view, task=AFTER_THE_GAME, prompt=GAME_OVER)

    def tell(self, step: Step[Position]) -> Iterator[Beat]:
        before = step.before
        if before.lifted:
            face_up = (*before.face_up, before.lifted)
            view = self._view(replace(before, face_up=face_up, seen=step.after.seen))
            for event in step.events:
                told = replace(view, picture=Sprite(step.answer, SHEET), news=self.narrate(event))
                seconds, won = self.shown.seconds(1.5, 1.0, GLANCE), isinstance(event, Paired)
                yield Beat(told, seconds, "good" if won else "slide", least=GLANCE)
        if isinstance(step.after.ask(), Over):
            view = self._view(step.after)
            yield from celebration(view, colour("yellow"), [view.picture])

    def narrate(self, event: Event) -> Message:
        assert event.player
        if isinstance(event, Turned):
            return _NAMES[event.card]
        return say("A pair for {player}!", player=self.shown.names[event.player])

    def _view(self, position: Position) -> View:
        names, ask = self.shown.names, position.ask()
        hands = tuple(self._hand(position, player) for player in position.players)
        if isinstance(ask, Over):
            shade = colour(ask.winner or "white")
            turn = who_won(names[ask.winner]) if ask.winner else _A_DRAW
            cup = Sprite("cup", tint=shade)
            return View(picture=cup, ring=Glow(steady(shade)), turn=turn, hands=hands)
        cards = {cell: "back" for cell in CELLS if cell not in position.owners}
        cards |= {cell: position.seen[cell] for cell in position.face_up}
        tiles = [Tile(cell, (_piece(cards[cell]),) if cell in cards else ()) for cell in CELLS]
        return View(
            picture=Layout(cards),
            ring=Glow(steady(colour(position.mover))),
            turn=whose_turn(names[position.mover]),
            hands=hands,
            grid=Grid((tuple(tiles[:COLUMNS]), tuple(tiles[COLUMNS:]))),
        )

    def _hand(self, position: Position, player: str) -> Hand:
        pieces = tuple(map(_piece, position.pairs(player)))
        active = player == position.ask().player
        return Hand(self.shown.names[player], colour(player), str(len(pieces)), pieces, active)


def _piece(card: str) -> Piece:
    label, glyph = (say("Card"), "#") if card == "back" else (_NAMES[card], card[0])
    return Piece(card, label, glyph, picture=Sprite(card, SHEET))
