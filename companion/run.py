"""Runs a box until it stops: through the pipe, on a Pi, or in the simulator."""

import os
import sys
import threading
from collections.abc import Callable

from companion.app.application import Application
from companion.config.options import LOOPBACK, RunOptions
from companion.errors import UserError
from companion.signals import ENDINGS, handling
from companion.table.inputs import Stop
from companion.table.loop import Inbox
from companion.words.message import say
from hardware.pi import Pi, pi_model

Start = Callable[[Application], None]
"""Starts a game, or opens the menu."""


def run(options: RunOptions, start: Start, *, greet: bool = False) -> None:
    """Build the box, call `start`, and play until the box is stopped or switched off.

    A signal only queues a `Stop`, from the first moment. An exception raised by its handler would
    be lost if it interrupted a destructor or an import's clean-up.
    """
    if options.box and options.pipe:
        raise UserError(say("--box and --pipe cannot be used together."))
    if not options.pipe and (advice := options.misnamed_settings):
        options.echo(advice, err=True)
    inbox = Inbox()
    with handling(ENDINGS, lambda: inbox.put(Stop())):
        if options.pipe:
            _run_the_pipe(options, start, inbox)
        elif model := None if options.simulate or options.box else pi_model(options.root):
            _run_on_a_pi(options, start, inbox, model, greet)
        else:
            _run_the_simulator(options, start, inbox, greet)


def _run_the_pipe(options: RunOptions, start: Start, inbox: Inbox) -> None:
    from companion.pipe.pipe import Pipe, check_streams

    def stop() -> None:
        """The pipe waits in a read or a write, which only an exception interrupts."""
        inbox.put(Stop())
        sys.exit()

    check_streams()
    pipe = Pipe.open(options, inbox)
    with pipe.app, handling(ENDINGS, stop):
        start(pipe.app)
        pipe.run(sys.stdin.buffer, sys.stdout.buffer)


def _run_on_a_pi(options: RunOptions, start: Start, inbox: Inbox, model: str, greet: bool) -> None:
    with Application(options, lambda: Pi(options.root), inbox=inbox, greet=greet) as app:
        start(app)
        options.echo(say("Playing on the {model}. Ctrl+C stops.", model=model), err=True)
        app.loop.run()
    if app.table.switched_off:
        from companion.system.service import switch_off

        switch_off(options.root)


def _run_the_simulator(options: RunOptions, start: Start, inbox: Inbox, greet: bool) -> None:
    from hardware.simulator import Simulator

    streams = (sys.stdin, sys.stdout)
    has_a_terminal = all(each and each.isatty() for each in streams) and os.getenv("TERM") != "dumb"
    if options.box and not options.web:
        options.web = LOOPBACK
    if not (has_a_terminal or options.web or options.settings.web.address):
        raise UserError(
            say(
                "The simulator needs a terminal. Run it in one, or add --web to play in a"
                " browser, or --pipe to let a program play."
            )
        )
    with Application(options, Simulator, inbox=inbox, greet=greet) as app:
        start(app)
        if has_a_terminal and not options.box:
            from companion.terminal.view import TerminalView

            TerminalView(app).run()
        else:
            assert app.web
            link = app.web.box_link
            shown = link if app.may_print_the_key else link.partition("?")[0]
            options.echo(say("See the box: {link}", link=shown), err=True)
            options.echo(say("Playing in the simulator. Ctrl+C stops."), err=True)
            if options.box:
                _open_in_a_browser(link)
            app.loop.run()


def _open_in_a_browser(link: str) -> None:
    """With no desktop, Python would start a text browser in the terminal."""
    import webbrowser

    if sys.platform == "darwin" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[link], name="browser", daemon=True).start()
