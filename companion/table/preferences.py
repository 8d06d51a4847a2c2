"""How the family last played. Preferences are set in the menu, and kept with the saved games."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.engine.scenes import Pace
from companion.saves.store import SaveStore

LEVELS = (1.0, 0.5, 0.2)
"""The steps of the dimmer."""
_WAYS_OF_PLAYING = ("pace", "picks")


class Preferences(Struct, frozen=True):
    """What the menu remembers. Unlike the settings, it is not a file that people edit."""

    level: float = 1.0
    muted: bool = False
    pace: Pace = "normal"
    picks: Mapping[str, Mapping[str, str]] = {}
    """For each game, the chosen value of each of its options."""

    def with_picks(self, game: str, picks: Mapping[str, str]) -> Self:
        """Return a copy in which these options of the game are changed."""
        if not picks:
            return self
        return replace(self, picks={**self.picks, game: {**self.picks.get(game, {}), **picks}})


class PreferenceStore:
    """Owns the current preferences, and saves those that change.

    A program on the pipe expects the default pace and options, so without `remembers` those are
    neither loaded nor saved. `pace` overrides the stored one for this run.
    """

    def __init__(self, store: SaveStore, *, remembers: bool, pace: str | None = None) -> None:
        self._store = store
        self._unsaved = () if remembers else _WAYS_OF_PLAYING
        stored = {
            key: each for key, each in store.preferences().items() if key not in self._unsaved
        }
        stored |= {"pace": pace} if pace else {}
        values = {}
        for field in msgspec.structs.fields(Preferences):
            with suppress(KeyError, msgspec.ValidationError):
                value = _as_integer(stored[field.name])
                values[field.name] = msgspec.convert(value, field.type, strict=False)
        if values.get("level") not in LEVELS:
            values.pop("level", None)
        self.current = Preferences(**values)

    def save(self, new: Preferences) -> None:
        """Make `new` current, and write the fields in which it differs."""
        old, self.current = asdict(self.current), new
        changed = {key: value for key, value in asdict(new).items() if value != old[key]}
        if saved := {key: value for key, value in changed.items() if key not in self._unsaved}:
            self._store.prefer(saved)


def _as_integer(value: object) -> object:
    """Format 1 stored true as 1.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
