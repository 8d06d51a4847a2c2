"""What parents can change from a phone: the settings, the speaker and the children's names."""

from collections.abc import Callable

from msgspec import Struct

from companion.config.toml.spellings import folded
from companion.engine.scenes import Pace
from companion.errors import UserError
from companion.table.controller import Input
from companion.table.inputs import AddChild, RemoveChild, SetPace
from companion.view.moment import Status
from companion.web import limits
from companion.web.parents.context import WebContext
from companion.words.message import Message, say
from companion.words.names import LONGEST_NAME, name_problem, tidy_name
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
            "children": self._status().children,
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

    def add_child(self, typed: str) -> list[str]:
        """Add a child, and return the list as it will be. Raises UserError."""
        name, children = tidy_name(typed), self._children()
        if fault := name_problem(name):
            raise UserError(fault)
        if same := next((each for each in children if folded(each) == folded(name)), None):
            problem = say(
                "{name} is in the list already. For another child, add an initial.", name=same
            )
            raise UserError(problem)
        if len(children) >= limits.CHILDREN:
            raise UserError(say("The list has room for {count} names.", count=limits.CHILDREN))
        self._submit(AddChild(name))
        return [*children, name]

    def remove_child(self, name: str) -> list[str]:
        """Remove a child, from [names] too, and return the list as it will be."""
        others, names = (
            [each for each in self._children() if each != name],
            self._context.settings.current.names,
        )
        self.change(SettingsPatch({colour: "" for colour in names if names[colour] == name}))
        self._submit(RemoveChild(name))
        return others

    def test_speaker(self) -> None:
        """Play a tune and a sentence. Raises UserError if there is no speaker."""
        output = self._context.speaker
        if not (output and (output.current or output.cards())):
            raise UserError(say("The box finds no speaker. Plug one in, and try again."))
        output.play_test()

    def _children(self) -> tuple[str, ...]:
        return self._status().children

    def _colours(self) -> dict[str, Message]:
        games = self._context.store.games.values()
        return {player: name for game in games for player, name in game.colours.items()}
