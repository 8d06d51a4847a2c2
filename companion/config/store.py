"""The settings of a running table, which the menu and the parents' page can change."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from companion.config.reading import read_settings
from companion.config.schema import Settings
from companion.errors import UserError
from companion.words.message import say


class SettingsStore:
    """Any thread may use it. `apply` is called with the old settings and the new."""

    def __init__(
        self, settings: Settings, path: Path | None, apply: Callable[[Settings, Settings], None]
    ) -> None:
        self.settings = settings
        self.path = path
        """None if this table reads no settings file."""
        self._apply = apply
        self._lock = threading.RLock()

    @property
    def file(self) -> Path:
        """For whoever is about to change it. Raises UserError if there is none."""
        if self.path is None:
            raise UserError(say("This table has no settings file. Start it with --config."))
        return self.path

    def change(self, changes: Mapping[str, Any]) -> None:
        """Save new values by their dotted keys, or raise UserError and change nothing."""
        from companion.config.saving import save_settings  # tomlkit is slow to load.

        path = self.file
        with self._lock:
            try:
                if not path.exists():  # A new file must not turn the box into another build.
                    changes = {"lights.build": self.settings.lights.build, **changes}
                save_settings(path, changes)
            except OSError as error:
                reason = error.strerror or str(error)
                problem = say("Cannot write {file}: {reason}.", file=str(path), reason=reason)
                raise UserError(problem) from None
            self.reload()

    def reload(self) -> None:
        """Take up the file as it is now, and the board files that it names."""
        with self._lock:
            before = self.settings
            if self.path and self.path.exists():
                self.settings = read_settings(self.path)
            self._apply(before, self.settings)
