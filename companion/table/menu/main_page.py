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
from companion.engine.position import JOIN, Fix
from companion.engine.scenes import PACES
from companion.saves.roster import SeatChild
from companion.table import modes, notices
from companion.table.guards import QUICK_UNDO, Press
from companion.table.inputs import Back, Intent
from companion.table.menu.correction_page import TITLE as PUT_IT_RIGHT
from companion.table.menu.correction_page import open_corrections
from companion.table.menu.game_page import GamePage
from companion.table.menu.game_setup import GameSetup
from companion.table.menu.page import GROWN_UPS, LANGUAGES, Page, entry, menu_view, next_of, split
from companion.table.menu.phone_pages import NO_NETWORK, connect_a_phone
from companion.table.menu.phone_pages import TITLE as CONNECT_A_PHONE
from companion.table.menu.questions import WhoPage
from companion.table.preferences import DIMMER_STEPS, VOICE_STEPS
from companion.table.session import Session
from companion.table.table import Table
from companion.view.model import Beat, Option, View
from companion.words.message import Message, say, verbatim

_LIGHTS = (say("Lights: bright"), say("Lights: softer"), say("Lights: dim"))
_PACES = {"slow": say("Pace: slow"), "normal": say("Pace: normal"), "quick": say("Pace: quick")}


def open_table(table: Table, first_page: Page | None = None) -> None:
    """Say hello, and show `first_page`, or else the unfinished game, or else the menu."""
    runner, resumed = table.runner, table.runner.resume()
    hello = [notices.HELLO, *([notices.VOLATILE_STORAGE] if table.volatile_storage else [])]
    if not (runner.session or first_page or runner.has_a_matrix):  # A ring alone is a spinner.
        spinner = next(name for name, game in runner.games.items() if not game.has_players)
        resumed = runner.begin(GameSetup(table, spinner).plan)
    if first_page or resumed is None:
        modes.play(table, hello, first_page or MainPage(table))
    else:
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
        for_children = {"carry-on", "again", JOIN, *self.table.runner.games, *self._answers()}
        # With score only, the box cannot see the table, and may be wrong.
        if session and session.scene_options.score_only:
            for_children.add("undo" if self._is_over else "fix")
            cursor = cursor or (None if self._is_over else "fix")
        entries = split(self._entries(), for_children, grown_ups=self._grown_ups)
        warning = self.table.playback.moment.status.warning
        tips = (self.table.runner.how_to_browse,)
        return menu_view(self._headline or warning or title, entries, cursor, tips=tips)

    def choose(self, name: str) -> None:  # noqa: C901  (One flat case for each entry.)
        table, runner, self._headline = self.table, self.table.runner, None
        match name:
            case _ if name in runner.games:
                self._open_game(name)
            case _ if name == GROWN_UPS:
                self._grown_ups, self.cursor = True, None
            case _ if name in self._answers():
                modes.play(table, runner.answer(name))
            case "carry-on" if runner.set_aside:
                modes.play_another_game(table, runner.take_up_again())
            case "join":
                self._join()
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
            yield from self._first_entries(session)
        for game in self.table.runner.games.values():
            yield entry(game.name, game.title, game.picture)
        if session:
            yield from self._game_entries(session)
        yield from self._settings_entries()
        if session and session.game.has_players and not self._is_over:
            if can_hint(session.game, session.match.setup.options):
                hints = HINTS.settings[session.saved.hints]
                yield entry("hints", hints.label, hints.picture)
            yield entry("abandon", say("Abandon"), "abandon", hold=True)
        if self.table.can_switch_off:
            yield entry("off", say("Switch off"), "off", hold=True)

    def _first_entries(self, session: Session) -> Iterator[Option]:
        if self._is_over:
            # Its one press also says that the real pieces are ready.
            set_up = say("Set the game up, then play again")
            yield entry("again", set_up if session.real_pieces else say("Play again"), "again")
        else:
            yield entry("carry-on", say("Carry on"), "play")
        yield from self._answers().values()
        if session.real_pieces:
            yield entry("fix", PUT_IT_RIGHT, "fix")

    def _game_entries(self, session: Session) -> Iterator[Option]:
        if session.game.has_players and session.match.can_undo:
            yield entry("undo", say("Undo"), "undo", hold=session.undo_is_a_peek)
        if self._newcomer:
            yield entry(JOIN, say("One more player"), "join")
        yield entry("repeat", say("Say it again"), "repeat")

    def _answers(self) -> dict[str, Option]:
        """Return the game's answers that need an arrow, if the box has only the big button."""
        runner = self.table.runner
        if not (runner.one_button and runner.session) or runner.unshown:
            return {}
        prompt = runner.session.prompt_view().prompt
        options = prompt.options if prompt and prompt.style == "spin" else ()
        return {each.name: replace(each, arrow=None) for each in options if each.arrow}

    @property
    def _newcomer(self) -> str | None:
        """The colour with which a child could join the game on the real board."""
        session = self.table.runner.session
        if not (session and session.real_pieces) or session.match.outcome:
            return None
        return session.game.newcomer(session.match.position)

    def _join(self) -> None:
        table, session, player = self.table, self.table.runner.session, self._newcomer
        assert session
        assert player

        def join(seat: SeatChild | None = None) -> None:
            if seat:
                table.change_roster(seat)
            modes.correct(table, (str(Fix(JOIN, None, player)),))

        if table.runner.roster.children:
            taken = [child.id for child in session.children.values()]
            table.switch(WhoPage(table, session.game, player, taken, join, self))
        else:
            join()

    def _settings_entries(self) -> Iterator[Option]:
        preferences, settings = self.table.preferences.current, self.table.settings
        yield entry("dim", _LIGHTS[DIMMER_STEPS.index(preferences.level)], "dim")
        if preferences.muted:
            yield entry("mute", say("Sound: off"), "muted")
        else:
            yield entry("mute", say("Sound: on"), "sound")
        yield entry("pace", _PACES[preferences.pace], preferences.pace)
        percent = round(100 * preferences.voice)
        yield entry("volume", say("Voice: {percent}%", percent=percent), "volume")
        if settings.path:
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
                table.save_preferences(replace(now, voice=next_of(VOICE_STEPS, now.voice)))
            case "language":
                language = next_of(tuple(LANGUAGES), table.settings.translate.language)
                self.change_settings({"language": language})

    def _open_game(self, name: str) -> None:
        table, game = self.table, self.table.runner.games[name]
        if not table.runner.fits(game):
            table.playback.refuse("too-small")
            self._explain(notices.too_small(game.smallest_matrix))
        elif (page := GamePage(table, name, self)).setup.knobs:
            self._grown_ups = False
            table.switch(page)
        else:
            page.setup.start(self)

    def _explain(self, notice: Beat) -> None:
        """Show a notice, and keep its words as the page's headline."""
        self._headline = notice.view.news
        modes.play(self.table, [notice], self)
