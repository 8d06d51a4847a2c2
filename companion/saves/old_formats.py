"""Turns a database of format 1 (release 0.1.0) or 2 (0.2.0 and 0.3.0) into records.

Every copy of a file gives the same ids, so that a restore doubles no game and no child.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from companion.config.toml.spellings import folded
from companion.engine.chance import hashed
from companion.engine.match import Setup, Source
from companion.saves.database import FAULTS, Database, is_damage
from companion.saves.family import CHILD, PREFERENCE, SEATS
from companion.saves.record import Allowance, GameFacts, GameStatus, Record
from companion.saves.roster import Child, Seats
from companion.saves.saved_game import LoggedMove
from companion.words.names import can_be_shown

WRITER = "format-2"
"""Its revision is the count of writes that those formats kept."""

_SMALLEST_GAME = 128
"""In bytes. It bounds the ids that a file can hold."""
_MOST_MOVES = 100_000
_FIRST_REVISION = 2**20
"""Added to each count, as a restore could make one negative."""
_NOT_PREFERENCES = ("children", "seats", "unfinished-restore")
_ANSWERS = msgspec.json.Decoder(tuple[str, ...])


class _Row(Struct, array_like=True):
    """A row of `games` in format 2."""

    id: int
    uid: int
    game: str
    setup: str
    started: str
    hints: int
    names: str
    status: GameStatus
    winner: str | None
    moves: int
    touched: int


def migrated(
    database: Database, size: int, allowance: Allowance, *, is_spare: bool
) -> Iterator[Record | None]:
    """Yield the records of a file of `size` bytes, and None for anything that cannot be read."""
    database.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that is cut short.
    if not _unless_damaged(lambda: database.execute("PRAGMA table_info(games)").fetchall()):
        return
    count = _unless_damaged(lambda: database.execute("SELECT count(*) FROM games").fetchone()[0])
    allowance.spend(records=count or 0)
    check = _unless_damaged(lambda: database.execute("PRAGMA integrity_check(1)").fetchall())
    if check != [("ok",)]:
        yield None
    names: dict[str, str] = {}
    unfinished: list[Record] = []
    last = 0
    for columns in _rows(database, size // _SMALLEST_GAME, allowance):
        game = _unless_damaged(partial(_game, database, columns, names))
        yield game
        last = max(last, game.revision if game else 0)
        if game and game.game.status == "playing":
            unfinished.append(game)
    stored = _unless_damaged(lambda: _preferences(database))
    if stored is None or None in stored.values():
        yield None
    # The database is never older than its spare, and a preference did not count as a write.
    yield from _family(stored or {}, names, unfinished, 2 * last + (1 if is_spare else 2))


def _rows(database: Database, last_id: int, allowance: Allowance) -> Iterator[tuple[Any, ...]]:
    """Rows are fetched at once, as an open scan of a damaged file can start again without end."""
    rows = _unless_damaged(lambda: database.execute("SELECT * FROM games").fetchall())
    yield from rows or ()
    if rows is None:  # A scan stops at the first bad page. Look-ups go past it.
        for number in range(1, last_id):
            with suppress(*FAULTS):
                found = database.execute("SELECT * FROM games WHERE id = ?", (number,)).fetchall()
                allowance.spend(records=len(found))
                yield from found


def _game(database: Database, columns: tuple[Any, ...], all_names: dict[str, str]) -> Record:
    """Convert one game, and note its players in `all_names`. Raises if it is garbled."""
    query = f"SELECT * FROM moves WHERE game_id = ? ORDER BY number LIMIT {_MOST_MOVES}"
    moves = database.execute(query, columns[:1]).fetchall()
    if len(columns) == 8:  # Format 1 had no uid, no names and no sources.
        number, *start, hints, status, winner, touched = columns
        uid = hashed(ascii(columns[:4]), 7)
        columns = (number, uid, *start, hints, "{}", status, winner, len(moves) - 1, touched)
        moves = [(*move, None) for move in moves]
    row = msgspec.convert(columns, _Row)
    if [move[1] for move in moves] != list(range(max(0, min(row.moves, _MOST_MOVES)) + 1)):
        raise ValueError("a move is missing")
    log: list[LoggedMove] = [
        (msgspec.convert(source, Source | None), _ANSWERS.decode(answers))
        for _, _, answers, source in moves
    ]
    setup = msgspec.json.decode(row.setup, type=Setup)
    if "pieces" not in msgspec.json.decode(row.setup, type=dict[str, Raw]):
        setup = replace(setup, pieces="real" if setup.deal is None else "dealt")
    names = msgspec.json.decode(row.names, type=dict[str, str])
    all_names |= {_child_id(name): name for name in names.values()}
    facts = GameFacts(
        name=row.game,
        status=row.status,
        winner=row.winner,
        moves=row.moves,
        pieces=setup.pieces,
        tray=setup.tray,
        computers=setup.computers,
        players={colour: _child_id(name) for colour, name in names.items()},
        started=row.started,
    )
    head = Record(
        id=f"{row.uid:014x}",
        revisions={WRITER: max(1, _FIRST_REVISION + row.touched)},
        game=facts,
        number=row.id,
        begun=row.id,
        played=max(1, _FIRST_REVISION + row.touched),
    )
    return head.with_content({"setup": setup, "hints": bool(row.hints), "log": log})


def _preferences(database: Database) -> dict[str, Any]:
    """Return the preferences, with None for one that is garbled."""
    rows = database.execute("SELECT name, CAST(value AS TEXT) FROM preferences LIMIT 99").fetchall()
    found: dict[str, Any] = {}
    for name, text in rows:
        shape = {"children": list[str], "seats": dict[str, dict[str, str]]}.get(name, Any)
        found[str(name)] = None
        with suppress(ValueError, TypeError, msgspec.DecodeError):
            found[str(name)] = msgspec.json.decode(text, type=shape)
    return found


def _family(
    stored: Mapping[str, Any], played: Mapping[str, str], unfinished: list[Record], revision: int
) -> Iterator[Record]:
    """Yield the preferences, the seats, and a child for each name, whether listed or not."""

    def record(record_id: str, content: object, begun: int = 0, count: int = revision) -> Record:
        return Record(id=record_id, revisions={WRITER: count}, begun=begun).with_content(content)

    for name, value in stored.items():
        if value is not None and name not in _NOT_PREFERENCES:
            yield record(PREFERENCE + name, value)
    seats = stored.get("seats") or {}
    chosen = {game: {c: _child_id(name) for c, name in seats[game].items()} for game in seats}
    guests = {}  # The unfinished game that resumes keeps its players, where no seat was chosen.
    for facts in (each.game for each in sorted(unfinished, key=lambda each: each.played)):
        assert facts
        taken = chosen.get(facts.name, {})
        free = (each for each in facts.players.items() if each[0] not in taken)
        guests[facts.name] = {colour: who for colour, who in free if who not in taken.values()}
    guests = {game: players for game, players in guests.items() if players}
    if chosen or guests:
        yield record(SEATS, Seats(chosen=chosen, guests=guests, defaults=None))
    listed: dict[str, str] = {}
    seated = [name for taken in seats.values() for name in taken.values()]
    visiting = [played[who] for players in guests.values() for who in players.values()]
    for name in (*(stored.get("children") or ()), *seated, *visiting):
        listed.setdefault(_child_id(name), name)
    for place, (child, name) in enumerate(listed.items(), start=1):
        yield record(CHILD + child, Child(child, _printable(name)), place)
    for child in sorted(played.keys() - listed.keys()):  # A list in any other copy outranks this.
        yield record(CHILD + child, Child(child, _printable(played[child]), removed=True), count=0)


def _child_id(name: str) -> str:
    return f"{hashed(ascii(folded(name)), 7):014x}"


def _printable(text: str) -> str:
    """Remove control characters, which a terminal would obey."""
    return "".join(filter(can_be_shown, text))


def _unless_damaged(read: Callable[[], Any]) -> Any:
    """Return what is read, or None if it is garbled. A failing disk still raises."""
    try:
        return read()
    except (*FAULTS, ValueError, TypeError, msgspec.DecodeError) as fault:
        if not is_damage(fault):
            raise
        return None
