"""Sets up a card image, with the steps of `companion setup` and nobody to ask.

`make image` runs `install` inside the image. What depends on the Pi and its parts waits for
`prepare`, which root runs before the game: at the first start, and whenever a settings file on
the boot partition is new or edited. Each step can be repeated, so a power cut only delays it.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion import durable
from companion.config import saving
from companion.config.options import FOLDER_NAME
from companion.config.schema import Settings
from companion.errors import UserError, writing
from companion.system import host
from companion.system.service import SERVICE
from companion.system.setup import card_settings
from companion.system.setup.command import HOME_NETWORK, sense_hat_changes
from companion.system.setup.imager_wifi import take_network_settings
from companion.system.setup.plan import plan_boot, plan_network, plan_quiet_card, plan_service
from companion.system.setup.steps import apply_all
from companion.words.message import Message, say
from companion.words.translator import Translator
from hardware import sense_hat
from hardware.pi import SYSTEM_ROOT, has_volatile_storage

USER = "companion"
HOME = f"var/lib/{USER}"
SETTINGS = f"{HOME}/.config/{FOLDER_NAME}/settings.toml"
DATA = f"{HOME}/.local/share/{FOLDER_NAME}"
FIRST_START = f"{DATA}/first-start"
"""While it exists, the table begins by asking for the language."""

BOOT = "boot/firmware"
NEW_SETTINGS = f"{BOOT}/settings.toml"
IMPORTED_SETTINGS = f"{BOOT}/taken-settings.toml"
AS_TAKEN = f"var/lib/{USER}-card/taken-settings.toml"
"""A copy of that file, which shows what a parent has edited in it since."""
REPORT = f"{BOOT}/settings-fault.txt"

_GROUPS = "audio,dialout,gpio,i2c,input,spi,video"
"""The groups that any build may need, as the build is not known when the image is made."""
_FIRST_SETTINGS = f'[web]\naddress = "{HOME_NETWORK}"\n'
"""With no terminal, the parents' page is the only way to names and backups."""

HAS_WORK = (
    f"test -e /{FIRST_START} || ! cmp -s /{IMPORTED_SETTINGS} /{AS_TAKEN}"
    f" || ls /{BOOT} | grep -vix taken-settings.toml"
    " | grep -qi -e ^settings -e ^taken-settings"
)
"""A shell's test that spares most starts the time that Python takes to load."""

_PREPARE_SERVICE = "tabletop-companion-prepare.service"
_PREPARE_UNIT = f"""\
[Unit]
Description=Tabletop Companion: find the parts, and take in settings from the boot partition
ConditionPathExists=|/{FIRST_START}
ConditionPathExistsGlob=|/{BOOT}/[Ss][Ee][Tt][Tt][Ii][Nn][Gg][Ss]*
ConditionPathExistsGlob=|/{BOOT}/[Tt][Aa][Kk][Ee][Nn]-*
DefaultDependencies=no
After=local-fs.target systemd-tmpfiles-setup.service systemd-journald.socket
After=systemd-modules-load.service systemd-udev-trigger.service
Before={SERVICE}
# It may reboot. cloud-init never repeats a step that was cut short, and the system grows its
# partition only while systemd still counts this as the first boot.
Wants=first-boot-complete.target
Before=first-boot-complete.target cloud-init-main.service cloud-init-local.service
Conflicts=shutdown.target
Before=shutdown.target

[Service]
Type=oneshot
ExecCondition=/bin/sh -c '{HAS_WORK}'
ExecStartPre=-udevadm settle --timeout=10
ExecStart={{python}} -I -m companion.system.setup.card prepare
TimeoutStartSec=120

[Install]
WantedBy=multi-user.target
"""


def install(root: Path) -> None:
    """Add the game's own account, its first settings and its services."""
    account = ["--system", "--user-group", "--groups", _GROUPS, "--shell", "/usr/sbin/nologin"]
    host.sudo_or_raise(root, "useradd", *account, "--create-home", "--home-dir", f"/{HOME}", USER)
    with _as_the_game(root):
        durable.replace(root / SETTINGS, _FIRST_SETTINGS.encode())
        durable.replace(root / FIRST_START, b"")
    service_steps = plan_service(root, USER, Path("/", SETTINGS), Path("/", DATA))
    apply_all([*plan_quiet_card(root), *plan_network(root, USER), *service_steps], root)
    unit = _PREPARE_UNIT.format(python=sys.executable)
    host.write_as_root(root, root / "etc/systemd/system" / _PREPARE_SERVICE, unit)
    host.sudo_or_raise(root, "systemctl", "enable", _PREPARE_SERVICE)
    # The system's wizard would take the stick's pushes as keys, and offer anybody an account.
    host.sudo_or_raise(root, "systemctl", "mask", "userconfig.service")


