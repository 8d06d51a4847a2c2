"""Turns the moves and the lesson of Trap Surprise into beats."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.position import Event, Over
from companion.engine.scenes import SceneOptions, Step
from companion.games.trap import pictures, say, words
from companion.games.trap.pictures import SHEET, Scores, Slide, TrapGrid, finding_picture
from companion.games.trap.rules import (
    EMPTY,
    NO_PAWN,
    OPPONENT,
    PUSHES,
    RED,
    WHITE,
    Deposited,
    Position,
    Started,
    Uncovered,
)
from companion.games.trap.views import TrapViews
from companion.games.trap.words import NEWS
from companion.view import common_scenes
from companion.view.common_scenes import lesson_on_choosing, lesson_on_mistakes, slide
from companion.view.model import GLANCE, Beat, Sound
from companion.view.sprite import Sprite, colour
from companion.words.message import Message

Beats = Iterator[Beat]

_SLIDE_FRAMES = 6


class TrapScenes(TrapViews):
    """Shows each step of Trap Surprise."""

    def tell(self, step: Step[Position]) -> Beats:
        if step.after.looking and not step.before.looking:
            yield from self._slide(step.before, step.after)
        for event in step.events:
            for beat in self._scene(step, event):
                yield replace(beat, lingers=self.shown.score_only)
        if isinstance(over := step.after.ask(), Over) and over.winner and not step.before.winner:
            yield from self._win(step.after, over.winner, over.reason)

    def narrate(self, event: Event) -> Message:
        return words.narrate(event, self.shown.names)

    def preparation(self, position: Position) -> Beats:
        if self.shown.real_pieces:
            news = say("Hide the pawns, and close the traps")
            view = replace(self.plain(position, None), picture=Sprite("mix"), news=news)
            yield Beat(view, self.shown.seconds(3.0, 2.5, 2.0))

    def lesson(self, position: Position) -> Beats:
        return _slides(position, self.shown)

    def _scene(self, step: Step[Position], event: Event) -> Beats:
        match event:
            case Started(player=str(player)):
                view = replace(self.plain(step.after, player), news=self.narrate(event))
                starter = replace(view, picture=finding_picture(player))
                yield Beat(starter, self.shown.seconds(1.2, 1.2, 0.8), least=GLANCE)
            case Uncovered(found=found):
                yield from self._find(step, found)
            case Deposited(player=str(player)):
                yield from self._deposit(step.after, player)

    def _slide(self, before: Position, after: Position) -> Beats:
        view, seconds = self.plain(after, before.mover), self.shown.seconds
        if before.hole is None or after.hole is None:
            yield Beat(view, seconds(0.4, 0.3, 0.2), "slide")
            return
        low, high = sorted((before.hole, after.hole))
        line = {before.hole, *(cell for cell in PUSHES[before.hole] if _between(low, cell, high))}
        cells = tuple(sorted(line, reverse=before.hole == high))
        for frame in range(_SLIDE_FRAMES + 1):
            picture = TrapGrid(after, slide=Slide(cells, frame / _SLIDE_FRAMES))
            sound: Sound | None = None if frame else "slide"
            yield Beat(replace(view, picture=picture), seconds(0.08, 0.035, 0.02), sound)

    def _find(self, step: Step[Position], found: str) -> Beats:
        """The cell comes first, and cannot be skipped: in the deposit game it is what to recall."""
        mover, shown = step.before.mover, self.shown
        view = replace(self.plain(step.before, mover, found), news=NEWS[found])
        sound: Sound = "nothing" if found == EMPTY else "good" if found == mover else "bad"
        scored = replace(
            view,
            picture=finding_picture(found),
            ring=Scores(step.after.held, mover if found == EMPTY else found),
            hands=pictures.hands(step.after, mover, shown.names),
        )
        if shown.score_only:
            yield Beat(scored, shown.seconds(1.0, 0.7, GLANCE), sound, least=GLANCE)
        elif found == EMPTY:
            yield Beat(view, shown.seconds(1.0, 0.7, GLANCE), sound, least=GLANCE)
        else:
            yield Beat(view, shown.seconds(0.7, GLANCE, GLANCE), sound, least=GLANCE)
            yield Beat(scored, shown.seconds(0.9, 0.4, 0))
            if shown.real_pieces:
                take = Sprite("take", tint=colour(found))
                news = say("{player} takes it", player=shown.names[found])
                yield Beat(replace(scored, picture=take, news=news), shown.seconds(1.0, 0.6, 0))

    def _deposit(self, after: Position, player: str) -> Beats:
        shown, view = self.shown, self.plain(replace(after, mover=player), player)
        if shown.real_pieces:
            news = say("{player}, put a pawn in the hole", player=shown.names[player])
            chore = replace(view, picture=Sprite("put_back", tint=colour(player)), news=news)
            yield Beat(chore, shown.seconds(*common_scenes.CHORE_SECONDS), "bad", least=GLANCE)
        else:
            view = replace(view, news=say("{player} leaves a pawn", player=shown.names[player]))
            yield Beat(view, shown.seconds(1.2, 0.7, GLANCE), "bad", least=GLANCE)

    def _win(self, position: Position, winner: str, reason: str) -> Beats:
        news = say("All twelve pawns!")
        if reason == NO_PAWN:
            news = say("{player} has no pawn left", player=self.shown.names[OPPONENT[winner]])
        cup = Sprite("cup", tint=colour(winner))
        view = replace(self.plain(position, winner), news=news)
        return common_scenes.celebration(view, colour(winner), [cup, finding_picture(winner), cup])


def _between(low: str, cell: str, high: str) -> bool:
    return low[0] <= cell[0] <= high[0] and low[1] <= cell[1] <= high[1]


def _slides(start: Position, shown: SceneOptions) -> Iterator[Beat]:
    closed = replace(start, mover=WHITE)
    opened = replace(closed, hole="c3")
    yield slide(Sprite("game", SHEET), say("White pawns and red pawns hide under the traps."))
    yield slide(TrapGrid(opened), say("The first player lifts one trap. That makes the hole."))
    yield slide(
        TrapGrid(opened, choosing=True), say("Then push a trap toward the hole, and look under it.")
    )
    yield slide(finding_picture(WHITE), say("Your own pawn? Take it, and play again."))
    yield slide(finding_picture(RED), say("The other player's pawn? They take it, and play next."))
    yield slide(finding_picture(EMPTY), say("Nothing? The other player plays next."))
    if start.options.deposit:
        words = say("But first put one of your pawns in the hole. If you have none, you lose.")
        yield slide(Sprite("put_back", tint=colour(WHITE)), words)
    yield slide(Sprite("cup", tint=colour("yellow")), say("Get all twelve of your pawns to win."))
    if shown.score_only and not shown.one_button:
        for shade, words in (
            ("red", say("Found a red pawn? Press red, at the top.")),
            ("yellow", say("A white pawn? Press yellow, at the bottom.")),
            ("white", say("Nothing? Press the big button.")),
        ):
            yield slide(Sprite("button", tint=colour(shade)), words)
    else:
        yield lesson_on_choosing(one_button=shown.one_button)
    if shown.real_pieces:
        yield lesson_on_mistakes()
