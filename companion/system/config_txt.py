"""config.txt, the firmware's settings, and how it differs between models of Pi.

Our lines go in one marked block at the end of the file, where they override earlier ones.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from companion.system import host
from hardware.pi import pi_model


@dataclass(frozen=True)
class Model:
    """What config.txt must say for one model of Pi."""

    filters: tuple[str, ...]
    """The sections of config.txt that it reads, besides [all]. `setup` writes in the first."""
    core_clock: Mapping[str, int] = field(default_factory=dict)
    """The settings that hold its SPI clock steady."""
    slowest_core: int | None = None
    """The firmware's default core_freq_min, if that is the value needed."""
    uart_line: str = "enable_uart=1"
    header_port: str = "/dev/serial0"


OTHER = Model(filters=())

_PI3 = Model(("pi3",), {"core_freq": 250, "core_freq_min": 250}, slowest_core=250)
_PI4 = Model(("pi4",), {"core_freq": 500, "core_freq_min": 500})
_PI5 = Model(("pi5",), uart_line="dtoverlay=uart0-pi5", header_port="/dev/ttyAMA0")
_BY_NAME = {
    "Zero 2": replace(_PI3, filters=("pi02", "pi0w", "pi0")),
    "3 Model [AB] Plus": replace(_PI3, filters=("pi3", "pi3+")),
    "3": _PI3,
    "4": _PI4,
    "400": replace(_PI4, filters=("pi4", "pi400")),
    "5": _PI5,
    "500": replace(_PI5, filters=("pi5", "pi500")),
}


def model_of(root: Path) -> Model:
    """Return the model that this runs on, or OTHER."""
    name = pi_model(root) or ""
    known = (model for key, model in _BY_NAME.items() if re.match(rf"Raspberry Pi {key}\b", name))
    return next(known, OTHER)


PATH = "boot/firmware/config.txt"
SPI_ON = "dtparam=spi=on"
I2C_ON = "dtparam=i2c_arm=on"
SENSE_HAT_ON = "dtoverlay=rpi-sense"

_BEGIN = "# Tabletop Companion: `companion setup` rewrites these lines, and --undo removes them."
_END = "# End of Tabletop Companion"
# A block that has lost its last line must not reach into the next, over the user's own lines.
_BLOCK = re.compile(
    rf"^{re.escape(_BEGIN)}(?:(?!{re.escape(_BEGIN)}).)*?^{_END}\r?\n?", re.M | re.S
)
_DEEPEST_INCLUDE = 4
_ON = ("", "1", "y", "yes", "true")
_ADDED_OVERLAY = re.compile("dtoverlay=(?!$|vc4-|dwc2|nospi10|uart0-pi5)")


class Line(NamedTuple):
    """A line of a configuration file, without its comment, and its location."""

    text: str
    file: str
    number: int

    def value(self, key: str) -> str:
        """Return the value that this line gives to `key`."""
        return settings_of(self.text)[key]


def read(root: Path, name: str = PATH) -> str:
    """Return the text of config.txt, or of a file that it includes. "" if it cannot be read."""
    return host.read(root / name) or ""


def in_force(root: Path, text: str | None = None, model: Model | None = None) -> dict[str, Line]:
    """Return the line that decides each setting: the last one that applies to this model.

    It reads `text` if given, or else the file. Conditional filters other than the model's, such as
    one on a monitor, count as false.
    """
    filters = (model or model_of(root)).filters
    found: dict[str, Line] = {}
    for_this_model = unconditional = True
    for line in _lines(root, read(root) if text is None else text):
        section = line.text.lower()
        if section == "[all]":
            for_this_model = unconditional = True
        elif re.match(r"\[(pi|cm)\d", section):
            for_this_model = section.strip("[]") in filters
        elif section.startswith("["):
            unconditional = False
        elif for_this_model and unconditional:
            found |= dict.fromkeys(settings_of(line.text), line)
    return found


def lacking(root: Path, model: Model, wanted: Sequence[str], text: str | None = None) -> list[str]:
    """Return the `wanted` lines that are not in force, in `text` if given, or else in the file."""
    values = {key: line.value(key) for key, line in in_force(root, text, model).items()}
    if model.slowest_core and "gpu_freq_min" not in values:
        values.setdefault("core_freq_min", str(model.slowest_core))
    return [line for line in wanted if not settings_of(line).items() <= values.items()]


def lines_about(root: Path, keys: str) -> list[Line]:
    """Return the user's lines that start with the pattern `keys`, under any filter."""
    ours = "".join(_BLOCK.findall(text := read(root))).splitlines()
    return [
        line for line in _lines(root, text) if re.match(keys, line.text) and line.text not in ours
    ]


def added_devices(root: Path) -> list[Line]:
    """The overlays in force that Raspberry Pi OS does not come with."""
    return [line for key, line in in_force(root).items() if _ADDED_OVERLAY.match(key)]


def with_lines(root: Path, model: Model, wanted: Sequence[str], text: str) -> str:
    """Return `text` with our block rewritten to hold only the `wanted` lines that it lacks."""
    own = without_block(text)
    lines = lacking(root, model, wanted, own)
    if not lines:
        return own
    # Under the model's filter, so that the card can move to another Pi with no wrong clock.
    filters = ["[all]", *(f"[{name}]" for name in model.filters[:1])]
    block = "\n".join([_BEGIN, *filters, *lines, "[all]", _END, ""])
    if block in text.replace("\r\n", "\n") and not lacking(root, model, wanted, text):
        return text
    return own + ("\n" if own and not own.endswith("\n") else "") + block


def without_block(text: str) -> str:
    """Return `text` without our block."""

    def remove(block: re.Match[str]) -> str:
        # Lines that were added after the block must not fall under a filter from before it.
        filters = re.findall(r"^\s*(\[.*\])", text[: block.start()], re.M)
        return (
            "[all]\n" if text[block.end() :].strip() and filters[-1:] not in ([], ["[all]"]) else ""
        )

    return _BLOCK.sub(remove, text)


def restored(text: str, original: str | None) -> str:
    """Return `text` without our block, and without a final newline that was added for it."""
    own = without_block(text)
    return original if original and own == original + "\n" and original[-1] != "\n" else own


def settings_of(line: str) -> dict[str, str]:
    """Return the keys and values that one line sets."""
    key, _, value = (part.strip() for part in line.partition("="))
    if key == "dtparam":
        parameters = (parameter.partition("=") for parameter in value.split(","))
        return {f"dtparam={name}": "on" if state in _ON else state for name, _, state in parameters}
    return {f"dtoverlay={value.partition(',')[0]}": "on"} if key == "dtoverlay" else {key: value}


def _lines(root: Path, text: str, name: str = PATH, depth: int = 0) -> Iterator[Line]:
    for number, raw in enumerate(text.splitlines(), start=1):
        line = raw.partition("#")[0].strip()
        if line.startswith("include ") and depth < _DEEPEST_INCLUDE:
            included = str(PurePosixPath(PATH).parent / line.removeprefix("include ").strip(" /"))
            yield from _lines(root, read(root, included), included, depth + 1)
        elif line:
            yield Line(line, name, number)
