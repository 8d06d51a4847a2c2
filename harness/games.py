"""Shorthand for playing the rules alone, with no table."""

import re
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from companion.engine.match import Match, new_setup
from companion.games.sirene import board_file, rules
from companion.games.sirene.board import MERMAIDS
from companion.games.sirene.game import LaPetiteSirene
from companion.games.sirene.turns import Options
from companion.games.trap.game import TrapSurprise
from companion.words.translator import Translator

TRAP, SIRENE = TrapSurprise(), LaPetiteSirene()
LAGOON, REEF = map(board_file.built_in_board, ("lagoon", "reef"))
LAGOON_TEXT = (Path(board_file.__file__).parent / "boards" / "lagoon.toml").read_text("utf-8")
CASES = Path(__file__).with_name("cases")
EXAMPLE = Path(__file__).parents[1] / "examples" / "pairs"
SYMBOLS = ("crown", "pearl", "shell", "star")
english = Translator("en")

# Pearson's statistic stays under these 999 times in 1,000, by degrees of freedom.
_CHI_SQUARE_LIMITS = {1: 10.83, 2: 13.82, 3: 16.27, 4: 18.47, 5: 20.52, 24: 51.18, 44: 78.75}


def told(position, answers):
    """The position after these answers, which must be legal, and all that happened."""
    story = []
    for answer in answers.split():
        assert answer in position.ask().answers, f"{answer} does not answer {position.ask()}"
        position, events = position.after(answer)
        story += events
    return position, story


def after(position, answers):
    return told(position, answers)[0]


def dealt_match(game, options, seed, **setup):
    return Match(game, new_setup(game, options, str(seed), **setup))


def finish(match, player, most_choices=20_000):
    """Play to the end. `player` gives the answer for a position."""
    while not match.winner:
        assert len(match.moves) <= most_choices, "the game does not end"
        match.play(player(match.position))
    return match


def at_random(rng):
    return lambda position: rng.choice(list(position.ask().answers))


def at_level(game, level, rng):
    return lambda position: game.computer_choice(position, level, rng.getrandbits(64))


def sirene_options(board=LAGOON, players=2, **options):
    return Options(board=board, players=MERMAIDS[:players], **options)


def holding(turns, symbols=(), fauna=0):
    """The same position, but the mover has taken these tokens."""
    left = Counter(turns.face_down)
    left.subtract({"fauna": fauna, **dict.fromkeys(symbols, 1)})
    return replace(
        turns,
        symbols={**turns.symbols, turns.mover: tuple(sorted(symbols))},
        fauna={**turns.fauna, turns.mover: fauna},
        face_down=dict(left),
    )


def sea(board=LAGOON, *, symbols=(), fauna=0, at=None, cleared="", **options):
    """A game in which pink is to spin, holds these tokens, and some bubbles are empty."""
    position = rules.start(sirene_options(board, **options))
    on = {cell: token for cell, token in position.tokens.on.items() if cell not in cleared.split()}
    return replace(
        position,
        turns=holding(position.turns, symbols, fauna),
        mermaids={**position.mermaids, **(at or {})},
        tokens=replace(position.tokens, on=on),
    )


def drawn(*rows):
    """The lagoon's spinner and tokens on another map."""
    return replace(LAGOON, rows=rows)


def fits(outcomes, weights):
    """Pearson's test of the goodness of fit."""
    counts = Counter(outcomes)
    expected = {key: counts.total() * weights[key] / sum(weights.values()) for key in weights}
    statistic = sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())
    return counts.keys() <= weights.keys() and statistic < _CHI_SQUARE_LIMITS[len(weights) - 1]


def manuals_examples():
    """An edition and a spinner."""
    manual = Path(__file__).parents[1] / "docs" / "builders/board-files.md"
    return re.findall(r"(?s)```toml\n(.*?)```", manual.read_text("utf-8"))
