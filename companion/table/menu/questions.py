"""The questions between choosing a way of playing and the game: how many, who, and ready?"""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import replace

from companion.engine.game import AnyGame
from companion.engine.knobs import Knob, Setting
from companion.engine.ways import WAYS
from companion.saves.roster import SeatChild
from companion.table.menu.game_setup import GameSetup
from companion.table.menu.page import Page, entry, menu_view
from companion.table.table import Mode, Table
from companion.view.controls import press
from companion.view.digits import Initial, Number
from companion.view.legend import Alternating
from companion.view.model import Option, Prompt, View
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, say
from companion.words.names import child_name

START = replace(entry("start", say("New game"), "play"), hidden=True)
"""A program can pick this on any of a game's pages. It starts the game with no more questions."""
_SOMEBODY_ELSE = "somebody-else"


class Questions:
    """Asks what the game still needs to know, and then starts it."""

    def __init__(self, table: Table, setup: GameSetup, page: Mode, *, players_known: bool) -> None:
        """The menu button goes back to `page`. If `players_known`, only "ready?" is asked."""
        self.table, self.setup, self.page = table, setup, page
        self._seats: list[SeatChild] = []
        """The answers wait for the start, as seats also apply to the game that is still in play."""
        self._pages = self._each_page(players_known=players_known)

    def ask_next(self) -> None:
        """Open the next question, or start the game."""
        if page := next(self._pages, None):
            self.table.switch(page)
        else:
            self.start(laid_out=True)

    def start(self, *, laid_out: bool = False) -> None:
        """Seat the children who were named, and start the game."""
        for seat in self._seats:
            self.table.change_roster(seat)
        self.setup.start(self.page, laid_out=laid_out)

    def _seat(self, seat: SeatChild) -> None:
        self._seats.append(seat)
        self.ask_next()

    def _each_page(self, *, players_known: bool) -> Iterator[Page]:
        table, setup = self.table, self.setup
        if not table.runner.fits(setup.plan.game, setup.plan.options):
            return
        if not players_known:
            yield from (
                HowManyPage(self, *each) for each in setup.knobs if each[0].name == "players"
            )
            for player in setup.people if table.runner.roster.children else ():
                taken = [seat.child for seat in self._seats]
                yield WhoPage(table, setup.plan.game, player, taken, self._seat, self.page)
        if layout := table.runner.layout(setup.plan):
            yield ReadyPage(self, layout)


class _Question(Page):
    """A question about the game that is about to start."""

    def __init__(self, questions: Questions) -> None:
        super().__init__(questions.table)
        self._questions, self._setup = questions, questions.setup

    def answer(self, name: str) -> None:
        """Take the answer."""

    def choose(self, name: str) -> None:
        if name == START.name:
            self._questions.start()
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
        self._setup.remember(self._setup.picks_with(self._knob, name.removeprefix("players-")))

    def _entry(self, setting: Setting) -> Option:
        name, setup = f"players-{setting.name}", self._setup
        plan = setup.plan_with(setup.picks_with(self._knob, setting.name))
        if not plan.computers:
            return entry(name, setting.label, setting.picture)
        count = len(plan.game.start(plan.options).players) - len(plan.computers)
        label = say("{count} children and the computer", count=count)
        alone = say("One child and the computer")
        return entry(
            name,
            alone if count == 1 else label,
            Alternating(Number(count, colour("pink")), WAYS["computer"][1]),
        )


class WhoPage(Page):
    """Asks which child plays a colour. Each is shown by her initial, in that colour."""

    def __init__(
        self,
        table: Table,
        game: AnyGame,
        player: str,
        taken: Collection[str | None],
        then: Callable[[SeatChild], None],
        opened_from: Mode,
    ) -> None:
        """`then` is given the answer. The children whose ids are `taken` are not offered."""
        super().__init__(table)
        self._game, self._player, self._then, self._opened_from = game, player, then, opened_from
        children = enumerate(table.runner.roster.children, start=1)
        self._children = {f"child-{n}": child for n, child in children if child.id not in taken}

    def view(self) -> View:
        shade, own_name = colour(self._player), self._game.player_name(self._player)
        entries = [
            entry(name, child_name(child.name, child.said_as, own_name), Initial(child.name, shade))
            for name, child in self._children.items()
        ]
        entries.append(entry(_SOMEBODY_ELSE, say("Somebody else"), Sprite("question", tint=shade)))
        hers = self.table.runner.roster.seated(self._game.name, [self._player]).get(self._player)
        now = next((name for name, child in self._children.items() if child == hers), None)
        title = say("Who plays {colour}?", colour=own_name)
        return _asking(self.table, title, entries, self.cursor or now or _SOMEBODY_ELSE)

    def choose(self, name: str) -> None:
        child = self._children.get(name)
        self._then(SeatChild(self._game.name, self._player, child.id if child else None))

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
