"""Also run `pytest --pyargs companion.testing.conformance`, which every game must pass."""

import pytest

NEW_GAME = ("play", "pairs", "--seed", "1")


@pytest.fixture
def cells_of(simulated_box):
    """The same seed gives the same deal, so a second box can be used to peek."""
    box, cells = simulated_box(*NEW_GAME), {}
    for cell in box.now["choices"]:
        card = box.send(f"pick {cell}")["events"][0]["card"]
        cells.setdefault(card, []).append(cell)
        box.send("undo")
    return cells


def turn(box, *cells):
    return [box.send(f"pick {cell}") for cell in cells][-1]


def test_a_pair_keeps_the_turn_and_a_miss_passes_it(simulated_box, cells_of):
    box = simulated_box(*NEW_GAME)
    assert turn(box, *cells_of["moon"])["player"] == "pink"
    assert turn(box, cells_of["tree"][0], cells_of["boat"][0])["player"] == "cyan"
    assert box.now["state"] == {"pairs": {"pink": ["moon"], "cyan": []}}


def test_most_pairs_win(simulated_box, cells_of):
    box = simulated_box(*NEW_GAME, "--name", "pink=Ada")
    line = turn(box, *(cell for pair in cells_of.values() for cell in pair))
    assert (line["ask"], line["winner"], box.sounds[-1]) == ("over", "pink", "win")
    assert "Ada wins!" in box.speech


def test_two_pairs_each_are_a_draw_in_french_too(simulated_box, cells_of):
    box = simulated_box(*NEW_GAME, "--lang", "fr")
    apple, moon, tree, boat = (cells_of[card] for card in ("apple", "moon", "tree", "boat"))
    line = turn(box, *apple, *moon, tree[0], boat[0], *tree, *boat)
    assert (line["ask"], line["winner"]) == ("over", None)
    assert "Égalité !" in box.screen


def test_the_buttons_play_and_the_lights_show_the_card(simulated_box, cells_of):
    box = simulated_box(*NEW_GAME, settings="matrix.size = 5")
    box.send("right")
    assert box.send("go")["events"][0]["cell"] == "b1"
    first_row = box.now["matrix"][0]
    assert first_row[1] not in (first_row[2], "000000")
