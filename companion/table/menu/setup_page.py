"""A game's page, where its options are chosen before it starts, and its earlier games."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace

from companion.engine.knobs import Knob, Picker, Setting
from companion.engine.plan import Plan, make_plan
from companion.saves.saved_game import ResumableGame
from companion.table.menu.page import (
    GROWN_UPS,
    Begin,
    Command,
    MenuContext,
    Page,
    Reopen,
    SavePreferences,
    ShowMainPage,
    Teach,
    entry,
    menu_view,
    split,
)
from companion.view.digits import Number
from companion.view.model import Option, Prompt, View
from companion.view.moment import Seat
from companion.view.sprite import Sprite, colour
from companion.words.message import Message, say

_ACTIONS = ("start", "reopen", "earlier", "lesson", "own-board", "in-the-box", GROWN_UPS)
_FOR_CHILDREN = ("start", "reopen", "lesson")
"""The number of players is in both rows."""
_EARLIER_GAMES = say("Earlier games")


class SetupPage(Page, frozen=True, kw_only=True):
    """*New game*, the game's options, its earlier games and its lesson."""

    game: str
    grown_ups: bool = False
    """The row of options is open, in place of the child's row."""

    def has_a_choice(self, context: MenuContext) -> bool:
        """Return whether the game has any option. One that has none starts at once."""
        return bool(self._plan(context)[1])

    def view(self, context: MenuContext) -> View:
        game, (last, earlier) = context.games[self.game], _resumable(self.game, context)
        entries = [entry("start", say("New game"), "play")]
        if last:
            entries.append(entry("reopen", say("Unfinished game"), "reopen"))
        for knob, setting in self._plan(context)[1]:
            entries.append(entry(knob.name, setting.label, setting.picture))
        if earlier:
            entries.append(entry("earlier", _EARLIER_GAMES, "earlier"))
        if game.has_a_lesson:
            entries.append(entry("lesson", say("How to play"), "lesson"))
        entries = split(
            entries,
            _FOR_CHILDREN if self.grown_ups else (*_FOR_CHILDREN, "players"),
            grown_ups=self.grown_ups,
        )
        if self._asks_where(context) and not last:
            return self._where_to_play(menu_view(game.title, entries, self.cursor), context)
        return menu_view(game.title, entries, self.cursor)

    def choose(self, name: str, context: MenuContext) -> Command:
        (plan, knobs), here = self._plan(context), replace(self, cursor=name)
        if name == GROWN_UPS:
            return SetupPage(game=self.game, grown_ups=True)
        match name:
            case "own-board" | "in-the-box":
                picks = {"score-only": "on" if name == "own-board" else "off"}
                preferences = context.preferences.with_picks(self.game, picks)
                return Begin(self._plan(replace(context, preferences=preferences))[0], preferences)
            case "start":
                return Begin(plan)
            case "lesson":
                return Teach(plan, SetupPage(game=self.game))
            case "earlier":
                return EarlierPage(game=self.game, grown_ups=self.grown_ups)
            case "reopen" if last := _resumable(self.game, context)[0]:
                return Reopen(last.key)
        turned = {knob.key: knob.following(now).name for knob, now in knobs if knob.name == name}
        return SavePreferences(context.preferences.with_picks(self.game, turned), here)

    def back(self, context: MenuContext) -> Command:
        if self.grown_ups:
            return SetupPage(game=self.game)
        return ShowMainPage(self.game)

    def cycles(self, name: str, view: View) -> bool:
        return name not in _ACTIONS and bool(view.prompt and view.prompt.option(name))

    def seats(self, context: MenuContext, names: Mapping[str, str]) -> tuple[Seat, ...]:
        """Return the colours that people will play. `names` are those of the settings."""
        plan, known = self._plan(context)[0], context.preferences.names_for(self.game, names)
        return tuple(
            Seat(self.game, each, plan.game.player_name(each), known.get(each))
            for each in plan.game.start(plan.options).players
            if each not in plan.computers
        )

    def _asks_where(self, context: MenuContext) -> bool:
        answered = "score-only" in context.preferences.picks.get(self.game, {})
        return {"score", "dealt"} <= set(context.games[self.game].ways) and not (
            answered or self.grown_ups
        )

    def _where_to_play(self, page: View, context: MenuContext) -> View:
        """Ask the first game's one question. A program still finds its cursor on *New game*."""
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
        cursor = self.cursor or ("start" if context.pipe_mode else "own-board")
        words = _first_question(context)
        prompt = Prompt("menu", options, cursor, arrows_answer=not self.cursor, reminder=words)
        return replace(page, picture=Sprite("board_or_box"), news=words, prompt=prompt)

    def _plan(self, context: MenuContext) -> tuple[Plan, list[tuple[Knob, Setting]]]:
        pick = Picker(context.preferences.picks.get(self.game))
        plan = make_plan(context.games[self.game], pick, has_a_tray=context.has_a_tray)
        return plan, [(knob, setting) for knob, setting in pick.asked if len(knob.settings) > 1]


class EarlierPage(Page, frozen=True, kw_only=True):
    """The games that can be reopened. Each shows its number of moves, in orange if abandoned."""

    game: str
    grown_ups: bool = False

    def view(self, context: MenuContext) -> View:
        games = _resumable(self.game, context)[1]
        entries = list(map(_earlier_game, games)) or [entry("none", say("No game"), "nothing")]
        return menu_view(_EARLIER_GAMES, entries, self.cursor)

    def choose(self, name: str, context: MenuContext) -> Command:
        if name == "none":
            return self.back(context)
        return Reopen(int(name.removeprefix("game-")))

    def back(self, context: MenuContext) -> Command:
        return SetupPage(game=self.game, cursor="earlier", grown_ups=self.grown_ups)


def _first_question(context: MenuContext) -> Message:
    """Ask where to play. It names colours if it can: a child may not know left from right."""
    if context.controls == "phone" or context.one_button:
        return say("On your own board, or in the box?")
    if context.controls == "buttons":
        return say("Playing on your own board? Press blue. In the box? Press green.")
    if context.settings and not context.settings.wiring().monochrome:
        return say("Playing on your own board? Go left, to blue. In the box? Go right, to green.")
    return say("Playing on your own board? Go left. In the box? Go right.")


def _resumable(game: str, context: MenuContext) -> tuple[ResumableGame | None, list[ResumableGame]]:
    """Return the last unfinished game, preferring one with moves, and the others with moves."""
    games = context.resumable(game)
    unfinished = [each for each in games if not each.abandoned]
    last = next((each for each in unfinished if each.moves), next(iter(unfinished), None))
    return last, [each for each in games if each is not last and each.moves]


def _earlier_game(game: ResumableGame) -> Option:
    day = ""
    with suppress(ValueError):
        day = f"{datetime.fromisoformat(game.started).astimezone():%d/%m %H:%M}"
    label = say("{day}, moves: {count}", day=day, count=game.moves)
    if game.abandoned:
        label = say("{game}, abandoned", game=label)
    picture = Number(game.moves, colour("orange" if game.abandoned else "cyan"))
    return entry(f"game-{game.key}", label, picture)
