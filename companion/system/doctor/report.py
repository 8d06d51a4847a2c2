"""`companion doctor --report`: what a bug report needs, in English, with nothing personal."""

import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path

import msgspec

from companion import durable
from companion.config.options import RunOptions
from companion.config.schema import Settings
from companion.errors import UserError
from companion.system import config_txt, host, service
from companion.system.checks import check_all
from companion.system.findings import DoctorDialogue, Finding, fault
from companion.words.message import Message, Pronounced, Value
from companion.words.translator import Translator
from hardware.controls import device_of
from hardware.pi import pi_model

_PACKAGES = ("tabletop-companion", "gpiozero", "lgpio", "spidev", "luma.core", "pillow", "uvicorn")
_PUBLIC_VALUES = {"boot_file", "devices", "group", "groups", "line", "lines", "module"}
_PUBLIC_VALUES |= {"pins", "word"}
_PUBLIC_TEXT = re.compile(
    r"boot/firmware/[\w.-]+|/dev/\w[\w.]*|0x\w\w|GPIO\d+: [\w@ -]+(, GPIO\d+: [\w@ -]+)*|"
    + re.escape(service.SERVICE)
)
_PUBLIC_SETTINGS = {"language", "lights.build", "lights.colour_order", "display.dialect"}
_PUBLIC_SECTIONS = {"lights", "matrix", "ring", "buttons", "sound", "display", "tray", "web"}
_HIDDEN = "…"


def write_report(options: RunOptions) -> bool:
    """Print the report, and return whether all is well."""
    doctor = DoctorDialogue(Translator("en"))
    for line in ("```text", *_versions(options.root), ""):
        doctor.tell(line)
    try:
        settings = options.settings
    except UserError:
        doctor.report("Settings", fault("They cannot be read. `companion doctor` says why."))
        settings = options.settings = Settings()
    # A keyboard or a gamepad may be named after its owner.
    devices = [device_of(control) for control in settings.usb.values()]
    for topic, finding in check_all(options):
        shown = "USB buttons" if topic in devices else _public(topic)
        doctor.report(shown, Finding(finding.verdict, _public(finding.advice)))
    for line in ("", *_settings(settings), *_boot_lines(options.root), *_timings(options)):
        doctor.tell(line)
    doctor.tell("```")
    return not doctor.faults


def _public(value: Value, name: str | None = None) -> Value:
    """Redact the values of a message's placeholders, except those known not to be personal."""
    if isinstance(value, Message):
        values = {key: _public(part, key) for key, part in value.values.items()}
        return msgspec.structs.replace(value, values=values)
    if isinstance(value, Pronounced):
        return _HIDDEN
    if isinstance(value, tuple):
        return tuple(_public(part, name) for part in value)
    if isinstance(value, int) or name is None or name in _PUBLIC_VALUES:
        return value
    return value if _PUBLIC_TEXT.fullmatch(value) else _HIDDEN


def _versions(root: Path) -> Iterator[str]:
    system = re.search(r'^PRETTY_NAME="?([^"\n]*)', host.read(root / "etc/os-release") or "", re.M)
    yield f"model: {pi_model(root) or 'not a Raspberry Pi'}"
    yield f"system: {system[1] if system else platform.system()}"
    yield f"kernel: {platform.release()} {platform.machine()}"
    yield f"python: {platform.python_version()}"
    for package in _PACKAGES:
        try:
            yield f"{package}: {metadata.version(package)}"
        except metadata.PackageNotFoundError:
            yield f"{package}: not found"


def _settings(settings: Settings) -> Iterator[str]:
    """Yield the settings that are not the default. Text is hidden: it may name a child."""
    usual = dict(_flattened(Settings()))
    for key, value in _flattened(settings):
        if value != usual.get(key):
            is_plain = '"' not in msgspec.json.encode(value).decode()
            shown = key in _PUBLIC_SETTINGS or (is_plain and key.split(".")[0] in _PUBLIC_SECTIONS)
            yield f"setting: {key} = {value if shown else _HIDDEN}"


def _flattened(struct: msgspec.Struct, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in msgspec.structs.asdict(struct).items():
        if isinstance(value, msgspec.Struct):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _boot_lines(root: Path) -> Iterator[str]:
    for key, line in config_txt.in_force(root).items():
        if re.match("dtoverlay|dtparam=(spi|i2c|i2s|audio)|core_freq|enable_uart", key):
            yield f"config.txt: {key}" + ("" if "dtoverlay" in key else f"={line.value(key)}")


def _timings(options: RunOptions) -> Iterator[str]:
    if started := service.started_at(options.root):
        restarts = service.status(options.root, "NRestarts")
        yield f"service: started {started:.1f} s after boot, restarts: {restarts}"
    yield f"launch to the menu: {_timed(_launch)}"
    yield f"writing a file safely: {_timed(lambda: _write_in(options.data_folder))}"


def _timed(work: Callable[[], None]) -> str:
    start = time.perf_counter()
    try:
        work()
    except (OSError, subprocess.SubprocessError) as error:
        return f"failed ({type(error).__name__})"
    return f"{1000 * (time.perf_counter() - start):.0f} ms"


def _launch() -> None:
    """Launch `companion --pipe`, which reads no settings, saves nothing and opens no device."""
    command = [sys.executable, "-m", "companion", "--pipe"]
    subprocess.run(command, input=b"", capture_output=True, timeout=120, check=True)


def _write_in(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.is_dir())
    with tempfile.TemporaryDirectory(dir=nearest, prefix=".") as scratch:
        durable.replace(Path(scratch) / "trial", bytes(4096))
