"""The family's children, and who has which seat. Games and seats refer to a child by her id."""

import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Self, assert_never

from msgspec import Struct
from msgspec.structs import replace

from companion.config.toml.spellings import folded
from companion.errors import UserError
from companion.words.message import say
from companion.words.names import name_problem, tidy_name

MAX_CHILDREN = 32


class Child(Struct, frozen=True, omit_defaults=True):
    """One child. Her record stays when she is removed or merged, so that the history stays true."""

    id: str
    name: str
    said_as: str = ""
    """How the voice should spell the name, if a parent has said."""
    removed: bool = False
    merged_into: str | None = None


class Seats(Struct, frozen=True):
    """Who has each colour: a guest, or else the chosen child, or else the one in the settings."""

    guests: Mapping[str, Mapping[str, str]] = {}
    """By game. They came with a game, as by `--name`, and stay until the next `companion play`."""
    chosen: Mapping[str, Mapping[str, str | None]] = {}
    """By game. None is a seat that somebody emptied."""
    defaults: Mapping[str, tuple[str, str | None]] | None = {}
    """Each name that `[names]` last gave, with its child. None just after an upgrade."""


class AddChild(Struct, frozen=True):
    """Add a child to the list. One who was removed comes back, with her wins."""

    name: str
    said_as: str = ""


class RenameChild(Struct, frozen=True):
    """Change a child's name, or how it is said, in the history too."""

    child: str
    name: str
    said_as: str = ""


class MergeChildren(Struct, frozen=True):
    """Make two children one: `into` gets the wins and the seats of `child`."""

    child: str
    into: str


class RemoveChild(Struct, frozen=True):
    """Take a child off the list, and out of her seats. Her wins stay hers."""

    child: str


class SeatChild(Struct, frozen=True):
    """Choose who has a colour in a game. She leaves her other seat. None empties the seat."""

    game: str
    colour: str
    child: str | None


class SeatGuests(Struct, frozen=True):
    """Seat the children of `--name`, by colour, in the place of a game's earlier guests."""

    game: str
    names: Mapping[str, str]


class SeatPlayers(Struct, frozen=True):
    """Give a reopened game's players, by colour, those of their seats that nobody has decided."""

    game: str
    players: Mapping[str, str]
    released: Collection[str] = ()
    """The colours that were decided for a later game. They count as undecided."""


class FollowSettings(Struct, frozen=True):
    """Apply what has changed in the settings' `[names]`, to every game that has the colour."""

    names: Mapping[str, str]


RosterChange = (
    AddChild
    | RenameChild
    | MergeChildren
    | RemoveChild
    | SeatChild
    | SeatGuests
    | SeatPlayers
    | FollowSettings
)


