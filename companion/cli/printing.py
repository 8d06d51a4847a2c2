"""The `print` command. Drawing is imported only when it runs, as fpdf2 is slow to load."""

from pathlib import Path

import click

from companion.cli.options import common_options, pass_options
from companion.config.options import RunOptions
from companion.games.board_files import BUILT_IN, find_file, warnings_about
from companion.printing.area import PAPERS
from companion.printing.parts import Parts
from companion.words.message import say


@common_options
@click.command("print")
@click.option(
    "--board", metavar="|".join((*BUILT_IN, "die", "FILE")), default=BUILT_IN[0], show_default=True
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option(
    "--led-pitch",
    type=float,
    metavar="MM",
    help="From one LED of the matrix to the next.  [default: 10; on a MAX7219, 4]",
)
@click.option(
    "--ring-diameter",
    type=float,
    metavar="MM",
    help="Between the centres of opposite LEDs.  [default: usual for the ring]",
)
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@pass_options
def print_command(
    options: RunOptions,
    board: str,
    paper: str,
    led_pitch: float | None,
    ring_diameter: float | None,
    file: Path,
) -> None:
    """Make a PDF of the board, pieces, lid and rule cards, or of a spinner's dial."""
    from companion.games.kit import draw_kit
    from companion.printing.paper import check_target

    check_target(file)  # Before drawing, which is slow on a Pi.
    parts = Parts.of(options.settings, led_pitch, ring_diameter)
    chosen = find_file(board)
    for warning in warnings_about(chosen):
        options.echo(warning, err=True)
    kit = draw_kit(chosen, parts, paper, options.translate)
    kit.save(file)
    if letters := tuple(sorted(kit.fonts.lacking)):
        warning = say("These letters cannot be printed, and show as ?: {letters}", letters=letters)
        options.echo(warning, err=True)
    name = click.format_filename(file)
    if kit.pages == 1:
        options.echo(say("{file}: one page. Print at 100%.", file=name))
    else:
        done = say("{file}: {pages} pages. Print at 100%, on one side.", file=name, pages=kit.pages)
        options.echo(done)
