"""A game's page, where its options are chosen before it starts, and its earlier games."""

from contextlib import suppress
from datetime import datetime

from companion.engine.knobs import Knob, Picker, Setting
from companion.engine.plan import Plan, make_plan
from companion.saves.saved_game import Waiting
from companion.table.menu.page import (
    Begin,
    Command,
    MenuContext,
    Page,
    Prefer,
    Reopen,
    ShowMainPage,
    Teach,
    entry,
    row,
)
from companion.view.digits import Number
from companion.view.model import Option, View
from companion.view.sprite import colour
from companion.words.message import say

_EARLIER_GAMES = say("Earlier games")


class SetupPage(Page, frozen=True, kw_only=True):
    """*New game*, the game's options, its earlier games and its lesson."""

    game: str

    def has_a_choice(self, context: MenuContext) -> bool:
        """Return whether the game has any option. One that has none starts at once."""
        return bool(self._plan(context)[1])

    def view(self, context: MenuContext) -> View:
        game, (last, earlier) = context.games[self.game], _waiting(self.game, context)
        entries = [entry("start", say("New game"), "play")]
        if last:
            entries.append(entry("reopen", say("Unfinished game"), "reopen"))
        for knob, setting in self._plan(context)[1]:
            entries.append(entry(knob.name, setting.label, setting.picture))
        if earlier:
            entries.append(entry("earlier", _EARLIER_GAMES, "earlier"))
        if game.has_a_lesson:
            entries.append(entry("lesson", say("How to play"), "lesson"))
        return row(game.title, entries, self.cursor)

    def choose(self, name: str, context: MenuContext) -> Command:
        (plan, knobs), here = self._plan(context), SetupPage(game=self.game, cursor=name)
        match name:
            case "start":
                return Begin(plan)
            case "lesson":
                return Teach(plan, SetupPage(game=self.game))
            case "earlier":
                return EarlierPage(game=self.game)
            case "reopen" if last := _waiting(self.game, context)[0]:
                return Reopen(last.key)
        turned = {knob.key: knob.following(now).name for knob, now in knobs if knob.name == name}
        return Prefer(context.preferences.with_picks(self.game, turned), here)

    def back(self, context: MenuContext) -> Command:
        return ShowMainPage(self.game)

    def _plan(self, context: MenuContext) -> tuple[Plan, list[tuple[Knob, Setting]]]:
        pick = Picker(context.preferences.picks.get(self.game))
        plan = make_plan(context.games[self.game], pick, has_a_tray=context.has_a_tray)
        return plan, [(knob, setting) for knob, setting in pick.asked if len(knob.settings) > 1]


class EarlierPage(Page, frozen=True, kw_only=True):
    """The games that can be reopened. Each shows its number of moves, in orange if abandoned."""

    game: str

    def view(self, context: MenuContext) -> View:
        games = _waiting(self.game, context)[1]
        entries = list(map(_earlier_game, games)) or [entry("none", say("No game"), "nothing")]
        return row(_EARLIER_GAMES, entries, self.cursor)

    def choose(self, name: str, context: MenuContext) -> Command:
        if name == "none":
            return self.back(context)
        return Reopen(int(name.removeprefix("game-")))

    def back(self, context: MenuContext) -> Command:
        return SetupPage(game=self.game, cursor="earlier")


def _waiting(game: str, context: MenuContext) -> tuple[Waiting | None, list[Waiting]]:
    """Return the last unfinished game, and the others. One with no move hides no real one."""
    games = context.waiting(game)
    unfinished = [each for each in games if not each.abandoned]
    last = next((each for each in unfinished if each.moves), next(iter(unfinished), None))
    return last, [each for each in games if each is not last and each.moves]


def _earlier_game(game: Waiting) -> Option:
    day = ""
    with suppress(ValueError):
        day = f"{datetime.fromisoformat(game.started).astimezone():%d/%m}"
    label = say("{day}, moves: {count}", day=day, count=game.moves)
    if game.abandoned:
        label = say("{game}, abandoned", game=label)
    picture = Number(game.moves, colour("orange" if game.abandoned else "cyan"))
    return entry(f"game-{game.key}", label, picture)