class Roster(Struct, frozen=True):
    """The children and their seats. It is immutable: `after` returns a changed copy."""

    everyone: Mapping[str, Child] = {}
    """By id, in the order in which they were added. It has the removed and merged ones too."""
    seats: Seats = Seats()

    @classmethod
    def of(cls, children: Iterable[Child], seats: Seats) -> Self:
        """Make a roster of children from any boxes. If they break a rule, the first ones stay."""
        everyone = {child.id: child for child in children}
        by_name: dict[str, str] = {}
        listed = 0
        for child in everyone.values():
            if not _follow(everyone, child.id):  # Two boxes merged a pair in opposite ways.
                everyone[child.id] = child = replace(child, merged_into=None)
            if child.merged_into:
                continue
            if (first := by_name.setdefault(folded(child.name), child.id)) != child.id:
                everyone[child.id] = replace(child, merged_into=first)
            elif not child.removed and (listed := listed + 1) > MAX_CHILDREN:
                everyone[child.id] = replace(child, removed=True)
        return cls(everyone, seats)

    @property
    def children(self) -> tuple[Child, ...]:
        """The list of children."""
        return tuple(c for c in self.everyone.values() if not (c.removed or c.merged_into))

    def child(self, child_id: str | None) -> Child | None:
        """Return the child whom an id stands for now, even if she has been removed."""
        return _follow(self.everyone, child_id)

    def named(self, name: str) -> Child | None:
        """Return the child with this name, whatever its case and accents, even if removed."""
        unmerged = (each for each in self.everyone.values() if not each.merged_into)
        return next((each for each in unmerged if folded(each.name) == folded(name)), None)

    def players(self, ids: Mapping[str, str]) -> dict[str, Child]:
        """Return the children of a saved game, by colour."""
        return {colour: child for colour in ids if (child := self.child(ids[colour]))}

    def seated(self, game: str, colours: Iterable[str]) -> dict[str, Child]:
        """Return who has each of these colours in a game. No child has two."""
        colours = list(colours)
        decided: dict[str, Child | None] = {}
        for layer in self._layers(game):
            for colour in (each for each in colours if each in layer and each not in decided):
                child = self.child(layer[colour])
                free = child and not child.removed and child not in decided.values()
                decided[colour] = child if free else None
        return {colour: child for colour in colours if (child := decided.get(colour))}

    def after(self, change: RosterChange) -> "Roster":
        """Return the roster after a change. Raises UserError if the change breaks a rule."""
        match change:
            case AddChild(name, said_as):
                self._refuse_namesake(name)
                roster, child = self._find_or_add(name)
                return roster._with(replace(child, said_as=_said(said_as) or child.said_as))
            case RenameChild(child_id, name, said_as):
                return self._rename(self._listed(child_id), name, said_as)
            case MergeChildren(child_id, into_id):
                into, other = self._listed(into_id), self.child(child_id) or self._listed(child_id)
                return self if other == into else self._merge(other, into)
            case RemoveChild(child_id):
                gone = self.child(child_id) or self._listed(child_id)
                return self._unseat(gone)._with(replace(gone, removed=True))
            case SeatChild(game, colour, child_id):
                return self._seat(game, colour, self._listed(child_id) if child_id else None)
            case SeatGuests(game, names):
                roster, guests = self, {}
                for colour, name in names.items():
                    roster, child = roster._find_or_add(name)
                    guests[colour] = child.id
                return roster._with_guests(game, guests)
            case SeatPlayers(game, players, released):
                return self._seat_players(game, players, released)
            case FollowSettings(names):
                return self._follow_settings(names)
            case _:
                assert_never(change)

    def _layers(self, game: str) -> tuple[Mapping[str, str | None], ...]:
        defaults = {colour: child for colour, (_, child) in (self.seats.defaults or {}).items()}
        return self.seats.guests.get(game, {}), self.seats.chosen.get(game, {}), defaults

    def _with(self, child: Child) -> "Roster":
        return replace(self, everyone={**self.everyone, child.id: child})

    def _with_guests(self, game: str, guests: Mapping[str, str]) -> "Roster":
        games = {name: each for name, each in {**self.seats.guests, game: guests}.items() if each}
        return replace(self, seats=replace(self.seats, guests=games))

    def _listed(self, child_id: str) -> Child:
        if not (child := self.child(child_id)) or child.removed:
            raise UserError(say("That child is no longer in the list."))
        return child

    def _refuse_namesake(self, name: str, but: Child | None = None) -> None:
        if (same := self.named(name)) and not same.removed and same != but:
            problem = say(
                "{name} is in the list already. For another child, add an initial.", name=same.name
            )
            raise UserError(problem)

    def _find_or_add(self, typed: str) -> tuple["Roster", Child]:
        """Every way of adding a child ends here."""
        name = _valid_name(typed)
        known = self.named(name)
        if known and not known.removed:
            return self, known
        if len(self.children) >= MAX_CHILDREN:
            raise UserError(say("The list has room for {count} names.", count=MAX_CHILDREN))
        if known:
            child = replace(known, name=name, removed=False)
        else:
            child = Child(os.urandom(7).hex(), name)
        return self._with(child), child

    def _rename(self, child: Child, typed: str, said_as: str) -> "Roster":
        """A name stands for one child, so she gets the wins of a removed child who had it."""
        name = _valid_name(typed)
        self._refuse_namesake(name, but=child)
        earlier = self.named(name)
        roster = self._merge(earlier, child) if earlier and earlier != child else self
        return roster._with(replace(child, name=name, said_as=_said(said_as)))

    def _merge(self, other: Child, into: Child) -> "Roster":
        """Where both have a seat in one game, `into` keeps hers."""
        roster = self
        for game in {*self.seats.guests, *self.seats.chosen}:
            colours = dict.fromkeys(colour for layer in self._layers(game) for colour in layer)
            seats = {child.id: c for c, child in self.seated(game, colours).items()}
            if other.id in seats and into.id in seats:
                roster = roster._seat(game, seats[other.id], None)
        return roster._with(replace(other, merged_into=into.id))

    def _seat(self, game: str, colour: str, child: Child | None) -> "Roster":
        guests, chosen, defaults = self._layers(game)
        hers = (
            each
            for layer in ({**defaults, **chosen, **guests}, chosen)
            for each, who in layer.items()
            if child and self.child(who) == child
        )
        taken = {**chosen, **dict.fromkeys(hers), colour: child.id if child else None}
        staying = {
            each: who
            for each, who in self.seats.guests.get(game, {}).items()
            if each != colour and not (child and self.child(who) == child)
        }
        seats = replace(self.seats, chosen={**self.seats.chosen, game: taken})
        return replace(self, seats=seats)._with_guests(game, staying)

    def _unseat(self, child: Child) -> "Roster":
        """Empty her seats for good, so that adding her again does not fill them."""

        def other(who: str | None) -> str | None:
            return None if self.child(who) == child else who

        roster = self
        for game, guests in self.seats.guests.items():
            for colour in (each for each in guests if not other(guests[each])):
                roster = roster._seat(game, colour, None)
        chosen, defaults = roster.seats.chosen, roster.seats.defaults
        seats = replace(
            roster.seats,
            chosen={g: {c: other(who) for c, who in chosen[g].items()} for g in chosen},
            defaults=defaults and {c: (name, other(who)) for c, (name, who) in defaults.items()},
        )
        return replace(roster, seats=seats)

    def _seat_players(
        self, game: str, players: Mapping[str, str], released: Collection[str]
    ) -> "Roster":
        decided = dict.fromkeys(c for layer in reversed(self._layers(game)) for c in layer)
        seats = {child.id: colour for colour, child in self.seated(game, decided).items()}
        fixed = decided.keys() - released
        returning: dict[str, str] = {}
        for colour, child in self.players(players).items():
            may_move = colour not in fixed and seats.get(child.id) not in fixed
            if may_move and not child.removed and child.id not in returning.values():
                returning[colour] = child.id
        roster = self
        for who, colour in seats.items():  # Empty the seats that they leave.
            if who in returning.values() and colour not in returning:
                roster = roster._seat(game, colour, None)
        return roster._with_guests(game, {**roster.seats.guests.get(game, {}), **returning})

    def _follow_settings(self, names: Mapping[str, str]) -> "Roster":
        """After an upgrade, the seats that had been chosen stay, as they did before it."""
        roster, before = self, self.seats.defaults
        defaults = dict(before or {})
        for colour in dict.fromkeys((*defaults, *names)):
            name, child = names.get(colour, ""), None
            if name == defaults.get(colour, ("",))[0]:
                continue
            with suppress(UserError):  # There is no name now, or the list is full.
                roster, child = roster._find_or_add(name)
            defaults[colour] = name, child.id if child else None
            if before is not None and child:
                roster = roster._yield_to_settings(colour, child)
        return replace(roster, seats=replace(roster.seats, defaults=defaults))

    def _yield_to_settings(self, colour: str, child: Child) -> "Roster":
        """Forget who was put in this colour, and where this child was put."""
        guests = {
            game: {c: who for c, who in taken.items() if c != colour and self.child(who) != child}
            for game, taken in self.seats.guests.items()
        }
        chosen = {
            game: {c: who for c, who in taken.items() if c != colour}
            for game, taken in self.seats.chosen.items()
        }
        return replace(self, seats=replace(self.seats, guests=guests, chosen=chosen))


def _valid_name(typed: str) -> str:
    if problem := name_problem(name := tidy_name(typed)):
        raise UserError(problem)
    return name


def _said(typed: str) -> str:
    return _valid_name(typed) if tidy_name(typed) else ""


def _follow(everyone: Mapping[str, Child], child_id: str | None) -> Child | None:
    """Follow merges to their end. Return None for an unknown id, or a circle."""
    for _ in everyone:
        child = everyone.get(child_id or "")
        if not (child and child.merged_into):
            return child
        child_id = child.merged_into
    return None
