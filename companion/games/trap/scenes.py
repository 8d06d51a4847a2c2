"""Shows Trap Surprise: the views in which it waits, and the beats of its moves and lesson."""

from collections.abc import Container, Iterable, Iterator, Sequence

from msgspec.structs import replace

from companion.engine import beliefs
from companion.games.trap import pictures, say, words
from companion.games.trap.pictures import SHEET, Scores, Slide, TrapGrid, finding_picture
from companion.games.trap.rules import (
    CELLS,
    EMPTY,
    HELD,
    HOLE,
    NO_PAWN,
    OPPONENT,
    PAWNS,
    PLAYERS,
    PUSHES,
    RED,
    WHITE,
    Deposited,
    Position,
    Started,
    Uncovered,
)
from companion.games.trap.tray import TrapTray
from companion.games.trap.words import FINDINGS, NEWS
from companion.sdk import (
    GLANCE,
    Beat,
    Choice,
    Event,
    Fix,
    Message,
    Option,
    Over,
    Piece,
    Prompt,
    Reveal,
    Scenes,
    Sprite,
    Step,
    View,
    celebration,
    cell_prompt,
    colour,
    slide,
)
from companion.view import common_scenes
from companion.view.legend import Dots
from companion.view.model import Direction, Sound
from companion.words.message import essential, shortened

Beats = Iterator[Beat]

_SLIDE_FRAMES = 6
_WARNING_SECONDS = 6.0
"""As long as its sentence, which must be heard before the first move can lose the game."""
BUTTONS: dict[str, Direction] = {RED: "up", WHITE: "down", EMPTY: "left"}
"""Each finding has the button nearest to its colour. The big button also means nothing."""


