"""The questions between choosing a way of playing and the game: how many, who, and ready?"""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from companion.engine.game import AnyGame
from companion.engine.knobs import Knob, Setting
from companion.engine.ways import with_computers
from companion.saves.roster import SeatChild
from companion.table.menu.game_setup import GameSetup
from companion.table.menu.page import Page, entry, menu_view
from companion.table.table import Mode, Table
from companion.view.controls import press
from companion.view.digits import Initial
from companion.view.legend import Alternating, Dots
from companion.view.model import Option, Prompt, View
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, say
from companion.words.names import child_name

START = replace(entry("start", say("New game"), "play"), hidden=True)
"""A program can pick this on any of a game's pages. It starts the game with no more questions."""
_SOMEBODY_ELSE = "somebody-else"


class Questions:
    """Asks what the game still needs to know, and then starts it."""

    def __init__(self, table: Table, setup: GameSetup, page: Mode, *, only_ready: bool) -> None:
        """The menu button goes back to `page`. With `only_ready`, the players are known already."""
        self.table, self.setup, self.page = table, setup, page
        self._pages = self._each_page(only_ready=only_ready)

    def ask_next(self) -> None:
        """Open the next question, or start the game."""
        if page := next(self._pages, None):
            self.table.switch(page)
        else:
            self.setup.start(self.page, laid_out=True)

    def _each_page(self, *, only_ready: bool) -> Iterator[Page]:
        table, setup = self.table, self.setup
        if not table.runner.fits(setup.plan.game, setup.plan.options):
            return
        if not only_ready:
            yield from (
                HowManyPage(self, *each) for each in setup.knobs if each[0].name == "players"
            )
            game, people = setup.plan.game, setup.people
            for seat, player in enumerate(people if table.runner.roster.children else ()):
                yield WhoPage(table, game, player, people[:seat], self.ask_next, self.page)
        if layout := table.runner.layout(setup.plan):
            yield ReadyPage(self, layout)


class _Question(Page):
    """A question that only needs answering when nobody picks `START`."""

    def __init__(self, questions: Questions) -> None:
        super().__init__(questions.table)
        self._questions, self._setup = questions, questions.setup

    def answer(self, name: str) -> None:
        """Take the answer."""

    def choose(self, name: str) -> None:
        if name == START.name:
            self._setup.start(self._questions.page)
        else:
            self.answer(name)
            self._questions.ask_next()

    def back(self) -> None:
        self.table.switch(self._questions.page)


class HowManyPage(_Question):
    """Asks how many children play. Computer players keep the last seats."""

    def __init__(self, questions: Questions, knob: Knob, now: Setting) -> None:
        super().__init__(questions)
        self._knob, self._now = knob, now

    def view(self) -> View:
        entries = [self._entry(setting) for setting in self._knob.settings]
        cursor = self.cursor or f"players-{self._now.name}"
        return _asking(self.table, say("How many play?"), [*entries, START], cursor)

    def answer(self, name: str) -> None:
        self._setup.remember(self._picks(name.removeprefix("players-")))

    def _picks(self, count: str) -> dict[str, str]:
        plan, picks = self._setup.plan, {**self._setup.picks, self._knob.key: count}
        if plan.computers and count != self._now.name:
            return with_computers(plan.game, picks, list(plan.computers.values()))
        return picks

    def _entry(self, setting: Setting) -> Option:
        name, plan = f"players-{setting.name}", self._setup.plan_with(self._picks(setting.name))
        if not plan.computers:
            return entry(name, setting.label, setting.picture)
        count = len(plan.game.start(plan.options).players) - len(plan.computers)
        label = say("{count} children and the computer", count=count)
        alone = say("One child and the computer")
        return entry(name, alone if count == 1 else label, Dots(count, colour("pink")))


class WhoPage(Page):
    """Asks which child plays a colour. Each is shown by her initial, in that colour."""

    def __init__(
        self,
        table: Table,
        game: AnyGame,
        player: str,
        decided: Sequence[str],
        then: Callable[[], None],
        opened_from: Mode,
    ) -> None:
        """The children who play the `decided` colours are not offered."""
        super().__init__(table)
        self._game, self._player, self._decided = game, player, decided
        self._then, self._opened_from = then, opened_from
        self._ids: dict[str, str] = {}
        """The child of each entry on show."""

    def view(self) -> View:
        roster, shade = self.table.runner.roster, colour(self._player)
        own_name = self._game.player_name(self._player)
        seated = roster.seated(self._game.name, [*self._decided, self._player])
        hers = seated.pop(self._player, None)
        entries = [
            entry(
                f"child-{number}",
                child_name(child.name, child.said_as, own_name),
                Initial(child.name, shade),
            )
            for number, child in enumerate(roster.children, start=1)
            if child not in seated.values()
        ]
        self._ids = {f"child-{n}": child.id for n, child in enumerate(roster.children, start=1)}
        entries.append(entry(_SOMEBODY_ELSE, say("Somebody else"), Sprite("question", tint=shade)))
        now = next((name for name, each in self._ids.items() if hers and each == hers.id), None)
        title = say("Who plays {colour}?", colour=own_name)
        return _asking(self.table, title, entries, self.cursor or now or _SOMEBODY_ELSE)

    def choose(self, name: str) -> None:
        self.table.change_roster(SeatChild(self._game.name, self._player, self._ids.get(name)))
        self._then()

    def back(self) -> None:
        self.table.switch(self._opened_from)


class ReadyPage(_Question):
    """Says how to lay the real pieces out, and waits until that is done."""

    def __init__(self, questions: Questions, layout: View) -> None:
        super().__init__(questions)
        self._layout = layout

    def view(self) -> View:
        layout, controls = self._layout, self.table.runner.controls
        ready = entry("ready", say("We are ready"), "play")
        how = say("Ready? {press}.", press=press(controls))
        prompt = Prompt("menu", (ready, START), ready.name, tap_answers=True, tips=(how,))
        picture = Alternating(layout.picture, Sprite("button", tint=colour("white")))
        return View(picture=picture, ring=layout.ring, news=layout.news, prompt=prompt)


def _asking(table: Table, question: Message, entries: Sequence[Option], cursor: str) -> View:
    return menu_view(question, entries, cursor, tips=(table.runner.how_to_browse,))
