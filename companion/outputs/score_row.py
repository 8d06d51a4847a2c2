"""Fits every player's score in one row of text, by shortening names and then by taking turns."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from firmware_bridge.screen import width

_SHORTEST_NAME = 3
"""Below this, one player's name is kept readable at the cost of the others'."""
_MOST_PAGES = 3


class Score(NamedTuple):
    """One player's part of the row."""

    name: str
    score: str
    is_mover: bool


def score_rows(scores: Sequence[Score], columns: int) -> list[str]:
    """Return one row with every score if it fits, or else the rows to show one after another."""
    for pages in _groupings(scores):
        for labels in _labels(scores):
            for gap in ("  ", " "):
                rows = [gap.join(_entry(scores[n], labels[n]) for n in page) for page in pages]
                if all(width(row) <= columns for row in rows):
                    return rows
    return [f"{'>' * each.is_mover}{each.score}"[:columns] for each in scores]


def _groupings(scores: Sequence[Score]) -> Iterator[list[list[int]]]:
    """Yield the seats on each page: all on one; the mover and some others; each alone."""
    seats = list(range(len(scores)))
    yield [seats]
    mover = [seat for seat in seats if scores[seat].is_mover][:1]
    others = [seat for seat in seats if seat not in mover]
    for size in range(math.ceil(len(others) / (_MOST_PAGES if mover else 2)), 0, -1):
        yield [mover + others[start : start + size] for start in range(0, len(others), size)]
    yield [[seat] for seat in mover + others]


def _labels(scores: Sequence[Score]) -> Iterator[list[str]]:
    """Yield ever shorter names for the players."""
    names = [each.name for each in scores]
    initials, longest = _shortened(names, 1), max(map(len, names))

    def only_the_mover(length: int) -> list[str]:
        labels = zip(scores, _shortened(names, length), initials, strict=True)
        return [name if each.is_mover else initial for each, name, initial in labels]

    yield _shortened(names, longest)
    yield only_the_mover(longest)
    yield from (_shortened(names, length) for length in range(longest, _SHORTEST_NAME - 1, -1))
    yield from map(only_the_mover, range(longest, 1, -1))
    yield initials


def _shortened(names: Sequence[str], length: int) -> list[str]:
    """Cut names to about `length`. Those that would look alike end in what tells them apart."""
    cut = [name if len(name) <= length else name[:length].rstrip(" -") or name[0] for name in names]
    labels = []
    for seat, name in enumerate(names):
        alike = [other for other, short in zip(names, cut, strict=True) if short == cut[seat]]
        telling = (
            name[at]
            for at in range(len(name))
            if name[at].isalnum() and sum(each[at : at + 1] == name[at] for each in alike) == 1
        )
        ending = next(telling, str(seat + 1)) if len(alike) > 1 else ""
        labels.append(cut[seat][: max(length - 1, 1)] + ending if ending else cut[seat])
    if len(set(labels)) < len(labels):
        return [f"{label[: max(length - 1, 1)]}{seat}" for seat, label in enumerate(cut, start=1)]
    return labels


def _entry(player: Score, label: str) -> str:
    gap = "" if len(label) == 1 and label.isalpha() and label != player.name else " "
    return f"{'>' * player.is_mover}{label}{gap}{player.score}".rstrip()
