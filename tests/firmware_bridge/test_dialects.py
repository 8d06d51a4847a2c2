import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from firmware_bridge.dialects import DIALECTS
from firmware_bridge.screen import Size, plain
from harness.displays import ONE_WAY_MODELS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
COMMANDS = ["|\x0b", "|-", "\xfe\x58", "\x1b[2J", "\x9b2J", "\x07", "\r\n", "\x08", "\uff5c\x0b"]
any_text = st.lists(st.sampled_from(COMMANDS) | st.text(st.characters(), max_size=9)).map("".join)


def painted(name, lines, size):
    model = ONE_WAY_MODELS[name](size)
    dialect = DIALECTS[name]
    model.feed(dialect.greeting + dialect.paint(["#" * size.columns] * size.rows, size))
    model.feed(dialect.paint(lines, size))
    return model


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("À toi, Sirène ! Ça, où ?", "A toi, Sirene ! Ca, ou ?"),
        ("Michał, Đorđe, Søren, Iş\u0131l, Þór, Groß", "Michal, Dorde, Soren, Isil, Thor, Gross"),
        ("Маша", "Masha"),
        ("Cœur ŒUF", "Coeur OEUF"),
        ("«\u00a0l’île\u202f»… 2×3 – ½", '" l\'ile "... 2x3 - 1/2'),
        ("e\u0301", "e"),
        ("a\\b~c\uff5e", "a/b-c-"),
        ("\x1b\x7f♥\ud800\n", "???? "),
    ],
)
def test_plain_text(text, shown):
    assert plain(text) == shown


@seeded
@given(any_text)
def test_plain_text_stays_as_it_is(text):
    assert plain(plain(text)) == plain(text)


@pytest.mark.parametrize("name", ["serlcd", "matrix-orbital"])
@pytest.mark.parametrize("size", [Size(16, 2), Size(20, 4), Size(1, 1)])
@seeded
@given(lines=st.lists(any_text, max_size=5))
def test_any_text_is_only_text_on_an_lcd(name, size, lines):
    model = painted(name, lines, size)
    expected = [plain(line)[: size.columns].ljust(size.columns) for line in lines + [""] * 4]
    if name == "serlcd":
        expected = [line.replace("|", "!") for line in expected]
    assert model.lines() == expected[: size.rows]
    assert model.faults == []


@seeded
@given(any_text)
@example("".join(COMMANDS))
@example("海" * 30)
def test_any_text_stays_in_its_row_on_a_terminal(line):
    model = painted("ansi", ["above", line, "below", line, "clipped"], Size(11, 4))
    assert [row.rstrip() for row in model.lines()[::2]] == ["above", "below"]
    assert model.faults == []


def test_a_terminal_keeps_accents_and_its_last_column():
    model = painted("ansi", ["Sire\u0300ne ♥ trop long", "\x1b[2J"], Size(8, 2))
    assert model.lines() == ["Sirène ♥", "?[2J    "]


@pytest.mark.parametrize("name", ONE_WAY_MODELS)
def test_a_screen_cut_anywhere_is_mended_by_the_next_ones(name):
    size, lines = Size(16, 2), ["0123456789abcdef", "XRGXRGXRGXRGXRGX"]
    screen = DIALECTS[name].paint(lines, size)
    for cut in range(len(screen)):
        model = painted(name, [], size)
        model.feed(screen[:cut] + screen + screen)
        assert model.lines() == lines


def test_the_dialects_load_without_pyserial():
    check = "import sys, firmware_bridge.dialects; sys.exit('serial' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
