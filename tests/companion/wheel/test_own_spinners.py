"""A spinner for any board game, from a file with nothing else."""

import pytest

from companion.errors import UserError
from companion.games.board_files import read_file
from companion.games.sirene.board import Board
from companion.games.spinner.game import DIE
from companion.view.sprite import colour
from companion.wheel.lettering import lettered
from harness.command import piped
from harness.games import english
from harness.rig import Rig

CROW = [
    "........",
    "..##....",
    ".O###...",
    "..#####.",
    "..######",
    "...###..",
    "...O.O..",
    "........",
]


@pytest.fixture
def saved(tmp_path):
    def save(*sectors):
        listed = ", ".join(f"{{{sector}}}" for sector in sectors)
        (tmp_path / "orchard.toml").write_text(f"spinner = [{listed}]", "utf-8")
        return tmp_path / "orchard.toml"

    return save


def picture(rows):
    return 'picture = """\n' + "\n".join(rows) + '"""'


def shape(matrix):
    return " ".join("".join("#" if led else "." for led in row) for row in matrix).strip(". ")


def faces_spun(*arguments, spins=40):
    lines = piped("play", *arguments, "--seed", 1, lines=["go"] * spins)
    return [line["events"][0]["face"] for line in lines[1:]]


def test_faces_come_up_under_their_own_names_by_their_weights(saved):
    path = saved('face = "1", weight = 0.5', "face = 2", 'face = "Le corbeau", weight = 3')
    assert read_file(path).odds() == {"1": 1, "2": 2, "Le corbeau": 6}
    assert set(faces_spun("spinner", "--board", path)) == {"1", "2", "Le corbeau"}


def test_the_die_has_six_equal_faces_however_it_is_asked_for():
    assert DIE.odds() == dict.fromkeys("123456", 1)
    assert faces_spun("die", spins=5) == faces_spun("spinner", "--board", "Dé", spins=5)


@pytest.mark.parametrize("size", [5, 8])
def test_one_press_in_the_menu_gets_the_die_and_its_pips_are_its_face(size):
    with Rig(f"matrix.size = {size}", pace="quick") as rig:
        rig.resume().pick("die")
        while len({event.face for event in rig.events}) < 6:
            rig.press("go")
            assert (
                shape(rig.look().matrix).count("#") == int(rig.events[-1].face) * (size // 4) ** 2
            )


def test_a_listed_spinner_is_in_the_menu_but_is_no_board(saved):
    with Rig(board_files=[saved('face = "7"', 'face = "7"')]) as rig:
        rig.resume().pick("spinner", "board")
        assert english(rig.moment.view.prompt.option("board").label) == "Spinner: orchard"
        rig.pick("start", "spin")
        assert shape(rig.look().matrix) == "###... ....#... ...#.... ...#.... ...#"
        assert english(rig.moment.view.news) == "7"
        assert [piece.picture.large for piece in rig.moment.view.wheel.sectors] == [
            lettered("7", 0).large
        ] * 2


def test_only_a_spinner_with_the_eel_is_taken_for_a_board(saved):
    colours = [f'face = "{name}"' for name in ("rouge", "vert", "jaune", "bleu")]
    assert list(read_file(saved(*colours)).odds()) == ["rouge", "vert", "jaune", "bleu"]
    assert isinstance(read_file(saved(*colours, 'face = "murène"')), Board)
    assert list(read_file(saved('face = "eel"', 'face = "crab"')).odds()) == ["eel", "crab"]


def test_a_colour_is_given_or_named_or_drawn_or_spare(saved):
    spinner = read_file(
        saved(
            'face = "1"',
            'face = "Rouge"',
            'face = "2", couleur = "vert"',
            'face = "3", color = "#FF0080"',
            'face = "4", colour = "#000010"',
            f'face = "sun", {picture(["🟨" * 8] * 8)}',
            'face = "2"',
        )
    )
    blue, red, green, yellow = map(colour, ("blue", "red", "green", "yellow"))
    colours = [face.colour for face in spinner.faces]
    assert colours == [blue, red, green, 0xFF0038, 0x000050, yellow, green]


def test_an_own_picture_is_lit_in_its_faces_colour(saved):
    path = saved(f'face = "crow", colour = "blue", {picture(CROW)}', 'face = "crow"')
    inks = read_file(path).face("crow").picture.draw(8).inks
    paints = {".": 0, "#": colour("blue"), "O": colour("orange")}
    assert [ink.colours[0] for ink in inks] == [paints[mark] for mark in "".join(CROW)]


def test_colours_differ_in_shape_too_for_a_matrix_of_one_colour(saved):
    faces = read_file(saved('face = "rouge"', 'face = "vert"', 'face = "bleu"')).faces
    inks = [face.picture.draw(8).inks for face in faces]
    assert len({tuple(bool(ink.colours[0]) for ink in each) for each in inks}) == 1
    assert len({tuple(ink.mono for ink in each) for each in inks}) == 3


@pytest.mark.parametrize(("side", "most"), [(8, 99), (5, 19)])
def test_no_two_numbers_that_fit_look_alike(side, most):
    names = [*map(str, range(most + 1)), "100", *(["+2", "-2", "×2"] if side == 8 else [])]
    assert len({tuple(lettered(name, 1).draw(side).inks) for name in names}) == len(names)


@pytest.mark.parametrize(
    "name", ["Éléphant", "mw", "3 pas", "🐟", "\N{ACUTE ACCENT}", "日本", "1.5", "a b", "{x}"]
)
def test_any_name_has_a_picture(name):
    for side in (5, 8, 16):
        assert any(ink.colours[0] for ink in lettered(name, 1).draw(side).inks)


@pytest.mark.parametrize(
    ("sector", "complaint"),
    [
        ('face = ""', "spinner[2].face: '' will not do. Write a name of 1 to 16"),
        ("face = true", "spinner[2].face: True will not do"),
        ("face = 0x" + "f" * 5000, "spinner[2].face: this number is too long"),
        ("weight = 2", "spinner[2].face: this key is missing"),
        ('face = "b", weight = nan', "spinner[2].weight: nan will not do"),
        (
            'face = "b", colour = "beige"',
            "spinner[2].colour: 'beige' will not do. Write one of red,",
        ),
        ('face = "a", colour = "blue"', "spinner[2]: the face a has two looks"),
        (f'face = "b", {picture(CROW[1:])}', "spinner[2].picture: a picture has 8 rows"),
        (
            f'face = "b", {picture(["#", *CROW[1:]])}',
            "spinner[2].picture, row 1: a row has 8 marks",
        ),
        (f'face = "b", {picture(["%" * 8] * 8)}', "spinner[2].picture, row 1: unknown mark '%'"),
        (f'face = "b", {picture(["." * 8] * 8)}', "spinner[2].picture: this picture is all dark"),
        ("}, {".join(['face = "b"'] * 60), "spinner: list from 2 to 60 sectors"),
    ],
    ids=lambda text: text[:40],
)
def test_a_slip_is_named(sector, complaint, saved):
    path = saved('face = "a", colour = "red"', sector)
    with pytest.raises(UserError) as caught:
        read_file(path)
    assert english(caught.value.message).startswith(f"{path}: {complaint}")
