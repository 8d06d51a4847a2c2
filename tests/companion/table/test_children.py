"""A win goes to the child who had the seat, by every way back to a game.

FAMILIES=200 in the environment runs more than the usual few stories.
"""

import io
import os
import random
from collections import Counter, defaultdict
from contextlib import ExitStack

import pytest

from companion.backup import restore_backup, write_backup
from companion.errors import UserError
from companion.saves.roster import AddChild, MergeChildren, RemoveChild, RenameChild, SeatChild
from harness.backups import Box
from harness.command import companion
from harness.rig import ENGLISH, Rig
from harness.saves import add_children, history_of, opened_store, quick_win

COLOURS = ("white", "red")
NAMES = ("Ada", "Ben", "Léa", "Tom", "Tomm", "Zoé")
BOB = 'names.red = "Bob"'


def shown_names(rig):
    names = rig.table.runner.session.scene_options.names
    return [ENGLISH(names[colour]) for colour in COLOURS]


def seat(rig, colour, name):
    child = rig.store.roster.named(name).id if name else None
    rig.player.submit(SeatChild("trap", colour, child))


def win(rig, colour):
    """From any position of a game with score only."""
    runner = rig.table.runner
    runner.correct(
        [f"held {each} {11 * (each == colour)}" for each in sorted(COLOURS, key=colour.__eq__)]
        + [f"player {colour}"]
    )
    runner.answer(colour)
    assert rig.match.winner == colour


def score(rig):
    return history_of(rig.store).listing().score_by_name.get("trap", {})


def test_a_name_from_the_command_line_outlasts_a_restart_and_play_again(tmp_path):
    with Rig(BOB, data=tmp_path) as rig:
        win(rig.start("trap", score_only=True, names={"red": "Ada"}), "red")
    with Rig(BOB, data=tmp_path) as rig:
        rig.resume().table.runner.play_again()
        assert shown_names(rig) == ["White", "Ada"]
        assert shown_names(rig.start("trap", names={})) == ["White", "Bob"]


def test_an_earlier_game_keeps_its_guest_unless_somebody_has_chosen(tmp_path):
    with Rig(data=tmp_path) as rig:
        rig.start("trap", names={"white": "Ada", "red": "Ben"}).pick("a1")
        rig.start("trap", names={})
        seat(rig, "red", None)
        rig.table.runner.reopen(1)
        assert shown_names(rig) == ["Ada", "Red"]


@pytest.mark.parametrize("by", ["the box", "a phone"])
@pytest.mark.parametrize("others", [("Léa", "Zoé"), ("Tom", "Zoé"), ("Tom", "Ada")])
def test_a_new_game_for_other_children_leaves_the_unfinished_one_to_its_own(by, others):
    with Rig('names = {white = "Ada", red = "Tom"}') as rig:
        add_children(rig.store, "Léa", "Zoé")
        rig.start("trap", score_only=True).pick("red")
        rig.open_menu()
        if by == "the box":
            names = [child.name for child in rig.store.roster.children]
            rig.choose("trap", "in-the-box", *(f"child-{names.index(each) + 1}" for each in others))
        else:
            for colour, name in zip(COLOURS, others, strict=True):
                seat(rig, colour, name)
            rig.pick("trap", "start")
        games = history_of(rig.store).listing().games
        assert [tuple(map(game.names.get, COLOURS)) for game in games] == [("Ada", "Tom"), others]
        rig.table.runner.reopen(1)
        assert shown_names(rig) == ["Ada", "Tom"]
        rig.table.runner.reopen(2)
        assert tuple(shown_names(rig)) == others
        rig.table.runner.reopen(1)
        win(rig, "red")
        assert score(rig) == {"Tom": 1}


def test_children_who_are_seated_in_mid_game_are_saved_when_it_carries_on():
    with Rig() as rig:
        add_children(rig.store, "Ana")
        rig.start("trap").open_menu()
        seat(rig, "red", "Ana")
        rig.pick("carry-on")
        assert history_of(rig.store).listing().games[0].names == {"red": "Ana"}


def test_a_computer_player_keeps_the_name_that_it_was_given():
    with Rig() as rig:
        rig.start("trap", bots={"red": "easy"}, names={"red": "Robot"}).table.runner.play_again()
        assert shown_names(rig) == ["White", "Robot"]


