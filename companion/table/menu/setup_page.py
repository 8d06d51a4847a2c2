"""A game's page, where its options are chosen before it starts, and its earlier games."""

from msgspec.structs import replace

from companion.engine.knobs import Knob, Picker, Setting
from companion.engine.plan import Plan, make_plan
from companion.saves.saved_game import ResumableGame, local_time
from companion.table import modes
from companion.table.guards import Press
from companion.table.inputs import Intent, Pick
from companion.table.menu.lesson_page import LessonPage
from companion.table.menu.page import GROWN_UPS, Page, entry, menu_view, split
from companion.table.table import Mode, Table
from companion.view.digits import Number
from companion.view.model import Option, Prompt, View
from companion.view.moment import Seat, Status
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, say

_ACTIONS = ("start", "reopen", "earlier", "lesson", "own-board", "in-the-box", GROWN_UPS)
_FOR_CHILDREN = ("start", "reopen", "lesson")
"""The number of players is in both rows."""
_EARLIER_GAMES = say("Earlier games")


class SetupPage(Page):
    """*New game*, the game's options, its earlier games and its lesson."""

    screen = "setup"

    def __init__(self, table: Table, game: str, opened_from: Mode) -> None:
        super().__init__(table)
        self._game, self._opened_from = game, opened_from
        self._grown_ups = False
        """The row of options is open, in place of the child's row."""

    @property
    def plan(self) -> Plan:
        """The game that the page's options describe."""
        return self._plan_and_knobs()[0]

    @property
    def has_a_choice(self) -> bool:
        """Whether the game has any option. One that has none starts at once."""
        return bool(self._plan_and_knobs()[1])

    def view(self) -> View:
        (plan, knobs), (last, earlier) = self._plan_and_knobs(), _resumable(self.table, self._game)
        entries = [entry("start", say("New game"), "play")]
        if last:
            entries.append(entry("reopen", say("Unfinished game"), "reopen"))
        entries += [entry(knob.name, setting.label, setting.picture) for knob, setting in knobs]
        if earlier:
            entries.append(entry("earlier", _EARLIER_GAMES, "earlier"))
        if plan.game.has_a_lesson:
            entries.append(entry("lesson", say("How to play"), "lesson"))
        entries = split(
            entries,
            _FOR_CHILDREN if self._grown_ups else (*_FOR_CHILDREN, "players"),
            grown_ups=self._grown_ups,
        )
        view = menu_view(plan.game.title, entries, self.cursor)
        return self._where_to_play(view) if self._asks_where and not last else view

    def choose(self, name: str) -> None:
        table = self.table
        match name:
            case _ if name == GROWN_UPS:
                self._grown_ups, self.cursor = True, None
            case "own-board" | "in-the-box":
                self._remember({"score-only": "on" if name == "own-board" else "off"})
                modes.begin(table, self.plan)
            case "start":
                modes.begin(table, self.plan)
            case "lesson":
                self.cursor = None
                table.switch(LessonPage(table, table.runner.lesson(self.plan), self))
            case "earlier":
                table.switch(EarlierPage(table, self._game, self))
            case "reopen" if last := _resumable(table, self._game)[0]:
                _reopen(self, last.key)
            case _:
                turned = [
                    (knob, now) for knob, now in self._plan_and_knobs()[1] if knob.name == name
                ]
                self._remember({knob.key: knob.following(now).name for knob, now in turned})

    def back(self) -> None:
        if self._grown_ups:
            self._grown_ups, self.cursor = False, None
        else:
            self.table.switch(self._opened_from)

    def is_repeatable(self, intent: Intent, press: Press) -> bool:
        """A phone's tap on an option only steps through its values."""
        return isinstance(intent, Pick) and intent.quick and intent.choice not in _ACTIONS

    def add_status(self, status: Status) -> Status:
        """Add the colours that people will play."""
        table, plan = self.table, self.plan
        people = [
            each for each in plan.game.start(plan.options).players if each not in plan.computers
        ]
        known = {
            c: child.name for c, child in table.runner.roster.seated(self._game, people).items()
        }
        seats = (
            Seat(self._game, each, plan.game.player_name(each), known.get(each)) for each in people
        )
        return replace(status, seats=tuple(seats))

    def _remember(self, picks: dict[str, str]) -> None:
        self.table.save_preferences(self.table.preferences.current.with_picks(self._game, picks))

    @property
    def _asks_where(self) -> bool:
        answered = "score-only" in self.table.preferences.current.picks.get(self._game, {})
        return {"score", "dealt"} <= set(self.plan.game.ways) and not (answered or self._grown_ups)

    def _where_to_play(self, page: View) -> View:
        """Ask the first game's one question."""
        assert page.prompt
        answers = (
            replace(entry("own-board", say("On your own board"), "own_board"), arrow="left"),
            replace(entry("in-the-box", say("In the box"), "in_the_box"), arrow="right"),
        )
        *others, more = page.prompt.options
        options = (
            *answers,
            *(replace(each, hidden=True) for each in others),
            replace(more, arrow="down"),
        )
        prompt = Prompt("menu", options, self.cursor or "own-board", arrows_answer=not self.cursor)
        words = _first_question(self.table)
        return replace(page, picture=Sprite("board_or_box"), news=words, prompt=prompt)

    def _plan_and_knobs(self) -> tuple[Plan, list[tuple[Knob, Setting]]]:
        table, source = self.table, self.table.move_source
        pick = Picker(table.preferences.current.picks.get(self._game))
        plan = make_plan(
            table.runner.games[self._game], pick, sensors=bool(source and source.fitted)
        )
        return plan, [(knob, setting) for knob, setting in pick.asked if len(knob.settings) > 1]


