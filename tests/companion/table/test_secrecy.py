"""Whatever is hidden changes nothing that any output is given, until it is uncovered."""

import random

import pytest
from msgspec.structs import replace

from companion.engine.chance import Chance
from companion.games.sirene.turns import Returned
from companion.games.trap.rules import CELLS
from companion.outputs.text import lay_out
from firmware_bridge.screen import Size
from harness.players import sensible_choice
from harness.rig import ENGLISH, Rig, setup_for


class Witness:
    """Plays one game, and keeps the bytes on the bus, the words, the sounds and the events."""

    def __init__(self, rig, game, **options):
        self.rig, self._writes = rig, []
        rig.simulator.bus.on_write = self._writes.append
        self._moments = rig.record()
        rig.start(game, hints=True, **options)

    def testimony(self):
        told = [
            (
                at,
                lay_out(moment, ENGLISH, Size(80, 40)),
                moment.cue,
                moment.view.grid,
                moment.status,
            )
            for at, moment in self._moments
        ]
        testimony = (self._writes[:], told, self.rig.events[:])
        for heard in (self._writes, self._moments, self.rig.events):
            heard.clear()
        return testimony


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("trap", {}),
        ("trap", {"deposit": True, "grace": True, "bots": {"red": "hard"}}),
        ("sirene", {"bots": {"cyan": "hard"}}),
    ],
)
def test_two_deals_look_alike_until_a_differing_place_is_uncovered(game, options, seed):
    rng = random.Random(seed)
    with Rig() as left, Rig() as right:
        deal = list(setup_for(left.games[game], seed).deal)
        first = Witness(left, game, seed=seed, deal=deal, **options)
        testimonies, choices = [first.testimony()], []
        places = CELLS if game == "trap" else left.match.position.geometry.bubbles
        while len(choices) < 6 and left.ask != "over":
            choices.append(sensible_choice(left.match, rng))
            left.choose(choices[-1])
            testimonies.append(first.testimony())
        events = [event for move in left.match.moves for event in move.events()]
        opened = {
            getattr(event, "cell", None) or getattr(event, "bubble", None) for event in events
        }
        secret = [index for index, place in enumerate(places) if place not in opened]
        other = list(deal)
        for index, token in zip(
            secret, rng.sample([deal[i] for i in secret], len(secret)), strict=True
        ):
            other[index] = token

        second = Witness(right, game, seed=seed, deal=other, **options)
        assert second.testimony() == testimonies[0]
        for choice, testimony in zip(choices, testimonies[1:], strict=True):
            right.choose(choice)
            assert second.testimony() == testimony

        while first.testimony() == second.testimony():
            left.pick(choice := sensible_choice(left.match, rng))
            right.pick(choice)
        assert left.log() != right.log()


def test_nothing_tells_which_returned_symbol_went_where(monkeypatch):
    def play_until_several_go_back():
        rng = random.Random(1)
        with Rig() as rig:
            witness = Witness(rig, "sirene", seed=2)
            while not any(isinstance(e, Returned) and len(e.symbols) > 1 for e in rig.events):
                rig.pick(sensible_choice(rig.match, rng))
            position, bubble = rig.match.position, rig.events[-1].bubbles[0]
            dealer = rig.match.game.dealer(rig.match.setup.deal, Chance(rig.match.setup.seed))
            return witness.testimony(), dealer.reveal(replace(position, choice=None, bubble=bubble))

    testimony, symbol = play_until_several_go_back()
    shuffled = Chance.shuffled

    def the_other_way(chance, purpose, count, items):
        order = shuffled(chance, purpose, count, items)
        return (*order[1:], order[0]) if purpose == "returned" else order

    monkeypatch.setattr(Chance, "shuffled", the_other_way)
    other_testimony, other_symbol = play_until_several_go_back()
    assert other_symbol != symbol
    assert other_testimony == testimony
