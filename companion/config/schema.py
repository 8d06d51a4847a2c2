"""Every key of the settings file: its type, its default, and what to say if it is wrong.

To add a key, give its section a field typed `Annotated[..., expects(...)]`, and describe it in
example.toml. What only the menu remembers is a preference instead: see table/preferences.py.
docs/programmers/development.md has the further steps for a key of the lights, or for phones.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import permutations
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr, replace

from companion.config.toml import BadValueError, expects, one_of, strip_lower
from companion.words.message import say
from companion.words.names import name_problem, tidy_name
from companion.words.translator import LANGUAGES
from firmware_bridge.dialects import DIALECTS
from hardware import wiring
from hardware.wiring import ALL_BUILDS, BUTTON_PINS, SENSE_HAT, Wiring


def _pin_number(text: str) -> str:
    return re.sub(r"^(gpio|bcm)\s*", "", strip_lower(text))


def _name_among(names: Collection[str], tidy: Callable[[str], str] = strip_lower) -> Meta:
    return expects(one_of(names), tidy, pattern=rf"^({'|'.join(names)})\Z")


def _build(text: str) -> str:
    return re.sub(r"sense[\s_]*hat", SENSE_HAT, strip_lower(text).replace("ws2812b", "ws2812"))


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _child_name(text: str) -> str:
    if not (name := tidy_name(text)):
        raise ValueError(text)
    if problem := name_problem(name):
        raise BadValueError(problem)
    return name


_ORDERS = tuple(map("".join, permutations("rgb")))
_CONTROL = r"^(key (0|[1-9][0-9]{0,2})|axis [1-6]?[0-9][-+]) on .+\Z"

Switch = Annotated[bool, expects(say("true or false"))]
Pin = Annotated[
    int,
    expects(say('a GPIO number from 2 to 27, such as 17 or "GPIO17"'), _pin_number, ge=2, le=27),
]
Language = Annotated[str, _name_among(LANGUAGES)]
FileName = Annotated[str, expects(say("a file's name, in quotes"), str.strip, min_length=1)]
Build = Annotated[str, _name_among(ALL_BUILDS, _build)]
Brightness = Annotated[float, expects(say("a number from 0.01 to 1"), ge=0.01, le=1)]
Milliamps = Annotated[int, expects(say("a whole number of milliamps"), ge=1, le=100_000)]
ColourOrder = Annotated[str, _name_among(_ORDERS)]
MatrixSize = Annotated[Literal[0, 5, 8, 16], expects(one_of(wiring.MATRIX_SIZES))]
Rotation = Annotated[Literal[0, 90, 180, 270], expects(one_of(wiring.ROTATIONS))]
Tiles = Annotated[Literal[1, 2, 4], expects(one_of(wiring.TILES))]
Faintest = Annotated[int, expects(say("a level from 1 to 16"), ge=1, le=16)]
Hidden = Annotated[int, expects(say("a number of LEDs from 0 to 8"), ge=0, le=8)]
Button = Annotated[str, _name_among(BUTTON_PINS)]
Control = Annotated[
    str,
    expects(
        say('what `companion doctor` finds, such as "key 288 on USB Gamepad"'),
        _single_spaced,
        pattern=_CONTROL,
    ),
]
RingSize = Annotated[
    int, expects(say("0 for no ring, or a number from 8 to 256"), ge=0, le=wiring.LARGEST_RING)
]
RingLed = Annotated[int, expects(say("the number of one of the ring's LEDs, from 0"), ge=0)]
TrayInput = Annotated[int, expects(say("a number from 0 to 27"), ge=0, le=27)]
TrayLed = Annotated[int, expects(say("a number from 0 to 24"), ge=0, le=24)]
Port = Annotated[str, expects(say("a serial port or URL, in quotes"), str.strip, min_length=1)]
Dialect = Annotated[str, _name_among(DIALECTS)]
Characters = Annotated[int, expects(say("a number from 1 to 255"), ge=1, le=255)]
Baud = Annotated[int, expects(say("a speed such as 9600 or 115200"), ge=300, le=4_000_000)]
Address = Annotated[str, expects(say('"HOST:PORT", in quotes'), pattern=r"^\S*:\d{1,5}\Z")]
Speaker = Annotated[str, expects(say("a sound card's name, in quotes"), str.strip, min_length=1)]
Volume = Annotated[float, expects(say("a number from 0 to 1"), ge=0, le=1)]
Name = Annotated[str, expects(say("a name of 1 to 24 characters, in quotes"), _child_name)]


SettingValue = str | float | bool | Sequence[str] | Sequence[int] | None
Changes = Mapping[str, SettingValue]
"""New values by their dotted keys, such as "matrix.rotation". None removes a key."""

PI_MILLIAMPS = 500
"""The current that the lights may draw from the Pi's 5 V pin."""


class LightSettings(Struct, frozen=True):
    """The `[lights]` section: the kind of LEDs, and their brightness and current cap."""

    build: Build = Wiring.build
    brightness: Brightness = Wiring.brightness
    max_milliamps: Milliamps = PI_MILLIAMPS
    separate_supply: Switch = False
    colour_order: ColourOrder | None = None
    faintest: Faintest = Wiring.faintest
    hidden: Hidden = 0


class MatrixSettings(Struct, frozen=True):
    """The `[matrix]` section: its size, and how it is wired and mounted."""

    size: MatrixSize | None = None
    """LEDs along a side. None means 8 on a Pi, and what the board needs in the simulator."""
    serpentine: Switch = False
    rotation: Rotation = 0
    mirror: Switch = False
    tiles: Tiles = 1
    tile_rotation: Rotation = 0
    tile_mirror: Switch = False
    tile_serpentine: Switch = False
    lower_tiles_turned: Switch = False


