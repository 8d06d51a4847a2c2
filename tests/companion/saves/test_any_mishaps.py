"""Play, undos and restarts, mixed with mishaps to the file and its folder.

The rule: once the table shows no warning, the next start resumes that very position, and no other
readable game has changed. MISHAPS=500 in the environment runs more than the usual few stories.
"""

import os
import shutil
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from companion.saves.copies import FILE_NAME
from harness.rig import Rig
from harness.saves import (
    begin,
    facts,
    flip,
    full_disk,
    opened_store,
    readable_games,
    resumed,
)

FORMAT_1 = Path(__file__).with_name("stored") / "format-1.sqlite3"
ANYWHERE = st.integers(0, 2**20)
with_a_file = precondition(lambda self: self.path.exists() and self.path.stat().st_size)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleaning = ExitStack()
        self.home = Path(self.cleaning.enter_context(tempfile.TemporaryDirectory()))
        self.folder = self.home / "data"
        self.path = self.folder / FILE_NAME
        for folder in (self.home / "other", self.folder):
            with opened_store(folder) as store:
                begin(store, f"{folder.name} 1", 2)
                begin(store, f"{folder.name} 2", 3)
        self.backups = [(self.home / "other" / FILE_NAME).read_bytes(), FORMAT_1.read_bytes()]
        self.room, self.games_begun = None, 0
        self.played = set()
        """The seeds in play since the last check. Their moves may reach the file once left."""
        self.rig = Rig(data=self.folder).resume()
        self.take_stock()

    def teardown(self):
        self.rig.close()
        self.cleaning.close()

    def take_stock(self):
        self.others = readable_games(self.folder)

    def at_the_table(self, action):
        self.played.add(self.rig.match.setup.seed)
        with full_disk(self.room):
            action()
        warning = self.rig.moment.status.warning
        assert not warning or self.room is not None
        if not warning:
            self.hold_to_the_rule()

    def hold_to_the_rule(self):
        in_play = facts(self.rig.table.runner.session.saved)
        assert resumed(self.folder) == in_play
        may_change, self.played = {in_play.seed, *self.played}, set()
        others = Counter(game for game in self.others if game.seed not in may_change)
        self.take_stock()
        assert others <= Counter(self.others)

    @rule(choice=st.integers(0, 1))
    def move(self, choice):
        self.at_the_table(lambda: self.rig.pick(self.rig.choices[choice]))

    @precondition(lambda self: self.rig.match.can_undo)
    @rule()
    def undo(self):
        self.at_the_table(self.rig.undo)

    @rule()
    def look_at_the_menu(self):
        self.at_the_table(self.rig.open_menu)
        self.at_the_table(lambda: self.rig.pick(self.rig.choices[0]))

    @rule()
    def new_game(self):
        self.games_begun += 1
        self.at_the_table(lambda: self.rig.start("trap", f"new {self.games_begun}"))

    @rule()
    def restart(self):
        """The disk has room again, and no move has been made since."""
        self.room = None
        self.rig.close()
        self.hold_to_the_rule()
        self.rig = Rig(data=self.folder).resume()

    @rule()
    def make_the_spare_copy(self):
        self.at_the_table(self.rig.open_menu)
        self.at_the_table(self.rig.store.update_spare)
        self.at_the_table(lambda: self.rig.pick(self.rig.choices[0]))

    @rule(room=st.sampled_from([None, None, 0, 9000, 22_000]))
    def fill_or_free_the_disk(self, room):
        self.room = room

    @with_a_file
    @rule()
    def back_up(self):
        self.backups.append(self.path.read_bytes())

    @rule(whole_folder=st.booleans())
    def delete(self, whole_folder):
        if whole_folder:
            shutil.rmtree(self.folder, ignore_errors=True)
        self.path.unlink(missing_ok=True)
        self.take_stock()

    @rule(which=ANYWHERE, how=st.sampled_from(["mv", "cp", "mv the folder"]))
    def put_a_backup_in_place(self, which, how):
        if how == "mv the folder" and self.folder.exists():
            self.folder.rename(tempfile.mkdtemp(dir=self.home))
        self.folder.mkdir(exist_ok=True)
        draft = self.home / FILE_NAME
        draft.write_bytes(self.backups[which % len(self.backups)])
        self.others = readable_games(self.home)
        (shutil.copyfile if how == "cp" else os.replace)(draft, self.path)

    @with_a_file
    @rule(length=ANYWHERE)
    def cut_short(self, length):
        os.truncate(self.path, length % self.path.stat().st_size)
        self.take_stock()

    @with_a_file
    @rule(which=ANYWHERE, in_the_header=st.booleans(), bit=st.integers(0, 7))
    def flip_a_bit(self, which, in_the_header, bit):
        content = self.path.read_bytes()
        used = [place for place, byte in enumerate(content) if byte]
        places = range(len(content[:100])) if in_the_header or not used else used
        flip(self.path, places[which % len(places)], bit)
        self.take_stock()


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=int(os.environ.get("MISHAPS", "10")),
    stateful_step_count=25,
    phases=[Phase.generate],  # Shrinking a failed story takes many minutes.
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
