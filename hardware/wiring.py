"""A box's parts, their pins (by BCM number), and where each light sits along its chain."""

from dataclasses import dataclass

BUILDS = ("ws2812", "apa102", "max7219")
"""The builds that are wired to the SPI bus."""
SENSE_HAT = "sense-hat"
ALL_BUILDS = (*BUILDS, SENSE_HAT)
TILES = (1, 2, 4)
MATRIX_SIZES = (0, 5, 8, 16)
ROTATIONS = (0, 90, 180, 270)
SMALLEST_RING = 8
DEFAULT_RING = 24
LARGEST_RING = 256
DEFAULT_COLOUR_ORDER = {"ws2812": "grb", "apa102": "bgr"}

BUTTON_PINS = {"go": 17, "up": 27, "down": 22, "left": 23, "right": 24, "back": 25}
ARROWS = ("up", "down", "left", "right")
PIEZO_PIN = 26
PLAIN_RING_PINS = (4, 5, 6, 12, 13, 16, 20, 21)

I2C_PINS = {2: "I²C SDA", 3: "I²C SCL"}
TRAY_INTERRUPT_PIN = 19
TRAY_SENSORS = tuple(range(25))
TRAY_LEDS = tuple(5 * y + (4 - x if y % 2 else x) for y in range(5) for x in range(5))

STICK = "Raspberry Pi Sense HAT Joystick"
_STICK_KEYS = {"up": 103, "right": 106, "down": 108, "left": 105}  # clockwise
_STICK_PRESS = 28
_SENSE_HAT_PINS = (2, 3, 8, 23, 24, 25)  # I²C, and the lines to its microcontroller


def stick_controls(rotation: int) -> dict[str, str]:
    """Map the controls of the Sense HAT's stick to buttons, for a HAT turned by `rotation`."""
    arrows, turns = list(_STICK_KEYS), rotation // 90
    keys = dict(zip(_STICK_KEYS.values(), arrows[turns:] + arrows[:turns], strict=True))
    return {f"key {key} on {STICK}": name for key, name in ({_STICK_PRESS: "go"} | keys).items()}


def bus_pins(build: str) -> dict[int, str]:
    """The pins that a build takes, and what for. Enabling SPI0 claims all five, wired or not."""
    if build == SENSE_HAT:
        return dict.fromkeys(_SENSE_HAT_PINS, "Sense HAT")
    wired = {
        "ws2812": {10: "LED data"},
        "apa102": {10: "LED data", 11: "LED clock"},
        "max7219": {8: "LED chip select", 10: "LED data", 11: "LED clock"},
    }[build]
    return {7: "SPI0 CE1", 8: "SPI0 CE0", 9: "SPI0 MISO", 11: "SPI0 SCLK"} | wired


