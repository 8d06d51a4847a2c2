"""A short run of tools/benchmarks/tray.py."""

import random

import pytest

from harness.rig import Rig
from harness.tray.sliding import FITTED, Tally, play_by_sliding

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("seed", "variant"),
    [
        (1, {}),
        (1, {"deposit": True}),
        (1, {"deposit": True, "grace": True, "bots": {"red": "medium"}}),
    ],
)
def test_a_game_is_won_by_sliding_alone_and_each_pawn_shows_within_200_ms(seed, variant):
    tally = Tally()
    with Rig(FITTED) as rig:
        play_by_sliding(
            rig.start("trap", seed, tray=True, **variant), random.Random(seed), tally, most=80
        )
        assert rig.match.winner
        assert {move.source for move in rig.match.moves} == {"sensor", "computer"}
    assert (tally.false, tally.missed, tally.nagged) == (0, 0, 0)
    assert tally.pushes > 10
    assert max(tally.delays) <= 0.2
