"""The kinds of value in the settings file: what each may be, and what to say if it is not."""

import re
import unicodedata
from itertools import permutations
from typing import Annotated, Literal

from companion.config.toml import expects, one_of, word
from companion.words.message import say
from companion.words.translator import LANGUAGES
from firmware_bridge.dialects import DIALECTS
from hardware import wiring
from hardware.wiring import ALL_BUILDS, BUTTON_PINS, SENSE_HAT

LONGEST_NAME = 12


def _pin_number(text: str) -> str:
    return re.sub(r"^(gpio|bcm)\s*", "", word(text))


def _among(names: tuple[str, ...]) -> str:
    return rf"^({'|'.join(names)})\Z"


def _build(text: str) -> str:
    return re.sub(r"sense[\s_]*hat", SENSE_HAT, word(text).replace("ws2812b", "ws2812"))


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _child_name(text: str) -> str:
    name = unicodedata.normalize("NFC", text.strip())  # An accent is not a letter of its own.
    if not name.isprintable():
        raise ValueError(name)
    return name


_ORDERS = tuple(map("".join, permutations("rgb")))
_DIALECTS = tuple(DIALECTS)
_BUTTONS = tuple(BUTTON_PINS)
_CONTROL = r"^(key (0|[1-9][0-9]{0,2})|axis [1-6]?[0-9][-+]) on .+\Z"

Switch = Annotated[bool, expects(say("true or false"))]
Pin = Annotated[
    int,
    expects(say('a GPIO number from 2 to 27, such as 17 or "GPIO17"'), _pin_number, ge=2, le=27),
]
Language = Annotated[str, expects(one_of(LANGUAGES), pattern=_among(LANGUAGES))]
FileName = Annotated[str, expects(say("a file's name, in quotes"), str.strip, min_length=1)]
Build = Annotated[str, expects(one_of(ALL_BUILDS), _build, pattern=_among(ALL_BUILDS))]
Brightness = Annotated[float, expects(say("a number from 0.01 to 1"), ge=0.01, le=1)]
Milliamps = Annotated[int, expects(say("a whole number of milliamps"), ge=1, le=100_000)]
ColourOrder = Annotated[str, expects(one_of(_ORDERS), pattern=_among(_ORDERS))]
MatrixSize = Annotated[Literal[0, 5, 8, 16], expects(one_of(wiring.MATRIX_SIZES))]
Rotation = Annotated[Literal[0, 90, 180, 270], expects(one_of(wiring.ROTATIONS))]
Tiles = Annotated[Literal[1, 2, 4], expects(one_of(wiring.TILES))]
Faintest = Annotated[int, expects(say("a level from 1 to 16"), ge=1, le=16)]
Hidden = Annotated[int, expects(say("a number of LEDs from 0 to 8"), ge=0, le=8)]
Button = Annotated[str, expects(one_of(_BUTTONS), pattern=_among(_BUTTONS))]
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
Dialect = Annotated[str, expects(one_of(_DIALECTS), pattern=_among(_DIALECTS))]
Characters = Annotated[int, expects(say("a number from 1 to 255"), ge=1, le=255)]
Baud = Annotated[int, expects(say("a speed such as 9600 or 115200"), ge=300, le=4_000_000)]
Address = Annotated[str, expects(say('"HOST:PORT", in quotes'), pattern=r"^\S*:\d{1,5}\Z")]
Volume = Annotated[float, expects(say("a number from 0 to 1"), ge=0, le=1)]
Name = Annotated[
    str,
    expects(
        say("a name of 1 to 12 characters, in quotes"),
        _child_name,
        min_length=1,
        max_length=LONGEST_NAME,
    ),
]
