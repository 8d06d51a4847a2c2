"""The spinner with turns, and what the table says of wins."""

import json

import pytest
from msgspec.structs import replace

from companion.engine.match import Match
from companion.games.sirene import art
from companion.games.sirene.board_file import built_in_board
from harness.command import companion
from harness.rig import ONLY_GO, Rig, setup_for

HAT, RING_ALONE = 'lights.build = "sense-hat"\n', "matrix.size = 0\n" + ONLY_GO
TURNS_ONLY = ("play", "sirene", "--turns-only", "--seed", "1")


def send(box, *lines):
    return [box.send(line) for line in lines][-1]


def hues(leds):
    """The channels that each lit LED has, such as "gb" for the cyan mermaid."""
    channels = (zip("rgb", bytes.fromhex(led), strict=True) for led in leds)
    return {"".join(name for name, level in each if level) for each in channels} - {""}


@pytest.mark.parametrize("settings", ["", HAT, ONLY_GO, "matrix.size = 5", RING_ALONE])
def test_each_press_spins_for_the_next_child(simulated_box, settings):
    box = simulated_box(*TURNS_ONLY, "--players", "3", settings=settings)
    assert box.now["choices"] == ["spin"]
    lines = [box.send("go") for _ in range(12)]
    assert {line["ask"] for line in lines} == {"spin"}
    assert [(event["type"], event["player"]) for line in lines for event in line["events"]] == [
        ("spun", player) for player in box.now["players"] * 4
    ]


@pytest.mark.parametrize("settings", [HAT, "matrix.size = 5\nring.size = 0", RING_ALONE])
def test_her_mermaid_and_the_colour_spun_stay_in_view(simulated_box, settings):
    box = simulated_box(*TURNS_ONLY, "--name", "cyan=Tom", settings=settings)
    assert box.send("go")["events"][0]["face"] == "red"
    line = box.send("wait 20000")
    assert {"r", "gb"} <= hues([*line["ring"], *(led for row in line["matrix"] for led in row)])
    assert box.heard.index("Red! Swim, then turn a token") < box.heard.index("Tom to play")


@pytest.mark.parametrize(
    ("settings", "lines"), [("", ["down"]), (ONLY_GO, ["hold go 2600", "go", "hold go 700"])]
)
def test_a_blocked_child_spins_again(simulated_box, settings, lines):
    box = simulated_box(*TURNS_ONLY, settings=settings)
    assert send(box, "go", *lines)["player"] == "pink"
    assert box.send("go")["events"][0]["player"] == "pink"


def test_after_a_stray_press_of_red_the_next_child_s_press_still_spins(simulated_box):
    box = simulated_box(*TURNS_ONLY)
    assert send(box, "go", "up", "wait 10000", "right", "wait 10000")["cursor"] == "winner-cyan"
    box.heard.clear()
    box.send("wait 10000")
    called = next(at for at, each in enumerate(box.heard) if "Sky Blue" in each)
    assert box.heard[called + 1] == "Press the big button to spin"  # Not the last child's colour.
    line = box.send("go")
    assert (line["winner"], line["events"][0]["player"]) == (None, "cyan")


@pytest.mark.parametrize("player", ["pink", "cyan"])
def test_giving_anybody_the_turn_takes_back_a_win_that_was_named(simulated_box, player):
    line = send(simulated_box(*TURNS_ONLY), "go", "pick winner-pink", f"fix player {player}")
    assert (line["winner"], line["player"]) == (None, player)


def test_the_eel_s_instruction_always_covers_a_child_with_no_animal(simulated_box):
    box = simulated_box(*TURNS_ONLY)
    for _ in range(40):
        send(box, "go", "wait 6000")
    told = [each for each in box.heard if "animal" in each]
    assert len(set(told)) == 2
    assert all("symbol" in each for each in told)


def test_the_family_names_the_winner_who_is_celebrated_and_counted(simulated_box, tmp_path):
    with simulated_box(*TURNS_ONLY, "--name", "cyan=Tom", "--data", tmp_path) as box:
        assert send(box, "go", "up", "left", "go")["ask"] == "spin"  # They change their minds.
        assert send(box, "up", "right", "go", "wait 5000")["winner"] == "cyan"
        assert {"Tom has won!", "Well played, Pink!"} <= set(box.heard)
    history = json.loads(companion("history", "--json", "--data", tmp_path).stdout)
    assert history["score_by_name"] == {"sirene": {"Tom": 1}}


