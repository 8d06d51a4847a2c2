"""Chooses what a restore takes from a backup's records. The rest is the usual merge."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from companion.saves.family import CHILD
from companion.saves.merge import RecordSet
from companion.saves.old_formats import WRITER
from companion.saves.record import ENDED, Record
from companion.saves.saved_game import GameContent


def to_restore(theirs: Iterable[Record], ours: RecordSet) -> Iterator[Record]:
    """Yield the games and the children. A box with no games also takes seats and preferences.

    Each is marked as restored, so it cannot outrank a child or a preference that is the box's own.
    """
    is_new = not ours.games()
    for record in sorted(theirs, key=lambda each: (each.number, each.id)):
        if record.game or record.id.startswith(CHILD) or is_new:
            marked = replace(record, restores=record.restores + 1)
            if record.game and set(record.revisions) == {WRITER}:
                marked = _told_from_ours(marked, ours.versions(record.id))
            if not ours.holds(marked):
                yield marked.changed()


def _told_from_ours(old: Record, versions: Sequence[Record]) -> Record:
    """Compare the moves of a game from an earlier format, whose count may be another box's.

    So one that seems later is believed only if it carries ours on, or has got further than an
    unfinished one that only a restore brought. Any other is made a fork.
    """
    if not versions or any(_may_come_after(each, old) for each in versions):
        return old
    moves = _answers(old)
    for ours in versions:
        our_moves = _answers(ours)
        if moves == our_moves[: len(moves)]:
            return replace(old, revisions={}, played=0)  # Ours has it all.
        unfinished = ours.game and ours.game.status not in ENDED
        overtaken = ours.restores and unfinished and len(moves) > len(our_moves)
        if (overtaken or our_moves == moves[: len(our_moves)]) and not ours.follows(old):
            return old
    return replace(old, revisions={f"{zlib.crc32(ascii(moves).encode()):08x}": 1})


def _may_come_after(ours: Record, old: Record) -> bool:
    """Return whether ours has had enough writes since `old`: an undo, and one for each new move."""
    our_moves = _answers(ours)
    pairs = zip(our_moves, _answers(old), strict=False)
    shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    return ours.follows(old) and ours.revision - old.revision > len(our_moves) - shared


def _answers(game: Record) -> list[tuple[str, ...]]:
    return [entry.answers for entry in game.content(GameContent).entries()]
