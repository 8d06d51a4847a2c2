"""The merge behind both recovery and restore: the highest valid revision of each record wins."""

from collections.abc import Iterable, Iterator, Sequence

from companion.saves.record import Record


class RecordSet:
    """The latest version of each record. The order in which copies are added does not matter.

    A game that two boxes played on differently has two latest versions, and both are kept.
    """

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._games: dict[str, tuple[Record, ...]] = {}
        self._numbered: dict[int, Record] = {}
        self.others: dict[str, Record] = {}
        """The children, the seats and the preferences, by id."""
        self.last_number = self.last_begun = self.last_played = 0
        for record in records:
            self.add(record)

    def __iter__(self) -> Iterator[Record]:
        return iter([*self.others.values(), *self._numbered.values()])

    def __len__(self) -> int:
        return len(self.others) + len(self._numbered)

    def games(self) -> list[Record]:
        """Return the games, forks included."""
        return list(self._numbered.values())

    def numbered(self, number: int) -> Record | None:
        """Return the game with this number in the history."""
        return self._numbered.get(number)

    def versions(self, record_id: str) -> Sequence[Record]:
        """Return the latest versions of a record: one, unless it is unknown or has forked."""
        other = self.others.get(record_id)
        return (other,) if other else self._games.get(record_id, ())

    def wins(self) -> list[Record]:
        """Return the games whose win counts. Of a game's forks, only one does."""
        won = [each for each in self.games() if each.game and each.game.status == "won"]
        return [each for each in won if len(self._games[each.id]) == 1 or self._counts(each)]

    def holds(self, record: Record) -> bool:
        """Return whether adding a record would change nothing."""
        for ours in self.versions(record.id):
            if not record.game:
                return ours.precedence >= record.precedence
            if ours.follows(record):
                return ours.revision > record.revision or ours.recency >= record.recency
        return False

    def add(self, record: Record) -> bool:
        """Merge one record, and return whether that changed anything."""
        if self.holds(record):
            return False
        if record.game:
            self._add_game(record)
        else:
            self.others[record.id] = record
        self.last_begun = max(self.last_begun, record.begun)
        return True

    def _add_game(self, record: Record) -> None:
        """A later version takes the place of those that it follows. Any other gets its own."""
        versions = self._games.get(record.id, ())
        earlier = [each for each in versions if record.follows(each)]
        for each in earlier:
            del self._numbered[each.number]
        number, latest = record.number, max([record, *earlier], key=lambda each: each.recency)
        if earlier:
            number = min(each.number for each in earlier)
        elif number < 1 or number in self._numbered:
            number = self.last_number + 1
        if number != record.number or latest is not record:
            record = record.changed(number=number, restores=latest.restores, played=latest.played)
        self._games[record.id] = (*(each for each in versions if each not in earlier), record)
        self._numbered[number] = record
        self.last_number = max(self.last_number, number)
        self.last_played = max(self.last_played, record.played)

    def _counts(self, win: Record) -> bool:
        forks = (each for each in self._games[win.id] if each.game and each.game.status == "won")
        return win is max(forks, key=lambda each: each.precedence)
