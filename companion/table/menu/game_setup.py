"""The options of a game that is about to start, which its pages and questions share."""

from collections.abc import Mapping

from companion.engine.knobs import Knob, Picker, Setting
from companion.engine.plan import PERSON, Plan, make_plan
from companion.engine.ways import WAY_KNOBS, Way, picks_for, way_of, ways_of, with_computers
from companion.table import modes, notices
from companion.table.table import Mode, Table
from companion.view.model import Beat
from companion.words.message import Message, listed, say


class GameSetup:
    """Reads and changes a game's remembered options, during one visit to its page."""

    def __init__(self, table: Table, name: str) -> None:
        self._table, self._name = table, name
        self._chosen: dict[str, Setting] = {}
        """The settings that were chosen in this visit, by knob, unless they are the default."""
        self._cached: tuple[object, Plan, list[tuple[Knob, Setting]]] | None = None

    @property
    def picks(self) -> Mapping[str, str]:
        """The name of each knob's remembered setting."""
        return self._table.preferences.current.picks.get(self._name, {})

    @property
    def plan(self) -> Plan:
        """The game that would start now."""
        return self._current()[0]

    @property
    def way(self) -> Way:
        """The way in which it would be played."""
        return way_of((plan := self.plan).pieces, plan.computers)

    @property
    def ways(self) -> list[Way]:
        """The game's ways of playing that fit the box's lights."""
        game = self.plan.game
        plans = {way: self.plan_with(picks_for(way, game, self.picks)) for way in ways_of(game)}
        return [way for way, plan in plans.items() if self._table.runner.fits(game, plan.options)]

    @property
    def knobs(self) -> list[tuple[Knob, Setting]]:
        """Each knob that applies to this way and offers a choice, with its setting."""
        return [(knob, setting) for knob, setting in self._current()[1] if len(knob.settings) > 1]

    @property
    def people(self) -> list[str]:
        """The colours that children will play."""
        plan = self.plan
        return [c for c in plan.game.start(plan.options).players if c not in plan.computers]

    def plan_with(self, picks: Mapping[str, str]) -> Plan:
        """Return the game that would start with other picks."""
        return self._plan(Picker(picks))

    def picks_with(self, knob: Knob, setting: str) -> dict[str, str]:
        """Return the picks with one changed. If that changes the players, the computers stay."""
        before, picks = self.plan, {**self.picks, knob.key: setting}
        after = self.plan_with(picks)
        seats, new_seats = (plan.game.start(plan.options).players for plan in (before, after))
        if seats == new_seats or before.pieces != after.pieces:
            return picks
        levels = [before.computers.get(player, PERSON) for player in seats]
        if len(seats) == len(new_seats):
            return picks | dict(zip(new_seats, levels, strict=True))
        return with_computers(before.game, picks, list(before.computers.values()))

    def remember(self, picks: Mapping[str, str]) -> None:
        """Save new picks."""
        self._table.save_preferences(self._table.preferences.current.with_picks(self._name, picks))

    def set(self, knob: Knob, setting: Setting) -> None:
        """Give a knob a setting."""
        self.remember(self.picks_with(knob, setting.name))
        self._chosen.pop(knob.name, None)
        if setting != knob.settings[0] and knob.name not in WAY_KNOBS:
            self._chosen[knob.name] = setting

    def set_way(self, way: Way) -> None:
        """Change the way of playing."""
        self._switch(picks_for(way, self.plan.game, self.picks))

    def set_following(self, *, every_move: bool) -> None:
        """On the family's own board, follow every move, or else keep only the score."""
        self._switch({"score-only": "off" if every_move else "on", "pieces": "real"})

    def _switch(self, picks: Mapping[str, str]) -> None:
        """Take the picks of another way. The options that were just chosen follow, if they can.

        So does an earlier choice, unless the new way remembers one of its own.
        """
        game, way = self.plan.game, self.way
        before = {knob.name: (knob, setting) for knob, setting in self.knobs}
        self.remember(picks)
        for knob, _ in self.knobs:
            chosen = self._chosen.get(knob.name)
            earlier, shown = before.get(knob.name, (knob, None))
            if earlier.key != knob.key and (self.way == way or knob.key not in self.picks):
                chosen = chosen or (shown if shown != earlier.settings[0] else None)
            is_offered = chosen and any(each.name == chosen.name for each in knob.settings)
            if chosen and is_offered and chosen.any_way and knob.name not in game.colours:
                self.remember({knob.key: chosen.name})

    def left_out(self) -> Message | None:
        """Return a sentence that names the options chosen in this visit that no longer apply."""
        now = {knob.name: setting.name for knob, setting in self.knobs}
        lost = [each.label for knob, each in self._chosen.items() if now.get(knob) != each.name]
        return say("Not in this game: {options}", options=listed(lost)) if lost else None

    def start(self, page: Mode, *, laid_out: bool = False) -> None:
        """Begin the game, or else refuse and return to `page`. See `modes.begin`."""
        table, plan = self._table, self.plan
        if not table.runner.fits(plan.game, plan.options):
            table.playback.refuse("too-small")
            modes.play(table, [notices.too_small(plan.game.matrix_needed(plan.options))], page)
        else:
            modes.begin(table, plan, laid_out=laid_out, first=self._notices())

    def _notices(self) -> list[Beat]:
        words = self.left_out()
        return [notices.notice("question", "orange", words, 3.0, "nothing")] if words else []

    def _current(self) -> tuple[Plan, list[tuple[Knob, Setting]]]:
        """Return the plan and its knobs. A page asks often, so they are kept until a change."""
        inputs = (self._table.runner.games[self._name], self.picks)
        if not self._cached or self._cached[0] != inputs:
            self._cached = inputs, self._plan(pick := Picker(self.picks)), pick.asked
        return self._cached[1:]

    def _plan(self, pick: Picker) -> Plan:
        game, source = self._table.runner.games[self._name], self._table.move_source
        return make_plan(game, pick, sensors=bool(source and source.fitted))
