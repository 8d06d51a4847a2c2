"""Keeps games and preferences for the table. Whatever happens to the disk, play goes on."""

import errno
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from companion import durable
from companion.engine.game import AnyGame
from companion.errors import UserError
from companion.saves import files
from companion.saves.database import FAULTS, Database
from companion.saves.saved_game import Reader, Record, Row, SavedGame, Snapshot, Waiting
from companion.words.message import Value, say
from companion.words.translator import Translator

ResultT = TypeVar("ResultT")

ABANDONED_ON_OFFER = 5
MOST_UNSAVED = 100
RESTORE_JOURNAL = "unfinished-restore"
"""A preference that says how to undo a restore. The restore's commit removes it."""

_SHORT_WAIT, _LONG_WAIT = 0.1, 2.0
"""Seconds given to another program's lock: during play, and when nobody waits for a move."""
_SPARE_DELAY = 60.0
"""Seconds until the spare follows a change other than a game's end, so that one copy takes many."""
_PAGES_A_STEP = 64
_ENDED = ("won", "drawn")

log = logging.getLogger(__name__)


class SaveStore:
    """The saved games. With no folder, they are kept only while the program runs.

    Raises UserError if another table has the folder, or its database is of a newer format.
    `keep` and what loads a game are for the table's thread, and the rest for any.
    """

    temporary_file = staticmethod(files.temporary_file)

    def __init__(self, folder: Path | None, games: Mapping[str, AnyGame]) -> None:
        self.games = games
        self._reader = Reader(games)
        self._file = files.SaveFile(folder) if folder else None
        self._lock, self._spare_lock = threading.RLock(), threading.Lock()
        self._in_use: WeakKeyDictionary[SavedGame, Snapshot] = WeakKeyDictionary()
        self._written: WeakKeyDictionary[SavedGame, tuple[int, Snapshot]] = WeakKeyDictionary()
        """Each game as it was last written, and to which generation of the file."""
        self._pending: dict[int, SavedGame] = {}
        """The games that the file lacks, by uid, in the order of play."""
        self._in_play: SavedGame | None = None
        self._keys: dict[int, int] = {}
        """By uid. Keys count from 1, so that a seeded run repeats."""
        self._preferences: dict[str, Any] = {}
        """All that were set in this run."""
        self._preferences_pending = self._spare_is_stale = self._closed = False
        self._generation = 0
        self._failure: Value | None = None
        self._timer: threading.Timer | None = None
        if self._file:
            stale = self._file.spare_is_stale
            try:
                with suppress(*FAULTS):
                    self._file.open(_LONG_WAIT)
            except BaseException:
                self._file.close()
                raise
            if stale:
                self._schedule_spare(_SPARE_DELAY)

    def close(self) -> None:
        """Write what is pending, bring the spare copy up to date, and unlock the folder."""
        try:
            self.check(_LONG_WAIT)
            self.update_spare()
        finally:
            with self._lock:
                self._closed = True
                self._cancel_timer()
                if self._file:
                    self._file.close()

    @property
    def saving(self) -> bool:
        """Whether nothing is waiting to be written. With no folder, it is always true."""
        with self._lock:
            return not (self._file and (self._pending or self._preferences_pending))

    def check(self, timeout: float | None = None) -> bool:
        """Look at the file, and write what it lacks. Return `saving`."""
        with self._lock:
            self._detect_change()
            for _ in range(2):  # The file may be replaced even while it is written.
                if self.saving or not self._attempt(self._write_pending, timeout):
                    break
            return self.saving

    def keep(self, saved: SavedGame) -> bool:
        """Save a game after any change, and return `saving`. Only moves change a finished one."""
        with self._lock:
            self._detect_change()  # While the game that this one may follow is still in play.
            before, match = self._in_use.get(saved), saved.match
            finished = (
                before and before.row.status in _ENDED and before.moves[-1] is match.moves[-1]
            )
            if match.game.has_players and not finished:
                self._in_use[saved] = Snapshot.of(saved)
                self._queue(saved)
            return self.check()

    def waiting(self, name: str) -> list[Waiting]:
        """List a game's unfinished matches, and the last few abandoned after a move or more."""
        with self._lock:
            found: list[Waiting] = []
            for row in self._latest([name], abandoned=ABANDONED_ON_OFFER):
                abandoned = row.status == "abandoned"
                if not abandoned or sum(each.abandoned for each in found) < ABANDONED_ON_OFFER:
                    key = self._keys.setdefault(row.uid, len(self._keys) + 1)
                    found.append(Waiting(key, row.moves, row.started, abandoned))
            return found

    def reopen(self, key: int) -> SavedGame | None:
        """Return a waiting game. If it cannot be read, return None, and it no longer waits."""
        uid = next((uid for uid, given in self._keys.items() if given == key), None)
        return None if uid is None else self._load(uid)

    def unfinished(self, names: Sequence[str]) -> SavedGame | None:
        """Return the last played of the unfinished games with these names."""
        return next(filter(None, (self._load(row.uid) for row in self._latest(names))), None)

    def just_won(self, names: Sequence[str]) -> SavedGame | None:
        """Return the last game played, if it has one of these names and was played to its end."""
        with self._lock:
            pending = [self._in_use[saved].row for saved in self._pending.values()]
            row = pending[-1] if pending else self._read(lambda db: db.row("ORDER BY touched DESC"))
            ended = row and row.status in _ENDED and row.game in names
            return self._load(row.uid) if row and ended else None

    def preferences(self) -> dict[str, Any]:
        """Return the stored preferences."""
        with self._lock:
            found = (self._read(Database.preferences) or {}) | self._preferences
            return {name: value for name, value in found.items() if value is not None}

    def prefer(self, preferences: Mapping[str, Any]) -> None:
        """Store preferences, which may be anything that JSON can hold. None removes one."""
        with self._lock:
            self._preferences_pending |= self._preferences != {**self._preferences, **preferences}
            self._preferences.update(preferences)
            self.check()

    def snapshot(self, copy: Database | None = None) -> Database:
        """Copy every game, saved or not, while play goes on. Raises UserError if it cannot."""
        copy = copy or Database()
        with self._lock:
            while (copied := self._read(lambda source: self._copy(source, copy))) is False:
                pass
            if not copied and self._file and os.path.lexists(self._file.path):
                raise self.error()
            self._write_to(copy)
            return copy

    def export(self, name: str) -> None:
        """Write a checked snapshot to an empty file. Damage that it shows is repaired first."""
        for _ in range(2):
            with closing(Database.draft(name)) as copy:
                self.snapshot(copy)
                if not self._file or files.verify(copy, self._file.spare):
                    return
            with self._lock:
                self._attempt(lambda file, _: file.mark_corrupt())
        raise self.error()

    def update_spare(self) -> None:
        """Make the spare copy now, if it is out of date. A failure leaves the last one."""
        with self._spare_lock:
            with self._lock:
                if self._closed or not (self._file and self._spare_is_stale):
                    return
                self._spare_is_stale = False
                self._cancel_timer()
            try:
                with files.temporary_file() as copy:
                    self.export(copy.name)
                    files.write_spare(copy, self._file.spare)
            except (UserError, *FAULTS):
                self._spare_is_stale = True
                if not self._failure:
                    log.warning("The spare copy %s could not be updated.", self._file.spare)

    @contextmanager
    def merging(self, other: Database, preferences: Mapping[str, Any]) -> Iterator[int]:
        """Yield how many games `other` adds. They are added, in one step, if the block succeeds.

        The work is done on a copy, which then takes the moves made meanwhile and replaces the file.
        """
        if not (file := self._file):
            raise UserError(say("Games are not being saved. Give a folder with --data."))
        with self._lock:
            touched = self._read(lambda database: database.number("max(touched)"))
        with ExitStack() as locked:
            with durable.replacing(file.path) as draft:
                self.export(draft.name)
                generation = self._generation
                with closing(Database.draft(draft.name)) as merged:
                    with merged.transaction():
                        added = merged.merge(other)
                    os.fsync(draft.fileno())
                    yield added
                    locked.enter_context(self._lock)
                    if not self.check(_LONG_WAIT) or generation != self._generation:
                        raise self.error()
                    live = file.open(_LONG_WAIT)
                    for row in live.rows("WHERE touched > ? ORDER BY id", touched or 0):
                        merged.put(live.record(row), over=merged.find(row.uid))
                    joined = _join(live.preferences(), preferences) | {RESTORE_JOURNAL: None}
                    merged.prefer(joined)
            file.adopt()
            self._preferences = joined
            self._schedule_spare(0)

    def _detect_change(self) -> None:
        """If the file has changed, queue the game in play and this run's preferences again."""
        if self._file and not self._closed:
            self._file.detect_change()
            self._follow_generation(self._file)

    def _follow_generation(self, file: files.SaveFile) -> None:
        if self._generation != file.generation:
            self._generation = file.generation
            self._reader.skipped.clear()
            self._preferences_pending = bool(self._preferences)
            if self._in_play:
                self._queue(self._in_play)
            self._schedule_spare(_SPARE_DELAY)

    def _queue(self, saved: SavedGame) -> None:
        self._in_play = saved
        self._pending.pop(saved.uid, None)
        if len(self._pending) >= MOST_UNSAVED:
            del self._pending[min(self._pending.values(), key=lambda g: g.status == "playing").uid]
        self._pending[saved.uid] = saved

    def _write_pending(self, file: files.SaveFile, timeout: float) -> bool:
        with file.writing(timeout) as database:
            self._follow_generation(file)
            self._write_to(database)
        if any(self._in_use[saved].row.status != "playing" for saved in self._pending.values()):
            self._schedule_spare(0)
        elif self._preferences_pending:
            self._schedule_spare(_SPARE_DELAY)
        for saved in self._pending.values():
            self._written[saved] = self._generation, self._in_use[saved]
        self._pending.clear()
        self._preferences_pending, self._failure, self._spare_is_stale = False, None, True
        return True

    def _write_to(self, database: Database) -> None:
        for uid, saved in self._pending.items():
            now, stored, first = self._in_use[saved], database.find(uid), 0
            generation, written = self._written.get(saved, (None, now))
            if stored and generation == self._generation:
                first = now.moves_shared_with(written)
            elif stored and (theirs := database.record(stored)):
                # Another file's copy of this game is kept, if it has moves that ours never had.
                known = theirs.leads_to(now.log()) or theirs.leads_to(written.log())
                if not (known or database.find(theirs.branch_uid)) and self._reader.game(theirs):
                    database.put(Record(stored._replace(uid=theirs.branch_uid), theirs.log), stored)
                    stored = None
            row = now.row._replace(touched=database.number("max(touched)") + 1)
            database.put(Record(row, now.log(first)), stored, first)
        if self._preferences_pending:
            database.prefer(self._preferences)

    def _latest(self, names: Sequence[str], abandoned: int = 0) -> list[Row]:
        """List the unfinished games, and enough abandoned ones, with the last played first."""

        def stored(database: Database) -> list[Row]:
            query = "WHERE game = ? AND status = ? AND moves >= ? ORDER BY touched DESC LIMIT ?"
            kinds = ("playing", 0, -1), ("abandoned", 1, abandoned + len(self._pending))
            rows = [row for n in names for kind in kinds for row in database.rows(query, n, *kind)]
            rows = [row for row in rows if isinstance(row.touched, int)]
            return sorted(filter(self._reader.summary, rows), key=lambda row: -row.touched)

        with self._lock:
            self.check()
            older = [row for row in self._read(stored) or [] if row.uid not in self._pending]
            newer = [self._in_use[saved].row for saved in reversed(self._pending.values())]
        return [
            row
            for row in newer + older
            if row.game in names
            and (row.status == "playing" or (abandoned and row.status == "abandoned" and row.moves))
        ]

    def _load(self, uid: int) -> SavedGame | None:
        """Return the cached game, or load it."""

        def load(database: Database) -> SavedGame | None:
            row = database.find(uid)
            if saved := row and self._reader.game(database.record(row)):
                self._in_use[saved] = Snapshot.of(saved)
                self._written[saved] = self._generation, self._in_use[saved]
                self._in_play = self._in_play or saved
            return saved

        with self._lock:
            return next((each for each in self._in_use if each.uid == uid), None) or self._read(
                load
            )

    def _copy(self, source: Database, target: Database) -> bool:
        """Run SQLite's backup in steps. Return False if the connection was closed meanwhile.

        The lock is released between steps. SQLite itself copies what is then written to `source`.
        """

        def pause(status: int, remaining: int, total: int) -> None:
            if status == sqlite3.SQLITE_BUSY:
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            if remaining:
                self._lock.release()
                time.sleep(0.001)
                self._lock.acquire()
                if not self._file or self._file.database is not source:
                    raise InterruptedError

        with suppress(InterruptedError):
            source.connection.backup(target.connection, pages=_PAGES_A_STEP, progress=pause)
            return True
        return False

    def _schedule_spare(self, delay: float) -> None:
        """Have another thread make the spare copy. One that is planned is not put off."""
        self._spare_is_stale = True
        if not (delay and self._timer):
            self._cancel_timer()
            self._timer = threading.Timer(delay, self.update_spare)
            self._timer.daemon = True
            self._timer.start()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _read(self, query: Callable[[Database], ResultT]) -> ResultT | None:
        """Run a query. If it meets damage, the game in play is written again."""
        generation = self._generation
        result = self._attempt(lambda file, timeout: query(file.open(timeout)))
        if self._generation != generation:
            self.check()
        return result

    def _attempt(
        self, work: Callable[[files.SaveFile, float], ResultT], timeout: float | None = None
    ) -> ResultT | None:
        """Run `work`, and once more after a repair if it meets damage. Return None if it fails."""
        if self._closed or not (file := self._file):
            return None
        timeout = timeout or (0 if self._failure else _SHORT_WAIT)  # Wait for a lock only once.
        self._detect_change()
        try:
            with files.unless_damaged():
                return work(file, timeout)
            file.mark_corrupt()
            return work(file, timeout)
        except (UserError, *FAULTS) as fault:
            reason = fault.message if isinstance(fault, UserError) else files.reason_for(fault)
            if not self._failure:
                told = Translator("en")(reason)
                log.warning("Games are not being saved in %s: %s", file.path.parent, told)
            self._failure = reason
            file.reconnect()
            return None
        finally:
            self._detect_change()

    def error(self) -> UserError:
        """Return the error that says why the file cannot be used."""
        name, reason = self._file and str(self._file.path), self._failure or say("try again")
        return UserError(say("Cannot use {file}: {reason}.", file=name or "", reason=reason))


def _join(ours: Any, theirs: Any) -> Any:
    """Merge two preferences. Ours wins, but mappings and lists gain what they lack."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return theirs | {key: _join(value, theirs.get(key)) for key, value in ours.items()}
    if isinstance(ours, list) and isinstance(theirs, list):
        return ours + [each for each in theirs if each not in ours]
    return ours
