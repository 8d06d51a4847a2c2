"""Plans the steps of `companion setup` and of `setup --undo`.

Planning changes nothing, and gives only the steps that are still needed. So an interrupted run is
finished by the next one.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from companion.config import saving
from companion.config.schema import Changes, Settings
from companion.errors import UserError
from companion.system import boot_files, cmdline_txt, config_txt, host, needs, service
from companion.system.config_txt import model_of
from companion.system.host import Account
from companion.system.service import RULE_PATH, SERVICE, UNIT_PATH, WIFI_RULE_PATH
from companion.system.setup import steps, system_files
from companion.system.setup.steps import Change
from companion.system.setup.system_files import SystemFile
from companion.words.message import Message, say

_I2C_MODULE = "# Written by `companion setup`: without it, I2C has no device in /dev.\ni2c-dev\n"


def plan(
    root: Path, account: Account, path: Path, data: Path, changes: Changes
) -> Iterator[Change]:
    """Plan a whole set-up. `changes` are for the settings at `path`, which need not exist yet."""
    settings = saving.preview(path, changes)
    missing = account.system_groups - account.groups
    # Always input, so that the doctor can learn USB buttons that are plugged in later.
    groups = [
        group for group in dict.fromkeys([*needs.groups(settings), "input"]) if group in missing
    ]

    # The record comes first, so that even half a run can be undone.
    before = read_record(root)
    record = before.with_groups(account.name, groups).with_changes(path, changes)
    if record != before:
        yield steps.write(root, RECORD_PATH, record.text(), say("Note what --undo must put back:"))
    if changes:
        yield steps.change_settings(path, changes, say("Set in {file}:", file=str(path)))
    yield from plan_boot(root, settings)
    for group in groups:
        summary = say("Add {user} to the {group} group.", user=account.name, group=group)
        yield steps.command(root, summary, "gpasswd", "--add", account.name, group)
    yield from plan_quiet_card(root)
    if settings.web.address:
        yield from plan_network(root, account.name)
    yield from plan_service(root, account.name, path, data)


def plan_undo(root: Path) -> Iterator[Change]:
    """Plan the removal of all that a set-up added, except the settings and saved games."""
    record = read_record(root)
    if (root / UNIT_PATH).exists():
        summary = say("Stop the game, and no longer start it at boot.")
        yield steps.command(root, summary, "systemctl", "disable", "--now", SERVICE)
        yield steps.remove(root, UNIT_PATH)
        yield _reload(root)
    yield from _remove_system_files(root)
    for user, group in record.memberships:
        if group in host.run(root, "id", "-Gn", "--", user).output.split():
            summary = say("Take {user} out of the {group} group.", user=user, group=group)
            yield steps.command(root, summary, "gpasswd", "--delete", user, group)
    yield from _undo_boot(root)
    if record.settings_file and (changes := record.reversal()):
        summary = say(
            "Put back {keys} in {file}.", keys=", ".join(changes), file=record.settings_file
        )
        yield steps.change_settings(Path(record.settings_file), changes, summary)
    backups = [name + boot_files.BACKUP_SUFFIX for name in boot_files.NAMES]
    for name in (*backups, needs.I2C_MODULE_PATH, RECORD_PATH):
        if (root / name).exists():
            yield steps.remove(root, name)


def plan_boot(root: Path, settings: Settings) -> Iterator[Change]:
    """Plan the changes to the boot files and drivers. They take effect at the next boot."""
    model, old = model_of(root), boot_files.read(root, config_txt.PATH)
    new = config_txt.with_lines(root, model, needs.config_lines(settings, model, root), old)
    yield from steps.edit_with_backup(root, config_txt.PATH, old, new)

    old = boot_files.read(root, cmdline_txt.PATH)
    new = cmdline_txt.with_spi_buffer(old, needs.longest_spi_write(settings))
    if needs.uses_header_port(settings):
        new = cmdline_txt.without_serial_console(new)
    yield from steps.edit_with_backup(root, cmdline_txt.PATH, old, new)

    if settings.tray.fitted and host.read(root / needs.I2C_MODULE_PATH) != _I2C_MODULE:
        yield steps.write(
            root, needs.I2C_MODULE_PATH, _I2C_MODULE, say("Load I²C's driver at boot:")
        )


def _remove_system_files(root: Path) -> Iterator[Change]:
    for rule in (RULE_PATH, WIFI_RULE_PATH):
        if _installed_rule(root, rule) is not None:
            yield steps.remove(root, rule)
    for file in system_files.ALL:
        if (root / file.path).exists():
            yield steps.remove(root, file.path)
    drop_ins = root / system_files.OWN_FOLDER  # It may also hold the owner's.
    if drop_ins.is_dir() and {*drop_ins.iterdir()} <= {root / system_files.PORT_80.path}:
        yield steps.remove_folder(root, system_files.OWN_FOLDER)


def _undo_boot(root: Path) -> Iterator[Change]:
    old, original = boot_files.read(root, config_txt.PATH), boot_files.backup(root, config_txt.PATH)
    yield from steps.edit(root, config_txt.PATH, old, config_txt.restored(old, original))
    old = boot_files.read(root, cmdline_txt.PATH)
    if original := boot_files.backup(root, cmdline_txt.PATH):
        yield from steps.edit(root, cmdline_txt.PATH, old, cmdline_txt.restored(old, original))


def plan_quiet_card(root: Path) -> Iterator[Change]:
    """Plan what keeps the system from writing to the card, so that the plug may be pulled."""
    summary = say("Keep the journal and swap in memory, and stop the daily jobs, such as apt's:")
    return _write_files(root, system_files.QUIET_CARD, summary)


def plan_network(root: Path, user: str) -> Iterator[Change]:
    """Plan what the page for phones needs: a hotspot, the choice of a network, and port 80."""
    if host.find(root, "nmcli"):
        rule = service.wifi_rule(user)
        if _installed_rule(root, WIFI_RULE_PATH) != rule.strip():
            summary = say("Let {user} make a hotspot, and choose a Wi-Fi network:", user=user)
            yield steps.write(root, WIFI_RULE_PATH, rule, summary)
        summary = say("Serve the hotspot's phones, and keep the Wi-Fi that a parent chooses:")
        yield from _write_files(root, system_files.WIFI, summary)
    if not system_files.has_another_web_server(root):
        yield from _write_files(root, [system_files.PORT_80], say("Serve the page on port 80 too:"))
    elif (root / system_files.PORT_80.path).exists():
        yield steps.remove(root, system_files.PORT_80.path)


def plan_service(root: Path, user: str, settings: Path, data: Path) -> Iterator[Change]:
    """Plan the service, which runs this Python as `user`."""
    rule = service.power_off_rule(user)
    if _installed_rule(root, RULE_PATH) != rule.strip():
        summary = say("Let {user} switch the Pi off without a password:", user=user)
        yield steps.write(root, RULE_PATH, rule, summary)
    summary = say("If the game fails, leave a report on the boot drive:")
    yield from _write_files(root, system_files.FAILURE_REPORT, summary)
    unit = service.unit(user, Path(sys.executable), settings, data)
    if host.read(root / UNIT_PATH) != unit:
        summary = say("Make the game a service that runs as {user}:", user=user)
        yield steps.write(root, UNIT_PATH, unit, summary)
        yield _reload(root)
    if not service.is_enabled(root):
        yield steps.command(root, say("Start the game at boot."), "systemctl", "enable", SERVICE)


def _reload(root: Path) -> Change:
    return steps.command(root, say("Tell systemd of the change."), "systemctl", "daemon-reload")


def _write_files(root: Path, files: Iterable[SystemFile], summary: Message) -> Iterator[Change]:
    texts = {file.path: file.text for file in files if host.read(root / file.path) != file.text}
    if texts:
        yield steps.write_all(root, texts, summary)


def _installed_rule(root: Path, name: str) -> str | None:
    shown = host.sudo(root, "cat", root / name)  # Only root may look in that folder.
    return shown.output if shown.ok else None


RECORD_PATH = "var/lib/tabletop-companion-setup.json"

_Value = str | int | None


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """The groups and settings that setup changed, stored so that `setup --undo` can revert them."""

    memberships: tuple[tuple[str, str], ...] = ()
    """Each user that was added, with the group."""
    settings_file: str | None = None
    keys: dict[str, tuple[_Value, _Value]] = {}
    """Each key that was changed in that file, with its value before and after."""
    language_before: str | None = None
    language_set: str | None = None
    """The first release wrote these two instead of `keys`."""

    def with_groups(self, user: str, groups: list[str]) -> Self:
        """Return a copy that notes these memberships too."""
        memberships = {*self.memberships, *((user, group) for group in groups)}
        return replace(self, memberships=tuple(sorted(memberships)))

    def with_changes(self, path: Path, changes: Changes) -> Self:
        """Return a copy that notes these changes to the settings too."""
        if not changes:
            return self
        keys = dict(self.keys) if self.settings_file == str(path) else {}
        for key, value in changes.items():
            assert isinstance(value, _Value)
            keys[key] = keys[key][0] if key in keys else saving.value_in_file(path, key), value
        return replace(self, settings_file=str(path), keys=keys)

    def reversal(self) -> Changes:
        """Return the changes that revert our keys, except those that were edited since."""
        if self.settings_file is None:
            return {}
        path = Path(self.settings_file)
        try:
            changes = {
                key: before
                for key, (before, after) in self.keys.items()
                if saving.value_in_file(path, key) == after != before
            }
            saving.preview(path, changes)
        except UserError:  # Broken settings must not stop the rest.
            return {}
        return changes if path.exists() else {}

    def text(self) -> str:
        """Return the record as JSON."""
        return msgspec.json.encode(self).decode() + "\n"


def read_record(root: Path) -> Record:
    """Read the record, in any release's format. Raises UserError if it is damaged."""
    if not (root / RECORD_PATH).exists():
        return Record()
    try:
        record = msgspec.json.decode(host.read(root / RECORD_PATH) or "", type=Record)
    except (msgspec.DecodeError, UnicodeError):
        problem = say(
            "/{file} is damaged. Remove it with `sudo rm /{file}`, and run this again.",
            file=RECORD_PATH,
        )
        raise UserError(problem) from None
    if record.language_set is None:
        return record
    keys: dict[str, tuple[_Value, _Value]] = {
        "language": (record.language_before, record.language_set)
    }
    return Record(record.memberships, record.settings_file, keys)
