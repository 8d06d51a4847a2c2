"""The ways of playing that a game's page offers. Each one stands for some picks of the knobs."""

from collections.abc import Mapping
from typing import Literal

from companion.engine.game import LEVELS, AnyGame
from companion.engine.knobs import Picker
from companion.engine.plan import PERSON, Plan, make_plan
from companion.engine.position import Pieces
from companion.view.picture import Picture
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, say

Way = Literal["turns-only", "in-the-box", "computer", "own-board"]
Picks = Mapping[str, str]

WAYS: Mapping[Way, tuple[Message, Picture]] = {
    "turns-only": (say("Only the turns"), Sprite("spinner")),
    "in-the-box": (say("On the lights"), Sprite("in_the_box")),
    "computer": (say("Against the computer"), Sprite("computer", tint=colour("cyan"))),
    "own-board": (say("On your own board"), Sprite("own_board")),
}
"""In the page's order, with the words and the picture of each, unless a game has its own."""
WAY_KNOBS = ("score-only", "turns", "pieces")
"""The knobs that a way sets. The pages show the way in their place."""
FOLLOW = "follow"
"""The pick that remembers, while another way is played, whether to follow every move."""
_LEVEL = "level"
"""The pick that remembers the computer's level likewise."""


def ways_of(game: AnyGame) -> list[Way]:
    """Return the ways that a game's page offers. `game.ways` lists only its kinds of pieces."""
    on_the_lights = game.has_players and ("dealt" in game.ways or not game.ways)
    offered = {
        "turns-only": "turns" in game.ways,
        "in-the-box": on_the_lights,
        "computer": on_the_lights,
        "own-board": "score" in game.ways or "real" in game.ways,
    }
    return [way for way in WAYS if offered[way]]


def way_of(pieces: Pieces | None, computers: Mapping[str, str]) -> Way:
    """Return the way of a game with these pieces and computer players."""
    if pieces in ("real", "score"):
        return "own-board"
    return "turns-only" if pieces == "turns" else "computer" if computers else "in-the-box"


def label_of(game: AnyGame, way: Way) -> tuple[Message, Picture]:
    """Return a way's words and picture, which are the same on the box and on a phone."""
    return game.way_labels.get(way) or WAYS[way]


def picks_for(way: Way, game: AnyGame, picks: Picks) -> dict[str, str]:
    """Return `picks`, changed so that the game is played in this way."""
    before = _plan(game, picks)
    picks = dict(picks)
    if way == (was := way_of(before.pieces, before.computers)):
        return picks
    if was == "own-board":
        picks[FOLLOW] = "on" if before.pieces == "real" else "off"
    elif was == "computer":
        picks[_LEVEL] = next(iter(before.computers.values()))
    follows = way == "own-board" and (picks.get(FOLLOW) == "on" or "score" not in game.ways)
    picks |= {
        "score-only": "on" if way == "own-board" and not follows else "off",
        "turns": "on" if way == "turns-only" else "off",
        "pieces": "real" if follows else "dealt",
    }
    level = picks.get(_LEVEL, LEVELS[0])
    return with_computers(game, picks, [level] if way == "computer" else [])


def with_computers(game: AnyGame, picks: Picks, levels: list[str]) -> dict[str, str]:
    """Return `picks` with computers of these levels in the last seats, and at least one child."""
    players = game.start(_plan(game, picks).options).players
    seats = dict.fromkeys(game.colours, PERSON)
    return {**picks, **seats, **dict(zip(players[:0:-1], levels[::-1], strict=False))}


def _plan(game: AnyGame, picks: Picks) -> Plan:
    return make_plan(game, Picker(picks))
