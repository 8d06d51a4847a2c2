"""The command `play`, with a subcommand for each game."""

from collections.abc import Mapping, Sequence
from typing import Any

import click
from msgspec.structs import replace

from companion.app.application import Application
from companion.cli.options import common_options, pass_options, seed_option, table_options
from companion.config.options import RunOptions
from companion.config.toml.spellings import folded
from companion.engine.game import LEVELS, AnyGame
from companion.engine.knobs import Picker
from companion.engine.plan import flags_of, make_plan
from companion.engine.position import REAL_PIECES
from companion.errors import UserError
from companion.games.catalog import catalog
from companion.run import Start, run
from companion.view.common_scenes import needs_matrix
from companion.words.message import say
from companion.words.names import LONGEST_NAME, name_problem, tidy_name
from hardware.pi import pi_model


@common_options
@table_options
@seed_option
@click.group()
def play() -> None:
    """Start a new game."""


@play.result_callback()
@pass_options
def _launch(options: RunOptions, start: Start) -> None:
    """Run the box with the `Start` that a game's subcommand returned."""
    run(options, start)


_BOT = click.Option(
    ["--bot"],
    multiple=True,
    metavar=f"PLAYER={'|'.join(LEVELS)}",
    help="Let the computer play a seat. Give it once for each.",
)
_NAME = click.Option(
    ["--name"],
    multiple=True,
    metavar="PLAYER=NAME",
    help="What the table calls a player. Give it once for each.",
)


def _command_for(game: AnyGame) -> click.Command:
    flags = {
        flag.name: click.Option(
            [flag.name], is_flag=not flag.metavar, metavar=flag.metavar, help=flag.help
        )
        for flag in flags_of(game)
    }

    @pass_options
    def callback(
        options: RunOptions, /, bot: Sequence[str] = (), name: Sequence[str] = (), **given: Any
    ) -> Start:
        values = {flag: given[option.name or ""] for flag, option in flags.items()}
        return _check_and_plan(options, game, values, bot, name)

    params: list[click.Parameter] = [*flags.values(), *([_BOT, _NAME] if game.has_players else [])]
    command = click.Command(game.name, params=params, callback=callback, help=game.title.template)
    return common_options(table_options(seed_option(command)))


def _check_and_plan(
    options: RunOptions,
    game: AnyGame,
    flags: Mapping[str, object],
    bots: Sequence[str],
    names: Sequence[str],
) -> Start:
    if flags.get("--turns-only") and (flags.get("--score-only") or flags.get("--pieces")):
        raise UserError(say("--turns-only follows no pieces. Drop --score-only and --pieces."))
    if flags.get("--score-only") and str(flags.get("--pieces") or "real").lower() != "real":
        raise UserError(say("--score-only is for real pieces. Drop --pieces."))
    if flags.get("--tray"):
        _check_the_tray(options, flags)
    plan = make_plan(game, pick := Picker(flags=flags))
    if (side := options.settings.wiring().matrix_size) < (
        needed := game.matrix_needed(plan.options)
    ):
        problem = say(
            "{needs}, and the settings have matrix.size = {side}.",
            needs=needs_matrix(needed),
            side=side,
        )
        raise UserError(problem)
    for warning in (each for _, setting in pick.asked for each in setting.warnings):
        options.echo(warning, err=True)
    if bots and plan.pieces in REAL_PIECES:
        raise UserError(say("A computer cannot move real pieces. Drop --bot, or let the Pi deal."))
    players = game.start(plan.options).players
    plan = replace(plan, computers=_computers(bots, players), names=_names(names, players))

    def start(app: Application) -> None:
        if not options.pipe:
            picks = {**pick.picks(), **plan.computers}
            if not options.settings.tray.fitted:  # Save no choice, so a tray fitted later is on.
                picks.pop("tray", None)
            preferences = app.table.preferences
            preferences.save(preferences.current.with_picks(game.name, picks))
        app.begin(plan)

    return start


def _check_the_tray(options: RunOptions, flags: Mapping[str, object]) -> None:
    if flags.get("--score-only"):
        raise UserError(say("--score-only follows no cells, so it needs no tray. Drop one."))
    simulated = options.pipe or options.simulate or not pi_model(options.root)
    if not (simulated or options.settings.tray.fitted):
        problem = say("--tray needs a tray. Write fitted = true under [tray] in the settings.")
        raise UserError(problem)


def _names(given: Sequence[str], players: Sequence[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for text in given:
        player, _, name = text.partition("=")
        player, name = player.strip().lower(), tidy_name(name)
        if player not in players or not name:
            problem = say(
                "--name {name} will not do. Write PLAYER=NAME, with a player among {players}"
                " and a name of 1 to {most} characters.",
                name=repr(text),
                players=", ".join(players),
                most=LONGEST_NAME,
            )
            raise UserError(problem)
        if fault := name_problem(name):
            raise UserError(say("--name {player}: {problem}", player=player, problem=fault))
        if names.setdefault(player, name) != name:
            raise UserError(say("--name gives {player} two names. Keep one.", player=player))
        if sum(folded(each) == folded(name) for each in names.values()) > 1:
            problem = say(
                "--name gives {name} two seats. For another child, add an initial.", name=name
            )
            raise UserError(problem)
    return names


def _computers(bots: Sequence[str], players: Sequence[str]) -> dict[str, str]:
    computers: dict[str, str] = {}
    for bot in bots:
        player, _, level = (part.strip() for part in bot.lower().partition("="))
        if player not in players or level not in LEVELS:
            problem = say(
                "--bot {bot} will not do. Write PLAYER=LEVEL, with a player among {players}"
                " and a level among {levels}.",
                bot=repr(bot),
                players=", ".join(players),
                levels=", ".join(LEVELS),
            )
            raise UserError(problem)
        if computers.setdefault(player, level) != level:
            raise UserError(say("--bot gives {player} two levels. Keep one.", player=player))
    return computers


for _game in catalog().values():
    play.add_command(_command_for(_game))
