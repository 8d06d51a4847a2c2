"""What the computer players of every game share."""

from collections.abc import Mapping, Sequence

SHORT_MEMORY = 4
"""How many turns an easy player remembers."""
_TIE = 1e-9


def any_of(answers: Sequence[str], luck: int) -> str:
    """Return a random answer. `luck` is a large random number."""
    return answers[luck % len(answers)]


def best_of(worth: Mapping[str, float], luck: int) -> str:
    """Return the answer of the highest worth, breaking ties at random."""
    best = max(worth.values())
    return any_of([answer for answer, value in worth.items() if value >= best - _TIE], luck)
