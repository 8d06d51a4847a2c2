"""A record is one version of a game, a child or a preference. All copies store it in the same way.

Its stored form is a gzip member that holds one line of JSON, so it has its own checksum, and can be
found and read whatever has happened to the bytes around it.
"""

import gzip
import math
import sys
import zlib
from collections.abc import Iterator, Mapping
from typing import IO, Any, Literal, Self, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from companion.engine.position import Pieces

GameStatus = Literal["playing", "won", "drawn", "abandoned"]
ENDED = ("won", "drawn")
T = TypeVar("T")

_MARK = b"\x1f\x8b\x08\0\0\0\0\0"
"""How every gzip member with no name and no date begins."""
_LARGEST = 4 * 1024**2
"""The bytes of one record, unpacked. That is a game of over 100,000 moves."""
_CHUNK = 16 * 1024


class GameFacts(Struct, frozen=True, gc=False):
    """What the players may know of a game. It is enough to list it, and to count its win."""

    name: str
    status: GameStatus
    winner: str | None
    moves: int
    pieces: Pieces | None
    tray: bool
    computers: Mapping[str, str]
    players: Mapping[str, str]
    """The id of the child who has each colour."""
    started: str | None
    """In UTC. None if the box did not know the time."""
    ended: str | None = None


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The head of a record. Its content stays packed until it is asked for."""

    id: str
    """The same in every copy, on every box."""
    revisions: Mapping[str, int]
    """How many changes each writer has made. This tells a later version from a fork."""
    game: GameFacts | None = None
    number: int = 0
    """A game's number in this box's history."""
    begun: int = 0
    """Orders games by their start, and children by when they were added. Dates can be wrong."""
    played: int = 0
    """Orders games by their last move."""
    restores: int = 0
    """How many restores it has come through since it was written. 0 is this box's own."""
    packed: bytes = b""

    @property
    def revision(self) -> int:
        """How many times it has been changed."""
        return sum(self.revisions.values())

    @property
    def recency(self) -> tuple[int, int]:
        """Sorts games by their last move. Restored ones come before the box's own."""
        return -self.restores, self.played

    @property
    def precedence(self) -> tuple[int, int, list[tuple[str, int]]]:
        """Sorts the versions of one id: the box's own is last, or else the highest revision."""
        return -self.restores, self.revision, sorted(self.revisions.items())

    def follows(self, other: "Record") -> bool:
        """Return whether this version has had every change that `other` has had."""
        return all(self.revisions.get(who, 0) >= count for who, count in other.revisions.items())

    def content(self, shape: type[T]) -> T:
        """Unpack the content. Raises ValueError if it has another shape."""
        _, content = _LINE.decode(gzip.decompress(self.packed))
        return msgspec.json.decode(content, type=shape)

    def with_content(self, content: object) -> Self:
        """Return a copy that is packed with this content."""
        line = msgspec.json.encode((replace(self, packed=b""), content)) + b"\n"
        return replace(self, packed=zlib.compress(line, 1, wbits=31))

    def changed(self, **fields: Any) -> Self:
        """Return a copy with another head."""
        return replace(self, **fields).with_content(self.content(Raw))


class TooLargeError(Exception):
    """A copy holds more than its `Allowance`."""


class Allowance:
    """How much one copy may unpack to. The box's own files have no limit."""

    def __init__(self, size: float = math.inf, records: float = math.inf) -> None:
        self._size, self._records = size, records

    def spend(self, size: int = 0, records: int = 0) -> None:
        """Count what has been unpacked. Raises TooLargeError."""
        self._size, self._records = self._size - size, self._records - records
        if self._size < 0 or self._records < 0:
            raise TooLargeError


_LINE = msgspec.json.Decoder(tuple[Record, Raw])


def unpack(packed: bytes, allowance: Allowance) -> Record | None:
    """Return the record at the start of these bytes, or None if it is damaged."""
    if not packed.startswith(_MARK):
        return None
    member = zlib.decompressobj(wbits=31)
    try:
        line = member.decompress(packed, _LARGEST)
    except zlib.error:
        line = b""
    allowance.spend(len(line), 1)
    if len(line) == _LARGEST:
        allowance.spend(sys.maxsize)
    try:
        head, _ = _LINE.decode(line)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
    size = len(packed) - len(member.unused_data)
    return replace(head, packed=packed[:size]) if member.eof else None


def scan(file: IO[bytes], allowance: Allowance) -> Iterator[Record | None]:
    """Yield every record that is anywhere in a file, and None for each stretch of other bytes."""
    for piece in _split(file):
        record = unpack(piece, allowance)
        yield record
        if record and len(record.packed) < len(piece):
            yield None


def _split(file: IO[bytes]) -> Iterator[bytes]:
    """Cut a file before each mark. The start of a long piece is enough."""
    rest = bytearray()
    while chunk := file.read(_CHUNK):
        start = max(1, len(rest) - len(_MARK))
        rest += chunk
        while (end := rest.find(_MARK, start)) > 0:
            yield bytes(rest[:end])
            del rest[:end]
            start = 1
        del rest[_LARGEST : -len(_MARK)]
    if rest:
        yield bytes(rest)
