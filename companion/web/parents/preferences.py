"""The settings that parents can change from a phone."""

from collections.abc import Callable

from msgspec import Struct

from companion.config.schema import LONGEST_NAME
from companion.engine.scenes import Pace
from companion.table.inputs import Input, SetPace
from companion.web.feed import Feed
from companion.web.parents.home import WebContext
from companion.words.message import Message
from companion.words.translator import Translator
from hardware import power


class Wishes(Struct, forbid_unknown_fields=True):
    """What is left out stays as it is. The settings' own reader judges the values."""

    names: dict[str, str] = {}
    """By colour. A blank name gives the colour back."""
    language: str | None = None
    volume: float | None = None
    brightness: float | None = None
    pace: Pace | None = None


class Preferences:
    def __init__(
        self, home: WebContext, feed: Feed, submit: Callable[[Input], None], translate: Translator
    ) -> None:
        self._home = home
        self._feed = feed
        self._submit = submit
        self._translate = translate

    def describe(self) -> object:
        settings, moment = self._home.settings.current, self._feed.moment
        names = [
            {
                "player": player,
                "label": self._translate(label),
                "name": settings.names.get(player, ""),
            }
            for player, label in self._players().items()
        ]
        return {
            "names": names,
            "language": self._translate.language,
            "volume": settings.sound.volume,
            "brightness": settings.lights.brightness,
            "brightest": power.useful_brightness(settings.wiring()),
            "longest_name": LONGEST_NAME,
            "pace": moment and moment.status.pace,
        }

    def change(self, wishes: Wishes) -> None:
        given = {
            "language": wishes.language,
            "sound.volume": wishes.volume,
            "lights.brightness": wishes.brightness,
        }
        changes = {key: value for key, value in given.items() if value is not None}
        players = self._players().keys() & wishes.names
        names = {
            f"names.{player}": wishes.names[player].strip() or None for player in sorted(players)
        }
        if changes or names:
            self._home.change_settings(changes | names)
        if wishes.pace:
            self._submit(SetPace(wishes.pace))

    def _players(self) -> dict[str, Message]:
        games = self._home.store.games.values()
        return {player: name for game in games for player, name in game.colours.items()}
