"""Checks the serial display's port."""

from pathlib import Path

from companion.config.reading import UART_PORTS
from companion.system import booted, cmdline_txt, cures, files, service
from companion.system.findings import FINE, Finding, fault, note
from companion.system.models import model_of
from companion.words.message import say
from firmware_bridge.ports import PortProblem, probe
from hardware.pi import pi_model


def located(root: Path, port: str) -> str:
    """A device is under `root`, like every other file of the system. A URL is as it is."""
    return str(root / port.lstrip("/")) if port.startswith("/") else port


def check_port(root: Path, port: str) -> Finding:
    if port in UART_PORTS and pi_model(root) and (found := _check_header(root, port)) is not FINE:
        return found
    try:
        problem = probe(located(root, port))
    except ValueError as error:
        return fault(say("The serial display cannot be used: {reason}.", reason=str(error)))
    match problem:
        case None:
            return FINE
        case PortProblem.MISSING:
            advice = say("Plug the display in. `ls /dev/serial/by-id/` lists the USB ports.")
            return fault(say("Nothing answers at {port}.", port=port), advice)
        case PortProblem.PERMISSION:
            return fault(cures.forbidden(port, "dialout", root))
        case PortProblem.BUSY if service.runs_elsewhere(root):
            return note(say("The game's service has {port} open.", port=port))
        case PortProblem.BUSY:
            return fault(say("Another program has {port} open. Stop it.", port=port))
        case PortProblem.UNUSABLE:
            return fault(say("{port} is not a serial port. Change display.port.", port=port))


def _check_header(root: Path, port: str) -> Finding:
    model = model_of(root)
    header = _device(root, model.header_port)
    if header is None:
        problem = say("The header's serial port is off.")
        return fault(problem, booted.add_to_config([model.uart_line], root))
    if _device(root, port) != header:
        return fault(
            say(
                'On this model {port} is not the header. Write port = "{header}" in the settings.',
                port=port,
                header=model.header_port,
            )
        )
    # The firmware has replaced the alias serial0 with the device's own name.
    if header in cmdline_txt.consoles(files.read(root / "proc/cmdline") or ""):
        problem = say("The login console is on {port}, and would garble the display.", port=port)
        saved = files.read(root / cmdline_txt.PATH) or ""
        if saved == cmdline_txt.without_serial_console(saved):
            return fault(problem, booted.cmdline_unheeded(root, cmdline_txt.PATH))
        return fault(problem, say("Run `companion setup`, then reboot."))
    return FINE


def _device(root: Path, port: str) -> str | None:
    """The kernel's name for `port`, of which serial0 is an alias."""
    node = Path(located(root, port))
    if not node.exists():
        return None
    return node.readlink().name if node.name == "serial0" and node.is_symlink() else node.name
