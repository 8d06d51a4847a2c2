"""A family describes their own box, in their own words, with as little as they know."""

import msgspec
import pytest

from companion.errors import UserError
from companion.games.board_files import read_file
from companion.games.sirene import words
from companion.games.sirene.board import Board
from companion.games.sirene.board_file import read_board
from companion.view.sprite import colour
from companion.words.message import verbatim
from companion.words.translator import Translator
from harness.command import companion, piped
from harness.games import CASES, LAGOON, english
from harness.rig import Rig

MINE = CASES / "my-edition.toml"
FORK = ["Y.Y.Y...", "Y.Y.Y...", "YYYYY...", *["..Y....."] * 5]
WITH_A_FORK = (
    'symboles = [{nom = "fourchette", nombre = 20, image = """\n' + "\n".join(FORK) + '"""}]'
)


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.toml"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return save


def after_a_colour(*arguments):
    lines = piped("play", "sirene", "--seed", 1, "--lang", "en", *arguments, lines=["go"])
    assert lines[-1]["events"][0]["face"] != "eel"
    return lines[-1]


def test_an_edition_in_french_with_angles_and_no_map():
    board = read_file(MINE)
    assert board.rows == ()
    assert board.bands == {"red": "left", "green": "up", "yellow": "right", "blue": "down"}
    assert board.spinner_odds() == {
        "red": 135,
        "eel": 180,
        "green": 135,
        "yellow": 135,
        "blue": 135,
    }
    symbols = dict.fromkeys(("fourchette", "peigne", "miroir", "collier"), 4)
    assert board.tokens() == {"fauna": 23, **symbols, "ursula": 6}


@pytest.mark.parametrize("way", [("--pieces", "real"), ("--score-only",)], ids=lambda way: way[0])
def test_the_way_to_swim_is_named_only_if_the_file_gives_the_bands(way, saved):
    line = after_a_colour(*way, "--board", MINE)
    assert (line["ask"], line["state"]["mermaids"]) == ("found", None)
    assert "Yellow: right!" in " ".join(line["text"])
    for board in ((), ("--board", saved("tokens.ursula = 4"))):
        assert "Red! Swim" in " ".join(after_a_colour(*way, *board)["text"])


def test_to_be_dealt_it_borrows_the_lagoons_map():
    line = after_a_colour("--board", MINE)
    assert (line["choices"], len(line["state"]["tokens"])) == (["f4", "g4", "h4"], 45)


def test_with_too_many_tokens_for_that_it_is_only_for_real_pieces(saved):
    path = saved("tokens = {fauna = 5, ursula = 40}")
    result = companion("play", "sirene", "--pipe", "--board", path)
    assert (result.exit_code, "has no map, and too many tokens" in result.stderr) == (2, True)
    assert "ursula" in after_a_colour("--score-only", "--board", path)["choices"]


@pytest.mark.parametrize(
    ("text", "fauna", "ursula"),
    [
        ("jetons = {faune = 30}", 30, 6),
        ('symbols = [{name = "star"}]', 35, 6),
        ('plan = """S*****\n*****.\n*****P"""\nsymbols = [{name = "star"}]', 9, 2),
        (
            'plan = """S*****\n*****.\n*****P"""\nsymbols = [{name = "star"}]\ntokens.fauna = 4',
            4,
            7,
        ),
        ('plan = """S**.\n**.P"""\nsymbols = [{name = "star"}]', 0, 0),
    ],
)
def test_tokens_that_are_left_out_fill_the_board(text, fauna, ursula, saved):
    board = read_board(saved(text))
    assert (board.fauna, board.ursula) == (fauna, ursula)


def test_french_as_it_is_typed(saved):
    text = """Roulette = [
        {face = Polochon rouge, angle = 51,43}, {face = "la Murene", poids = "90°"},
        {face = VERT}, {face = « jaune »}, {face = bleu, poids = 0.5},
    ]
    [Bandes]
    Rouge = à gauche
    bleu = "en haut"
    """
    board = read_board(saved(text))
    assert list(board.spinner_odds().values()) == [5143, 9000, 100, 100, 50]
    assert board.bands == {**LAGOON.bands, "red": "left", "blue": "up"}


def test_an_empty_file_is_no_board(saved):
    with pytest.raises(UserError) as caught:
        read_board(saved("# To do\n"))
    assert english(caught.value.message).endswith("is empty. Is it the right file?")


def test_a_symbol_named_in_french_gets_its_own_picture(saved):
    pictures = {each.name: each.picture for each in read_file(CASES / "french-names.toml").symbols}
    assert pictures == {
        "étoile": "star",
        "couronne": "crown",
        "coquillage": "shell",
        "perle": "pearl",
    }
    taken = saved('symbols = [{name = "Etoile"}, {name = "soleil", picture = "étoile"}]')
    assert [symbol.picture for symbol in read_file(taken).symbols] == ["shell", "star"]


def test_an_own_picture_is_on_the_lights_and_in_the_hand_and_is_saved(saved):
    path = saved(WITH_A_FORK)
    with Rig() as rig:
        rig.start("sirene", real=True, board=path).pick("spin")
        rig.tap("up")
        rig.wait(0.4)
        lit = ["".join("Y" if led else "." for led in row) for row in rig.look().matrix]
        rig.settle()
        piece = rig.moment.view.hands[0].pieces[0]
    assert lit == FORK
    assert (piece.count, piece.picture.rows()) == (1, FORK)
    assert piece.picture.rows("tiny") == ["YY.", "Y..", "Y.."]
    assert piece.picture.main_colour() == colour("yellow")
    board = read_board(path)
    assert msgspec.json.decode(msgspec.json.encode(board), type=Board) == board


def board_labels(language, *paths):
    """As the menu shows them, for La Petite Sirène and for the spinner."""
    labels = []
    with Rig(board_files=paths) as rig:
        for game in ("sirene", "spinner"):
            rig.resume().pick(game)
            seen = []
            while (
                label := Translator(language)(rig.moment.view.prompt.option("board").label)
            ) not in seen:
                seen.append(label)
                rig.pick("board")
            labels.append([label.partition(": ")[2] for label in seen])
    return labels


def test_files_of_one_name_are_told_apart_in_the_menu(saved):
    names = ("a/mine.toml", "b/mine.toml", "mine (2).toml", "lagon.toml")
    boards, spinners = board_labels("fr", *(saved("tokens.ursula = 4", name) for name in names))
    own = ["mine", "mine (2)", "mine (2) (2)", "lagon (2)"]
    assert (boards, spinners) == (["lagon", "récif", "crique", *own], ["lagon", *own])


@pytest.mark.parametrize(
    ("name", "sentence"),
    [("perle", "Zoé perd le symbole perle"), ("l'ancre", "Zoé perd l'ancre")],
)
def test_a_name_of_the_family_s_own_has_one_article(name, sentence):
    assert Translator("fr")(words.loses(verbatim("Zoé"), words.a_finding(name))) == sentence
