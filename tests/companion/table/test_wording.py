"""What a family hears in French, over whole games."""

import random
import re

import pytest

from harness.players import play_out
from harness.rig import Rig


def heard_in(game, **options):
    """Play in French, and let the box finish after each move."""
    with Rig(lang="fr").drawing_only_when_looked_at() as rig:
        rig.start(game, **options)
        play_out(rig, random.Random(0), lambda choice: (rig.pick(choice), rig.wait(6)))
        return rig.heard


@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize(("game", "options"), [("trap", {}), ("sirene", {"board": "cove"})])
def test_the_voice_names_no_cell_and_makes_no_false_liaison(game, options, real):
    heard = heard_in(game, real=real, **options)
    assert len(heard) > 40
    assert not [each for each in heard if re.search(r"\b[a-p]\d+\b", each)]
    # Pico says "va-z-à gauche".
    assert not [each for each in heard if re.search(r"\b[Vv]a (à|au|en)\b", each)]


def test_a_lone_computer_is_called_the_computer_and_its_pawns_are_not_yours():
    heard = heard_in("trap", bots={"red": "easy"})
    assert not [each for each in heard if "Rouge" in each]
    assert "Un pour l'ordinateur !" in heard
    assert heard.count("Tu as un pion !") <= 1


def test_several_computers_keep_their_colours():
    with Rig(lang="fr") as rig:
        rig.start("sirene", players=3, bots={"cyan": "easy", "orange": "easy"})
        names = rig.table.runner.session.scene_options.names.values()
        assert [*map(rig.app.settings.translate.spoken, names)][:3] == [
            "Rose",
            "Bleu ciel",
            "Orange",
        ]


def test_choosing_a_token_sounds_at_once_though_its_first_beat_is_left_out():
    with Rig() as rig:
        rig.start("sirene")
        while rig.ask != "token":
            rig.pick(rig.moment.cursor)
        cues, began = rig.watch(lambda moment: moment.cue), rig.clock.now()
        rig.pick(rig.moment.cursor)
        assert any(cue.sound == "press" and at - began < 0.15 for at, cue in cues)
