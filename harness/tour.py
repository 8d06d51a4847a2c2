"""Visits every kind of scene, for tests that must hold for all of them."""

import random

from harness.players import play_out


def take_the_tour(rig):
    rng = random.Random(1)
    rig.resume()
    games = [("trap", {"deposit": True, "grace": True, "hints": True}), ("trap", {"real": True})]
    if rig.app.lights.wiring.matrix_size >= 8:
        games += [
            ("sirene", {"players": 4, "hints": True, "board": "reef", "bots": {"cyan": "medium"}}),
        ]
    games += [("sirene", {"real": True, "players": 3, "no_respin": True})]
    for game, options in games:
        rig.start(game, **options).pick(rig.choices[0])
        _leaf_through(rig)
        rig.press("back")
        _leaf_through(rig)
        rig.pick("grown-ups")
        _leaf_through(rig)
        rig.press("back")
        rig.pick(game)
        _leaf_through(rig)
        rig.pick("grown-ups")
        for knob in [each for each in rig.row[::-1] if each != "play"]:
            for _ in range(4 * (knob in rig.row)):
                rig.pick(knob)
                rig.wait(0.4)
        rig.press("back")
        rig.press("back")
        rig.pick("grown-ups", "undo")
        play_out(rig, rng)
    rig.start("sirene", turns_only=True).pick(*["spin"] * 6, "winner-pink")
    rig.start("spinner").pick("spin", "spin")


def _leaf_through(rig):
    for _ in rig.row:
        rig.press("right")
