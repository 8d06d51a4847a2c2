"""Turns the moves and the lesson of La Petite Sirène into beats."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.games.sirene import art, board_picture, say, shared_beats, words
from companion.games.sirene.board import EEL, FAUNA, URSULA
from companion.games.sirene.board_picture import BoardPicture
from companion.games.sirene.rules import Position, turns_of
from companion.games.sirene.turns import (
    NOTHING,
    PRINCE,
    Bitten,
    Blocked,
    Flipped,
    Missed,
    Moved,
    Returned,
    Spun,
    Turns,
)
from companion.games.sirene.views import BUTTONS, SWIM_SECONDS, SireneViews, report_options
from companion.sdk import (
    GLANCE,
    Beat,
    Event,
    Message,
    Sprite,
    Step,
    View,
    colour,
    listed,
    slide,
    verbatim,
)
from companion.view import common_scenes
from companion.view.controls import how_to_spin
from companion.view.legend import Dots
from companion.view.model import Sound
from companion.words.message import Pronounced, essential, shortened, spin_result

AnyStep = Step[Position | Turns]
Beats = Iterator[Beat]

_SLANTS = (0.75, 0.5, 0.25)


class SireneScenes(SireneViews):
    """Shows each step of La Petite Sirène, one thing at a time."""

    def tell(self, step: AnyStep) -> Beats:
        for event in step.events:
            lingers = self.shown.score_only and not isinstance(event, Spun)
            for beat in self._scene(step, event, event.player or ""):
                yield replace(beat, lingers=True) if lingers else beat
        if (winner := turns_of(step.after).winner) and not turns_of(step.before).winner:
            news, speech = say("With the prince!"), None
            if self.shown.score_only:
                name = self.shown.names[winner]
                news = say("{player}, are your symbols all different? You have won!", player=name)
                speech = (essential(news),)
            view = replace(self.plain(step.after, winner), news=news)
            yield from shared_beats.celebrate(view, winner, speech)

    def narrate(self, event: Event) -> Message:
        return words.narrate(event, self.shown.names)

    def preparation(self, position: Position | Turns) -> Beats:
        if self.shown.real_pieces:
            yield shared_beats.laying_out(
                self.plain(position, turns_of(position).mover), self.shown
            )

    def lesson(self, position: Position | Turns) -> Beats:
        start = turns_of(position)
        yield slide(Sprite("spinner"), how_to_spin(self.shown.controls))
        yield from shared_beats.rules_lesson(self.board)
        legend = art.legend(start, has_a_ring=self.shown.ring_size > 0)
        possible = [NOTHING, *(found for found in BUTTONS if found != PRINCE)]
        reports = report_options(self.board, possible)
        yield from self._lesson_on_answering(legend, self.instructions(possible), reports)

    def _scene(self, step: AnyStep, event: Event, player: str) -> Beats:
        match event:
            case Spun(face=face):
                yield from self._spin(step, player, face)
            case Blocked():
                yield self._blocked(step, player)
            case Moved(square=square) if isinstance(step.before, Position):
                yield from self._swim(step.before, player, square)
            case Missed():
                view = replace(self.plain(step.after, player), news=shortened(self.narrate(event)))
                yield self._finding(replace(view, picture=Sprite(NOTHING)), 1.0, "nothing")
            case Flipped():
                yield from self._flip(step, player, event)
            case Bitten():
                yield from self._bite(step, player, event)
            case Returned():
                yield from self._give_back(step, player, event)

    def _finding(self, view: View, slow: float, sound: Sound | None) -> Beat:
        """Return a beat that is seen at any pace, however it is hurried."""
        seconds = self.shown.seconds(slow, max(GLANCE, 0.38 * slow), GLANCE)
        return Beat(view, seconds, sound, least=GLANCE)

    def _spin(self, step: AnyStep, player: str, face: str) -> Beats:
        before, view = turns_of(step.before), self.plain(step.before, player)
        yield from self.spinner.spin(view, before.face, face, before.spins + 1)
        dial, wheel = self.spinner.at_rest(face, before.spins + 1)
        picture = art.face_picture(self.board, face, bands=self.knows_bands)
        view = replace(view, picture=picture, ring=dial, wheel=wheel)
        if face == EEL:
            yield from self._looming(
                replace(view, news=spin_result(words.ANNOUNCED[EEL])), picture, "zap"
            )
        elif self.shown.score_only:
            view = self._instructing(view, step.after)
            yield Beat(view, GLANCE, "splash", least=GLANCE)
            yield from shared_beats.swimming(view, SWIM_SECONDS)
        else:
            view = replace(view, news=self.way_to_swim(face))
            if isinstance(step.after, Turns):  # As the prompt will say it, so it is spoken once.
                view = self._instructing(view, step.after)
            yield self._finding(view, 0.8, "splash")
            if self.knows_bands:
                arrow = replace(view, picture=art.pointing("arrow", self.board, face))
                yield Beat(arrow, self.shown.seconds(0.9, 0.7 * self.shown.real_pieces, 0))

    def _blocked(self, step: AnyStep, player: str) -> Beat:
        after = turns_of(step.after)
        news = say("{player} is blocked, and misses a turn", player=self.shown.names[player])
        if after.mover == player:
            is_computer = player in self.shown.computers
            news = self.narrate(Blocked(player)) if is_computer else words.SPIN_AGAIN
        wall = Sprite("blocked", art.SHEET, colour(after.face or ""))
        if self.knows_bands:
            wall = art.pointing("blocked", self.board, after.face or "")
        view = replace(self.plain(step.after, player), picture=wall, news=news)
        return self._finding(view, 1.4, "blocked")

    def _swim(self, before: Position, player: str, square: str) -> Beats:
        side, seconds = self.board.bands[before.turns.face or ""], self.shown.seconds
        for cell in before.geometry.line(before.mermaids[player], side):
            passing = replace(before, mermaids={**before.mermaids, player: cell})
            view = replace(self.plain(passing, player), picture=BoardPicture(passing, player))
            if cell == square:
                news = self.narrate(Moved(player, square))
                yield Beat(replace(view, news=news), seconds(0.5, 0.1, 0.05), "slide", speech=())
                return
            yield Beat(view, seconds(0.15, 0.05, 0.03), "tick")

    def _flip(self, step: AnyStep, player: str, event: Flipped) -> Beats:
        found, seconds, name = event.found, self.shown.seconds, self.shown.names[player]
        view, token = self.plain(step.before, player), art.finding_picture(self.board, found)
        yield from self._turning_over(view, art.FACE_DOWN, token)
        finds = self.narrate(replace(event, bubble=None))
        view = replace(view, picture=token, news=finds)
        if event.bubble and isinstance(step.before, Position):
            face_up = (event.bubble, found)
            grid = board_picture.grid(step.before, hints=self.shown.hints, face_up=face_up)
            view = replace(view, grid=grid)
        if found == URSULA:
            yield from self._looming(replace(view, news=words.URSULA_FOUND), token, "villain")
            yield from self._chore(view, Sprite("discard"), words.PUT_URSULA_AWAY)
        elif turns_of(step.before).holds_already(found):
            yield self._finding(view, 1.3, "nothing")
            view = replace(view, news=say("{player} has that one already", player=name))
            crossed = Sprite("held_already", art.SHEET, colour(player))
            yield Beat(replace(view, picture=crossed), seconds(0.9, 0.6, 0.4))
            yield from self._turning_over(view, token, art.FACE_DOWN)
            put_back = Sprite("put_back", tint=colour(player))
            yield from self._chore(view, put_back, say("{player}, put it back", player=name))
        else:
            yield from self._keep(step, player, view, found)

    def _keep(self, step: AnyStep, player: str, view: View, found: str) -> Beats:
        shown, after = self.shown, turns_of(step.after)
        hand = replace(self.plain(step.after, player), news=view.news)
        held = after.fauna[player] if found == FAUNA else len(after.symbols[player])
        speech: tuple[Message, ...] = (words.count(found, held),)
        sound: Sound = "animal" if found == FAUNA else "treasure"
        if found != FAUNA and held == len(self.board.symbols) - 1:
            speech, sound = (*speech, common_scenes.ONE_MORE), "nearly"
        if shown.score_only:
            view, counted = replace(view, hands=hand.hands), hand
            seconds = shown.seconds(2.5, 1.5, 1.0)
            if found != FAUNA and held > 1:  # The box cannot see kinds, so the child checks them.
                way_back = say("Two the same? {press}.", press=shown.how_to_go_back)
                speech += (essential(shortened(way_back, say("All different?"))),)
                view = counted = replace(view, undo_arrow=common_scenes.UNDO_ARROW)
                seconds = shown.seconds(8.0, 6.0, 4.0)
            yield replace(self._finding(view, 1.3, sound), speech=speech)
            dots = Dots(held, colour("green" if found == FAUNA else "red"))
            yield Beat(replace(counted, picture=dots), seconds)
        else:
            if found != FAUNA:
                speech = (say("It is {found}!", found=words.a_finding(found)), *speech)
            yield replace(self._finding(view, 1.3, sound), speech=speech)
            if shown.real_pieces:
                take = replace(view, picture=Sprite("take", tint=colour(player)))
                yield Beat(take, shown.seconds(2.0, 1.4, 0.9))
            yield Beat(hand, shown.seconds(1.0, 0.4, 0), lingers=not shown.real_pieces)
        if found != FAUNA and after.has_every_symbol(player):
            news = say("{player}, go to the prince!", player=shown.names[player])
            news = essential(news) if shown.real_pieces else news
            view = replace(hand, picture=art.THE_PRINCE, news=news, undo_arrow=view.undo_arrow)
            yield replace(self._finding(view, 1.4, None), instruction=True)

    def _bite(self, step: AnyStep, player: str, event: Bitten) -> Beats:
        view = replace(self.plain(step.after, player), news=self.narrate(event))
        seconds = self.shown.seconds
        if not event.took_fauna:
            yield Beat(view, seconds(1.0, 0.6, 0), speech=(say("Nothing lost!"),), lingers=True)
            return
        fauna = art.finding_picture(self.board, FAUNA)
        yield self._loss(replace(view, picture=fauna), 0.9)
        for slant in _SLANTS:
            yield Beat(replace(view, picture=replace(fauna, width=slant)), seconds(0.12, 0.08, 0))
        chore = say("{player}, put an animal away", player=self.shown.names[player])
        chore = shortened(chore, words.REMOVE_AN_ANIMAL)
        yield from self._chore(view, Sprite("discard"), chore)
        if not self.shown.real_pieces:
            yield Beat(view, seconds(0.8, 0.4, 0), lingers=True)

    def _give_back(self, step: AnyStep, player: str, lost: Returned) -> Beats:
        """Show the lost symbols, then their bubbles, so that nobody can pair them."""
        name, symbols = self.shown.names[player], words.some_symbols(lost.symbols)
        view = replace(self.plain(step.after, player), news=words.loses(name, symbols))
        for symbol in dict.fromkeys(lost.symbols):
            picture = art.finding_picture(self.board, symbol)
            yield self._loss(replace(view, picture=picture), 1.0)
            yield from self._turning_over(view, picture, art.FACE_DOWN)
        chore = say("{player}, put {symbols} back", player=name, symbols=symbols)
        chore = shortened(chore, say("Put {symbols} back", symbols=symbols))
        yield from self._chore(view, Sprite("put_back", tint=colour(player)), chore)
        if lost.bubbles and isinstance(step.after, Position):
            where = listed(lost.bubbles)
            news = say(
                "{player}: {symbols} back on {bubbles}", player=name, symbols=symbols, bubbles=where
            )
            # The lights show no names of cells, so the voice points at the blinking ones.
            news = verbatim(Pronounced(news, say("Where the light blinks")))
            grid = view.grid and view.grid.marking(*lost.bubbles)
            view = replace(view, news=essential(news), grid=grid)
            for bubble in lost.bubbles:
                sea = replace(view, picture=BoardPicture(step.after, player, refilled=bubble))
                beat = self._finding(sea, 2.4 if self.shown.real_pieces else 1.4, "tick")
                yield beat if self.shown.real_pieces else replace(beat, speech=())

    def _loss(self, view: View, slow: float) -> Beat:
        """Return a beat that shows a loss. It is silent if a spoken instruction follows it."""
        beat = self._finding(view, slow, "nothing")
        return replace(beat, speech=()) if self.shown.real_pieces else beat

    def _turning_over(self, view: View, from_side: Sprite, to_side: Sprite) -> Beats:
        """Animate a token's flip, except with score only."""
        if self.shown.score_only:
            return
        seconds = self.shown.seconds
        yield Beat(replace(view, picture=from_side), seconds(0.2, 0, 0))
        for side, slants in ((from_side, _SLANTS), (to_side, _SLANTS[::-1])):
            for slant in slants:
                slanted = replace(view, picture=replace(side, width=slant))
                yield Beat(slanted, seconds(0.07, 0.025, 0))
        yield Beat(replace(view, picture=to_side), seconds(0.2, 0, 0))

    def _looming(self, view: View, creature: Sprite, sound: Sound) -> Beats:
        """Animate the eel, which turns about, or Ursula, who shrinks and swells."""
        turned = replace(creature, facing="left", width=1 if creature.name == EEL else 0.75)
        if self.shown.score_only and creature.name == EEL:
            # The turn is over, but a child who expected to swim may press: give her as long.
            for picture, tune in ((creature, sound), (turned, None), (creature, None)):
                seconds = SWIM_SECONDS / 3
                yield Beat(replace(view, picture=picture), seconds, tune, least=seconds)
            return
        yield Beat(replace(view, picture=creature), 0.6, sound, least=GLANCE)
        for picture, quick in ((turned, 0.2), (creature, 0)):
            yield Beat(replace(view, picture=picture), self.shown.seconds(0.6, 0.25, quick))
