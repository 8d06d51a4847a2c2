"""What the game says of its own failure, for setup/files/report-failure.sh to put on the card."""

import os
import traceback
from contextlib import suppress
from pathlib import Path

from companion.words.message import Message
from companion.words.translator import Translator


def write_fault(fault: Message | Exception) -> None:
    """Write it in the service's folder in /run. Outside the service, do nothing."""
    if not (path := os.environ.get("COMPANION_FAULT_FILE")):
        return
    if isinstance(fault, Message):
        lines = [Translator(code)(fault) for code in ("fr", "en")]
    else:  # An unexpected error's text could quote anything, so only its kind and place are given.
        frames = traceback.extract_tb(fault.__traceback__)[-5:]
        places = (f"{Path(each.filename).name}:{each.lineno} {each.name}" for each in frames)
        lines = [type(fault).__name__, *places]
    with suppress(OSError):
        Path(path).write_text("\n".join(lines) + "\n", encoding="utf-8", errors="replace")
