"""What to do about each fault of the hardware, at start-up and in `companion doctor` alike."""

from pathlib import Path

from companion.system import boot_files, cmdline_txt, config_txt, host, needs, pins, service
from companion.system.host import Account
from companion.words.message import Message, say, verbatim
from hardware.faults import Fault, HardwareError
from hardware.sense_hat import is_fitted

RESEAT = say("Switch the Pi off, and press the Sense HAT fully onto its header.")
_MODULES = {Fault.SPIDEV_MISSING: "spidev", Fault.LGPIO_MISSING: "lgpio"}
_DEVICE_GROUPS = {
    Fault.SPI_PERMISSION: "spi",
    Fault.GPIO_PERMISSION: "gpio",
    Fault.FRAMEBUFFER_PERMISSION: "video",
}


def explain(error: HardwareError, root: Path) -> Message:
    """Say what went wrong, and how to put it right."""
    detail = error.detail
    match error.fault:
        case fault if fault in _DEVICE_GROUPS:
            return forbidden(detail, _DEVICE_GROUPS[fault], root)
        case Fault.SPI_OFF:
            taken = pins.conflict(root, dict.fromkeys(needs.SPI0_PINS, "spi"))
            advice = boot_files.add_to_config([config_txt.SPI_ON], root)
            return taken or verbatim(say("SPI is off."), advice)
        case Fault.SPI_BUFFER:
            return _spi_buffer(root)
        case fault if fault in _MODULES:
            return _missing(_MODULES[fault], detail, root)
        case Fault.LGPIO_STUB:
            return say(
                "This lgpio is an empty stub ({detail}). Remove it with `.venv/bin/pip uninstall"
                " lgpio`, then run `sudo apt install python3-lgpio`.",
                detail=detail,
            )
        case Fault.NO_GPIOCHIP:
            return say(
                "No GPIO chip is the 40-pin header's ({detail}). Run `sudo apt update` and"
                " `sudo apt full-upgrade`, then reboot. A container must be given /dev/gpiochip*.",
                detail=detail,
            )
        case Fault.PIN_BUSY if service.runs_elsewhere(root):
            return say(
                "The game is already running as a service. To stop it:"
                " `sudo systemctl stop {name}`.",
                name=service.SERVICE,
            )
        case Fault.PIN_BUSY:
            return say(
                "Something else is using a pin ({detail}). Stop that program, or take its"
                " dtoverlay line out of /{file}, or choose another pin in the settings.",
                detail=detail,
                file=config_txt.PATH,
            )
        case Fault.NO_SENSE_HAT:
            return no_sense_hat(root)
    return say(
        "The hardware would not open ({detail}). Reboot, then run `companion doctor`.",
        detail=detail,
    )


def join_groups(groups: list[str], account: Account) -> Message:
    """Say how to get the groups that this login lacks."""
    if to_join := [group for group in groups if group not in account.groups]:
        return say(
            "Run `companion setup` or `sudo usermod -aG {groups} {user}`, then log in again.",
            groups=",".join(to_join),
            user=account.name,
        )
    return say("You have just joined {groups}. Log out and in again.", groups=", ".join(groups))


def forbidden(device: str, group: str, root: Path) -> Message:
    """Say how to get permission to use `device`."""
    account = Account.current(root)
    problem = say("Using {device} takes the {group} group.", device=device, group=group)
    if group in account.system_groups - account.active_groups:
        return verbatim(problem, join_groups([group], account))
    advice = say(
        "That is so on Raspberry Pi OS, but here the device has other permissions. Reboot, and if"
        " that does not help, look for a rule of your own in /etc/udev/rules.d."
    )
    return verbatim(problem, advice)


def no_sense_hat(root: Path) -> Message:
    """Say how to get the Sense HAT's framebuffer."""
    if not is_fitted(root):
        return say(
            "No Sense HAT was found. With the Pi unplugged, press it fully onto the pins. If it"
            " is there, add `[all]` and `dtoverlay=rpi-sense` at the end of /{file}. For other"
            " lights, change lights.build in the settings.",
            file=config_txt.PATH,
        )
    problem = say("A Sense HAT is fitted, but the system has not started its lights.")
    line = config_txt.SENSE_HAT_ON
    if line not in config_txt.in_force(root) or boot_files.changed_since(root, config_txt.PATH):
        return verbatim(problem, boot_files.add_to_config([line], root))
    return verbatim(problem, RESEAT)


def _spi_buffer(root: Path) -> Message:
    problem = say("The SPI buffer is too small for these lights.")
    if cmdline_txt.asks_for_the_large_buffer(host.read(root / cmdline_txt.PATH) or ""):
        return verbatim(problem, boot_files.cmdline_ignored(root, cmdline_txt.PATH))
    advice = say(
        "Run `companion setup`, or add `{word}` at the end of the first line of /{file}. Then"
        " reboot.",
        word=cmdline_txt.LARGE_SPI_BUFFER,
        file=cmdline_txt.PATH,
    )
    return verbatim(problem, advice)


def _missing(module: str, detail: str, root: Path) -> Message:
    problem = say("Python cannot load {module} ({detail}).", module=module, detail=detail)
    if any(root.glob(f"usr/lib/python3/dist-packages/{module}[.-]*")):
        advice = say(
            "The system has it, but this environment does not use that copy. Delete the .venv"
            " folder and run `make run`, or use `python3 -m venv --system-site-packages`."
        )
    else:
        advice = say("Run `sudo apt install python3-{module}`.", module=module)
    return verbatim(problem, advice)
