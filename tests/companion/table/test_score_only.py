"""The boxed game, with one press for each finding."""

import pytest

from harness.family import BUTTONS, SireneFamily, TrapFamily, believed
from harness.rig import ONLY_GO, Rig

BETWEEN_REPORTS = 750  # With the tap's own 50 ms, one every 0.8 s.


def tap(box, button):
    line = box.send(f"tap {button}")
    assert line["refused"] is None
    return line


@pytest.mark.parametrize("pace", ["slow", "normal"])
@pytest.mark.parametrize("rules", [(), ("--deposit", "--grace")])
def test_trap_surprise_takes_one_press_a_move_and_no_waiting(simulated_box, rules, pace):
    box = simulated_box("play", "trap", "--score-only", "--pace", pace, *rules)
    family = TrapFamily(1, box.now["player"], deposit=bool(rules))
    while not family.winner:
        assert (box.now["ask"], box.now["player"]) == ("found", family.mover)
        mover, found = family.mover, family.move()
        line = tap(box, "go" if found == "empty" and family.rng.random() < 0.5 else BUTTONS[found])
        assert line["events"] == [
            {"type": "uncovered", "player": mover, "cell": None, "found": found}
        ]
        assert believed(line) == family.truth()
        assert (line["ask"] is None) == bool(family.winner)
        box.send(f"wait {BETWEEN_REPORTS}")
    assert (box.send("wait 9000")["ask"], box.now["winner"]) == ("over", family.winner)


@pytest.mark.parametrize("players", ["2", "4"])
def test_la_petite_sirene_takes_two_presses_a_turn_and_waits_only_for_the_spin(
    simulated_box, players
):
    box = simulated_box("play", "sirene", "--score-only", "--players", players, "--pace", "quick")
    family, reported = SireneFamily(1, box.now["players"]), set()
    while not family.winner:
        spun = tap(box, "go")["events"][0]
        assert spun["player"] == family.mover
        box.send("wait 1800")  # The spin, and its result.
        reported.add(found := family.move(spun["face"]))
        if spun["face"] == "eel":
            box.send("wait 2500")
        else:
            assert box.now["ask"] == "found"
            box.send("wait 2500" if found is None else "wait 0")
            assert tap(box, BUTTONS.get(found, "go"))["ask"] == (None if family.winner else "spin")
            box.send(f"wait {BETWEEN_REPORTS}")
        if found in ("ursula", "symbol", None):
            box.send("wait 8000")  # There may be something to put back.
        assert believed(box.now) == family.truth()
    assert box.now["winner"] == family.winner
    assert box.now["state"]["symbols"][family.winner] == ["symbol"] * 4
    assert reported >= {None, "symbol", "fauna", "ursula", "blocked", "prince"}


def test_one_undo_takes_back_a_report_of_nothing(simulated_box):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "1")
    before = box.send("go")
    box.send("go")
    after = box.send("undo")
    assert (after["ask"], after["player"]) == (before["ask"], before["player"]) == ("found", "pink")


@pytest.mark.parametrize("button", ["go", "up", "right", "down", "left"])
def test_hammering_through_a_spin_reports_nothing(simulated_box, button):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "1")
    tap(box, "go")
    lines = [box.send(line) for _ in range(20) for line in ("wait 250", f"tap {button}")]
    assert [event for line in lines for event in line["events"]] == []
    assert (box.now["ask"], box.now["player"]) == ("found", "pink")


def test_the_one_button_box_keeps_the_score_too():
    with Rig(ONLY_GO) as rig:
        rig.start("trap", score_only=True).choose("red", "white", "red", "empty")
        assert (rig.match.position.held, rig.match.position.mover) == (
            {"white": 1, "red": 2},
            "white",
        )


def test_without_a_board_file_it_names_the_colour_and_no_side(simulated_box):
    own, paper = (
        simulated_box("play", "sirene", "--score-only", "--seed", "1", *board)
        for board in ((), ("--board", "lagoon"))
    )
    for box in (own, paper):
        colour = box.send("go")["events"][0]["face"].title()
        box.send("wait 9000")
    assert f"{colour}! Swim, then turn a token" in own.heard
    assert any(sentence.startswith(f"{colour}: ") for sentence in paper.heard)


def test_it_says_whose_symbol_goes_back(simulated_box):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "1", "--name", "pink=Zoé")
    for line in ("fix symbols pink 2", "go", "left", "wait 3000"):
        box.send(line)
    assert "Zoé, put 2 symbols back" in box.heard
    assert box.now["text"][:2] == ["Sky Blue to play", "Press to spin"]


@pytest.mark.parametrize(
    ("lines", "held"),
    [
        (["tap up", "wait 280", "tap up", "wait 420", "tap down"], {"white": 1, "red": 1}),
        (["tap up", "wait 30", "tap down", "wait 30", "tap left"], {"white": 0, "red": 1}),
        (["tap go", "wait 100", "tap up"], {"white": 0, "red": 0}),
    ],
    ids=["a stutter costs no later report", "a flat hand", "a flat hand on the big button"],
)
def test_only_the_reports_that_were_meant_count(simulated_box, lines, held):
    box = simulated_box("play", "trap", "--score-only", "--first", "white")
    *_, last = map(box.send, lines)
    assert (last["state"]["held"], last["player"]) == (held, "white" if held["white"] else "red")


@pytest.mark.parametrize("gap", [400, 500, 700, 900])
@pytest.mark.parametrize("buttons", [["up"], ["go"], ["left", "right"]])
def test_tapping_steadily_to_hurry_the_spin_reports_nothing(simulated_box, gap, buttons):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "1")
    tap(box, "go")
    lines = [box.send(line) for each in buttons * 4 for line in (f"wait {gap}", f"tap {each}")]
    assert [event for line in lines for event in line["events"]] == []
    box.send("wait 1000")
    assert tap(box, "up")["state"]["symbols"]["pink"] == ["symbol"]


@pytest.mark.parametrize("entry", [("trap", "own-board", "play", "ready"), ("repeat",)])
def test_a_press_to_skip_the_setting_up_or_a_retelling_is_no_move(entry):
    with Rig() as rig:
        rig.remember("trap", {"score-only": "on"})
        rig.start("trap", score_only=True).choose("white")
        rig.open_menu()
        rig.pick(*entry[:-1])
        rig.steer(entry[-1])
        rig.tap("go")
        moves = rig.log()
        for _ in range(2):
            rig.wait(0.55)
            rig.tap("go")
        assert rig.log() == moves


def test_the_board_of_a_dealt_game_is_not_taken_for_the_family_s_own(simulated_box):
    box = simulated_box()
    for entry in ("sirene", "board", "board", "score-only", "start"):
        box.send(f"pick {entry}")
    assert box.send("fix symbols pink 4")["refused"] is None  # The cove has only two.


def test_the_reminder_repeats_the_turn_the_colour_and_the_buttons(simulated_box):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "1")
    box.send("go")
    box.send("wait 28000")
    box.heard.clear()
    box.send("wait 30000")
    turn, colour, *buttons = box.heard[box.heard.index("Pink to play") :]
    assert turn == "Pink to play"
    assert colour.endswith("Swim, then turn a token")
    assert "Nothing? Press the big button." in buttons


def test_with_real_pieces_the_colour_is_said_once(simulated_box):
    box = simulated_box("play", "sirene", "--pieces", "real", "--seed", "1")
    colour = box.send("go")["events"][0]["face"].title()
    box.send("wait 20000")
    assert [each for each in box.heard if colour in each] == [f"{colour}! Swim, then turn a token"]
