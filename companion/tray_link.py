"""Joins the tray's driver to the table. Only a box that has a tray imports this."""

from collections.abc import Iterable

from companion.cells import cell_name
from companion.config.schema import TraySettings
from companion.table.inputs import Reading
from companion.table.loop import Loop
from hardware.machine import Machine
from hardware.simulator import Simulator
from hardware.tray.driver import Tray

SIDE = 5
CELLS = tuple(cell_name(x, y) for y in range(SIDE) for x in range(SIDE))
_SPARE_PIN = 1
"""For the tray that a simulator gets unasked. No setting can have taken this pin."""


class TrayLink:
    def __init__(self, settings: TraySettings, machine: Machine, loop: Loop) -> None:
        pin = settings.interrupt_pin if settings.fitted else _SPARE_PIN
        self._table = loop.table
        self._driver = Tray(settings.sensors, pin, machine, lambda: loop.inbox.put(None))
        if isinstance(machine, Simulator):
            from hardware.tray.twin import VirtualTray

            self.twin = VirtualTray(machine, settings.sensors, pin)
        self._table.runner.tray.fitted = True
        loop.sensors.append(self._read)
        loop.inbox.put(None)

    @property
    def open(self) -> frozenset[str]:
        """The cells with no trap on them. Only in the simulator, and for any thread."""
        return _named(self.twin.open)

    def set_open(self, cells: Iterable[str]) -> None:
        self.twin.set_open(map(CELLS.index, cells))

    def close(self) -> None:
        self._driver.close()

    def _read(self, now: float) -> float:
        if felt := self._driver.read(now):
            self._table.handle(Reading(_named(felt.open), _named(felt.flickering), felt.unplugged))
        return self._driver.due


def _named(places: Iterable[int]) -> frozenset[str]:
    return frozenset(CELLS[place] for place in places)
