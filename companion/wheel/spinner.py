"""A spinner: its faces, and each one's share of the wheel."""

from collections import Counter

from msgspec import Struct

from companion.view.sprite import Sprite
from companion.words.message import Message


class Face(Struct, frozen=True):
    """One result of a spinner."""

    name: str
    """What the rules and the pipe call it."""
    label: Message
    colour: int
    picture: Sprite


class Spinner(Struct, frozen=True):
    """It has a face and a weight for each sector: clockwise, with the first centred at the top."""

    name: str
    faces: tuple[Face, ...]
    weights: tuple[int, ...]

    def face(self, name: str) -> Face:
        """Return the face of this name."""
        return next(face for face in self.faces if face.name == name)

    def odds(self) -> dict[str, int]:
        """Return the total weight of each face."""
        odds: Counter[str] = Counter()
        for face, weight in zip(self.faces, self.weights, strict=True):
            odds[face.name] += weight
        return dict(odds)
