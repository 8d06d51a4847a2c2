"""The `print` command. Drawing is imported only when it runs, as fpdf2 is slow to load."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from companion import durable
from companion.cli.options import any_case, common_options, pass_options
from companion.config.options import RunOptions
from companion.errors import UserError, reason_of
from companion.games.board_files import BUILT_IN, find_file, warnings_about
from companion.printing.area import PAPERS
from companion.printing.parts import Parts
from companion.words.message import say


@common_options
@click.command("print")
@click.option(
    "--board", metavar="|".join((*BUILT_IN, "die", "FILE")), default=BUILT_IN[0], show_default=True
)
@click.option("--paper", type=any_case(PAPERS), default="a4", show_default=True)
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

    with _explained(file):
        _check_target(file)  # Before drawing, which is slow on a Pi.
    parts = Parts.of(options.settings, led_pitch, ring_diameter)
    chosen = find_file(board)
    for warning in warnings_about(chosen):
        options.echo(warning, err=True)
    kit = draw_kit(chosen, parts, paper, options.translate)
    with _explained(file):
        durable.replace(file, kit.to_bytes())
    if letters := tuple(sorted(kit.lacking)):
        warning = say("These letters cannot be printed, and show as ?: {letters}", letters=letters)
        options.echo(warning, err=True)
    name, pages = click.format_filename(file), kit.pdf.pages_count
    if pages == 1:
        options.echo(say("{file}: one page. Print at 100%.", file=name))
    else:
        options.echo(
            say("{file}: {pages} pages. Print at 100%, on one side.", file=name, pages=pages)
        )


def _check_target(path: Path) -> None:
    """Raise UserError unless `path` is a new file, an empty one or another PDF."""
    file, example = str(path), str(path / "kit.pdf")
    if path.is_dir():
        problem = say("{file} is a folder. Name a file: {example}", file=file, example=example)
        raise UserError(problem)
    if not path.parent.is_dir():
        raise UserError(say("There is no folder {folder}. Make it first.", folder=str(path.parent)))
    if path.is_file():
        with path.open("rb") as old:
            if old.read(5) in (b"%PDF-", b""):
                return
    if path.exists():
        raise UserError(say("{file} exists and is not a PDF. Choose another name.", file=file))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn an OSError into a UserError that names the PDF."""
    try:
        yield
    except OSError as error:
        problem = say(
            "The PDF cannot go to {file}: {reason}.", file=str(path), reason=reason_of(error)
        )
        raise UserError(problem) from None