class EarlierPage(Page):
    """The games that can be reopened. Each shows its number of moves, in orange if abandoned."""

    def __init__(self, table: Table, game: str, opened_from: Mode) -> None:
        super().__init__(table)
        self._game, self._opened_from = game, opened_from

    def view(self) -> View:
        games = _resumable(self.table, self._game)[1]
        entries = list(map(_earlier_game, games)) or [entry("none", say("No game"), "nothing")]
        return menu_view(_EARLIER_GAMES, entries, self.cursor)

    def choose(self, name: str) -> None:
        if name == "none":
            self.back()
        else:
            _reopen(self, int(name.removeprefix("game-")))

    def back(self) -> None:
        self.table.switch(self._opened_from)


def _reopen(page: Page, key: int) -> None:
    if (beats := page.table.runner.reopen(key)) is not None:
        modes.play_another_game(page.table, beats)
    else:  # The file has failed since the page was drawn.
        page.redraw()
        page.table.playback.refuse("not-a-choice")


def _first_question(table: Table) -> Message:
    """Ask where to play. It names colours if it can: a child may not know left from right."""
    if table.runner.controls == "phone" or table.runner.one_button:
        return say("On your own board, or in the box?")
    if table.runner.controls == "buttons":
        return say("Playing on your own board? Press blue. In the box? Press green.")
    if not table.settings.current.wiring().monochrome:
        return say("Playing on your own board? Go left, to blue. In the box? Go right, to green.")
    return say("Playing on your own board? Go left. In the box? Go right.")


def _resumable(table: Table, game: str) -> tuple[ResumableGame | None, list[ResumableGame]]:
    """Return the last unfinished game, preferring one with moves, and the others with moves."""
    games = table.store.resumable(game)
    unfinished = [each for each in games if not each.abandoned]
    last = next((each for each in unfinished if each.moves), next(iter(unfinished), None))
    return last, [each for each in games if each is not last and each.moves]


def _earlier_game(game: ResumableGame) -> Option:
    label = say("moves: {count}", count=game.moves)
    if started := local_time(game.started):
        label = say("{day}, moves: {count}", day=f"{started:%d/%m %H:%M}", count=game.moves)
    if game.abandoned:
        label = say("{game}, abandoned", game=label)
    picture = Number(game.moves, colour("orange" if game.abandoned else "cyan"))
    return entry(f"game-{game.key}", label, picture)
