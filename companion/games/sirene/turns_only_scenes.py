"""Shows the spinner with turns: her mermaid, the spin, what to do, and then the next child."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from companion.games.sirene import art, say, shared_beats, words
from companion.games.sirene.board import EEL
from companion.games.sirene.turns import BLOCKED, PRINCE, Blocked, Options, Spun
from companion.games.sirene.turns_only import SPIN, WINNER, TurnsOnly
from companion.games.sirene.views import BUTTONS
from companion.sdk import (
    GLANCE,
    Beat,
    Event,
    Glow,
    Hand,
    Ink,
    Message,
    Option,
    Piece,
    SceneOptions,
    Scenes,
    Sprite,
    Step,
    View,
    colour,
    faded,
    pulsing,
    slide,
    steady,
)
from companion.view.common_scenes import showing
from companion.view.controls import how_to_spin, press
from companion.wheel.spinner import PRESS_TO_SPIN, Spinning
from companion.words.message import essential, shortened, spin_result

_SWIM_SECONDS = (5.0, 3.5, 2.0)
"""How long the colour has the whole matrix before the next child is called, at each pace."""


class TurnRing(Struct, frozen=True):
    """For a box with no matrix: the next child's colour pulses below the colour spun."""

    player: int
    spun: int | None

    def draw(self, size: int) -> list[Ink]:
        turn = pulsing(faded(self.player, 0.5))
        top = steady(self.spun) if self.spun else turn
        return [top if min(led, size - led) <= size // 6 else turn for led in range(size)]


class TurnsOnlyScenes(Scenes[TurnsOnly]):
    """Shows each position and step of the spinner with turns."""

    def __init__(self, options: Options, shown: SceneOptions) -> None:
        super().__init__(shown)
        self._board, self._knows_bands = options.board, options.own_bands
        self._spinner = Spinning(art.spinner_of(options.board), shown, 1.15)

    def rest(self, position: TurnsOnly) -> View:
        view = self._plain(position, position.mover)
        if position.winner:
            cup = Sprite("cup", tint=colour(position.winner))
            return self._game_over(replace(view, picture=cup), position.winner, cup)
        spun = position.face if position.swimmer else None
        if not self.shown.has_a_matrix:
            ring = TurnRing(colour(position.mover), art.face_colour(spun) if spun else None)
            view = replace(view, ring=ring)
        spin = self._spinner.prompt
        others = [self._option(each, position) for each in position.ask().answers if each != SPIN]
        prompt = replace(
            spin, options=(*spin.options, *others), tips=spin.tips + self._tips(others, position)
        )
        picture = art.MermaidPicture(position.mover, position.players, spun=spun)
        return replace(view, picture=picture, task=PRESS_TO_SPIN, prompt=prompt)

    def tell(self, step: Step[TurnsOnly]) -> Iterator[Beat]:
        for event in step.events:
            player = event.player or ""
            if isinstance(event, Spun):
                yield from self._spin(step, player, event.face)
            elif isinstance(event, Blocked):
                wall = Sprite(BLOCKED, art.SHEET, colour(step.before.face or ""))
                view = replace(self._plain(step.after, player), picture=wall, news=words.SPIN_AGAIN)
                yield Beat(view, self.shown.seconds(1.4, 0.8, GLANCE), "blocked", lingers=True)
        if (winner := step.after.winner) and not step.before.winner:
            view = replace(self._plain(step.after, winner), news=say("With the prince!"))
            yield from shared_beats.celebrate(view, winner)

    def narrate(self, event: Event) -> Message:
        return words.narrate(event, self.shown.names)

    def preparation(self, position: TurnsOnly) -> Iterator[Beat]:
        yield shared_beats.laying_out(self._plain(position, position.mover), self.shown)

    def lesson(self, position: TurnsOnly) -> Iterator[Beat]:
        yield slide(Sprite("spinner"), how_to_spin(self.shown.controls))
        yield from shared_beats.rules_lesson(self._board)
        after_a_spin = replace(position, swimmer=position.mover, face="green", spins=1)
        prompt = self.rest(after_a_spin).prompt
        assert prompt
        for tip in prompt.tips[1:]:
            yield slide(Sprite("arrows"), tip, 4.0)
        if self.shown.controls == "phone":
            cards = slide(Sprite("phone"), say("Blocked, or a winner? Touch its picture."))
            yield showing(cards, examples=prompt.options[1:3])

    def _plain(self, position: TurnsOnly, player: str) -> View:
        dial, wheel = self._spinner.at_rest(position.face, position.spins)

        def mermaid(each: str) -> Piece:
            return Piece("mermaid", self.shown.names[each], "M", colour(each))

        def hand(each: str) -> Hand:
            return Hand(self.shown.names[each], colour(each), "", (mermaid(each),), each == player)

        return View(
            picture=art.MermaidPicture(player, position.players),
            ring=dial,
            turn=self._headline(player, won=bool(position.winner)),
            hands=tuple(map(hand, position.players)),
            wheel=replace(wheel, spun_by=mermaid(position.swimmer) if position.swimmer else None),
        )

    def _spin(self, step: Step[TurnsOnly], player: str, face: str) -> Iterator[Beat]:
        before, after = step.before, step.after
        yield from self._spinner.spin(self._plain(before, player), before.face, face, after.spins)
        picture = art.face_picture(self._board, face, bands=self._knows_bands)
        view = replace(self._plain(after, player), picture=picture)
        if face == EEL:
            chore = say("Put an animal away. No animal? Put a symbol back.")
            chore = essential(shortened(chore, say("Remove an animal, or else a symbol")))
            view = replace(view, news=spin_result(words.ANNOUNCED[EEL]))
            yield Beat(view, GLANCE, "zap", least=GLANCE)
            yield Beat(replace(view, picture=replace(picture, facing="left")), GLANCE, least=GLANCE)
            seconds = self.shown.seconds(*_SWIM_SECONDS)
            yield Beat(replace(view, news=chore), seconds, lingers=True, instruction=True)
            return
        way = words.way_to_swim(self._board, face, bands=self._knows_bands)
        view = replace(view, news=words.swim_and_turn(way))
        yield Beat(view, GLANCE, "splash", least=GLANCE)
        yield from shared_beats.swimming(view, self.shown.seconds(*_SWIM_SECONDS))

    def _option(self, answer: str, position: TurnsOnly) -> Option:
        if answer == BLOCKED:
            label = say("{player} is blocked", player=self.shown.names[position.swimmer or ""])
            return Option(
                answer, label, arrow=BUTTONS[BLOCKED], picture=Sprite("respin", art.SHEET)
            )
        player = answer.removeprefix(WINNER)
        label = say("{player} has won?", player=self.shown.names[player])
        cup = Sprite("cup", tint=colour(player))
        return Option(
            answer,
            label,
            arrow=BUTTONS[PRINCE],
            picture=cup,
            ring=Glow(steady(faded(colour(player), 0.5))),
        )

    def _tips(self, options: list[Option], position: TurnsOnly) -> tuple[Message, ...]:
        """Return how to spin again and to name the winner. A phone has a card for each."""
        shown, arrows = self.shown, {option.arrow for option in options}
        if shown.controls == "phone" or not arrows:
            return ()
        if shown.one_button:
            return (shortened(say("Blocked, or a winner? Keep the button pressed for the menu.")),)
        tips = {
            BLOCKED: shortened(  # The next child has been called, so it names the last one.
                say(
                    "Is {player} blocked? {press}.",
                    player=shown.names[position.swimmer or position.mover],
                    press=press(shown.controls, BUTTONS[BLOCKED]),
                )
            ),
            PRINCE: shortened(
                say("Somebody has won? {press}.", press=press(shown.controls, BUTTONS[PRINCE]))
            ),
        }
        return tuple(tip for found, tip in tips.items() if BUTTONS[found] in arrows)
