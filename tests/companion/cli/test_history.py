import json
import re

import pytest

from harness.command import companion, piped
from harness.rig import Rig


@pytest.fixture
def data(tmp_path):
    def play(*arguments, lines=()):
        return piped("play", *arguments, "--data", tmp_path, lines=lines)

    play("trap", "--seed", 1, "--bot", "white=medium", "--bot", "red=medium")
    play("trap", "--pieces", "real", "--deposit", "--first", "red", lines=["pick a1", "pick empty"])
    play("sirene", "--seed", 987654321, lines=["go", "back", "pick abandon"])
    play("trap", "--seed", 1, lines=["pick c3", "pick d3", "pick d1", "undo"])
    return tmp_path


def test_history_lists_the_games_and_the_score(data):
    lines = companion("history", "--data", data).stdout.splitlines()
    assert [re.split(r"\s\s+", line)[2:] for line in lines[1:4]] == [
        ["Trap Surprise", "moves: 2", "White wins!"],
        ["La Petite Sirène", "moves: 1", "Game abandoned"],
        ["Trap Surprise", "moves: 2", "Unfinished game"],
    ]
    assert lines[-1] == "Trap Surprise: Computer 1, White 1"


def test_history_for_programs_holds_no_secret(data):
    history = json.loads(companion("history", "--json", "--data", data).stdout)
    assert history["score"] == {"trap": {"computer": 1, "white": 1}}
    assert history["games"][3] | {"started": None} == {
        "id": 4,
        "game": "trap",
        "started": None,
        "status": "playing",
        "winner": None,
        "moves": 2,
        "pieces": "dealt",
        "computers": {},
        "score_only": False,
        "names": {},
    }


def test_replay_tells_only_what_was_seen_and_not_undone(data):
    assert companion("replay", "--data", data).stdout.splitlines() == [
        "Game 4: Trap Surprise",
        "      White starts",
        "   1  White opens c3: a white pawn",
        "   2  White opens d3: a white pawn",
        "Unfinished game",
    ]
    assert companion("replay", 2, "--data", data, "--lang", "fr").stdout.endswith(
        "Rouge ouvre a1 : rien\nBlanc gagne\n"
    )


def test_names_count_wins_and_tell_the_story_with_its_corrections(tmp_path):
    def play(*names, lines):
        naming = (word for name in names for word in ("--name", name))
        flags = ("--score-only", "--first", "red", *naming, "--data", tmp_path)
        piped("play", "trap", *flags, lines=lines)

    play("red=Léa", lines=["fix held red 11", "pick red"])
    play(lines=["fix held red 11", "pick red"])
    play("red=Noé", "white=Léa", lines=["fix held white 11", "pick white"])
    history = json.loads(companion("history", "--json", "--data", tmp_path).stdout)
    assert history["score"] == {"trap": {"red": 2, "white": 1}}
    assert history["score_by_name"] == {"trap": {"Léa": 2}}
    first = history["games"][0]
    assert (first["pieces"], first["score_only"], first["names"]) == ("real", True, {"red": "Léa"})
    assert companion("history", "--data", tmp_path).stdout.endswith("by name: Léa 2\n")
    story = companion("replay", "--data", tmp_path).stdout.splitlines()
    assert story[1].startswith("   1  Put right: Léa")
    assert story[2:] == ["   2  Noé finds a white pawn", "Léa wins!"]


def test_both_work_while_a_table_is_playing(data):
    with Rig(data=data):
        assert [companion(name, "--data", data).exit_code for name in ("history", "replay")] == [
            0,
            0,
        ]


def test_an_unknown_game_is_named(data):
    result = companion("replay", 99, "--data", data)
    assert (result.exit_code, "no game 99" in result.stderr) == (2, True)


def test_with_nothing_saved_they_create_nothing(tmp_path):
    assert json.loads(companion("history", "--json", "--data", tmp_path).stdout) == {
        "games": [],
        "score": {},
        "score_by_name": {},
    }
    assert companion("replay", "--data", tmp_path).exit_code == 2
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_file_is_named_and_left(tmp_path):
    (tmp_path / "games.sqlite3").write_bytes(b"rubbish" * 100)
    result = companion("history", "--data", tmp_path)
    assert (result.exit_code, "games.sqlite3" in result.stderr) == (2, True)
    assert (tmp_path / "games.sqlite3").read_bytes() == b"rubbish" * 100


@pytest.mark.parametrize("command", ["history", "replay"])
def test_missing_settings_are_named(data, command):
    result = companion(command, "--data", data, "--config", data / "nope.toml")
    assert (result.exit_code, "nope.toml" in result.stderr) == (2, True)
