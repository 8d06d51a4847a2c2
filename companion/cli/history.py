"""The commands `history` and `replay`. Neither reveals a piece that is still hidden."""

from collections.abc import Iterable, Mapping

import click
import msgspec

from companion.cli.options import common_options, pass_options
from companion.config.options import RunOptions
from companion.engine.game import AnyGame
from companion.errors import UserError
from companion.games.catalog import catalog
from companion.saves.history import History
from companion.words.message import Value, say

_NO_GAMES = say("No game has been saved yet.")
_LARGEST_ID = 2**63 - 1


@common_options
@click.command()
@click.option("--json", "as_json", is_flag=True, help="For programs.")
@pass_options
def history(options: RunOptions, as_json: bool) -> None:
    """List the games played, and the family's score."""
    games = catalog()
    played = _history(options, games)
    listing = played.listing()
    if as_json:
        click.echo(msgspec.json.encode(listing))
        return
    if not listing.games:
        options.echo(_NO_GAMES)
        return
    rows = []
    for game in listing.games:
        moves, title = say("moves: {count}", count=game.moves), games[game.game].title
        cells: list[Value] = [game.id, game.local_time, title, moves, played.outcome(game)]
        rows.append(list(map(options.translate, cells)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    if listing.score:
        click.echo()
    for name, wins in listing.score.items():
        colours = ((played.colour_name(name, who), count) for who, count in wins.items())
        _tally(options, games[name].title, colours)
    if listing.score_by_name:
        click.echo()
    for name, wins in listing.score_by_name.items():
        _tally(options, say("{game}, by name", game=games[name].title), wins.items())


@common_options
@click.command()
@click.argument("game_id", metavar="[ID]", type=click.IntRange(1, _LARGEST_ID), required=False)
@pass_options
def replay(options: RunOptions, game_id: int | None) -> None:
    """Tell a game move by move: by default, the last one played."""
    games = catalog()
    played = _history(options, games)
    game_id = game_id or played.last_played()
    if not game_id:
        raise UserError(_NO_GAMES)
    told = played.replay(game_id)
    if not told:
        raise UserError(
            say("There is no game {id} to tell. `companion history` lists them.", id=game_id)
        )
    options.echo(say("Game {id}: {game}", id=game_id, game=games[told.summary.game].title))
    for number, line in told.lines:
        click.echo(f"{number or '':>4}  {options.translate(line)}")
    options.echo(played.outcome(told.summary))


def _history(options: RunOptions, games: Mapping[str, AnyGame]) -> History:
    _ = options.settings  # They may give the language, so a fault in them is reported.
    return History.of_folder(options.data_folder, games)


def _tally(options: RunOptions, title: Value, wins: Iterable[tuple[Value, int]]) -> None:
    score = ", ".join(map(options.translate, wins))
    options.echo(say("{game}: {score}", game=title, score=score))
