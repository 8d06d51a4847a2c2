"""Games without a table, disks that fail, and what a folder holds."""

import os
import random
import resource
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from companion.engine.match import Match
from companion.errors import UserError
from companion.games.catalog import catalog
from companion.saves.copies import FILE_NAME, OLD_SPARE_NAME, spares_in
from companion.saves.history import History
from companion.saves.roster import AddChild
from companion.saves.saved_game import SavedGame
from companion.saves.store import SaveStore
from harness.players import sensible_choice
from harness.rig import setup_for

GAMES = catalog()
NOBODY = 65534


class Facts(NamedTuple):
    seed: str
    deal: tuple
    status: str
    log: tuple


def facts(saved):
    match = saved.match
    log = tuple(tuple(move.answers()) for move in match.moves)
    return Facts(match.setup.seed, match.setup.deal, saved.status, log)


def opened_store(folder, **options):
    return closing(SaveStore(folder, GAMES, **options))


def begin(store, seed, moves=0, game="trap"):
    saved = SavedGame(Match(GAMES[game], setup_for(GAMES[game], seed)))
    store.save(saved)
    play(store, saved, moves)
    return saved


def play(store, saved, moves=1, choice=0):
    """Returns whether all is saved. The first choice each time never ends a game of Trap."""
    for _ in range(moves):
        answers = list(saved.match.position.ask().answers)
        saved.match.play(answers[choice % len(answers)])
        store.save(saved)
    return store.all_saved


def win(store, seed, game="trap", **fields):
    """A game that is played to its end, and then kept."""
    saved = SavedGame(Match(GAMES[game], setup_for(GAMES[game], seed)), **fields)
    return finish(store, saved, seed)


def finish(store, saved, seed):
    rng = random.Random(seed)
    while not saved.match.outcome:
        saved.match.play(sensible_choice(saved.match, rng))
    store.save(saved)
    return saved


def quick_win(store, winner, players=(), bots=None):
    """A game of Trap Surprise that this colour wins at its first move."""
    setup = setup_for(GAMES["trap"], score_only=True, first=winner, bots=bots)
    saved = SavedGame(Match(GAMES["trap"], setup), players=dict(players))
    saved.match.correct([f"held {winner} 11"])
    saved.match.play(winner)
    assert saved.match.winner == winner
    store.save(saved)
    return saved


@contextmanager
def copy_of(folder):
    with tempfile.TemporaryDirectory() as name:
        for path in [
            *folder.glob(f"{FILE_NAME}*"),
            *folder.glob(OLD_SPARE_NAME),
            *spares_in(folder),
        ]:
            with suppress(FileNotFoundError):  # A running box may have retired a spare.
                shutil.copy(path, name)
        yield Path(name)


def resumed(folder):
    """The game that the next start would carry on, if the power failed now."""
    with copy_of(folder) as copy, opened_store(copy) as store:
        saved = store.unfinished(list(GAMES))
        return saved and facts(saved)


def games_of(history):
    games = [history.game(summary.id) for summary in history.listing().games]
    return [facts(saved) for saved in games if saved]


def readable_games(folder):
    try:
        with copy_of(folder) as copy:
            return games_of(History.of_folder(copy, GAMES))
    except UserError:
        return []


def history_of(store):
    return History(store.snapshot(), GAMES)


def add_children(store, *names):
    """Returns their ids."""
    return [store.change_roster(AddChild(name)).named(name).id for name in names]


def names_in(store):
    return [child.name for child in store.roster.children]


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def flip(path, place, bit):
    with path.open("r+b") as file:
        file.seek(place)
        (byte,) = file.read(1)
        file.seek(place)
        file.write(bytes([byte ^ 1 << bit]))


@contextmanager
def full_disk(room=0):
    """No file can be written beyond `room` bytes. With None, there is room."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, usual if room is None else (room, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def without_privileges():
    """Root may read and write anywhere."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@contextmanager
def read_only_copy(path):
    """Its folder also has empty settings."""
    with copy_of(path.parent) as folder:
        (folder / "settings.toml").touch()
        for file in folder.iterdir():
            file.chmod(0o444)
        folder.chmod(0o555)
        with without_privileges():
            yield folder
