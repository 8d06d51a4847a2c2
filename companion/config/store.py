"""The settings of a running box, which the menu and the parents' page can change."""

import threading
from pathlib import Path

from companion.config.options import RunOptions
from companion.config.reading import board_path, parse_settings
from companion.config.schema import Changes
from companion.config.toml.text import load
from companion.errors import UserError, writing
from companion.words.message import say


class SettingsStore:
    """Owns the current settings and the language. Any thread may use it.

    It keeps the file's last text, so a file that is deleted during play is written back whole.
    """

    def __init__(self, options: RunOptions) -> None:
        self.current = options.settings
        self.path = options.config if options.pipe else options.settings_path
        """None for a pipe that was given no settings file."""
        self.translate = options.translate
        self._document = options.settings_document
        self._lock = threading.Lock()

    @property
    def file(self) -> Path:
        """The settings file. Raises UserError if this run has none."""
        if self.path is None:
            raise UserError(say("This table has no settings file. Start it with --config."))
        return self.path

    @property
    def board_files(self) -> list[Path]:
        """The board files that the settings name."""
        return [board_path(entry, self.file) for entry in self.current.boards]

    def last_good_content(self) -> bytes | None:
        """Return the file's bytes or, if it has been spoilt or deleted, its last valid text."""
        try:
            parse_settings(load(self.file))
            return self.file.read_bytes()
        except (UserError, OSError):
            return self._document.text.encode() if self._document else None

    def change(self, changes: Changes) -> None:
        """Save new values, or raise UserError and change nothing."""
        from companion.config.saving import save_settings  # tomlkit is slow to load.

        with self._lock, writing(self.file):
            if not (self._document or self.file.exists()):  # Keep the build that was detected.
                changes = {"lights.build": self.current.lights.build, **changes}
            self._document = save_settings(self.file, changes, self._document)
            before, self.current = self.current.language, parse_settings(self._document)
            # --lang overrides the file only until somebody chooses a language.
            if self.current.language and ("language" in changes or self.current.language != before):
                self.translate.language = self.current.language
