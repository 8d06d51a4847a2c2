"""A board that can hardly be won says why, and still opens."""

import random

import pytest
from msgspec.structs import replace

from companion.games.board_files import BUILT_IN, find_file, warnings_about
from companion.games.catalog import catalog, warnings_about_names
from companion.games.sirene.board import Sector
from companion.games.sirene.board_warnings import passing_room
from companion.games.sirene.geometry import geometry_of
from harness.command import companion
from harness.games import CASES, LAGOON, drawn, english
from harness.rig import ENGLISH

STAIRS = ("S.__", "_..o", "o_.P")


def warnings(board):
    return [english(warning) for warning in warnings_about(board)]


def weighted(**weights):
    weights = {"red": 90, "green": 90, "yellow": 90, "blue": 90} | weights
    return replace(LAGOON, spinner=tuple(Sector(*each) for each in weights.items()))


@pytest.mark.parametrize("name", [*BUILT_IN, CASES / "my-edition.toml"], ids=str)
def test_a_good_board_has_no_warning(name):
    assert warnings(find_file(str(name))) == []


@pytest.mark.parametrize("listed", [False, True])
def test_a_board_of_eels_opens_with_a_warning(listed, tmp_path):
    path, settings = CASES / "all-eels.toml", tmp_path / "settings.toml"
    settings.write_text(f"boards = ['{path}']")
    arguments = ("--config", settings) if listed else ("--board", path)
    result = companion("play", "sirene", "--pipe", "--lang", "en", *arguments)
    assert (result.exit_code, '"ask":"spin"' in result.stdout) == (0, True)
    assert result.stderr.startswith("all-eels can hardly be won: the eel has 99% of the spinner")


def test_the_eel_may_have_a_third_of_the_spinner_but_not_half():
    assert warnings(weighted(eel=180)) == []
    assert "the eel has 50%" in warnings(weighted(eel=360))[0]


def test_a_colour_that_hardly_comes_up_is_named():
    (warning,) = warnings(weighted(red=1))
    assert "red comes up once in 271 spins, so mermaids will seldom swim up" in warning


def test_a_corridor_is_named_by_its_start():
    (warning,) = warnings(drawn(*STAIRS))
    assert "2 mermaids cannot get past each other in the corridor that starts at a1" in warning


def each_can_go_everywhere(geometry, count):
    """By trying every move. The first mermaid is told apart; the others are alike."""
    squares = sorted(geometry.reachable() - {geometry.prince})

    def stops(square, taken):
        return {stop for lane in geometry.lanes[square].values() for stop in lane} - taken

    def visited(first, others):
        seen, frontier = {(first, others)}, [(first, others)]
        while frontier:
            first, others = frontier.pop()
            taken = {first, *others, geometry.prince}
            moves = {(stop, others) for stop in stops(first, taken)}
            moves |= {(first, others - {at} | {to}) for at in others for to in stops(at, taken)}
            frontier += moves - seen
            seen |= moves
        return {first for first, _ in seen}

    return visited(squares[0], frozenset(squares[1:count])) == set(squares)


def test_a_corridor_is_found_exactly_when_trying_every_move_finds_one():
    """With two squares free. With only one, any square that joins two lines is in the way."""
    rng, verdicts = random.Random(1), []
    while len(verdicts) < 400:
        marks = ["S", "P", *"." * rng.randint(3, 8)]
        marks += "_" * (25 - len(marks))
        rng.shuffle(marks)
        geometry = geometry_of(tuple("".join(marks[at : at + 5]) for at in range(0, 25, 5)))
        squares = len(geometry.reachable() - {geometry.prince})
        for count in range(2, min(5, squares - 1)):
            verdicts.append(passing_room(geometry)[0] >= count)
            assert verdicts[-1] == each_can_go_everywhere(geometry, count), (count, marks)
    assert 40 < sum(verdicts) < 360


@pytest.mark.parametrize(
    ("faces", "told"),
    [
        ("rouge vret jaune bleu murène", "Is vret a slip for vert?"),
        ("rouge vert jaune bleu murne", "Is murne a slip for murène?"),
        ("red green yelow blue", "Is yelow a slip for yellow?"),
        ("rouge jaune bleu murène", "takes red, green, yellow, blue and the eel"),
        ("rouge vert jaune bleu", None),
        ("rose vert jaune bleu", None),
        ("anguille truite carpe", None),
    ],
)
def test_a_spinner_that_just_misses_being_a_board_is_accepted_with_a_warning(tmp_path, faces, told):
    sectors = ", ".join(f'{{ face = "{face}" }}' for face in faces.split())
    (path := tmp_path / "ours.toml").write_text(f"roulette = [{sectors}]", "utf-8")
    warnings = [ENGLISH(each) for each in warnings_about(find_file(str(path)))]
    assert [told in each for each in warnings] == [True] * bool(told)


def test_a_name_for_a_colour_that_no_game_has_gets_a_warning():
    (warning,) = warnings_about_names(["pink", "blue", "white"], catalog())
    assert ENGLISH(warning).startswith("names.blue names nobody. Write one of white, red, pink")
