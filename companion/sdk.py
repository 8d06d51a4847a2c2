"""Every name that a game's author needs. docs/programmers/adding-a-game.md explains each of them.

Import from here: the modules behind these names may be reorganised, but the names stay.
"""

from companion.cells import cell_name, cell_place
from companion.engine.chance import Chance
from companion.engine.computer import any_of, best_of
from companion.engine.game import Dealer, Game
from companion.engine.knobs import Flag, Knob, Picker, Setting
from companion.engine.position import (
    Ask,
    Choice,
    Event,
    Fix,
    Fixed,
    IllegalAnswerError,
    Lot,
    Over,
    Pieces,
    Position,
    Reveal,
)
from companion.engine.scenes import SceneOptions, Scenes, Step
from companion.view.common_scenes import (
    AFTER_THE_GAME,
    GAME_OVER,
    celebration,
    cell_prompt,
    slide,
    who_won,
    whose_turn,
)
from companion.view.ink import DARK, Ink, blinking, faded, pulsing, steady
from companion.view.model import GLANCE, Beat, Grid, Hand, Option, Piece, Prompt, Tile, View
from companion.view.picture import Canvas, Picture, Ring
from companion.view.rings import Arc, Glow
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, OwnWords, listed, verbatim

# fmt: off
__all__ = [  # noqa: RUF022
    # Rules
    "Position", "Ask", "Choice", "Lot", "Reveal", "Over", "Event", "cell_name", "cell_place",
    # The game, its options, its deal and its computer players
    "Game", "Knob", "Setting", "Flag", "Picker", "Pieces", "Dealer", "Chance", "any_of", "best_of",
    "Fix", "Fixed", "IllegalAnswerError",
    # Scenes
    "Scenes", "SceneOptions", "Step", "View", "Beat", "GLANCE", "Prompt", "Option", "cell_prompt",
    "GAME_OVER", "AFTER_THE_GAME", "whose_turn", "who_won", "celebration", "slide",
    "Hand", "Grid", "Tile", "Piece",
    # Lights
    "Picture", "Sprite", "Canvas", "Ring", "Glow", "Arc",
    "Ink", "steady", "blinking", "pulsing", "DARK", "colour", "faded",
    # Words
    "Message", "OwnWords", "verbatim", "listed",
]
# fmt: on