def prepare(root: Path) -> bool:
    """Take in any new settings, and fit the boot files to the box. Return whether to reboot."""
    faults: list[Message] = []
    steps = []
    with suppress(OSError):  # cloud-init will try.
        take_network_settings(root)
    taken: list[Path] = []
    for path in (root / IMPORTED_SETTINGS, root / NEW_SETTINGS):
        try:
            taken += [path] if _import_settings(path, root) else []
        except UserError as error:  # The box goes on with the settings that it has.
            faults.append(error.message)
    faults += _misnamed_files(root)
    try:
        steps = list(plan_boot(root, _settings_for_the_parts(root)))
        apply_all(steps, root)
        for path in taken:  # Last, as the file is what brings us back after a power cut.
            _mark_as_taken(path, root)
    except UserError as error:
        steps = []  # Rebooting would fail in the same way, for ever.
        faults.append(error.message)
    _report(root, faults)
    os.sync()
    return bool(steps)


def _import_settings(path: Path, root: Path) -> bool:
    """Apply a new file, or what was edited in the one that was taken. Return whether it did."""
    record = root / AS_TAKEN if path == root / IMPORTED_SETTINGS else None
    if not path.exists() or (
        record and record.exists() and path.read_bytes() == record.read_bytes()
    ):
        return False
    if has_volatile_storage(root):
        raise UserError(host.OVERLAY_WARNING)
    request = card_settings.read_request(path, record)
    with _as_the_game(root), writing(root / SETTINGS):
        card_settings.apply(request, root / SETTINGS, _FIRST_SETTINGS)
    return True


def _mark_as_taken(path: Path, root: Path) -> None:
    with writing(path):
        if path != root / IMPORTED_SETTINGS:
            card_settings.keep_a_copy(root / IMPORTED_SETTINGS, "earlier-settings{}.txt")
            (root / IMPORTED_SETTINGS).unlink(missing_ok=True)
        durable.replace(root / AS_TAKEN, path.read_bytes())
        path.replace(root / IMPORTED_SETTINGS)


def _misnamed_files(root: Path) -> list[Message]:
    """Point out each file such as `settings.toml.txt`, or `taken-settings (1).toml`."""
    known = [Path(each).name for each in (NEW_SETTINGS, IMPORTED_SETTINGS, REPORT)]
    return [
        say("{found} is not read. Rename it {name}.", found=str(path), name=known[0])
        for path in sorted((root / BOOT).glob("*"))
        if path.name.lower().startswith(("settings", "taken-settings"))
        and not any(
            (root / BOOT / each).exists() and path.samefile(root / BOOT / each) for each in known
        )
    ]


def _settings_for_the_parts(root: Path) -> Settings:
    """Choose a fitted Sense HAT, unless the settings name a build."""
    path = root / SETTINGS
    with _as_the_game(root):
        is_named = path.exists() and saving.value_in_file(path, "lights.build")
        if sense_hat.is_fitted(root) and not is_named:
            saving.save_settings(path, sense_hat_changes(saving.preview(path, {})))
        return saving.preview(path, {})


def _report(root: Path, faults: list[Message]) -> None:
    """Write the faults in both languages, as a file that any computer opens, or remove it."""
    if not faults:
        (root / REPORT).unlink(missing_ok=True)
        return
    advice = say("The box did not take these settings. Correct the file, and put the card back.")
    parts = ("\r\n".join(map(Translator(code), (advice, *faults))) for code in ("fr", "en"))
    text = "\r\n\r\n".join(parts).replace(f"{root / BOOT}/", "") + "\r\n"
    if host.read(root / REPORT) != f"\N{BOM}{text}":
        durable.replace(root / REPORT, text.encode("utf-8-sig", errors="replace"))


@contextmanager
def _as_the_game(root: Path) -> Iterator[None]:
    """Drop root's rights, so that a link in the game's folders cannot lead to a system file."""
    owner, user, group = (root / HOME).stat(), os.geteuid(), os.getegid()
    os.setegid(owner.st_gid)
    os.seteuid(owner.st_uid)
    try:
        yield
    finally:
        os.seteuid(user)
        os.setegid(group)


if __name__ == "__main__":
    try:
        if sys.argv[1:] == ["install"]:
            install(SYSTEM_ROOT)
        elif sys.argv[1:] != ["prepare"]:
            sys.exit("`make image` and the card's first start run this. Use `companion setup`.")
        elif prepare(SYSTEM_ROOT):
            host.sudo_or_raise(SYSTEM_ROOT, "systemctl", "--force", "reboot")
    except UserError as failure:
        sys.exit(Translator("en")(failure.message))
