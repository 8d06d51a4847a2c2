import random

import pytest
from msgspec.structs import replace

from companion.cells import cell_place
from companion.games.sirene.board import MERMAIDS
from companion.games.sirene.board_picture import BoardPicture
from companion.view.sprite import colour
from harness.players import sensible_choice
from harness.rig import ENGLISH, Rig

CARD_PLACES = {"shell": (0, 0), "pearl": (5, 0), "star": (0, 4), "crown": (5, 4)}


def nearest(pixel, names):
    def shares(rgb):
        return [channel / sum(rgb.to_bytes(3)) for channel in rgb.to_bytes(3)]

    def distance(name):
        return sum(abs(a - b) for a, b in zip(shares(pixel), shares(colour(name)), strict=True))

    return min(names, key=distance)


def read_card(matrix):
    """Whose it is, their symbols, and how many places of the fauna row are lit."""
    zoom = len(matrix) // 8
    pixels = [row[::zoom] for row in matrix[::zoom]]
    lamps = zip(CARD_PLACES, pixels[::2], strict=True)
    symbols = [name for name, row in lamps if max(row[7].to_bytes(3)) > 12]
    return nearest(pixels[4][3], MERMAIDS), sorted(symbols), sum(map(bool, pixels[7]))


def highlighted(rig, offset):
    """The green cells, seen while the cursor is off."""
    rig.wait(0.5)
    matrix = rig.look().matrix
    rig.settle()
    return {
        (x - offset, y - offset)
        for y, row in enumerate(matrix)
        for x, led in enumerate(row)
        if led >> 8 & 255 > 3 * max(led >> 16, led & 255)
        and 0 <= x - offset < len(matrix) - 2 * offset - bool(offset)
    }


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("board", ["lagoon", "reef"])
def test_a_whole_game_by_presses(board, players):
    rng = random.Random(players)
    with Rig(
        "[lights]\nseparate_supply = true\nmax_milliamps = 4000"
    ).drawing_only_when_looked_at() as rig:
        rig.start("sirene", players, board=board, players=players)
        assert len(rig.look().matrix) == (8 if board == "lagoon" else 16)
        while rig.ask != "over":
            position = rig.match.position
            turns, prince = position.turns, position.geometry.prince
            if rig.ask == "spin":
                hand = list(turns.symbols[turns.mover]), min(turns.fauna[turns.mover], 8)
                assert read_card(rig.look().matrix) == (turns.mover, *hand)
            else:
                lit = {cell_place(cell) for cell in rig.choices if cell != prince}
                assert highlighted(rig, 0 if board == "lagoon" else 2) == lit
            rig.choose(sensible_choice(rig.match, rng))
        position = rig.match.position
    assert position.mermaids[rig.match.winner] == position.geometry.prince
    assert len(position.turns.symbols[rig.match.winner]) == 4


def test_a_board_larger_than_the_matrix_scrolls_with_the_cursor():
    rng, windows = random.Random(1), set()
    with Rig("matrix.size = 8") as rig:
        rig.start("sirene", board="reef")
        for _ in range(60):
            choice = rng.choice(rig.choices)
            if rig.ask != "spin":
                rig.steer(choice)
                matrix = rig.look().matrix
                brightest = max(led for row in matrix for led in row if led >> 16 == led & 255)
                ((x, y),) = [
                    (row.index(brightest), y) for y, row in enumerate(matrix) if brightest in row
                ]
                windows.add((cell_place(choice)[0] - x, cell_place(choice)[1] - y))
            rig.choose(choice)
    assert len(windows) > 4
    assert all(0 <= left <= 3 and 0 <= top <= 3 for left, top in windows)


def test_only_the_active_mermaid_pulses():
    with Rig() as rig:
        rig.start("sirene", players=3)
        for _ in range(15):
            rig.pick(rig.choices[-1])
        while rig.ask != "square":
            rig.pick(rig.choices[-1])
        position, film = rig.match.position, rig.film()
        rig.wait(1.6)
        changing = {
            (x, y)
            for x in range(8)
            for y in range(8)
            if len({seen.matrix[y][x] for _, seen in film}) > 1
        }
        assert len(set(position.mermaids.values())) == 3
        assert changing == {
            cell_place(rig.moment.cursor),
            cell_place(position.mermaids[position.turns.mover]),
        }


def test_with_four_symbols_the_card_takes_turns_with_the_prince():
    rng = random.Random(1)
    with Rig() as rig:
        rig.start("sirene")
        while not (rig.ask == "spin" and ENGLISH(rig.moment.task) == "To the prince!"):
            rig.pick(sensible_choice(rig.match, rng))
        card = rig.look().matrix
        rig.wait(0.9)
        assert read_card(card)[1] == sorted(CARD_PLACES)
        assert sum(a != b for a, b in zip(card, rig.look().matrix, strict=True)) == 8


def test_every_happening_has_a_scene_of_its_own():
    wanted = {
        "The eel!",
        "Blocked: spin again",
        "Pink has that one already",
        "Pink loses an animal",
        "With the prince!",
        "Oh no, Ursula!",
        "Pink finds a star",
    }
    pictures, rng = {}, random.Random(1)
    with Rig().drawing_only_when_looked_at() as rig:
        moments = rig.record()
        for seed in range(3):
            rig.start("sirene", seed)
            while rig.ask != "over":
                rig.pick(sensible_choice(rig.match, rng))
    for _, moment in moments:
        if moment.view.news:
            pictures.setdefault(ENGLISH(moment.view.news), tuple(moment.picture.draw(8).inks))
    assert len({pictures[news] for news in wanted}) == len(wanted)


@pytest.mark.parametrize("size", [8, 16])
@pytest.mark.parametrize("dimmings", [0, 2])
def test_no_two_things_on_the_board_look_alike_under_the_current_cap(size, dimmings):
    with Rig(f"matrix.size = {size}") as rig:
        rig.resume().pick(*["dim"] * dimmings)
        position = rig.start("sirene", players=4).match.position
        mermaids = {"pink": "e4", "cyan": "a2", "orange": "b1", "violet": "a1"}
        cells = [*mermaids.values(), "h1", "g1", "d4", "a8", "d5"]  # The prince, squares, tokens.
        sea = BoardPicture(replace(position, mermaids=mermaids), "pink", lit=("a8", "d5"))
        rig.table.playback.ask(replace(rig.moment.view, picture=sea))
        rig.wait(0)
        matrix, zoom = rig.look().matrix, size // 8
    colours = [matrix[y * zoom][x * zoom] for x, y in map(cell_place, cells)]
    assert len(set(colours) - {0}) == len(cells)
