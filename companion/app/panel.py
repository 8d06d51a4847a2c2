"""The box's buttons, however they are connected: to pins, by USB, or as the Sense HAT's stick."""

from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from companion.config.schema import Settings
from companion.table.inputs import Edge
from companion.table.loop import Clock, Inbox
from companion.view.model import Controls
from hardware.pi import Pi
from hardware.wiring import BUTTON_PINS, stick_controls

if TYPE_CHECKING:
    from hardware.simulator import Simulator


class ButtonPanel:
    """Puts an `Edge` in the inbox whenever a button goes down or up."""

    def __init__(
        self,
        settings: Settings,
        machine: "Pi | Simulator",
        inbox: Inbox,
        clock: Clock,
        *,
        by_keys: bool,
    ) -> None:
        """`by_keys` says that a terminal's keyboard presses the simulated buttons."""
        self.pins = settings.buttons.pins()
        self._inverted, self._controls = settings.buttons.inverted, settings.input_controls()
        self._machine, self._inbox, self._clock = machine, inbox, clock
        present, fixed = {*self.pins, *self._controls.values()}, settings.fixed_buttons()
        self.names = tuple(name for name in BUTTON_PINS if name in present)
        self.names_for_gestures = [
            name for name in self.names if name != "back" or name in fixed or not fixed
        ]
        """`names`, less a menu button on USB in a box that also has wired buttons or a stick.

        That one may be unplugged, so a long hold of the big button must open the menu too.
        """
        wired: Controls = "keyboard" if by_keys else "buttons"
        self.controls = wired if self.pins or by_keys else _kind_of(next(iter(self._controls)))
        """The kind of device that the box is mainly played with."""
        self._by_keys, self._listening = by_keys, False
        self._down: dict[str, str] = {}
        self._parts = ExitStack()
        if self.pins:
            from hardware.buttons import Buttons  # gpiozero is slow to import.

            buttons = Buttons(self.pins, machine, self._on_pin, self._inverted)
            self._parts.enter_context(closing(buttons))
        if not isinstance(machine, Pi):
            for button in self.pins.keys() & self._inverted:  # Mock pins start as if pressed.
                self.release(button)
        self._listening = True

    def watch_devices(self) -> None:
        """Listen to the stick, the learnt USB devices, and on a Pi any gamepad."""
        if self._controls or isinstance(self._machine, Pi):
            from hardware.controls import button_of, device_of

            def on_control(control: str, is_down: bool) -> None:
                self._on_control(control, button_of(control, self._controls), is_down)

            devices = set(map(device_of, self._controls))
            watch = self._machine.watch_inputs(devices, on_control, exclusive=True)
            self._parts.enter_context(closing(watch))

    def close(self) -> None:
        """Release the pins and the devices."""
        self._parts.close()

    def remap(self, settings: Settings) -> None:
        """Follow a new rotation, which changes what each direction of the stick means."""
        self._controls = settings.input_controls()

    def press(self, button: str) -> None:
        """Press a button of the simulator."""
        self._simulate(button, is_down=True)

    def release(self, button: str) -> None:
        """Release a button of the simulator."""
        self._simulate(button, is_down=False)

    def _on_pin(self, button: str, is_down: bool) -> None:
        if self._listening:
            self._inbox.put(Edge(button, is_down, self._clock.now(), self.controls))

    def _on_control(self, control: str, pressed: str | None, is_down: bool) -> None:
        """A release is of the button that was pressed, even if the mapping has changed since."""
        if is_down and pressed:
            self._down[control] = pressed
        if button := self._down.get(control) if is_down else self._down.pop(control, None):
            kind = self.controls if self._by_keys else _kind_of(control)
            self._inbox.put(Edge(button, is_down, self._clock.now(), kind))

    def _simulate(self, button: str, *, is_down: bool) -> None:
        simulator = self._machine
        assert not isinstance(simulator, Pi)
        if button not in self.pins:
            pairs = (*self._controls.items(), *self._down.items())
            controls = {name: control for control, name in pairs}
            simulator.inputs.set(controls[button], is_down)
        elif is_down != (button in self._inverted):
            simulator.press(self.pins[button])
        else:
            simulator.release(self.pins[button])


def _kind_of(control: str) -> Controls:
    if control in stick_controls(0):
        return "stick"
    return "keyboard" if "keyboard" in control.lower() else "pad"