class RingSettings(Struct, frozen=True):
    """The `[ring]` section: its size, and how it is wired and mounted."""

    size: RingSize = wiring.DEFAULT_RING
    first: RingLed = 0
    clockwise: Switch = True
    before_matrix: Switch = False
    pins: tuple[Pin, ...] = wiring.PLAIN_RING_PINS


class ButtonSettings(Struct, frozen=True):
    """The `[buttons]` section: the buttons wired to the Pi's pins."""

    wired: Switch = True
    only_go: Switch = False
    inverted: tuple[Button, ...] = ()
    go: Pin = BUTTON_PINS["go"]
    up: Pin = BUTTON_PINS["up"]
    down: Pin = BUTTON_PINS["down"]
    left: Pin = BUTTON_PINS["left"]
    right: Pin = BUTTON_PINS["right"]
    back: Pin = BUTTON_PINS["back"]

    def pins(self) -> dict[str, int]:
        """Return the pin of each wired button that this box has."""
        names = ["go"] if self.only_go else list(BUTTON_PINS)
        return {name: getattr(self, name) for name in names if self.wired}


class TraySettings(Struct, frozen=True):
    """The `[tray]` section: the wiring of the sensing tray."""

    fitted: Switch = False
    interrupt_pin: Pin = wiring.TRAY_INTERRUPT_PIN
    sensors: tuple[TrayInput, ...] = wiring.TRAY_SENSORS
    leds: tuple[TrayLed, ...] = wiring.TRAY_LEDS


class SoundSettings(Struct, frozen=True):
    """The `[sound]` section: the piezo and the speaker."""

    piezo: Switch = True
    piezo_pin: Pin = wiring.PIEZO_PIN
    speech: Switch = True
    speaker: Speaker | None = None
    volume: Volume = 1.0


class Display(Struct, frozen=True):
    """The `[display]` section: the serial display."""

    port: Port | None = None
    dialect: Dialect = "ansi"
    columns: Characters | None = None
    rows: Characters | None = None
    baud: Baud | None = None


class WebSettings(Struct, frozen=True):
    """The `[web]` section: where the page for phones is served."""

    address: Address | None = None


class Settings(Struct, frozen=True):
    """The whole settings file. example.toml describes each key."""

    language: Language | None = None
    boards: tuple[FileName, ...] = ()
    names: Mapping[str, Name] = field(default_factory=dict)
    """What to call each player, by their colour."""
    lights: LightSettings = LightSettings()
    matrix: MatrixSettings = MatrixSettings()
    ring: RingSettings = RingSettings()
    buttons: ButtonSettings = ButtonSettings()
    usb: Mapping[Button, Control] = field(default_factory=dict)
    tray: TraySettings = TraySettings()
    sound: SoundSettings = SoundSettings()
    display: Display = Display()
    web: WebSettings = WebSettings()

    def __post_init__(self) -> None:
        if self.lights.build == SENSE_HAT:  # It covers the header, so nothing is wired to that.
            force_setattr(self, "buttons", ButtonSettings(wired=False))
            force_setattr(self, "sound", replace(self.sound, piezo=False))
            force_setattr(self, "ring", RingSettings(size=0))

    def wiring(self) -> Wiring:
        """Return the description of the lights that the drivers take."""
        if self.lights.build == SENSE_HAT:
            return Wiring(
                build=SENSE_HAT, brightness=self.lights.brightness, rotation=self.matrix.rotation
            )
        values = {name: attrgetter(key)(self) for name, key in WIRING_KEYS.items()}
        if self.matrix.size is None:
            del values["matrix_size"]
        if self.tray.fitted and self.lights.build in wiring.DEFAULT_COLOUR_ORDER:
            values["tray_leds"] = self.tray.leds
        return Wiring(**values)

    def input_controls(self) -> dict[str, str]:
        """Map each control of the Sense HAT's stick or of a USB device to its button."""
        return self._stick() | {control: name for name, control in self.usb.items()}

    def fixed_buttons(self) -> set[str]:
        """Return the buttons that cannot be unplugged."""
        return {*self.buttons.pins(), *self._stick().values()}

    def _stick(self) -> dict[str, str]:
        return wiring.stick_controls(self.matrix.rotation) if self.lights.build == SENSE_HAT else {}


WIRING_KEYS = {
    "build": "lights.build",
    "brightness": "lights.brightness",
    "max_milliamps": "lights.max_milliamps",
    "colour_order": "lights.colour_order",
    "faintest": "lights.faintest",
    "hidden_leds": "lights.hidden",
    "matrix_size": "matrix.size",
    "serpentine": "matrix.serpentine",
    "rotation": "matrix.rotation",
    "mirror": "matrix.mirror",
    "tiles": "matrix.tiles",
    "tile_rotation": "matrix.tile_rotation",
    "tile_mirror": "matrix.tile_mirror",
    "tile_serpentine": "matrix.tile_serpentine",
    "lower_tiles_turned": "matrix.lower_tiles_turned",
    "ring_size": "ring.size",
    "ring_first": "ring.first",
    "ring_clockwise": "ring.clockwise",
    "ring_before_matrix": "ring.before_matrix",
    "ring_pins": "ring.pins",
}
"""The key that sets each field of a Wiring."""
