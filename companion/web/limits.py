"""How much browsers may ask of the table."""

DEVICES = 16
CONNECTIONS = 128
"""A browser opens up to six while it loads the page."""
REQUEST_TIMEOUT = 10.0
"""How long a connection may take to finish a request, or to send `UPLOAD_STRIDE` more of it."""
UPLOAD_STRIDE = 64 * 1024
HEADER_BYTES = 16 * 1024
MESSAGE_BYTES = 1024
"""A tap, or a change of settings."""
TAPS_A_SECOND = 20
TAP_BURST = 40
UPDATES_A_SECOND = 20
HEARTBEAT_SECONDS = 3.0
"""The page takes a longer silence for a lost connection."""
TOKEN_SECONDS = 600.0
"""How long one hold of the big button lets a device change the box, or download a backup."""


class RateLimit:
    """A token bucket for the taps of all devices together."""

    def __init__(self) -> None:
        self._full_at = float("-inf")

    def spend(self, now: float) -> bool:
        """Count one tap, and return whether it is allowed."""
        full_at = max(self._full_at, now) + 1 / TAPS_A_SECOND
        if round((full_at - now) * TAPS_A_SECOND, 6) > TAP_BURST:
            return False
        self._full_at = full_at
        return True
