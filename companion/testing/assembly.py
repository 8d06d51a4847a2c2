"""Puts a box together on the simulator."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from companion.box import Box
from companion.cli.launch import seeds
from companion.config.schema import Settings
from companion.engine.game import AnyGame
from companion.pipe.player import Player
from companion.saves.store import SaveStore
from companion.table.loop import Clock, VirtualClock
from hardware.simulator import Simulator


class Assembly(ExitStack):
    """`as_a_program` gives the pipe's table, which has no *Switch off* and forgets options."""

    def __init__(
        self,
        settings: Settings,
        games: Mapping[str, AnyGame],
        *,
        data: Path | None,
        seed: int,
        as_a_program: bool,
        clock: Clock | None = None,
    ) -> None:
        super().__init__()
        self.settings, self.games, self.clock = settings, games, clock or VirtualClock()
        with ExitStack() as parts:
            self.simulator = parts.enter_context(closing(Simulator()))
            self.store = parts.enter_context(closing(SaveStore(data, games)))
            box = Box(
                settings,
                games,
                self.simulator,
                self.store,
                clock=self.clock,
                seeds=seeds(seed),
                can_switch_off=not as_a_program,
                remembers=not as_a_program,
            )
            self.box = parts.enter_context(closing(box))
            self.push(parts.pop_all())
        self.table, self.loop = box.table, box.loop
        self.player = Player(box, self.simulator)
