"""The options of one way of playing: for grown-ups on the box, and before each game on a phone."""

from msgspec.structs import replace

from companion.engine.knobs import Knob, Setting
from companion.engine.ways import FOLLOW, WAY_KNOBS, label_of, ways_of
from companion.table.guards import Press
from companion.table.inputs import Intent, Pick
from companion.table.menu.game_setup import GameSetup
from companion.table.menu.page import Page, entry, menu_view
from companion.table.menu.questions import START, Questions
from companion.table.table import Mode, Table
from companion.view.model import Option, View
from companion.view.moment import Seat, Status
from companion.view.sprite import Sprite
from companion.words.message import say

_WAY = "way"
_FOLLOW = Knob(
    FOLLOW,
    [
        Setting("off", say("Follow every move: no"), Sprite("score")),
        Setting("on", say("Follow every move: yes"), Sprite("real")),
    ],
)


def knob_entry(knob: Knob, now: Setting) -> Option:
    """Return an entry that steps to the knob's next setting. Each setting can also be picked."""
    values = (entry(f"{knob.name}={each.name}", each.label, each.picture) for each in knob.settings)
    option = entry(knob.name, now.label, now.picture)
    return replace(option, values=tuple(values), current=f"{knob.name}={now.name}")


def setting_for(name: str, knob: Knob, now: Setting) -> Setting | None:
    """Return the setting that a `knob_entry`'s choice asks for, if it is about this knob."""
    if name == knob.name:
        return knob.following(now)
    return next((each for each in knob.settings if name == f"{knob.name}={each.name}"), None)


class OptionsPage(Page):
    """Shows exactly the options of the game that *Start* begins."""

    screen = "setup"

    def __init__(self, table: Table, setup: GameSetup, opened_from: Mode) -> None:
        super().__init__(table)
        self._setup, self._opened_from = setup, opened_from

    def view(self) -> View:
        entries = [knob_entry(*each) for each in self._knobs()]
        entries += [entry("play", say("Start"), "play"), START]
        view = menu_view(self._setup.plan.game.title, entries, self.cursor)
        return replace(view, news=self._setup.left_out())

    def choose(self, name: str) -> None:
        setup = self._setup
        if name == START.name:
            setup.start(self)
        elif name == "play":
            on_a_phone = self.table.runner.controls == "phone"
            Questions(self.table, setup, self, players_known=on_a_phone).ask_next()
        for knob, now in self._knobs():
            if setting := setting_for(name, knob, now):
                self.cursor = knob.name
                self._set(knob, setting)

    def back(self) -> None:
        self.table.switch(self._opened_from)

    def is_repeatable(self, intent: Intent, press: Press) -> bool:
        """A phone's tap on an option only steps through its values."""
        return (
            isinstance(intent, Pick) and intent.quick and intent.choice not in ("play", START.name)
        )

    def add_status(self, status: Status) -> Status:
        """Add who plays each colour."""
        game, people = self._setup.plan.game, self._setup.people
        seated = {
            c: child.name for c, child in self.table.runner.roster.seated(game.name, people).items()
        }
        seats = (Seat(game.name, each, game.player_name(each), seated.get(each)) for each in people)
        return replace(status, seats=tuple(seats))

    def _knobs(self) -> list[tuple[Knob, Setting]]:
        setup, plan = self._setup, self._setup.plan
        knobs = [each for each in setup.knobs if each[0].name not in WAY_KNOBS]
        if setup.way == "own-board" and {"score", "real"} <= set(plan.game.ways):
            knobs.insert(0, (_FOLLOW, _FOLLOW.settings[plan.pieces == "real"]))
        ways = {
            way: Setting(way, *label_of(plan.game, way), way)
            for way in ways_of(plan.game)
            if way in (setup.way, *setup.ways)
        }
        if len(ways) > 1:
            knobs.insert(0, (Knob(_WAY, list(ways.values())), ways[setup.way]))
        return knobs

    def _set(self, knob: Knob, setting: Setting) -> None:
        if knob.name == _WAY:
            self._setup.set_way(setting.value)
        elif knob is _FOLLOW:
            self._setup.set_following(every_move=setting.name == "on")
        else:
            self._setup.set(knob, setting)
