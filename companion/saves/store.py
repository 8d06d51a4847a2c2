"""Keeps games and preferences for the table. Whatever happens to the disk, play goes on."""

import logging
import os
import threading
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
from companion.saves.saved_game import (
    ENDED,
    Log,
    Reader,
    Record,
    ResumableGame,
    SavedGame,
    shared_length,
)
from companion.words.message import say

ResultT = TypeVar("ResultT")

MAX_ABANDONED_LISTED = 5
MAX_UNSAVED = 100
RESTORE_JOURNAL = "unfinished-restore"
"""A preference that says how to undo a restore. The restore's commit removes it."""

_SPARE_DELAY = 60.0
"""Seconds from a change to the spare copy, to batch changes. A game's end is copied at once."""

log = logging.getLogger(__name__)


class SaveStore:
    """The saved games. With no folder, they are kept only while the program runs.

    Raises UserError if another table has the folder, or its database is of a newer format.
    Call `save`, `reopen`, `unfinished` and `just_won` from the loop's thread only. The other
    methods are thread-safe.
    """

    temporary_file = staticmethod(files.temporary_file)

    def __init__(self, folder: Path | None, games: Mapping[str, AnyGame]) -> None:
        self.games = games
        self._reader = Reader(games)
        self._lock, self._spare_lock = threading.RLock(), threading.Lock()
        self._pending: dict[int, SavedGame] = {}
        """The games that the file lacks, by uid, in the order of play."""
        self._in_play: SavedGame | None = None
        self._written: WeakKeyDictionary[SavedGame, Log] = WeakKeyDictionary()
        """Every game that is in use, with the moves that were last written."""
        self._synced: set[int] = set()
        """The uids whose written moves the file still holds. A changed file gets a new set."""
        self._keys: dict[int, int] = {}
        """By uid. Keys count from 1, so that a seeded run repeats."""
        self._preferences: dict[str, Any] = {}
        """All that were set in this run."""
        self._preferences_pending = False
        self._timer: threading.Timer | None = None
        self._file = files.SaveFile(folder, self._write_again) if folder else None
        if self._file:
            try:
                with suppress(*FAULTS):
                    self._file.open(files.LONG_WAIT)
            except BaseException:
                self._file.close()
                raise
            if self._file.spare_is_stale:
                self._schedule_spare(_SPARE_DELAY)

    def close(self) -> None:
        """Write what is pending, bring the spare copy up to date, and unlock the folder."""
        try:
            self.flush(files.LONG_WAIT)
            self.update_spare()
        finally:
            with self._lock:
                self._cancel_timer()
                if self._file:
                    self._file.close()

    @property
    def all_saved(self) -> bool:
        """Whether nothing is waiting to be written. With no folder, it is always true."""
        with self._lock:
            return not (self._file and (self._pending or self._preferences_pending))

    def flush(self, timeout: float = 0) -> bool:
        """Detect a replaced file, and write what is pending. Return `all_saved`."""
        with self._lock:
            if file := self._file:
                file.detect_change()
                for _ in range(2):  # The file may be replaced even while it is written.
                    if self.all_saved or not file.run(self._write_to, timeout, write=True):
                        break
                    self._note_written()
                    file.detect_change()
            return self.all_saved

    def save(self, saved: SavedGame) -> bool:
        """Save a game, and return `all_saved`. A finished game is rewritten only after an undo."""
        with self._lock:
            if self._file:
                self._file.detect_change()  # While the game that this one follows is still in play.
            if saved.match.game.has_players and saved.update_record():
                self._queue(saved)
            return self.flush()

    def resumable(self, name: str) -> list[ResumableGame]:
        """List a game's unfinished matches, and the last few abandoned after a move or more."""
        clauses = (
            "WHERE game = ?1 AND status = 'playing' OR id IN (SELECT id FROM games"
            " WHERE game = ?1 AND status = 'abandoned' AND moves ORDER BY touched DESC LIMIT ?2)"
        )
        with self._lock:
            games = self._latest(clauses, name, MAX_ABANDONED_LISTED + len(self._pending))
            games = [game for game in games if game.game == name]
            left = [game for game in games if game.status == "abandoned" and game.moves]
            return [
                ResumableGame(self._key(game), game.moves, game.started, game.status == "abandoned")
                for game in games
                if game.status == "playing" or game in left[:MAX_ABANDONED_LISTED]
            ]

    def reopen(self, key: int) -> SavedGame | None:
        """Load a game that `resumable` listed. If unreadable, return None, and list it no more."""
        return next((self._load(uid) for uid, given in self._keys.items() if given == key), None)

    def unfinished(self, names: Sequence[str]) -> SavedGame | None:
        """Return the last played of the unfinished games with these names."""
        clauses = f"WHERE status = 'playing' AND game IN ({', '.join('?' * len(names))})"
        games = self._latest(clauses, *names)
        uids = (game.uid for game in games if game.status == "playing" and game.game in names)
        return next(filter(None, map(self._load, uids)), None)

    def just_won(self, names: Sequence[str]) -> SavedGame | None:
        """Return the last game played, if it has one of these names and was played to its end."""
        last = next(iter(self._latest("ORDER BY touched DESC LIMIT 1")), None)
        return (
            self._load(last.uid) if last and last.status in ENDED and last.game in names else None
        )

    def preferences(self) -> dict[str, Any]:
        """Return the stored preferences."""
        with self._lock:
            found = (self._read(Database.preferences) or {}) | self._preferences
            return {name: value for name, value in found.items() if value is not None}

    def save_preferences(self, preferences: Mapping[str, Any]) -> None:
        """Store preferences, which may be anything that JSON can hold. None removes one."""
        with self._lock:
            self._preferences_pending |= self._preferences != {**self._preferences, **preferences}
            self._preferences.update(preferences)
            self.flush()

    def snapshot(self, copy: Database | None = None) -> Database:
        """Copy every game, saved or not, while play goes on. Raises UserError if it cannot."""
        copy = copy or Database()
        with self._lock:
            file = self._file
            if file and not file.copy_to(copy, self._lock) and os.path.lexists(file.path):
                raise self.error()
            self._write_to(copy)
            return copy

    def export(self, name: str) -> None:
        """Write a checked snapshot to an empty file. Damage that it shows is repaired first."""
        for _ in range(2):
            with closing(Database(name, draft=True)) as copy:
                self.snapshot(copy)
                if not (file := self._file) or files.verify(copy, file.path):
                    return
            with self._lock, suppress(*FAULTS):
                file.repair()
        raise self.error()

    def update_spare(self) -> None:
        """Make the spare copy now, if it is out of date. A failure leaves the last one."""
        with self._spare_lock:
            with self._lock:
                self._cancel_timer()
                if not ((file := self._file) and file.spare_is_stale) or file.closed:
                    return
                file.spare_is_stale = False
            try:
                with files.temporary_file() as copy:
                    self.export(copy.name)
                    files.write_spare(copy, file.path)
            except (UserError, *FAULTS):
                file.spare_is_stale = True
                if not file.failure:
                    log.warning("The spare copy of %s could not be updated.", file.path)

    @contextmanager
    def merging(self, other: Database, preferences: Mapping[str, Any]) -> Iterator[int]:
        """Yield how many games `other` adds. They are added, in one step, if the block succeeds.

        The work is done on a copy, which then takes the moves made meanwhile and replaces the file.
        """
        if not (file := self._file):
            raise UserError(say("Games are not being saved. Give a folder with --data."))
        touched = self._read(lambda database: database.number("max(touched)")) or 0
        with ExitStack() as locked:
            with durable.replacing(file.path) as draft:
                self.export(draft.name)
                synced = self._synced
                with closing(Database(draft.name, draft=True)) as merged:
                    merged.execute("BEGIN")
                    added = merged.merge(other)
                    merged.commit()
                    os.fsync(draft.fileno())
                    yield added
                    locked.enter_context(self._lock)
                    if not self.flush(files.LONG_WAIT) or synced is not self._synced:
                        raise self.error()
                    live = file.open(files.LONG_WAIT)
                    for game in live.games("WHERE touched > ? ORDER BY id", touched):
                        merged.put(live.with_moves(game), over=merged.find(game.uid))
                    joined = _join(live.preferences(), preferences) | {RESTORE_JOURNAL: None}
                    merged.save_preferences(joined)
            file.adopt()
            self._preferences = joined
            self._schedule_spare(0)

    def error(self) -> UserError:
        """Return the error that says why the file cannot be used."""
        name, reason = (str(self._file.path), self._file.failure) if self._file else ("", None)
        reason = reason or say("try again")
        return UserError(say("Cannot use {file}: {reason}.", file=name, reason=reason))

    def _write_again(self) -> None:
        """Queue the game in play and this run's preferences, for a file that has changed."""
        self._synced = set()
        self._reader.skipped.clear()
        self._preferences_pending = bool(self._preferences)
        if self._in_play:
            self._queue(self._in_play)
        self._schedule_spare(_SPARE_DELAY)

    def _queue(self, saved: SavedGame) -> None:
        self._in_play = saved
        self._written.setdefault(saved, ())
        self._pending.pop(saved.uid, None)
        if len(self._pending) >= MAX_UNSAVED:
            del self._pending[min(self._pending.values(), key=lambda g: g.status == "playing").uid]
        self._pending[saved.uid] = saved

    def _note_written(self) -> None:
        if any(saved.record.status != "playing" for saved in self._pending.values()):
            self._schedule_spare(0)
        elif self._preferences_pending:
            self._schedule_spare(_SPARE_DELAY)
        self._written.update({saved: saved.record.log for saved in self._pending.values()})
        self._synced.update(self._pending)
        self._pending, self._preferences_pending = {}, False

    def _write_to(self, database: Database) -> bool:
        for uid, saved in self._pending.items():
            ours, stored, written, first = saved.record, database.find(uid), self._written[saved], 0
            if stored and uid in self._synced:
                first = shared_length(written, ours.log)
            elif stored and (theirs := database.with_moves(stored)):
                # Another file's copy of this game is kept, if it has moves that ours never had.
                known = theirs.leads_to(ours.log) or theirs.leads_to(written)
                if not (known or database.find(theirs.branch_uid)) and self._reader.game(theirs):
                    database.put(theirs._replace(uid=theirs.branch_uid), stored)
                    stored = None
            database.put(ours._replace(touched=database.number("max(touched)") + 1), stored, first)
        if self._preferences_pending:
            database.save_preferences(self._preferences)
        return True

    def _latest(self, clauses: str, *values: object) -> list[Record]:
        """List all pending games, then those that the SQL clauses select: last played first."""
        with self._lock:
            self.flush()
            stored = self._read(lambda database: list(database.games(clauses, *values))) or []
            older = [game for game in stored if isinstance(game.touched, int)]
            older = [game for game in older if game.uid not in self._pending]
            newer = [saved.record for saved in reversed(self._pending.values())]
            return newer + sorted(filter(self._reader.summary, older), key=lambda g: -g.touched)

    def _key(self, game: Record) -> int:
        return self._keys.setdefault(game.uid, len(self._keys) + 1)

    def _load(self, uid: int) -> SavedGame | None:
        """Return the game that is in use, or load it."""

        def load(database: Database) -> SavedGame | None:
            record = database.find(uid)
            if saved := record and self._reader.game(database.with_moves(record)):
                saved.update_record()
                self._written[saved], self._in_play = saved.record.log, self._in_play or saved
                self._synced.add(uid)
            return saved

        with self._lock:
            in_use = (saved for saved in self._written if saved.uid == uid)
            return next(in_use, None) or self._read(load)

    def _read(self, query: Callable[[Database], ResultT]) -> ResultT | None:
        """Run a query. If it meets damage, the game in play is written again."""
        with self._lock:
            synced, result = self._synced, self._file.run(query) if self._file else None
            if synced is not self._synced:
                self.flush()
            return result

    def _schedule_spare(self, delay: float) -> None:
        """Have another thread make the spare copy. One that is planned is not put off."""
        if not (delay and self._timer):
            self._cancel_timer()
            self._timer = threading.Timer(delay, self.update_spare)
            self._timer.daemon = True
            self._timer.start()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None


def _join(ours: Any, theirs: Any) -> Any:
    """Merge two preferences. Ours wins, but mappings and lists gain what they lack."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return theirs | {key: _join(value, theirs.get(key)) for key, value in ours.items()}
    if isinstance(ours, list) and isinstance(theirs, list):
        return ours + [each for each in theirs if each not in ours]
    return ours