@dataclass(frozen=True, kw_only=True)
class Wiring:
    """The lights of one box. An impossible box is a ValueError that starts with the field's name.

    A plain panel starts at the top left and runs row by row, left to right. With `serpentine`
    every second row runs back. That panel is then turned clockwise by `rotation`, and last
    flipped left to right by `mirror`.

    A 16×16 may be made of such panels: two halves, the upper one first, or four quarters, row by
    row. Each is turned and flipped by `tile_rotation` and `tile_mirror`, and then all together by
    `rotation` and `mirror`.
    """

    build: str = "ws2812"
    matrix_size: int = 8  # LEDs along a side; 0 for no matrix
    serpentine: bool = False
    rotation: int = 0
    mirror: bool = False
    tiles: int = 1
    tile_rotation: int = 0
    tile_mirror: bool = False
    tile_serpentine: bool = False  # the chain runs back through the lower row of tiles
    lower_tiles_turned: bool = False  # each by a further half turn
    hidden_leds: int = 0  # at the start of a colour chain; they stay dark
    ring_before_matrix: bool = False  # along a colour chain
    colour_order: str | None = None  # as sent on the wire; None for the chip's usual order
    ring_size: int = DEFAULT_RING  # 0 for no ring
    ring_first: int = 0  # which of the ring's LEDs is at the top, counted along its chain from 0
    ring_clockwise: bool = True
    ring_pins: tuple[int, ...] = PLAIN_RING_PINS  # max7219 only: one pin for each LED
    tray_leds: tuple[int, ...] = ()  # each cell's place along a strip that ends a colour chain
    max_milliamps: int = 500
    brightness: float = 0.3
    faintest: int = 3  # the level, of 255, to which a fainter colour LED is raised

    def __post_init__(self) -> None:
        if self.monochrome and self.ring_size == DEFAULT_RING:
            # That default is a ring of chained LEDs. A plain ring has as many as it has pins.
            object.__setattr__(self, "ring_size", len(self.ring_pins))
        if self.build == SENSE_HAT and self.ring_size == DEFAULT_RING:
            object.__setattr__(self, "ring_size", 0)
        self._check()

    @property
    def monochrome(self) -> bool:
        """Whether the lights are MAX7219 blocks and plain LEDs."""
        return self.build == "max7219"

    @property
    def chained(self) -> bool:
        """Whether the lights are one chain of colour LEDs."""
        return self.build in DEFAULT_COLOUR_ORDER

    @property
    def tile_shape(self) -> tuple[int, int]:
        """A tile's width and height, before `rotation`."""
        size = self.matrix_size
        return size // 2 if self.tiles == 4 else size, size // 2 if self.tiles > 1 else size

    @property
    def matrix_leds(self) -> int:
        """The number of LEDs in the matrix."""
        return self.matrix_size * self.matrix_size

    @property
    def leds(self) -> int:
        """The number of LEDs in the matrix and the ring."""
        return self.matrix_leds + self.ring_size

    @property
    def chain_length(self) -> int:
        """The number of LEDs along a colour chain, with the hidden ones and the tray's."""
        return self.hidden_leds + self.leds + len(self.tray_leds)

    def _check(self) -> None:
        def require(field: str, holds: bool, what: str) -> None:
            if not holds:
                raise ValueError(f"{field} must be {what}, not {getattr(self, field)!r}")

        ring, order = self.ring_size, self.colour_order
        require("build", self.build in ALL_BUILDS, f"one of {', '.join(ALL_BUILDS)}")
        require("matrix_size", self.matrix_size in MATRIX_SIZES, "0, 5, 8 or 16")
        require("rotation", self.rotation in ROTATIONS, "0, 90, 180 or 270")
        require("tiles", self.tiles in TILES, "1, 2 or 4")
        require("tiles", self.tiles == 1 or self.matrix_size == 16, "1 but in a 16×16")
        require("tile_rotation", self.tile_rotation in ROTATIONS, "0, 90, 180 or 270")
        require("hidden_leds", self.hidden_leds >= 0, "0 or more")
        require("faintest", 1 <= self.faintest <= 255, "from 1 to 255")
        require("colour_order", order is None or sorted(order) == list("bgr"), "r, g and b, once")
        require("ring_size", ring == 0 or ring >= SMALLEST_RING, f"0, or {SMALLEST_RING} or more")
        require("ring_size", self.leds > 0, f"{SMALLEST_RING} or more where there is no matrix")
        require("ring_first", not ring or 0 <= self.ring_first < ring, f"from 0 to {ring - 1}")
        require("max_milliamps", self.max_milliamps > 0, "above 0")
        require("brightness", 0 <= self.brightness <= 1, "from 0 to 1")
        if self.tray_leds:
            require("tray_leds", self.chained, "empty but in a colour chain")
            require("tray_leds", sorted(self.tray_leds) == sorted(TRAY_LEDS), "0 to 24, once each")
        if self.build == SENSE_HAT:
            require("matrix_size", self.matrix_size == 8, "8 on a sense-hat")
            require("ring_size", ring == 0, "0 on a sense-hat")
        if self.monochrome:
            pins = len(self.ring_pins)
            require("tiles", self.tiles != 2, "1 or 4 on a max7219")
            require("matrix_size", self.matrix_size % 8 == 0, "0, 8 or 16 on a max7219")
            require("ring_size", ring in (0, pins), f"0 or the number of ring_pins ({pins})")


def matrix_place(wiring: Wiring, x: int, y: int) -> int:
    """The place among the matrix's LEDs of the one that the player sees at `x`, `y`."""
    size, (width, height) = wiring.matrix_size, wiring.tile_shape
    x, y, _ = _unrotated(x, y, size, size, wiring.rotation, wiring.mirror)
    (column, x), (lower, y) = divmod(x, width), divmod(y, height)
    across = size // width
    if lower and wiring.tile_serpentine:
        column = across - 1 - column
    if lower and wiring.lower_tiles_turned:
        x, y = width - 1 - x, height - 1 - y
    x, y, row = _unrotated(x, y, width, height, wiring.tile_rotation, wiring.tile_mirror)
    if wiring.serpentine and y % 2:
        x = row - 1 - x
    if wiring.monochrome and row == 16:  # Even as one panel, it is four blocks of 8×8.
        return (y // 8 * 2 + x // 8) * 64 + y % 8 * 8 + x % 8
    return (lower * across + column) * width * height + y * row + x


def matrix_chain(wiring: Wiring) -> list[int]:
    """The place in the matrix of each pixel, taken row by row as the player sees them."""
    side = range(wiring.matrix_size)
    return [matrix_place(wiring, x, y) for y in side for x in side]


def ring_chain(wiring: Wiring) -> list[int]:
    """The place in the ring of each LED, taken clockwise from the top."""
    size = wiring.ring_size
    direction = 1 if wiring.ring_clockwise else -1
    return [(wiring.ring_first + direction * step) % size for step in range(size)]


def whole_chain(wiring: Wiring) -> list[int]:
    """The place along the chain of each LED of the matrix, the ring, the tray, then the hidden."""
    matrix = wiring.hidden_leds + (wiring.ring_size if wiring.ring_before_matrix else 0)
    ring = wiring.hidden_leds + (0 if wiring.ring_before_matrix else wiring.matrix_leds)
    return [
        *(matrix + led for led in matrix_chain(wiring)),
        *(ring + led for led in ring_chain(wiring)),
        *(wiring.hidden_leds + wiring.leds + led for led in wiring.tray_leds),
        *range(wiring.hidden_leds),
    ]


def _unrotated(
    x: int, y: int, width: int, height: int, rotation: int, mirror: bool
) -> tuple[int, int, int]:
    """Undo a panel's rotation and mirroring. Return the point's x and y, and the panel's width."""
    if mirror:
        x = width - 1 - x
    for _ in range(rotation // 90):
        x, y, width, height = y, width - 1 - x, height, width
    return x, y, width
