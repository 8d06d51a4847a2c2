"""Checks that each device can be opened: Sense HAT, buttons, tray, display and the page's port."""

import errno
import os
import re
import socket
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path

from smbus2 import SMBus

from companion.config.reading import UART_PORTS
from companion.config.schema import ButtonSettings, Settings
from companion.system import advice, boot_files, cmdline_txt, config_txt, host, needs, pins, service
from companion.system.config_txt import model_of
from companion.system.findings import FINE, Checks, Finding, Verdict, blocker, fault, note
from companion.system.needs import I2C_MODULE_PATH
from companion.words.message import say
from firmware_bridge.link import PortProblem, probe
from hardware import pi
from hardware import tray as expanders
from hardware.buttons import Buttons
from hardware.controls import InputDevice, device_of
from hardware.evdev import list_devices
from hardware.faults import Fault, HardwareError
from hardware.lights import SPI_HZ
from hardware.machine import I2c, Machine
from hardware.pi import I2C_DEVICE, Pi, pi_model
from hardware.sense_hat import open_framebuffer
from hardware.wiring import SENSE_HAT, STICK

BUTTON_NAMES = {
    "go": say("the big button"),
    "up": say("the up arrow"),
    "down": say("the down arrow"),
    "left": say("the left arrow"),
    "right": say("the right arrow"),
    "back": say("the menu button"),
}
TRAY_SILENT = say("The tray does not answer. Check its cable: 3.3 V, ground, SDA and SCL.")


def check_devices(root: Path, settings: Settings) -> Checks:
    """Open each device for a moment."""
    if pi_model(root):
        yield from _check_pins_and_buses(root, settings)
    if settings.display.port:
        yield say("Serial port"), check_port(root, settings.display.port)
    if settings.web.address:
        yield say("Page for phones"), check_address(root, settings.web.address)


def _check_pins_and_buses(root: Path, settings: Settings) -> Checks:
    yield "lgpio", (found := _attempt(root, pi.import_lgpio))
    if found is FINE:
        yield say("GPIO chip"), (found := _attempt(root, lambda: pi.find_gpiochip(root)))
    if pins.check_overlays(root, settings) is not FINE:
        return  # Claiming such a pin would break the device that has it.
    if found is FINE:
        yield say("Pins"), (found := _attempt(root, lambda: pins.claim_pins(root, settings)))
    if found.verdict < Verdict.FAULT:
        yield from check_parts(root, settings)
    if longest := needs.longest_spi_write(settings):
        yield "spidev", (found := _attempt(root, pi.import_spidev))
        if found is FINE or not (root / pi.SPI_DEVICE).exists():
            hz = SPI_HZ[settings.lights.build]
            yield "SPI", _attempt(root, lambda: pi.SpiBus(hz, root).close())
        size = pi.spi_buffer_bytes(root)
        yield say("SPI buffer"), _attempt(root, lambda: pi.check_frame_fits(longest, size))


def _attempt(root: Path, action: Callable[[], object]) -> Finding:
    """Run `action`, and turn its HardwareError into a finding."""
    try:
        action()
    except HardwareError as error:
        ours = error.fault is Fault.PIN_BUSY and service.runs_elsewhere(root)
        return (note if ours else blocker)(advice.explain(error, root))
    return FINE


def check_parts(root: Path, settings: Settings) -> Checks:
    """Check the Sense HAT, and that each button is present and at rest."""
    if settings.lights.build == SENSE_HAT:
        yield "Sense HAT", _attempt(root, lambda: open_framebuffer(root).close())
    if settings.buttons.pins():
        yield from _check_at_rest(root, settings.buttons)
    names = dict.fromkeys(map(device_of, settings.input_controls()))
    devices = list_devices(root)
    others = [device for device in devices if device.is_gamepad and device.name not in names]
    absent = say("It is not plugged in. Its buttons will work as soon as it is.")
    for name in names:
        if found := [device for device in devices if device.name == name]:
            yield name, check_readable(found, root)
        elif name == STICK:
            yield name, fault(advice.RESEAT)
        else:
            yield name, note(absent) if settings.fixed_buttons() or others else fault(absent)
    if others:
        yield say("USB buttons"), check_readable(others, root)


def check_readable(devices: Iterable[InputDevice], root: Path) -> Finding:
    """Check that this user may read the input devices."""
    for device in devices:
        if not os.access(device.node, os.R_OK):
            return fault(advice.forbidden(str(device.node), "input", root))
    return FINE


def _check_at_rest(root: Path, buttons: ButtonSettings) -> Checks:
    topic, pins = say("Buttons at rest"), buttons.pins()
    closed = _closed_contacts(root, pins)
    if closed is None:
        yield topic, note(say("They cannot be read while something else has their pins."))
        return
    down = [name for name in pins if (name in closed) != (name in buttons.inverted)]
    for name in down:
        problem = say(
            "With nobody pressing it, {button} (GPIO{pin}) is down. Use its other contact, or let"
            " `companion doctor` test the buttons: it puts `inverted` right in the settings.",
            button=BUTTON_NAMES[name],
            pin=pins[name],
        )
        yield topic, fault(problem)
    if not down:
        yield topic, FINE


