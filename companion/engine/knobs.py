"""A game's options, called knobs. Each is declared once, for the menu and the command line."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from companion.errors import UserError
from companion.view.picture import Picture
from companion.words.message import Message, say


class Flag(Struct, frozen=True):
    """An option of `companion play`. With no `metavar` it is a switch, and takes no value."""

    name: str
    help: str
    metavar: str | None = None


class Setting(Struct, frozen=True):
    """One value of a game's option (a `Knob`), with its label and picture."""

    name: str
    label: Message
    picture: Picture
    value: Any = None
    switches: tuple[Flag, ...] = ()
    """The switches that, all together, choose it."""
    word: str | None = None
    """What the knob's flag calls it, if not by its name."""
    warnings: tuple[Message, ...] = ()
    """What to tell whoever chose it on the command line."""
    any_way: bool = True
    """It carries over to a way of playing that has its own `Knob.kept_as`."""


class Knob(Struct, frozen=True):
    """A game's option. Each press in the menu takes its next setting; the first is the default."""

    name: str
    settings: Sequence[Setting]
    flag: Flag | None = None
    other: Callable[[str], Setting] | None = None
    """Makes a setting of any other value of the flag, such as a file, or raises UserError."""
    kept_as: str | None = None
    """For a knob whose setting must not carry over to another way of playing."""

    @property
    def key(self) -> str:
        """The name under which its setting is remembered."""
        return self.kept_as or self.name

    def flags(self) -> Iterator[Flag]:
        """Yield every command-line flag that affects it."""
        yield from [self.flag] if self.flag else []
        yield from dict.fromkeys(flag for each in self.settings for flag in each.switches)

    def following(self, setting: Setting) -> Setting:
        """Return the setting after `setting`, wrapping round."""
        return self.settings[(self.settings.index(setting) + 1) % len(self.settings)]


class Picker:
    """Resolves each option of a game to a value. Call it with each `Knob` in turn.

    `picks` are the menu's choices, by each knob's key. `flags` are the command line's values, which
    take priority. `asked` lists the knobs that it was given.
    """

    def __init__(
        self, picks: Mapping[str, str] | None = None, flags: Mapping[str, object] | None = None
    ) -> None:
        self._picks = picks or {}
        self._flags = {name: value for name, value in (flags or {}).items() if _given(value)}
        self._peeked: dict[str, Setting] = {}
        self.asked: list[tuple[Knob, Setting]] = []

    def __call__(self, knob: Knob) -> Setting:
        self.asked.append((knob, setting := self.peek(knob)))
        return setting

    def peek(self, knob: Knob) -> Setting:
        """Return a knob's setting without listing the knob yet, for knobs that depend on it."""
        if knob.name not in self._peeked:
            picked = (each for each in knob.settings if each.name == self._picks.get(knob.key))
            if knob.key not in self._picks:
                elsewhere = self._picks.get(knob.name)
                picked = (each for each in knob.settings if each.name == elsewhere and each.any_way)
            flagged = self._by_value(knob) or self._by_switches(knob)
            self._peeked[knob.name] = flagged or next(picked, knob.settings[0])
        return self._peeked[knob.name]

    def picks(self) -> dict[str, str]:
        """Return the name of each listed knob's setting, by the knob's key."""
        return {knob.key: setting.name for knob, setting in self.asked}

    def _by_value(self, knob: Knob) -> Setting | None:
        if not knob.flag or knob.flag.name not in self._flags:
            return None
        value = str(self._flags[knob.flag.name])
        by_word = {each.word or each.name: each for each in knob.settings if each.word != ""}
        if setting := by_word.get(_tidied(value)):
            return setting
        if knob.other:
            return knob.other(value)
        problem = say(
            "{flag} {value} will not do. Write one of {names}.",
            flag=knob.flag.name,
            value=repr(value),
            names=", ".join(by_word),
        )
        raise UserError(problem)

    def _by_switches(self, knob: Knob) -> Setting | None:
        given = {flag for flag in knob.flags() if flag.name in self._flags and not flag.metavar}
        if not given:
            return None
        fitting = (each for each in knob.settings if given <= set(each.switches))
        setting = min(fitting, key=lambda each: len(each.switches))
        if missing := [flag.name for flag in setting.switches if flag not in given]:
            names = tuple(sorted(flag.name for flag in given))
            raise UserError(say("{flag} goes with {other}. Add it.", flag=names, other=missing[0]))
        return setting


def _given(value: object) -> bool:
    return value is not None and value is not False and value != ""


def _tidied(value: str) -> str:
    try:
        return str(int(value))
    except ValueError:
        return value.strip().lower()
