"""Keeps games, children and preferences for the table. Whatever the disk does, play goes on."""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from companion.engine.game import AnyGame
from companion.errors import UserError
from companion.saves import family
from companion.saves.folder import LONG_WAIT, SaveFolder
from companion.saves.merge import RecordSet
from companion.saves.record import ENDED, GameFacts, Record
from companion.saves.roster import Roster, RosterChange
from companion.saves.saved_game import Reader, ResumableGame, SavedGame, local_time
from companion.saves.tally import Tally, count_wins

MAX_ABANDONED_LISTED = 5

_READING_DELAY = 2.0
"""Seconds from a start to the reading of the whole history, which must not slow the hello."""
_SPARE_DELAY = 60.0
"""Seconds from a start or a change to the spare copy. A game's end is copied at once."""


def _system_time() -> datetime:
    return datetime.now(UTC)


class SaveStore:
    """The saved games. With no folder, they are kept only while the program runs.

    `now` returns the time, or None while the box cannot trust its clock. Raises UserError if
    another table has the folder, or its database is of a newer format. Any thread may use it,
    but only one may change a `SavedGame`.
    """

    def __init__(
        self,
        folder: Path | None,
        games: Mapping[str, AnyGame],
        now: Callable[[], datetime | None] = _system_time,
    ) -> None:
        self.games, self.now = games, now
        self.folder = SaveFolder(folder)
        self._lock, self._reader = self.folder.lock, Reader(games)
        self._roster: tuple[list[Record], Roster] = ([], Roster())
        """The roster, with the records that it was made from."""
        self._in_play: Record | None = None
        self._won_in_this_run: set[str] = set()
        self._has_changed = self.folder.is_read  # The start has found something to put right.
        self._timer: threading.Timer | None = None
        if self._has_changed and self.folder.records:
            self._schedule_spare(0)
        else:
            self._schedule(_READING_DELAY, self._read_in_the_background)

    def close(self) -> None:
        """Write what is waiting, bring the spare copy up to date, and unlock the folder."""
        try:
            self.flush(LONG_WAIT)
            if self._has_changed:
                self.update_spare()
        finally:
            self._cancel_timer()
            self.folder.close()

    @property
    def all_saved(self) -> bool:
        """Whether nothing is waiting to be written. With no folder, it is always true."""
        return self.folder.all_saved

    def flush(self, timeout: float = 0) -> bool:
        """Write what is waiting, and repair a file that was changed. Return `all_saved`."""
        with self._lock:
            again = []
            if self.folder.follow_the_file() and self._in_play:  # It must stay the last one played.
                again = [self._in_play.changed(played=self.folder.records.last_played + 1)]
            return self.folder.write(again, timeout)

    def update_spare(self, *, thorough: bool = False) -> bool:
        """Check the copies, and make a spare if anything has changed. Return whether it is good."""
        self._cancel_timer()
        return self.folder.update_copies(thorough=thorough)

    def snapshot(self) -> RecordSet:
        """Return a copy of every record, saved or not."""
        self._read_all()
        with self._lock:
            records = list(self.folder.records)
        return RecordSet(records)

    # Games

    def save(self, saved: SavedGame) -> bool:
        """Save a game, and return `all_saved`."""
        if not saved.match.game.has_players:
            return self.flush()
        if not saved.record:
            self._read_all()  # A new game needs the next number.
        with self._lock:
            self.folder.follow_the_file()
            records = self.folder.records
            begun, played = records.last_begun + 1, records.last_played + 1
            if not (record := saved.next_record(self.now(), begun=begun, played=played)):
                return self.flush()
            self._write([*self._adopted(), record], None if saved.status == "playing" else 0)
            stored = (each for each in records.versions(record.id) if record.follows(each))
            saved.record = self._in_play = next(stored, record)  # It now has its number.
            if saved.status == "won":
                self._won_in_this_run.add(record.id)
            return self.all_saved

    def load(self, key: int) -> SavedGame | None:
        """Replay a game that `resumable` listed. If it is unreadable, it is listed no more."""
        with self._lock:
            record = self.folder.records.numbered(key)
        return self._reader.game(record) if record else None

    def resumable(self, name: str) -> list[ResumableGame]:
        """List a game's unfinished matches, and the last few abandoned after a move or more."""
        self._read_all()
        listed, abandoned = [], 0
        for record, game in self._latest([name], ("playing", "abandoned")):
            left = game.status == "abandoned"
            abandoned += left and game.moves > 0
            if not left or (game.moves and abandoned <= MAX_ABANDONED_LISTED):
                way = (game.pieces, game.tray, game.computers)
                listed.append(ResumableGame(record.number, game.moves, game.started, left, *way))
        return listed

    def unfinished(self, names: Sequence[str]) -> SavedGame | None:
        """Return the last played of the unfinished games with these names.

        One from a backup waits to be reopened, unless the box has no game of its own.
        """
        last = self._last_played()
        games = (record for record, _ in self._latest(names, ("playing",)))
        ours = (record for record in games if not record.restores or (last and last.restores))
        saved = next(filter(None, map(self._reader.game, ours)), None)
        self._in_play = saved.record if saved else self._in_play
        return saved

    def just_won(self, names: Sequence[str]) -> SavedGame | None:
        """Return the last game played, if it has one of these names and was played to its end."""
        last = self._last_played()
        if last and last.game and last.game.status in ENDED and last.game.name in names:
            return None if last.restores else self._reader.game(last)
        return None

    def has_a_later_game(self, saved: SavedGame) -> bool:
        """Return whether another game of the same name has been played since this one."""
        with self._lock:
            games = self.folder.records.games()
        name = saved.match.game.name
        latest = max((g.recency for g in games if g.game and g.game.name == name), default=None)
        return bool(latest and saved.record and latest > saved.record.recency)

    def tally(self, name: str, colours: Iterable[str], computers: Collection[str] = ()) -> Tally:
        """Count a game's wins between those who have these colours now.

        Where a date is not known, today is since the box was switched on.
        """
        self._read_all()
        colours, now = list(colours), self.now()
        today = now and now.astimezone().date()

        def is_today(win: Record) -> bool:
            ended = local_time(win.game.ended if win.game else None)
            return ended.date() == today if ended and today else win.id in self._won_in_this_run

        with self._lock:
            wins = [win for win in self.folder.records.wins() if win.game and win.game.name == name]
        roster = self.roster
        seated = roster.seated(name, (each for each in colours if each not in computers))
        seats = {colour: seated[colour].id if colour in seated else None for colour in colours}
        return count_wins(wins, roster, seats, computers, is_today)

    # The family

    @property
    def roster(self) -> Roster:
        """The children and their seats, as they are now."""
        with self._lock:
            records = list(self.folder.records.others.values())
            if records != self._roster[0]:
                self._roster = records, family.roster_in(self.folder.records)
            return self._roster[1]

    def change_roster(self, change: RosterChange) -> Roster:
        """Make a change, and return the new roster. Raises UserError, having changed nothing."""
        with self._lock:
            before = self.roster
            if (after := before.after(change)) != before:
                self._write(family.roster_versions(self.folder.records, after))
            return self.roster

    def preferences(self) -> dict[str, Any]:
        """Return the stored preferences."""
        with self._lock:
            return family.preferences_in(self.folder.records)

    def save_preferences(self, preferences: Mapping[str, Any]) -> None:
        """Store preferences, which may be anything that JSON can hold. None removes one."""
        with self._lock:
            self._write(family.preference_versions(self.folder.records, preferences))

    def _adopted(self) -> Iterator[Record]:
        """Make the children that a restore brought the box's own, so no later one changes them."""
        records = self.folder.records
        if any(
            each.restores for each in records.others.values() if each.id.startswith(family.CHILD)
        ):
            yield from family.roster_versions(records, self.roster)

    def _write(self, records: Iterable[Record], spare_in: float | None = _SPARE_DELAY) -> None:
        self._has_changed = True
        self.folder.write(list(records))
        if spare_in is not None:
            self._schedule_spare(spare_in)

    def _read_all(self) -> None:
        if not self.folder.is_read:
            with suppress(UserError, OSError):  # The next write reports it.
                self.folder.read_all()

    def _last_played(self) -> Record | None:
        with self._lock:
            return max(self.folder.records.games(), key=lambda each: each.recency, default=None)

    def _latest(
        self, names: Collection[str], statuses: Collection[str]
    ) -> list[tuple[Record, GameFacts]]:
        """List the readable games with one of these names and statuses, the last played first."""
        with self._lock:
            games = self.folder.records.games()
        games = [g for g in games if g.game and g.game.status in statuses and g.game.name in names]
        games.sort(key=lambda each: each.recency, reverse=True)
        return [(each, facts) for each in games if (facts := self._reader.facts(each))]

    def _read_in_the_background(self) -> None:
        self._read_all()
        with self._lock:
            if self._timer is threading.current_thread():
                self._schedule(_SPARE_DELAY, self.update_spare)

    def _schedule_spare(self, delay: float) -> None:
        """Have another thread make the spare copy. One that is planned is not put off."""
        with self._lock:
            if not (delay and self._timer):
                self._schedule(delay, self.update_spare)

    def _schedule(self, delay: float, job: Callable[[], object]) -> None:
        self._cancel_timer()
        if self.folder.path:
            self._timer = threading.Timer(delay, job)
            self._timer.daemon = True
            self._timer.start()

    def _cancel_timer(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._timer = None
