"""The list of children, as parents change it from a phone."""

from collections.abc import Callable

from msgspec import Struct

from companion.errors import UserError
from companion.saves.roster import (
    AddChild,
    Child,
    MergeChildren,
    RemoveChild,
    RenameChild,
    RosterChange,
)
from companion.table.controller import Call, Input
from companion.table.table import Table
from companion.web.parents.context import WebContext
from companion.words.message import say
from companion.words.names import child_name, name_problem, tidy_name


class ChildPatch(Struct, forbid_unknown_fields=True):
    """What to change of a child. The rest stays, so that two phones do not undo each other."""

    id: str
    name: str | None = None
    said_as: str | None = None


class Merge(Struct, forbid_unknown_fields=True):
    """The ids of two children. `into` keeps her name."""

    child: str
    into: str


class Spelling(Struct, forbid_unknown_fields=True):
    """A name to hear before it is saved."""

    name: str
    said_as: str = ""


class Children:
    """Adds, renames, merges and removes children. Its methods raise UserError."""

    def __init__(self, context: WebContext, submit: Callable[[Input], None]) -> None:
        self._context, self._submit = context, submit

    def describe(self) -> object:
        """Return the list."""
        return [{"id": each.id, "name": each.name} for each in self._context.store.roster.children]

    def open(self, child_id: str) -> object:
        """Return a child, and those who can be merged into her. Removed children have wins too."""
        child, translate = self._listed(child_id), self._context.settings.translate

        def offer(other: Child) -> object:
            label = say("{name} (removed)", name=other.name) if other.removed else other.name
            question = say(
                "Give the games and wins of {other} to {name}, and keep only the name {name}?"
                " This cannot be undone.",
                other=other.name,
                name=child.name,
            )
            return {"id": other.id, "label": translate(label), "question": translate(question)}

        everyone = sorted(self._context.store.roster.everyone.values(), key=lambda c: c.removed)
        others = [offer(each) for each in everyone if each != child and not each.merged_into]
        return {"id": child.id, "name": child.name, "said_as": child.said_as, "others": others}

    def add(self, name: str) -> None:
        """Add a child."""
        self._change(AddChild(name))

    def rename(self, patch: ChildPatch) -> None:
        """Change a child's name, or how it is said."""
        child = self._listed(patch.id)
        name = child.name if patch.name is None else patch.name
        said_as = child.said_as if patch.said_as is None else patch.said_as
        self._change(RenameChild(child.id, name, said_as))

    def merge(self, merge: Merge) -> None:
        """Make two children one."""
        into = self._listed(merge.into)
        if self._context.store.roster.child(merge.child) != into:
            self._change(MergeChildren(self._unmerged(merge.child).id, into.id))

    def remove(self, child_id: str) -> None:
        """Remove a child, and her entries in the settings' `[names]`."""
        child, roster = self._unmerged(child_id), self._context.store.roster
        named = roster.seats.defaults or {}
        hers = [colour for colour, (_, who) in named.items() if roster.child(who) == child]
        self._change(RemoveChild(child.id))
        if hers:
            self._context.change_settings({f"names.{colour}": None for colour in hers})

    def say_aloud(self, spelling: Spelling) -> None:
        """Have the box say a name as it would in a game."""
        name, said_as = tidy_name(spelling.name), tidy_name(spelling.said_as)
        if problem := name_problem(name) or (said_as and name_problem(said_as)):
            raise UserError(problem)
        words = child_name(name, said_as, "")
        if not self._context.settings.translate.spoken(words):
            raise UserError(
                say("The box cannot say this, and will say the colour. Spell it under “Said as”.")
            )
        speaker = self._context.require_speaker()
        if not speaker.has_a_voice():
            raise UserError(say("The box cannot speak now. “Check the box” says why."))
        speaker.play_test(words)

    def _unmerged(self, child_id: str) -> Child:
        """The id of a merged child stands for another, whom a phone's old page did not mean."""
        child = self._context.store.roster.child(child_id)
        if not child:
            raise UserError(say("That child is no longer in the list."))
        if child.id != child_id:
            raise UserError(say("That child has been merged with {name}.", name=child.name))
        return child

    def _listed(self, child_id: str) -> Child:
        if (child := self._unmerged(child_id)).removed:
            raise UserError(say("That child is no longer in the list."))
        return child

    def _change(self, change: RosterChange) -> None:
        self._context.store.change_roster(change)
        self._submit(Call(_show_the_roster))


def _show_the_roster(table: Table) -> None:
    table.apply_settings()
    table.redraw()
