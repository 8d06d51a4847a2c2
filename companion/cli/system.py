"""The `doctor` and `setup` commands. Each imports its work only when it runs."""

import click

from companion.cli.options import common_options, pass_options
from companion.config.options import RunOptions


@common_options
@click.command()
@click.option("--checks-only", is_flag=True, help="Check the system, and ask nothing.")
@click.option("--report", is_flag=True, help="Print what a bug report needs, and nothing personal.")
@pass_options
def doctor(options: RunOptions, checks_only: bool, report: bool) -> None:
    """Check the Pi, and test the lights, buttons, sound and display.

    The exit status is 1 if it finds a fault.
    """
    from companion.system.doctor.command import examine
    from companion.system.doctor.report import write_report

    if not (write_report(options) if report else examine(options, ask=not checks_only)):
        click.get_current_context().exit(1)


@common_options
@click.command()
@click.option("--undo", is_flag=True, help="Put back what setup changed.")
@click.option("--yes", is_flag=True, help="Make the changes without asking.")
@pass_options
def setup(options: RunOptions, undo: bool, yes: bool) -> None:
    """Make the Pi boot into the game. It shows each change, and asks first."""
    from companion.system.setup.command import set_up, undo_setup

    (undo_setup if undo else set_up)(options, ask=not yes)
