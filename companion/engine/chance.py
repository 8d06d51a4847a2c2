"""Draws that depend only on a secret seed, a purpose and a count.

So an undone spin comes again, whatever else has changed. Saved games rely on these exact results,
which is why they come from a hash and not from `random`, whose methods may change with Python.
"""

from collections.abc import Iterable
from itertools import accumulate

from msgspec import Struct

from companion.engine.position import Odds

try:  # This is hashlib's own blake2b, but importing hashlib loads 3 MB of OpenSSL.
    from _blake2 import blake2b
except ImportError:
    from hashlib import blake2b


def hashed(text: str, size: int) -> int:
    """Hash `text` to an integer of `size` bytes."""
    return int.from_bytes(blake2b(text.encode(), digest_size=size).digest())


class Chance(Struct, frozen=True):
    """The source of every random result in one game."""

    seed: str

    def number(self, purpose: str, count: int) -> int:
        """Return 128 random bits, enough that taking a remainder has no measurable bias."""
        return hashed(f"{self.seed}|{purpose}|{count}", 16)

    def draw(self, purpose: str, count: int, odds: Odds) -> str:
        """Return one of the answers, with a probability in proportion to its weight."""
        ticket = self.number(purpose, count) % sum(odds.values())
        bounds = zip(odds, accumulate(odds.values()), strict=True)
        return next(answer for answer, bound in bounds if ticket < bound)

    def shuffled(self, purpose: str, count: int, items: Iterable[str]) -> tuple[str, ...]:
        """Return the items in a random order."""
        keyed = ((self.number(f"{purpose}|{count}", i), item) for i, item in enumerate(items))
        return tuple(item for _, item in sorted(keyed))
