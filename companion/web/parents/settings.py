"""What parents can change from a phone: the settings and the speaker."""

from collections.abc import Callable

from msgspec import Struct

from companion.engine.scenes import Pace
from companion.table.controller import Input
from companion.table.inputs import SetPace
from companion.view.moment import Status
from companion.web.parents.context import WebContext
from companion.words.message import Message
from companion.words.names import LONGEST_NAME
from hardware import power


class SettingsPatch(Struct, forbid_unknown_fields=True):
    """The settings to change. Others stay as they are, and the schema checks the values."""

    names: dict[str, str] = {}
    """By colour. A blank name gives the colour back."""
    language: str | None = None
    volume: float | None = None
    brightness: float | None = None
    pace: Pace | None = None
    speaker: str | None = None
    """Blank lets the box choose."""


class SettingsForm:
    """Reads and changes one value at a time, so that two phones never undo each other's work."""

    def __init__(
        self, context: WebContext, status: Callable[[], Status], submit: Callable[[Input], None]
    ) -> None:
        self._context, self._status, self._submit = context, status, submit

    def describe(self) -> object:
        """Return the values, and their limits."""
        settings, translate = self._context.settings.current, self._context.settings.translate
        output = self._context.speaker
        return {
            "names": [
                {"player": each, "label": translate(label), "name": settings.names.get(each, "")}
                for each, label in self._colours().items()
            ],
            "language": translate.language,
            "volume": settings.sound.volume,
            "brightness": settings.lights.brightness,
            "brightest": power.useful_brightness(settings.wiring()),
            "longest_name": LONGEST_NAME,
            "pace": self._status().pace,
            "speaker": settings.sound.speaker or "",
            "speakers": output and {each.card: each.description for each in output.cards()},
        }

    def change(self, patch: SettingsPatch) -> None:
        """Save and apply the patch. Raises UserError."""
        given = {
            "language": patch.language,
            "sound.volume": patch.volume,
            "lights.brightness": patch.brightness,
            "sound.speaker": patch.speaker,
        }
        for player in sorted(self._colours().keys() & patch.names):
            given[f"names.{player}"] = patch.names[player].strip()
        changes = {key: None if new == "" else new for key, new in given.items() if new is not None}
        if changes:
            self._context.change_settings(changes)
        if patch.pace:
            self._submit(SetPace(patch.pace))

    def test_speaker(self) -> None:
        """Play a tune and a sentence. Raises UserError if there is no speaker."""
        self._context.require_speaker().play_test()

    def _colours(self) -> dict[str, Message]:
        games = self._context.store.games.values()
        return {player: name for game in games for player, name in game.colours.items()}
