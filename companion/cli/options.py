"""The options that commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from companion.config.options import RunOptions
from companion.engine.scenes import PACES
from companion.words.translator import LANGUAGES
from firmware_bridge.dialects import DIALECTS

LOOPBACK = "127.0.0.1:8765"

CommandT = TypeVar("CommandT", bound=click.Command)

pass_options = click.make_pass_decorator(RunOptions, ensure=True)


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value is not None and value is not False:
        setattr(context.ensure_object(RunOptions), parameter.name or "", value)


def _options(*options: tuple[str, dict[str, Any]]) -> Callable[[CommandT], CommandT]:
    def add_to(command: CommandT) -> CommandT:
        command.params += [
            click.Option([flag], expose_value=False, callback=_remember, **details)
            for flag, details in options
        ]
        return command

    return add_to


def _choice(names: Any) -> click.Choice[str]:
    return click.Choice(list(names), case_sensitive=False)


_FOLDER = click.Path(file_okay=False, readable=False, path_type=Path)

common_options = _options(
    ("--config", {"type": click.Path(path_type=Path), "metavar": "FILE", "help": "The settings."}),
    ("--data", {"type": _FOLDER, "metavar": "DIR", "help": "The saved games."}),
    ("--lang", {"type": _choice(LANGUAGES), "help": "The players' language."}),
)
table_options = _options(
    ("--simulate", {"is_flag": True, "help": "Use the simulator, even on a Pi."}),
    ("--pipe", {"is_flag": True, "help": "Let a program play: lines in, JSON out."}),
    ("--pace", {"type": _choice(PACES), "help": "How fast moves are told.  [default: normal]"}),
    ("--serial", {"metavar": "PORT_OR_URL", "help": "Mirror the table to a serial display."}),
    ("--dialect", {"type": _choice(DIALECTS), "help": "The kind of display.  [default: ansi]"}),
    (
        "--web",
        {
            "is_flag": False,
            "flag_value": LOOPBACK,
            "metavar": "[HOST:PORT]",
            "help": f"Show the table in a browser.  [default address: {LOOPBACK}]",
        },
    ),
)
seed_option = _options(("--seed", {"type": int, "help": "Make the deal and the spins repeat."}))