def _closed_contacts(root: Path, pins: Mapping[str, int]) -> set[str] | None:
    try:
        with closing(Pi(root)) as machine:
            return closed_contacts(pins, machine)
    except HardwareError:  # The service has them, and pinctrl can look without claiming.
        answer = host.run(root, "pinctrl", "get", ",".join(map(str, pins.values()))).output
    levels = dict(re.findall(r"(?m)^ *(\d+): ip +(?:pu|--) \| (hi|lo)\b", answer))
    if any(str(pin) not in levels for pin in pins.values()):
        return None
    return {name for name, pin in pins.items() if levels[str(pin)] == "lo"}


def closed_contacts(pins: Mapping[str, int], machine: Machine) -> set[str]:
    """Return the buttons whose pins are joined to ground."""
    with closing(Buttons(pins, machine, lambda *_: None)) as buttons:
        return buttons.closed_contacts()


def check_tray(root: Path) -> Finding:
    """Check that the tray answers. This is safe while a game uses it."""
    try:
        with closing(SMBus(str(root / I2C_DEVICE))) as bus:
            return check_expanders(bus)
    except OSError:
        return fault(TRAY_SILENT)


def check_expanders(bus: I2c) -> Finding:
    """Check that both of the tray's chips answer."""
    silent = [address for address in expanders.ADDRESSES if not expanders.answers(bus, address)]
    if len(silent) == 1:
        return fault(
            say(
                "The tray's expander at {address} does not answer. Check its power, that its RESET"
                " is at 3.3 V, and its A0, A1 and A2.",
                address=hex(silent[0]),
            )
        )
    return fault(TRAY_SILENT) if silent else FINE


def check_i2c(root: Path) -> Finding:
    """Check the I²C bus. A fault does not stop the other tests, as only the tray needs the bus."""
    node = root / I2C_DEVICE
    if node.exists():
        usable = os.access(node, os.R_OK | os.W_OK)
        return FINE if usable else fault(advice.forbidden(f"/{I2C_DEVICE}", "i2c", root))
    problem = say("I²C is off, so the tray cannot be read.")
    if (root / "sys/module/i2c_dev").exists():
        return fault(problem, boot_files.add_to_config([config_txt.I2C_ON], root))
    if (root / I2C_MODULE_PATH).exists() and boot_files.changed_since(root, I2C_MODULE_PATH):
        return fault(problem, boot_files.REBOOT)
    if (root / I2C_MODULE_PATH).exists():
        return fault(problem, say("`sudo modprobe i2c-dev` says why its driver did not load."))
    return fault(problem, say("Run `companion setup`, then reboot."))


def located(root: Path, port: str) -> str:
    """Return a device's path under `root`. A URL is returned unchanged."""
    return str(root / port.lstrip("/")) if port.startswith("/") else port


def check_port(root: Path, port: str) -> Finding:
    """Check that the serial display's port can be opened."""
    if (
        port in UART_PORTS
        and pi_model(root)
        and (found := _check_header_port(root, port)) is not FINE
    ):
        return found
    try:
        problem = probe(located(root, port))
    except ValueError as error:
        return fault(say("The serial display cannot be used: {reason}.", reason=str(error)))
    match problem:
        case None:
            return FINE
        case PortProblem.MISSING:
            remedy = say("Plug the display in. `ls /dev/serial/by-id/` lists the USB ports.")
            return fault(say("Nothing answers at {port}.", port=port), remedy)
        case PortProblem.PERMISSION:
            return fault(advice.forbidden(port, "dialout", root))
        case PortProblem.BUSY if service.runs_elsewhere(root):
            return note(say("The game's service has {port} open.", port=port))
        case PortProblem.BUSY:
            return fault(say("Another program has {port} open. Stop it.", port=port))
        case PortProblem.UNUSABLE:
            return fault(say("{port} is not a serial port. Change display.port.", port=port))


def _check_header_port(root: Path, port: str) -> Finding:
    model = model_of(root)
    header = _device(root, model.header_port)
    if header is None:
        problem = say("The header's serial port is off.")
        return fault(problem, boot_files.add_to_config([model.uart_line], root))
    if _device(root, port) != header:
        return fault(
            say(
                'On this model {port} is not the header. Write port = "{header}" in the settings.',
                port=port,
                header=model.header_port,
            )
        )
    # The firmware has replaced the alias serial0 with the device's own name.
    if header in re.findall(r"(?<!\S)console=(\w+)", host.read(root / "proc/cmdline") or ""):
        problem = say("The login console is on {port}, and would garble the display.", port=port)
        saved = host.read(root / cmdline_txt.PATH) or ""
        if saved == cmdline_txt.without_serial_console(saved):
            return fault(problem, boot_files.cmdline_ignored(root, cmdline_txt.PATH))
        return fault(problem, say("Run `companion setup`, then reboot."))
    return FINE


def _device(root: Path, port: str) -> str | None:
    """The kernel's name for `port`, of which serial0 is an alias."""
    node = Path(located(root, port))
    if not node.exists():
        return None
    return node.readlink().name if node.name == "serial0" and node.is_symlink() else node.name


def check_address(root: Path, address: str) -> Finding:
    """Check that the page for phones can listen at `address`."""
    name, _, port = address.rpartition(":")
    family = socket.AF_INET6 if name.startswith("[") else socket.AF_INET
    try:
        socket.create_server((name.strip("[]") or "127.0.0.1", int(port)), family=family).close()
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            return fault(say('The box cannot listen there. Write web.address = "0.0.0.0:8765".'))
        if not service.runs_elsewhere(root):
            return fault(say("Another program has port {port}. Change web.address.", port=port))
    return FINE
