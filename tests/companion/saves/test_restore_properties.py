"""Restores between boxes that play, undo, rename and swap backups at random.

RESTORES=200 in the environment runs more than the usual few stories.
"""

import os
import random
import shutil
from collections import Counter
from contextlib import ExitStack, suppress

import pytest

from companion.errors import UserError
from companion.saves.roster import AddChild, MergeChildren, RemoveChild, RenameChild, SeatChild
from harness.backups import Box
from harness.saves import begin, facts, finish, history_of, opened_store, play

NAMES = ("Ada", "Ben", "Léa", "Lea", "Tom", "Tomm", "Zoé")
COLOURS = ("white", "red")


def act(box, rng):
    store = box.store
    one, two = (rng.choice([c.id for c in store.roster.children] or ["nobody"]) for _ in "12")
    changes = [
        *[AddChild(rng.choice(NAMES))] * 2,
        RenameChild(one, rng.choice(NAMES)),
        MergeChildren(one, two),
        RemoveChild(one),
        SeatChild("trap", rng.choice(COLOURS), one),
    ]
    with suppress(UserError):
        store.change_roster(rng.choice(changes))
    store.save_preferences({"pace": rng.choice(["slow", "quick"])})
    games = store.snapshot().games()
    if not games or rng.random() < 0.2:
        begin(store, rng.random(), 2)
        return
    saved = store.load(rng.choice(games).number)
    if saved.match.can_undo and (saved.match.outcome or rng.random() < 0.3):
        saved.match.undo()
        store.save(saved)
    saved.players = {c: child.id for c, child in store.roster.seated("trap", COLOURS).items()}
    if rng.random() < 0.4:
        finish(store, saved, rng.random())
    else:
        play(store, saved, choice=rng.randrange(2))


def state(box):
    """All that the family can see, but the games' numbers."""
    store, history = box.store, history_of(box.store)
    listing, resumed = history.listing(), store.unfinished(["trap"])
    return (
        Counter((facts(history.game(game.id)), str(game.names)) for game in listing.games),
        (listing.score, listing.score_by_name, store.tally("trap", COLOURS).total),
        (
            sorted(child.name for child in store.roster.children),
            store.roster.seated("trap", COLOURS),
        ),
        (store.preferences(), box.settings.file.read_text(), resumed and facts(resumed)),
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("RESTORES", "4"))))
def test_restores_repeat_and_commute_and_an_earlier_backup_changes_nothing(tmp_path, seed):
    rng = random.Random(seed)
    with ExitStack() as stack:

        def open_box(name):
            return Box(tmp_path / name, stack.enter_context(opened_store(tmp_path / name / "data")))

        ours, *others = boxes = [open_box(name) for name in "abc"]
        backups = {box: [] for box in boxes}
        for _ in range(30):
            act(box := rng.choice(boxes), rng)
            backups[box].append(box.backup())
            if rng.random() < 0.3:
                rng.choice(boxes).restore(backups[box][-1])
        act(ours, rng)
        before = state(ours)
        for content in backups[ours]:
            assert ours.restore(content) == "Restored. Games added: 0."
        assert state(ours) == before

        ours.store.update_spare()
        twin = open_box(shutil.copytree(ours.home, tmp_path / "twin").name)
        theirs = [rng.choice(backups[box]) for box in others]
        for box, order in ((ours, theirs), (twin, theirs[::-1])):
            for content in order:
                box.restore(content)
        after = state(ours)
        assert state(twin) == after
        for content in theirs:
            assert ours.restore(content) == "Restored. Games added: 0."
        assert state(ours) == after
