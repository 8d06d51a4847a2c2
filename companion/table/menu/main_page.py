"""The menu's first page, with a child's row and a grown-ups' row.

To add an entry, list it in `_entries`, and carry it out in `choose`. It is in the grown-ups' row
unless `for_children` names it. Draw its picture in view/pictures.toml, and run `make words` to
translate its label.
"""

import math
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from companion.engine.plan import HINTS, can_hint
from companion.engine.scenes import PACES
from companion.table import modes, notices
from companion.table.guards import QUICK_UNDO, Press
from companion.table.inputs import Back, Intent
from companion.table.menu.correction_page import TITLE as PUT_IT_RIGHT
from companion.table.menu.correction_page import open_corrections
from companion.table.menu.page import GROWN_UPS, LANGUAGES, Page, entry, menu_view, next_of, split
from companion.table.menu.phone_pages import NO_NETWORK, connect_a_phone
from companion.table.menu.phone_pages import TITLE as CONNECT_A_PHONE
from companion.table.menu.setup_page import SetupPage
from companion.table.preferences import DIMMER_STEPS
from companion.table.session import Session
from companion.table.table import Table
from companion.view.model import Beat, Option, View
from companion.words.message import Message, say, verbatim

_LIGHTS = (say("Lights: bright"), say("Lights: softer"), say("Lights: dim"))
_PACES = {"slow": say("Pace: slow"), "normal": say("Pace: normal"), "quick": say("Pace: quick")}
_VOLUMES = (1.0, 0.6, 0.3)


def open_table(table: Table, first_page: Page | None = None) -> None:
    """Say hello, and show `first_page`, or else the unfinished game, or else the menu."""
    resumed, games = table.runner.resume(), list(table.runner.games)
    hello = [notices.HELLO, *([notices.VOLATILE_STORAGE] if table.volatile_storage else [])]
    if first_page or (resumed is None and len(games) > 1):
        modes.play(table, hello, first_page or MainPage(table))
    else:
        if resumed is None:
            resumed = table.runner.begin(SetupPage(table, games[0], MainPage(table)).plan)
        modes.play(table, chain(hello, resumed))


