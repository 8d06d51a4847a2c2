"""What the parents' page needs of the running box."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.config.schema import Changes
from companion.config.store import SettingsStore
from companion.errors import UserError
from companion.saves.store import SaveStore
from companion.words.message import Value, say

if TYPE_CHECKING:
    from companion.outputs.audio.output import SpeakerOutput
    from companion.saves.wall_clock import WallClock
    from companion.system.findings import Finding
    from companion.system.wifi import Wifi


@dataclass(frozen=True, kw_only=True)
class WebContext:
    """The parts of the running box that the parents' page uses."""

    settings: SettingsStore
    change_settings: Callable[[Changes], None]
    """Saves new values and has the table apply them. Raises UserError."""
    store: SaveStore
    check: Callable[[], Iterable[tuple[Value, "Finding"]]]
    """The doctor's checks, as far as they can be made during a game."""
    wall_clock: "WallClock"
    wifi: "Wifi | None" = None
    """None for a box that is not set up to choose its network."""
    speaker: "SpeakerOutput | None" = None
    """None for a box that plays no sound."""

    def require_speaker(self) -> "SpeakerOutput":
        """Return the speaker. Raises UserError if there is none."""
        if not (self.speaker and (self.speaker.current or self.speaker.cards())):
            raise UserError(say("The box finds no speaker. Plug one in, and try again."))
        return self.speaker
