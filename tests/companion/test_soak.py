"""Random inputs through the whole stack. `make soak` gives 200,000 of them."""

import gc
import logging
import os
import random
import sys
import threading
from collections import Counter
from contextlib import ExitStack, closing, suppress
from itertools import cycle
from pathlib import Path

import pytest

from companion.config.schema import Display
from companion.outputs.serial_display import SerialDisplay
from companion.table.inputs import ApplyFix, Back, OpenCorrections, Pick, Undo
from companion.tray.link import CELLS
from firmware_bridge import mirror
from harness.players import sensible_choice
from harness.rig import ARROWS, ENGLISH
from harness.waiting import eventually
from harness.web.served import Served

INPUTS = int(os.environ.get("SOAK_INPUTS", "4000"))
CHECKPOINTS = 10
MAX_GROWTH = 1.1
WAYS = (
    ("trap", {"score_only": True, "deposit": True, "grace": True}),
    ("trap", {"tray": True}),
    ("sirene", {"score_only": True, "players": 3}),
    ("trap", {"tray": True, "real": True}),
    ("sirene", {"real": True, "board": "lagoon"}),
    ("sirene", {"turns_only": True, "players": 3}),
)


class Cable:
    """A pseudo-terminal behind a name that comes and goes, like a USB display's."""

    def __init__(self, name):
        self.name, self._ends, self.bytes_read = name, (), 0

    def plug(self):
        self._ends = os.openpty()
        os.set_blocking(self._ends[0], False)
        self.name.symlink_to(os.ttyname(self._ends[1]))

    def close(self):
        self.name.unlink(missing_ok=True)
        for end in self._ends:
            os.close(end)
        self._ends = ()

    def switch(self):
        self.close() if self._ends else self.plug()

    def read(self):
        with suppress(BlockingIOError):
            self.bytes_read += len(os.read(self._ends[0], 65536)) if self._ends else 0


class Toddler:
    """Mostly sensible, so that games get somewhere; otherwise presses anything at any time."""

    def __init__(self, rig, cable, rng):
        self._rig, self._cable, self._rng = rig, cable, rng
        self._ways = cycle(WAYS)
        self._odds = {
            self._choose: 50,
            self._mash: 35,
            self._hold: 2,
            self._tap_a_stale_page: 3,
            self._undo: 2,
            self._change_games: 0.5,
            self._start_another_way: 0.5,
            self._put_right: 1,
            self._slide_traps: 8,
            cable.switch: 0.5,
            self._walk_away: 0.02,
        }

    def act(self):
        (action,) = self._rng.choices(list(self._odds), self._odds.values())
        action()
        self._cable.read()
        if self._rig.table.switched_off:  # It is switched on again at once.
            self._rig.table.stopped = self._rig.table.switched_off = False
            self._rig.app.resume()

    def settle(self):
        """A prompt must come, within the time that the slowest computers' game takes."""
        deadline = self._rig.clock.now() + 20_000
        while self._rig.moment.prompt_id is None and not self._rig.table.stopped:
            assert self._rig.clock.now() < deadline, "the table is stuck"
            self._rig.wait(1)

    def _choose(self):
        self.settle()
        rig, rng = self._rig, self._rng
        if rig.table.stopped:
            return
        if rig.ask == "over":
            self._submit(Back())
        elif rig.ask not in ("menu", "fix"):
            self._submit(Pick(sensible_choice(rig.match, rng), rig.moment.prompt_id))
        else:
            choice = rng.choice([rig.choices[0], rng.choice(rig.choices)])
            self._submit(Pick(choice, rig.moment.prompt_id))

    def _mash(self):
        buttons = ["go"] * 8 + [*ARROWS] * 8 + ["back"]
        self._rig.tap(self._rng.choice(buttons), self._rng.choice([0.001, 0.03, 0.2]))

    def _hold(self):
        self._rig.tap("go", self._rng.uniform(0.5, 3))

    def _tap_a_stale_page(self):
        choice = self._rng.choice(["spin", "c3", "start", "undo", ""])
        self._submit(Pick(choice, (self._rig.moment.prompt_id or 0) - self._rng.randrange(2)))

    def _undo(self):
        self.settle()
        self._submit(Undo(self._rig.moment.prompt_id))

    def _change_games(self):
        for choice in (None, self._rng.choice(list(self._rig.games))):
            self.settle()
            self._submit(Pick(choice, self._rig.moment.prompt_id) if choice else Back())

    def _start_another_way(self):
        game, options = next(self._ways)
        self._rig.start(game, self._rng.random(), **options)

    def _put_right(self):
        self.settle()
        fixes = ["held red 3", "player white", "hole c3", "fauna pink 2", "mermaid cyan a1", "x y"]
        self._submit(self._rng.choice([OpenCorrections(), *map(ApplyFix, fixes)]))

    def _slide_traps(self):
        rig, rng = self._rig, self._rng
        if rig.app.tray:
            tidy = rig.moment.prompt_id and rig.ask == "cell" and rng.random() < 0.7
            cells = [rng.choice(rig.choices)] if tidy else rng.sample(CELLS, rng.randrange(3))
            if tidy:  # A push counts only from traps that were right.
                rig.app.tray.set_open(filter(None, [rig.match.position.hole]))
                rig.wait(0.2)
            rig.app.tray.set_open(cells)
            rig.wait(rng.uniform(0, 1))

    def _walk_away(self):
        self._rig.wait(700)

    def _submit(self, given):
        self._rig.loop.inbox.put(given)
        self._rig.wait(0)


