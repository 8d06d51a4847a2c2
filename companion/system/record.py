"""What undoing `companion setup` must know, and could not tell from the system."""

from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from companion.config import saving
from companion.config.schema import Changes
from companion.errors import UserError
from companion.system import files
from companion.words.message import say

RECORD_PATH = "var/lib/tabletop-companion-setup.json"

_Value = str | int | None


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    memberships: tuple[tuple[str, str], ...] = ()
    """Each user that was added, with the group."""
    settings_file: str | None = None
    keys: dict[str, tuple[_Value, _Value]] = {}
    """Each key that was changed in that file, with its value before and after."""
    language_before: str | None = None
    language_set: str | None = None
    """The first release wrote these two instead of `keys`."""

    def with_groups(self, user: str, groups: list[str]) -> Self:
        memberships = {*self.memberships, *((user, group) for group in groups)}
        return replace(self, memberships=tuple(sorted(memberships)))

    def with_changes(self, path: Path, changes: Changes) -> Self:
        if not changes:
            return self
        keys = dict(self.keys) if self.settings_file == str(path) else {}
        for key, value in changes.items():
            assert isinstance(value, _Value)
            keys[key] = keys[key][0] if key in keys else saving.written(path, key), value
        return replace(self, settings_file=str(path), keys=keys)

    def reversal(self) -> Changes:
        """Puts back the keys that nobody has changed since."""
        if self.settings_file is None:
            return {}
        path = Path(self.settings_file)
        try:
            changes = {
                key: before
                for key, (before, after) in self.keys.items()
                if saving.written(path, key) == after != before
            }
            saving.preview(path, changes)
        except UserError:  # Broken settings must not stop the rest.
            return {}
        return changes if path.exists() else {}

    def text(self) -> str:
        return msgspec.json.encode(self).decode() + "\n"


def read_record(root: Path) -> Record:
    if not (root / RECORD_PATH).exists():
        return Record()
    try:
        record = msgspec.json.decode(files.read(root / RECORD_PATH) or "", type=Record)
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