class TrapScenes(Scenes[Position]):
    """Shows each position and step of Trap Surprise."""

    tray = TrapTray()

    def plain(self, position: Position, player: str | None, found: str | None = None) -> View:
        """Return the table during `player`'s move, with no prompt."""
        shown = self.shown
        view = View(
            picture=pictures.legend(position.held, player or WHITE),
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
                task = tip = shortened(say("Lift a trap"))
                if position.hole:  # The tip need not fit a display.
                    task, tip = shortened(say("Push a trap")), shortened(say("Push any lit trap"))
                near, how = position.hole or "c3", self.shown.how_to_choose
                prompt = cell_prompt("cell", ask.answers, near, tip, how)
                picture = TrapGrid(position, choosing=True, hints=self.shown.hints)
                return replace(view, picture=picture, task=task, prompt=prompt)
            case Reveal():
                return self._asking_for_a_report(view, ask, position)
        winner = position.winner
        assert winner
        return self._game_over(view, winner, Dots(position.held[winner], colour(winner)))

    def _instructions(self, possible: Container[str] = BUTTONS) -> dict[Direction | None, Message]:
        buttons = {found: arrow for found, arrow in BUTTONS.items() if found in possible}
        return self._how_to_report(buttons, words.how_to_report)

    def _asking_for_a_report(self, view: View, ask: Reveal, position: Position) -> View:
        """Add the question of what was uncovered, which one press answers."""
        options, tips = findings(ask.answers), tuple(self._instructions(ask.answers).values())
        if self.shown.score_only:
            how = say("Push a trap, and look under it")
            tips = (
                shortened(how) if position.moves else say("Lift a trap, and look under it"),
                *tips,
            )
        cursor, cell = EMPTY if EMPTY in ask.answers else None, position.hole
        return replace(
            view,
            picture=pictures.legend(position.held, ask.player).offering(options),
            news=common_scenes.look_at(cell) if cell else None,
            task=common_scenes.WHAT_WAS_FOUND,
            grid=view.grid and view.grid.marking(cell),
            prompt=Prompt("found", options, cursor, arrows_answer=True, tips=tips),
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

    def tell(self, step: Step[Position]) -> Beats:
        if step.after.looking and not step.before.looking:
            yield from self._slide(step.before, step.after)
        for event in step.events:
            for beat in self._scene(step, event):
                yield replace(beat, lingers=True) if self.shown.score_only else beat
        if isinstance(over := step.after.ask(), Over) and over.winner and not step.before.winner:
            yield from self._win(step.after, over.winner, over.reason)

    def narrate(self, event: Event) -> Message:
        return words.narrate(event, self.shown.names)

    def preparation(self, position: Position) -> Beats:
        if self.shown.real_pieces:
            news = say("Hide the pawns, and close the traps")
            view = replace(
                self.plain(position, None), picture=Sprite("own_board"), news=essential(news)
            )
            yield Beat(view, self.shown.seconds(3.0, 2.5, 2.0), instruction=True)
        if position.options.deposit and not position.options.grace:
            news = say(
                "Careful! If you find nothing and have no pawn, you lose. Even at the start."
            )
            view = self.plain(position, None)
            view = replace(view, picture=Sprite("deposit", SHEET), news=essential(news))
            yield Beat(view, _WARNING_SECONDS, least=_WARNING_SECONDS)

    def lesson(self, position: Position) -> Beats:
        yield from _rules(position)
        yield from self._lesson_on_answering(
            pictures.legend(position.held, WHITE), self._instructions(), findings(BUTTONS)
        )

    def _scene(self, step: Step[Position], event: Event) -> Beats:
        match event:
            case Started(player=str(player)):
                view, news = self.plain(step.after, player), self.narrate(event)
                view = replace(view, picture=finding_picture(player), news=news)
                yield Beat(view, self.shown.seconds(1.2, 1.2, 0.8), least=GLANCE, speech=(news,))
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
            yield Beat(replace(view, picture=picture), seconds(0.08, 0.025, 0.015), sound)

    def _find(self, step: Step[Position], found: str) -> Beats:
        """Show what was uncovered. Its cell cannot be skipped: the deposit game needs it."""
        mover, after, shown = step.before.mover, step.after, self.shown
        sound: Sound = "nothing" if found == EMPTY else "good" if found == mover else "bad"
        child = None if mover in shown.computers else mover
        count: tuple[Message, ...] = (words.count(found, after.held, child, shown.names),)
        if found != EMPTY and after.held[found] == PAWNS - 1:
            sound, count = "nearly", (*count, common_scenes.ONE_MORE)
        scored = replace(
            self.plain(step.before, after.mover, found),
            picture=finding_picture(found),
            ring=Scores(after.held, after.mover),
            hands=pictures.hands(after, after.mover, shown.names),
            news=NEWS[found],
        )
        seconds = shown.seconds
        if not shown.score_only:
            view = replace(self.plain(step.before, mover, found), news=NEWS[found])
            if found == EMPTY:
                yield Beat(view, seconds(1.0, 0.6, GLANCE), sound, least=GLANCE)
                return
            speech = () if after.winner else (shortened(NEWS[found]), *count)
            yield Beat(view, seconds(0.7, GLANCE, GLANCE), sound, least=GLANCE, speech=speech)
            if not after.winner:
                yield Beat(scored, seconds(0.9, 0.4, 0), lingers=not shown.real_pieces)
            if shown.real_pieces and not after.winner:
                take = Sprite("take", tint=colour(found))
                news = say("{player} takes it", player=shown.names[found])
                yield Beat(replace(scored, picture=take, news=news), seconds(1.0, 0.6, 0))
        elif not (step.events[1:] or after.winner):  # A deposit or a win speaks for itself.
            said = (*count, scored.turn) if scored.turn and found != mover else count
            yield Beat(scored, seconds(1.0, 0.6, GLANCE), sound, least=GLANCE, speech=said)
            if found != EMPTY:
                dots = Dots(after.held[found], colour(found))
                yield Beat(replace(scored, picture=dots), seconds(3.0, 2.0, 1.2))

    def _deposit(self, after: Position, player: str) -> Beats:
        shown, view = self.shown, self.plain(replace(after, mover=player), player)
        if shown.real_pieces:
            news = say("{player}, put a pawn in the hole", player=shown.names[player])
            yield from self._chore(view, Sprite("put_back", tint=colour(player)), news, "deposit")
        else:
            news = say("{player} leaves a pawn", player=shown.names[player])
            seconds = shown.seconds(1.2, 0.7, GLANCE)
            yield Beat(replace(view, news=news), seconds, "deposit", least=GLANCE)

    def _win(self, position: Position, winner: str, reason: str) -> Beats:
        name, loser = self.shown.names[winner], self.shown.names[OPPONENT[winner]]
        news = say("All twelve pawns!")
        check = say("{player}, count your pawns. Twelve? You have won!", player=name)
        if reason == NO_PAWN:
            news = say("{player} has no pawn left", player=loser)
            check = say("{loser} has no pawn left? Then {player} wins!", loser=loser, player=name)
        cup, pawn, speech = Sprite("cup", tint=colour(winner)), finding_picture(winner), None
        if self.shown.score_only:
            news, speech = check, (essential(check),)
        view = replace(self.plain(position, winner), news=news)
        return celebration(view, colour(winner), [cup, pawn, cup], speech)


def findings(answers: Iterable[str]) -> tuple[Option, ...]:
    """Return an option for each finding, on its arrow."""
    return tuple(
        Option(found, FINDINGS[found], arrow=BUTTONS[found], picture=finding_picture(found))
        for found in answers
    )


def _between(low: str, cell: str, high: str) -> bool:
    return low[0] <= cell[0] <= high[0] and low[1] <= cell[1] <= high[1]


def _rules(start: Position) -> Iterator[Beat]:
    closed = replace(start, mover=WHITE)
    opened = replace(closed, hole="c3")
    yield slide(Sprite("game", SHEET), say("White pawns and red pawns hide under the traps."))
    grid = pictures.grid(opened, hints=False)
    lift = slide(TrapGrid(opened), say("The first player lifts one trap. That makes the hole."))
    yield common_scenes.showing(lift, grid=grid.marking(opened.hole))
    push = say("Then push a trap toward the hole, and look under it.")
    pushing = slide(TrapGrid(opened, choosing=True), push)
    yield common_scenes.showing(pushing, grid=grid.marking(*PUSHES["c3"]))
    yield slide(finding_picture(WHITE), say("Your own pawn? Take it, and play again."))
    yield slide(finding_picture(RED), say("The other player's pawn? They take it, and play next."))
    yield slide(finding_picture(EMPTY), say("Nothing? The other player plays next."))
    if start.options.deposit:
        text = say("But first put one of your pawns in the hole. If you have none, you lose.")
        yield slide(Sprite("put_back", tint=colour(WHITE)), text)
    yield slide(Sprite("cup", tint=colour("yellow")), say("Get all twelve of your pawns to win."))
