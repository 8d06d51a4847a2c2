"""The matrix and the ring of any build, drawn a whole frame at a time.

Each build imports its own libraries when it is opened. They are slow, and a Sense HAT needs none.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import ExitStack, closing

from hardware import power, ws2812
from hardware.faults import opening
from hardware.machine import Machine
from hardware.wiring import (
    DEFAULT_COLOUR_ORDER,
    SENSE_HAT,
    Wiring,
    matrix_chain,
    ring_chain,
    whole_chain,
)

SPI_HZ = {"ws2812": ws2812.SPI_HZ, "apa102": 2_000_000, "max7219": 1_000_000}

Colours = Sequence[int]


class Lights(ABC):
    """The LEDs of a box. Create it with `open_lights`, and use it from one thread at a time."""

    refresh_seconds: float | None = None  # how often to show an unchanged frame again, if ever

    def __init__(self, wiring: Wiring, machine: Machine) -> None:
        self.wiring = wiring
        self._counts = (wiring.matrix_leds, wiring.ring_size)
        self._closed = False
        with ExitStack() as resources, opening("the lights"):
            self._open(wiring, machine, resources)
            self._resources = resources.pop_all()

    def show(self, matrix: Colours, ring: Colours, level: float = 1.0, tray: Colours = ()) -> None:
        """Draw one frame of 0xRRGGBB colours, in linear light, dimmed to `level` (0 to 1).

        `matrix` goes row by row as the player sees it, and `ring` clockwise from the top. A tray
        goes row by row too, and is dark if left out.
        """
        if self._closed:
            raise ValueError("the lights are closed")
        counts = (len(matrix), len(ring))
        if counts != self._counts:
            raise ValueError(f"the matrix and ring take {self._counts} colours, not {counts}")
        if len(tray) not in (0, cells := len(self.wiring.tray_leds)):
            raise ValueError(f"the tray takes {cells} colours, not {len(tray)}")
        if not 0 <= level <= 1:
            raise ValueError(f"level must be from 0 to 1, not {level}")
        if level and self.wiring.brightness:
            self._draw(matrix, ring, tray, level)
        else:
            self._blank()

    def close(self) -> None:
        """Turn every LED off, and release the bus and the pins."""
        if not self._closed:
            self._closed = True
            with self._resources:
                self._blank()

    def _blank(self) -> None:
        self._draw([0] * self.wiring.matrix_leds, [0] * self.wiring.ring_size, (), 1.0)

    @abstractmethod
    def _open(self, wiring: Wiring, machine: Machine, resources: ExitStack) -> None: ...

    @abstractmethod
    def _draw(self, matrix: Colours, ring: Colours, tray: Colours, level: float) -> None: ...


class _ColourLights(Lights):
    """One chain of WS2812B or APA102 LEDs, with the matrix, the ring and the tray along it."""

    def _open(self, wiring: Wiring, machine: Machine, resources: ExitStack) -> None:
        from PIL import Image

        from hardware.luma_devices import Apa102, Ws2812

        spi = resources.enter_context(closing(machine.open_spi(SPI_HZ[wiring.build])))
        self._device = (Ws2812 if wiring.build == "ws2812" else Apa102)(spi, whole_chain(wiring))
        self._image = Image.new("RGB", self._device.size)
        self._cap = power.ColourCap(wiring)
        self._sent = b""
        # The device sends the chip's usual order, so for another one we swap colours beforehand.
        default = DEFAULT_COLOUR_ORDER[wiring.build]
        sent_as = dict(zip(default, wiring.colour_order or default, strict=True))
        self._offsets = ["rgb".index(sent_as[colour]) for colour in "rgb"]

    def _draw(self, matrix: Colours, ring: Colours, tray: Colours, level: float) -> None:
        dimmed, image = self._cap.dim([*matrix, *ring, *tray], level), self._image
        dimmed = dimmed.ljust(3 * self.wiring.chain_length, b"\0")
        if dimmed != self._sent:  # Faint colours that differ can be dimmed to the same.
            channels = bytearray(dimmed)
            for place, offset in enumerate(self._offsets):
                channels[place::3] = dimmed[offset::3]
            image.frombytes(bytes(channels))  # Pillow 9.4 refuses a bytearray.
            self._device.display(image if self._device.mode == "RGB" else image.convert("RGBA"))
            self._sent = dimmed


class _MonochromeLights(Lights):
    """MAX7219 blocks on the bus, and a ring of plain LEDs on a pin each."""

    def _open(self, wiring: Wiring, machine: Machine, resources: ExitStack) -> None:
        from gpiozero import OutputDevice
        from PIL import Image

        from hardware.luma_devices import Max7219

        self._ring = []
        for led in ring_chain(wiring):
            pin = wiring.ring_pins[led]
            with opening(f"GPIO{pin}"):
                output = OutputDevice(pin, pin_factory=machine.pin_factory)
            self._ring.append(resources.enter_context(output))
        self._ring_lit = [False] * wiring.ring_size
        self._cap = power.IntensityCap(wiring)
        chain = matrix_chain(wiring)
        self._pixel_of_led = sorted(range(len(chain)), key=chain.__getitem__)
        self._device = None
        if wiring.matrix_size:
            spi = resources.enter_context(closing(machine.open_spi(SPI_HZ[wiring.build])))
            self._device = Max7219(spi, wiring.matrix_leds // 64)
            self._image = Image.new("1", self._device.size)
            self.refresh_seconds = 5.0  # a glitch on the supply can wipe the chip's registers

    def _draw(self, matrix: Colours, ring: Colours, tray: Colours, level: float) -> None:
        for place, colour in enumerate(ring):
            if bool(colour) != self._ring_lit[place]:
                self._ring[place].value = self._ring_lit[place] = bool(colour)
        if self._device is not None:
            leds = bytes([255 if matrix[pixel] else 0 for pixel in self._pixel_of_led])
            self._image.frombytes(leds, "raw", "1;8")
            self._device.display(self._image)
            self._device.set_up(self._cap.intensity(leds.count(255), level))


class _SenseHatLights(Lights):
    """The Sense HAT's matrix: 32 levels a channel, behind the kernel's gamma table."""

    def _open(self, wiring: Wiring, machine: Machine, resources: ExitStack) -> None:
        from hardware.sense_hat import encode

        self._encode = encode
        self._framebuffer = resources.enter_context(closing(machine.open_framebuffer()))
        self._pixel_of_led = sorted(range(64), key=matrix_chain(wiring).__getitem__)
        self._steps = power.full_steps(wiring)
        self._blank()

    def _draw(self, matrix: Colours, ring: Colours, tray: Colours, level: float) -> None:
        pixels = (matrix[pixel] for pixel in self._pixel_of_led)
        self._framebuffer.seek(0)
        self._framebuffer.write(self._encode(pixels, self._steps * level))


def open_lights(wiring: Wiring, machine: Machine) -> Lights:
    """Open the lights, all dark. A cap below `power.least_milliamps` is a ValueError."""
    least = power.least_milliamps(wiring)
    if wiring.max_milliamps < least:
        raise ValueError(
            f"max_milliamps must be at least {least} for these lights, not {wiring.max_milliamps}"
        )
    builds = {SENSE_HAT: _SenseHatLights, "max7219": _MonochromeLights}
    return builds.get(wiring.build, _ColourLights)(wiring, machine)
