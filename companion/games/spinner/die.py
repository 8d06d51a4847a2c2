"""A six-sided die. It has an entry of its own in the menu, so that one press gets it."""

from pathlib import Path

from companion.engine.knobs import Picker
from companion.engine.position import Pieces
from companion.games.spinner import say
from companion.games.spinner.game import AnySpinner
from companion.view.sprite import Sprite, colour
from companion.wheel.spinner import Face, Spinner
from companion.words.message import verbatim

_SHEET = Path(__file__).with_name("pictures.toml")
_COLOURS = map(colour, ("red", "green", "yellow", "blue", "orange", "violet"))
_FACES = tuple(
    Face(str(pips), verbatim(pips), shade, Sprite(f"pips_{pips}", _SHEET, shade))
    for pips, shade in enumerate(_COLOURS, start=1)
)
DIE = Spinner("die", _FACES, (1,) * len(_FACES))


class Die(AnySpinner):
    """The spinner with a die's six faces."""

    name = DIE.name
    title = say("The die")
    picture = Sprite("die", _SHEET)

    def configure(self, pick: Picker, pieces: Pieces | None) -> Spinner:
        return DIE
