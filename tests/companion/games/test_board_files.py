"""Board files are read as people save them, and refused with the place and the reason."""

import codecs
import re

import pytest
from msgspec.structs import replace

from companion.engine.knobs import Picker
from companion.engine.plan import make_plan
from companion.errors import UserError
from companion.games.catalog import catalog
from companion.games.sirene.board import Symbol
from companion.games.sirene.board_file import find_board, read_board
from harness.command import companion, piped
from harness.games import CASES, LAGOON, LAGOON_TEXT, REEF, english, manuals_examples

MAP = "\n".join(LAGOON.rows)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "lagoon.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def edited(old, new, text=LAGOON_TEXT):
    assert old in text
    return text.replace(old, new)


def with_symbols(*symbols, text=LAGOON_TEXT):
    listed = ", ".join(f"{{ {symbol} }}" for symbol in symbols)
    return re.sub(r"(?s)symbols = \[.*?\]", lambda _: f"symbols = [{listed}]", text)


def tiny(*rows):
    """A board with two tokens."""
    text = edited("fauna = 23\nursula = 6", "fauna = 0\nursula = 0", edited(MAP, "\n".join(rows)))
    return with_symbols('name = "star", count = 2', text=text)


def refusal(path):
    with pytest.raises(UserError) as caught:
        read_board(path)
    return english(caught.value.message)


