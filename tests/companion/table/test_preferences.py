"""The box remembers the family, and tells them what to do."""

import json

import pytest

from companion.table.inputs import Pick
from harness.command import companion, piped
from harness.rig import ENGLISH, ONLY_GO, Rig


def test_the_last_options_and_the_pace_outlast_a_restart(tmp_path):
    with Rig(data=tmp_path) as rig:
        rig.resume().pick("pace", "sirene", "pieces", "players", "first", "start")
        options = rig.match.setup.options
    with Rig(data=tmp_path) as rig:
        rig.resume().press("back")
        rig.pick("sirene", "start")
        assert (rig.match.setup.options, rig.match.setup.pieces) == (options, "real")
        assert (len(options.players), options.first) == (3, "cyan")
        assert rig.moment.status.pace == "quick"
    line = piped("--data", tmp_path, lines=["back", "pick sirene", "pick start"])[-1]
    assert (line["players"], line["player"]) == (["pink", "cyan", "orange"], "cyan")


def test_the_starter_and_hints_are_chosen_before_a_game():
    with Rig() as rig:
        rig.resume().choose("trap", "first", "first", "hints", "start")
        assert (rig.match.position.mover, rig.table.runner.session.saved.hints) == (
            "red",
            True,
        )


def test_a_new_game_buries_no_other_and_an_abandoned_one_can_be_had_back(tmp_path):
    with Rig(data=tmp_path) as rig:
        logs = []
        for cell in ("a1", "b2", "c3"):
            rig.start("trap", cell).pick(cell)
            logs.append(rig.log())
        rig.press("back")
        rig.pick("abandon", "trap", "start")
    with Rig(data=tmp_path) as rig:

        def reopened(*entries):
            rig.press("back")
            rig.pick("trap", *entries)
            if rig.ask == "menu":
                rig.pick(rig.choices[-1])
            return rig.log()

        rig.resume()
        assert [reopened("reopen"), reopened("earlier"), reopened("earlier")] == [
            logs[i] for i in (1, 0, 2)
        ]
    games = json.loads(companion("history", "--json", "--data", tmp_path).stdout)["games"]
    assert {game["status"] for game in games} == {"playing"}


def test_names_are_shown_and_spoken_and_the_pipe_keeps_the_colours(simulated_box):
    names = 'names = {white = "Lou", red = "Max"}'
    box = simulated_box("play", "trap", "--first", "red", "--name", "RED = {Zoé}", settings=names)
    assert (box.now["player"], box.now["text"][-1]) == ("red", "Lou 0  >{Zoé} 0")
    assert "{Zoé} to play" in box.speech
    assert (
        "Max"
        not in simulated_box("play", "trap", "--bot", "red=easy", settings=names).now["text"][-1]
    )


@pytest.mark.parametrize("name", ["pink=Lou", "red=", "Lou", "red=" + "x" * 25, "red=a\x1bb"])
def test_a_bad_name_is_refused(simulated_box, name):
    with pytest.raises(ValueError, match=r"Write PLAYER=NAME|too long|cannot be shown"):
        simulated_box("play", "trap", "--name", name)


def test_a_name_that_changes_in_the_settings_changes_in_the_game():
    with Rig('names.white = "Lou"') as rig:
        rig.start("trap", names={"red": "Max"})
        rig.app.change_settings({"names.white": "Zoé"})
        rig.settle()
        assert [ENGLISH(hand.player) for hand in rig.moment.view.hands] == ["Zoé", "Max"]


def test_an_idle_player_is_reminded_twice(simulated_box):
    box = simulated_box("play", "sirene", "--seed", "1")
    heard = []
    for _ in range(20):
        box.speech.clear()
        box.send("wait 25000")
        heard.append(box.speech[:])
    reminder = ["Pink to play", "Press the big button to spin"]
    assert heard == [[], reminder, [], reminder, *[[]] * 16]


@pytest.mark.parametrize("game", ["trap", "sirene"])
@pytest.mark.parametrize(
    ("settings", "knobs", "about_buttons"),
    [
        ("", [], "The coloured buttons"),
        ("", ["score-only"], "Press the red"),
        (ONLY_GO, ["score-only"], "Tap the"),
    ],
)
def test_a_lesson_takes_about_a_minute_and_teaches_this_box_s_buttons(
    game, settings, knobs, about_buttons
):
    with Rig(settings) as rig:
        rig.resume().pick(game, *knobs)
        rig.open_menu()
        rig.choose(game)
        rig.steer("lesson")
        began = rig.clock.now()
        rig.choose("lesson")
        assert 40 < rig.clock.now() - began < 75
        assert any(about_buttons in sentence for sentence in rig.heard)
        assert (rig.moment.status.screen, rig.table.runner.session) == ("game-page", None)


TO_THE_LESSON = ("left", "left")


def test_a_press_goes_on_to_the_next_step_of_a_lesson(simulated_box):
    box = simulated_box()
    for line in ("pick trap", *TO_THE_LESSON, "tap go", "wait 1500", "tap go", "wait 3000"):
        box.send(line)
    assert (box.now["ask"], box.speech[-1]) == (
        "lesson",
        "The first player lifts one trap. That makes the hole.",
    )


def test_leaving_a_lesson_leaves_the_game_as_it_was(simulated_box):
    box = simulated_box("play", "trap", "--score-only")
    before = box.send("up")
    for line in ("back", "pick trap", *TO_THE_LESSON, "tap go", "wait 3000", "tap back"):
        box.send(line)
    assert "lesson" in box.now["choices"]
    *_, after = map(box.send, ["wait 500", "back", "back"])
    assert (after["state"], after["text"]) == (before["state"], before["text"])


def test_on_a_phone_a_lesson_waits_goes_back_and_lets_no_tap_through_to_the_page():
    with Rig() as rig:
        rig.resume().pick("trap", "lesson")
        rig.wait(20)
        rig.pick("next", "next", "previous")
        assert rig.moment.status.lesson[0] == 2
        while "next" in rig.choices:
            rig.pick("next")
        before = rig.table.preferences.current
        for choice in ("close", "variant"):
            rig.loop.inbox.put(Pick(choice, rig.moment.prompt_id, quick=choice == "variant"))
            rig.wait(0.6)
        assert (rig.ask, rig.table.preferences.current) == ("menu", before)
