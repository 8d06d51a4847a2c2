def test_the_middle_trap_is_lifted(simulated_box):
    box = simulated_box("play", "trap", "--seed", "1", settings="matrix.size = 5")
    assert box.send("go")["state"]["hole"] == "c3"
    assert box.now["matrix"][2][2] == "000000"


def test_a_sense_hat_has_no_ring(simulated_box, tmp_path):
    box = simulated_box("play", "sirene", settings='lights.build = "sense-hat"')
    box.picture().save(tmp_path / "sense-hat.png")
    assert (len(box.now["matrix"]), box.now["ring"]) == (8, [])


def test_a_child_is_called_by_name(simulated_box):
    arguments = ("play", "trap", "--score-only", "--first", "red", "--name", "red=Ada")
    box = simulated_box(*arguments, settings='display.dialect = "serlcd"')
    box.send("up")
    assert box.screen[0] == "White 0  >Ada 1"
    assert box.sounds[-1] == "good"
    assert "Ada to play" in box.speech


def test_a_recording_can_be_played_anywhere(simulated_box, tmp_path):
    box = simulated_box("play", "trap", "--score-only", "--lang", "fr")
    box.send("up")
    box.send("wait 4000")
    (tmp_path / "game.wav").write_bytes(box.recording())
    assert box.recording().startswith(b"RIFF")


def test_a_second_press_hurries_the_spin(simulated_box):
    box = simulated_box("play", "spinner")
    box.send("tap go")
    assert box.send("wait 200")["ask"] is None
    box.send("tap go")
    assert box.send("wait 1250")["ask"] == "spin"


def test_the_game_carries_on(simulated_box, tmp_path):
    with simulated_box("play", "trap", "--data", tmp_path) as box:
        before = box.send("pick a1")["state"]
    assert simulated_box("--data", tmp_path).now["state"] == before


def test_a_coin_shows_both_sides(simulated_box, tmp_path):
    coin = tmp_path / "coin.toml"
    coin.write_text('spinner = [{face = "heads"}, {face = "tails"}]')
    box = simulated_box("play", "spinner", "--board", coin)
    assert {box.send("go")["events"][0]["face"] for _ in range(10)} == {"heads", "tails"}


def test_a_push_is_a_move(simulated_box):
    box = simulated_box("play", "trap", "--tray")
    box.send("open c3")
    assert box.send("open a3")["events"][0]["cell"] == "a3"


import random


def test_somebody_wins(simulated_box):
    box, rng = simulated_box("play", "trap", "--bot", "red=hard"), random.Random(1)
    while box.now["ask"] != "over":
        box.send(f"pick {rng.choice(box.now['choices'])}")
    assert box.now["state"]["held"][box.now["winner"]] == 12
