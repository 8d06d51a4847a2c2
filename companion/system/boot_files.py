"""Diagnoses the boot files: damage, and settings that are missing or have had no effect."""

import re
from collections.abc import Sequence
from pathlib import Path

from companion.errors import UserError
from companion.system import cmdline_txt, config_txt, host
from companion.system.config_txt import Line
from companion.words.message import Message, say, verbatim

NAMES = (config_txt.PATH, cmdline_txt.PATH)
BACKUP_SUFFIX = ".before-companion"

REBOOT = say("The boot settings are right, but not yet in use. Run `sudo reboot`.")


def read(root: Path, name: str) -> str:
    """Return a boot file's text. Raise UserError if it or its backup is damaged."""
    if problem := damage(root, name):
        raise UserError(problem)
    return host.read(root / name) or ""


def backup(root: Path, name: str) -> str | None:
    """Return the copy made before setup first changed the file, if there is one."""
    return host.read(root / (name + BACKUP_SUFFIX))


def has_backup(root: Path, name: str) -> bool:
    """Return whether the file has been copied. An empty copy does not count.

    FAT has no journal, so a power cut while the copy gets its name can leave it empty. Setup has
    then not yet changed the file itself.
    """
    return (root / (name + BACKUP_SUFFIX)).exists() and backup(root, name) != ""


def damage(root: Path, name: str) -> Message | None:
    """Return advice if a boot file or its backup is damaged."""
    text, copy = host.read(root / name), backup(root, name)
    has_copy = has_backup(root, name)
    if _is_whole(name, text):
        if has_copy and not _is_whole(name, copy):
            return say(
                "The backup /{file} is damaged. Remove it with `sudo rm /{file}`, and run this"
                " again.",
                file=name + BACKUP_SUFFIX,
            )
        return None
    if not (root / name).exists() and not has_copy:
        return say("Cannot read /{file}. Use Raspberry Pi OS, Bookworm or later.", file=name)
    problem = say("/{file} is damaged. Do not reboot yet: the Pi may not start.", file=name)
    return verbatim(problem, _repair_advice(root, name, copy))


def _is_whole(name: str, text: str | None) -> bool:
    if text is None or "\0" in text:
        return False
    if name == cmdline_txt.PATH:
        # Without `root=` in the first line, the kernel cannot find the system.
        return re.match(r"[^\r\n]*(?<!\S)root=\S", text) is not None
    return bool(config_txt.without_block(text).strip())


def _repair_advice(root: Path, name: str, copy: str | None) -> Message:
    if _is_whole(name, copy):
        return say(
            "Put its backup in its place: `sudo cp /{backup} /{file} && sync`.",
            backup=name + BACKUP_SUFFIX,
            file=name,
        )
    booted = re.findall(r"(?<!\S)root(?:fstype)?=\S+", host.read(root / "proc/cmdline") or "")
    if name == cmdline_txt.PATH and booted:
        return say(
            "With `sudo nano /{file}`, make this its only line: `{line}`.",
            file=name,
            line=" ".join(["console=tty1", *booted, "fsck.repair=yes", "rootwait"]),
        )
    return say("Copy that file from a card with a fresh Raspberry Pi OS.")


def changed_since(root: Path, name: str) -> bool:
    """Return whether the file is newer than this boot, or True if that is unknown."""
    boot = re.search(r"^btime (\d+)", host.read(root / "proc/stat") or "", re.M)
    try:
        return not boot or (root / name).stat().st_mtime >= int(boot[1])
    except OSError:
        return True


def add_to_config(
    lines: list[str], root: Path, conflicting: Sequence[Line] | None = None
) -> Message:
    """Return advice for `lines` that are not in effect, naming any line that may conflict."""
    settings, model = config_txt.in_force(root), config_txt.model_of(root)
    if missing := config_txt.lacking(root, model, lines):
        if config_txt.lacking(root, model, missing, "\n".join([config_txt.read(root), *missing])):
            missing.insert(0, "[all]")  # The file ends under a filter that would hide them.
        advice = say(
            "Run `companion setup`, or add {lines} at the end of /{file}. Then reboot.",
            lines=", ".join(f"`{line}`" for line in missing),
            file=config_txt.PATH,
        )
        keys = [key for line in missing for key in config_txt.settings_of(line)]
        against = [_quoted(settings[key]) for key in keys if key in settings]
        return verbatim(*(say("It is set otherwise by {line}.", line=n) for n in against), advice)
    if any(changed_since(root, line.file) for line in settings.values()):
        return REBOOT
    return _no_effect(config_txt.added_devices(root) if conflicting is None else conflicting)


def cmdline_ignored(root: Path, name: str) -> Message:
    """Advise on a command line that is right in its file, but not in the running kernel."""
    if changed_since(root, name):
        return REBOOT
    return _no_effect(config_txt.lines_about(root, "cmdline|os_prefix"))


def advise_removing(lines: Sequence[Line]) -> Message:
    """Advise commenting out one of `lines`."""
    quoted = [_quoted(line) for line in dict.fromkeys(lines)]
    either = [part for line in quoted for part in (say("or"), line)][1:]
    return say("Suspect {lines}: put a # before it, and reboot.", lines=tuple(either))


def _no_effect(conflicting_lines: Sequence[Line]) -> Message:
    # A Pi has no clock of its own, so the files' age may mislead.
    problem = say(
        "The boot settings are right. Unless you have changed them since the Pi started, a reboot"
        " will not help."
    )
    advice = say(
        "Take off any board that sits on the pins, and check that the Pi boots from this card."
    )
    return verbatim(problem, advise_removing(conflicting_lines) if conflicting_lines else advice)


def _quoted(line: Line) -> Message:
    return say(
        "`{line}` (line {number} of /{boot_file})",
        line=line.text,
        number=line.number,
        boot_file=line.file,
    )
