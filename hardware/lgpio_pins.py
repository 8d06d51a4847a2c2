"""Fixes to gpiozero's lgpio pins. Import this only after `hardware.pi.import_lgpio()`."""

import math
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

import lgpio
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

SHORTEST_WAVE_SECONDS = 0.012
_ENDLESS = 0
_ENTRIES_FOR_A_WAVE = 3  # in lgpio's queue: its first cycles, the rest, and its end


class WavePin(LGPIOPin):  # type: ignore[misc]
    """A pin whose square waves always come out, however soon they are stopped, and end low.

    lgpio's thread starts a wave up to 20 ms late, so cancelling it by the clock loses many short
    ones. But it plays all of a counted run of cycles, and lets an endless run give way to the next
    in its queue. So a wave is a counted run, then an endless one, and its end is queued too.

    A new frequency is heard once the state is set.
    """

    _pwm: tuple[float, int] | None
    _is_sounding = False

    def _set_frequency(self, hertz: float | None) -> None:
        if not hertz:
            self._end_wave()
        self._pwm = (hertz, 0) if hertz else None

    def _set_state(self, value: float) -> None:
        if self._pwm is None:
            super()._set_state(value)
        elif value:
            self._start_wave(self._pwm[0], int(value * 100))
        else:
            self._end_wave()

    def _start_wave(self, hertz: float, duty: int) -> None:
        if lgpio.tx_room(self.factory._handle, self._number, lgpio.TX_PWM) < _ENTRIES_FOR_A_WAVE:
            with suppress(lgpio.error):  # which says that the backlog has just run out
                self._queue(0, 0, _ENDLESS)  # cancels it
        self._queue(hertz, duty, math.ceil(hertz * SHORTEST_WAVE_SECONDS))
        self._queue(hertz, duty, _ENDLESS)
        self._pwm, self._is_sounding = (hertz, duty), True

    def _end_wave(self) -> None:
        if self._pwm and self._is_sounding:
            self._queue(self._pwm[0], 0, 1)
            self._pwm, self._is_sounding = (self._pwm[0], 0), False

    def _queue(self, hertz: float, duty: int, cycles: int) -> None:
        lgpio.tx_pwm(self.factory._handle, self._number, hertz, duty, 0, cycles)


class PinFactory(LGPIOFactory):  # type: ignore[misc]
    """A factory of `WavePin` that shares no state with other factories."""

    def __init__(self, chip: int, root: Path) -> None:
        self._root = root
        super().__init__(chip=chip)
        self.pin_class = WavePin
        # gpiozero shares these between all the factories of a process.
        self.pins: dict[Any, Any] = {}
        self._reservations: dict[Any, list[Any]] = defaultdict(list)

    def reserve_pins(self, requester: Any, *names: Any) -> None:
        """Claim the pins before reserving them. gpiozero's order leaves a busy pin reserved."""
        for name in names:
            self.pin(name)
        super().reserve_pins(requester, *names)

    def _get_revision(self) -> int:
        """Read the board's revision under `root`: gpiozero needs it even when given a chip."""
        try:
            revision = (self._root / "proc/device-tree/system/linux,revision").read_bytes()
        except FileNotFoundError:
            return int(super()._get_revision())
        return int.from_bytes(revision[:4], "big")
