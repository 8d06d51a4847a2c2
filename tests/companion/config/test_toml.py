"""Files as people write them give the clean file's result, or their own cause and cure."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.config.reading import read_settings
from companion.config.saving import EXAMPLE, save_settings
from companion.config.toml.mending import AmbiguousTypoError, mended
from companion.config.toml.text import decode
from companion.errors import UserError
from companion.games import sirene
from companion.games.sirene.board_file import read_board
from harness.command import companion
from harness.rig import ENGLISH

LAGOON = Path(sirene.__file__).with_name("boards") / "lagoon.toml"
CLEAN = """language = "fr"  # Léa's
boards = ["attic.toml", "boards/l'île.toml"]
[names]
pink = "Léa"
[lights]
brightness = 0.25
max_milliamps = 400
[matrix]
serpentine = true
mirror = false
[buttons]
back = 5
[display]
port = "/dev/ttyACM0"
dialect = "matrix-orbital"
baud = 115200
"""


@pytest.fixture
def saved(tmp_path):
    def save(content, name="settings.toml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def edited(old, new, text=CLEAN):
    assert old in text
    return text.replace(old, new)


def complaint(path):
    with pytest.raises(UserError) as caught:
        read_settings(path)
    return ENGLISH(caught.value.message)


FORGIVEN = {
    **{word: edited("true", word) for word in ("True", "TRUE", "vrai", "Oui", "yes", '"on"')},
    **{word: edited("false", word) for word in ("False", "faux", "non", "off")},
    **{number: edited("0.25", number) for number in ("0,25", '"0,25"', ".25", "0,250")},
    **{pin: edited("= 5", f"= {pin}") for pin in ('"GPIO05"', "GPIO5", "gpio 05", "05")},
    **{
        text: edited('"fr"', text)
        for text in ("fr", "“fr”", "«\u202ffr\u202f»", "„fr“", "\u2018fr’", '"fr”', '"fr\u200b"')
    },
    "no quotes at all": edited('"', ""),
    "thousands": edited("115200", "115\u202f200"),
    "a long dash": edited("matrix-", "matrix–"),
    "colons": edited(" =", " :"),
    "semicolons": edited("\n", ";\n"),
    "commas": edited("0\n", "0,\n"),
    "a list with semicolons": edited('", "', '"; "'),
    "other remarks": "; mine\n// ours\n" + edited("= 400", "= 400 // mA"),
    "a key with a space": edited("max_milliamps", "Max milliamps"),
    "thin spaces": edited(" = ", "\u2009=\u202f"),
    "invisible marks": edited("\n", "\n\u200b\ufeff"),
    "paragraph marks": edited("\n", "\u2029"),
    "a code block": f"```toml\n{CLEAN}```",
    "an end-of-file mark": CLEAN + "\x1a",
    "zeros at the end": CLEAN + "\0" * 99,
    **{name: CLEAN.encode(name) for name in ("utf-16-le", "utf-16-be", "utf-32", "cp1252")},
}


@pytest.mark.parametrize("how", FORGIVEN)
def test_a_slip_with_one_meaning_gives_the_clean_files_result(saved, how):
    assert read_settings(saved(FORGIVEN[how])) == read_settings(saved(CLEAN))


def test_a_windows_path_keeps_its_backslashes(saved):
    assert read_settings(saved(r'boards = ["C:\Users\new.toml"]')).boards == (r"C:\Users\new.toml",)


def test_a_board_through_a_word_processor(saved):
    text = LAGOON.read_text().replace('= "', "= “").replace('"', "”").replace("= 5 ", "= 5,0 ")
    assert read_board(saved(text, LAGOON.name)) == read_board(LAGOON)


def test_a_mended_file_can_be_changed_and_keeps_its_remarks(saved):
    save_settings(path := saved(FORGIVEN["colons"]), {"matrix.mirror": True})
    assert read_settings(path) == read_settings(saved(edited("false", "true"), "clean.toml"))
    assert "# Léa's" in path.read_text()


NAMED = {
    "display.boards: this key belongs at the top of the file": CLEAN + 'boards = ["a.toml"]',
    "names.language: this key belongs at the top": '[names]\nlanguage = "fr"',
    "display.rotation: this key belongs under [matrix]. Move it": CLEAN + "rotation = 90",
    "size: this key belongs under [matrix], [ring].": "size = 8",
    "lumières: unknown key": "[lumières]",
    "matrix.mirror: 'peut-être' will not do. Write true or false": edited("false", "peut-être"),
    "max_milliamps: '1,000' will not do. Write a whole number": edited("400", "1,000"),
    "max_milliamps: '400 mA' will not do": edited("400", "400 mA"),
    "brightness: '25 %' will not do. Write a number from 0.01 to 1": edited("0.25", "25 %"),
    "line 1: a quote is not closed": edited('"fr"', '"fr'),
    "line 2: this [ is not closed. Add ]": edited('"]', '"'),
    "line 1: this [ is not closed": 'boards = ["a",\nlanguage = "fr"',
    "line 1: this { is not closed. Add }": "ring = {size = 8\n",
    "line 2: a comma is missing": edited('", "', '" "'),
    "line 5: this [ is not closed": edited("[lights]", "[lights"),
    "line 6: a value is missing": edited("0.25", ""),
    "line 6: there is no =": edited("brightness =", "brightness"),
    "line 6: there is too much on this line": edited("0.25\n", "0.25 "),
    "line 17: this key or [section] is given twice": CLEAN + "[lights]\n",
    "line 17: this key or [section] is given twice. Keep one": CLEAN + "baud = 9600",
    "document (RTF). Save it again as plain text": r"{\rtf1\ansi " + CLEAN,
    "document (Word": b"PK\x03\x04" + bytes(70_000),
    "document (HTML": "\n<!DOCTYPE html>",
    "only zeros": bytes(500),
}


@pytest.mark.parametrize("expected", NAMED)
def test_any_other_slip_is_named_with_its_place_and_cure(saved, expected):
    assert expected in complaint(saved(NAMED[expected]))


@pytest.mark.parametrize("name", ["settings.toml.txt", "Settings.TOML", "settings (1).toml"])
def test_a_misnamed_file_is_pointed_out(saved, name):
    path = saved(CLEAN, name).with_name("settings.toml")
    if path.exists():
        pytest.skip("this disk ignores letter case")
    result = companion("history", "--config", path)
    assert f"{name} is not read. Rename it settings.toml." in result.stderr


@pytest.mark.parametrize("path", [EXAMPLE, LAGOON], ids=lambda path: path.name)
def test_mending_changes_nothing_that_was_right(path):
    text = path.read_text()
    assert tomllib.loads(mended(text)) == tomllib.loads(text)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.text("a1 =:,.;#\"'“”[]{}\n\\", max_size=25))
def test_mending_keeps_every_line_in_its_place(text):
    text = f"key = {text}"
    try:
        lines = range(mended(text).count("\n"), text.count("\n") + 1)
    except AmbiguousTypoError as slip:
        lines = [line for line in range(text.count("\n") + 1) if line + 1 == slip.line]
    assert len(lines) == 1


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
@pytest.mark.parametrize(
    "text",
    [
        'a = "🟥🟩\u2009"\n',
        "#Zoé\n#👩\u200d👧\n",
        "# coding: latin-1 œ\n",
        '# <?xml encoding="koi8-r"?> <meta charset="koi8-r"> é\n',
        "",
    ],
)
def test_unicode_is_never_taken_for_windows_1252(text, encoding, caplog):
    assert decode(text.encode(encoding), "x") == text
    assert caplog.text == ""


@pytest.mark.parametrize("text", ["#  Léa\n\n", "é = 1\n", 'a = "cœur…"\n', '… = "œ"\n'])
def test_a_short_windows_file_is_read_as_such(text):
    assert decode(text.encode("cp1252"), "x") == text


@pytest.mark.parametrize("comment", ["“pasted”".encode(), "la sirène".encode("mac-roman")])
def test_a_comment_in_another_encoding_changes_no_value(saved, comment):
    path = saved('names.pink = "Zoé cœur"  # '.encode("cp1252") + comment)
    assert read_settings(path).names == {"pink": "Zoé cœur"}


def test_the_decoder_is_imported_only_to_read_a_file():
    program = "import sys, companion.run, companion.cli.main; sys.exit('bs4' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("start", [b"\xff\xd8\xff\xe0", b"\x89PNG\r\n", b"\0\0\0\x18ftypheic"])
def test_a_photograph_is_refused(start):
    with pytest.raises(UserError, match="not a text file"):
        decode(start + bytes(range(256)), "x")


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ('\n"a",\n"b"\n; "c"\n', "ab"),
        ('\n"a",\n; "c",\n"b",\n', "ab"),
        ('\n"a", ; mine\n"b" ; the other\n', "ab"),
        ('\n"a",\n"b" ; "c"\n', "ab"),
        (' // ours\n"a", // "c",\n// note: [old]\n"b" // "c"\n', "ab"),
        ("\na,\nb // mine\n", "ab"),
        ('"a"; "b"; "c"', "abc"),
        ('\n"a"; "b";\n"c"; # mine\n; "d";\n', "abc"),
        ('"a", "b"; c', "abc"),
        ('"a"\n; "b"', "ab"),
    ],
)
def test_a_comment_in_a_list_is_not_data_and_a_semicolon_still_separates(saved, items, expected):
    assert read_settings(saved(f"boards = [{items}]\n")).boards == tuple(expected)


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ('Rose = "Léa"\nblanc = "Noé"', {"pink": "Léa", "white": "Noé"}),
        ('rose = "Léa"\npink = "Zoé"', {"rose": "Léa", "pink": "Zoé"}),
    ],
)
def test_a_players_colour_may_be_in_french(saved, lines, names):
    path = saved(f"[names]\n{lines}\n")
    assert read_settings(path).names == names
    save_settings(path, {"names.pink": "Eva"})
    assert read_settings(path).names == names | {"pink": "Eva"}
