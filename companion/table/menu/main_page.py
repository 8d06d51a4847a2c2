"""The menu's first page, with a child's row and a grown-ups' row.

To add an entry, list it in `_entries`, and return a command for it from `choose`. For one that
steps through values, do that in `_next_setting`. A new kind of command goes in page.py, and is
carried out by `Controller._execute`. The entry is in the grown-ups' row unless `for_children`
names it. Draw its picture in view/pictures.toml, and run `make words` to translate its label.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.plan import HINTS, can_hint
from companion.engine.scenes import PACES
from companion.table import notices
from companion.table.menu.correction_page import TITLE as PUT_IT_RIGHT
from companion.table.menu.correction_page import CorrectionPage
from companion.table.menu.page import (
    GROWN_UPS,
    LANGUAGES,
    ChangeSettings,
    Command,
    MenuContext,
    Page,
    Refuse,
    SavePreferences,
    entry,
    menu_view,
    next_of,
    split,
)
from companion.table.menu.phone_pages import NO_NETWORK, PhonePage
from companion.table.menu.phone_pages import TITLE as CONNECT_A_PHONE
from companion.table.menu.setup_page import SetupPage
from companion.table.preferences import LEVELS
from companion.table.session import Session
from companion.view.model import Option, View
from companion.words.message import Message, say, verbatim

_LIGHTS = (say("Lights: bright"), say("Lights: softer"), say("Lights: dim"))
_PACES = {"slow": say("Pace: slow"), "normal": say("Pace: normal"), "quick": say("Pace: quick")}
_VOLUMES = (1.0, 0.6, 0.3)


class MainPage(Page, frozen=True, kw_only=True):
    """The game in play, the other games, and the box's own settings."""

    headline: Message | None = None
    grown_ups: bool = False
    """The grown-ups' row is open, in place of the child's."""

    def view(self, context: MenuContext) -> View:
        title = say("For grown-ups") if self.grown_ups else say("Menu")
        session, cursor = context.session, self.cursor
        for_children = {"carry-on", "again", *context.games}
        # With score only, the box cannot see the table, and may be wrong.
        if session and session.scene_options.score_only:
            over = _is_over(session, context)
            for_children.add("undo" if over else "fix")
            cursor = cursor or (None if over else "fix")
        entries = split(_entries(context), for_children, grown_ups=self.grown_ups)
        return menu_view(self.headline or context.status.warning or title, entries, cursor)

    def choose(self, name: str, context: MenuContext) -> Command:
        here = MainPage(cursor=name, grown_ups=self.grown_ups)
        if name in context.games:
            return _enter(name, context)
        if name == GROWN_UPS:
            return MainPage(grown_ups=True)
        match name:
            case "carry-on" | "again" | "repeat" | "undo" | "abandon" | "hints" | "off":
                return name
            case "fix":
                return CorrectionPage()
            case "phone" if context.phone and (address := context.phone.address):
                return PhonePage(address=address)
            case "phone":
                return Refuse("no-way", NO_NETWORK, replace(here, headline=NO_NETWORK.view.news))
        return _next_setting(name, context, here)

    def back(self, context: MenuContext) -> Command:
        if self.grown_ups:
            return MainPage(cursor=GROWN_UPS)
        return "carry-on" if context.session else Refuse("no-way")


def _entries(context: MenuContext) -> Iterator[Option]:
    """Yield the entries of both rows. A row wraps, so switching off is one step to the left."""
    session = context.session
    if session:
        yield from _game_entries(session, context)
    for game in context.games.values():
        yield entry(game.name, game.title, game.picture)
    yield from _settings_entries(context)
    if session and session.game.has_players and not _is_over(session, context):
        if can_hint(session.game, session.match.setup.options):
            hints = HINTS.settings[session.saved.hints]
            yield entry("hints", hints.label, hints.picture)
        yield entry("abandon", say("Abandon"), "abandon", hold=True)
    if not context.pipe_mode:
        yield entry("off", say("Switch off"), "off", hold=True)


def _game_entries(session: Session, context: MenuContext) -> Iterator[Option]:
    if _is_over(session, context):
        yield entry("again", say("Play again"), "again")
    else:
        yield entry("carry-on", say("Carry on"), "play")
    if session.game.has_players and session.match.can_undo:
        yield entry("undo", say("Undo"), "undo", hold=session.undo_is_a_peek)
    if session.real_pieces:
        yield entry("fix", PUT_IT_RIGHT, "fix")
    yield entry("repeat", say("Say it again"), "repeat")


def _settings_entries(context: MenuContext) -> Iterator[Option]:
    preferences, status = context.preferences, context.status
    yield entry("dim", _LIGHTS[LEVELS.index(preferences.level)], "dim")
    if preferences.muted:
        yield entry("mute", say("Sound: off"), "muted")
    else:
        yield entry("mute", say("Sound: on"), "sound")
    yield entry("pace", _PACES[preferences.pace], preferences.pace)
    if context.settings:
        percent = round(100 * status.volume)
        yield entry("volume", say("Voice: {percent}%", percent=percent), "volume")
        name, flag = LANGUAGES[status.language or "en"]
        yield entry("language", verbatim(name), flag)
    if context.phone:
        yield entry("phone", CONNECT_A_PHONE, "phone")


def _is_over(session: Session, context: MenuContext) -> bool:
    return session.match.outcome is not None and not context.unshown


def _next_setting(name: str, context: MenuContext, here: Page) -> Command:
    preferences = context.preferences
    match name:
        case "dim":
            return SavePreferences(
                replace(preferences, level=next_of(LEVELS, preferences.level)), here
            )
        case "mute":
            return SavePreferences(replace(preferences, muted=not preferences.muted), here)
        case "pace":
            return SavePreferences(
                replace(preferences, pace=next_of(PACES, preferences.pace)), here
            )
        case "volume":
            softer = (each for each in _VOLUMES if each < context.status.volume)
            return ChangeSettings({"sound.volume": next(softer, max(_VOLUMES))}, here)
        case "language":
            language = next_of(tuple(LANGUAGES), context.status.language or "en")
            return ChangeSettings({"language": language}, here)
    return Refuse("not-a-choice")


def _enter(name: str, context: MenuContext) -> Command:
    game = context.games[name]
    if not context.fits(game):
        notice = notices.too_small(game.smallest_matrix)
        again = MainPage(cursor=name, headline=notice.view.news)
        return Refuse("too-small", notice, again)
    page = SetupPage(game=name)
    return page if page.has_a_choice(context) else page.choose("start", context)
