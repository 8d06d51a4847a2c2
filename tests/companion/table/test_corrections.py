"""The table is right, and the box may be wrong."""

import random

import pytest

from companion.table.inputs import OpenCorrections
from harness.command import companion
from harness.rig import ONLY_GO, Rig
from harness.slips import SLIPS, WAYS, evening

TRAP = ("play", "trap", "--pieces", "real", "--first", "white")
SIRENE = ("play", "sirene", "--pieces", "real", "--seed", "1")
ON_A_MAP = (*SIRENE, "--board", "lagoon")


def played(box, *lines):
    for line in lines:
        assert box.send(line)["refused"] is None, line
    return box.now


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("way", WAYS)
def test_putting_a_slip_right_leads_to_the_true_end(way, slip):
    true_end, *_ = evening(WAYS[way], slip, seed=3, later=2)
    assert true_end


def test_a_game_under_way_is_joined_and_the_correction_is_saved_told_and_undone(
    simulated_box, tmp_path
):
    with simulated_box(*TRAP, "--data", tmp_path) as box:
        line = played(box, "fix held red 5", "fix hole b2", "fix player red")
    fixed = {"type": "fixed", "player": "white", "what": "player", "of": None, "value": "red"}
    assert line["events"] == [fixed]
    assert companion("replay", "--data", tmp_path).stdout.count("Put right: ") == 3
    box = simulated_box("--data", tmp_path)
    assert box.now["state"] == {"hole": "b2", "held": {"white": 0, "red": 5}}
    assert (box.now["player"], len(box.now["choices"])) == ("red", 8)
    assert box.send("undo")["player"] == "white"


def test_after_a_correction_it_asks_what_it_would_have_deduced(simulated_box):
    opening = ("pick a1", "pick empty", "pick a2", "pick red")
    sure, unsure = simulated_box(*TRAP), simulated_box(*TRAP)
    assert played(sure, *opening, "pick a1")["ask"] == "cell"
    line = played(unsure, *opening, "fix hole a2", "pick a1")
    assert (line["ask"], line["choices"]) == ("found", ["white", "red", "empty"])
    assert played(unsure, "pick red", "pick a2", "pick empty", "pick a1")["ask"] == "cell"


def test_a_map_that_has_been_put_right_follows_the_mermaids_and_asks_for_tokens(simulated_box):
    box, rng = simulated_box(*ON_A_MAP, "--pace", "quick"), random.Random(1)
    line = played(box, "fix mermaid cyan a8", "fix symbols pink star, shell", "fix fauna cyan 2")
    assert line["state"] == {
        "mermaids": {"pink": "e4", "cyan": "a8"},
        "symbols": {"pink": ["shell", "star"], "cyan": []},
        "fauna": {"pink": 0, "cyan": 2},
        "tokens": None,
    }
    asks = set()
    for _ in range(30):
        asks.add(ask := box.now["ask"])
        choices = box.now["choices"]
        assert ask != "found" or ("nothing" in choices and "blocked" not in choices)
        played(box, f"pick {rng.choice(choices)}")
    assert asks == {"spin", "square", "found"}


@pytest.mark.parametrize(
    ("arguments", "fix", "refusal"),
    [
        (("play", "trap"), "held red 1", "not-real-pieces"),
        (("play", "spinner"), "player red", "not-real-pieces"),
        (TRAP, "held", "not-understood"),
        *((TRAP, fix, "not-a-choice") for fix in ("held red 13", "held red -1", "held pink 1")),
        *((TRAP, fix, "not-a-choice") for fix in ("hole f1", "player pink", "fauna red 1")),
        (("play", "trap", "--score-only"), "hole a1", "not-a-choice"),
        *((SIRENE, f"symbols pink {s}", "not-a-choice") for s in ("2", "fork", "star,star")),
        (SIRENE, "mermaid pink a1", "not-a-choice"),
        *((ON_A_MAP, f"mermaid pink {cell}", "not-a-choice") for cell in ("h1", "z9")),
        (("play", "sirene", "--score-only"), "symbols pink 5", "not-a-choice"),
    ],
)
def test_what_cannot_be_so_is_refused_and_changes_nothing(simulated_box, arguments, fix, refusal):
    box = simulated_box(*arguments)
    before, line = box.now, box.send(f"fix {fix}")
    assert (line["refused"], line["events"], line["state"]) == (refusal, [], before["state"])


def test_a_win_comes_and_goes_with_the_hands(simulated_box):
    box = simulated_box("play", "trap", "--score-only")
    assert (played(box, "fix held red 12")["ask"], box.now["winner"]) == ("over", "red")
    assert box.send("fix held white 12")["refused"] == "not-a-choice"
    assert played(box, "fix held red 12")["winner"] == "red"
    assert (played(box, "fix held red 11")["ask"], box.now["winner"]) == ("found", None)


def test_one_visit_to_the_page_is_one_move_and_a_visit_that_changes_nothing_is_none():
    with Rig() as rig:
        rig.start("trap", score_only=True, first="white")
        for button in ("back", "go", "up", "down", "back"):
            rig.press(button)
        assert len(rig.log()) == 1
        for button in ("back", "go", "up", "up", "right", "up", "right", "go"):
            rig.press(button)
        assert rig.log()[1:] == [["held white 2", "held red 1", "player red"]]


@pytest.mark.parametrize("settings", ["", ONLY_GO, "matrix.size = 16"])
def test_the_page_sets_a_place_and_a_symbol_with_any_buttons(settings):
    with Rig(settings) as rig:
        rig.start("sirene", real=True, board="lagoon").open_menu()
        rig.choose("fix", "mermaid cyan")
        lit = rig.look()
        rig.steer("mermaid cyan f4")
        assert rig.look().matrix != lit.matrix
        rig.choose("mermaid cyan f4", "symbol-3 pink", "symbols pink star", "player cyan")
        assert rig.log()[-1] == ["mermaid cyan f4", "symbols pink star", "player cyan"]


def test_holding_the_menu_button_opens_the_page_with_score_only_and_nowhere_else(simulated_box):
    assert simulated_box("play", "trap", "--score-only").send("hold back 700")["ask"] == "fix"
    assert simulated_box(*TRAP).send("hold back 700")["ask"] == "menu"


def test_opened_from_a_cell_the_page_has_the_hole_there():
    with Rig() as rig:
        rig.start("trap", real=True).pick("a1", "red")
        rig.player.submit(OpenCorrections("d4"))
        rig.press("back")
        assert rig.log()[-1] == ["hole d4"]
