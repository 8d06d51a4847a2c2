"""The box's buttons, however they are connected: to pins, by USB, or as the Sense HAT's stick."""

from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from companion.config.schema import Settings
from companion.table.inputs import Edge
from companion.table.loop import Clock, Inbox
from hardware.buttons import Buttons
from hardware.pi import Pi
from hardware.wiring import BUTTON_PINS

if TYPE_CHECKING:
    from hardware.simulator import Simulator


class ButtonPanel:
    """Puts an `Edge` in the inbox whenever a button goes down or up."""

    def __init__(
        self, settings: Settings, machine: "Pi | Simulator", inbox: Inbox, clock: Clock
    ) -> None:
        self.pins = settings.buttons.pins()
        self._inverted, self._controls = settings.buttons.inverted, settings.input_controls()
        self._machine, self._inbox, self._clock = machine, inbox, clock
        present, fixed = {*self.pins, *self._controls.values()}, settings.fixed_buttons()
        self.names = tuple(name for name in BUTTON_PINS if name in present)
        self.reliable = [
            name for name in self.names if name != "back" or name in fixed or not fixed
        ]
        """A menu button that can be unplugged from the others must not be the only way in."""
        self._listening = False
        with ExitStack() as parts:
            parts.enter_context(closing(Buttons(self.pins, machine, self._on_edge, self._inverted)))
            if not isinstance(machine, Pi):
                for button in self.pins.keys() & self._inverted:  # Mock pins start as if pressed.
                    self.release(button)
            self._listening = True
            if self._controls:
                from hardware.controls import watch_buttons

                parts.enter_context(closing(watch_buttons(self._controls, machine, self._on_edge)))
            self.close = parts.pop_all().close

    def press(self, button: str) -> None:
        """Press a button of the simulator."""
        self._simulate(button, is_down=True)

    def release(self, button: str) -> None:
        """Release a button of the simulator."""
        self._simulate(button, is_down=False)

    def _on_edge(self, button: str, is_down: bool) -> None:
        if self._listening:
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
