"""The records that are not games: one for each child and each preference, and one for the seats."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from companion.saves.merge import RecordSet
from companion.saves.record import Record
from companion.saves.roster import Child, Roster, Seats

CHILD, PREFERENCE, SEATS = "child/", "preference/", "seats"
"""How their ids begin."""


def preferences_in(records: RecordSet) -> dict[str, Any]:
    """Return the preferences that are set."""
    found = {
        each.id.removeprefix(PREFERENCE): each.content(object)
        for each in records.others.values()
        if each.id.startswith(PREFERENCE)
    }
    return {name: value for name, value in found.items() if value is not None}


def roster_in(records: RecordSet) -> Roster:
    """Return the roster. The box's own children come before those that a restore added."""
    children, seats = [], Seats()
    for record in sorted(records.others.values(), key=lambda r: (r.restores, r.begun, r.id)):
        with suppress(msgspec.ValidationError):
            if record.id.startswith(CHILD):
                children.append(record.content(Child))
            elif record.id == SEATS:
                seats = record.content(Seats)
    return Roster.of(children, seats)


def roster_versions(records: RecordSet, roster: Roster) -> Iterator[Record]:
    """Yield the versions that make the records hold this roster, as the box's own."""
    contents: dict[str, object] = {CHILD + child.id: child for child in roster.everyone.values()}
    if SEATS in records.others or roster.seats != Seats():
        contents[SEATS] = roster.seats
    return _next_versions(records, contents)


def preference_versions(records: RecordSet, preferences: Mapping[str, object]) -> Iterator[Record]:
    """Yield the versions that make the records hold these preferences, as the box's own."""
    return _next_versions(records, {PREFERENCE + name: each for name, each in preferences.items()})


def _next_versions(records: RecordSet, contents: Mapping[str, object]) -> Iterator[Record]:
    """Yield a new version of each record that is to have other content, or is not the box's own."""
    last = max((each.begun for each in records.others.values() if not each.restores), default=0)
    for record_id, content in contents.items():
        old = records.others.get(record_id)
        plain = msgspec.json.decode(msgspec.json.encode(content))
        if old and not old.restores and old.content(object) == plain:
            continue
        begun = old.begun if old and not old.restores else (last := last + 1)
        revisions = {new_writer(): (old.revision if old else 0) + 1}
        yield Record(id=record_id, revisions=revisions, begun=begun).with_content(content)


def new_writer() -> str:
    """Return a name for a series of changes, which no other box or run will use."""
    return os.urandom(4).hex()
