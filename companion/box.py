"""The box put together: a table, with its buttons, lights and piezo on one machine."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING

from companion.config.schema import Settings
from companion.engine.game import AnyGame
from companion.outputs.lights import LightsOutput
from companion.outputs.tunes import Tunes
from companion.saves.store import SaveStore
from companion.table.inputs import Edge
from companion.table.loop import Clock, Inbox, Loop
from companion.table.table import Table
from hardware.buttons import Buttons
from hardware.buzzer import Buzzer
from hardware.pi import Pi
from hardware.wiring import BUTTON_PINS, SENSE_HAT

if TYPE_CHECKING:
    from companion.tray_link import TrayLink
    from hardware.simulator import Simulator


class Box:
    """Raises HardwareError if a part cannot be opened. Closing it puts the lights out."""

    def __init__(
        self,
        settings: Settings,
        games: Mapping[str, AnyGame],
        machine: "Pi | Simulator",
        store: SaveStore,
        *,
        clock: Clock,
        seeds: Iterator[str],
        can_switch_off: bool,
        remembers: bool = True,
    ) -> None:
        self.pins = settings.buttons.pins()
        self._inverted, self._controls = settings.buttons.inverted, settings.input_controls()
        present = {*self.pins, *self._controls.values()}
        self.buttons = tuple(name for name in BUTTON_PINS if name in present)
        """The names of the buttons that this box has."""
        self._machine, self._clock, self._inbox = machine, clock, Inbox()
        any_size = settings.matrix.size is None and settings.lights.build != SENSE_HAT
        may_grow = any_size and not isinstance(machine, Pi)
        with ExitStack() as parts:
            lights = LightsOutput(settings.wiring(), machine, may_grow=may_grow)
            self.lights = parts.enter_context(closing(lights))
            self._open_buttons(parts)
            self.table = Table(
                games,
                lights,
                store,
                now=clock.now,
                seeds=seeds,
                buttons=_counted_on(self.buttons, settings.fixed_buttons()),
                can_switch_off=can_switch_off,
                remembers=remembers,
            )
            self.table.adopt(names=settings.names, volume=settings.sound.volume)
            self.loop = Loop(self.table, self._inbox, clock, [lights])
            if settings.sound.piezo:
                buzzer = parts.enter_context(closing(Buzzer(settings.sound.piezo_pin, machine)))
                self.loop.outputs.append(Tunes(buzzer))
            self.tray: TrayLink | None = None
            self._parts = parts
            if settings.tray.fitted:
                self._fit_tray(settings)
            elif not isinstance(machine, Pi):  # It gets a tray once a game wants one.
                self.table.runner.tray.on_need = partial(self._fit_tray, settings)
            self._parts = parts.pop_all()

    def press(self, button: str) -> None:
        """Put a finger on one of `buttons`, however it is connected. Only in the simulator."""
        self._simulate(button, is_down=True)

    def release(self, button: str) -> None:
        self._simulate(button, is_down=False)

    def close(self) -> None:
        self._parts.close()

    def _fit_tray(self, settings: Settings) -> None:
        from companion.tray_link import TrayLink

        link = TrayLink(settings.tray, self._machine, self.loop)
        self.tray = self._parts.enter_context(closing(link))
        self.lights.add_tray(settings.tray.leds)

    def _open_buttons(self, parts: ExitStack) -> None:
        machine = self._machine
        parts.enter_context(closing(Buttons(self.pins, machine, self._enqueue, self._inverted)))
        if not isinstance(machine, Pi):
            for button in self.pins.keys() & self._inverted:  # Their mock pins start as if pressed.
                self.release(button)
                self._inbox.get_nowait()
        if self._controls:
            from hardware.controls import watch_buttons

            parts.enter_context(closing(watch_buttons(self._controls, machine, self._enqueue)))

    def _enqueue(self, button: str, is_down: bool) -> None:
        self._inbox.put(Edge(button, is_down, self._clock.now()))

    def _simulate(self, button: str, *, is_down: bool) -> None:
        simulator = self._machine
        assert not isinstance(simulator, Pi)
        if button not in self.pins:
            controls = {name: control for control, name in self._controls.items()}
            simulator.inputs.set(controls[button], is_down)
        elif is_down != (button in self._inverted):
            simulator.press(self.pins[button])
        else:
            simulator.release(self.pins[button])


def _counted_on(buttons: tuple[str, ...], fixed: set[str]) -> tuple[str, ...]:
    """A menu button that can be unplugged from the others must not be the only way to the menu."""
    return tuple(name for name in buttons if name != "back" or name in fixed or not fixed)
