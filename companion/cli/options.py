"""The options that commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from companion.config.options import LOOPBACK, RunOptions
from companion.engine.scenes import PACES
from companion.words.translator import LANGUAGES
from firmware_bridge.dialects import DIALECTS

CommandT = TypeVar("CommandT", bound=click.Command)

pass_options = click.make_pass_decorator(RunOptions, ensure=True)


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    """Store an option that was given in the run's `RunOptions`."""
    if value is not None and value is not False:
        setattr(context.ensure_object(RunOptions), parameter.name or "", value)


def _option(flag: str, text: str, **details: Any) -> click.Option:
    return click.Option([flag], help=text, expose_value=False, callback=_remember, **details)


def _adding(*options: click.Option) -> Callable[[CommandT], CommandT]:
    """Return a decorator that adds the options to a command."""

    def add_to(command: CommandT) -> CommandT:
        command.params += options
        return command

    return add_to


def any_case(names: Iterable[str]) -> click.Choice[str]:
    """Return the type of an option that takes one of these names, in any letter case."""
    return click.Choice(list(names), case_sensitive=False)


_FOLDER = click.Path(file_okay=False, readable=False, path_type=Path)
_WEB_HELP = f"Show the table in a browser.  [default address: {LOOPBACK}]"

common_options = _adding(
    _option("--config", "The settings.", type=click.Path(path_type=Path), metavar="FILE"),
    _option("--data", "The saved games.", type=_FOLDER, metavar="DIR"),
    _option("--lang", "The players' language.", type=any_case(LANGUAGES)),
)
table_options = _adding(
    _option("--simulate", "Use the simulator, even on a Pi.", is_flag=True),
    _option("--box", "Open the simulated box in a browser.", is_flag=True),
    _option("--pipe", "Let a program play: lines in, JSON out.", is_flag=True),
    _option("--pace", "How fast moves are told.  [default: normal]", type=any_case(PACES)),
    _option("--serial", "Mirror the table to a serial display.", metavar="PORT_OR_URL"),
    _option("--dialect", "The kind of display.  [default: ansi]", type=any_case(DIALECTS)),
    _option("--web", _WEB_HELP, is_flag=False, flag_value=LOOPBACK, metavar="[HOST:PORT]"),
)
seed_option = _adding(_option("--seed", "Make the deal and the spins repeat.", type=int))