def test_it_resumes_after_a_cut_with_the_family_s_own_spinner(simulated_box, tmp_path):
    (board := tmp_path / "ours.toml").write_text(
        'spinner = [{face = "red"}, {face = "green"}, {face = "yellow"}, {face = "blue"}]'
    )
    with simulated_box(*TURNS_ONLY, "--board", board, "--data", tmp_path) as box:
        box.send("go")
    box = simulated_box("--data", tmp_path)
    assert box.now["player"] == "cyan"
    assert "eel" not in {box.send("go")["events"][0]["face"] for _ in range(40)}


def test_a_doubled_press_does_not_spin_for_the_next_child(simulated_box):
    box = simulated_box(*TURNS_ONLY)
    for gap in range(100, 1700, 150):
        lines = map(box.send, ["tap go", f"wait {gap}", "tap go", "wait 6000"])
        assert sum(len(line["events"]) for line in lines) == 1, gap


@pytest.mark.parametrize("size", [5, 8])
def test_each_colour_s_polochon_has_a_shape_of_its_own(size):
    board, faces = built_in_board("lagoon"), ("red", "green", "yellow", "blue")
    inks = (art.face_picture(board, face, bands=False).draw(size).inks for face in faces)
    assert len({tuple(ink.mono for ink in each) for each in inks}) == len(faces)


def test_the_last_pawn_a_run_of_wins_and_the_tally_each_get_a_word(simulated_box, tmp_path):
    box = simulated_box("play", "trap", "--score-only", "--name", "red=Ada", "--data", tmp_path)
    for _ in range(3):
        send(box, "fix held red 10", "up", "wait 4000", "up", "wait 9000", "go", "go", "wait 4000")
    assert box.heard.count("Only one more!") == 3
    assert {"Three wins in a row!", "Games won: 3 for Ada"} <= set(box.heard)
    assert box.heard.count("Hide the pawns, and close the traps") == 1


def test_ursula_is_named(simulated_box):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "1")
    send(box, "go", "left")
    assert "Oh no, Ursula!" in box.heard


def test_score_only_counts_no_more_animals_than_there_are(simulated_box):
    box = simulated_box("play", "sirene", "--score-only", "--seed", "1")
    line = send(box, "fix fauna pink 20", "fix fauna cyan 3", "go", "right")
    assert (line["refused"], line["cursor"]) == ("not-a-choice", "fix")
    assert line["state"]["fauna"] == {"pink": 20, "cyan": 3}


@pytest.mark.parametrize(
    ("game", "to_win", "harmless", "fatal"),
    [
        ("sirene", ["fix symbols pink 4", "go", "up"], "fauna cyan 2", "symbols pink 3"),
        ("trap --deposit --first white", ["left"], "held red 2", "held white 1"),
    ],
)
def test_a_correction_takes_a_win_back_only_if_it_makes_it_untrue(
    simulated_box, game, to_win, harmless, fatal
):
    box = simulated_box("play", *game.split(), "--score-only", "--seed", "1")
    winner = send(box, *to_win)["winner"]
    assert box.send(f"fix {harmless}")["winner"] == winner is not None
    assert box.send(f"fix {fatal}")["winner"] is None


def test_an_old_game_that_went_on_after_such_a_correction_still_replays():
    with Rig() as rig:
        game = rig.games["trap"]
    setup = setup_for(game, deposit=True, first="white", score_only=True)
    match = Match(game, replace(setup, options=replace(setup.options, fixes_keep_a_win=False)))
    match.play("empty")
    match.correct(["held red 2"])
    assert match.play("red").position.held["red"] == 3


@pytest.mark.parametrize("way", ["--score-only", "--pieces real"])
def test_la_petite_sirene_beside_the_real_board_needs_only_5_by_5(simulated_box, caplog, way):
    box = simulated_box("play", "sirene", *way.split(), "--seed", "1", settings="matrix.size = 5")
    for found in ("right", "left", "down", "go", "up go", "up right go"):
        while box.now["ask"] == "spin":
            box.send("go")
        send(box, *found.split()[: 3 if "real" in way else 1])
    for entry in ("fix", "sirene", "grown-ups"):
        send(box, "back" if entry != "grown-ups" else "wait 0", f"pick {entry}", *["right"] * 12)
        box.send("back" if entry == "fix" else "wait 0")
    assert sum(map(len, box.now["state"]["symbols"].values())) == 2
    assert caplog.records == []


def test_with_a_ring_alone_a_win_can_be_undone_after_a_cut(simulated_box, tmp_path):
    with simulated_box(*TURNS_ONLY, "--data", tmp_path, settings=RING_ALONE) as box:
        send(box, "go", "pick winner-cyan")
    line = simulated_box("--data", tmp_path, settings=RING_ALONE).send("pick undo")
    assert (line["game"], line["winner"]) == ("sirene", None)