def open_descriptors():
    return len(list(Path("/dev/fd").iterdir()))


def timers():
    return sum(isinstance(each, threading.Timer) for each in threading.enumerate())


def resources():
    """The spare copy's timer comes and goes in real time, so it is counted apart."""
    eventually(lambda: timers() <= 1)
    gc.collect()
    threads = [each for each in threading.enumerate() if not isinstance(each, threading.Timer)]
    return sys.getallocatedblocks(), len(threads), open_descriptors()


@pytest.mark.slow
def test_nothing_breaks_sticks_or_grows(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(mirror, "RETRY", 0.02)
    caplog.set_level(logging.ERROR)
    seen, sources, readings = Counter(), set(), []
    with ExitStack() as stack:
        cable = stack.enter_context(closing(Cable(tmp_path / "display")))
        rig = stack.enter_context(Served(data=tmp_path))
        display = SerialDisplay(str(cable.name), Display(), ENGLISH)
        rig.loop.outputs += [rig.app.lights, stack.enter_context(closing(display))]
        rig.device()  # A phone that never reads.
        rig.table.runner.listeners[:] = [
            lambda events: seen.update(type(each).__name__ for each in events)
        ]
        toddler = Toddler(rig.resume(), cable, random.Random(1))
        unplugged = open_descriptors()
        for _ in range(CHECKPOINTS):
            began = rig.clock.now()
            for _ in range(INPUTS // CHECKPOINTS):
                toddler.act()
                if session := rig.table.runner.session:
                    sources.add((session.match.setup.pieces, session.match.moves[-1].source))
            assert rig.clock.now() > began + 10, "the table has stopped"
            cable.close()
            eventually(lambda: open_descriptors() <= unplugged)
            readings.append(resources())
    print(f"\n{INPUTS} inputs over {rig.clock.now() / 3600:.1f} hours of play: {dict(seen)}")
    print("memory blocks, threads, descriptors:", *readings, sep="\n")
    assert caplog.records == []
    assert cable.bytes_read
    assert {"Uncovered", "Flipped", "Undone", "Fixed"} <= set(seen)
    assert {("dealt", "sensor"), ("score", "person"), ("real", "correction")} <= sources
    blocks, threads, _ = zip(*readings, strict=True)
    assert min(blocks[-3:]) < MAX_GROWTH * min(blocks[2:5])
    assert max(threads) == threads[0]  # An earlier test's idle threads may end meanwhile.
