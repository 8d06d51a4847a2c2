"""Plays a score-only game as children do: some presses are doubled, and some come too early."""

import random

from companion.wheel.events import Spun
from harness.family import BUTTONS, SireneFamily, TrapFamily

DOUBLED_AFTER, EAGER_AFTER = (0.1, 0.65), (0.3, 2.0)
THINKING, SWIMMING = (1.0, 3.0), (3.0, 6.0)


class HastyFamily:
    """Each press is a tap on the pin, and nobody looks at whether it counted."""

    def __init__(self, rig, seed, share):
        self.rig, self.rng, self.share = rig, random.Random(seed), share
        self.presses = self.turns = 0

    def play(self, game, seed):
        """Play a whole game, and return whether the box recorded it as it was meant."""
        rig = self.rig.start(game, seed, score_only=True)
        position = rig.match.position
        if game == "trap":
            family, turn = TrapFamily(seed, position.mover), self._trap_turn
        else:
            family, turn = SireneFamily(seed, position.players), self._sirene_turn
        self._spun = False
        while not family.winner:
            self.turns += 1
            if not turn(family):
                return False
        rig.wait(1)
        state = rig.match.game.state(rig.match.position)
        held = {
            f"{what} {player}": count if isinstance(count, int) else len(count)
            for what in ("held", "symbols", "fauna")
            for player, count in state.get(what, {}).items()
        }
        return (rig.match.winner, held) == (family.winner, family.truth())

    def _trap_turn(self, family):
        found = family.move()
        self._press("go" if found == "empty" and self.rng.random() < 0.5 else BUTTONS[found])
        self._wait(THINKING)
        return bool(family.winner) or self.rig.match.position.ask().player == family.mover

    def _sirene_turn(self, family):
        """The big button for "nothing" also spins for the next child."""
        if not self._spun:
            self._press("go")
        spins = [event for event in self.rig.events if isinstance(event, Spun)]
        if not spins or spins[-1].player != family.mover:
            return False
        self.rig.events.clear()
        if self.rng.random() < self.share:
            if self.rng.random() < 0.5:  # From when the wheel stops, or else from the press.
                self._wait_for_a_prompt()
            self._wait(EAGER_AFTER)
            self.rig.tap("go")
        self._wait_for_a_prompt()
        self._wait(SWIMMING)
        if any(isinstance(event, Spun) for event in self.rig.events):
            return False
        face = spins[-1].face
        found = family.move(face)
        self._spun = face != "eel" and found is None
        if face != "eel":
            self._press(BUTTONS.get(found, "go"))
        if found and not family.winner:
            self._wait_for_a_prompt()
            self._wait(THINKING)
        return True

    def _press(self, button):
        self.presses += 1
        self.rig.tap(button)
        if self.rng.random() < self.share:
            self._wait(DOUBLED_AFTER)
            self.rig.tap(button)
        self.rig.wait(0.03)  # A press of the Sense HAT's stick counts when it is let go.

    def _wait(self, seconds):
        self.rig.wait(self.rng.uniform(*seconds))

    def _wait_for_a_prompt(self):
        while self.rig.moment.prompt_id is None:
            self.rig.wait(0.1)
