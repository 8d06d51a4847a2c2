"""A family that reports a game wrongly once, plays on, and then corrects the box."""

import random
from itertools import pairwise, permutations

from companion.testing import SimulatedBox
from harness.family import BUTTONS, SireneFamily, TrapFamily, believed

SLIPS = ("one unreported", "three unreported", "wrong finding", "swapped turn")
WAYS = {
    "trap, score only": ("trap", "--score-only"),
    "sirene, score only": ("sirene", "--score-only"),
    "trap, real pieces": ("trap", "--pieces", "real"),
}


class Evening:
    def __init__(self, box, seed):
        self.box, self.rng = box, random.Random(f"slip {seed}")
        self.follows_cells = box.now["ask"] == "cell"
        if box.now["game"] == "trap":
            self.family = TrapFamily(seed, box.now["player"])
        else:
            self.family = SireneFamily(seed, box.now["players"])

    def play(self, slip=None):
        """One move. The family reports what the box lets it, whether or not they agree."""
        box, family = self.box, self.family
        if isinstance(family, TrapFamily):
            found = family.move()
            if "unreported" in (slip or ""):
                return
            if self.follows_cells and box.send(f"pick {family.hole}")["ask"] != "found":
                return
            if others := [each for each in box.now["choices"] if each != found]:
                must_lie = self.follows_cells and found not in box.now["choices"]
                found = self.rng.choice(others) if slip == "wrong finding" or must_lie else found
        else:
            box.send("go")
            found = family.move([e for e in box.now["events"] if e["type"] == "spun"][-1]["face"])
            if slip == "wrong finding":
                found = self.rng.choice([e for e in ("symbol", "fauna", "ursula") if e != found])
            found = None if "unreported" in (slip or "") else found
            if box.now["ask"] == "found" and found not in box.now["choices"]:
                box.send("go")  # Nothing, or else the next child presses until it is her turn.
        if found and box.now["ask"] == "found" and found in box.now["choices"]:
            box.send(f"pick {found}" if self.follows_cells else BUTTONS[found])

    def slip(self, slip):
        if slip == "swapped turn":
            players = self.box.now["players"]
            self.family.mover = players[(players.index(self.family.mover) + 1) % len(players)]
        for _ in range({"three unreported": 3, "swapped turn": 0}.get(slip, 1)):
            self.play(slip)

    def mend(self):
        """By the box's buttons alone. Returns the presses, and the taps that a phone would need."""
        box, family, self.presses = self.box, self.family, 0
        wrong = {k: n for k, n in family.truth().items() if believed(box.now)[k] != n}
        was = believed(box.now)
        hole = self.follows_cells and box.now["state"]["hole"] != family.hole
        turn = box.now["player"] != family.mover
        if not (wrong or hole or turn):
            return 0, 0
        self._press(*(["back", "pick fix"] if self.follows_cells else ["hold back 700"]))
        # On a phone: open, one for each step of a count, the hole, the next player's name, Save.
        taps = 2 + sum(abs(wrong[entry] - was[entry]) for entry in wrong) + hole + turn
        last = [f"player {family.mover}"] * turn
        for entry in min(permutations(wrong), key=lambda route: self._length([*route, *last])):
            self._walk_to(entry)
            change = wrong[entry] - was[entry]
            if entry.startswith("symbols"):  # From 4 they go round to 0.
                change = (change + 2) % 5 - 2
            self._press(*["up" if change > 0 else "down"] * abs(change))
        if hole:
            self._walk_to("hole")
            self._press("go")
            box.send(f"pick hole {family.hole}")
        if turn:
            self._walk_to(f"player {family.mover}")
        self._press("go" if turn else "back")
        return self.presses, taps

    def agrees(self):
        return believed(self.box.now) == self.family.truth()

    def _length(self, route):
        return sum(abs(self._steps(*leg)) for leg in pairwise([self.box.now["cursor"], *route]))

    def _steps(self, start, entry):
        choices = self.box.now["choices"]
        steps = (choices.index(entry) - choices.index(start)) % len(choices)
        return steps if steps <= len(choices) / 2 else steps - len(choices)

    def _walk_to(self, entry):
        steps = self._steps(self.box.now["cursor"], entry)
        self._press(*["right" if steps > 0 else "left"] * abs(steps))

    def _press(self, *buttons):
        for button in buttons:
            self.presses += 1
            assert self.box.send(button)["refused"] is None


def evening(arguments, slip, seed, later):
    """The slip is noticed so many moves `later`.

    Returns whether the box ends as the real game did, and the presses and taps that mending took.
    """
    with SimulatedBox("play", *arguments, "--seed", str(seed), "--pace", "quick") as box:
        box._app.loop.outputs.remove(box._app.lights)  # Nobody looks at them.
        game = Evening(box, seed)
        for _ in range(game.rng.randrange(1, 8)):
            game.play()
        game.slip(slip)
        for _ in range(later):
            game.play()
        presses, taps = game.mend()
        while not game.family.winner:
            assert game.agrees()
            game.play()
        return game.agrees() and box.now["winner"] == game.family.winner, presses, taps
