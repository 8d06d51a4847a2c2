"""Push buttons, each between a pin and ground."""

import logging
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from functools import partial

from gpiozero import DigitalInputDevice

from hardware.faults import opening
from hardware.machine import Machine, OnEdge

BOUNCE_SECONDS = 0.01  # lgpio reports a level once it has lasted this long; mock pins at once


class Buttons:
    """Calls `on_edge(name, is_down)` at each press and release, on the pin library's thread.

    Keep a reference for as long as the buttons should work. One that is already down when they
    are opened reports only its release. An `inverted` button's contact opens when it is pressed.
    """

    def __init__(
        self,
        pins: Mapping[str, int],
        machine: Machine,
        on_edge: OnEdge,
        inverted: Collection[str] = (),
    ) -> None:
        self._contacts = {}
        with ExitStack() as inputs:
            for name, pin in pins.items():
                with opening(f"GPIO{pin}"):
                    # gpiozero's Button would run a polling thread for each pin.
                    button = DigitalInputDevice(
                        pin,
                        pull_up=True,
                        bounce_time=BOUNCE_SECONDS,
                        pin_factory=machine.pin_factory,
                    )
                self._contacts[name] = inputs.enter_context(button)
                # gpiozero leaves a closed pin's callback in lgpio, whose one thread it would end.
                inputs.callback(setattr, button.pin, "when_changed", None)
                button.when_activated = partial(_report, on_edge, name, name not in inverted)
                button.when_deactivated = partial(_report, on_edge, name, name in inverted)
            self._inputs = inputs.pop_all()

    def closed_contacts(self) -> set[str]:
        """The buttons whose pins are joined to ground now."""
        return {name for name, contact in self._contacts.items() if contact.is_active}

    def close(self) -> None:
        """Release the pins."""
        self._inputs.close()


def _report(on_edge: OnEdge, name: str, is_down: bool) -> None:
    try:
        on_edge(name, is_down)
    except Exception:
        # lgpio has one thread for all callbacks, and an exception would end it for good.
        logging.getLogger(__name__).exception("Could not report the %s button", name)
