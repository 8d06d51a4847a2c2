"""Joins the tray's driver to the table. Only a box that has a tray imports this."""

from collections.abc import Callable, Iterable

from companion.cells import cell_name
from companion.config.schema import TraySettings
from companion.tray.follower import Reading
from hardware.machine import Machine
from hardware.simulator import Simulator
from hardware.tray import Tray

SIDE = 5
CELLS = tuple(cell_name(x, y) for y in range(SIDE) for x in range(SIDE))
_SPARE_PIN = 1
"""For the tray that a simulator gets unasked. No setting can have taken this pin."""


class TrayLink:
    """Turns the driver's sensor numbers into readings. In the simulator it has a virtual tray."""

    def __init__(
        self,
        settings: TraySettings,
        machine: Machine,
        wake: Callable[[], None],
        on_reading: Callable[[Reading], None],
    ) -> None:
        pin = settings.interrupt_pin if settings.fitted else _SPARE_PIN
        self._on_reading = on_reading
        self._driver = Tray(settings.sensors, pin, machine, wake)
        if isinstance(machine, Simulator):
            from hardware.virtual_tray import VirtualTray

            self.virtual = VirtualTray(machine, settings.sensors, pin)
        wake()

    @property
    def open(self) -> frozenset[str]:
        """The cells with no trap on them. Only in the simulator, and for any thread."""
        return _named(self.virtual.open)

    def set_open(self, cells: Iterable[str]) -> None:
        """Leave exactly these cells of the virtual tray with no trap."""
        self.virtual.set_open(map(CELLS.index, cells))

    def close(self) -> None:
        """Release the bus and the interrupt pin."""
        self._driver.close()

    def poll(self, now: float) -> float:
        """Report a new reading, if there is one, and return when to poll again."""
        if reading := self._driver.read(now):
            self._on_reading(
                Reading(_named(reading.open), _named(reading.flickering), reading.unplugged)
            )
        return self._driver.due


def _named(places: Iterable[int]) -> frozenset[str]:
    return frozenset(CELLS[place] for place in places)
