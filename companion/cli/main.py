"""The `companion` command."""

import gc
import logging
import pkgutil
import sys
from contextlib import suppress
from functools import cache
from typing import Any

import click

from companion.cli.options import common_options, table_options
from companion.config.options import RunOptions
from companion.errors import UserError
from companion.terminal import streams
from companion.words.message import say
from hardware.faults import HardwareError

BAD_USAGE = 2

_COMMANDS = {
    "play": "companion.cli.play:play",
    "resume": "companion.cli.resume:resume",
    "history": "companion.cli.history:history",
    "replay": "companion.cli.history:replay",
    "doctor": "companion.cli.system:doctor",
    "setup": "companion.cli.system:setup",
    "print": "companion.cli.printing:print_command",
}


@cache
def _command(name: str) -> click.Command:
    """Import a command with garbage collection off, which saves a tenth of the launch."""
    gc.disable()
    try:
        command: click.Command = pkgutil.resolve_name(_COMMANDS[name])
    finally:
        gc.freeze()
        gc.enable()
    return command


class _Commands(click.Group):
    """Imports a command only when it is used, and prints errors as plain messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _COMMANDS else None

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        """Report a file or stream that fails. It is here, as `--help` never reaches `invoke`."""
        options = keywords.setdefault("obj", RunOptions())
        streams.forgive_missing_letters()
        try:
            return super().main(*arguments, **keywords)
        except OSError as error:
            problem = streams.failure_to_write(error)
            if not problem and error.filename:
                file, reason = str(error.filename), error.strerror or ""
                problem = say("Cannot use {file}: {reason}.", file=file, reason=reason)
            if not problem:
                raise
        with suppress(OSError):
            options.echo(problem, err=True)
        sys.exit(BAD_USAGE)

    def invoke(self, ctx: click.Context) -> Any:
        options = ctx.ensure_object(RunOptions)
        try:
            return super().invoke(ctx)
        except UserError as error:
            problem = error.message
        except HardwareError as error:
            from companion.system.cures import cure

            problem = cure(error, options.root)
        options.echo(problem, err=True)
        raise click.exceptions.Exit(BAD_USAGE)


@common_options
@table_options
@click.group(
    "companion",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="tabletop-companion", message="Tabletop Companion %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """Lights, a spinner and a referee for Trap Surprise and La Petite Sirène.

    With no command, it carries on the unfinished game, or else shows the menu.
    """
    logging.basicConfig(format="%(message)s")
    if context.invoked_subcommand is None:
        context.invoke(_command("resume"))
