"""Whatever a board file holds, it gives a board that plays, or a refusal that names the file."""

import gc
import random
import re
from collections import Counter

import pytest

from companion.errors import UserError
from companion.games.sirene.board_file import read_board
from companion.games.sirene.turns import most_players
from harness.games import (
    LAGOON,
    LAGOON_TEXT,
    SIRENE,
    at_level,
    dealt_match,
    english,
    finish,
    sirene_options,
)

VALUES = [
    *("0", "1", "2", "-3", "360", "9" * 5000, "4.0", "1e400", "nan", "true", "2000-01-01"),
    *("[]", "[[1]]", "[" * 900, "{}", "{ name = 1 }", '""', '"4"', '"eel"', '"STAR"', '"up"'),
    *('"{name}"', '"prince"', '"é🐟"', r'"\u0000"', r'"a\nb"', r'"\u202e"'),
]


def scrambled_bytes(rng):
    data = bytearray(LAGOON_TEXT.encode())
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        data[at : at + rng.randint(0, 3)] = rng.randbytes(rng.randint(0, 2))
    return rng.choice([b""] * 8 + [b"\xff\xfe", b"\xef\xbb\xbf"]) + data


def scrambled_lines(rng):
    lines = LAGOON_TEXT.splitlines()
    line = lines.pop(rng.randrange(len(lines)))
    for _ in range(rng.randint(0, 2)):
        lines.insert(rng.randrange(len(lines)), line)
    return "\n".join(lines).encode()


def another_value(rng):
    old = rng.choice(
        list(re.finditer(r'(?s)(?<== )(""".*?"""|\[.*?\]|"\w+"|\d+)|"\w+"|\d+', LAGOON_TEXT))
    )
    return (LAGOON_TEXT[: old.start()] + rng.choice(VALUES) + LAGOON_TEXT[old.end() :]).encode()


def another_map(rng):
    width, height = rng.randint(2, 7), rng.randint(1, 7)
    marks = ["S", "P", *rng.choices(".o*_", (3, 2, 2, 2), k=width * height - 2)]
    rng.shuffle(marks)
    rows = ("".join(marks[y * width : (y + 1) * width]) for y in range(height))
    text = LAGOON_TEXT.replace("\n".join(LAGOON.rows), "\n".join(rows))
    text = re.sub(r'.*"(pearl|crown)".*\n', "", text).replace("count = 4", "count = 3")
    fauna = marks.count("o") + marks.count("*") - 7
    return text.replace("= 23", f"= {fauna}").replace("ursula = 6", "ursula = 1").encode()


@pytest.fixture(autouse=True)
def _no_collection():
    """One that began at the bottom of a too deep file would fail in Hypothesis's own callback."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("make", [scrambled_bytes, scrambled_lines, another_value, another_map])
def test_each_file_plays_to_the_end_or_is_refused(make, tmp_path):
    rng, path = random.Random(1), tmp_path / "board.toml"
    boards, refusals = [], Counter()
    for _ in range(300):
        path.write_bytes(make(rng))
        try:
            boards.append(read_board(path))
        except UserError as error:
            refusals[english(error.message)] += 1
    assert len(boards) > 10
    assert len(refusals) > 10
    for refusal in refusals:
        assert refusal.startswith(str(path))
        assert refusal.isprintable()
        assert len(refusal) < len(str(path)) + 250
    for board in {repr(board): board for board in boards}.values():
        match = dealt_match(SIRENE, sirene_options(board, most_players(board)), 1)
        turns = finish(match, at_level(SIRENE, "medium", rng)).position.turns
        assert len(turns.symbols[match.winner]) == len(board.symbols)
