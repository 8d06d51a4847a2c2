"""The command's options, and the settings, language and folders that follow from them."""

import logging
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click
import platformdirs

from companion.config.reading import parse_settings
from companion.config.schema import LightSettings, Settings
from companion.config.toml.text import Document, load, misnamed
from companion.errors import UserError
from companion.words.message import Message, Value
from companion.words.translator import Translator, locale_language
from hardware.pi import SYSTEM_ROOT
from hardware.wiring import SENSE_HAT

FOLDER_NAME = "tabletop-companion"
LOOPBACK = "127.0.0.1:8765"

log = logging.getLogger(__name__)


@dataclass(kw_only=True)
class RunOptions:
    """The options of one run, whether they were given before or after the subcommand."""

    config: Path | None = None
    data: Path | None = None
    lang: str | None = None
    simulate: bool = False
    box: bool = False
    pipe: bool = False
    serial: str | None = None
    dialect: str | None = None
    web: str | None = None
    pace: str | None = None
    seed: int | None = None
    root: Path = SYSTEM_ROOT
    """The root of the file system. Tests give a folder that imitates a Pi."""
    isolated: bool = False
    """For tests: do not open the serial port or the web address that the settings name."""

    @property
    def settings_path(self) -> Path:
        """The settings file, which may not exist."""
        return self.config or platformdirs.user_config_path(FOLDER_NAME) / "settings.toml"

    @property
    def misnamed_settings(self) -> Message | None:
        """Advice about a file such as `settings.toml.txt`, if the settings are missing."""
        return misnamed(self.settings_path)

    @property
    def data_folder(self) -> Path:
        """The folder of the saved games."""
        return self.data or platformdirs.user_data_path(FOLDER_NAME)

    @property
    def is_the_service(self) -> bool:
        """Whether systemd started this process as the box's service."""
        try:
            groups = (self.root / "proc/self/cgroup").read_bytes().splitlines()
        except OSError:
            return False
        return any(line.endswith(b"/tabletop-companion.service") for line in groups)

    @cached_property
    def settings_document(self) -> Document | None:
        """The settings file as it was at the start, or None if this run has none."""
        if self.config and self.is_the_service and _is_absent(self.config):
            log.warning("%s is gone, so the default settings are used.", self.config)
            return None
        if self.config or not (self.pipe or _is_absent(self.settings_path)):
            return load(self.settings_path)
        return None

    @cached_property
    def settings(self) -> Settings:
        """The settings at the start. A running box follows its `SettingsStore` instead."""
        if document := self.settings_document:
            return parse_settings(document)
        return _defaults_for_the_parts(self.root) if self.config else Settings()

    @cached_property
    def translate(self) -> Translator:
        """The translator for the players' language."""
        try:
            chosen = self.lang or self.settings.language
        except UserError:  # The error about the settings needs a language too.
            chosen = None
        return Translator(chosen or locale_language())

    def echo(self, message: Value, *, err: bool = False) -> None:
        """Print a message in the players' language."""
        click.echo(self.translate(message), err=err)


def _defaults_for_the_parts(root: Path) -> Settings:
    from hardware.sense_hat import is_fitted

    return Settings(lights=LightSettings(build=SENSE_HAT)) if is_fitted(root) else Settings()


def _is_absent(path: Path) -> bool:
    """Return whether the file is missing. False if its folder cannot be read."""
    try:
        return not path.exists()
    except OSError:
        return False