SAVED_AS = {
    "byte order mark": codecs.BOM_UTF8 + LAGOON_TEXT.encode(),
    "CRLF": edited("\n", "\r\n"),
    "CR": edited("\n", "\r"),
    "UTF-16": edited("\n", "\r\n").encode("utf-16"),
    "Windows-1252": LAGOON_TEXT.encode("cp1252"),
    "upper case": LAGOON_TEXT.upper(),
    "lower case": LAGOON_TEXT.lower(),
    "spaces in names": re.sub(r'"(\w+)"', r'" \1  "', LAGOON_TEXT),
    "no-break spaces": edited(" ", "\N{NO-BREAK SPACE}"),
    "numbers in quotes": re.sub(r"= (\d+)", r'= "\1"', LAGOON_TEXT),
    "indented map": edited(MAP, "\n".join(f"  \t{row} " for row in LAGOON.rows)),
    "spaced-out map": edited(MAP, "\n\n".join(" ".join(row) for row in LAGOON.rows)),
    "a word processor's dots": edited("...", "…"),
    "a word processor's bullets": edited("\n*", "\n•\t"),
    "curly quotes": edited('"', "”"),
    "invisible spaces": edited("S*", "S\N{ZERO WIDTH SPACE}*"),
    "Markdown's backslashes": edited(MAP, MAP.replace("*", "\\*")),
    "the last band left out": edited('blue = "left"', ""),
    "only the map": f'map = """{MAP}"""',
    "weights of 1 left out": edited(", weight = 1", ""),
    "exactly 64 KB": LAGOON_TEXT.encode().ljust(64 * 1024, b"#"),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(how, saved):
    assert read_board(saved(SAVED_AS[how])) == LAGOON


def test_a_capital_o_is_a_bubble(saved):
    assert read_board(saved(tiny("sO.O", "..._", "__.p"))).rows == ("So.o", "..._", "__.P")


STAR, SHELL = 'name = "star", count = 8', 'name = "shell", count = 8'
REFUSED = {
    "map, row 3: this row has 7 marks where others have 8": edited("\n*******.", "\n******."),
    "map, row 1: this row has 9 marks where others have 8": edited("..P", "...P"),
    "map, cell b2: unknown mark 'x'. Use . o * _ S P": edited(".*****..", ".x****.."),
    "map: there are 45 bubbles for 46 tokens": edited("fauna = 23", "fauna = 24"),
    "map: there are 46 bubbles for 45 tokens": edited("..***..P", ".****..P"),
    "map, cell d3: nobody can reach this bubble": tiny("S..P", "o___", "___o"),
    "map, cell d2: nobody can reach this bubble": tiny("S..P", "o__o"),  # Only from the prince.
    "map, cell c3: nobody can reach this bubble": tiny("S..P", "o___", "__o."),  # Only past him.
    "map, cell d3: nobody can reach the prince": tiny("S.._", "oo__", "___P"),
    "map: there are too few squares for two mermaids": tiny("S.P", "oo_"),
    "map, row 1: a map may be 16×16 at most": tiny("S.oo.P" + "_" * 11),
    "map, row 17: a map may be 16×16 at most": tiny(*"S.oo.P", *"_" * 11),
    "map: there must be one S, and there are 0": edited("*S*", "*.*"),
    "map: there must be one P, and there are 2": edited("..***..P", "P.***..P"),
    "map: the map is empty": edited(MAP, " "),
    "map: ['S.P'] will not do. Write the rows": edited(f'"""\n{MAP}\n"""', '["S.P"]'),
    "symbols[2]: too few symbols": edited('"pearl", count = 4', '"pearl", count = 1'),
    "symbols: list from 1 to 4 kinds": with_symbols(),
    "symbols: list from 1 to 4": with_symbols(*(f'name = "{n}", count = 2' for n in "abcde")),
    "symbols[2]: the name star is taken": with_symbols(STAR, STAR.upper()),
    "symbols[1]: the name Ursula is taken": edited('"shell"', '"Ursula"'),
    "symbols[2]: the picture star is taken": with_symbols(STAR, f'{SHELL}, picture = "star"'),
    "symbols[1].picture: 'fork' will not do": with_symbols(f'{STAR}, picture = "fork"'),
    "symbols[1].name: ' ' will not do": edited('"shell"', '" "'),
    "symbols[1].name: '\\x1b[2J' will not do": edited('"shell"', r'"\u001b[2J"'),
    "symbols[1].name: 'seventeen letters' will not do": edited("shell", "seventeen letters"),
    "spinner: no sector is green": edited('face = "green"', 'face = "eel"'),
    "spinner: there may be 24 sectors": edited("spinner = [", "spinner = [" + '{face="eel"},' * 17),
    "spinner[1].face: 'pink' will not do. Write one of red,": edited('= "red"', '= "pink"'),
    "spinner[2].weight: 0 will not do": edited("weight = 1", "weight = 0"),
    "spinner[1]: this must be a table": edited("spinner = [", 'spinner = ["red",'),
    "bands: no colour leads left": edited('"left"', '"up"'),
    "map, cell a2: unknown mark '-'": tiny("S.oo.P", "—_____"),
    "map, row 2: this row has 6 marks where others have 8. Fill rows with _. A word": edited(
        ".*****..", ".***.."
    ),
    "tokens.fauna: -1 will not do. Write a whole number": edited("= 23", "= -1"),
    "tokens.fauna: 2.5 will not do": edited("= 23", "= 2.5"),
    "tokens.ursula: True will not do": edited("= 6", "= true"),
    "tokens.ursula: … will not do": edited("= 6", "= 0x" + "f" * 5000),
    "tokens.fuana: unknown key. Did you mean fauna?": edited("fauna", "fuana"),
    "tokens.Fauna: this key is given twice": edited("ursula = 6", "Fauna = 6"),
}


@pytest.mark.parametrize("complaint", REFUSED)
def test_a_board_that_cannot_be_played_is_refused_with_place_and_reason(complaint, saved):
    path = saved(REFUSED[complaint])
    assert refusal(path).startswith(f"{path}: {complaint}")


def test_broken_toml_is_refused_with_its_line(saved):
    line = LAGOON_TEXT.splitlines().index('red = "up"') + 1
    complaint = refusal(saved(edited('"up"', '"up')))
    assert re.search(f"lagoon.toml is not valid TOML.*line {line}.*straight quotes", complaint)


def test_tables_nested_too_deep_to_print_are_refused(saved):
    path = saved(edited("fauna =", "fauna" + ".x" * 1500 + " ="))
    assert refusal(path).startswith(str(path))


def test_a_file_over_64_kb_is_refused(saved):
    assert "lagoon.toml is over 64 KB" in refusal(saved(SAVED_AS["exactly 64 KB"] + b"#"))


def test_the_largest_map_is_16_by_16(saved):
    rows = read_board(saved(tiny("S.oo.P".ljust(16, "_"), *["_" * 16] * 15))).rows
    assert (len(rows), len(rows[0])) == (16, 16)


def test_symbols_keep_their_own_names_and_get_the_spare_pictures(saved):
    text = with_symbols(
        'name = " Étoile  de mer", count = 6',
        'name = "SHELL", count = 6',
        'name = "Fork", count = 4, picture = "pearl"',
    )
    assert read_board(saved(text)).symbols == (
        Symbol("Étoile de mer", 6, "star"),
        Symbol("shell", 6, "shell"),
        Symbol("Fork", 4, "pearl"),
    )


def test_a_board_is_found_by_name_or_by_path(tmp_path):
    assert find_board(" Reef ") == find_board("Récif") == REEF
    (tmp_path / "attic").write_text(LAGOON_TEXT, "utf-8")
    assert find_board(str(tmp_path / "attic")) == replace(LAGOON, name="attic")


@pytest.mark.parametrize(
    ("board", "complaint"),
    [
        ("lago", "There is no board lago. Give lagoon, reef, cove or a file."),
        ("missing.toml", "Cannot read missing.toml: No such file"),
        (".", "Cannot read .: Is a directory"),
        pytest.param("x" * 300, "There is no board xxx", id="too long a name"),
    ],
)
def test_the_command_says_why_a_board_cannot_be_had(board, complaint):
    result = companion("play", "sirene", "--pipe", "--board", board)
    assert result.exit_code == 2
    assert complaint in result.output


def test_a_board_seats_as_many_players_as_its_rarest_symbol(saved):
    path = saved(with_symbols('name = "star", count = 13', 'name = "shell", count = 3'))
    assert len(piped("play", "sirene", "--board", path, "--players", 3)[0]["players"]) == 3
    result = companion("play", "sirene", "--pipe", "--board", path, "--players", 4)
    assert result.exit_code == 2
    assert "lagoon seats from 2 to 3." in result.output


def test_a_faulty_file_is_reported_and_left_off_the_menu(saved, tmp_path):
    problems = []
    games = catalog([tmp_path / "gone.toml", saved(tiny("S.oo.P"))], problems.append)
    make_plan(games["sirene"], pick := Picker())
    boards = next(knob for knob, _ in pick.asked if knob.name == "board")
    assert [setting.name for setting in boards.settings] == [
        "lagoon",
        "reef",
        "cove",
        "own:lagoon (2)",
    ]
    assert ["gone.toml" in english(problem) for problem in problems] == [True]


def test_the_example_of_the_first_manual_is_still_won_with_its_two_symbols():
    board = CASES / "rockpool.toml"
    bots = ("--bot", "pink=easy", "--bot", "cyan=hard")
    (end,) = piped("play", "sirene", "--board", board, "--seed", 1, *bots)
    assert end["state"]["symbols"][end["winner"]] == ["Fork", "shell"]


def test_the_manuals_examples_are_played(saved):
    edition, spinner = manuals_examples()
    bots = ("--bot", "pink=easy", "--bot", "cyan=hard")
    (end,) = piped("play", "sirene", "--board", saved(edition), "--seed", 1, *bots)
    assert end["state"]["symbols"][end["winner"]] == ["fork", "star"]
    spins = piped("play", "spinner", "--board", saved(spinner), "--seed", 1, lines=["go"] * 30)
    assert {line["events"][0]["face"] for line in spins[1:]} == {"1", "2", "green", "Fox"}
