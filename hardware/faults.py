"""Why hardware could not be opened. `companion.system.advice` has the advice for each fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto


class Fault(Enum):
    """The kinds of failure that have advice of their own."""

    SPI_OFF = auto()
    SPI_PERMISSION = auto()
    SPI_BUFFER = auto()
    SPIDEV_MISSING = auto()
    GPIO_PERMISSION = auto()
    LGPIO_MISSING = auto()
    LGPIO_STUB = auto()
    NO_GPIOCHIP = auto()
    PIN_BUSY = auto()
    NO_SENSE_HAT = auto()
    FRAMEBUFFER_PERMISSION = auto()
    OTHER = auto()


class HardwareError(Exception):
    """A `fault`, with the path, pin or library message that shows it as `detail`."""

    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(fault, detail)
        self.fault = fault
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.fault.name}: {self.detail}"


@contextmanager
def opening(what: str, forbidden: Fault | None = None) -> Iterator[None]:
    """Turn whatever the libraries raise while `what` is being opened into a HardwareError.

    `forbidden` is the fault for a lack of permission.
    """
    try:
        yield
    except HardwareError:
        raise
    except Exception as error:
        if forbidden and isinstance(error, PermissionError):
            raise HardwareError(forbidden, what) from error
        # lgpio has one exception class for everything, so only the text tells.
        busy = "GPIO busy" in str(error) or "already in use" in str(error)
        raise HardwareError(Fault.PIN_BUSY if busy else Fault.OTHER, f"{what}: {error}") from error
