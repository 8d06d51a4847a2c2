"""Every key of the settings file, with its default."""

from collections.abc import Mapping
from operator import attrgetter

from msgspec import Struct, field
from msgspec.structs import force_setattr, replace

from companion.config import kinds
from companion.config.kinds import LONGEST_NAME as LONGEST_NAME
from hardware import wiring
from hardware.wiring import BUTTON_PINS, SENSE_HAT, Wiring

PI_MILLIAMPS = 500
"""What the Pi's own 5 V pin can spare for the lights."""


class LightSettings(Struct, frozen=True):
    build: kinds.Build = Wiring.build
    brightness: kinds.Brightness = Wiring.brightness
    max_milliamps: kinds.Milliamps = PI_MILLIAMPS
    separate_supply: kinds.Switch = False
    colour_order: kinds.ColourOrder | None = None
    faintest: kinds.Faintest = Wiring.faintest
    hidden: kinds.Hidden = 0


class Matrix(Struct, frozen=True):
    size: kinds.MatrixSize | None = None
    """None is 8×8 on a Pi. In the simulator it is whatever fits the board."""
    serpentine: kinds.Switch = False
    rotation: kinds.Rotation = 0
    mirror: kinds.Switch = False
    tiles: kinds.Tiles = 1
    tile_rotation: kinds.Rotation = 0
    tile_mirror: kinds.Switch = False
    tile_serpentine: kinds.Switch = False
    lower_tiles_turned: kinds.Switch = False


class Ring(Struct, frozen=True):
    size: kinds.RingSize = wiring.USUAL_RING
    first: kinds.RingLed = 0
    clockwise: kinds.Switch = True
    before_matrix: kinds.Switch = False
    pins: tuple[kinds.Pin, ...] = wiring.PLAIN_RING_PINS


class ButtonSettings(Struct, frozen=True):
    wired: kinds.Switch = True
    only_go: kinds.Switch = False
    inverted: tuple[kinds.Button, ...] = ()
    go: kinds.Pin = BUTTON_PINS["go"]
    up: kinds.Pin = BUTTON_PINS["up"]
    down: kinds.Pin = BUTTON_PINS["down"]
    left: kinds.Pin = BUTTON_PINS["left"]
    right: kinds.Pin = BUTTON_PINS["right"]
    back: kinds.Pin = BUTTON_PINS["back"]

    def pins(self) -> dict[str, int]:
        """The wired buttons that this box has."""
        names = ["go"] if self.only_go else list(BUTTON_PINS)
        return {name: getattr(self, name) for name in names if self.wired}


class TraySettings(Struct, frozen=True):
    fitted: kinds.Switch = False
    interrupt_pin: kinds.Pin = wiring.TRAY_INTERRUPT_PIN
    sensors: tuple[kinds.TrayInput, ...] = wiring.TRAY_SENSORS
    leds: tuple[kinds.TrayLed, ...] = wiring.TRAY_LEDS


class Sound(Struct, frozen=True):
    piezo: kinds.Switch = True
    piezo_pin: kinds.Pin = wiring.PIEZO_PIN
    speech: kinds.Switch = True
    volume: kinds.Volume = 1.0


class Display(Struct, frozen=True):
    port: kinds.Port | None = None
    dialect: kinds.Dialect = "ansi"
    columns: kinds.Characters | None = None
    rows: kinds.Characters | None = None
    baud: kinds.Baud | None = None


class Web(Struct, frozen=True):
    address: kinds.Address | None = None


class Settings(Struct, frozen=True):
    language: kinds.Language | None = None
    boards: tuple[kinds.FileName, ...] = ()
    names: Mapping[str, kinds.Name] = field(default_factory=dict)
    """What to call each player, by their colour."""
    lights: LightSettings = LightSettings()
    matrix: Matrix = Matrix()
    ring: Ring = Ring()
    buttons: ButtonSettings = ButtonSettings()
    usb: Mapping[kinds.Button, kinds.Control] = field(default_factory=dict)
    tray: TraySettings = TraySettings()
    sound: Sound = Sound()
    display: Display = Display()
    web: Web = Web()

    def __post_init__(self) -> None:
        if self.lights.build == SENSE_HAT:  # It covers the header, so nothing is wired to that.
            force_setattr(self, "buttons", ButtonSettings(wired=False))
            force_setattr(self, "sound", replace(self.sound, piezo=False))
            force_setattr(self, "ring", Ring(size=0))

    def wiring(self) -> Wiring:
        if self.lights.build == SENSE_HAT:
            return Wiring(
                build=SENSE_HAT, brightness=self.lights.brightness, rotation=self.matrix.rotation
            )
        values = {name: attrgetter(key)(self) for name, key in WIRING_KEYS.items()}
        if self.matrix.size is None:
            del values["matrix_size"]
        if self.tray.fitted and self.lights.build in wiring.USUAL_COLOUR_ORDER:
            values["tray_leds"] = self.tray.leds
        return Wiring(**values)

    def input_controls(self) -> dict[str, str]:
        """The button that each control of the Sense HAT's stick or of a USB device stands for."""
        return self._stick() | {control: name for name, control in self.usb.items()}

    def fixed_buttons(self) -> set[str]:
        """Those that cannot be unplugged."""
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
