"""Opens the box and the outputs that the command asks for, and runs the table until it stops."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from companion.box import Box
from companion.cli.retry import Retry
from companion.config.options import RunOptions
from companion.config.schema import Settings
from companion.config.store import SettingsStore
from companion.engine.game import AnyGame
from companion.errors import UserError
from companion.saves.store import SaveStore
from companion.signals import ENDINGS, handling
from companion.table.inputs import Errand, Input, Stop
from companion.table.loop import RealClock, VirtualClock
from companion.table.table import Table
from companion.words.message import say
from hardware.pi import Pi, pi_model

if TYPE_CHECKING:
    from companion.system.checks import Checks
    from hardware.simulator import Simulator

Opening = Callable[[Table], None]
"""Puts a game, or the menu, on the table."""

_KEY_FILE = "browser-key"


def seeds(first: int | None) -> Iterator[str]:
    """One for each game that is started."""
    for number in count():
        if first is None:
            yield os.urandom(16).hex()
        else:
            yield f"{first}/{number}" if number else str(first)


class Launch:
    def __init__(self, options: RunOptions, *, greets: bool = False) -> None:
        """One that `greets` shows its hello while the games, the voice and the page load."""
        self._options = options
        self._greets = greets
        self._settings = options.settings
        self._folder = options.data if options.pipe else options.data_folder
        self._address = options.web or self._settings.web.address
        self._opened = ExitStack()
        self.seeds = seeds(options.seed)
        self.games: dict[str, AnyGame] = {}

    def run(self, opening: Opening) -> None:
        options = self._options
        if not options.pipe and (slip := options.misnamed_settings):
            options.echo(slip, err=True)
        # Until the loop runs there is nobody to take a Stop, so a signal unwinds instead.
        with handling(ENDINGS, sys.exit), self._opened:
            if options.pipe:
                self._through_the_pipe(opening)
            elif model := None if options.simulate else pi_model(options.root):
                self._on_a_pi(model, opening)
            else:
                self._in_the_simulator(opening)

    def _through_the_pipe(self, opening: Opening) -> None:
        from companion.pipe.pipe import Pipe
        from companion.pipe.player import Player
        from companion.terminal.streams import check_for_the_pipe
        from hardware.simulator import Simulator

        check_for_the_pipe()
        simulator = Simulator()
        box = self._open_box(lambda: simulator)
        pipe = Pipe(Player(box, simulator), self._options.translate)
        self._add_display(box)
        self._add_browsers(
            box, pipe.submit, follow_the_settings(self._options, box, self.games, pipe.submit)
        )
        opening(box.table)
        pipe.run(sys.stdin.buffer, sys.stdout.buffer)

    def _on_a_pi(self, model: str, opening: Opening) -> None:
        box = self._open_box(lambda: Pi(self._options.root))
        serve = partial(self._add_browsers, box, box.loop.inbox.put, self._add_outputs(box))
        if self._options.web:
            serve()
        elif self._address:
            box.loop.sensors.append(retry := Retry(serve, self._play_without_the_page))
            retry(box.loop.clock.now())  # Before the menu is made, which offers to connect a phone.
        opening(box.table)
        self._options.echo(say("Playing on the {model}. Ctrl+C stops.", model=model), err=True)
        _run(box)
        if box.table.switched_off:
            from companion.system.power import switch_off

            self._opened.close()
            switch_off(self._options.root)

    def _in_the_simulator(self, opening: Opening) -> None:
        from hardware.simulator import Simulator

        options, simulator = self._options, Simulator()
        if not (_has_a_terminal() or self._address):
            raise UserError(
                say(
                    "The simulator needs a terminal. Run it in one, or add --web to play in a"
                    " browser, or --pipe to let a program play."
                )
            )
        box = self._open_box(lambda: simulator)
        invitation = self._add_browsers(box, box.loop.inbox.put, self._add_outputs(box))
        opening(box.table)
        if _has_a_terminal():
            from companion.terminal.view import TerminalView

            view = TerminalView(box, simulator, options.translate, invitation)
            self._opened.enter_context(view.open())
            box.loop.outputs.append(view)
        else:
            options.echo(say("Playing in the simulator. Ctrl+C stops."), err=True)
        _run(box)

    def _open_box(self, open_machine: Callable[[], "Pi | Simulator"]) -> Box:
        """The saved games come first: if another companion has them, it has the pins too."""
        keep, piped = self._opened.enter_context, self._options.pipe
        store = self._store = keep(closing(SaveStore(self._folder, self.games)))
        box = Box(
            self._settings,
            self.games,
            keep(closing(open_machine())),
            store,
            clock=VirtualClock() if piped else RealClock(),
            seeds=self.seeds,
            can_switch_off=not piped,
            remembers=not piped,
        )
        keep(closing(box))
        if self._greets and not piped:
            box.lights.show(box.table.playback.moment, box.loop.clock.now())
        self.games.update(_games(self._options))
        if self._options.pace:
            box.table.household.prefer({"pace": self._options.pace}, keep=False)
        box.table.adopt(games=self.games, language=self._options.translate.language)
        return box

    def _add_outputs(self, box: Box) -> SettingsStore:
        from companion.outputs import speech

        translate = self._options.translate
        if self._settings.sound.speech and speech.installed():
            voice = self._opened.enter_context(
                closing(speech.Voice(translate.language, root=self._options.root))
            )
            box.loop.outputs.append(speech.Speech(voice, translate))
        self._add_display(box)
        live = follow_the_settings(self._options, box, self.games, box.loop.inbox.put)
        box.table.household.adjust = live.change
        return live

    def _play_without_the_page(self, error: UserError) -> None:
        advice = say("The game goes on, and tries again. Check web.address in the settings.")
        for message in (error.message, advice):
            self._options.echo(message, err=True)

    def _add_display(self, box: Box) -> None:
        options, display = self._options, self._settings.display
        if port := options.serial or display.port:
            from companion.outputs.serial_display import SerialDisplay

            display = replace(display, dialect=options.dialect or display.dialect)
            output = SerialDisplay(port, display, options.translate)
            box.loop.outputs.append(self._opened.enter_context(closing(output)))

    def _add_browsers(self, box: Box, submit: Callable[[Input], None], live: SettingsStore) -> str:
        """Returns the sentence that invites people to the page, if there is one."""
        if not self._address:
            return ""
        from companion.web.parents.home import Home
        from companion.web.server import WebView

        key_file = self._folder and self._folder / _KEY_FILE
        translate = self._options.translate
        home = Home(settings=live, store=self._store, check=partial(_check, self._options))
        view = WebView(
            self._address, submit=submit, translate=translate, key_file=key_file, home=home
        )
        if view.on_network:
            box.table.household.address = lambda: view.address
        box.loop.outputs.append(self._opened.enter_context(closing(view)))
        invitation = view.invitation()
        click.echo("\n".join(invitation), err=True)
        return invitation[0]


def _check(options: RunOptions) -> "Checks":
    from companion.system.checks import check_all

    return check_all(options, playing=True)


def _games(options: RunOptions) -> dict[str, AnyGame]:
    from companion.games.catalog import catalog

    complain = partial(options.echo, err=True)
    return catalog(options.board_files, complain, complain)


def follow_the_settings(
    options: RunOptions, box: Box, games: dict[str, AnyGame], submit: Callable[[Input], None]
) -> SettingsStore:
    """Changes to the settings take effect at once, on the table's thread."""

    def adopt(old: Settings, new: Settings) -> None:
        options.settings = new
        if new.language and new.language != old.language:
            options.translate.language = new.language
        games.update(_games(options))
        box.lights.set_brightness(new.lights.brightness)
        language, volume = options.translate.language, new.sound.volume
        box.table.adopt(games=games, names=new.names, language=language, volume=volume)

    path = options.config if options.pipe else options.settings_path
    return SettingsStore(
        options.settings, path, lambda old, new: submit(Errand(partial(adopt, old, new)))
    )


def _run(box: Box) -> None:
    with handling(ENDINGS, lambda: box.loop.inbox.put(Stop())):
        box.loop.run()


def _has_a_terminal() -> bool:
    streams = (sys.stdin, sys.stdout)
    return all(stream and stream.isatty() for stream in streams) and os.getenv("TERM") != "dumb"
