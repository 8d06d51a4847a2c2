"""The spinner and the die as games: each press spins, and nobody wins."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.position import Odds
from companion.games.spinner import say
from companion.sdk import (
    GLANCE,
    Ask,
    Beat,
    Choice,
    Event,
    Flag,
    Game,
    Knob,
    Lot,
    Message,
    Picker,
    Picture,
    Pieces,
    SceneOptions,
    Scenes,
    Setting,
    Sprite,
    Step,
    View,
    colour,
    verbatim,
)
from companion.wheel.events import Spun
from companion.wheel.spinner import PRESS_TO_SPIN, Face, Spinner, Spinning
from companion.words.message import spin_result


class Position(Struct, frozen=True):
    """The last face, and whether a spin is under way."""

    odds: Odds
    spinning: bool = False
    face: str | None = None
    spins: int = 0

    @property
    def players(self) -> tuple[str, ...]:
        return ()

    def ask(self) -> Ask:
        return Lot("spin", None, self.odds) if self.spinning else Choice("spin", None, ("spin",))

    def after(self, answer: str) -> tuple[Self, tuple[Event, ...]]:
        if not self.spinning:
            return replace(self, spinning=True), ()
        stopped = replace(self, spinning=False, face=answer, spins=self.spins + 1)
        return stopped, (Spun(None, answer),)


class SpinnerScenes(Scenes[Position]):
    """Turns the wheel, and leaves its face on show."""

    def __init__(self, spinner: Spinner, unspun: Picture, shown: SceneOptions) -> None:
        super().__init__(shown)
        self._spinner, self._unspun = spinner, unspun
        self._spinning = Spinning(spinner, shown)

    def rest(self, position: Position) -> View:
        dial, wheel = self._spinning.at_rest(position.face, position.spins)
        picture = self._spinner.face(position.face).picture if position.face else self._unspun
        return View(
            picture=picture,
            ring=dial,
            wheel=wheel,
            task=PRESS_TO_SPIN,
            prompt=self._spinning.prompt,
        )

    def tell(self, step: Step[Position]) -> Iterator[Beat]:
        for event in step.events:
            stopped = replace(self.rest(step.after), task=None, prompt=None)
            waiting = replace(stopped, picture=Sprite("question"))
            yield from self._spinning.spin(waiting, step.before.face, step.answer, step.after.spins)
            seconds = self.shown.seconds(0.8, GLANCE, GLANCE)
            yield Beat(
                replace(stopped, news=spin_result(self.narrate(event))),
                seconds,
                "good",
                least=GLANCE,
            )

    def narrate(self, event: Event) -> Message:
        assert isinstance(event, Spun)
        return self._spinner.face(event.face).label


_FLAG = Flag("--board", "A board's spinner, or your own.  [default: lagoon]", "BOARD|die|FILE")


class AnySpinner(Game[Spinner, Position]):
    """The base of the spinner and the die."""

    options_type = Spinner

    def start(self, options: Spinner) -> Position:
        return Position(options.odds())

    def board_side(self, options: Spinner) -> int:
        return 0

    def scenes(self, options: Spinner, shown: SceneOptions) -> SpinnerScenes:
        return SpinnerScenes(options, self.picture, shown)


class SpinnerAlone(AnySpinner):
    """A board's spinner or a family's own, for any game on the table."""

    name = "spinner"
    title = say("The spinner")
    picture = Sprite("spinner")
    smallest_matrix = 0

    def __init__(
        self,
        listed: Mapping[str, Spinner],
        find: Callable[[str], Spinner],
        title_of: Callable[[str], Message],
    ) -> None:
        """The menu offers those `listed`. The command line can `find` any other."""
        self._listed, self._find, self._title_of = listed, find, title_of

    def configure(self, pick: Picker, pieces: Pieces | None) -> Spinner:
        def setting(key: str, spinner: Spinner) -> Setting:
            label = say("Spinner: {name}", name=self._title_of(spinner.name))
            return Setting(key, label, spinner.faces[0].picture, spinner, word="")

        settings = [setting(*each) for each in self._listed.items()]
        knob = Knob("board", settings, _FLAG, lambda name: setting("file", self._find(name)))
        spinner: Spinner = pick(knob).value
        return spinner


_SHEET = Path(__file__).with_name("pictures.toml")
_COLOURS = map(colour, ("red", "green", "yellow", "blue", "orange", "violet"))
_FACES = tuple(
    Face(str(pips), verbatim(pips), shade, Sprite(f"pips_{pips}", _SHEET, shade))
    for pips, shade in enumerate(_COLOURS, start=1)
)
DIE = Spinner("die", _FACES, (1,) * len(_FACES))


class Die(AnySpinner):
    """A six-sided die. It has an entry of its own in the menu, so that one press gets it."""

    name = DIE.name
    title = say("The die")
    picture = Sprite("die", _SHEET)

    def configure(self, pick: Picker, pieces: Pieces | None) -> Spinner:
        return DIE
