import json
import os
import random
import re
import subprocess
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.command import COMMAND, Conversation, companion, piped

TRAP = ("play", "trap", "--seed", 1)


def without(line, *fields):
    return {field: value for field, value in line.items() if field not in fields}


def test_a_move_in_trap_surprise():
    first, moved, played = piped(*TRAP, lines=["right", "go"])
    assert (first["cursor"], moved["cursor"], len(first["choices"])) == ("c3", "d3", 25)
    assert without(played, "matrix", "ring") == {
        "game": "trap",
        "players": ["white", "red"],
        "player": "white",
        "winner": None,
        "ask": "cell",
        "choices": ["d1", "d2", "a3", "b3", "c3", "e3", "d4", "d5"],
        "cursor": "d2",
        "refused": None,
        "events": [{"type": "uncovered", "player": "white", "cell": "d3", "found": "white"}],
        "state": {"hole": "d3", "held": {"white": 1, "red": 0}},
        "text": ["White to play", "A white pawn!", "Push a trap", ">White 1  Red 0"],
    }
    assert [len(played["matrix"]), len(played["matrix"][0]), len(played["ring"])] == [8, 8, 24]
    assert (played["matrix"][1][3], played["matrix"][2][3]) == ("1f1f1f", "000000")


def test_a_program_plays_la_petite_sirene_to_the_end():
    rng, events, asks = random.Random(1), [], set()
    with Conversation("play", "sirene", "--seed", 2, "--bot", "cyan=medium") as table:
        assert table.line["state"]["mermaids"] == {"pink": "e4", "cyan": "e4"}
        assert len(table.line["state"]["tokens"]) == 45
        while table.line["ask"] != "over":
            assert (table.line["player"], table.line["refused"]) == ("pink", None)
            asks.add(table.line["ask"])
            events += table.send(f"pick {rng.choice(table.line['choices'])}")["events"]
    assert (table.returncode, asks) == (0, {"spin", "square", "token"})
    assert (table.line["player"], table.line["choices"], table.line["cursor"]) == (None, [], None)
    assert events[-1] == {"type": "moved", "player": table.line["winner"], "square": "h1"}
    assert {tuple(event)[2:] for event in events} == {
        ("face",),
        ("square",),
        ("bubble", "found"),
        ("symbols", "bubbles"),
    }
    for cause, event in pairwise(events):
        if event["type"] == "returned":
            assert cause.get("face") == "eel" or cause["found"] == "ursula"


def test_the_spinner_has_no_players():
    line = piped("play", "spinner", "--seed", 1, lines=["go"])[1]
    assert (line["players"], line["player"], line["state"], line["choices"]) == (
        [],
        None,
        None,
        ["spin"],
    )
    assert [(event["type"], event["player"]) for event in line["events"]] == [("spun", None)]


def test_undo_and_the_menu():
    start, _, undone, menu, dimmed = piped(*TRAP, lines=["go", "undo", "back", "pick dim"])
    assert undone["events"] == [{"type": "undone", "player": "white"}]
    assert without(undone, "events", "text") == without(start, "events", "text")
    assert (menu["ask"], menu["cursor"], dimmed["cursor"]) == ("menu", "carry-on", "dim")


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("", "not-understood"),
        ("jump", "not-understood"),
        ("go go", "not-understood"),
        ("pick", "not-understood"),
        ("hold go", "not-understood"),
        ("hold go -5", "not-understood"),
        ("hold go 60001", "not-understood"),
        ("hold nose 100", "not-understood"),
        pytest.param("go" + " " * 5000 + "x", "not-understood", id="overlong"),
        ("pick z9", "not-a-choice"),
        ("undo", "nothing-to-undo"),
    ],
)
def test_a_refused_line_changes_nothing(line, word):
    first, refused, played = piped(*TRAP, lines=[line, "go"])
    assert refused == first | {"refused": word}
    assert played == piped(*TRAP, lines=["go"])[1]