def test_one_name_for_two_players_is_refused():
    result = companion("play", "trap", "--name", "red=Léa", "--name", "white=lea", "--pipe")
    assert (result.exit_code, "two seats" in result.stderr) == (2, True)


def test_the_voice_says_a_name_as_a_parent_spelt_it():
    with Rig() as rig:
        rig.player.submit(AddChild("Siobhán", said_as="Shivonne"))
        seat(rig.start("trap"), "red", "Siobhán")
        name = rig.table.runner.session.scene_options.names["red"]
    assert (ENGLISH(name), ENGLISH.spoken(name)) == ("Siobhán", "Shivonne")


def test_seating_a_child_whom_another_phone_has_just_removed_changes_nothing():
    with Rig(BOB) as rig:
        (ada,) = add_children(rig.store, "Ada")
        rig.start("trap").player.submit(RemoveChild(ada))
        rig.player.submit(SeatChild("trap", "red", ada))
        assert shown_names(rig) == ["White", "Bob"]


class Family:
    """Does each thing to a real box, and to a model in which a child is only her name."""

    def __init__(self, home, stack, rng):
        self.home, self.stack, self.rng = home, stack, rng
        self.rig = stack.enter_context(Rig(BOB, data=home / "data"))
        self.rig.start("trap", score_only=True)
        self.listed, self.known, self.seats = {"Bob"}, {"Bob"}, {"red": "Bob"}
        self.wins, self.backups, self.other_boxes = [], [], 0
        self.corrected = defaultdict(list)
        """The wins that a correction took back, which an undo may bring back."""
        self.won_by = None
        """The players of the game on the table, once it is over."""
        self.last, self.just_chosen = self.game, set()
        self.players = {self.game: dict(self.seats)}
        """Who had the seats when each game was last played."""

    @property
    def game(self):
        return self.runner.session.saved.record.id

    def played(self):
        self.last, self.players[self.game] = self.game, dict(self.seats)

    def players_come_back(self):
        """They take their seats from a later game's children, but not from one just chosen."""
        staying = self.just_chosen if self.game != self.last else COLOURS
        busy = {self.seats.get(colour) for colour in staying}
        for colour, name in sorted(self.players[self.game].items(), reverse=True):
            if colour not in staying and name in self.listed - busy:
                self.unseat(name)
                self.seats[colour] = name
                busy.add(name)
        self.just_chosen, self.won_by = set(), None

    @property
    def runner(self):
        return self.rig.table.runner

    def id_of(self, name):
        return self.rig.store.roster.named(name).id

    def somebody(self):
        if not self.listed:
            self.add()
        return self.rng.choice(sorted(self.listed))

    def change(self, change, allowed=True):
        if allowed:
            self.runner.change_roster(change)
        else:
            with pytest.raises(UserError):
                self.runner.change_roster(change)
        return allowed

    def becomes(self, old, new):
        def renamed(players):
            return players and {c: new if who == old else who for c, who in players.items()}

        self.wins = [(colour, renamed(players)) for colour, players in self.wins]
        for wins in self.corrected.values():
            wins[:] = [(colour, renamed(players)) for colour, players in wins]
        self.players = {game: renamed(players) for game, players in self.players.items()}
        self.seats, self.won_by = renamed(self.seats), renamed(self.won_by)
        self.listed, self.known = self.listed - {old} | {new}, self.known - {old} | {new}

    def add(self):
        name = self.rng.choice(NAMES)
        if self.change(AddChild(name), name not in self.listed):
            self.listed.add(name)
            self.known.add(name)

    def rename(self):
        old, new = self.somebody(), self.rng.choice(NAMES)
        if self.change(RenameChild(self.id_of(old), new), new not in self.listed - {old}):
            self.becomes(old, new)

    def merge(self):
        old, new = self.somebody(), self.somebody()
        self.change(MergeChildren(self.id_of(old), self.id_of(new)))
        if old != new and new in self.seats.values():
            self.unseat(old)
        self.becomes(old, new)

    def unseat(self, name):
        self.seats = {colour: who for colour, who in self.seats.items() if who != name}

    def remove(self):
        self.change(RemoveChild(self.id_of(name := self.somebody())))
        self.listed.remove(name)
        self.unseat(name)

    def seat(self):
        colour, name = self.rng.choice(COLOURS), self.somebody()
        self.change(SeatChild("trap", colour, self.id_of(name)))
        self.unseat(name)
        self.seats[colour] = name
        self.just_chosen.add(colour)

    def empty_a_seat(self):
        self.change(SeatChild("trap", colour := self.rng.choice(COLOURS), None))
        self.seats.pop(colour, None)
        self.just_chosen.add(colour)

    def move(self):
        if self.won_by is None:
            self.runner.correct(["held white 1", "held red 1"])
            self.runner.answer(self.rng.choice(COLOURS))
            self.played()

    def win(self):
        if self.won_by is None:
            win(self.rig, colour := self.rng.choice(COLOURS))
            self.won_by = dict(self.seats)
            self.wins.append((colour, self.won_by))
            self.played()

    def take_back_the_win(self):
        if self.won_by is not None:
            self.won_by = None
            self.wins.pop()

    def undo(self):
        if self.runner.can_undo:
            self.runner.undo()
            self.take_back_the_win()
            self.played()
            if self.rig.match.outcome:
                self.wins.append(self.corrected[self.game].pop())
                self.won_by = self.wins[-1][1]

    def correct(self):
        self.runner.correct(["held white 2", "held red 2"])
        if self.won_by is not None:
            self.corrected[self.game].append(self.wins[-1])
        self.take_back_the_win()
        self.played()

    def play_again(self):
        self.runner.play_again()
        self.just_chosen, self.won_by = set(), None
        self.played()

    def reopen(self):
        if games := self.rig.store.resumable("trap"):
            self.runner.reopen(self.rng.choice(games).key)
            self.players_come_back()
            self.played()

    def restart(self):
        self.rig.close()
        self.rig = self.stack.enter_context(Rig(BOB, data=self.home / "data")).resume()
        self.just_chosen = set()
        if not self.rig.match.outcome:  # An older game may be waiting.
            self.players_come_back()

    def back_up(self):
        write_backup(content := io.BytesIO(), self.rig.store, self.rig.app.settings)
        self.backups.append(content)

    def restore(self):
        if self.backups:
            restore_backup(self.rng.choice(self.backups), self.rig.store, self.rig.app.settings)
            self.rig.table.apply_settings()

    def restore_from_another_box(self):
        self.other_boxes += 1
        name, home = self.rng.choice(NAMES), self.home / str(self.other_boxes)
        with opened_store(home / "data") as store:
            store.change_roster(SeatChild("trap", "white", child := add_children(store, name)[0]))
            quick_win(store, "white", {"white": child})
            content = io.BytesIO(Box(home, store).backup())
        restore_backup(content, self.rig.store, self.rig.app.settings)
        self.rig.table.apply_settings()
        self.wins.insert(0, ("white", {"white": name}))
        self.listed |= {name} - self.known
        self.known.add(name)

    def check(self):
        roster = self.rig.store.roster
        seated = {colour: child.name for colour, child in roster.seated("trap", COLOURS).items()}
        assert (seated, len(set(seated.values()))) == (self.seats, len(seated))
        assert sorted(child.name for child in roster.children) == sorted(self.listed)
        players = self.seats if self.won_by is None else self.won_by
        assert shown_names(self.rig) == [players.get(each, each.title()) for each in COLOURS]
        assert score(self.rig) == Counter(who[c] for c, who in self.wins if c in who)


ACTIONS = (
    *("add", "add", "rename", "merge", "remove", "seat", "seat", "seat", "empty_a_seat"),
    *("move", "win", "win", "win", "undo", "correct", "play_again", "play_again", "reopen"),
    *("restart", "back_up", "restore", "restore_from_another_box"),
)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FAMILIES", "4"))))
def test_every_win_belongs_to_the_child_who_had_the_seat(tmp_path, seed):
    with ExitStack() as stack:
        family = Family(tmp_path, stack, rng := random.Random(seed))
        for action in rng.choices(ACTIONS, k=120):
            print(action)
            getattr(family, action)()
            family.check()
