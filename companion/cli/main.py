"""The `companion` command."""

import codecs
import errno
import gc
import io
import logging
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import click

from companion.cli.options import common_options, table_options
from companion.config.options import RunOptions
from companion.errors import UserError
from companion.words.message import Message, say
from firmware_bridge.screen import plain
from hardware.faults import HardwareError

BAD_USAGE = 2
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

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
        """Run the command. Report a known error in one line, and exit with BAD_USAGE."""
        options = keywords.setdefault("obj", RunOptions())
        codecs.register_error("lookalike", _lookalike)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and "utf" not in stream.encoding.lower():
                stream.reconfigure(errors="lookalike")
        try:
            with _reporting_crashes():
                return super().main(*arguments, **keywords)
        except UserError as error:
            problem = error.message
        except HardwareError as error:
            from companion.system.advice import explain

            problem = explain(error, options.root)
        except OSError as error:
            problem = _explain(error)
        _report(problem)
        with suppress(OSError):
            options.echo(problem, err=True)
        sys.exit(BAD_USAGE)


def _report(fault: Message | Exception) -> None:
    from companion.system.fault_report import write_fault

    write_fault(fault)


@contextmanager
def _reporting_crashes() -> Iterator[None]:
    """A known error is then reported again, in its own words."""
    try:
        yield
    except Exception as error:
        _report(error)
        raise


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    """Replace letters that the terminal's encoding lacks with the nearest plain ones."""
    assert isinstance(error, UnicodeEncodeError)
    return plain(error.object[error.start : error.end]), error.end


def _explain(error: OSError) -> Message:
    """Return the message for a failed file or standard output. Raise any other error again."""
    reason = error.strerror or ""
    try:
        print(end="", flush=True)  # What could not be written is still in the buffer.
    except OSError:  # Discard it, or Python would try again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    else:
        if error.filename:
            return say("Cannot use {file}: {reason}.", file=str(error.filename), reason=reason)
        if error.errno not in _NO_ROOM:
            raise error
    return say("Cannot write the output: {reason}.", reason=reason)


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
