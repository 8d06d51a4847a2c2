"""The real application with its insides in reach, for tests of the table."""

import json
import tempfile
from collections import deque
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from companion.app.application import Application
from companion.config.options import RunOptions
from companion.config.reading import parse_settings
from companion.config.toml.text import parse
from companion.engine.knobs import Picker
from companion.engine.match import Setup
from companion.engine.plan import Plan, make_plan
from companion.pipe.player import Player
from companion.table.buttons import next_value, toward
from companion.table.guards import DELIBERATE_HOLD, HOLD, LONG_HOLD
from companion.table.inputs import Pick, Undo
from companion.table.loop import VirtualClock
from companion.words.translator import Translator
from hardware.simulator import Simulator

ARROWS = ("up", "down", "left", "right")
ONLY_GO = "buttons.only_go = true\n"
ENGLISH = Translator("en")


def settings_from(text):
    return parse_settings(parse(text, Path("settings.toml")))


def setup_for(game, seed="1", *, real=False, bots=None, deal=None, **flags):
    """`flags` are those of the command line."""
    flags = {f"--{name.replace('_', '-')}": value for name, value in flags.items()}
    plan = make_plan(game, Picker(flags={"--pieces": "real" if real else None, **flags}))
    setup = replace(plan, computers=bots or {}).setup(str(seed))
    return replace(setup, deal=tuple(deal)) if deal else setup


class _Options(RunOptions):
    """With no --data, games are kept only in memory."""

    data_folder = property(lambda self: self.data)


class _DealtPlan(Plan, frozen=True, kw_only=True):
    dealt: Setup

    def setup(self, seed):
        return self.dealt


class Rig(ExitStack):
    """The real `Application`, on the simulator and a virtual clock, with its own settings file."""

    def __init__(self, settings="", *, data=None, clock=None, board_files=(), submit=None, **flags):
        super().__init__()
        folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.settings_path = folder / "settings.toml"
        boards = f"boards = {json.dumps(list(map(str, board_files)))}\n" if board_files else ""
        self.settings_path.write_text(boards + settings)
        options = _Options(config=self.settings_path, data=data, seed=0, isolated=True, **flags)
        self.clock = clock or VirtualClock()
        app = self.app = self.enter_context(
            Application(options, Simulator, clock=self.clock, submit=submit)
        )
        self.table, self.loop, self.store, self.games = (
            app.table,
            app.loop,
            app.store,
            app.games,
        )
        self.simulator, self.buttons, self.player = app.machine, app.buttons, Player(app)
        self.press, self.settle, self.look = self.player.press, self.player.settle, self.player.look
        self.tap, self.wait = self.player.tap, self.player.wait
        self.events, self.heard = [], []
        self.table.speech.listeners.append(
            lambda message: self.heard.append(app.settings.translate.spoken(message))
        )
        self.table.runner.listeners.append(self.events.extend)

    @property
    def settings(self):
        return self.app.settings.current

    def drawing_only_when_looked_at(self):
        """Most of a long game's time goes to frames of animation that its test never sees."""
        self.loop.outputs.remove(self.app.lights)

        def look():
            self.app.lights.show(self.moment, self.clock.now())
            return self.player.look()

        self.look = look
        return self

    def start(self, name, seed="1", *, hints=False, names=None, **options):
        game = self.games[name]
        self.begin_dealt(game, setup_for(game, seed, **options), hints=hints, names=names or {})
        self.settle()
        return self

    def begin_dealt(self, game, setup, **plan):
        self.app.begin(_DealtPlan(game=game, options=setup.options, dealt=setup, **plan))

    def remember(self, game, picks):
        self.table.preferences.save(self.table.preferences.current.with_picks(game, picks))

    def resume(self):
        self.app.resume()
        self.settle()
        return self

    @property
    def moment(self):
        return self.table.playback.moment

    @property
    def match(self):
        return self.table.runner.session.match

    @property
    def ask(self):
        return self.moment.view.prompt.ask

    @property
    def choices(self):
        return [option.name for option in self.moment.view.prompt.options]

    @property
    def row(self):
        """The choices that the arrows can reach."""
        return [option.name for option in self.moment.view.prompt.options if not option.hidden]

    def log(self):
        return [move.answers() for move in self.match.moves]

    def pick(self, *choices):
        for choice in choices:
            assert self.moment.view.prompt.option(choice), (choice, self.choices)
            self.player.answer(Pick(choice, self.moment.prompt_id))

    def undo(self):
        self.player.answer(Undo(self.moment.prompt_id))

    def open_menu(self):
        if "back" not in self.buttons.names:
            self.press("go", LONG_HOLD + 0.1)
        else:
            self.press("back")

    def choose(self, *choices):
        """Answer each prompt by the buttons alone."""
        for choice in choices:
            if choice == "start" and choice not in self.row:
                self._start_by_buttons()
                continue
            self._go_to_the_row_of(choice)
            prompt = self.moment.view.prompt
            arrow = prompt.option(choice).arrow
            if prompt.style in ("report", "spin") and arrow in self.buttons.names:
                self.press(arrow)
                if sum(option.arrow == arrow for option in prompt.options) == 1:
                    continue
            self.steer(choice)
            if prompt.option(choice).needs_hold:
                self.press("go", DELIBERATE_HOLD + 0.1)
            elif self.settings.buttons.only_go and not prompt.tap_answers:
                self.press("go", HOLD + 0.1)
            else:
                self.press("go")

    def _start_by_buttons(self):
        """Start in the way that is chosen, and keep the usual answer to each question."""
        self.choose("play" if "play" in self.row else self.table.mode.setup.way)
        while self.ask == "menu" and self.moment.status.screen == "menu":
            self.choose(self.moment.cursor)

    def _go_to_the_row_of(self, choice):
        if self.ask == "menu" and choice not in (*self.row, *ARROWS):
            self.choose("grown-ups") if "grown-ups" in self.row else self.open_menu()

    def steer(self, choice):
        self._go_to_the_row_of(choice)
        if self.settings.buttons.only_go:
            row = self.row
            start = row.index(self.moment.cursor) if self.moment.cursor else -1
            route = ["go"] * ((row.index(choice) - start) % len(row) or len(row) * (start < 0))
        else:
            route = self._route(choice)
        for button in route:
            self.press(button)
        assert self.moment.cursor == choice

    def film(self):
        """From now on, every frame sent, as its time and what it shows."""
        return self.watch(lambda moment: self.look())

    def record(self):
        """From now on, every moment shown, as its time and itself."""
        return self.watch(lambda moment: moment)

    def watch(self, observe):
        watcher = _Watcher(observe)
        self.loop.outputs.append(watcher)
        return watcher.changes

    def _route(self, choice):
        prompt, browsing = self.moment.view.prompt, self.moment.browsed is not None
        routes = deque([(prompt.option(self.moment.cursor), [])])
        seen = set()
        while routes:
            option, route = routes.popleft()
            if option.name == choice:
                return route
            if (option.name, bool(route)) in seen:
                continue
            seen.add((option.name, bool(route)))
            for arrow in (each for each in ARROWS if not next_value(option, each)):
                if onward := toward(prompt, option, arrow, browsing=browsing or bool(route)):
                    routes.append((onward, [*route, arrow]))
        raise AssertionError(f"no arrows lead to {choice}")


class _Watcher:
    def __init__(self, observe):
        self._observe = observe
        self.changes = []

    def show(self, moment, now):
        seen = self._observe(moment)
        if not self.changes or self.changes[-1][1] != seen:
            self.changes.append((now, seen))
