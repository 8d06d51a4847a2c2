"""A game's page, with its ways of playing, and the list of its earlier games."""

from msgspec.structs import replace

from companion.engine.ways import Way, label_of, way_of, ways_of
from companion.saves.saved_game import ResumableGame, local_time
from companion.table import modes
from companion.table.menu.game_setup import GameSetup
from companion.table.menu.lesson_page import LessonPage
from companion.table.menu.options_page import OptionsPage, knob_entry, setting_for
from companion.table.menu.page import GROWN_UPS, Page, entry, menu_view, split
from companion.table.menu.questions import START, Questions
from companion.table.table import Mode, Table
from companion.view.digits import Number
from companion.view.model import Option, View
from companion.view.sprite import colour
from companion.words.message import Value, listed, say

_EARLIER_GAMES = say("Earlier games")


class GamePage(Page):
    """Offers the ways of playing, the unfinished game and the lesson.

    It lists the options too, hidden, so that a program can pick them here.
    """

    screen = "game-page"

    def __init__(self, table: Table, game: str, opened_from: Mode) -> None:
        super().__init__(table)
        self.setup = GameSetup(table, game)
        self._game, self._opened_from = table.runner.games[game], opened_from

    def view(self) -> View:
        game, setup = self._game, self.setup
        last, earlier = _resumable(self.table, game.name)
        ways = setup.ways
        entries = [entry(way, *label_of(game, way)) for way in ways_of(game)]
        entries += [entry("reopen", say("Unfinished game"), "reopen")] if last else []
        entries += [entry("lesson", say("How to play"), "lesson")] if game.has_a_lesson else []
        entries += [entry("earlier", _EARLIER_GAMES, "earlier")] if earlier else []
        entries = [*entries, START] if ways_of(game) else [replace(START, hidden=False), *entries]
        entries += [knob_entry(*each) for each in setup.knobs]
        if ways_of(game):
            entries = split(entries, {*ways, "reopen", "lesson", "earlier"}, grown_ups=False)
        usual = setup.way if setup.picks and setup.way in ways else next(iter(ways), None)
        tips = (self.table.runner.how_to_browse,)
        return menu_view(game.title, entries, self.cursor or usual, tips=tips)

    def choose(self, name: str) -> None:
        table, setup = self.table, self.setup
        if way := next((way for way in ways_of(self._game) if way == name), None):
            self._play(way)
        elif name == START.name:
            setup.start(self)
        elif name == GROWN_UPS:
            self.cursor = None
            table.switch(OptionsPage(table, setup, self))
        elif name == "lesson":
            self.cursor = None
            table.switch(LessonPage(table, table.runner.lesson(setup.plan), self))
        elif name == "earlier":
            table.switch(EarlierPage(table, self._game.name, self))
        elif name == "reopen" and (last := _resumable(table, self._game.name)[0]):
            _reopen(self, last.key)
        for knob, now in setup.knobs:
            if setting := setting_for(name, knob, now):
                self.cursor = knob.name
                setup.set(knob, setting)

    def back(self) -> None:
        self.table.switch(self._opened_from)

    def _play(self, way: Way) -> None:
        """A phone has room for all the questions, and the options too, on one page."""
        self.setup.set_way(way)
        if self.table.runner.controls == "phone":
            self.table.switch(OptionsPage(self.table, self.setup, self))
        else:
            Questions(self.table, self.setup, self, players_known=False).ask_next()


class EarlierPage(Page):
    """The games that can be reopened. Each shows its number of moves, in orange if abandoned."""

    screen = "list"

    def __init__(self, table: Table, game: str, opened_from: Mode) -> None:
        super().__init__(table)
        self._game, self._opened_from = game, opened_from

    def view(self) -> View:
        games = _resumable(self.table, self._game)[1]
        entries = list(map(self._entry, games)) or [entry("none", say("No game"), "nothing")]
        return menu_view(_EARLIER_GAMES, entries, self.cursor)

    def choose(self, name: str) -> None:
        if name == "none":
            self.back()
        else:
            _reopen(self, int(name.removeprefix("game-")))

    def back(self) -> None:
        self.table.switch(self._opened_from)

    def _entry(self, game: ResumableGame) -> Option:
        runner = self.table.runner
        way, _ = label_of(runner.games[self._game], way_of(game.pieces, game.computers))
        scores: list[Value] = [(hand.player, hand.score) for hand in runner.hands_in(game.key)]
        label = say("{way}: {scores}", way=way, scores=listed(scores)) if scores else way
        if started := local_time(game.started):
            label = say("{day}. {game}", day=f"{started:%d/%m %H:%M}", game=label)
        if game.abandoned:
            label = say("{game}, abandoned", game=label)
        picture = Number(game.moves, colour("orange" if game.abandoned else "cyan"))
        return entry(f"game-{game.key}", label, picture)


def _reopen(page: Page, key: int) -> None:
    if (beats := page.table.runner.reopen(key)) is not None:
        modes.play_another_game(page.table, beats)
    else:  # The file has failed since the page was drawn, or the game needs a larger matrix.
        page.redraw()
        page.table.playback.refuse("not-a-choice")


def _resumable(table: Table, game: str) -> tuple[ResumableGame | None, list[ResumableGame]]:
    """Return the last unfinished game, preferring one with moves, and the others with moves."""
    games = table.store.resumable(game)
    unfinished = [each for each in games if not each.abandoned]
    last = next((each for each in unfinished if each.moves), next(iter(unfinished), None))
    return last, [each for each in games if each is not last and each.moves]
