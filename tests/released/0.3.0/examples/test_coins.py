def test_a_push_to_the_right_takes_two_coins(simulated_box):
    box = simulated_box("play", "coins")
    assert box.send("right")["state"] == {"coins": 7}
    assert box.send("pick 1")["events"][0]["count"] == 1
