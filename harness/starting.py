"""Starts a way of playing from the menu by the buttons alone, and counts the presses."""

from itertools import product

from companion.engine.ways import ways_of
from companion.games.catalog import catalog
from harness.rig import Rig

CHOICES = [
    (game, way, players)
    for game, counts in (("trap", [2]), ("sirene", [2, 3, 4]))
    for way, players in product(ways_of(catalog()[game]), counts)
]


class CountingRig(Rig):
    def __init__(self, settings=""):
        super().__init__(settings)
        self.drawing_only_when_looked_at()
        self.seconds_held = []
        self.press = self._press

    def _press(self, button, seconds=0.08):
        self.seconds_held.append(seconds)
        self.player.press(button, seconds)

    def start_from_the_menu(self, game, way, players):
        """Return how long each press was held."""
        self.seconds_held = []
        self.choose(game, way)
        while self.ask == "menu":
            self.choose(next((c for c in self.choices if c == f"players-{players}"), "ready"))
        return self.seconds_held

    def finish(self):
        """End the game in play, by the quickest way."""
        while not self.match.outcome:
            best = [each for each in self.choices if each in ("prince", "symbol", "red")]
            winners = [each for each in self.choices if each.startswith("winner")]
            if not (best or winners or self.match.real_pieces or self.ask == "spin"):
                best = [
                    self.match.game.computer_choice(self.match.position, "medium", len(self.log()))
                ]
            self.pick((best or winners or self.choices)[0])


def presses_to_start(before, wanted, settings="", *, finished=False):
    """The presses for `wanted`, from the menu of a box whose last game was `before`."""
    with CountingRig(settings) as rig:
        rig.resume().start_from_the_menu(*before)
        if finished:
            rig.finish()
        rig.open_menu()
        presses = rig.start_from_the_menu(*wanted)
        return presses, rig.match
