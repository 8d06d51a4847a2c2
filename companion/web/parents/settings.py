"""The settings that parents can change from a phone."""

from collections.abc import Callable

from msgspec import Struct

from companion.config.schema import LONGEST_NAME
from companion.engine.scenes import Pace
from companion.table.inputs import Input, SetPace
from companion.web.feed import Feed
from companion.web.parents.context import WebContext
from companion.words.message import Message
from companion.words.translator import Translator
from hardware import power


class SettingsPatch(Struct, forbid_unknown_fields=True):
    """The settings to change. Others stay as they are, and the schema checks the values."""

    names: dict[str, str] = {}
    """By colour. A blank name gives the colour back."""
    language: str | None = None
    volume: float | None = None
    brightness: float | None = None
    pace: Pace | None = None


class SettingsForm:
    """Reads and changes the settings that the parents' page shows."""

    def __init__(
        self,
        context: WebContext,
        feed: Feed,
        submit: Callable[[Input], None],
        translate: Translator,
    ) -> None:
        self._context = context
        self._feed = feed
        self._submit = submit
        self._translate = translate

    def describe(self) -> object:
        """Return their values and limits."""
        settings, moment = self._context.settings.current, self._feed.moment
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

    def change(self, patch: SettingsPatch) -> None:
        """Save and apply the patch. Raises UserError."""
        given = {
            "language": patch.language,
            "sound.volume": patch.volume,
            "lights.brightness": patch.brightness,
        }
        changes = {key: value for key, value in given.items() if value is not None}
        players = self._players().keys() & patch.names
        names = {
            f"names.{player}": patch.names[player].strip() or None for player in sorted(players)
        }
        if changes or names:
            self._context.change_settings(changes | names)
        if patch.pace:
            self._submit(SetPace(patch.pace))

    def _players(self) -> dict[str, Message]:
        games = self._context.store.games.values()
        return {player: name for game in games for player, name in game.colours.items()}
