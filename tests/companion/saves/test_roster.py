"""The roster's rules, and the tally, without a table."""

from datetime import UTC, datetime, timedelta

import pytest

from companion.errors import UserError
from companion.saves.roster import (
    MAX_CHILDREN,
    AddChild,
    Child,
    FollowSettings,
    MergeChildren,
    RemoveChild,
    RenameChild,
    Roster,
    SeatChild,
    SeatGuests,
    Seats,
)
from companion.saves.tally import Tally
from harness.rig import ENGLISH
from harness.saves import add_children, history_of, names_in, opened_store, quick_win

COLOURS = ("white", "red")


@pytest.fixture
def store(tmp_path):
    with opened_store(tmp_path) as store:
        yield store


def seats(store, game="trap"):
    return {colour: child.name for colour, child in store.roster.seated(game, COLOURS).items()}


def score(store):
    return history_of(store).listing().score_by_name.get("trap", {})


def refusal(store, change):
    before = store.roster
    with pytest.raises(UserError) as refused:
        store.change_roster(change)
    assert store.roster == before
    return ENGLISH(refused.value.message)


@pytest.mark.parametrize("typed", ["Lea", " LÉA ", "Le\u0301a", "\u200eLéa"])
def test_every_way_of_adding_a_child_finds_her_by_the_same_rule(store, typed):
    _, ben = add_children(store, "Léa", "Ben")
    assert "Léa is in the list already" in refusal(store, AddChild(typed))
    assert "Léa is in the list already" in refusal(store, RenameChild(ben, typed))
    store.change_roster(FollowSettings({"red": typed}))
    store.change_roster(SeatGuests("other", {"white": typed}))
    assert (names_in(store), seats(store)) == (["Léa", "Ben"], {"red": "Léa"})
    assert seats(store, "other") == {"white": "Léa"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (AddChild(" "), "Type the child's"),
        (AddChild("x" * 25), "too long"),
        (AddChild("Tom", said_as="\x1b[2J"), "cannot be shown"),
        (RenameChild("unknown", "Tom"), "no longer in the list"),
        (SeatChild("trap", "red", "unknown"), "no longer in the list"),
    ],
)
def test_a_bad_change_is_explained(store, change, cause):
    assert cause in refusal(store, change)


def test_no_way_of_adding_passes_the_limit(store):
    add_children(store, *(f"Child {number}" for number in range(MAX_CHILDREN)))
    for change in (AddChild("Tom"), SeatGuests("trap", {"red": "Tom"})):
        assert "room for 32" in refusal(store, change)
    assert len(store.change_roster(FollowSettings({"red": "Tom"})).children) == MAX_CHILDREN


def test_wins_follow_a_child_through_renaming_merging_and_removal(store):
    tomm, tom, ana = add_children(store, "Tomm", "Tom", "Ana")
    for child in (tomm, tomm, tom, ana):
        quick_win(store, "red", {"red": child})
    store.change_roster(SeatChild("trap", "red", tomm))
    store.change_roster(MergeChildren(tomm, tom))
    assert (score(store), seats(store)) == ({"Tom": 3, "Ana": 1}, {"red": "Tom"})
    store.change_roster(RenameChild(tom, "Thomas", said_as="Toma"))
    assert store.roster.child(tomm) == Child(tom, "Thomas", "Toma")
    store.change_roster(RemoveChild(tom))
    assert (score(store), seats(store), names_in(store)) == ({"Thomas": 3, "Ana": 1}, {}, ["Ana"])
    assert add_children(store, "thomas") == [tom]
    assert (score(store), seats(store)) == ({"thomas": 3, "Ana": 1}, {})


def test_two_merged_children_do_not_have_two_seats(store):
    tomm, tom = add_children(store, "Tomm", "Tom")
    store.change_roster(SeatChild("trap", "white", tomm))
    store.change_roster(SeatChild("trap", "red", tom))
    store.change_roster(MergeChildren(tomm, tom))
    assert seats(store) == {"red": "Tom"}
    store.change_roster(SeatChild("trap", "red", None))
    assert seats(store) == {}


def test_the_settings_names_count_when_they_change_and_undo_no_later_choice(store):
    names = {"white": "Léa", "red": "Bob"}
    bob = store.change_roster(FollowSettings(names)).named("Bob").id
    store.change_roster(RenameChild(bob, "Robert"))
    store.change_roster(SeatChild("trap", "white", None))
    store.change_roster(FollowSettings(names))
    assert (names_in(store), seats(store)) == (["Léa", "Robert"], {"red": "Robert"})
    store.change_roster(FollowSettings({"white": "Zoé"}))
    assert seats(store) == {"white": "Zoé"}


def test_a_child_who_changes_colour_leaves_her_other_seat_for_good(store):
    bob = store.change_roster(FollowSettings({"red": "Bob"})).named("Bob").id
    store.change_roster(SeatChild("trap", "white", bob))
    assert seats(store) == {"white": "Bob"}
    store.change_roster(SeatChild("trap", "white", None))
    assert seats(store) == {}


def test_children_from_two_boxes_are_made_to_keep_the_rules():
    circle = [Child("a", "Ana", merged_into="b"), Child("b", "Ben", merged_into="a")]
    crowd = [Child(str(number), f"Child {number}") for number in range(40)]
    roster = Roster.of([*circle, Child("l", "Léa"), Child("m", "Lea"), *crowd], Seats())
    assert [roster.child(each).name for each in "ablm"] == ["Ana", "Ana", "Léa", "Léa"]
    assert len(roster.children) == MAX_CHILDREN


def test_the_tally_is_between_those_seated_now_whatever_colours_they_had(tmp_path):
    now = datetime(2027, 3, 1, 12, tzinfo=UTC)
    with opened_store(tmp_path, now=lambda: now) as store:
        ada, ben, zoe = add_children(store, "Ada", "Ben", "Zoé")
        quick_win(store, "red", {"white": ada, "red": ben})
        quick_win(store, "white", {"white": ada, "red": ben})
        now += timedelta(days=1)
        quick_win(store, "red", {"white": ada, "red": zoe})
        quick_win(store, "red", {"white": ben, "red": ada})
        quick_win(store, "white")
        quick_win(store, "white", {"white": ada}, bots={"red": "easy"})
        white = {"white": 1, "red": 0}
        assert store.tally("trap", COLOURS) == Tally(white, white, "white", 1)
        store.change_roster(SeatChild("trap", "white", ada))
        store.change_roster(SeatChild("trap", "red", ben))
        assert store.tally("trap", COLOURS) == Tally(white, {"white": 2, "red": 1}, "white", 2)
        assert store.tally("trap", COLOURS, ["red"]) == Tally(white, white, "white", 1)
        assert store.tally("sirene", ["pink"]) == Tally({"pink": 0}, {"pink": 0})


def test_with_no_clock_today_is_since_the_box_was_switched_on(tmp_path):
    for total in (1, 2):
        with opened_store(tmp_path, now=lambda: None) as store:
            quick_win(store, "red")
            tally = store.tally("trap", COLOURS)
        assert (tally.today["red"], tally.total["red"], tally.run) == (1, total, total)
