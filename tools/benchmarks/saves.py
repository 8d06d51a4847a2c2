"""Neither a long history nor a long game may slow the table down."""

import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from companion.games.catalog import catalog
from companion.saves.roster import SeatChild
from companion.saves.store import SaveStore
from harness.rig import Rig
from harness.saves import add_children, begin, win
from tools.benchmarks.report import compare

SAMPLES = 101


def side_by_side(*actions):
    """The median milliseconds of each action, done in turns."""

    def timed(action):
        began = time.perf_counter()
        action()
        return 1000 * (time.perf_counter() - began)

    rounds = [[*map(timed, actions)] for _ in range(SAMPLES)]
    return map(statistics.median, zip(*rounds, strict=True))


def fill(folder, finished, different=1):
    """Play out some different games, of each kind in turn, and copy their records."""
    with closing(SaveStore(folder, catalog())) as store:
        white, red = add_children(store, "Ada", "Ben")
        for colour, child in (("white", white), ("red", red)):
            store.change_roster(SeatChild("trap", colour, child))
    played = SaveStore(None, catalog())
    kinds = [("trap", {"white": white, "red": red}), ("sirene", {"pink": white, "cyan": red})]
    games = [
        win(played, seed, kinds[seed % 2][0], players=kinds[seed % 2][1]).record
        for seed in range(different)
    ]
    with closing(SaveStore(folder, catalog())) as store:
        store.folder.add_all(
            [
                games[n % different].changed(id=f"{n:014x}", number=n, begun=n, played=n)
                for n in range(1, finished + 1)
            ]
        )


def resumer(folder, finished):
    fill(folder, finished)
    with Rig(data=folder) as rig:
        rig.start("trap").pick("a1", "a5", "e5")
    games = catalog()

    def resume():
        with closing(SaveStore(folder, games)) as store:
            assert len(store.unfinished(list(games)).match.moves) == 4

    return resume


def mover(rig, moves):
    """Pushing to and fro never ends. A move is timed with its commit and all its frames."""
    rig.start("trap").pick("a1")

    def to_and_fro():
        return "a2" if len(rig.match.moves) % 2 == 0 else "a1"

    while len(rig.match.moves) < moves:
        rig.match.play(to_and_fro())
    rig.pick(to_and_fro())
    return lambda: rig.pick(to_and_fro())


def lister(rig, moves):
    """What a game's page asks of the store."""
    mover(rig, moves)
    return lambda: rig.store.resumable("trap")


def first_new_game(folder):
    """Milliseconds of CPU. It reads every copy, unless the background check has."""
    with closing(SaveStore(folder, catalog())) as store:
        began = time.thread_time()
        begin(store, 1)
        first = time.thread_time()
        assert store.tally("trap", ["white", "red"]).run
        return 1000 * (first - began), 1000 * (time.thread_time() - first)


def main():
    with tempfile.TemporaryDirectory() as name, ExitStack() as rigs:
        folder = Path(name)
        print(f"Saved games (median of {SAMPLES})")
        resumes = (resumer(folder / f"{games} games", games) for games in (10_000, 10))
        compare("resume with 10,000 games / 10", *side_by_side(*resumes), "ms")
        moves = (
            mover(rigs.enter_context(Rig(data=folder / f"{moves} moves")), moves)
            for moves in (5000, 1)
        )
        compare("a move after 5,000 / about 50", *side_by_side(*moves), "ms")
        lists = (
            lister(rigs.enter_context(Rig(data=folder / f"{moves} listed")), moves)
            for moves in (20_000, 20)
        )
        compare("listing a game of 20,000 moves / 20", *side_by_side(*lists), "ms")
        for games in (10, 10_000):
            runs = (first_new_game(folder / f"{games} games") for _ in range(3))
            new, tally = map(statistics.median, zip(*runs, strict=True))
            print(f"  {games:,} games: a run's first new game {new:.1f} ms, a tally {tally:.1f} ms")
