"""The date and the time, when they can be trusted. A Pi has no clock that runs while it is off."""

import os
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from companion import durable

_SYNCHRONISED = "run/systemd/timesync/synchronized"
_UNCHOSEN_ZONES = ("Europe/London", "UTC")
"""What Raspberry Pi OS and Debian have until somebody chooses."""
_SLACK_SECONDS = 24 * 3600.0
_LATEST = datetime(2100, 1, 1, tzinfo=UTC).timestamp()


class WallClock:
    """The system's time if that is right, or else a parent's phone's, until the next start."""

    def __init__(self, root: Path, zone_file: Path | None, *, on_a_pi: bool) -> None:
        """`zone_file` keeps the phone's time zone."""
        self._root, self._zone_file, self._on_a_pi = root, zone_file, on_a_pi
        self._offset: float | None = None
        self._zone = ""
        if zone_file and on_a_pi:
            with suppress(OSError, UnicodeError):
                self._use_zone(zone_file.read_text("ascii").strip())

    def now(self) -> datetime | None:
        """Return the time, or None if it is not known."""
        if not self._on_a_pi or (self._root / _SYNCHRONISED).exists():
            return datetime.now(UTC)
        if self._offset is None:
            return None
        return datetime.fromtimestamp(self._offset + time.monotonic(), UTC)

    def take_from_phone(self, timestamp: float, zone: str) -> None:
        """Take whichever of the two the box has no better source for."""
        if not self._on_a_pi:
            return
        # A Pi's own time can only be late, so a phone that is behind it is wrong.
        if time.time() - _SLACK_SECONDS < timestamp < _LATEST:
            self._offset = timestamp - time.monotonic()
        if self._use_zone(zone) and self._zone_file:
            with suppress(OSError):  # The next visit brings it again.
                durable.replace(self._zone_file, f"{zone}\n".encode())

    def _use_zone(self, zone: str) -> bool:
        """Make it this process's local time, unless the system has its own. Say if that is new."""
        from zoneinfo import ZoneInfo

        system_zone = os.path.realpath(self._root / "etc/localtime")
        if zone == self._zone or not system_zone.endswith(_UNCHOSEN_ZONES):
            return False
        try:
            ZoneInfo(zone)
        except (KeyError, ValueError, OSError):
            return False
        os.environ["TZ"] = self._zone = zone
        time.tzset()
        return True