class MainPage(Page):
    """The game in play, the other games, and the box's own settings."""

    screen = "main-menu"

    def __init__(self, table: Table, headline: Message | None = None) -> None:
        super().__init__(table)
        self._headline = headline
        self._grown_ups = False
        """The grown-ups' row is open, in place of the child's."""
        self._undo_until = -math.inf
        """Until then, a second press of the menu button undoes the last report."""

    def view(self) -> View:
        title = say("For grown-ups") if self._grown_ups else say("Menu")
        session, cursor = self.table.runner.session, self.cursor
        for_children = {"carry-on", "again", *self.table.runner.games}
        # With score only, the box cannot see the table, and may be wrong.
        if session and session.scene_options.score_only:
            for_children.add("undo" if self._is_over else "fix")
            cursor = cursor or (None if self._is_over else "fix")
        entries = split(self._entries(), for_children, grown_ups=self._grown_ups)
        warning = self.table.playback.moment.status.warning
        return menu_view(self._headline or warning or title, entries, cursor)

    def choose(self, name: str) -> None:  # noqa: C901  (One flat case for each entry.)
        table, runner, self._headline = self.table, self.table.runner, None
        match name:
            case _ if name in runner.games:
                self._open_game(name)
            case _ if name == GROWN_UPS:
                self._grown_ups, self.cursor = True, None
            case "carry-on":
                self.carry_on()
            case "again":
                modes.play_another_game(table, runner.play_again())
            case "undo":
                modes.undo(table)
            case "fix":
                open_corrections(table)
            case "repeat":
                table.speech.explain_again()
                modes.play(table, runner.repeat())
            case "hints":
                runner.toggle_hints()
            case "abandon":
                table.playback.forget_news()
                modes.play(table, runner.abandon())
            case "phone" if (phone := table.phone_access()) and (phone.address or phone.wifi):
                connect_a_phone(table, phone, self)
            case "phone":
                table.playback.refuse("no-way")
                self._explain(NO_NETWORK)
            case "off":
                table.switch(modes.SwitchingOff(table))
            case _:
                self._next_setting(name)

    def back(self) -> None:
        if self._grown_ups:
            self._grown_ups, self.cursor = False, GROWN_UPS
        elif self.table.runner.session:
            self.carry_on()
        else:
            self.table.playback.refuse("no-way")

    def on_opened_by(self, press: Press) -> None:
        if press.button == "back" and self.table.runner.can_correct and self.table.runner.can_undo:
            self._undo_until = press.at + QUICK_UNDO

    def would_undo(self, press: Press) -> bool:
        """Return whether this is the second of two quick presses of the menu button."""
        return press.button == "back" and press.at < self._undo_until

    def is_repeatable(self, intent: Intent, press: Press) -> bool:
        return isinstance(intent, Back) and self.would_undo(press)

    def on_intent(self, intent: Intent, press: Press) -> None:
        if self.is_repeatable(intent, press):
            modes.undo(self.table)
        else:
            self._undo_until = -math.inf
            super().on_intent(intent, press)

    @property
    def _is_over(self) -> bool:
        """Whether the game has ended. A move that has not been shown must not give that away."""
        runner = self.table.runner
        return bool(runner.session and runner.session.match.outcome) and not runner.unshown

    def _entries(self) -> Iterator[Option]:
        """Yield the entries of both rows. A row wraps, so switching off is one step to the left."""
        session = self.table.runner.session
        if session:
            yield from self._game_entries(session)
        for game in self.table.runner.games.values():
            yield entry(game.name, game.title, game.picture)
        yield from self._settings_entries()
        if session and session.game.has_players and not self._is_over:
            if can_hint(session.game, session.match.setup.options):
                hints = HINTS.settings[session.saved.hints]
                yield entry("hints", hints.label, hints.picture)
            yield entry("abandon", say("Abandon"), "abandon", hold=True)
        if self.table.can_switch_off:
            yield entry("off", say("Switch off"), "off", hold=True)

    def _game_entries(self, session: Session) -> Iterator[Option]:
        if self._is_over:
            yield entry("again", say("Play again"), "again")
        else:
            yield entry("carry-on", say("Carry on"), "play")
        if session.game.has_players and session.match.can_undo:
            yield entry("undo", say("Undo"), "undo", hold=session.undo_is_a_peek)
        if session.real_pieces:
            yield entry("fix", PUT_IT_RIGHT, "fix")
        yield entry("repeat", say("Say it again"), "repeat")

    def _settings_entries(self) -> Iterator[Option]:
        preferences, settings = self.table.preferences.current, self.table.settings
        yield entry("dim", _LIGHTS[DIMMER_STEPS.index(preferences.level)], "dim")
        if preferences.muted:
            yield entry("mute", say("Sound: off"), "muted")
        else:
            yield entry("mute", say("Sound: on"), "sound")
        yield entry("pace", _PACES[preferences.pace], preferences.pace)
        if settings.path:
            percent = round(100 * settings.current.sound.volume)
            yield entry("volume", say("Voice: {percent}%", percent=percent), "volume")
            name, flag = LANGUAGES[settings.translate.language]
            yield entry("language", verbatim(name), flag)
        if self.table.phone_access():
            yield entry("phone", CONNECT_A_PHONE, "phone")

    def _next_setting(self, name: str) -> None:
        table, now = self.table, self.table.preferences.current
        match name:
            case "dim":
                table.save_preferences(replace(now, level=next_of(DIMMER_STEPS, now.level)))
            case "mute":
                table.save_preferences(replace(now, muted=not now.muted))
            case "pace":
                table.save_preferences(replace(now, pace=next_of(PACES, now.pace)))
            case "volume":
                softer = (each for each in _VOLUMES if each < table.settings.current.sound.volume)
                self.change_settings({"sound.volume": next(softer, max(_VOLUMES))})
            case "language":
                language = next_of(tuple(LANGUAGES), table.settings.translate.language)
                self.change_settings({"language": language})

    def _open_game(self, name: str) -> None:
        table, game = self.table, self.table.runner.games[name]
        if not table.runner.fits(game):
            table.playback.refuse("too-small")
            self._explain(notices.too_small(game.smallest_matrix))
        elif (page := SetupPage(table, name, self)).has_a_choice:
            self._grown_ups = False
            table.switch(page)
        else:
            modes.begin(table, page.plan)

    def _explain(self, notice: Beat) -> None:
        """Show a notice, and keep its words as the page's headline."""
        self._headline = notice.view.news
        modes.play(self.table, [notice], self)
