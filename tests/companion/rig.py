"""The box of `companion.testing` with its lid off, for tests that look at the table's insides."""

import tempfile
from collections import deque
from pathlib import Path

from msgspec.structs import replace

from companion.config.reading import read_settings
from companion.engine.knobs import Picker
from companion.engine.plan import make_plan
from companion.games.catalog import catalog
from companion.table import cursor
from companion.table.gestures import DELIBERATE_HOLD, HOLD, LONG_HOLD
from companion.table.inputs import Pick, Undo
from companion.testing.assembly import Assembly
from companion.words.translator import Translator

ARROWS = ("up", "down", "left", "right")
ONLY_GO = "buttons.only_go = true\n"
ENGLISH = Translator("en")


def settings_from(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "settings.toml"
        path.write_text(text)
        return read_settings(path)


def setup_for(game, seed="1", *, real=False, bots=None, deal=None, **flags):
    """`flags` are those of the command line."""
    flags = {f"--{name.replace('_', '-')}": value for name, value in flags.items()}
    plan = make_plan(game, Picker(flags={"--pieces": "real" if real else None, **flags}))
    setup = replace(plan, computers=bots or {}).setup(str(seed))
    return replace(setup, deal=tuple(deal)) if deal else setup


class Rig(Assembly):
    def __init__(self, settings="", *, data=None, clock=None, board_files=(), pace=None):
        settings, games = settings_from(settings), catalog(board_files)
        super().__init__(settings, games, data=data, seed=0, as_a_program=False, clock=clock)
        self.press, self.settle, self.look = (
            self.player.press,
            self.player.settle,
            self.player.look,
        )
        self.tap, self.wait = self.player.tap, self.player.wait
        if pace:
            self.table.household.prefer({"pace": pace})
        self.events = []
        self.table.runner.on_events = self.events.extend

    def drawing_only_when_looked_at(self):
        """Most of a long game's time goes to frames of animation that its test never sees."""
        self.loop.outputs.remove(self.box.lights)

        def look():
            self.box.lights.show(self.moment, self.clock.now())
            return self.player.look()

        self.look = look
        return self

    def start(self, name, seed="1", *, hints=False, names=None, **options):
        game = self.games[name]
        self.table.start(game, setup_for(game, seed, **options), hints=hints, names=names)
        self.settle()
        return self

    def resume(self):
        self.table.resume()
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

    def log(self):
        return [move.answers() for move in self.match.moves]

    def pick(self, *choices):
        for choice in choices:
            assert choice in self.choices
            self.player.submit(Pick(choice, self.moment.prompt_id))

    def undo(self):
        self.player.submit(Undo(self.moment.prompt_id))

    def open_menu(self):
        if "back" not in self.box.buttons:
            self.press("go", LONG_HOLD + 0.1)
        else:
            self.press("back")

    def choose(self, *choices):
        """Answer each prompt by the buttons alone."""
        for choice in choices:
            prompt = self.moment.view.prompt
            if prompt.arrows_answer and (arrow := prompt.option(choice).arrow) in self.box.buttons:
                self.press(arrow)
                continue
            self.steer(choice)
            if prompt.shows_first and not self.moment.browsed:
                self.press("go", HOLD + 0.1)
            if prompt.option(choice).needs_hold:
                self.press("go", DELIBERATE_HOLD + 0.1)
            elif self.settings.buttons.only_go and not prompt.tap_answers:
                self.press("go", HOLD + 0.1)
            else:
                self.press("go")

    def steer(self, choice):
        if self.settings.buttons.only_go:
            route = ["go"] * (
                (self.choices.index(choice) - self.choices.index(self.moment.cursor))
                % len(self.choices)
            )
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
        while routes:
            option, route = routes.popleft()
            if option.name == choice:
                return route
            assert len(route) < 12, f"no arrows lead to {choice}"
            for arrow in (each for each in ARROWS if not cursor.next_value(option, each)):
                if onward := cursor.toward(prompt, option, arrow, browsing=browsing or bool(route)):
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
