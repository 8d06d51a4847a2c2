"""What *Check the box* says about saving. Each check tries the thing itself."""

import shutil
from pathlib import Path

from companion.saves.copies import FILE_NAME
from companion.saves.faults import why_not_saved
from companion.saves.folder_lock import SET_ASIDE
from companion.saves.store import SaveStore
from companion.system.findings import FINE, Checks, Finding, fault, note
from companion.words.message import say

_LITTLE_ROOM = 50 * 10**6
"""In bytes, beyond what a new spare and a repair need."""


def check_saving(store: SaveStore) -> Checks:
    """Check the database, the spare copy and the free space. It repairs what it can."""
    topic, folder = say("Saving games"), store.folder.path
    if not folder:
        yield topic, note(say("Games are kept only until the box is switched off."))
        return
    has_a_spare = store.update_spare(thorough=True)
    if failure := store.folder.test_writing():
        yield topic, fault(say("Games are not being saved."), why_not_saved(failure))
    else:
        yield topic, FINE
    no_spare = say("The box cannot make its spare copy of the games. Make a backup now.")
    yield say("Spare copy"), FINE if has_a_spare else fault(no_spare)
    if any(folder.glob(f"{SET_ASIDE}*")):
        advice = say(
            "The box has found damage in its saved games, and has kept all that it could read."
            " Make a backup. If this happens again, change the memory card."
        )
        yield say("Memory card"), note(advice)
    if folder.is_dir():
        yield say("Free space"), _check_room(folder)


def _check_room(folder: Path) -> Finding:
    free, file = shutil.disk_usage(folder).free, folder / FILE_NAME
    if free > _LITTLE_ROOM + (3 * file.stat().st_size if file.is_file() else 0):
        return FINE
    advice = say(
        "The memory card is nearly full: {size} MB left. Make a backup, and move to a larger card.",
        size=free // 10**6,
    )
    return fault(advice) if free < _LITTLE_ROOM // 10 else note(advice)
