"""How the family last played. Preferences are set in the menu, and kept with the saved games."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.engine.scenes import Pace
from companion.saves.store import SaveStore
from companion.table.inputs import SetMuted, SetPace, SetPreference

DIMMER_STEPS = (1.0, 0.5, 0.2)
"""The shares of the settings' brightness that the menu offers."""
VOICE_STEPS = (1.0, 0.6, 0.3)
"""Likewise for the volume. So the settings are ceilings, which no child can raise."""
_STEPS = {"level": DIMMER_STEPS, "voice": VOICE_STEPS}


class Preferences(Struct, frozen=True):
    """What the menu remembers. Unlike the settings, it is not a file that people edit."""

    level: float = 1.0
    voice: float = 1.0
    muted: bool = False
    pace: Pace = "normal"
    picks: Mapping[str, Mapping[str, str]] = {}
    """For each game, the chosen value of each of its options."""

    def with_change(self, change: SetPreference) -> Self:
        """Return a copy with a phone's change."""
        match change:
            case SetPace(pace):
                return replace(self, pace=pace)
            case SetMuted(muted):
                return replace(self, muted=muted)

    def with_picks(self, game: str, picks: Mapping[str, str]) -> Self:
        """Return a copy in which these options of the game are changed."""
        if not picks:
            return self
        return replace(self, picks={**self.picks, game: {**self.picks.get(game, {}), **picks}})


class PreferenceStore:
    """Owns the current preferences, and saves those that change.

    `pace` overrides the stored one for this run.
    """

    def __init__(self, store: SaveStore, pace: str | None = None) -> None:
        self._store = store
        self.current = Preferences()
        self._stored: dict[str, object] = {}
        self.reload()
        self.current = replace(self.current, pace=pace or self.current.pace)

    def reload(self) -> None:
        """Take the values that have changed in the store, as a restored backup may add some."""
        before, self._stored = self._stored, self._store.preferences()
        for field in msgspec.structs.fields(Preferences):
            stored = self._stored.get(field.name)
            if stored != before.get(field.name):
                with suppress(msgspec.ValidationError):
                    value = msgspec.convert(_as_integer(stored), field.type, strict=False)
                    if value in _STEPS.get(field.name, [value]):
                        self.current = replace(self.current, **{field.name: value})

    def save(self, new: Preferences) -> None:
        """Make `new` current, and write the fields in which it differs."""
        old, self.current = asdict(self.current), new
        changed = {key: value for key, value in asdict(new).items() if value != old[key]}
        if changed:
            self._store.save_preferences(changed)


def _as_integer(value: object) -> object:
    """Format 1 stored true as 1.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
