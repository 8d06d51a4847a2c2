"""A passive piezo between a pin and ground."""

from gpiozero import PWMOutputDevice

from hardware.faults import opening
from hardware.machine import Machine

LOWEST_HERTZ = 55.0
HIGHEST_HERTZ = 5000.0


class Buzzer:
    """Plays one square wave at a time. Once closed it stays silent.

    On a Pi, a tone that is stopped at once still lasts long enough to be heard: see `WavePin`.
    """

    def __init__(self, pin: int, machine: Machine) -> None:
        with opening(f"GPIO{pin}"):
            # gpiozero's TonalBuzzer would take 110 for a MIDI note, and raises out of its range.
            self._output = PWMOutputDevice(pin, pin_factory=machine.pin_factory)
            self.stop()

    def play(self, hertz: float) -> None:
        """Sound `hertz`, or the nearest pitch in range, until the next call."""
        if not self._output.closed:
            self._output.frequency = min(HIGHEST_HERTZ, max(LOWEST_HERTZ, hertz))
            self._output.value = 0.5

    def stop(self) -> None:
        """Fall silent."""
        if not self._output.closed:
            self._output.frequency = None

    def close(self) -> None:
        """Fall silent, and release the pin."""
        self.stop()
        self._output.close()
