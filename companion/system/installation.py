"""Plans the steps from the system as it is to a box that boots into the game, and back.

Planning changes nothing, and gives only the steps still to take. So a run that was cut short is
finished by the next, and the one after that has nothing to do.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from companion.config import saving
from companion.config.schema import Changes, Settings
from companion.system import (
    boot_files,
    cmdline_txt,
    config_txt,
    files,
    i2c,
    needs,
    programs,
    service,
    steps,
)
from companion.system.account import Account
from companion.system.models import model_of
from companion.system.record import RECORD_PATH, read_record
from companion.system.service import RULE_PATH, SERVICE, UNIT_PATH
from companion.system.steps import Change
from companion.words.message import say


def plan(
    root: Path, account: Account, path: Path, data: Path, changes: Changes
) -> Iterator[Change]:
    """`changes` are for the settings file at `path`, which need not exist yet."""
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
    yield from _boot_steps(root, settings)
    yield from _module_steps(root, settings)
    for group in groups:
        summary = say("Add {user} to the {group} group.", user=account.name, group=group)
        yield steps.command(root, summary, "gpasswd", "--add", account.name, group)
    yield from _service_steps(root, account.name, path, data)


def plan_undo(root: Path) -> Iterator[Change]:
    record = read_record(root)
    if (root / UNIT_PATH).exists():
        summary = say("Stop the game, and no longer start it at boot.")
        yield steps.command(root, summary, "systemctl", "disable", "--now", SERVICE)
        yield steps.remove(root, UNIT_PATH)
        yield _reload(root)
    if _installed_rule(root) is not None:
        yield steps.remove(root, RULE_PATH)
    for user, group in record.memberships:
        if group in programs.run(root, "id", "-Gn", "--", user).output.split():
            summary = say("Take {user} out of the {group} group.", user=user, group=group)
            yield steps.command(root, summary, "gpasswd", "--delete", user, group)
    yield from _undo_boot(root)
    if record.settings_file and (changes := record.reversal()):
        summary = say(
            "Put back {keys} in {file}.", keys=", ".join(changes), file=record.settings_file
        )
        yield steps.change_settings(Path(record.settings_file), changes, summary)
    backups = [name + boot_files.BACKUP_SUFFIX for name in boot_files.NAMES]
    for name in (*backups, i2c.MODULE_PATH, RECORD_PATH):
        if (root / name).exists():
            yield steps.remove(root, name)


def _boot_steps(root: Path, settings: Settings) -> Iterator[Change]:
    model, old = model_of(root), boot_files.read(root, config_txt.PATH)
    new = config_txt.with_lines(root, model, needs.config_lines(settings, model), old)
    yield from steps.edit_with_backup(root, config_txt.PATH, old, new)

    old = boot_files.read(root, cmdline_txt.PATH)
    new = cmdline_txt.with_spi_buffer(old, needs.longest_spi_write(settings))
    if needs.uses_header_port(settings):
        new = cmdline_txt.without_serial_console(new)
    yield from steps.edit_with_backup(root, cmdline_txt.PATH, old, new)


def _module_steps(root: Path, settings: Settings) -> Iterator[Change]:
    if settings.tray.fitted and files.read(root / i2c.MODULE_PATH) != i2c.MODULE_TEXT:
        yield steps.write(root, i2c.MODULE_PATH, i2c.MODULE_TEXT, say("Load I²C's driver at boot:"))


def _undo_boot(root: Path) -> Iterator[Change]:
    old, original = boot_files.read(root, config_txt.PATH), boot_files.backup(root, config_txt.PATH)
    yield from steps.edit(root, config_txt.PATH, old, config_txt.restored(old, original))
    old = boot_files.read(root, cmdline_txt.PATH)
    if original := boot_files.backup(root, cmdline_txt.PATH):
        yield from steps.edit(root, cmdline_txt.PATH, old, cmdline_txt.restored(old, original))


def _service_steps(root: Path, user: str, settings: Path, data: Path) -> Iterator[Change]:
    rule = service.power_off_rule(user)
    if _installed_rule(root) != rule.strip():
        summary = say("Let {user} switch the Pi off without a password:", user=user)
        yield steps.write(root, RULE_PATH, rule, summary)
    unit = service.unit(user, Path(sys.executable), settings, data)
    if files.read(root / UNIT_PATH) != unit:
        summary = say("Make the game a service that runs as {user}:", user=user)
        yield steps.write(root, UNIT_PATH, unit, summary)
        yield _reload(root)
    if not service.is_enabled(root):
        yield steps.command(root, say("Start the game at boot."), "systemctl", "enable", SERVICE)


def _reload(root: Path) -> Change:
    return steps.command(root, say("Tell systemd of the change."), "systemctl", "daemon-reload")


def _installed_rule(root: Path) -> str | None:
    shown = programs.sudo(root, "cat", root / RULE_PATH)  # Only root may look in that folder.
    return shown.output if shown.ok else None