def test_lines_as_other_systems_write_them():
    result = companion(*TRAP, "--pipe", given=b"\xef\xbb\xbfright\r\n\xff\xfe\n  hold  go\t100 ")
    assert [json.loads(line)["refused"] for line in result.stdout.splitlines()] == [
        None,
        None,
        "not-understood",
        None,
    ]


WORDS = st.sampled_from(
    ["go", "up", "left", "back", "undo", "pick", "hold", "c3", "spin", "1600", "start", "sirene"]
)
LINES = st.lists(WORDS | st.text(max_size=5), max_size=3).map(" ".join).map(str.encode) | st.binary(
    max_size=9
)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(LINES.filter(lambda line: b"\n" not in line), max_size=25))
def test_any_line_gets_one_report(lines):
    result = companion(*TRAP, "--pipe", given=b"".join(line + b"\n" for line in lines))
    reports = [json.loads(line) for line in result.stdout_bytes.splitlines()]
    assert (result.exit_code, len(reports)) == (0, len(lines) + 1)
    assert all(re.fullmatch(r"[a-z-]+", report["refused"] or "none") for report in reports)


def test_the_same_seed_and_input_give_the_same_bytes():
    def run(seed, hash_seed):
        command = [
            *COMMAND,
            "play",
            "sirene",
            "--pipe",
            "--seed",
            seed,
            "--bot",
            "cyan=hard",
            "--hints",
        ]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.check_output(command, input=b"go\n" * 30, env=environment)

    assert run("1", "1") == run("1", "2") != run("2", "1")


def test_only_the_text_is_translated():
    english, french = (
        piped(*TRAP, "--lang", language, lines=["go"])[1] for language in ("en", "fr")
    )
    assert without(english, "text") == without(french, "text")
    assert french["text"][0] == "À toi, Blanc"


def test_it_reads_settings_and_saves_only_when_told(own_home):
    usual = own_home / "config/tabletop-companion/settings.toml"
    usual.parent.mkdir(parents=True)
    usual.write_text("matrix.size = 5\nbuttons.only_go = true")
    assert len(piped(*TRAP, lines=["go"])[1]["matrix"]) == 8
    assert not (own_home / "data").exists()
    _, arrow, held = piped(*TRAP, "--config", usual, lines=["up", "hold go 700"])
    assert (arrow["refused"], len(held["matrix"]), len(held["events"])) == ("no-such-button", 5, 1)


def test_a_reader_that_leaves_causes_no_traceback():
    with Conversation(*TRAP, stderr=subprocess.PIPE) as table:
        table.stdout.close()
        table.stdin.write(b"go\n")
        table.stdin.close()
        assert table.stderr.read() == b""


def test_tap_and_wait_are_answered_at_once(simulated_box):
    box = simulated_box("play", "trap", "--seed", "1")
    line = box.send("tap go")
    assert (line["ask"], line["choices"], line["cursor"]) == (None, [], None)
    assert [event["cell"] for event in line["events"]] == ["c3"]
    assert (box.send("pick c1")["refused"], box.send("wait 300")["ask"]) == ("busy", None)
    assert box.send("wait 60000")["ask"] == "cell"


@pytest.mark.parametrize("line", ["tap", "tap go 5", "wait", "wait -1", "wait 60001", "wait 1.5"])
def test_a_bad_tap_or_wait_is_refused(simulated_box, line):
    assert simulated_box("play", "trap").send(line)["refused"] == "not-understood"


def test_computers_that_cannot_finish_still_let_the_pipe_answer(simulated_box, monkeypatch):
    monkeypatch.setattr("companion.pipe.player.MAX_COMPUTER_MOVES", 20)
    box = simulated_box("play", "sirene", "--bot", "pink=easy", "--bot", "cyan=easy")
    assert (box.now["ask"], box.now["winner"]) == (None, None)
    assert box.now["events"]
    assert box.send("back")["ask"] == "menu"
