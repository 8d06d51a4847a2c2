"""What the box knows of the family: their names, and how they last played."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.engine.scenes import Pace
from companion.saves.store import SaveStore

LEVELS = (1.0, 0.5, 0.2)
_WAYS_OF_PLAYING = ("pace", "picks")

Adjuster = Callable[[Mapping[str, Any]], None]
"""Changes keys of the settings file. It raises UserError if it cannot."""


class Preferences(Struct, frozen=True):
    """Set in the menu, and kept with the saved games."""

    level: float = 1.0
    muted: bool = False
    pace: Pace = "normal"
    picks: Mapping[str, Mapping[str, str]] = {}
    """For each game, the setting of each knob."""


class PreferenceStore:
    """For a program, which expects the defaults, the ways of playing are not remembered."""

    def __init__(self, store: SaveStore, *, remembers: bool) -> None:
        self._store = store
        self._unkept = () if remembers else _WAYS_OF_PLAYING
        self.preferences = Preferences()
        self.names: Mapping[str, str] = {}
        self.adjust: Adjuster | None = None
        self.address: Callable[[], str] | None = None
        """Where phones find the table, if they can. It changes with the network."""
        stored = store.preferences()
        for field in msgspec.structs.fields(Preferences):
            if field.name in stored and field.name not in self._unkept:
                with suppress(msgspec.ValidationError):
                    value = msgspec.convert(_whole(stored[field.name]), field.type, strict=False)
                    self.prefer({field.name: value}, keep=False)
        if self.preferences.level not in LEVELS:
            self.prefer({"level": max(LEVELS)}, keep=False)

    def prefer(self, changes: Mapping[str, Any], *, keep: bool = True) -> None:
        self.preferences = replace(self.preferences, **changes)
        if kept := {name: changes[name] for name in changes if keep and name not in self._unkept}:
            self._store.prefer(kept)

    def remember(self, game: str, picks: Mapping[str, str]) -> None:
        known = self.preferences.picks
        if (merged := {**known.get(game, {}), **picks}) != known.get(game, {}):
            self.prefer({"picks": {**known, game: merged}})


def _whole(value: object) -> object:
    """Format 1 stored true as 1.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
