"""The command `resume`, which a box runs at boot. It has its own module, as `play` loads slowly."""

import click

from companion.app.application import Application
from companion.cli.options import common_options, pass_options, table_options
from companion.config.options import RunOptions
from companion.run import run


@common_options
@table_options
@click.command()
@pass_options
def resume(options: RunOptions) -> None:
    """Carry on the unfinished game, or else show the menu."""
    run(options, Application.resume, greet=True)
