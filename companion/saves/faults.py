"""Why something could not be saved, in a parent's words."""

import errno

from companion.errors import UserError
from companion.words.message import Message, say

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, "SQLITE_FULL")
_IN_USE = ("SQLITE_BUSY", "SQLITE_LOCKED")


def why_not_saved(fault: BaseException) -> Message:
    """Explain a fault of the card, and say what to do. It names no file."""
    code = getattr(fault, "errno", None) or getattr(fault, "sqlite_errorname", None)
    if code in _NO_ROOM:
        return say("The memory card is full. Make a backup, and move to a larger card.")
    if code in _IN_USE or isinstance(fault, UserError):
        return say("Another program has the saved games. Make a backup, and restart the box.")
    return say(
        "The memory card cannot be written, and may be worn out. Make a backup now, before you"
        " switch off, and restore it on a new card."
    )
