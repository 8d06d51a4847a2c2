"""The page on which the menu opens."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from companion.engine.plan import HINTS, Plan, can_hint
from companion.engine.scenes import PACES
from companion.table import notices
from companion.table.menu import commands
from companion.table.menu.commands import Command
from companion.table.menu.correction_page import TITLE as PUT_IT_RIGHT
from companion.table.menu.correction_page import CorrectionPage
from companion.table.menu.page import Page, Situation, entry, row
from companion.table.menu.phone_pages import TITLE as CONNECT_A_PHONE
from companion.table.menu.phone_pages import PhonePage
from companion.table.menu.setup_page import SetupPage
from companion.table.preferences import LEVELS
from companion.table.session import Session
from companion.view.model import Option, View
from companion.words.message import Message, say, verbatim

ValueT = TypeVar("ValueT")

_LIGHTS = (say("Lights: bright"), say("Lights: softer"), say("Lights: dim"))
_PACES = {"slow": say("Pace: slow"), "normal": say("Pace: normal"), "quick": say("Pace: quick")}
_VOLUMES = (1.0, 0.6, 0.3)
_LANGUAGES = {"en": ("English", "english"), "fr": ("Français", "french")}


class FirstPage(Page, frozen=True, kw_only=True):
    headline: Message | None = None

    def view(self, situation: Situation) -> View:
        title = self.headline or situation.status.warning or say("Menu")
        session, cursor = situation.session, self.cursor
        if session and session.shown.score_only and not _is_over(session, situation):
            cursor = cursor or "fix"  # Beside the boxed game, that is what the menu is opened for.
        return row(title, list(_entries(situation)), cursor)

    def choose(self, name: str, situation: Situation) -> Command:
        if name in situation.games:
            return _enter(name, situation)
        match name:
            case "carry-on" | "repeat" | "undo" | "abandon" | "hints":
                return commands.InTheGame(name)
            case "again" if session := situation.session:
                return commands.Begin(_the_same_again(session))
            case "fix":
                return commands.Show(CorrectionPage())
            case "phone" if address := situation.household.address:
                return commands.Show(PhonePage(address=address()))
            case "off":
                return commands.SwitchOff()
        return _turn(name, situation)

    def back(self, situation: Situation) -> Command:
        return commands.InTheGame("carry-on") if situation.session else commands.Refuse("no-way")


def _entries(situation: Situation) -> Iterator[Option]:
    """What is most wanted comes first. The row wraps, so switching off is one step to the left."""
    session = situation.session
    if session:
        yield from _about_this_game(session, situation)
    for game in situation.games.values():
        yield entry(game.name, game.title, game.picture)
    yield from _about_the_box(situation)
    if session and session.game.has_players and not _is_over(session, situation):
        if can_hint(session.game, session.match.setup.options):
            hints = HINTS.settings[session.saved.hints]
            yield entry("hints", hints.label, hints.picture)
        yield entry("abandon", say("Abandon"), "abandon", hold=True)
    if situation.can_switch_off:
        yield entry("off", say("Switch off"), "off", hold=True)


def _about_this_game(session: Session, situation: Situation) -> Iterator[Option]:
    if _is_over(session, situation):
        yield entry("again", say("Play again"), "again")
    else:
        yield entry("carry-on", say("Carry on"), "play")
    if session.game.has_players and session.match.can_undo:
        yield entry("undo", say("Undo"), "undo", hold=session.undo_is_a_peek)
    if session.real_pieces:
        yield entry("fix", PUT_IT_RIGHT, "fix")
    yield entry("repeat", say("Say it again"), "repeat")


def _about_the_box(situation: Situation) -> Iterator[Option]:
    household, status = situation.household, situation.status
    preferences = household.preferences
    yield entry("dim", _LIGHTS[LEVELS.index(preferences.level)], "dim")
    if preferences.muted:
        yield entry("mute", say("Sound: off"), "muted")
    else:
        yield entry("mute", say("Sound: on"), "sound")
    yield entry("pace", _PACES[preferences.pace], preferences.pace)
    if household.adjust:
        percent = round(100 * status.volume)
        yield entry("volume", say("Voice: {percent}%", percent=percent), "volume")
        name, flag = _LANGUAGES[status.language or "en"]
        yield entry("language", verbatim(name), flag)
    if household.address:
        yield entry("phone", CONNECT_A_PHONE, "phone")


def _is_over(session: Session, situation: Situation) -> bool:
    return session.match.outcome is not None and not situation.untold


def _turn(name: str, situation: Situation) -> Command:
    preferences, here = situation.household.preferences, FirstPage(cursor=name)
    match name:
        case "dim":
            return commands.Prefer({"level": _following(LEVELS, preferences.level)}, here)
        case "mute":
            return commands.Prefer({"muted": not preferences.muted}, here)
        case "pace":
            return commands.Prefer({"pace": _following(PACES, preferences.pace)}, here)
        case "volume":
            softer = (each for each in _VOLUMES if each < situation.status.volume)
            return commands.Adjust("sound.volume", next(softer, max(_VOLUMES)), here)
    language = _following(tuple(_LANGUAGES), situation.status.language or "en")
    return commands.Adjust("language", language, here)


def _following(values: Sequence[ValueT], value: ValueT) -> ValueT:
    return values[(values.index(value) + 1) % len(values)]


def _enter(name: str, situation: Situation) -> Command:
    game = situation.games[name]
    if not situation.fits(game):
        notice = notices.too_small(game.smallest_matrix)
        again = FirstPage(cursor=name, headline=notice.view.news)
        return commands.Refuse("too-small", notice, again)
    page = SetupPage(game=name)
    return commands.Show(page) if page.has_a_choice(situation) else page.choose("start", situation)


def _the_same_again(session: Session) -> Plan:
    setup, saved = session.match.setup, session.saved
    plan = Plan(game=session.game, options=setup.options, pieces=setup.pieces, tray=setup.tray)
    return replace(plan, computers=setup.computers, hints=saved.hints, names=saved.names)
