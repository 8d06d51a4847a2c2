"""The real driver on a virtual tray, with a clock that only the test moves."""

from hardware.simulator import Simulator
from hardware.tray import Tray
from hardware.virtual_tray import VirtualTray
from hardware.wiring import TRAY_INTERRUPT_PIN, TRAY_SENSORS


class Bench:
    """It reads only when the driver asks for it, so a lost interrupt shows."""

    def __init__(self, sensors=TRAY_SENSORS):
        self.simulator = Simulator()
        self.virtual = VirtualTray(self.simulator, sensors, TRAY_INTERRUPT_PIN)
        self.now, self.woken, self.readings = 0.0, False, []
        self.driver = Tray(sensors, TRAY_INTERRUPT_PIN, self.simulator, self._wake)

    def _wake(self):
        self.woken = True

    def wait(self, seconds):
        """The readings that came meanwhile."""
        end, known = self.now + seconds, len(self.readings)
        while self.woken or self.driver.due <= end:
            if not self.woken:
                self.now = max(self.now, self.driver.due)
            self.woken = False
            if reading := self.driver.read(self.now):
                self.readings.append(reading)
        self.now = end
        return self.readings[known:]

    def open(self, *cells, seconds=1):
        self.virtual.set_open(cells)
        return self.wait(seconds)
