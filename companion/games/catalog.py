"""Every game, in the menu's order: the built-in ones, then those of other packages."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from companion.engine.game import AnyGame, Game
from companion.games import board_files
from companion.games.board_files import BoardFile, spinner_of
from companion.games.sirene.board import Board
from companion.games.sirene.board_file import built_in_board
from companion.games.sirene.game import LaPetiteSirene
from companion.games.spinner.game import Die, SpinnerAlone
from companion.games.trap.game import TrapSurprise
from companion.words.message import Message, say

GROUP = "tabletop_companion.games"
"""The entry point through which a package offers a game. See docs/programmers/adding-a-game.md."""

Report = Callable[[Message], None]


def catalog(
    paths: Sequence[Path] = (),
    report: Report = lambda problem: None,
    warn: Report = lambda warning: None,
) -> dict[str, AnyGame]:
    """Load every game. A faulty board file is reported and left out, so the box still starts."""
    files = list(board_files.with_unique_names(board_files.read_files(paths, report)))
    for warning in (each for file in files for each in board_files.warnings_about(file)):
        warn(warning)
    games: list[AnyGame] = [
        TrapSurprise(),
        LaPetiteSirene([file for file in files if isinstance(file, Board)]),
        _spinner_alone(files),
        Die(),
    ]
    games += _installed_games([game.name for game in games], report)
    return {game.name: game for game in games}


def warnings_about_names(colours: Iterable[str], games: Mapping[str, AnyGame]) -> list[Message]:
    """Point out each key of the settings' `[names]` that is no game's player."""
    known = dict.fromkeys(colour for game in games.values() for colour in game.colours)
    return [
        say("names.{colour} names nobody. Write one of {all}.", colour=colour, all=", ".join(known))
        for colour in colours
        if colour not in known
    ]


def _spinner_alone(files: Sequence[BoardFile]) -> SpinnerAlone:
    """Build the spinner game, which offers the built-in boards' one spinner and each file's."""
    usual = built_in_board(board_files.BUILT_IN[0])
    listed = {usual.name: usual, **{board_files.pick_name(file.name): file for file in files}}
    return SpinnerAlone(
        {key: spinner_of(file) for key, file in listed.items()},
        lambda name: spinner_of(board_files.find_file(name)),
        board_files.title_of,
    )


def _installed_games(taken: Collection[str], report: Report) -> list[AnyGame]:
    """Load other packages' games. One that fails is reported and left out."""
    games: dict[str, AnyGame] = {}
    for entry in _entry_points():
        try:
            game = _load(entry)
            if game.name in {*taken, *games}:
                raise ValueError(f"another game is called {game.name!r}")
            games[game.name] = game
        except Exception as error:
            reason = f"{type(error).__name__}: {error}"
            report(say("The game {game} is left out. {reason}", game=entry.value, reason=reason))
    return list(games.values())


@cache
def _entry_points() -> list[EntryPoint]:
    return sorted(entry_points(group=GROUP), key=lambda entry: entry.name)


def _load(entry: EntryPoint) -> AnyGame:
    game = entry.load()()
    if not isinstance(game, Game):
        raise TypeError("it is not a Game")
    _ = game.title, game.picture, game.options_type  # A missing one must not wait for the menu.
    return game
