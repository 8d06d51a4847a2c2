"""Watches the simulator's bus and serial port for the open pages, and presses its buttons."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from companion.config.schema import Display
from companion.config.store import SettingsStore
from companion.outputs.audio.remote import RemoteSpeaker
from companion.outputs.lights import LightsOutput
from companion.outputs.serial_display import SerialDisplay, size_of
from companion.view.ink import for_screen
from companion.view.moment import Moment
from firmware_bridge.virtual_display import VirtualDisplay
from hardware import power
from hardware.wiring import SENSE_HAT, Wiring

if TYPE_CHECKING:
    from hardware.simulator import Simulator

USUAL_DISPLAY = Display(dialect="serlcd", columns=20, rows=4)


class Panel(Protocol):
    """The simulator's buttons."""

    names: tuple[str, ...]

    def press(self, button: str) -> None: ...

    def release(self, button: str) -> None: ...


class OpenPage:
    """One browser tab, for as long as its stream of events lasts."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.held: set[str] = set()
        self.changed = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def wake(self) -> None:
        """Set `changed`, from any thread."""
        with suppress(RuntimeError):  # The server has closed.
            self._loop.call_soon_threadsafe(self.changed.set)


class BoxView:
    """An output that wakes the pages. They are told what the devices show, and never the moment.

    `show` and `close` are for the table's thread, and the rest for the server's.
    """

    def __init__(
        self,
        settings: SettingsStore,
        simulator: "Simulator",
        *,
        lights: LightsOutput,
        buttons: Panel,
        display: Display | None,
        speaker: RemoteSpeaker,
        wake_the_table: Callable[[], None],
    ) -> None:
        """`display` is the one in use, if any. The pages get its twin, on a port of its own."""
        self.speaker, self.wake_the_table = speaker, wake_the_table
        self.translate = settings.translate
        self.pages: dict[int, OpenPage] = {}
        self._settings, self._simulator = settings, simulator
        self._lights, self._wiring, self._buttons = lights, lights.wiring, buttons
        self._display = _display_to_draw(display, settings.current.display, lights.wiring)
        self._serial: tuple[SerialDisplay, VirtualDisplay] | None = None
        self._numbers = count(1)
        self._lid = cache(self._describe_lid)
        self._parts = ExitStack()

    def show(self, moment: Moment, now: float) -> float | None:
        """It comes after the lights, so the bus already has this moment's frame."""
        self._wiring = self._lights.wiring
        if not self.pages:
            return None
        self._wake_pages()
        if self._display and not self._serial:
            self._serial = self._plug_in(self._display)
        return self._serial[0].show(moment, now) if self._serial else None

    def close(self) -> None:
        """Unplug the display."""
        self._parts.close()

    def parts(self) -> dict[str, object]:
        """Return all that a page draws."""
        wiring = self._wiring
        seen, gain = self._simulator.look(wiring), power.gain(wiring)
        return {
            "lid": self._lid(wiring),
            "display": self._display
            and {"terminal": self._display.dialect == "ansi", **size_of(self._display)._asdict()},
            "matrix": _colours((led for row in seen.matrix for led in row), gain),
            "ring": _colours(seen.ring, gain),
            "rows": self._serial[1].rows if self._serial else [],
        }

    @contextmanager
    def open_page(self) -> Iterator[OpenPage]:
        """Add a page. When it leaves, it lets go of its buttons."""
        page = OpenPage(next(self._numbers))
        self.pages = self.pages | {page.number: page}  # Replaced, as other threads read it.
        self.wake_the_table()
        try:
            yield page
        finally:
            self.hold(page, ())
            self.pages = {number: each for number, each in self.pages.items() if each is not page}

    def hold(self, page: OpenPage, buttons: Iterable[str]) -> None:
        """Have the page hold exactly these buttons. One is down while any page holds it."""
        before = self._held()
        page.held = set(buttons).intersection(self._buttons.names)
        for button in before - self._held():
            self._buttons.release(button)
        for button in self._held() - before:
            self._buttons.press(button)

    def _held(self) -> set[str]:
        return {button for page in self.pages.values() for button in page.held}

    def _wake_pages(self) -> None:
        for page in self.pages.values():
            if not page.changed.is_set():
                page.wake()

    def _plug_in(self, display: Display) -> tuple[SerialDisplay, VirtualDisplay]:
        device = VirtualDisplay(display.dialect, size_of(display), self._wake_pages)
        self._parts.enter_context(closing(device))
        output = SerialDisplay(device.port, display, self.translate)
        return self._parts.enter_context(closing(output)), device

    def _describe_lid(self, wiring: Wiring) -> object:
        from companion.web.box.lid import describe_lid

        return describe_lid(self._settings.current, wiring, self._buttons.names)


def _display_to_draw(in_use: Display | None, described: Display, wiring: Wiring) -> Display | None:
    """If the settings say nothing of a display, a wired box gets an LCD and a Sense HAT none."""
    if not in_use and described == Display():
        return None if wiring.build == SENSE_HAT else USUAL_DISPLAY
    display = in_use or described
    if display.dialect == "bridge":  # A real one announces its size.
        columns, rows = display.columns or USUAL_DISPLAY.columns, display.rows or USUAL_DISPLAY.rows
        return replace(display, columns=columns, rows=rows)
    return display


def _colours(leds: Iterable[int], gain: float) -> list[str]:
    return [f"#{bytes(for_screen(led, gain)).hex()}" for led in leds]
