"""Plays a score-only game as children do. Each presses for herself, often twice or too early."""

import random

from companion.table.inputs import Hurry, Pick
from companion.wheel.events import Spun
from harness.family import BUTTONS, SireneFamily, TrapFamily

DOUBLED_AFTER, EAGER_AFTER = (0.1, 0.65), (0.3, 2.0)
THINKING, SWIMMING, HANDING_OVER = (1.0, 3.0), (3.0, 6.0), (0.2, 3.0)


class HastyFamily:
    """Nobody looks at whether a report counted. A child whose spin does not start presses again."""

    def __init__(self, rig, seed, share, *, on_a_phone=False):
        """`share` of the presses are doubled, and as many turns have an eager one."""
        self.rig, self.rng, self.share, self.on_a_phone = (
            rig,
            random.Random(seed),
            share,
            on_a_phone,
        )
        self.presses = self.turns = 0

    def play(self, game, seed, **options):
        """Play a whole game, and return whether the box recorded each turn as it was meant."""
        rig = self.rig.start(game, seed, score_only=True, **options)
        position = rig.match.position
        if game == "trap":
            family, turn = TrapFamily(seed, position.mover), self._trap_turn
        else:
            family, turn = SireneFamily(seed, position.players), self._sirene_turn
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
        self.rig.events.clear()
        self._press("go")
        while not self._spins():
            self.rig.wait(1)
            self._press("go", meant=False)
        if self.rng.random() < self.share:
            if self.rng.random() < 0.5:  # From when the wheel stops, or else from the press.
                self._wait_until(lambda moment: moment.view.wheel and not moment.view.wheel.turning)
            self._wait(EAGER_AFTER)
            self._tap("go")
        self._wait_until(lambda moment: moment.prompt_id is not None)
        if [spin.player for spin in self._spins()] != [family.mover]:
            return False
        face = self._spins()[0].face
        found = family.move(face)
        if face != "eel":
            self._wait(SWIMMING)
            self._press(BUTTONS.get(found, "go"))
        self._wait(HANDING_OVER)
        return len(self._spins()) == 1

    def _spins(self):
        return [event for event in self.rig.events if isinstance(event, Spun)]

    def _press(self, button, *, meant=True):
        self.presses += meant
        self._tap(button)
        if self.rng.random() < self.share:
            self._wait(DOUBLED_AFTER)
            self._tap(button)
        self.rig.wait(0.03)  # A press of the Sense HAT's stick counts when it is let go.

    def _tap(self, button):
        """On a phone, the finger lands on whatever that button would give."""
        rig, moment = self.rig, self.rig.moment
        if not self.on_a_phone:
            rig.tap(button)
            return
        options = moment.view.prompt.options if moment.prompt_id is not None else ()
        arrow = None if button == "go" else button
        default = [each for each in options if not arrow and each.name == moment.cursor]
        under = default or [each for each in options if each.arrow == arrow]
        rig.loop.inbox.put(Pick(under[0].name, moment.prompt_id) if under else Hurry())
        rig.wait(0.05)

    def _wait(self, seconds):
        self.rig.wait(self.rng.uniform(*seconds))

    def _wait_until(self, condition):
        while not condition(self.rig.moment):
            self.rig.wait(0.1)
